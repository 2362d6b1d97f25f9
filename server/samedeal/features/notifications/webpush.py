"""Where pushes may be posted, and how, with pywebpush.

Encryption and posts run on threads of their own, so that no race waits for a push. The libraries are imported
there too: they take longer to import than the rest of the server, and many servers never push.
"""

import asyncio
import base64
import functools
import hmac
import re
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Final, ParamSpec, TypeVar

import msgspec

from samedeal.features.notifications import posting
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

_PUBLIC_NAME: Final = re.compile(r"(?:[a-z0-9-]+\.)+([a-z][a-z0-9-]+)")
_PRIVATE: Final = ("localhost", "local", "lan", "home", "internal", "arpa", "test", "example", "invalid")

_AUTH_BYTES: Final = 16
_THREADS: Final = ThreadPoolExecutor(thread_name_prefix="push-keys")

_P = ParamSpec("_P")
_T = TypeVar("_T")


def service_of(endpoint: str, added: Iterable[str]) -> str | None:
    """The push service that an endpoint belongs to, if it is well known or the owner has added it."""
    return posting.service_of(endpoint, (*_KNOWN_SERVICES, *added))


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


async def post(service: str, device: PushDevice, notice: Notice, key: str, ttl_s: int) -> posting.Reply:
    return await posting.post(service, functools.partial(_send, device, notice, key, ttl_s))


def _send(
    device: PushDevice, notice: Notice, key: str, ttl_s: int, session: "requests.Session"
) -> "requests.Response":
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    response: requests.Response
    try:
        response = webpush(
            _subscription(device),
            msgspec.json.encode(notice),
            Vapid.from_pem(key.encode()),
            {"sub": _subject(device.site)},
            headers={"Urgency": "high" if notice.is_urgent else "normal", "Topic": _topic(device, notice)},
            timeout=posting.TIMEOUT_S,
            ttl=ttl_s,
            requests_session=session,
        )
    except WebPushException as refusal:
        response = refusal.response
    return response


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


def _subscription(device: PushDevice) -> dict[str, object]:
    return {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}}
