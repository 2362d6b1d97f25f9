"""One race, folded from its events."""

import hashlib
from collections.abc import Sequence

from samedeal import timers
from samedeal.race.events import Entry, Event, Finished, Mistimed, Moved, Retired, Started, Stopped
from samedeal.race.occasions import policy_of
from samedeal.race.racer import Racer
from samedeal.rules.board import Board
from samedeal.rules.games import GAMES
from samedeal.rules.notation import read_move


class Race:
    """The state of one race: its deal, its racers' boards and its deadline. `apply` adds each event."""

    def __init__(self, at: int, started: Started) -> None:
        self.started = started
        self.id = started.race
        self.settings = started.settings
        self.game = GAMES[self.settings.game]
        self.occasion = started.occasion
        self.policy = policy_of(self.occasion, self.game.id)
        self.cards = self.game.deal(int(started.deal))
        self.starts = at + self.settings.countdown * 1000
        self.time_up = self.starts + self.settings.time_limit * 1000
        self.deadline = self.time_up
        """The time limit, or the end of the grace after the first win if that is sooner."""
        self.ended: int | None = None
        self.mistimed = False
        """Whether the server's time stepped during the race."""
        self.began = at
        """When the countdown began."""
        # An `Entry` for each move would be one more object for the garbage collector to visit.
        self._times = [at]
        self._events: list[Event] = [started]

        dealt = Board.dealt(self.game, self.cards)
        self.racers = [Racer(entrant, dealt, started.placed_by) for entrant in started.entrants]
        self.seats = {entrant.id: seat for seat, entrant in enumerate(started.entrants)}
        self.has_scripts = any(racer.scripted for racer in self.racers)
        self._update_deadline()

    @classmethod
    def folded(cls, entries: Sequence[Entry]) -> "Race":
        (at, started), *rest = entries
        assert isinstance(started, Started)
        race = cls(at, started)
        for entry in rest:
            race.apply(entry)
        return race

    @property
    def entries(self) -> list[Entry]:
        """All that an archive needs: `Race.folded(entries)` gives this race again."""
        return self.entries_from(0)

    def entries_from(self, first: int) -> list[Entry]:
        return list(map(Entry, self._times[first:], self._events[first:]))

    @property
    def commitment(self) -> str | None:
        """Shown before the start, so that players can check afterwards that the deal was not swapped."""
        if self.started.salt is None:
            return None
        return hashlib.sha256(f"{self.started.deal}:{self.started.salt}".encode()).hexdigest()

    def elapsed(self, now: int) -> int:
        """The race clock in milliseconds: negative in the countdown, stopped at the end."""
        return (min(now, self.deadline) if self.ended is None else self.ended) - self.starts

    def moves_made(self, now: int) -> list[int]:
        """By seat. A scripted racer's later moves are known, but have not been made."""
        if not self.has_scripts:
            return [len(racer.steps) - 1 for racer in self.racers]
        if self.ended is not None:
            return [self._played_out(racer) for racer in self.racers]
        elapsed = max(self.elapsed(now), 0)
        return [racer.moves_by(elapsed) if racer.scripted else racer.moves for racer in self.racers]

    def stopped_ms(self, seat: int, moves: int) -> int:
        """When a seat's game ended, in a finished race in which it made so many moves."""
        racer = self.racers[seat]
        if racer.retired_ms is not None:
            return racer.retired_ms
        return self.elapsed(self.deadline) if racer.playing else racer.steps[moves].ms

    def scripted_wins(self, now: int) -> int:
        """How many ghosts and bots have won by now. The log has no event for their wins."""
        if not self.has_scripts:
            return 0
        elapsed = self.elapsed(now)
        return sum(racer.scripted and racer.won and racer.steps[-1].ms <= elapsed for racer in self.racers)

    @property
    def last_move(self) -> int:
        """When someone who is still playing last moved, or else the start."""
        return self.starts + max((racer.steps[-1].ms for racer in self.racers if racer.playing), default=0)

    def is_stalled(self, now: int) -> bool:
        return self.ended is None and now >= self.last_move + timers.STALL_MS

    def is_due_to_end(self, now: int) -> bool:
        return self.ended is None and (now >= self.deadline or not self._anyone_playing)

    def apply_judged(self, at: int, event: Moved, board: Board) -> None:
        """A shortcut for one move that does not win, whose board the caller has just worked out."""
        self._times.append(at)
        self._events.append(event)
        self.racers[event.seat].record(max(at - self.starts, 0), event.id, event.moves, board)

    def apply(self, entry: Entry) -> None:
        at, event = entry
        self._times.append(at)
        self._events.append(event)
        if isinstance(event, Moved):
            racer = self.racers[event.seat]
            moves = event.moves.split()
            for move in moves:
                racer.record(max(at - self.starts, 0), event.id, move, racer.board.play(read_move(move)))
            if racer.won:
                racer.finish_moves = len(moves) if len(moves) > 1 else 0
                self._update_deadline()
        elif isinstance(event, Retired):
            self.racers[event.seat].retire(event.status, at - self.starts, removed=event.kicked)
            self._update_deadline()
        elif isinstance(event, Stopped):
            self.time_up = at
            self._update_deadline()
        elif isinstance(event, Mistimed):
            self.mistimed = True
        elif isinstance(event, Finished):
            # The race ended with its last event or at its deadline, however late a node came to close it.
            last = self._times[-3 if isinstance(self._events[-2], Mistimed) else -2]
            self.ended = self.deadline if self._anyone_playing else max(last, self.starts)

    def _played_out(self, racer: Racer) -> int:
        """How many of a racer's moves count once the race has ended.

        A race does not wait for scripted racers, so they count as having played on: a ghost to the end of its
        recorded game, and a bot for as long as a person could have played.
        """
        if not racer.scripted or racer.entrant.kind == "ghost":
            return racer.moves
        return racer.moves_by((self.deadline if self._anyone_playing else self.time_up) - self.starts)

    def _update_deadline(self) -> None:
        self._anyone_playing = any(racer.playing for racer in self.racers)
        wins = [racer.steps[-1].ms for racer in self.racers if racer.won]
        self.deadline = self.time_up
        if wins and self.settings.grace is not None:
            self.deadline = min(self.time_up, self.starts + min(wins) + self.settings.grace * 1000)
