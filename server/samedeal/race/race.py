"""One race, folded from its events."""

import hashlib
from collections.abc import Iterator, Sequence

from samedeal.race.events import Entry, Finished, Moved, Retired, Started
from samedeal.race.racer import Racer
from samedeal.rules.board import Board
from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.notation import read_move


class Race:
    def __init__(self, at: int, started: Started) -> None:
        self.started = started
        self.id = started.race
        self.settings = started.settings
        self.game = GAMES[self.settings.game]
        self.cards = deal_numbered(int(started.deal))
        self.starts = at + self.settings.countdown * 1000
        self.time_up = self.starts + self.settings.time_limit * 1000
        self.deadline = self.time_up
        """The time limit, or the end of the grace after the first win if that is sooner."""
        self.ended: int | None = None
        self.entries = [Entry(at, started)]
        """All that an archive needs: `Race.folded(entries)` gives this race again."""

        dealt = Board.dealt(self.game, self.cards)
        self.racers = [Racer(entrant, dealt) for entrant in started.entrants]
        self.seats = {entrant.id: seat for seat, entrant in enumerate(started.entrants)}
        for racer in self.racers:
            self._start_grace_if_won(racer)

    @classmethod
    def folded(cls, entries: Sequence[Entry]) -> "Race":
        (at, started), *rest = entries
        assert isinstance(started, Started)
        race = cls(at, started)
        for entry in rest:
            race.apply(entry)
        return race

    @property
    def commitment(self) -> str | None:
        """Shown before the start, so that players can check afterwards that the deal was not swapped."""
        if self.started.salt is None:
            return None
        return hashlib.sha256(f"{self.started.deal}:{self.started.salt}".encode()).hexdigest()

    def elapsed(self, now: int) -> int:
        """The race clock in milliseconds: negative in the countdown, stopped at the end."""
        return (min(now, self.deadline) if self.ended is None else self.ended) - self.starts

    def is_due_to_end(self, now: int) -> bool:
        return self.ended is None and (now >= self.deadline or not any(r.playing for r in self.racers))

    def apply(self, entry: Entry, judged: Sequence[Board] | None = None) -> None:
        """`judged` holds the boards after a `Moved`, when the caller has just worked them out."""
        at, event = entry
        self.entries.append(entry)
        if isinstance(event, Moved):
            racer = self.racers[event.seat]
            moves = event.moves.split()
            for move, board in zip(moves, judged or _played(racer.board, moves), strict=True):
                racer.record(max(at - self.starts, 0), event.id, move, board)
            self._start_grace_if_won(racer)
        elif isinstance(event, Retired):
            self.racers[event.seat].retired = event.status
        elif isinstance(event, Finished):
            # The race ended with its last event or at its deadline, however late a node came to close it.
            running = any(racer.playing for racer in self.racers)
            self.ended = self.deadline if running else max(self.entries[-2].at, self.starts)

    def _start_grace_if_won(self, racer: Racer) -> None:
        if racer.won and self.settings.grace is not None:
            self.deadline = min(self.deadline, self.starts + racer.steps[-1].ms + self.settings.grace * 1000)


def _played(board: Board, moves: Sequence[str]) -> Iterator[Board]:
    for move in moves:
        board = board.play(read_move(move))
        yield board
