"""Serves commentary, live and for replays: asks the solver, and sends what `story.py` makes of it."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, Final, TypeAlias, TypeVar

import msgspec

from samedeal.errors import Refused
from samedeal.features.analysis.hints import Situation, for_worker, situation
from samedeal.features.analysis.story import (
    AUDIENCES,
    Blamer,
    Judge,
    LiveStory,
    StoryBuilder,
    is_slip,
    judge_up_to,
    may_blame,
    positions_to_judge,
    verdict_delay,
)
from samedeal.features.games import RaceArchive
from samedeal.features.rooms import RoomSubscription, subscription_of
from samedeal.protocol.commentary import Blame, Commentary, FollowCommentary, Outlook, ReadCommentary, Story
from samedeal.protocol.rooms import EnterFirst
from samedeal.protocol.settings import LONGEST_RACE_S
from samedeal.race import membership
from samedeal.race.race import Race
from samedeal.race.views import Audience
from samedeal.rules.games import Game
from samedeal.rules.moves import Transfer
from samedeal.rules.notation import read_move, write_move
from samedeal.rules.position import Position
from samedeal.runtime.cache import Cache, StoredCache
from samedeal.runtime.live import LiveRoom
from samedeal.runtime.node import Node
from samedeal.runtime.workers import Priority, WorkerLost
from samedeal.solver import advice, blame
from samedeal.storage.database import DISPOSABLE, UNAVAILABLE, Store
from samedeal.storage.pacing import off_the_loop
from samedeal.transport.context import Service
from samedeal.transport.followers import Follower, Followers
from samedeal.transport.session import Session
from samedeal.transport.sockets import frame
from samedeal.transport.viewer import Viewer

_Key = TypeVar("_Key", bound=Hashable)
_T = TypeVar("_T")
_Question: TypeAlias = tuple[Game, Position, bool]

_UPDATE_S: Final = 1.0
_SOLVING_S: Final = 0.8
"""The solver's time in each update. Boards that it has not reached by then go first in the next."""
_OVERLOADED_S: Final = 0.1
"""A node that wakes this late is overloaded, and skips the solver for one update."""
_REPLAY_POSITIONS: Final = 400
"""The most positions judged in a finished race: about eight seconds of the solver's time."""


class Analyst:
    """Asks the solver about one position at a time, so a node's commentary takes one worker at most."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._lock = asyncio.Lock()
        self._job: asyncio.Task[Any] | None = None
        # Racers on one deal pass through the same positions, and undo leads back to old ones.
        self._answers = Cache[_Question, advice.Outlook](size=4096)
        self._blames = Cache[tuple[Situation, str], blame.Blame | None](size=256)

    def judge(self, race: Race, seat: int) -> Judge:
        async def judge(moves: int, *, closely: bool = False) -> Outlook:
            step = race.racers[seat].steps[moves]
            answer = await self._ask((race.game, step.board.position, False))
            if closely and answer.verdict == "unknown":
                answer = await self._ask((race.game, step.board.position, True))
            return Outlook(seat, moves, step.ms, *answer)

        return judge

    def blamer(self, race: Race, seat: int) -> Blamer:
        async def blamer(number: int) -> Blame | None:
            steps = race.racers[seat].steps
            board, move = for_worker(steps[number - 1].board), steps[number].move
            found = await self._run(
                self._blames, (situation(board), move), blame.blame, board, read_move(move)
            )
            return None if found is None else Blame(found.cause, found.chance, _better_move(found))

        return blamer

    async def _ask(self, question: _Question) -> advice.Outlook:
        return await self._run(self._answers, question, advice.outlook, *question)

    async def _run(self, cache: Cache[_Key, _T], key: _Key, solve: Callable[..., _T], *args: object) -> _T:
        def start() -> asyncio.Task[_T]:
            self._job = asyncio.create_task(
                self._node.workers.run(solve, *args, priority=Priority.BACKGROUND)
            )
            return self._job

        async with self._lock:
            # A job goes on after its caller has timed out, and leaves its answer in the cache.
            if self._job is not None and not self._job.done():
                await asyncio.wait([self._job])
            return await cache.get(key, start)


def _better_move(found: blame.Blame) -> str | None:
    """Draws that only reach a card are passed over. Those that look at the stock must not name its cards."""
    if found.better is None:
        return None
    if found.better.kind == "reach":
        return write_move(next(move for move in found.line if isinstance(move, Transfer)))
    return write_move(found.better.move)


class OutlookStore(Store):
    """Shares the outlooks on a running race between nodes, so that no position is solved twice."""

    async def lease(self, race: str, seconds: float) -> bool:
        """Whether this node is the one to ask the solver about the race, for that long."""
        key, ms = _key(race, "lease"), round(seconds * 1000)
        if not (taken := await self._redis.set(key, 1, px=ms, nx=True)):
            await self._redis.pexpire(key, ms, lt=True)  # A clock that steps back would lengthen the lease.
        return bool(taken)

    async def add(self, race: str, outlooks: list[Outlook]) -> None:
        async with self._redis.pipeline(transaction=False) as pipe:
            pipe.rpush(_key(race, "found"), *map(msgspec.json.encode, outlooks))
            pipe.expire(_key(race, "found"), LONGEST_RACE_S)
            await pipe.execute()

    async def after(self, race: str, count: int) -> list[Outlook]:
        """The outlooks that follow the first `count`."""
        stored = await self._redis.lrange(_key(race, "found"), count, -1)
        return [msgspec.json.decode(outlook, type=Outlook) for outlook in stored]


class LiveCommentary:
    """Once a second, updates the story of each room that has followers on this node, and sends the news."""

    def __init__(self, node: Node, analyst: Analyst, store: OutlookStore) -> None:
        self._analyst = analyst
        self._store = store
        self._followers = Followers[LiveRoom](start=lambda live: node.background.start(self._run(live)))

    async def follow(self, session: Session, request: FollowCommentary) -> None:
        subscription = subscription_of(session)
        if subscription is None:
            raise Refused(EnterFirst())
        membership.check_may_watch(subscription.live.room)
        self._followers.add(session, subscription.live)

    def forget(self, subscription: RoomSubscription) -> None:
        self._followers.remove(subscription.session)

    async def _run(self, live: LiveRoom) -> None:
        loop = asyncio.get_running_loop()
        story, due = None, loop.time()
        while True:
            overloaded, due = loop.time() - due > _OVERLOADED_S, loop.time() + _UPDATE_S
            if (race := live.room.race) and any(self._followers_in(live, each) for each in AUDIENCES):
                if story is None or story.race is not race:
                    story = LiveStory(race)
                with suppress(*UNAVAILABLE):
                    await self._update(live, story, may_solve=not overloaded)
                if race is live.room.race:
                    for audience in AUDIENCES:
                        self._send(live, story, audience)
            await asyncio.sleep(due - loop.time())

    def _followers_in(self, live: LiveRoom, audience: Audience) -> list[Follower]:
        return [
            follower
            for follower in self._followers.of(live)
            if (subscription := subscription_of(follower.session)) and subscription.audience is audience
        ]

    async def _update(self, live: LiveRoom, story: LiveStory, *, may_solve: bool) -> None:
        """Reads what other nodes have found, and then asks the solver if this node gets the lease."""
        if not story.questions(live.now()):
            return
        leased = may_solve and await self._store.lease(story.race.id, (_SOLVING_S + _UPDATE_S) / 2)
        stored = await self._store.after(story.race.id, story.outlooks_read)
        story.outlooks_read += len(stored)
        story.learn(stored)
        if not leased:
            return
        found: list[Outlook] = []
        with suppress(TimeoutError, WorkerLost):
            async with asyncio.timeout(_SOLVING_S):
                for seat, moves in story.questions(live.now()):
                    judge = self._analyst.judge(story.race, seat)
                    blamer = self._analyst.blamer(story.race, seat)
                    found += await story.answer(seat, moves, judge, blamer)
        if found:
            await self._store.add(story.race.id, found)

    def _send(self, live: LiveRoom, story: LiveStory, audience: Audience) -> None:
        if not (followers := self._followers_in(live, audience)):
            return
        race, news = story.race, story.advance(live.now(), audience)
        delay, current = verdict_delay(race), (race, audience)
        newcomers = [follower for follower in followers if follower.up_to_date_with != current]
        if news != Story([], [], []):
            framed = frame(Commentary(race.id, False, delay, news))
            for follower in followers:
                if follower.up_to_date_with == current:
                    follower.session.socket.write(framed)
        if newcomers:
            framed = frame(Commentary(race.id, True, delay, story.so_far(audience)))
            for follower in newcomers:
                follower.up_to_date_with = current
                follower.session.socket.write(framed)


class ReplayCommentary(Service):
    """Serves the story of a finished race, which is built once however many people read it."""

    _analyst: Analyst
    _race_archive: RaceArchive

    def __post_init__(self) -> None:
        self._stories = StoredCache(self._database, "story", Story, size=8, seconds=7 * 86_400)
        self._lock = asyncio.Lock()
        """One race at a time, so that live rooms keep their share of the analyst."""

    async def commentary(self, viewer: Viewer, route: ReadCommentary) -> Story:
        race = await self._race_archive.race(route.race, await viewer.player())
        return await self._stories.get(race.id, lambda: self._build(race, viewer.address))

    async def _build(self, race: Race, address: str) -> Story:
        self._context.rate_limiters.solver.spend(address)
        made, outlooks = race.moves_made(race.deadline), []
        async with self._lock:
            for seat, last in enumerate(made):
                judge, proved, blamed = self._analyst.judge(race, seat), None, 0
                most = _REPLAY_POSITIONS // len(race.racers)
                for moves in [0, *positions_to_judge(race.racers[seat], 0, last, most)]:
                    blamer = self._analyst.blamer(race, seat) if may_blame(race, blamed) else None
                    found = await judge_up_to(moves, proved, judge, blamer)
                    blamed += is_slip(proved, found[-1])
                    outlooks += found
                    if outlooks[-1].verdict != "unknown":
                        proved = outlooks[-1]
        # A ghost's whole game is included, even if the race ended before it did.
        last_ms = max(racer.steps[moves].ms for racer, moves in zip(race.racers, made, strict=True))
        return await off_the_loop(
            StoryBuilder(race).advance, max(last_ms, race.elapsed(race.deadline)), outlooks
        )


def _key(race: str, name: str) -> str:
    return f"{DISPOSABLE}commentary:{{{race}}}:{name}"
