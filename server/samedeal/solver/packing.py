"""Packs a position for the kernel, and unpacks the steps that the kernel gives."""

from typing import Final

from samedeal.rules.games import Game
from samedeal.rules.position import Position
from samedeal.solver.kernel.mover import ONTO, STEP_SHIFT, TO_BANK, TO_CELL, TO_SPACE
from samedeal.solver.kernel.state import Layout, State
from samedeal.solver.steps import BANK, FREE_CELL, SPACE, Step

_PLACES: Final = {TO_BANK: BANK, TO_SPACE: SPACE, TO_CELL: FREE_CELL}


def packed(game: Game, position: Position) -> tuple[Layout, State]:
    layout = Layout(game.draw, game.whole_blocks, game.builds_in_suit, game.any_card_fills_space)
    state = State(0, 0, 0, sum(1 << card for pile in position.foundations for card in pile), 0, 0)
    for pile, down in zip(position.tableau, position.down, strict=True):
        layout.lay_pile(state, list(pile), down)
    layout.lay_talon(state, list(position.waste), list(position.stock))
    state.talon |= sum(1 << card for cell in position.cells for card in cell)
    return layout, state


def unpacked(line: list[int]) -> list[Step]:
    return [Step(step >> STEP_SHIFT, _PLACES.get(step & ONTO, step & ONTO)) for step in line]
