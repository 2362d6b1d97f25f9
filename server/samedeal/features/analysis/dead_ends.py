"""Tells a player when they are out of moves, and how many undos lead to a position that can be won."""

import asyncio
from collections.abc import Callable
from typing import Final, TypeVar

from samedeal.features.rooms.subscription import RacerIdle, RoomSubscription
from samedeal.protocol.coaching import Stuck
from samedeal.race import judge
from samedeal.race.race import Race
from samedeal.race.racer import Racer
from samedeal.rules.board import Board
from samedeal.rules.games import Game
from samedeal.rules.position import Position
from samedeal.solver.advice import is_instant, out_of_moves, undos_to_winnable
from samedeal.transport.context import Context

_About = TypeVar("_About")
_T = TypeVar("_T")

_PAUSE_S: Final = 1.0
"""With no stock to go through, a pause is the only sign that a player is stuck."""


class DeadEnds:
    """Keeps a `_Detector` for each racer on this node."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._detectors: dict[RoomSubscription, _Detector] = {}

    def moved(self, event: RacerIdle) -> None:
        if (detector := self._detectors.get(event.subscription)) is None:
            detector = self._detectors[event.subscription] = _Detector(self._context, event.subscription)
        detector.moved(event.race, event.race.racers[event.seat])

    def forget(self, subscription: RoomSubscription) -> None:
        if detector := self._detectors.pop(subscription, None):
            detector.stop()


class _Detector:
    """Asks the solver about one racer's position after a fruitless pass through the stock, or a pause."""

    def __init__(self, context: Context, subscription: RoomSubscription) -> None:
        self._context = context
        self._live = subscription.live
        self._player = subscription.session.named()
        self._send = subscription.session.send
        self._checked = "", 0
        """The race, and the count of moves up to which no check is needed."""
        self._checking: asyncio.Task[None] | None = None
        self._pause: asyncio.TimerHandle | None = None
        self._verdict: tuple[tuple[Game, Position], bool] | None = None

    def stop(self) -> None:
        if self._pause is not None:
            self._pause.cancel()
            self._pause = None

    def moved(self, race: Race, racer: Racer) -> None:
        self.stop()
        known = self._checked[1] if self._checked[0] == race.id else 0
        if not (racer.playing and race.ended is None and judge.went_through_stock(racer, known)):
            self._checked = race.id, racer.moves
        elif racer.board.position.stock or racer.board.position.waste:
            self._check(race, racer.board, racer.moves)
        else:
            self._check_later(race, racer.board, racer.moves)

    def _check_later(self, race: Race, board: Board, moves: int) -> None:
        self._pause = asyncio.get_running_loop().call_later(_PAUSE_S, self._check, race, board, moves)

    def _check(self, race: Race, board: Board, moves: int) -> None:
        if self._checking is None or self._checking.done():
            self._checked = race.id, moves
            self._checking = self._context.node.background.start(self._report_if_stuck(race, board, moves))
        else:
            self._check_later(race, board, moves)

    async def _report_if_stuck(self, race: Race, board: Board, moves: int) -> None:
        asked = race.game, board.position
        if self._verdict is None or self._verdict[0] != asked:
            self._verdict = asked, await self._solve(out_of_moves, *asked)
        if not self._verdict[1]:
            return
        if race.settings.undo:
            self._send(
                Stuck(race.id, moves, await self._solve(undos_to_winnable, race.game, board.undoable()))
            )
        else:
            # Without undo, whatever was played meanwhile lies beyond the same dead end.
            await self._live.command(lambda room, now: judge.retire(room, self._player, race.id, lost=True))

    async def _solve(self, question: Callable[[Game, _About], _T], game: Game, about: _About) -> _T:
        if is_instant(game):
            return question(game, about)
        self._context.rate_limiters.dead_ends.spend(self._player)
        return await self._context.node.workers.run(question, game, about)
