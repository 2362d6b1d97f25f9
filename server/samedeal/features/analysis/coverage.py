"""One running race's story on one node: what is known, and what of it may be told."""

from collections import deque
from typing import Final

from samedeal.features.analysis import embargo, survey
from samedeal.features.analysis.story import Narrator
from samedeal.protocol.commentary import Moment, Outlook, Sample, Story
from samedeal.race.race import Race
from samedeal.race.views import Audience

_MOMENTS_KEPT: Final = 50
_STOPS_A_BEAT: Final = 2
"""The present matters most, so a board that was left behind is caught up with in a few leaps."""


class Coverage:
    """Chooses what to ask the solver about a race, and keeps the story as each audience has heard it."""

    def __init__(self, race: Race) -> None:
        self.race = race
        self._proved: dict[int, Outlook] = {}
        """By seat, the latest that is not `unknown`, told or not."""
        self._latest: dict[int, Outlook] = {}
        self._asked = dict.fromkeys(range(len(race.racers)), 0)
        """Each seat's last question, oldest first."""
        self._tellings = {each: _Telling(race, each) for each in (Audience.WATCHERS, Audience.FINISHED)}

    def questions(self, now: int) -> list[tuple[int, int]]:
        """Seats and counts of moves to judge. The board that has waited longest comes first."""
        open_to = embargo.moves_open_to_verdicts(self.race, now)
        questions = []
        for seat, asked in self._asked.items():
            if open_to[seat] < asked:
                continue
            judged = self._latest[seat].moves if seat in self._latest else -1
            # A question that was cut short is put again as it was, so that its bisection gets further.
            stops = [asked] if asked > judged else []
            stops += survey.stops(self.race.racers[seat], max(asked, judged), open_to[seat], _STOPS_A_BEAT)
            questions += [(seat, moves) for moves in stops]
        return questions

    async def answer(self, seat: int, moves: int, judge: survey.Judge) -> list[Outlook]:
        del self._asked[seat]
        self._asked[seat] = moves
        outlooks = await survey.up_to(moves, self._proved.get(seat), judge)
        self.learn(outlooks)
        return outlooks

    def learn(self, outlooks: list[Outlook]) -> None:
        for outlook in outlooks:
            known = self._latest if outlook.verdict == "unknown" else self._proved
            if outlook.seat not in known or outlook.moves > known[outlook.seat].moves:
                known[outlook.seat] = self._latest[outlook.seat] = outlook
                for telling in self._tellings.values():
                    telling.untold.append(outlook)

    def advance(self, now: int, audience: Audience = Audience.WATCHERS) -> Story:
        """What the audience may be told since the last call."""
        return self._tellings[audience].advance(now)

    def so_far(self, audience: Audience = Audience.WATCHERS) -> Story:
        """Brings a newcomer to where the last `advance` left the others."""
        return self._tellings[audience].so_far()


class _Telling:
    """The story as one audience has heard it."""

    def __init__(self, race: Race, audience: Audience) -> None:
        self.untold: list[Outlook] = []
        self._race = race
        self._audience = audience
        self._narrator = Narrator(race)
        self._told: dict[int, Outlook] = {}
        self._moments: deque[Moment] = deque(maxlen=_MOMENTS_KEPT)
        self._chart: list[Sample] = []

    def advance(self, now: int) -> Story:
        open_to = embargo.moves_open_to_verdicts(self._race, now)
        due = [outlook for outlook in self.untold if outlook.moves <= open_to[outlook.seat]]
        self.untold = [outlook for outlook in self.untold if outlook.moves > open_to[outlook.seat]]
        # After a failover, a move of the same number may be another move. It then has a later time.
        true = [o for o in due if self._race.racers[o.seat].steps[o.moves].ms == o.ms]
        news = self._narrator.tell(embargo.story_clock(self._race, self._audience, now), true)
        self._told.update((outlook.seat, outlook) for outlook in true)
        self._moments += news.moments
        self._chart += news.chart
        return news

    def so_far(self) -> Story:
        return Story(list(self._told.values()), list(self._moments), self._chart)
