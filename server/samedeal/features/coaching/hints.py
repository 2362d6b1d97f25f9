"""The solver's help to one racer: hints, and word of a dead end."""

import asyncio
import functools
from collections.abc import Callable
from typing import Any, Final

from samedeal.errors import Refused
from samedeal.race import judge
from samedeal.race.race import Race
from samedeal.rules.games import Game
from samedeal.rules.moves import Move
from samedeal.rules.notation import write_move
from samedeal.rules.position import Position
from samedeal.runtime.live import LiveRoom
from samedeal.solver.advice import hint_line, out_of_moves
from samedeal.transport.context import Hall

_PAUSE_S: Final = 1.0
"""With no stock to go through, a pause is the only sign that a player is stuck."""


class Coach:
    def __init__(self, hall: Hall, live: LiveRoom, player: str, send: Callable[[Any], None]) -> None:
        self._hall = hall
        self._live = live
        self._player = player
        self._send = send
        self._line: dict[Position, Move] = {}
        """The win that hints are following. Solving afresh for each hint could lead round in a circle."""
        self._looking: asyncio.Task[None] | None = None
        self._pause: asyncio.TimerHandle | None = None
        self._verdict: tuple[Position, bool] | None = None

    def stop(self) -> None:
        if self._pause is not None:
            self._pause.cancel()
            self._pause = None

    async def hint(self, race_id: str) -> dict[str, Any]:
        race, seat = judge.seat_of(self._live.room, self._player, race_id)
        judge.check_racing(race, seat, self._live.now())
        if not race.settings.hints:
            raise Refused("forbidden", "Hints are off in this race.")
        board, moves = race.racers[seat].board, race.racers[seat].moves
        position = board.position
        if position not in self._line:
            self._hall.allowances.solver.spend(self._player)
            solution = await self._hall.node.workers.run(hint_line, race.game, position)
            if solution.verdict != "winnable":
                return {"verdict": solution.verdict, "move": None, "moves": moves}
            self._line = {}
            for move in solution.moves:
                self._line[board.position] = move
                board = board.play(move)
        return {"verdict": "winnable", "move": write_move(self._line[position]), "moves": moves}

    def moved(self, race: Race, seat: int) -> None:
        racer = race.racers[seat]
        self.stop()
        if not judge.went_through_stock(racer) or not racer.playing or race.ended is not None:
            return
        look = functools.partial(self._look, race, racer.board.position, racer.moves)
        if racer.board.position.waste:
            look()
        else:
            self._pause = asyncio.get_running_loop().call_later(_PAUSE_S, look)

    def _look(self, race: Race, position: Position, moves: int) -> None:
        if self._looking is None or self._looking.done():
            self._looking = self._hall.node.background.start(self._tell_if_stuck(race, position, moves))
        else:
            self._pause = asyncio.get_running_loop().call_later(_PAUSE_S, self._look, race, position, moves)

    async def _is_dead_end(self, game: Game, position: Position) -> bool:
        if game.builds_in_suit:
            # Trigon needs no search, and handing it to a worker would cost more than doing it.
            return out_of_moves(game, position)
        self._hall.allowances.dead_ends.spend(self._player)
        return await self._hall.node.workers.run(out_of_moves, game, position)

    async def _tell_if_stuck(self, race: Race, position: Position, moves: int) -> None:
        if self._verdict is None or self._verdict[0] != position:
            self._verdict = position, await self._is_dead_end(race.game, position)
        if not self._verdict[1]:
            return
        if race.settings.undo:
            self._send({"type": "stuck", "race": race.id, "moves": moves})
        else:
            # Without undo, whatever was played meanwhile lies beyond the same dead end.
            await self._live.command(lambda room, now: judge.retire(room, self._player, race.id, lost=True))
