"""Where the server may post. A client names the address, and must not be able to reach into our network."""

import re
from collections.abc import Iterable
from typing import Final

KNOWN: Final = (
    "https://fcm.googleapis.com",
    "https://*.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)

# Far stricter than a URL may be, so that no parser can find another host in it than we do.
_ORIGIN: Final = r"https?://[a-z0-9.-]+(?::[0-9]{1,5})?"
_ENDPOINT: Final = re.compile(rf"({_ORIGIN})/[!-~]*")


def read_service(typed: str) -> str:
    """An operator's addition to the list. Raises ValueError."""
    service = typed.strip().lower().rstrip("/")
    service = service if "://" in service else f"https://{service}"
    if not re.fullmatch(_ORIGIN, service.replace("://*.", "://", 1)):
        raise ValueError("It is a site with no path, such as https://push.example.org or *.example.org.")
    return service


def is_listed(endpoint: str, added: Iterable[str]) -> bool:
    parts = _ENDPOINT.fullmatch(endpoint)
    patterns = (re.escape(service).replace(r"\*", "[a-z0-9.-]+") for service in (*KNOWN, *added))
    return parts is not None and any(re.fullmatch(pattern, parts[1]) for pattern in patterns)
