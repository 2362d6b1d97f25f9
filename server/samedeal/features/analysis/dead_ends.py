"""Word to a racer that they are out of moves, and of the way back."""

import asyncio
from collections.abc import Callable
from typing import Final, TypeVar

from samedeal.features.rooms.subscription import RoomSubscription
from samedeal.protocol.coaching import Stuck
from samedeal.race import judge
from samedeal.race.race import Race
from samedeal.race.racer import Racer
from samedeal.rules.board import Board
from samedeal.rules.games import Game
from samedeal.rules.position import Position
from samedeal.solver.advice import is_instant, out_of_moves, undos_to_way_on
from samedeal.transport.context import Context

_About = TypeVar("_About")
_T = TypeVar("_T")

_PAUSE_S: Final = 1.0
"""With no stock to go through, a pause is the only sign that a player is stuck."""


class DeadEnds:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._lookouts: dict[RoomSubscription, _Lookout] = {}

    def moved(self, subscription: RoomSubscription, race: Race, seat: int) -> None:
        if subscription not in self._lookouts:
            self._lookouts[subscription] = _Lookout(self._context, subscription)
        self._lookouts[subscription].moved(race, race.racers[seat])

    def forget(self, subscription: RoomSubscription) -> None:
        if lookout := self._lookouts.pop(subscription, None):
            lookout.stop()


class _Lookout:
    def __init__(self, context: Context, subscription: RoomSubscription) -> None:
        self._context = context
        self._live = subscription.live
        self._player = subscription.session.named()
        self._send = subscription.session.send
        self._judged = "", 0
        """The race, and the count of moves up to which no look is owed."""
        self._looking: asyncio.Task[None] | None = None
        self._pause: asyncio.TimerHandle | None = None
        self._verdict: tuple[tuple[Game, Position], bool] | None = None

    def stop(self) -> None:
        if self._pause is not None:
            self._pause.cancel()
            self._pause = None

    def moved(self, race: Race, racer: Racer) -> None:
        self.stop()
        known = self._judged[1] if self._judged[0] == race.id else 0
        if not (racer.playing and race.ended is None and judge.went_through_stock(racer, known)):
            self._judged = race.id, racer.moves
        elif racer.board.position.stock or racer.board.position.waste:
            self._look(race, racer.board, racer.moves)
        else:
            self._look_later(race, racer.board, racer.moves)

    def _look_later(self, race: Race, board: Board, moves: int) -> None:
        self._pause = asyncio.get_running_loop().call_later(_PAUSE_S, self._look, race, board, moves)

    def _look(self, race: Race, board: Board, moves: int) -> None:
        if self._looking is None or self._looking.done():
            self._judged = race.id, moves
            self._looking = self._context.node.background.start(self._tell_if_stuck(race, board, moves))
        else:
            self._look_later(race, board, moves)

    async def _tell_if_stuck(self, race: Race, board: Board, moves: int) -> None:
        asked = race.game, board.position
        if self._verdict is None or self._verdict[0] != asked:
            self._verdict = asked, await self._solve(out_of_moves, *asked)
        if not self._verdict[1]:
            return
        if race.settings.undo:
            self._send(Stuck(race.id, moves, await self._solve(undos_to_way_on, race.game, board.undoable())))
        else:
            # Without undo, whatever was played meanwhile lies beyond the same dead end.
            await self._live.command(lambda room, now: judge.retire(room, self._player, race.id, lost=True))

    async def _solve(self, question: Callable[[Game, _About], _T], game: Game, about: _About) -> _T:
        if is_instant(game):
            return question(game, about)
        self._context.rate_limiters.dead_ends.spend(self._player)
        return await self._context.node.workers.run(question, game, about)
