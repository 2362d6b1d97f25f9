"""The story of a finished race, worked out once however many people read it."""

import asyncio
from contextlib import suppress
from typing import Final

from samedeal.features.analysis import survey
from samedeal.features.analysis.analyst import Analyst
from samedeal.features.analysis.commentary_store import Notebook
from samedeal.features.analysis.story import Narrator
from samedeal.features.games import RaceArchive
from samedeal.protocol.commentary import Outlook, ReadCommentary, Story
from samedeal.race.race import Race
from samedeal.storage.database import UNAVAILABLE
from samedeal.transport.context import Context
from samedeal.transport.viewer import Viewer

_MOST_STOPS: Final = 400
"""For a whole race: about eight seconds of the solver's time."""


class ReplayCommentary:
    def __init__(self, context: Context, analyst: Analyst, race_archive: RaceArchive) -> None:
        self._context = context
        self._analyst = analyst
        self._race_archive = race_archive
        self._turn = asyncio.Lock()
        """One race at a time, so that live rooms keep their share of the analyst."""

    async def commentary(self, viewer: Viewer, route: ReadCommentary) -> Story:
        race = await self._race_archive.race(route.race, await viewer.player())
        notebook = Notebook(self._context.database, race.id)
        if story := await notebook.story():
            return story
        async with self._turn:
            # A whole room opens the same replay at the same moment.
            if story := await notebook.story():
                return story
            self._context.rate_limiters.solver.spend(viewer.address)
            made = race.moves_made(race.deadline)
            # A ghost's game counts whole, though the race did not wait for it.
            last = max(racer.steps[moves].ms for racer, moves in zip(race.racers, made, strict=True))
            until = max(last, race.elapsed(race.deadline))
            story = Narrator(race).tell(until, await self._outlooks(race, made))
            with suppress(*UNAVAILABLE):
                await notebook.keep(story)
            return story

    async def _outlooks(self, race: Race, made: list[int]) -> list[Outlook]:
        outlooks = []
        for seat, last in enumerate(made):
            judge, proved = self._analyst.judge(race, seat), None
            for moves in [0, *survey.stops(race.racers[seat], 0, last, _MOST_STOPS // len(race.racers))]:
                outlooks += await survey.up_to(moves, proved, judge)
                if outlooks[-1].verdict != "unknown":
                    proved = outlooks[-1]
        return outlooks
