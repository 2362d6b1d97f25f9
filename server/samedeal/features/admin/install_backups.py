"""A backup each night."""

from samedeal.features.admin.nightly import Nightly
from samedeal.transport.context import Context


def install(context: Context) -> Nightly | None:
    if context.options.backup_dir is None:
        return None
    nightly = Nightly(context, context.options.backup_dir)
    context.node.jobs.define(nightly.JOB, nightly.run_job)
    context.before_serving.append(nightly.schedule)
    return nightly
