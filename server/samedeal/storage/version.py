"""The version of everything that is stored: keys, their values and backup files."""

from typing import Final

from samedeal.errors import SameDealError
from samedeal.storage.database import PREFIX, Database

FORMAT: Final = 1
FORMAT_KEY: Final = PREFIX + "format"
RESTORING_KEY: Final = PREFIX + "restoring"


def check_format(found: bytes, holder: str) -> None:
    if not (found.isdigit() and len(found) < 10 and int(found) >= 1):
        raise SameDealError(f"{holder} holds data in a format that Same Deal does not know.")
    if int(found) > FORMAT:
        raise SameDealError(
            f"{holder} holds data of format {int(found)}, and this Same Deal reads up to format {FORMAT}. "
            "Upgrade Same Deal."
        )


async def claim(database: Database) -> None:
    """Stamps a new database with our format, and refuses one that we would misread."""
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
    check_format(found, f"The store ({database.description})")
