"""Game records: a game, a deal number and the moves, as text that people type and paste."""

import codecs
import re
import textwrap
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from samedeal.errors import IllegalMove, Unreadable
from samedeal.rules import reasons
from samedeal.rules.board import Board
from samedeal.rules.deals import typed_number
from samedeal.rules.games import Game, game_named
from samedeal.rules.moves import Move, Transfer
from samedeal.rules.notation import plain, read_move, write_move
from samedeal.rules.referee import has_place
from samedeal.rules.standard import has_standard_notation, is_standard, read_standard, write_standard

_FENCE: Final = re.compile(r"^`{3,6}[A-Za-z]*$|^`{1,6}|`{1,6}$")
"""The marks that a chat puts around code, with or without the name of a language."""
_FC_SOLVE: Final = re.compile(
    r"(-=)+-|This game is solveable\.|Total number of states checked is [0-9]+\."
    r"|This scan generated [0-9]+ states\."
)
"""The lines that fc-solve prints around its moves."""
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
    error: str | None = None
    """Why the moves end early. Standard notation names no cards, so reading stops at an illegal move."""

    def dealt(self) -> Board:
        return Board.dealt(self.game, self.game.deal(self.deal))


class Replayed(NamedTuple):
    board: Board
    moves: int
    """How many moves were legal."""
    error: str | None


class _Word(NamedTuple):
    line: int
    text: str
    move: Move | None
    """None in standard notation, where the move depends on the position."""


def replay(record: Record) -> Replayed:
    """Plays a record up to its end or its first illegal move."""
    board = record.dealt()
    for played, move in enumerate(record.moves):
        try:
            board = board.play(move)
        except IllegalMove as refusal:
            return Replayed(board, played, f"Move {played + 1} ({write_move(move)}): {refusal}")
    return Replayed(board, len(record.moves), record.error)


def write_record(record: Record, *, standard: bool = False) -> str:
    """`standard` asks for FreeCell's standard notation, in a game that `has_standard_notation`."""
    words = write_standard(record.dealt(), record.moves) if standard else map(write_move, record.moves)
    headers = {"game": record.game.id, "deal": str(record.deal), **record.notes}
    # A line break in a player's name must not start a line of its own.
    lines = [f"{key}: {' '.join(value.split())}" for key, value in headers.items()]
    return "\n".join([*lines, *textwrap.wrap(" ".join(words), 100), ""])


def read_record(source: str | bytes) -> Record:
    text = _decoded(source) if isinstance(source, bytes) else source
    headers: dict[str, str] = {}
    words: list[_Word] = []
    for number, line in enumerate(text.replace("\ufeff", "").splitlines(), start=1):
        try:
            on_line = _read_line(_FENCE.sub("", unicodedata.normalize("NFKC", line).strip()).strip(), headers)
            words += [_Word(number, word, None if is_standard(word) else read_move(word)) for word in on_line]
        except Unreadable as error:
            raise Unreadable(f"Line {number}: {error}") from None
    if not headers and not words:
        raise Unreadable("The record is empty.")
    for key, example in (("game", "trigon"), ("deal", "1")):
        if key not in headers:
            raise Unreadable(f"The record names no {key}. It needs a line like '{key}: {example}'.")
    game = game_named(_uncommented(headers.pop("game")))
    deal = _deal_number(_uncommented(headers.pop("deal")))
    for word in words:
        if not _belongs_to(game, word.move):
            raise Unreadable(f"Line {word.line}: {reasons.NotAMove(repr(word.text))}")
    moves, refusal = _moves_of(game, deal, words)
    return Record(game, deal, tuple(moves), headers, refusal)


def _decoded(data: bytes) -> str:
    """UTF-16 has a byte-order mark. A file that is not UTF-8 either was saved by an older Windows program."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("windows-1252", errors="replace")


def _belongs_to(game: Game, move: Move | None) -> bool:
    if move is None:
        return has_standard_notation(game)
    return not isinstance(move, Transfer) or (has_place(game, move.source) and has_place(game, move.target))


def _moves_of(game: Game, deal: int, words: list[_Word]) -> tuple[list[Move], str | None]:
    if all(word.move for word in words):
        return [word.move for word in words if word.move], None
    board = Board.dealt(game, game.deal(deal))
    moves: list[Move] = []
    for word in words:
        try:
            move = word.move or read_standard(game, board.position, word.text)
            board = board.play(move)
        except IllegalMove as refusal:
            typed = word.text if word.move else word.text.lower()
            return moves, f"Move {len(moves) + 1} ({typed}): {refusal}"
        moves.append(move)
    return moves, None


def _read_line(line: str, headers: dict[str, str]) -> list[str]:
    """Adds a header line to `headers`. Of any other line, gives the words."""
    if _FC_SOLVE.fullmatch(line):
        return []
    header = _HEADER.fullmatch(line)
    if header is None or _LOOKS_LIKE_MOVES.match(plain(line)):
        return _words_in(line)
    key, value = header[1].strip().casefold(), header[2].strip()
    if key == "moves" and not _uncommented(value).replace(",", "").isdecimal():
        return _words_in(value)
    if key in ("game", "deal") and key in headers:
        raise Unreadable(f"A second '{key}' line. A record holds one game.")
    headers[key] = value
    return []


def _words_in(line: str) -> list[str]:
    return [word for word in re.split("[ ,;]", plain(line.partition("#")[0])) if word]


def _uncommented(value: str) -> str:
    """Drops a trailing comment, but not the sign in `#12,345`."""
    return value[:1] + value[1:].partition("#")[0].rstrip()


def _deal_number(value: str) -> int:
    # A room moves on from a phrase to a winnable deal, so a phrase does not say which deal was played.
    if (number := typed_number(value)) is None:
        raise Unreadable(f"The deal {value[:40]!r} is not a number. Give the number that the race showed.")
    return number
