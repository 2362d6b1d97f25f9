"""`samedeal verify`: replays game records under the rules."""

import json
import sys
from typing import Final, NamedTuple

import click

from samedeal.errors import Unreadable
from samedeal.rules.cards import DECK_SIZE
from samedeal.rules.record import Record, read_record, replay

_EXIT_STATUS: Final = {"won": 0, "unfinished": 0, "illegal": 1, "unreadable": 2}

_LARGEST_MB: Final = 4


class _Finding(NamedTuple):
    file: str
    result: str
    moves: int
    foundation: int
    error: str | None


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object per file.")
def verify(files: tuple[str, ...], as_json: bool) -> None:
    """Check game records against the rules.

    A FILE of - is standard input. Exits with 0 if every move is legal, 1 if a move is illegal,
    and 2 if a file cannot be read.
    """
    status = 0
    for file in files:
        finding = _check(file)
        click.echo(json.dumps(finding._asdict()) if as_json else _in_words(finding))
        status = max(status, _EXIT_STATUS[finding.result])
    sys.exit(status)


def _check(file: str) -> _Finding:
    try:
        board, moves, error = replay(load_record(file))
    except Unreadable as unreadable:
        return _Finding(file, "unreadable", 0, 0, str(unreadable))
    result = "illegal" if error else "won" if board.position.won else "unfinished"
    return _Finding(file, result, moves, board.position.banked, error)


def _in_words(finding: _Finding) -> str:
    file, result, moves, foundation, error = finding
    # A file's name can hold a line break or a terminal escape, and so pass for another file's result.
    name = file if file.isprintable() else repr(file)
    if error:
        return f"{name}: {result}. {error}"
    played = "1 move" if moves == 1 else f"{moves} moves"
    if result == "won":
        return f"{name}: won in {played}"
    return f"{name}: unfinished after {played}, with {foundation} of {DECK_SIZE} cards on the foundations"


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
