"""Four members of a club, who play a round and a tournament by turns."""

import asyncio
import contextlib
import csv
import io
import itertools
import time
from http.client import HTTPException

from samedeal.client import Refused
from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.notation import write_move
from samedeal.solver.casual import play_casually
from tests.faults import checks, scoring
from tests.faults.parties import RACE_SECONDS, Party, history_of
from tests.support.waiting import wait_until

SETTINGS = {"game": "trigon", "countdown": 0}


class Club(Party):
    NAMES = ("north", "south", "east", "west")

    def __init__(self, database, random, pause, nodes):
        super().__init__(database, random, pause)
        self.rounds = {}
        """By id: the races of each, and its page as it was first seen closed."""
        self.tournaments = {}
        """By id: the races of each stage."""
        self._nodes = itertools.cycle(nodes)

    async def play(self):
        made = await self.racers[0].request("create_club", name="Night Owls", timezone="UTC", rhythm=None)
        self._club = made["club"]
        for member in self.racers[1:]:
            await member.request("join_club", invite=made["invite"])
        for event in itertools.cycle([self._round, self._tournament]):
            async with asyncio.timeout(2 * RACE_SECONDS):
                self._asked_at = time.monotonic()
                await event()
            if self.closing and self.tournaments:
                return

    async def _round(self):
        """Every other one lacks a member, and so is closed by its deadline and not by its last attempt."""
        members, seconds = (self.racers[1:], 3) if len(self.rounds) % 2 else (self.racers, 3600)
        races = []

        async def attempt(member):
            with _unless_refused("This round has closed."):
                code = (await member.request("attempt", round=round))["code"]
                races.append(await self._take_part(code, [member]))

        with _unless_refused("That deadline is already in the past."):
            now = (await self.racers[0].request("ping"))["now"]
            asked = {"club": self._club, "closes": now + seconds * 1000, "settings": SETTINGS}
            round = (await self.racers[0].request("open_round", **asked))["round"]
            await asyncio.gather(*map(attempt, members))
            self.rounds[round] = races, await self._when(f"rounds/{round}", lambda page: page["closed"])

    async def _tournament(self):
        """With no pause, the final's own due job vies with the organiser to start it."""
        organiser, pause = self.racers[0], self._random.choice([0, 3600])
        plan = {"heat_size": 2, "advance": 1, "pause": pause, "patience": 3600, "settings": SETTINGS}
        id = (await organiser.request("create_tournament", name="Cup", club=self._club, **plan))["tournament"]
        await asyncio.gather(*(each.request("enter_tournament", tournament=id) for each in self.racers))
        stages = []
        for _ in ("heats", "final"):
            with _unless_refused("A stage is under way."):
                await organiser.request("start_stage", tournament=id)
            heats = {}
            for member in self.racers:
                with _unless_refused("You have no heat in this stage."):
                    heats.setdefault((await member.request("heat", tournament=id))["code"], []).append(member)
            stages.append(await asyncio.gather(*itertools.starmap(self._take_part, heats.items())))
            await self._when(f"tournaments/{id}", lambda bracket: bracket["stages"][len(stages) - 1]["ended"])
        self.tournaments[id] = stages

    async def _take_part(self, code, racers):
        async def enter(racer):
            await racer.join(code)
            await racer.until(lambda: racer.has_cards)

        return await self._race(code, racers, enter)

    def _line(self, race):
        """Mostly short, so that many races end, and are scored, in the midst of a fault."""
        if self._random.random() < 0.1:
            return super()._line(race)
        _, moves = play_casually(GAMES[race.game], deal_numbered(race.deal), self._random.random())
        return [*map(write_move, moves[: self._random.randrange(1, 30)]), "resign"]

    async def _when(self, path, condition):
        async def read():
            with contextlib.suppress(OSError, HTTPException, IndexError):
                reply = await self._get(path)
                return reply.status == 200 and condition(page := reply.json()) and page

        return await wait_until(read, seconds=RACE_SECONDS, what=f"{path} to end")

    async def _get(self, path):
        return await next(self._nodes).get(f"/api/{path}", self.racers[0].as_viewer)

    async def check_results(self, races, nodes):
        problems = []
        rows = list(csv.DictReader(io.StringIO((await self._get(f"clubs/{self._club}/results.csv")).text)))
        for id, (attempts, first) in self.rounds.items():
            pages = first, (await self._get(f"rounds/{id}")).json()
            found = scoring.check_round(attempts, pages, [row for row in rows if row["round"] == id])
            problems += [f"{problem} (round {id})" for problem in found]
        club = (await self._get(f"clubs/{self._club}")).json()
        if len(club["seasons"]) == 1:  # Unless the month has just turned.
            # A round whose deadline passed during a fault has no attempt, and does not count.
            played = sum(bool(attempts) for attempts, _ in self.rounds.values())
            problems += scoring.check_season(club, played, rows)
        for id, stages in self.tournaments.items():
            found = scoring.check_bracket(stages, (await self._get(f"tournaments/{id}")).json())
            problems += [f"{problem} (tournament {id})" for problem in found]
        listed = [
            each["id"] for each in (await self._get(f"tournaments?club={self._club}")).json()["tournaments"]
        ]
        if listed != (held := list(self.tournaments)[::-1][:20]):
            problems.append(f"scored: the club lists the tournaments {listed} and held {held}")
        for member in self.racers:
            own = [race for race in races if member.id in race.players]
            problems += checks.check_history(own, await history_of(member, nodes[0]))
        return problems


@contextlib.contextmanager
def _unless_refused(text):
    try:
        yield
    except Refused as refusal:
        if not refusal.text.startswith(text):
            raise
