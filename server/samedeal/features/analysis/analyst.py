"""Puts commentary's questions to the solver."""

import asyncio
from typing import Final, TypeAlias

from samedeal.features.analysis.survey import Judge
from samedeal.protocol.commentary import Outlook
from samedeal.race.race import Race
from samedeal.rules.games import Game
from samedeal.rules.position import Position
from samedeal.runtime.node import Node
from samedeal.runtime.workers import Priority
from samedeal.solver import advice

_Question: TypeAlias = tuple[Game, Position, bool]

_REMEMBERED: Final = 4096


class Analyst:
    """It asks one brief question at a time, so all of a node's commentary takes one worker at most."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._turn = asyncio.Lock()
        self._solving: asyncio.Task[None] | None = None
        self._answers: dict[_Question, advice.Outlook] = {}
        """Racers on one deal pass through the same positions, and undo leads back to old ones."""

    def judge(self, race: Race, seat: int) -> Judge:
        async def judge(moves: int, *, closely: bool = False) -> Outlook:
            step = race.racers[seat].steps[moves]
            answer = await self._ask(race.game, step.board.position, closely=False)
            if closely and answer.verdict == "unknown":
                answer = await self._ask(race.game, step.board.position, closely=True)
            return Outlook(seat, moves, step.ms, *answer)

        return judge

    async def _ask(self, game: Game, position: Position, *, closely: bool) -> advice.Outlook:
        question = game, position, closely
        async with self._turn:
            while question not in self._answers:
                if self._solving is None or self._solving.done():
                    self._solving = self._node.background.start(self._solve(question))
                # An asker who runs out of time finds the answer waiting next time, however slow the machine.
                await asyncio.shield(self._solving)
            return self._answers[question]

    async def _solve(self, question: _Question) -> None:
        answer = await self._node.workers.run(advice.outlook, *question, priority=Priority.BACKGROUND)
        if len(self._answers) >= _REMEMBERED:
            del self._answers[next(iter(self._answers))]
        self._answers[question] = answer
