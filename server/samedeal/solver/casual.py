"""Plays as a careful person does who plans little or not at all, looking only at face-up cards."""

import math
import random
from collections.abc import Callable, Iterator
from functools import cache
from typing import Final, TypeAlias

from samedeal.rules import referee
from samedeal.rules.board import Board
from samedeal.rules.cards import ACE, DECK_SIZE, KING, SUITS, Card, card_of, is_red, rank, suit
from samedeal.rules.deals import Deal
from samedeal.rules.games import Game
from samedeal.rules.moves import FOUNDATION, WASTE, Action, Move, Place, Transfer
from samedeal.rules.options import legal_moves
from samedeal.rules.position import Pile, Position
from samedeal.solver import freecell
from samedeal.solver.kernel.cell_searches import Tree, nearby_costs
from samedeal.solver.packing import unpacked
from samedeal.solver.steps import play_step

# How much each kind of move appeals. Whim can lift a move over those of a kind just above it.
_SAFE_BANK: Final = 9.0
_UNCOVER: Final = 4.0
_PER_CARD_BENEATH: Final = 0.15
_BANK: Final = 3.0
_BUILD_FROM_WASTE: Final = 2.5
_SPLIT: Final = 1.0
_WHIM: Final = 1.5
_OVERLOOKED: Final = 0.1
"""The chance of missing a move at one glance."""

_FORESIGHT: Final = 40
"""How many of the nearest FreeCell positions a player considers: those about two moves away."""
_MISJUDGEMENT: Final = 20
"""The most by which a player misjudges the cost of one, in the units of `freecell.Costs`."""
_FRUITLESS_PLANS: Final = 8
"""How many plans in a row may fail to better the best position so far before a player gives up."""

_Option: TypeAlias = tuple[float, Transfer]
_Arrangement: TypeAlias = tuple[frozenset[Pile], frozenset[Pile]]


class CasualPlayer:
    """Plays one game. It never undoes a move or takes a card off a foundation, and every game ends."""

    def __init__(self, seed: int = 0) -> None:
        chance = random.Random(seed).random
        self._with_stock = _StockPlayer(chance)
        self._with_cells = _CellPlayer(chance)

    def choose(self, board: Board) -> Move | None:
        """The next move, or None once the game is won or the player gives up."""
        return (self._with_cells if board.game.solver == "freecell" else self._with_stock).choose(board)


def play_casually(game: Game, deal: Deal, seed: int) -> tuple[Board, tuple[Move, ...]]:
    """One whole game: where it ended, and its moves."""
    player = CasualPlayer(seed)
    board = Board.dealt(game, deal)
    moves = []
    while move := player.choose(board):
        board = board.play(move)
        moves.append(move)
    return board, tuple(moves)


class _CellPlayer:
    """Plays FreeCell a few moves at a time, to whichever nearby position looks best and is new."""

    def __init__(self, chance: Callable[[], float]) -> None:
        self._chance = chance
        self._plan: dict[Position, Move] = {}
        self._visited: set[_Arrangement] = set()
        self._lowest_cost = math.inf
        self._fruitless = 0

    def choose(self, board: Board) -> Move | None:
        game, position = board.game, board.position
        self._visited.add(_arrangement(position))
        if position not in self._plan and self._fruitless < _FRUITLESS_PLANS:
            self._plan = self._new_plan(game, position)
        if position in self._plan:
            return self._plan.pop(position)
        transfers = (move for move in legal_moves(game, position) if isinstance(move, Transfer))
        return next((move for move in transfers if move.target == FOUNDATION), None)

    def _new_plan(self, game: Game, position: Position) -> dict[Position, Move]:
        mover, distance, state = freecell.prepared(game, position, freecell.DECIDING)
        tree = Tree(mover, state)
        costs = nearby_costs(tree, distance, _FORESIGHT)
        self._fruitless = 0 if costs[0] < self._lowest_cost else self._fruitless + 1
        self._lowest_cost = min(self._lowest_cost, costs[0])
        for row in sorted(range(len(costs)), key=lambda row: costs[row] + _MISJUDGEMENT * self._chance()):
            plan, end = {}, position
            for step in unpacked(tree.line(row)):
                after, (plan[end],) = play_step(game, end, step)
                end = after
            if _arrangement(end) not in self._visited:
                return plan
        return {}


def _arrangement(position: Position) -> _Arrangement:
    """Two FreeCell positions are alike if they differ only in the order of their piles and cells."""
    return frozenset(position.tableau), frozenset(position.cells)


class _StockPlayer:
    """Plays a game with a stock one move at a time, until a whole pass of the stock has offered nothing."""

    def __init__(self, chance: Callable[[], float]) -> None:
        self._chance = chance
        self._look: _Look | None = None
        self._idle_redeals = 0

    def choose(self, board: Board) -> Move | None:
        position = board.position
        if self._look is None or not self._look.still_fits(position):
            self._look = _Look(board.game, position)
        options = self._look.options(position.waste[-1] if position.waste else None)
        can_draw = bool(position.stock or position.waste)
        if options:
            self._idle_redeals = 0
            noticed = [option for option in options if not can_draw or self._chance() >= _OVERLOOKED]
            if noticed:
                return max(noticed, key=lambda option: option[0] + _WHIM * self._chance())[1]
        elif not position.stock:
            self._idle_redeals += 1
        return Action.DRAW if can_draw and self._idle_redeals < 2 else None


class _Look:
    """What the tableau and foundations offer. Most moves are draws, which change neither."""

    def __init__(self, game: Game, position: Position) -> None:
        self._game = game
        self._position = position
        self._due = [card_of(ACE, each) for each in range(len(SUITS))]
        for pile in filter(None, position.foundations):
            self._due[suit(pile[0])] = pile[-1] + len(SUITS)
        self._targets: dict[Card, list[Place]] = {}
        for place, pile in enumerate(position.tableau):
            for card in _fits(game, pile[-1] if pile else None):
                self._targets.setdefault(card, []).append(place)
        self._on_tableau = [
            option for place, pile in enumerate(position.tableau) if pile for option in self._from_pile(place)
        ]

    def still_fits(self, position: Position) -> bool:
        return (position.tableau, position.foundations) == (
            self._position.tableau,
            self._position.foundations,
        )

    def options(self, on_waste: Card | None) -> list[_Option]:
        if on_waste is None:
            return self._on_tableau
        builds = [(_BUILD_FROM_WASTE, move) for move in self._builds(on_waste, WASTE)]
        return self._on_tableau + self._banks(on_waste, WASTE) + builds

    def _from_pile(self, source: Place) -> Iterator[_Option]:
        tableau = self._position.tableau
        pile = tableau[source]
        yield from self._banks(pile[-1], source)
        start = referee.block_start(self._game, self._position, source)
        if start or rank(pile[0]) != KING:
            for move in self._builds(pile[start], source):
                yield _UNCOVER + _PER_CARD_BENEATH * start, move
        if self._game.whole_blocks:
            return
        for at in range(start + 1, len(pile)):
            if pile[at - 1] in self._due:
                for move in self._builds(pile[at], source):
                    # Covering another card that could be banked would invite the same move back.
                    if tableau[move.target][-1] not in self._due:
                        yield _SPLIT, move

    def _builds(self, card: Card, source: Place) -> list[Transfer]:
        targets = self._targets.get(card, [])
        return [Transfer(card, source, target) for target in (targets[:1] if rank(card) == KING else targets)]

    def _banks(self, card: Card, source: Place) -> list[_Option]:
        """A card appeals less while one that could go on it is still in play."""
        if card not in self._due:
            return []
        other_colour = min(rank(due) for due in self._due if is_red(due) != is_red(card))
        safe = self._game.builds_in_suit or rank(card) <= other_colour + 1
        return [(_SAFE_BANK if safe else _BANK, Transfer(card, source, FOUNDATION))]


@cache
def _fits(game: Game, top: Card | None) -> tuple[Card, ...]:
    """The cards that may go on a pile with this top card."""
    return tuple(
        card
        for card in range(DECK_SIZE)
        if (game.fills_space(card) if top is None else game.builds(card, top))
    )
