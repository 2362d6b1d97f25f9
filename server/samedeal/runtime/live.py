"""A room in one node's memory: the state folded from its log, and the commands waiting to be stored."""

import asyncio
from collections.abc import Callable
from typing import Protocol, cast

import structlog

from samedeal.errors import Refused
from samedeal.protocol.rooms import RoomCatchingUp
from samedeal.race import events as ev
from samedeal.race.judge import Play
from samedeal.race.room import Room
from samedeal.rules.board import Board
from samedeal.runtime.appends import Append, News, Outcome, count_of
from samedeal.runtime.batch import Answerer, Batch, Command, Decide
from samedeal.runtime.checkpoints import Checkpoint, checkpoint_before
from samedeal.runtime.clock import Clock

log = structlog.get_logger()


class Listener(Protocol):
    """Is told when a `LiveRoom` changes, so that it can update the room's clients."""

    def changed(self) -> None:
        """The room has new entries, or its countdown or its race has run out."""

    def waiting(self, waiting: bool) -> None:
        """Redis has stopped, or resumed, taking this room's commands."""

    def abandoned(self) -> None:
        """The room's state no longer matches its log. It must be loaded again."""


class LiveRoom:
    """Keeps one room in step with its log.

    `play` and `command` queue changes. The `Committer` calls `propose` to get an append for them, and then
    `settle` with the outcome, or `postpone` if Redis failed. `receive` takes other nodes' entries.
    """

    def __init__(
        self,
        room: Room,
        cursor: bytes,
        clock: Clock,
        max_moves: int,
        wake: Callable[["LiveRoom"], None],
        revised: Callable[["LiveRoom", bool], None],
    ) -> None:
        """`wake` asks for a commit. `revised` is called at each revision, with whether this node made it."""
        self.room = room
        self.checkpoint: Checkpoint | None = None
        """The state before the room's latest race. None once it has been saved."""
        self.listener: Listener | None = None
        self.holders = 0
        """How many callers are using the room. A room with none is unloaded."""
        self.checked_at = 0
        self.is_abandoned = False
        self.is_waiting = False
        self._clock = clock
        self._max_moves = max_moves
        self._wake = wake
        self._revised = revised
        self._cursor = cursor
        self._now = 0
        self._plays: list[tuple[Play, Answerer]] = []
        self._commands: list[Command] = []
        self._batch: Batch | None = None
        self._news: list[News] = []
        self._timer: asyncio.TimerHandle | None = None

    def now(self) -> int:
        """Never runs backwards, and is never before an entry of the log."""
        self._now = max(self._now, self._clock.now())
        return self._now

    @property
    def in_flight(self) -> bool:
        return self._batch is not None

    @property
    def idle(self) -> bool:
        return self._batch is None and not self._plays and not self._commands

    def check_not_abandoned(self) -> None:
        if self.is_abandoned:
            raise Refused(RoomCatchingUp())

    def give_up(self) -> None:
        """Logs the current exception and abandons this room alone. Its clients reconnect and reload it."""
        log.exception("room failed")
        self.abandon()

    def play(self, play: Play, answer: Answerer) -> None:
        """`answer` is called once the ruling is safe in Redis, in the order of the calls."""
        self._plays.append((play, answer))
        self._wake(self)

    async def command(self, decide: Decide, request: ev.Requested | None = None) -> None:
        """Returns once the decided events are stored and folded. Waits out an outage."""
        self.check_not_abandoned()
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._commands.append(Command(decide, request, done))
        self._wake(self)
        await done

    async def refresh(self) -> None:
        """Returns once the room includes every entry that was in the log when this was called."""
        await self.command(lambda room, now: ())

    def check(self) -> None:
        """Schedules a read of the log. If the last published entry was lost, nothing else would reveal it."""
        self._wake(self)

    def receive(self, news: News) -> None:
        if self._batch is not None:
            self._news.append(news)
        elif news.follows == self._cursor:
            revision = self.room.revision
            self._cursor, self._now = news.cursor, max(self._now, news.entry.at)
            self._fold(news.entry)
            self._notify(revision, ours=False)
        elif count_of(news.cursor) > self.room.length:
            self.check()

    def propose(self) -> Append:
        batch = self._batch = Batch(self.room, self.now())
        if not batch.take_mistiming(self._clock.mistimed_before) and self._plays:
            batch.take_plays(self._plays, self._max_moves)
        batch.take_commands(self._commands)
        return batch.append(self._cursor)

    def settle(self, outcome: Outcome) -> None:
        batch, self._batch = self._batch, None
        if batch is None:
            return
        if outcome.status == "unreadable":
            log.error("a room's log cannot be read", after=self._cursor.decode())
        if outcome.status in ("rewound", "unreadable"):
            self.abandon()
            return
        self._set_waiting(False)
        room = self.room
        revision, length = room.revision, room.length
        self._cursor = outcome.cursor
        self._now = self.checked_at = max(self._now, outcome.at)
        for entry in outcome.missed:
            self._fold(entry)
        appended = outcome.status == "appended"
        if appended:
            for index, (_, event) in enumerate(batch.events):
                if index < len(batch.boards) and not batch.boards[index].position.won:
                    self._fold_judged(outcome.at, cast("ev.Moved", event), batch.boards[index])
                else:
                    self._fold(ev.Entry(outcome.at, event))
            self._answer(batch)
        if room.length != length:
            self._notify(revision, ours=appended)
        if not appended or self._plays or self._commands:
            self._wake(self)
        if self._news:
            received, self._news = self._news, []
            for news in received:
                self.receive(news)

    def postpone(self) -> None:
        """The commit failed, and may or may not have been stored. The next one will find out."""
        self._batch = None
        self._news.clear()
        self._commands = [command for command in self._commands if not command.done.done()]
        if self._plays or self._commands:
            self._set_waiting(True)

    def abandon(self) -> None:
        """Refuses everything that is queued and marks the room for unloading."""
        self.is_abandoned = True
        self._batch = None
        if self._timer is not None:
            self._timer.cancel()
        for command in self._commands:
            if not command.done.done():
                command.done.set_exception(Refused(RoomCatchingUp()))
        plays, self._plays, self._commands = self._plays, [], []
        listener, self.listener = self.listener, None
        if listener is not None:
            listener.abandoned()
        # The listener has already told connected clients to reconnect, so they resend these plays.
        for play, answer in plays:
            answer(play, Refused(RoomCatchingUp()))

    def _fold(self, entry: ev.Entry) -> None:
        if isinstance(entry.event, ev.Started):
            self.checkpoint = checkpoint_before(entry, self.room)
        elif isinstance(entry.event, ev.Renamed):
            self.checkpoint = None  # The checkpoint contains the old name.
        self.room.apply(entry)

    def _fold_judged(self, at: int, event: ev.Moved, board: Board) -> None:
        """What `Room.apply` does with a move that does not win, without playing it again."""
        assert self.room.race is not None
        self.room.length += 1
        self.room.race.apply_judged(at, event, board)

    def _answer(self, batch: Batch) -> None:
        if batch.rulings:
            plays, self._plays = self._plays, self._plays[len(batch.rulings) :]
            for index, ruling in enumerate(batch.rulings):
                play, answer = plays[index]
                answer(play, ruling)
        if batch.errors:
            commands, self._commands = self._commands, self._commands[len(batch.errors) :]
            for (_, _, done), error in zip(commands, batch.errors, strict=False):
                if done.done():
                    continue
                if error is None:
                    done.set_result(None)
                else:
                    done.set_exception(error)

    def _notify(self, revision: int, *, ours: bool) -> None:
        if self.room.revision != revision:
            self._set_timer()
            self._revised(self, ours)
        if self.listener is not None:
            self.listener.changed()

    def _set_timer(self) -> None:
        """Sets a timer for the end of the countdown, or else for the race's deadline."""
        if self._timer is not None:
            self._timer.cancel()
        race, now = self.room.running, self.now()
        if race is None:
            return
        if race.is_due_to_end(now):
            self._wake(self)
            return
        due = race.starts if now < race.starts else race.deadline
        self._timer = asyncio.get_running_loop().call_later((due - now + 1) / 1000, self._on_timer)

    def _on_timer(self) -> None:
        self._set_timer()
        if self.listener is not None:
            self.listener.changed()

    def _set_waiting(self, waiting: bool) -> None:
        if waiting != self.is_waiting:
            self.is_waiting = waiting
            if self.listener is not None:
                self.listener.waiting(waiting)
