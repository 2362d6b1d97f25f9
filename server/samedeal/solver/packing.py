"""Packs a position for the kernel."""

from samedeal.rules.position import Position
from samedeal.solver.kernel.table import Layout, Table


def laid_out(layout: Layout, position: Position) -> Table:
    """Fills a new layout, and gives the table that goes with it."""
    table = Table(0, 0, 0, sum(1 << card for pile in position.foundations for card in pile), 0, 0)
    for pile, down in zip(position.tableau, position.down, strict=True):
        layout.lay_pile(table, list(pile), down)
    layout.lay_talon(table, list(position.waste), list(position.stock))
    return table
