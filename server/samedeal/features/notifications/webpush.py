"""Web Push, by pywebpush.

All of it runs on threads of its own, so that no race waits for a push. That goes for the imports too: they
take longer than the rest of the server's, and many servers never push.
"""

import asyncio
import base64
import functools
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Final, ParamSpec, TypeVar

import msgspec

if TYPE_CHECKING:
    import requests

AT_ONCE: Final = 8
_PATIENCE_S: Final = 5
_AUTH_BYTES: Final = 16
_THREADS: Final = ThreadPoolExecutor(AT_ONCE, "push")

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Device(msgspec.Struct, frozen=True):
    endpoint: str
    p256dh: str
    auth: str
    site: str
    admitted_as: str | None = None
    """Its id at the door, if the server has one."""


def _threaded(work: Callable[_P, _T]) -> Callable[_P, Awaitable[_T]]:
    return lambda *args, **kwargs: asyncio.wrap_future(_THREADS.submit(work, *args, **kwargs))


@_threaded
def new_key() -> str:
    from py_vapid import Vapid

    signer = Vapid()
    signer.generate_keys()
    return str(signer.private_pem(), "ascii")


@_threaded
def public_half(key: str) -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid

    point = Vapid.from_pem(key.encode()).public_key.public_bytes(
        Encoding.X962, PublicFormat.UncompressedPoint
    )
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


@_threaded
def can_encrypt_for(device: Device) -> bool:
    from pywebpush import WebPusher, WebPushException

    try:
        pusher = WebPusher(_subscription(device))
        pusher.encode(b"?")
    except (WebPushException, ValueError, IndexError):
        return False
    return len(pusher.auth_key) == _AUTH_BYTES


@_threaded
def post(device: Device, payload: bytes, key: str, ttl_s: int) -> int:
    """The push service's HTTP status. Raises OSError if it gives none, or redirects."""
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    signer = Vapid.from_pem(key.encode())
    signer.conf["no-strict"] = True  # Or it refuses a site whose name has no dot.
    try:
        response = webpush(
            _subscription(device),
            payload,
            signer,
            {"sub": f"https://{device.site}"},
            timeout=_PATIENCE_S,
            ttl=ttl_s,
            requests_session=_session(),
        )
    except WebPushException as refusal:
        response = refusal.response
    return int(response.status_code)


@functools.cache
def _session() -> "requests.Session":
    import requests

    session = requests.Session()
    session.max_redirects = 0
    return session


def _subscription(device: Device) -> dict[str, object]:
    return {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}}
