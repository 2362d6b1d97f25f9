"""The version of everything that is stored: keys, their values and backup files."""

from typing import Final, NamedTuple

from samedeal.errors import SameDealError
from samedeal.storage.database import PREFIX, Database

FORMAT: Final = 3
FORMAT_KEY: Final = PREFIX + "format"
RESTORING_KEY: Final = PREFIX + "restoring"


class Stamp(NamedTuple):
    """What `FORMAT_KEY` says: `1`, or `1+` once a migration has begun to change data of format 1."""

    format: int
    migrating: bool = False

    def __bytes__(self) -> bytes:
        return b"%d%b" % (self.format, b"+" * self.migrating)


CURRENT: Final = Stamp(FORMAT)


def read_stamp(found: bytes, holder: str) -> Stamp:
    """Refuses a format that we would misread."""
    digits = found.removesuffix(b"+")
    if not (digits.isdigit() and len(digits) < 10 and int(digits) >= 1):
        raise SameDealError(f"{holder} holds data in a format that Same Deal does not know.")
    stamp = Stamp(int(digits), digits != found)
    if stamp > CURRENT:
        raise SameDealError(
            f"{holder} holds data of format {stamp.format + stamp.migrating}, "
            f"and this Same Deal reads up to format {FORMAT}. Upgrade Same Deal."
        )
    return stamp


async def claim(database: Database) -> Stamp:
    """Returns the data's format stamp, after writing one if the database is new. Refuses a newer format."""
    if await database.redis.exists(RESTORING_KEY):
        raise SameDealError(
            f"A restore is under way or was interrupted ({database.description}). "
            "Let it finish, or run `samedeal restore` again."
        )
    # Read first, so that a full or read-only Redis can still be opened.
    found = await database.redis.get(FORMAT_KEY)
    if found is None:
        await database.redis.set(FORMAT_KEY, FORMAT, nx=True)
        found = await database.redis.get(FORMAT_KEY)
    return read_stamp(found, f"The store ({database.description})")
