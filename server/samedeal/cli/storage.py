"""The options that say where the data lives."""

import asyncio
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import click

from samedeal.errors import SameDealError
from samedeal.storage.database import REDIS_ERRORS
from samedeal.storage.folder import DataFolder
from samedeal.storage.requirements import explain_failure

P = ParamSpec("P")
R = TypeVar("R")


def storage_options(command: Callable[P, R]) -> Callable[P, R]:
    """Gives a command `redis_url: str | None` and `data_dir: Path | None`."""
    redis = click.option(
        "--redis",
        "redis_url",
        metavar="URL",
        envvar="SAMEDEAL_REDIS",
        show_envvar=True,
        help="Keep the data in this Redis: redis://HOST, rediss://, redis+sentinel:// or redis+cluster://.",
    )
    data_dir = click.option(
        "--data-dir",
        type=click.Path(path_type=Path),
        metavar="DIR",
        envvar="SAMEDEAL_DATA_DIR",
        show_envvar=True,
        help="Keep backups here and, without --redis, the data. The default is your user data directory.",
    )
    return redis(data_dir(command))


backup_dir_option = click.option(
    "--backup-dir",
    type=click.Path(path_type=Path),
    metavar="DIR",
    envvar="SAMEDEAL_BACKUP_DIR",
    show_envvar=True,
    help="Keep the server's backups here.  [default: backups in the data directory]",
)

replicas_option = click.option(
    "--replicas",
    type=click.IntRange(min=0),
    envvar="SAMEDEAL_REPLICAS",
    show_envvar=True,
    help="Redis replicas to wait for before an ack.  [default: all that a failover could promote]",
)


def check_has_data(redis_url: str | None, data_dir: Path | None) -> None:
    """A mistyped directory must not pass for an empty server, or give an empty backup."""
    if not redis_url and not (folder := DataFolder(data_dir)).has_data():
        raise SameDealError(f"There is no Same Deal data in {folder.path}.")


def run_on_storage(work: Coroutine[Any, Any, R]) -> R:
    """Runs a command's work, and explains in one line if Redis fails under it."""
    try:
        return asyncio.run(work)
    except REDIS_ERRORS as error:
        raise SameDealError(explain_failure(error)) from error
