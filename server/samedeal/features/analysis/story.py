"""Turns a race and the solver's verdicts into a `Story`: a ticker of moments and a progress chart. No I/O."""

from collections import Counter, deque
from collections.abc import Awaitable, Callable, Iterable, Iterator
from operator import attrgetter
from typing import Final, Protocol, TypeAlias

from msgspec.structs import replace

from samedeal import timers
from samedeal.protocol.commentary import Blame, Moment, Outlook, Sample, Story
from samedeal.race import views
from samedeal.race.events import Retired
from samedeal.race.race import Race
from samedeal.race.racer import Racer
from samedeal.race.views import Audience
from samedeal.rules.progress import progress

AUDIENCES: Final = (Audience.WATCHERS, Audience.FINISHED)
"""Those who get commentary. Anyone still racing gets none."""

_SAMPLE_MS: Final = 2000
_SAMPLES_PER_ELAPSED: Final = 60
"""Samples thin out as a race goes on, so that two hours take about 300."""
_CLEAR_LEAD: Final = 3
"""The points of progress that count as taking the lead, so that a close race does not flood the ticker."""
_WORTH_RESTARTING: Final = 5
"""A restart is reported only if it gives up this much progress."""
_MOMENTS_KEPT: Final = 50
_BACKWARD_MOVES: Final = ("U", "R")
_STRIDE: Final = 10
"""The solver looks at every tenth position, and bisects when the verdict changes."""
_POSITIONS_PER_UPDATE: Final = 2
"""For each seat. The current position matters most, so a backlog is skipped in a few jumps."""
_SLIPS_JUDGED: Final = 12
"""In one race, shared between its seats. Telling a mistake from bad luck costs as much as 100 outlooks."""

Blamer: TypeAlias = Callable[[int], Awaitable[Blame | None]]
"""Judges one racer's losing move, given its number. None if the solver cannot tell."""


class Judge(Protocol):
    async def __call__(self, moves: int, *, closely: bool = False) -> Outlook:
        """The outlook of one racer's board after `moves`. A close look costs more, and decides more."""


def positions_to_judge(racer: Racer, after: int, until: int, most: int) -> list[int]:
    """At most `most` move numbers after which to judge the board, in order. The last is `until`.

    Only an undo or a restart can save a lost game, so the position just before one shows any losing move.
    """
    if until <= after:
        return []
    steps = racer.steps
    chosen = [
        moves
        for moves in range(after + 1, until)
        if moves % _STRIDE == 0
        or (steps[moves + 1].move in _BACKWARD_MOVES) != (steps[moves].move in _BACKWARD_MOVES)
    ] + [until]
    count = min(len(chosen), most)
    return [chosen[len(chosen) * part // count - 1] for part in range(1, count + 1)]


def is_slip(before: Outlook | None, now: Outlook) -> bool:
    return before is not None and (before.verdict, now.verdict) == ("winnable", "unwinnable")


def may_blame(race: Race, judged: int) -> bool:
    """Whether a seat's next slip is judged, after so many of its slips have been."""
    return judged < max(_SLIPS_JUDGED // len(race.racers), 1)


async def judge_up_to(
    moves: int, proved: Outlook | None, judge: Judge, blamer: Blamer | None
) -> list[Outlook]:
    """The outlook after `moves`. If the verdict differs from `proved`, those around the change come first."""
    # The deal gets a close look, because every seat's first change is measured against its verdict.
    after = now = await judge(moves, closely=moves == 0)
    if proved is None or now.verdict in ("unknown", proved.verdict):
        return [now]
    before = proved
    while after.moves - before.moves > 1:
        middle = await judge((before.moves + after.moves) // 2, closely=True)
        if middle.verdict == "unknown":
            break
        before, after = (middle, after) if middle.verdict == before.verdict else (before, middle)
    found = {outlook.moves: outlook for outlook in (before, after, now) if outlook != proved}
    if blamer and is_slip(before, after) and after.moves == before.moves + 1:
        found[after.moves] = replace(after, blame=await blamer(after.moves))
    return list(found.values())


def verdict_delay(race: Race) -> int:
    """In ms. A verdict depends on unseen cards, so it would help a racer watching from a second browser."""
    if race.policy.shared_deal is not None:
        return timers.WATCH_DELAY_MS  # Other rooms may still be racing it when this one is done.
    if race.ended is not None:
        return 0
    can_rank = race.settings.can_rank(race.started.origin)
    return timers.WATCH_DELAY_MS if can_rank or race.settings.watching == "delayed" else 0


def _moves_open_to_verdicts(race: Race, now: int) -> list[int]:
    """For each seat, the last move whose verdict may be shown. Negative if not even the deal's may."""
    shown = views.moves_shown(race, Audience.WATCHERS, now)
    until = now - race.starts - verdict_delay(race)
    return [min(moves, racer.moves_by(until)) for racer, moves in zip(race.racers, shown, strict=True)]


def _story_clock(race: Race, audience: Audience, now: int) -> int:
    """The race time up to which the ticker and the chart may run: the same as the audience's boards."""
    delay = views.delay_for(race, audience)
    return min(race.elapsed(now), now - race.starts - delay) if delay else race.elapsed(now)


class StoryBuilder:
    """Builds a race's story step by step, remembering how far it has got."""

    def __init__(self, race: Race) -> None:
        self.race = race
        self._entries_read = 0
        self._moves_read = [0] * len(race.racers)
        self._sampled: int | None = None
        self._leader: int | None = None
        self._proved: dict[int, Outlook] = {}

    def advance(self, until: int, outlooks: list[Outlook]) -> Story:
        """What has happened since the last call, up to `until` on the race clock."""
        chart = [Sample(ms, self._progress_at(ms)) for ms in self._sample_times(until)]
        moments = [
            *self._verdict_changes(outlooks),
            *self._lead_changes(chart),
            *self._restarts_and_wins(until),
            *self._retirements(until),
        ]
        return Story(outlooks, sorted(moments, key=attrgetter("ms")), chart)

    def _sample_times(self, until: int) -> Iterator[int]:
        while True:
            last = self._sampled
            due = 0 if last is None else last + max(_SAMPLE_MS, last // _SAMPLES_PER_ELAPSED)
            if self.race.ended is not None:
                due = min(due, self.race.elapsed(self.race.ended))
            if due > until or due == last:
                return
            self._sampled = due
            yield due

    def _progress_at(self, ms: int) -> list[int]:
        return [progress(racer.steps[racer.moves_by(ms)].board) for racer in self.race.racers]

    def _lead_changes(self, chart: list[Sample]) -> Iterator[Moment]:
        for sample in chart:
            best = max(sample.progress)
            to_beat = min(sample.progress) if self._leader is None else sample.progress[self._leader]
            # A win has a line of its own, and settles the lead.
            if best < 100 and best - to_beat >= _CLEAR_LEAD and sample.progress.count(best) == 1:
                self._leader = sample.progress.index(best)
                yield Moment(sample.ms, self._leader, "lead")

    def _restarts_and_wins(self, until: int) -> Iterator[Moment]:
        for seat, racer in enumerate(self.race.racers):
            for number in range(self._moves_read[seat] + 1, racer.moves_by(until) + 1):
                self._moves_read[seat] = number
                step = racer.steps[number]
                if step.move == "R" and progress(racer.steps[number - 1].board) >= _WORTH_RESTARTING:
                    yield Moment(step.ms, seat, "restart")
                elif racer.won and number == racer.moves:
                    yield Moment(step.ms, seat, "won")

    def _retirements(self, until: int) -> Iterator[Moment]:
        for at, event in self.race.entries_from(self._entries_read):
            ms = max(at - self.race.starts, 0)
            if ms > until:
                return
            self._entries_read += 1
            if isinstance(event, Retired) and not event.kicked:
                yield Moment(ms, event.seat, event.status)

    def _verdict_changes(self, outlooks: Iterable[Outlook]) -> Iterator[Moment]:
        for now in outlooks:
            if now.verdict == "unknown":
                continue
            before, self._proved[now.seat] = self._proved.get(now.seat, now), now
            if before.verdict == now.verdict:
                continue
            move = self.race.racers[now.seat].steps[now.moves].move
            if now.verdict == "unwinnable":
                blamed = (now.moves, move, now.blame) if now.moves == before.moves + 1 else ()
                yield Moment(now.ms, now.seat, "slip", *blamed)
            elif move != "R":
                yield Moment(now.ms, now.seat, "recovery")


class LiveStory:
    """Chooses what to ask the solver about a running race, and keeps each audience's story so far."""

    def __init__(self, race: Race) -> None:
        self.race = race
        self.outlooks_read = 0
        """How many of the outlooks that nodes share in Redis have been learned."""
        self._proved: dict[int, Outlook] = {}
        """By seat, the latest outlook that is not `unknown`, whether or not it has been sent."""
        self._latest: dict[int, Outlook] = {}
        self._blamed = Counter[int]()
        self._asked = dict.fromkeys(range(len(race.racers)), 0)
        """Each seat's last question, oldest first."""
        self._stories = {each: _AudienceStory(race, each) for each in AUDIENCES}

    def questions(self, now: int) -> list[tuple[int, int]]:
        """Seats and counts of moves to judge. The board that has waited longest comes first."""
        open_to = _moves_open_to_verdicts(self.race, now)
        questions = []
        for seat, asked in self._asked.items():
            if open_to[seat] < asked:
                continue
            judged = self._latest[seat].moves if seat in self._latest else -1
            # A question that timed out is asked again unchanged, so that its bisection gets further.
            chosen = [asked] if asked > judged else []
            chosen += positions_to_judge(
                self.race.racers[seat], max(asked, judged), open_to[seat], _POSITIONS_PER_UPDATE
            )
            questions += [(seat, moves) for moves in chosen]
        return questions

    async def answer(
        self, seat: int, moves: int, judge: Judge, blamer: Blamer | None = None
    ) -> list[Outlook]:
        del self._asked[seat]
        self._asked[seat] = moves
        blamer = blamer if may_blame(self.race, self._blamed[seat]) else None
        outlooks = await judge_up_to(moves, self._proved.get(seat), judge, blamer)
        self.learn(outlooks)
        return outlooks

    def learn(self, outlooks: list[Outlook]) -> None:
        for outlook in outlooks:
            known = self._latest if outlook.verdict == "unknown" else self._proved
            if outlook.seat not in known or outlook.moves > known[outlook.seat].moves:
                self._blamed[outlook.seat] += is_slip(known.get(outlook.seat), outlook)
                known[outlook.seat] = self._latest[outlook.seat] = outlook
                for story in self._stories.values():
                    story.pending.append(outlook)

    def advance(self, now: int, audience: Audience = Audience.WATCHERS) -> Story:
        """What is new for the audience since the last call."""
        return self._stories[audience].advance(now)

    def so_far(self, audience: Audience = Audience.WATCHERS) -> Story:
        """The story up to the last `advance`, for a newcomer."""
        return self._stories[audience].so_far()


class _AudienceStory:
    """What one audience has been sent, and the outlooks that the delay still holds back."""

    def __init__(self, race: Race, audience: Audience) -> None:
        self.pending: list[Outlook] = []
        self._race = race
        self._audience = audience
        self._builder = StoryBuilder(race)
        self._sent: dict[int, Outlook] = {}
        self._moments: deque[Moment] = deque(maxlen=_MOMENTS_KEPT)
        self._chart: list[Sample] = []

    def advance(self, now: int) -> Story:
        open_to = _moves_open_to_verdicts(self._race, now)
        due = [outlook for outlook in self.pending if outlook.moves <= open_to[outlook.seat]]
        self.pending = [outlook for outlook in self.pending if outlook.moves > open_to[outlook.seat]]
        # A failover can replace a move with another of the same number, which then has a later time.
        valid = [o for o in due if self._race.racers[o.seat].steps[o.moves].ms == o.ms]
        news = self._builder.advance(_story_clock(self._race, self._audience, now), valid)
        self._sent.update((outlook.seat, outlook) for outlook in valid)
        self._moments += news.moments
        self._chart += news.chart
        return news

    def so_far(self) -> Story:
        return Story(list(self._sent.values()), list(self._moments), self._chart)
