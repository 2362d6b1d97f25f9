"""Posts to an outside service whose address a client has named: a push service, or a club's chat.

Only listed sites are posted to and no redirect is followed, so a client cannot reach into the server's
network. Posts run on threads, so that no race waits for one. `requests` is imported there too, since it is
slow to import and many servers never post.
"""

import asyncio
import contextlib
import functools
import logging
import re
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import TYPE_CHECKING, Final, NamedTuple, TypeAlias

import structlog

if TYPE_CHECKING:
    import requests

log = structlog.get_logger()

# Far stricter than a URL may be, so that no parser can find another host in it than we do.
_ORIGIN: Final = r"https?://[a-z0-9.-]+(?::[0-9]{1,5})?"
_ADDRESS: Final = re.compile(rf"({_ORIGIN})/[!-~]*")

AT_ONCE: Final = 8
"""How many posts to one service may be under way."""
TIMEOUT_S: Final = 5

Send: TypeAlias = Callable[["requests.Session"], "requests.Response"]


class Reply(NamedTuple):
    status: int
    """0 if the service gave no answer."""
    retry_after_s: float = 0

    @property
    def is_success(self) -> bool:
        return HTTPStatus.OK <= self.status < HTTPStatus.MULTIPLE_CHOICES

    @property
    def is_temporary(self) -> bool:
        """Whether it failed in a way that a later try may not."""
        is_busy = self.status in (0, HTTPStatus.TOO_MANY_REQUESTS)
        return is_busy or self.status >= HTTPStatus.INTERNAL_SERVER_ERROR


def read_service(typed: str) -> str:
    """Reads a value of `--push-service`. Raises ValueError."""
    service = typed.strip().lower().rstrip("/")
    service = service if "://" in service else f"https://{service}"
    if not re.fullmatch(_ORIGIN, service.replace("://*.", "://", 1)):
        raise ValueError("It is a site with no path, such as https://push.example.org or *.example.org.")
    return service


def service_of(address: str, listed: Iterable[str]) -> str | None:
    """The listed service that an address belongs to."""
    if parts := _ADDRESS.fullmatch(address):
        for service in listed:
            if re.fullmatch(re.escape(service).replace(r"\*", "[a-z0-9.-]+"), parts[1]):
                return service
    return None


async def post(service: str, send: Send) -> Reply:
    """Runs `send` on one of the service's threads. An address is a secret, so the log has none."""
    try:
        reply = await asyncio.wrap_future(_threads_of(service).submit(_post, send))
    except (OSError, ValueError) as error:
        log.warning("post failed", service=service, cause=type(error).__name__)
        return Reply(0 if isinstance(error, OSError) else HTTPStatus.BAD_REQUEST)
    if not reply.is_success:
        log.warning("post failed", service=service, cause=reply.status)
    return reply


def _post(send: Send) -> Reply:
    from requests import TooManyRedirects
    from urllib3.exceptions import InvalidHeader
    from urllib3.util import Retry

    try:
        response = send(_session())
    except TooManyRedirects as redirect:
        assert redirect.response is not None
        response = redirect.response
    response.close()
    with contextlib.suppress(InvalidHeader):
        return Reply(
            response.status_code, Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
        )
    return Reply(response.status_code)


@functools.cache
def _threads_of(service: str) -> ThreadPoolExecutor:
    """Each service has its own threads, so one that is silent delays no other."""
    return ThreadPoolExecutor(AT_ONCE, "post")


@functools.cache
def _session() -> "requests.Session":
    import requests

    # The warnings and debugging lines of urllib3 quote the address.
    logging.getLogger("urllib3").setLevel(logging.ERROR)
    session = requests.Session()
    session.max_redirects = 0
    return session
