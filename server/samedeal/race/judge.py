"""Validates racers' moves and turns them into events."""

from typing import Final

from mypy_extensions import mypyc_attr

from samedeal.errors import IllegalMove, Refused
from samedeal.protocol import moves
from samedeal.race import events as ev
from samedeal.race.race import Race
from samedeal.race.racer import Racer
from samedeal.race.room import Room
from samedeal.rules.board import Board
from samedeal.rules.moves import Action, Move
from samedeal.rules.notation import read_move, write_move
from samedeal.rules.options import finishing_moves


@mypyc_attr(acyclic=True)
class Play:
    """A racer's command: one move, or with `move` None, the finish."""

    def __init__(self, player: str, race: str, id: int, seq: int, after: int, move: str | None) -> None:
        self.player: Final = player
        self.race: Final = race
        self.id: Final = id
        self.seq: Final = seq
        self.after: Final = after
        self.move: Final = move
        self.read_at = 0.0
        """When the node read it, for the metrics."""


@mypyc_attr(acyclic=True)
class _Pending:
    """A move that has been accepted, and not yet stored."""

    def __init__(self, command: int, move: str, board: Board) -> None:
        self.command: Final = command
        self.move: Final = move
        self.board: Final = board


class Judge:
    """Judges a batch of plays, each on the board that the earlier ones leave. The room is not changed."""

    def __init__(self, room: Room, now: int, max_moves: int) -> None:
        self.accepted: list[tuple[ev.Moved, Board]] = []
        """Each event, with the board that it leaves."""
        self.ahead: dict[int, list[_Pending]] = {}
        """Has a key for every seat that a ruling depends on."""
        self._room = room
        self._now = now
        self._max_moves = max_moves

    def consider(self, play: Play) -> tuple[Race, int]:
        """Accepts a play, or recognises it as a resend, and returns its race and seat. Raises `Refused`."""
        race, seat = ruling = seat_of(self._room, play.player, play.race)
        steps = race.racers[seat].steps
        ahead = self.ahead.setdefault(seat, []) if race is self._room.race else []
        move = None if play.move is None else read_move(play.move)
        next_seq = len(steps) + len(ahead)

        if play.seq < next_seq:
            made = steps[play.seq] if play.seq < len(steps) else ahead[play.seq - len(steps)]
            if made.command == play.id and (move is None or write_move(move) == made.move):
                return ruling
            raise Refused(moves.OutOfStep())
        check_racing(race, seat, self._now)
        last = ahead[-1] if ahead else steps[-1]
        if play.seq > next_seq or (play.after and play.after != last.command):
            raise Refused(moves.OutOfStep())
        if play.seq > self._max_moves:
            raise Refused(moves.TooManyMoves(self._max_moves))
        if not race.settings.undo and move in (Action.UNDO, Action.RESTART):
            raise IllegalMove(moves.UndoIsOff())

        board, text = last.board, ""
        for each in _finish(board) if move is None else [move]:
            board, written = board.play(each), write_move(each)
            text = f"{text} {written}" if text else written
            ahead.append(_Pending(play.id, written, board))
        self.accepted.append((ev.Moved(seat, play.id, text), board))
        return ruling


def seat_of(room: Room, player: str, race_id: str | None) -> tuple[Race, int]:
    race = room.race
    if race is None or race.id != race_id:
        race = room.previous_race
    if race is None or race.id != race_id:
        raise Refused(moves.OtherRace())
    if (seat := race.seats.get(player)) is None:
        raise Refused(moves.NoSeat())
    return race, seat


def check_racing(race: Race, seat: int, now: int) -> None:
    if race.ended is not None or now >= race.deadline:
        raise Refused(moves.RaceOver())
    if now < race.starts:
        raise Refused(moves.RaceNotStarted())
    if not race.racers[seat].playing:
        raise Refused(moves.GameOver())


def retire(room: Room, player: str, race_id: str | None, *, lost: bool = False) -> list[ev.Event]:
    """Resigns a player, or marks them as out of moves. With no `race_id`, it means the latest race."""
    race, seat = seat_of(room, player, room.race.id if race_id is None and room.race else race_id)
    if race.ended is not None or not race.racers[seat].playing:
        return []
    return [ev.Retired(seat, "lost" if lost else "resigned")]


def went_through_stock(racer: Racer, since: int) -> bool:
    """Whether, since move `since`, the racer has drawn through the whole stock without playing a card.

    An empty stock and waste count too. It looks back over the latest draws, because a fast or reconnected
    racer may already have drawn past the end of that pass.
    """
    moves = racer.moves
    while True:
        step = racer.steps[moves]
        position = step.board.position
        if not position.stock:
            draws = -(-len(position.waste) // step.board.game.draw)
            if racer.only_drew(moves - draws, moves):
                return True
        moves -= 1
        if step.move != "D" or moves <= since:
            return False


def _finish(board: Board) -> list[Move]:
    # Check only when all cards have been seen, or a refusal would leak something about the hidden ones.
    line = finishing_moves(board.game, board.position) if board.all_seen else None
    if not line:
        raise IllegalMove(moves.CannotFinish())
    return line
