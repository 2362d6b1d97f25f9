"""Game records in files."""

from typing import Final

import click

from samedeal.errors import Unreadable
from samedeal.rules.record import Record, read_record

_LARGEST_MB: Final = 4


def load_record(path: str) -> Record:
    """The record in a file, or on standard input if the path is `-`."""
    try:
        with click.open_file(path, "rb") as file:
            data = file.read(_LARGEST_MB * 10**6 + 1)
    except OSError as error:
        raise Unreadable(f"{error.strerror}.") from None
    if len(data) > _LARGEST_MB * 10**6:
        raise Unreadable(f"The file is over {_LARGEST_MB} MB, far too large for a game record.")
    return read_record(data)
