"""Commentary on the rooms that have someone on this node who asked for it."""

import asyncio
from contextlib import suppress
from typing import Final

from samedeal.errors import Refused
from samedeal.features.analysis import embargo
from samedeal.features.analysis.analyst import Analyst
from samedeal.features.analysis.commentary_store import Notebook
from samedeal.features.analysis.coverage import Coverage
from samedeal.features.rooms.subscription import RoomSubscription, subscription_of
from samedeal.protocol.commentary import Commentary, FollowCommentary, Outlook, Story
from samedeal.protocol.rooms import EnterFirst
from samedeal.race import membership
from samedeal.race.race import Race
from samedeal.race.views import Audience
from samedeal.runtime.live import LiveRoom
from samedeal.runtime.node import Node
from samedeal.runtime.workers import WorkerLost
from samedeal.storage.database import UNAVAILABLE
from samedeal.transport.session import Session
from samedeal.transport.sockets import frame

_AUDIENCES: Final = (Audience.WATCHERS, Audience.FINISHED)
_BEAT_S: Final = 1.0
_SOLVING_S: Final = 0.8
"""Boards that the solver has not reached by then go first in the next beat, as they then stand."""
_OVERLOADED_S: Final = 0.1
"""A node that wakes this late has better uses for its processors."""


class Commentators:
    def __init__(self, node: Node, analyst: Analyst) -> None:
        self._node = node
        self._analyst = analyst
        self._rooms: dict[LiveRoom, _Commentator] = {}

    async def follow(self, session: Session, request: FollowCommentary) -> None:
        subscription = subscription_of(session)
        if subscription is None:
            raise Refused(EnterFirst())
        live = subscription.live
        membership.check_may_watch(live.room)
        if live not in self._rooms:
            self._rooms[live] = _Commentator(self._node, self._analyst, live)
        self._rooms[live].listeners[subscription] = None

    def forget(self, subscription: RoomSubscription) -> None:
        if commentator := self._rooms.get(subscription.live):
            commentator.listeners.pop(subscription, None)
            if not commentator.listeners:
                self._rooms.pop(subscription.live).task.cancel()


class _Commentator:
    def __init__(self, node: Node, analyst: Analyst, live: LiveRoom) -> None:
        self.listeners: dict[RoomSubscription, tuple[Race, Audience] | None] = {}
        """Each with the race and the audience whose story it is up to date with."""
        self._node = node
        self._analyst = analyst
        self._live = live
        self.task = node.background.start(self._run())

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        coverage, due = None, loop.time()
        while True:
            overloaded, due = loop.time() - due > _OVERLOADED_S, loop.time() + _BEAT_S
            if (race := self._live.room.race) and any(map(self._listening, _AUDIENCES)):
                if coverage is None or coverage.race is not race:
                    coverage, notebook = Coverage(race), Notebook(self._node.database, race.id)
                with suppress(*UNAVAILABLE):
                    await self._study(coverage, notebook, may_solve=not overloaded)
                if race is self._live.room.race:
                    for audience in _AUDIENCES:
                        self._tell(coverage, audience)
            await asyncio.sleep(due - loop.time())

    def _listening(self, audience: Audience) -> list[RoomSubscription]:
        return [listener for listener in self.listeners if listener.audience is audience]

    async def _study(self, coverage: Coverage, notebook: Notebook, *, may_solve: bool) -> None:
        """Nodes take turns at the solver and read each other's findings, so that no board is judged twice."""
        if not coverage.questions(self._live.now()):
            return
        our_turn = may_solve and await notebook.take_turn((_SOLVING_S + _BEAT_S) / 2)
        coverage.learn(await notebook.unread())
        if not our_turn:
            return
        found: list[Outlook] = []
        with suppress(TimeoutError, WorkerLost):
            async with asyncio.timeout(_SOLVING_S):
                for seat, moves in coverage.questions(self._live.now()):
                    found += await coverage.answer(seat, moves, self._analyst.judge(coverage.race, seat))
        if found:
            await notebook.add(found)

    def _tell(self, coverage: Coverage, audience: Audience) -> None:
        if not (listening := self._listening(audience)):
            return
        race, news = coverage.race, coverage.advance(self._live.now(), audience)
        late, story = embargo.verdicts_late_by(race), (race, audience)
        newcomers = [listener for listener in listening if self.listeners[listener] != story]
        if news != Story([], [], []):
            framed = frame(Commentary(race.id, False, late, news))
            for listener in listening:
                if self.listeners[listener] == story:
                    listener.write(framed)
        if newcomers:
            framed = frame(Commentary(race.id, True, late, coverage.so_far(audience)))
            for listener in newcomers:
                self.listeners[listener] = story
                listener.write(framed)
