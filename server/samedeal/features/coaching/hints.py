"""The solver's help to racers: hints, and word of a dead end."""

import asyncio
import functools
from typing import Final

from samedeal.errors import Refused
from samedeal.features.rooms.subscription import RoomSubscription, seated
from samedeal.protocol.coaching import Advice, Hint, HintsAreOff, Stuck
from samedeal.race import judge
from samedeal.race.race import Race
from samedeal.rules.games import Game
from samedeal.rules.moves import Move
from samedeal.rules.notation import write_move
from samedeal.rules.position import Position
from samedeal.solver.advice import hint_line, out_of_moves
from samedeal.transport.context import Context
from samedeal.transport.session import Session

_PAUSE_S: Final = 1.0
"""With no stock to go through, a pause is the only sign that a player is stuck."""


class Hints:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._helpers: dict[RoomSubscription, _RacerHints] = {}

    async def hint(self, session: Session, request: Hint) -> Advice:
        async with self._context.solver_turn(session.address):
            subscription, _ = seated(session)
            return await self._for(subscription).hint(request.race)

    def moved(self, subscription: RoomSubscription, race: Race, seat: int) -> None:
        self._for(subscription).moved(race, seat)

    def forget(self, subscription: RoomSubscription) -> None:
        if helper := self._helpers.pop(subscription, None):
            helper.stop()

    def _for(self, subscription: RoomSubscription) -> "_RacerHints":
        if subscription not in self._helpers:
            self._helpers[subscription] = _RacerHints(self._context, subscription)
        return self._helpers[subscription]


class _RacerHints:
    def __init__(self, context: Context, subscription: RoomSubscription) -> None:
        self._context = context
        self._live = subscription.live
        self._player = subscription.session.named()
        self._send = subscription.session.send
        self._line: dict[Position, Move] = {}
        """The win that hints are following. Solving afresh for each hint could lead round in a circle."""
        self._looking: asyncio.Task[None] | None = None
        self._pause: asyncio.TimerHandle | None = None
        self._verdict: tuple[Position, bool] | None = None

    def stop(self) -> None:
        if self._pause is not None:
            self._pause.cancel()
            self._pause = None

    async def hint(self, race_id: str) -> Advice:
        race, seat = judge.seat_of(self._live.room, self._player, race_id)
        judge.check_racing(race, seat, self._live.now())
        if not race.settings.hints:
            raise Refused(HintsAreOff())
        board, moves = race.racers[seat].board, race.racers[seat].moves
        position = board.position
        if position not in self._line:
            self._context.allowances.solver.spend(self._player)
            solution = await self._context.node.workers.run(hint_line, race.game, position)
            if solution.verdict != "winnable":
                return Advice(solution.verdict, None, moves)
            self._line = {}
            for move in solution.moves:
                self._line[board.position] = move
                board = board.play(move)
        return Advice("winnable", write_move(self._line[position]), moves)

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
            self._looking = self._context.node.background.start(self._tell_if_stuck(race, position, moves))
        else:
            self._pause = asyncio.get_running_loop().call_later(_PAUSE_S, self._look, race, position, moves)

    async def _is_dead_end(self, game: Game, position: Position) -> bool:
        if game.builds_in_suit:
            # Trigon needs no search, and handing it to a worker would cost more than doing it.
            return out_of_moves(game, position)
        self._context.allowances.dead_ends.spend(self._player)
        return await self._context.node.workers.run(out_of_moves, game, position)

    async def _tell_if_stuck(self, race: Race, position: Position, moves: int) -> None:
        if self._verdict is None or self._verdict[0] != position:
            self._verdict = position, await self._is_dead_end(race.game, position)
        if not self._verdict[1]:
            return
        if race.settings.undo:
            self._send(Stuck(race.id, moves))
        else:
            # Without undo, whatever was played meanwhile lies beyond the same dead end.
            await self._live.command(lambda room, now: judge.retire(room, self._player, race.id, lost=True))
