"""Decides FreeCell, with any number of cells and piles, by the kernel's search."""

from typing import Final, NamedTuple

from samedeal.rules.cards import DECK_SIZE
from samedeal.rules.games import Game
from samedeal.rules.position import Position
from samedeal.solver.budget import Meter, OverBudget
from samedeal.solver.kernel.cell_distance import CellDistance
from samedeal.solver.kernel.cell_searches import CellExplorer, Tree
from samedeal.solver.kernel.mover import CellMover
from samedeal.solver.kernel.state import State
from samedeal.solver.packing import packed, unpacked
from samedeal.solver.steps import Step

_BATCH: Final = 1000
"""How many states the search sees between two checks of the budget."""


class Costs(NamedTuple):
    """What counts against a position. A bad choice slows a search, but never changes a verdict."""

    move: int
    """For each move made, other than to a foundation."""
    unbanked: int
    full_cell: int
    full_cells_squared: int
    pile: int
    """For each pile that is not empty."""
    blocker: int
    """For each block with a card above a lower one of its suit."""
    block_on_lower_card: int
    card_on_lower_card: int
    lower_card_beneath: int
    """For each pair of a block and a card beneath it that is lower than the block's bottom card."""
    own_parent_beneath: int
    """For each card beneath a block that the block could be built on."""
    card_on_due_card: int
    """For each pair of a card that a foundation is waiting for and a card above it."""
    rank_below_king: int
    """For each rank by which a pile's bottom card falls short of a King."""
    block_on_card: int
    """For each block that is not at the bottom of its pile."""


# Both were fitted by random search, on deals from 2,000,000 up.
DECIDING: Final = Costs(
    move=6,
    unbanked=5,
    full_cell=6,
    full_cells_squared=2,
    pile=3,
    blocker=3,
    block_on_lower_card=1,
    card_on_lower_card=2,
    lower_card_beneath=0,
    own_parent_beneath=3,
    card_on_due_card=2,
    rank_below_king=1,
    block_on_card=5,
)
"""Finds a win in few states. Which deal a phrase means depends on it, and so do the grades."""
SHORTENING: Final = Costs(
    move=14,
    unbanked=6,
    full_cell=5,
    full_cells_squared=3,
    pile=8,
    blocker=3,
    block_on_lower_card=1,
    card_on_lower_card=2,
    lower_card_beneath=1,
    own_parent_beneath=5,
    card_on_due_card=3,
    rank_below_king=1,
    block_on_card=0,
)
"""Finds short wins. Par depends on it."""


def winning_steps(game: Game, position: Position, meter: Meter) -> list[Step] | None:
    """None if there is no win. Raises OverBudget."""
    return _steps_to(DECK_SIZE, game, position, meter)


def can_progress(game: Game, position: Position, meter: Meter) -> bool:
    """Whether more cards can be banked. Raises OverBudget."""
    return _steps_to(position.banked + 1, game, position, meter) is not None


def prepared(game: Game, position: Position, costs: Costs) -> tuple[CellMover, CellDistance, State]:
    """What the kernel needs to search from a position."""
    needed = game.any_card_fills_space, game.runs_need_room, game.foundations_keep_cards
    hidden = game.dealt_face_down or game.stock_size
    if not all(needed) or game.builds_in_suit or game.whole_blocks or hidden:
        raise ValueError(f"{game.id} differs from FreeCell in more than its cells and piles.")
    layout, state = packed(game, position)
    return CellMover(layout, len(game.piles), game.cells), CellDistance(layout, state, list(costs)), state


def _steps_to(banked: int, game: Game, position: Position, meter: Meter) -> list[Step] | None:
    mover, distance, state = prepared(game, position, DECIDING)
    tree = Tree(mover, state)
    explorer = CellExplorer(tree, distance, banked)
    while True:
        meter.states += explorer.advance(_BATCH)
        if explorer.found >= 0:
            return unpacked(tree.line(explorer.found))
        if explorer.exhausted():
            return None
        if not meter.allows(stored=tree.seen.size):
            raise OverBudget
