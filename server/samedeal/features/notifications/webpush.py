"""Where pushes may be posted, and how, with pywebpush.

Encryption and posts run on threads of their own, so that no race waits for a push. The libraries are imported
there too: they take longer to import than the rest of the server, and many servers never push.
"""

import asyncio
import base64
import contextlib
import functools
import hmac
import re
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Final, NamedTuple, ParamSpec, TypeVar

import msgspec

from samedeal.features.notifications.store import PushDevice
from samedeal.protocol.notices import Notice

if TYPE_CHECKING:
    import requests

_KNOWN_SERVICES: Final = (
    "https://fcm.googleapis.com",
    "https://jmt17.google.com",
    "https://*.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)

# Far stricter than a URL may be, so that no parser can find another host in it than we do.
_ORIGIN: Final = r"https?://[a-z0-9.-]+(?::[0-9]{1,5})?"
_ENDPOINT: Final = re.compile(rf"({_ORIGIN})/[!-~]*")

_PUBLIC_NAME: Final = re.compile(r"(?:[a-z0-9-]+\.)+([a-z][a-z0-9-]+)")
_PRIVATE: Final = ("localhost", "local", "lan", "home", "internal", "arpa", "test", "example", "invalid")

AT_ONCE: Final = 8
"""How many posts to one push service may be under way."""
_TIMEOUT_S: Final = 5
_AUTH_BYTES: Final = 16
_THREADS: Final = ThreadPoolExecutor(thread_name_prefix="push-keys")

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Reply(NamedTuple):
    """What a push service answered."""

    status: int
    retry_after_s: float = 0


def read_service(typed: str) -> str:
    """Reads a value of `--push-service`. Raises ValueError."""
    service = typed.strip().lower().rstrip("/")
    service = service if "://" in service else f"https://{service}"
    if not re.fullmatch(_ORIGIN, service.replace("://*.", "://", 1)):
        raise ValueError("It is a site with no path, such as https://push.example.org or *.example.org.")
    return service


def service_of(endpoint: str, added: Iterable[str]) -> str | None:
    """The listed push service that an endpoint belongs to.

    The server posts nowhere else, since a client names the endpoint and must not reach into our network.
    """
    if parts := _ENDPOINT.fullmatch(endpoint):
        for service in (*_KNOWN_SERVICES, *added):
            if re.fullmatch(re.escape(service).replace(r"\*", "[a-z0-9.-]+"), parts[1]):
                return service
    return None


def _threaded(work: Callable[_P, _T]) -> Callable[_P, Awaitable[_T]]:
    return lambda *args, **kwargs: asyncio.wrap_future(_THREADS.submit(work, *args, **kwargs))


@_threaded
def new_key() -> str:
    from py_vapid import Vapid

    signer = Vapid()
    signer.generate_keys()
    return str(signer.private_pem(), "ascii")


@_threaded
def public_key(key: str) -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid

    point = Vapid.from_pem(key.encode()).public_key.public_bytes(
        Encoding.X962, PublicFormat.UncompressedPoint
    )
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


@_threaded
def can_encrypt_for(device: PushDevice) -> bool:
    from pywebpush import WebPusher, WebPushException

    try:
        pusher = WebPusher(_subscription(device))
        pusher.encode(b"?")
    except (WebPushException, ValueError, IndexError):
        return False
    return len(pusher.auth_key) == _AUTH_BYTES


async def post(service: str, device: PushDevice, notice: Notice, key: str, ttl_s: int) -> Reply:
    """Raises OSError if the service gives no answer."""
    return await asyncio.wrap_future(_threads_of(service).submit(_post, device, notice, key, ttl_s))


def _post(device: PushDevice, notice: Notice, key: str, ttl_s: int) -> Reply:
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush
    from requests import TooManyRedirects
    from urllib3.exceptions import InvalidHeader
    from urllib3.util import Retry

    try:
        response = webpush(
            _subscription(device),
            msgspec.json.encode(notice),
            Vapid.from_pem(key.encode()),
            {"sub": _subject(device.site)},
            headers={"Urgency": "high" if notice.is_urgent else "normal", "Topic": _topic(device, notice)},
            timeout=_TIMEOUT_S,
            ttl=ttl_s,
            requests_session=_session(),
        )
    except (WebPushException, TooManyRedirects) as refusal:
        response = refusal.response
    with contextlib.suppress(InvalidHeader):
        return Reply(
            response.status_code, Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
        )
    return Reply(response.status_code)


def _subject(site: str) -> str:
    """Tells the push service who is sending. Apple refuses a name that is not on the public internet."""
    name = _PUBLIC_NAME.fullmatch(site)
    return f"https://{site}" if name and name[1] not in _PRIVATE else "https://example.com"


def _topic(device: PushDevice, notice: Notice) -> str:
    """A push replaces an undelivered one with the same topic, so a retry or a later heat arrives once.

    The push service can read the topic, so it is a keyed digest. RFC 8030 allows 32 characters of base64url.
    """
    digest = hmac.digest(device.auth.encode(), f"{type(notice).__name__} {notice.path}".encode(), "sha256")
    return base64.urlsafe_b64encode(digest[:24]).decode()


@functools.cache
def _threads_of(service: str) -> ThreadPoolExecutor:
    """Each service has its own threads, so one that is silent delays no other."""
    return ThreadPoolExecutor(AT_ONCE, "push")


@functools.cache
def _session() -> "requests.Session":
    import requests

    session = requests.Session()
    session.max_redirects = 0
    return session


def _subscription(device: PushDevice) -> dict[str, object]:
    return {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}}
