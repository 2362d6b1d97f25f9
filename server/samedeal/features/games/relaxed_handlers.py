"""Deals and hints for relaxed games."""

from samedeal.features.games.dealer import Dealer
from samedeal.features.games.deals_handlers import deal_number
from samedeal.protocol.deals import DealtCards
from samedeal.protocol.relaxed import DealRelaxed, ReadWayOn, WayOn
from samedeal.rules.board import Board
from samedeal.rules.games import game_named
from samedeal.rules.notation import read_move, write_move
from samedeal.solver.advice import hint_line
from samedeal.solver.difficulty import DEFAULT_DIFFICULTY
from samedeal.transport.context import Context
from samedeal.transport.session import Session
from samedeal.transport.viewer import Viewer


class RelaxedHandlers:
    def __init__(self, context: Context, dealer: Dealer) -> None:
        self._context = context
        self._dealer = dealer

    async def deal(self, session: Session, request: DealRelaxed) -> DealtCards:
        game = game_named(request.game)
        self._context.rate_limiters.solver.spend(session.address)
        async with self._context.solver_lock(session.address):
            number = await self._dealer.sealed(game, DEFAULT_DIFFICULTY)
        return DealtCards(str(number), list(game.deal(number)))

    async def hint(self, viewer: Viewer, route: ReadWayOn) -> WayOn:
        game = game_named(route.game)
        dealt = Board.dealt(game, game.deal(deal_number(route.number)))
        self._context.rate_limiters.solver.spend(viewer.address)
        position = dealt.play_all(map(read_move, route.moves.split())).position
        async with self._context.solver_lock(viewer.address):
            solution = await self._context.node.workers.run(hint_line, game, position)
        return WayOn(solution.verdict, list(map(write_move, solution.moves)))
