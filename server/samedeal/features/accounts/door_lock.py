"""A private server's secrets, and the cookies and keys that are signed with them.

None of those is stored. Each names a device or a tournament, and has a signature.
"""

import asyncio
import hashlib
import hmac
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, NamedTuple

from samedeal.errors import Refused
from samedeal.protocol.door import KEY_DAYS, BlankPassphrase
from samedeal.race.names import name_key

ID_LENGTH: Final = 10
HOUR_MS: Final = 3_600_000

_SIGNATURE_LENGTH: Final = 22
_KEY: Final = re.compile(f"([0-9a-f]{{{ID_LENGTH}}})([0-9a-f]{{6}})[0-9a-f]{{{_SIGNATURE_LENGTH}}}")
_KEY_HOURS: Final = KEY_DAYS * 24 + 2
"""A key's hour is rounded down, and an open page renews its key hourly. Each may cost the key an hour."""

# A phone's keyboard curls quotes and lengthens dashes unasked.
_STRAIGHT: Final = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")
_QUOTED: Final = re.compile(r"""(["'])(.*)\1""")


class Invitation(NamedTuple):
    device: str
    """The device that made it."""
    hour: int
    """When it was made, in hours since 1970."""


@dataclass(frozen=True)
class Lock:
    """The stored state of the door, apart from its devices."""

    fields: Mapping[str, str]

    @property
    def secret(self) -> str:
        """Salts the digest, and signs cookies and keys."""
        return self.fields.get("secret", "")

    @property
    def digest(self) -> str:
        """Of the passphrase. Empty on a public server."""
        return self.fields.get("digest", "")

    @property
    def option(self) -> str:
        """The digest of the last `--passphrase` that was given."""
        return self.fields.get("option", "")

    @property
    def keyholder(self) -> str:
        """The device id of programs that send the passphrase each time. A new passphrase gets a new one."""
        return self.fields.get("keyholder", "")

    @property
    def generation(self) -> str:
        """Changes whenever a device or a key stops working."""
        return self.fields.get("edition", "")

    @property
    def cookie_suffix(self) -> str:
        return f"-{self._sign('cookie name')[:8]}" if self.secret else ""

    def cookie(self, device: str) -> str:
        return device + self._sign(f"cookie {device} ")

    def read_cookie(self, cookie: str) -> str | None:
        """The device, if we signed this."""
        device = cookie[:ID_LENGTH]
        return device if device.isalnum() and same(cookie, self.cookie(device)) else None

    def key(self, invitation: Invitation) -> str:
        device, hour = invitation
        # A new passphrase ends every key, even those of the device that stays in.
        cancellations = self.fields.get(f"cancelled:{device}", "0")
        return f"{device}{hour:06x}" + self._sign(f"key {device} {self.keyholder} {cancellations} {hour}")

    def read_key(self, key: str, now: int) -> Invitation | None:
        """None unless we signed this, and it has neither expired nor been cancelled."""
        if not (parts := _KEY.fullmatch(key)):
            return None
        invitation = Invitation(parts[1], int(parts[2], 16))
        # A key from the future was made under a wrong clock, and would last too long.
        is_current = -1 <= now // HOUR_MS - invitation.hour < _KEY_HOURS
        return invitation if is_current and same(key, self.key(invitation)) else None

    def tv_key(self, tournament: str) -> str:
        return tournament + self._sign(f"tv {tournament} {self.keyholder}")

    def read_tv_key(self, key: str) -> str | None:
        """The tournament, if we signed this."""
        tournament = key[:-_SIGNATURE_LENGTH]
        return tournament if key.isalnum() and same(key, self.tv_key(tournament)) else None

    async def fits(self, password: str) -> bool:
        try:
            return any(same(digest, self.digest) for digest in await digests_of(password, self.secret))
        except Refused:  # It is blank.
            return False

    def _sign(self, text: str) -> str:
        signature = hmac.new(self.secret.encode(), text.encode(errors="replace"), "sha256")
        return signature.hexdigest()[:_SIGNATURE_LENGTH]


def spellings(passphrase: str) -> list[str]:
    """The passphrase without its case, spacing and surrounding quotes.

    If it had quotes, it follows with them, which is how release 1.1 stored it.
    """
    folded = name_key(passphrase).translate(_STRAIGHT)
    found = [quoted[2], folded] if (quoted := _QUOTED.fullmatch(folded)) else [folded]
    if not found[0]:
        raise Refused(BlankPassphrase())
    return found


async def digests_of(passphrase: str, secret: str) -> list[str]:
    """One for each spelling. They are slow, so that a stolen backup does not give up a short passphrase."""

    def digest(text: str) -> str:
        return hashlib.scrypt(text.encode(errors="replace"), salt=secret.encode(), n=2**14, r=8, p=1).hex()

    return [await asyncio.to_thread(digest, text) for text in spellings(passphrase)]


def same(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))
