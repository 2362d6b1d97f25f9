"""Decides Thoughtful and Klondike, with the kernel's search."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Final, NamedTuple

from samedeal.rules.cards import DECK_SIZE, KING, Card, rank
from samedeal.rules.games import Game
from samedeal.rules.position import Position
from samedeal.solver.budget import Meter, OverBudget
from samedeal.solver.kernel.explorer import Explorer
from samedeal.solver.kernel.masks import across, count, number, straight
from samedeal.solver.kernel.plays import Plays, forced, settle
from samedeal.solver.kernel.state import Layout, State
from samedeal.solver.packing import packed
from samedeal.solver.steps import BANK, SPACE, Step

_BATCH: Final = 1000
"""How many states one search sees before the next one runs and the budget is checked."""


class _Goal(NamedTuple):
    """A search ends when it meets either of these."""

    banked: int
    """At least this many cards are on the foundations."""
    face_down: int = 0
    """Fewer than this many cards lie face down."""


def winning_steps(game: Game, position: Position, meter: Meter) -> list[Step] | None:
    """None if there is no win. Raises OverBudget."""
    explorer = _search(game, position, _Goal(DECK_SIZE), meter)
    return None if explorer is None else list(_steps(explorer))


def can_progress(game: Game, position: Position, meter: Meter) -> bool:
    """Whether more cards can be turned up or banked. Raises OverBudget."""
    return _search(game, position, _Goal(position.banked + 1, sum(position.down)), meter) is not None


def _search(game: Game, position: Position, goal: _Goal, meter: Meter) -> Explorer | None:
    """Searches the game itself and, in alternation, the games that are more lenient.

    What cannot be done with split blocks or drawing one cannot be done without, and those games have far
    fewer states to rule out. Only the game itself can show that the goal is within reach.
    """
    exact = Explorer(*packed(game, position), goal.banked)
    searches = [exact]
    untried = sorted(set(product((1, game.draw), (False, game.whole_blocks))), reverse=True)[1:]
    while True:
        for search in searches:
            added = search.advance(_BATCH)
            meter.states += added
            if goal.face_down and search.found < 0:
                search.found = _first_uncovering(search, added, position, goal.face_down)
            if search.exhausted():
                return None
            if exact.found >= 0:
                return exact
        searches = [search for search in searches if search.found < 0]
        if not meter.allows(stored=sum(search.seen.size for search in searches)):
            raise OverBudget
        if untried:
            draw, whole_blocks = untried.pop()
            lenient = replace(game, draw=draw, whole_blocks=whole_blocks)
            searches.append(Explorer(*packed(lenient, position), goal.banked))


def _first_uncovering(search: Explorer, added: int, start: Position, face_down: int) -> int:
    """Of the rows just `added`, the first with fewer than `face_down` cards face down; or else -1."""
    piles = zip(start.tableau, start.down, strict=True)
    hidden = sum(1 << card for pile, down in piles for card in pile[:down])
    # The row before them is the start, the first time.
    for row in range(search.seen.size - added - 1, search.seen.size):
        state = search.seen.state(row)
        # Where cards lie face down, each face-up card of the tableau is in its pile's top block.
        if count(hidden & ~(state.blocks | state.banked)) < face_down:
            return row
    return -1


def _steps(explorer: Explorer) -> Iterator[Step]:
    """The search keeps only states, so the play between each two is found again."""
    layout, seen = explorer.layout, explorer.seen
    rows = [explorer.found]
    while rows[-1]:
        rows.append(seen.origin(rows[-1]))
    state = explorer.start.copy()
    yield from _settling_steps(layout, state)
    for row in reversed(rows[:-1]):
        after = next(
            after for after in Plays(layout, state).states if seen.holds(row, _settled(layout, after))
        )
        yield from _playing_steps(state, after)
        state = after
        yield from _settling_steps(layout, state)


def _settled(layout: Layout, state: State) -> State:
    state = state.copy()
    settle(layout, state)
    return state


def _settling_steps(layout: Layout, state: State) -> Iterator[Step]:
    while card := forced(layout, state):
        layout.bank(state, card)
        yield Step(number(card), BANK)


def _playing_steps(before: State, after: State) -> Iterator[Step]:
    built = after.blocks & (before.banked | before.talon | (before.heads & ~after.heads))
    for card in reversed(_cards(built)):
        parent = (across if after.crossed >> card & 1 else straight)(1 << card) << 4
        yield Step(card, SPACE if rank(card) == KING else number(parent))
    for card in _cards(after.banked & ~before.banked):
        yield Step(card, BANK)


def _cards(mask: int) -> list[Card]:
    return [card for card in range(DECK_SIZE) if mask >> card & 1]
