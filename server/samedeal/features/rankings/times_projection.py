"""Keeps the recent wins and the best one of each player, game and difficulty."""

from collections.abc import Iterator, Sequence
from typing import Final

import msgspec

from samedeal.protocol.times import Times, WinningTime
from samedeal.race.scoring import outcome_id
from samedeal.runtime.projections import Batch, Copy, Write
from samedeal.runtime.results import RESULTS_PREFIX
from samedeal.solver.difficulty import DIFFICULTIES, Difficulty
from samedeal.storage.database import Database, Value

RECENT: Final = 50

_decode = msgspec.msgpack.Decoder(Times).decode


class TimesProjection:
    name = "times"

    def __init__(self, database: Database) -> None:
        self._database = database

    def keys(self, copy: Copy) -> list[str]:
        """A hash from `GAME:DIFFICULTY:PLAYER` to their times."""
        return [f"{RESULTS_PREFIX}{copy}:times"]

    async def of(self, player: str, game: str) -> list[Times]:
        return list(
            (await self._read("live", [_field(game, each, player) for each in DIFFICULTIES])).values()
        )

    async def fold(self, batch: Batch) -> tuple[list[Write], str]:
        if not (wins := list(_wins(batch))):
            return [], ""
        held = {} if batch.afresh else await self._read(batch.copy, [field for field, _, _ in wins])
        for field, difficulty, win in wins:
            times = held.setdefault(field, Times(difficulty, 0, win, []))
            times.wins += 1
            times.best = win if win.ms < times.best.ms else times.best
            times.recent = [*times.recent[1 - RECENT :], win]
        fields: list[Value] = []
        for field, times in held.items():
            fields += field, msgspec.msgpack.encode(times)
        return [Write("HSET", self.keys(batch.copy)[0], fields)], ""

    async def _read(self, copy: Copy, fields: Sequence[str]) -> dict[str, Times]:
        held = await self._database.redis.hmget(self.keys(copy)[0], fields)
        return {field: _decode(times) for field, times in zip(fields, held, strict=True) if times}


def _wins(batch: Batch) -> Iterator[tuple[str, Difficulty, WinningTime]]:
    for result in (result for result in batch.results if result.ranked):
        game, difficulty = result.settings.game, result.settings.difficulty
        for player, outcome in result.played.items():
            excluded = batch.excluded & {player, outcome_id(result.race, outcome.seat)}
            if outcome.won and outcome.by_person and not excluded:
                win = WinningTime(outcome.ms, result.at, result.race, outcome.seat)
                yield _field(game, difficulty, player), difficulty, win


def _field(game: str, difficulty: Difficulty, player: str) -> str:
    return f"{game}:{difficulty}:{player}"
