"""A room on a big screen. It is a spectator like any other, so the server only serves its page."""

from samedeal.transport.context import Context


def install(context: Context) -> None:
    context.pages.paths += ["/r/{code}/tv", "/w/{key}/tv"]
