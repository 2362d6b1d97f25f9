"""Hints: the next move of a short win."""

from collections.abc import Awaitable

from samedeal.errors import Refused
from samedeal.features.games import deal_number
from samedeal.features.rooms import RoomSubscription, seated
from samedeal.protocol.coaching import Advice, Hint, HintsAreOff
from samedeal.protocol.deals import ReadWayOn, WayOn
from samedeal.race import judge
from samedeal.rules.board import Board
from samedeal.rules.games import Game, game_named
from samedeal.rules.moves import Move
from samedeal.rules.notation import read_move, write_move
from samedeal.rules.position import Position
from samedeal.runtime.cache import Cache
from samedeal.solver.advice import hint_line
from samedeal.solver.search import Solution
from samedeal.transport.context import Context
from samedeal.transport.session import Session
from samedeal.transport.viewer import Viewer


class Hints:
    """Answers requests for a hint, in practice and in races that allow them."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._lines: dict[RoomSubscription, dict[tuple[Game, Position], Move]] = {}
        """The win that each racer's hints follow. Solving afresh for each could lead round in a circle."""
        self._solutions = Cache[tuple[Game, Position], Solution](size=64)
        """A whole room asks about the same deal at once."""

    async def hint(self, session: Session, request: Hint) -> Advice:
        async with self._context.solver_lock(session.address):
            subscription, player = seated(session)
            race, seat = judge.seat_of(subscription.live.room, player, request.race)
            judge.check_racing(race, seat, subscription.live.now())
            if not race.settings.hints:
                raise Refused(HintsAreOff())
            board, moves = race.racers[seat].board, race.racers[seat].moves
            asked = race.game, board.position
            line = self._lines.setdefault(subscription, {})
            if asked not in line:
                solution = await self._solution(*asked, charge=player)
                if solution.verdict != "winnable":
                    dealt = race.racers[seat].steps[0].board
                    return Advice(solution.verdict, None, moves, await self._deal_unwinnable(dealt, solution))
                line.clear()
                for move in solution.moves:
                    line[race.game, board.position] = move
                    board = board.play(move)
            return Advice("winnable", write_move(line[asked]), moves)

    async def practice_hint(self, viewer: Viewer, route: ReadWayOn) -> WayOn:
        game = game_named(route.game)
        dealt = Board.dealt(game, game.deal(deal_number(route.number)))
        self._context.rate_limiters.solver.spend(viewer.address)
        position = dealt.play_all(map(read_move, route.moves.split())).position
        async with self._context.solver_lock(viewer.address):
            solution = await self._solution(game, position)
            line = list(map(write_move, solution.moves))
            return WayOn(solution.verdict, line, await self._deal_unwinnable(dealt, solution))

    def forget(self, subscription: RoomSubscription) -> None:
        self._lines.pop(subscription, None)

    async def _deal_unwinnable(self, dealt: Board, now: Solution) -> bool:
        if now.verdict != "unwinnable":
            return False
        return (await self._solution(dealt.game, dealt.position)).verdict == "unwinnable"

    async def _solution(self, game: Game, position: Position, *, charge: str | None = None) -> Solution:
        """`charge` names a player whose rate limit is spent if the answer is not in the cache."""

        def solve() -> Awaitable[Solution]:
            if charge is not None:
                self._context.rate_limiters.solver.spend(charge)
            return self._context.node.workers.run(hint_line, game, position)

        return await self._solutions.get((game, position), solve)
