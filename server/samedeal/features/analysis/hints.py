"""Hints: the next move of a win, and the reason for it."""

from collections.abc import Awaitable
from dataclasses import replace
from typing import TypeAlias

from samedeal.errors import Refused
from samedeal.features.games import deal_number
from samedeal.features.rooms import RoomSubscription, seated
from samedeal.protocol.coaching import Advice, Hint, HintsAreOff, MoveReason
from samedeal.protocol.deals import DeadEnd, ReadDeadEnd, ReadWayOn, WayOn
from samedeal.race import judge
from samedeal.rules.board import Board
from samedeal.rules.cards import DECK_SIZE, Card, card_name
from samedeal.rules.games import Game, game_named
from samedeal.rules.notation import read_move, write_move
from samedeal.rules.position import Position, opening
from samedeal.runtime.cache import Cache
from samedeal.solver.advice import out_of_moves, outlook, undos_to_winnable
from samedeal.solver.hints import Explained, HintLine, hint_line
from samedeal.transport.context import Service
from samedeal.transport.session import Session
from samedeal.transport.viewer import Viewer

Situation: TypeAlias = tuple[Game, Position, frozenset[Card]]
"""A position, and the cards that its player has seen."""


class Hints(Service):
    """Gives hints in practice and in races that allow them, and finds the dead ends of practice games."""

    def __post_init__(self) -> None:
        self._lines: dict[RoomSubscription, dict[Situation, Explained]] = {}
        """The win that each racer's hints follow. Solving afresh for each could lead round in a circle."""
        self._solutions = Cache[Situation, HintLine](size=64)
        """A whole room asks about the same deal at once."""
        self._lost_deals = Cache[tuple[Game, Position], bool](size=64)

    async def hint(self, session: Session, request: Hint) -> Advice:
        async with self._context.solver_lock(session.address):
            subscription, player = seated(session)
            race, seat = judge.seat_of(subscription.live.room, player, request.race)
            judge.check_racing(race, seat, subscription.live.now())
            if not race.settings.hints:
                raise Refused(HintsAreOff())
            board, moves = race.racers[seat].board, race.racers[seat].moves
            asked = situation(board)
            line = self._lines.setdefault(subscription, {})
            if asked not in line:
                solution = await self._solution(board, charge=player)
                if solution.verdict != "winnable":
                    return Advice(solution.verdict, None, moves, await self._deal_unwinnable(board, solution))
                line.clear()
                for hint in solution.hints:
                    line[situation(board)] = hint
                    board = board.play(hint.move)
            return Advice("winnable", write_move(line[asked].move), moves, reason=reason_of(line[asked]))

    async def practice_hint(self, viewer: Viewer, route: ReadWayOn) -> WayOn:
        self._context.rate_limiters.solver.spend(viewer.address)
        board = practice_board(route)
        named = route.seen.upper()
        seen = [card for card in range(DECK_SIZE) if card in board.seen or card_name(card) in named]
        board = replace(board, seen=tuple(seen))
        async with self._context.solver_lock(viewer.address):
            solution = await self._solution(board)
            deal_unwinnable = await self._deal_unwinnable(board, solution)
        line = [write_move(hint.move) for hint in solution.hints]
        return WayOn(solution.verdict, line, deal_unwinnable, list(map(reason_of, solution.hints)))

    async def practice_dead_end(self, viewer: Viewer, route: ReadDeadEnd) -> DeadEnd:
        self._context.rate_limiters.dead_ends.spend(viewer.address)
        board, workers = practice_board(route), self._node.workers
        async with self._context.solver_lock(viewer.address):
            if not await workers.run(out_of_moves, board.game, board.position):
                return DeadEnd(False, None)
            return DeadEnd(True, await workers.run(undos_to_winnable, board.game, board.undoable()))

    def forget(self, subscription: RoomSubscription) -> None:
        self._lines.pop(subscription, None)

    async def _deal_unwinnable(self, board: Board, now: HintLine) -> bool:
        if now.verdict != "unwinnable":
            return False
        dealt = board.game, opening(board.game, board.deal)

        async def is_lost() -> bool:
            return (await self._node.workers.run(outlook, *dealt, True)).verdict == "unwinnable"

        return dealt[1] == board.position or await self._lost_deals.get(dealt, is_lost)

    async def _solution(self, board: Board, *, charge: str | None = None) -> HintLine:
        """`charge` names a player whose rate limit is spent if the answer is not in the cache."""

        def solve() -> Awaitable[HintLine]:
            if charge is not None:
                self._context.rate_limiters.solver.spend(charge)
            return self._node.workers.run(hint_line, for_worker(board))

        return await self._solutions.get(situation(board), solve)


def situation(board: Board) -> Situation:
    return board.game, board.position, frozenset(board.seen)


def for_worker(board: Board) -> Board:
    """Without its earlier boards, whose chain can be too deep to pickle."""
    return replace(board, earlier=None)


def practice_board(route: ReadWayOn | ReadDeadEnd) -> Board:
    game = game_named(route.game)
    dealt = Board.dealt(game, game.deal(deal_number(route.number)))
    return dealt.play_all(map(read_move, route.moves.split()))


def reason_of(hint: Explained) -> MoveReason:
    return MoveReason(hint.kind, None if hint.card is None else card_name(hint.card), hint.unseen)
