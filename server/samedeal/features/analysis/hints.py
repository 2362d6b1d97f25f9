"""Hints: the next move of a short win."""

from collections.abc import Awaitable

from samedeal.errors import Refused
from samedeal.features.rooms import RoomSubscription, seated
from samedeal.protocol.coaching import Advice, Hint, HintsAreOff
from samedeal.race import judge
from samedeal.rules.games import Game
from samedeal.rules.moves import Move
from samedeal.rules.notation import write_move
from samedeal.rules.position import Position
from samedeal.runtime.cache import Cache
from samedeal.solver.advice import hint_line
from samedeal.solver.search import Solution
from samedeal.transport.context import Context
from samedeal.transport.session import Session


class Hints:
    """Answers a racer's request for a hint, in a race that allows them."""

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
                solution = await self._solutions.get(asked, lambda: self._solve(player, *asked))
                if solution.verdict != "winnable":
                    return Advice(solution.verdict, None, moves)
                line.clear()
                for move in solution.moves:
                    line[race.game, board.position] = move
                    board = board.play(move)
            return Advice("winnable", write_move(line[asked]), moves)

    def forget(self, subscription: RoomSubscription) -> None:
        self._lines.pop(subscription, None)

    def _solve(self, player: str, game: Game, position: Position) -> Awaitable[Solution]:
        self._context.rate_limiters.solver.spend(player)
        return self._context.node.workers.run(hint_line, game, position)
