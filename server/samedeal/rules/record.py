"""Game records: a game, a deal number and the moves, as text that people type and paste."""

import codecs
import re
import textwrap
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from bs4.dammit import UnicodeDammit

from samedeal.errors import IllegalMove, Unreadable
from samedeal.rules.board import Board
from samedeal.rules.deals import deal_numbered, typed_number
from samedeal.rules.games import Game, game_named
from samedeal.rules.moves import Move
from samedeal.rules.notation import plain, read_move, write_move

# In order, after a byte-order mark. A record has too few words for a statistical guess to be right.
_ENCODINGS: Final = ("utf-8", "windows-1252", "latin-1")
_EMPTY_FILES: Final = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
"""The library takes these for files that it could not decode."""
_HEADER: Final = re.compile(r"([^\W\d][^:#]*):(.*)")
# Moves have colons too. A line of them with a slip in it must be reported, never skipped as a header.
_LOOKS_LIKE_MOVES: Final = re.compile(
    r"""
    [DUR] [ ,;:]                            # starts with an action,
    | [ATJQK][CDHS] [ ,;:]                  # or with a card,
    | ([^:]*[ ,;])? \w{1,3} : \w{1,2} >     # or its first colon is that of a transfer
    | [^:]* [2-9ATJQK][CDHS] : \w{1,2} >
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Record:
    game: Game
    deal: int
    moves: tuple[Move, ...]
    notes: Mapping[str, str] = field(default_factory=dict)
    """Other header lines, such as the player and the date."""


class Replayed(NamedTuple):
    board: Board
    moves: int
    """How many moves were legal."""
    error: str | None


def replay(record: Record) -> Replayed:
    """Plays a record up to its end or its first illegal move."""
    board = Board.dealt(record.game, deal_numbered(record.deal))
    for played, move in enumerate(record.moves):
        try:
            board = board.play(move)
        except IllegalMove as refusal:
            return Replayed(board, played, f"Move {played + 1} ({write_move(move)}): {refusal}")
    return Replayed(board, len(record.moves), None)


def write_record(record: Record) -> str:
    headers = {"game": record.game.id, "deal": str(record.deal), **record.notes}
    # A line break in a player's name must not start a line of its own.
    lines = [f"{key}: {' '.join(value.split())}" for key, value in headers.items()]
    return "\n".join([*lines, *textwrap.wrap(" ".join(map(write_move, record.moves)), 100), ""])


def read_record(source: str | bytes) -> Record:
    if source in _EMPTY_FILES:
        source = ""
    if isinstance(source, bytes):
        source = UnicodeDammit(source, user_encodings=_ENCODINGS).unicode_markup or ""
    headers: dict[str, str] = {}
    moves: list[Move] = []
    for number, line in enumerate(source.replace("\ufeff", "").splitlines(), start=1):
        try:
            _read_line(unicodedata.normalize("NFKC", line).strip(), headers, moves)
        except Unreadable as error:
            raise Unreadable(f"Line {number}: {error}") from None
    if not headers and not moves:
        raise Unreadable("The record is empty.")
    for key, example in (("game", "trigon"), ("deal", "1")):
        if key not in headers:
            raise Unreadable(f"The record names no {key}. It needs a line like '{key}: {example}'.")
    game, deal = headers.pop("game"), headers.pop("deal")
    return Record(game_named(_uncommented(game)), _deal_number(_uncommented(deal)), tuple(moves), headers)


def _read_line(line: str, headers: dict[str, str], moves: list[Move]) -> None:
    header = _HEADER.fullmatch(line)
    if header is None or _LOOKS_LIKE_MOVES.match(plain(line)):
        moves.extend(_moves_in(line))
        return
    key, value = header[1].strip().casefold(), header[2].strip()
    if key == "moves" and not _uncommented(value).replace(",", "").isdecimal():
        moves.extend(_moves_in(value))
    elif key in ("game", "deal") and key in headers:
        raise Unreadable(f"A second '{key}' line. A record holds one game.")
    else:
        headers[key] = value


def _moves_in(line: str) -> list[Move]:
    return [read_move(word) for word in re.split("[ ,;]", plain(line.partition("#")[0])) if word]


def _uncommented(value: str) -> str:
    """Drops a trailing comment, but not the sign in `#12,345`."""
    return value[:1] + value[1:].partition("#")[0].rstrip()


def _deal_number(value: str) -> int:
    # A room moves on from a phrase to a winnable deal, so a phrase does not say which deal was played.
    if (number := typed_number(value)) is None:
        raise Unreadable(f"The deal {value[:40]!r} is not a number. Give the number that the race showed.")
    return number
