"""Turns a race, and the solver's outlooks on it, into a ticker and a chart."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Final

from samedeal.protocol.commentary import Moment, Outlook, Sample, Story
from samedeal.race.events import Retired
from samedeal.race.race import Race
from samedeal.rules.progress import progress

_SAMPLE_MS: Final = 2000
_SAMPLES_PER_ELAPSED: Final = 60
"""Samples thin out as a race goes on, so that two hours take about 300."""
_CLEAR_LEAD: Final = 3
"""Points of progress. Neck and neck is not news at every move."""
_WORTH_RESTARTING: Final = 5


class Narrator:
    def __init__(self, race: Race) -> None:
        self.race = race
        self._entries_told = 0
        self._moves_told = [0] * len(race.racers)
        self._sampled: int | None = None
        self._leader: int | None = None
        self._proved: dict[int, Outlook] = {}

    def tell(self, until: int, outlooks: list[Outlook]) -> Story:
        """What has happened since the last call, up to `until` on the race clock."""
        chart = [Sample(ms, self._progress_at(ms)) for ms in self._sample_times(until)]
        moments = [
            *self._turns_of_fortune(outlooks),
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
            for number in range(self._moves_told[seat] + 1, racer.moves_by(until) + 1):
                self._moves_told[seat] = number
                step = racer.steps[number]
                if step.move == "R" and progress(racer.steps[number - 1].board) >= _WORTH_RESTARTING:
                    yield Moment(step.ms, seat, "restart")
                elif racer.won and number == racer.moves:
                    yield Moment(step.ms, seat, "won")

    def _retirements(self, until: int) -> Iterator[Moment]:
        for at, event in self.race.entries[self._entries_told :]:
            ms = max(at - self.race.starts, 0)
            if ms > until:
                return
            self._entries_told += 1
            if isinstance(event, Retired) and not event.kicked:
                yield Moment(ms, event.seat, event.status)

    def _turns_of_fortune(self, outlooks: Iterable[Outlook]) -> Iterator[Moment]:
        for now in outlooks:
            if now.verdict == "unknown":
                continue
            before, self._proved[now.seat] = self._proved.get(now.seat, now), now
            if before.verdict == now.verdict:
                continue
            move = self.race.racers[now.seat].steps[now.moves].move
            if now.verdict == "unwinnable":
                blamed = (now.moves, move) if now.moves == before.moves + 1 else (None, None)
                yield Moment(now.ms, now.seat, "slip", *blamed)
            elif move != "R":
                yield Moment(now.ms, now.seat, "recovery")
