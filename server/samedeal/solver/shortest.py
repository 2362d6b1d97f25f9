"""Short wins: the fewest moves that can be found within a budget, and a deal's par."""

from typing import Final, NamedTuple

from samedeal.rules.cards import DECK_SIZE
from samedeal.rules.deals import Deal
from samedeal.rules.games import Game
from samedeal.rules.moves import Move
from samedeal.rules.position import Position, opening
from samedeal.solver import freecell
from samedeal.solver.budget import Budget, Meter
from samedeal.solver.kernel.distance import StockDistance
from samedeal.solver.kernel.mover import TO_BANK, TO_SPACE, StockMover
from samedeal.solver.kernel.shortener import Shortener
from samedeal.solver.packing import packed, unpacked
from samedeal.solver.search import Verdict, check_won, solve
from samedeal.solver.steps import BANK, SPACE, Line, Step, steps_of

# Counted in states, so that every machine gets the same par.
_PAR_DECIDING: Final = Budget(states=500_000)
_PAR_SHORTENING: Final = Budget(states=200_000)

_LONG_WIN: Final = 2.5
"""In moves for each card still in play. Few short wins of Klondike or Thoughtful take more."""
_SECOND_TRY: Final = Budget.about(seconds=0.25)

_FIRST_EFFORT: Final = 8_000
"""How many states are weighed in the first round. Each round doubles it."""
_BATCH: Final = 2_000
_WEIGHED_PER_STATE: Final = 4
"""Weighing a state takes about a quarter of the time that the exhaustive search spends on a state."""
_CUTS: Final = 5
_NO_BOUND: Final = 1 << 30
_ANYWHERE: Final = [-1] * DECK_SIZE


class Shortest(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...] = ()
    proved: bool = False
    """Whether it is certain that no win is shorter."""


def shortest(game: Game, position: Position, deciding: Budget, shortening: Budget) -> Shortest:
    """Wins wherever `solve` does with `deciding`. The clock of `shortening` runs from the call."""
    searches = _Searches(game, position, Meter(shortening))
    effort = _FIRST_EFFORT
    line = searches.widened(effort, _NO_BOUND)
    if line is None:
        solution = solve(game, position, deciding)
        if solution.verdict != "winnable":
            return Shortest(solution.verdict)
        line = Line(game, position, steps_of(game, position, solution.moves))
    while searches.may_go_on():
        # In Trigon and FreeCell the whole search finds shorter wins as quickly as polishing does.
        if game.solver == "thoughtful":
            line = searches.polished(line, effort)
        effort *= 2
        line = searches.widened(effort, len(line.moves)) or line
    line.put_draws_last()
    check_won(line.played[-1].position)
    return Shortest("winnable", line.moves, searches.whole.exhausted())


def short_win(game: Game, position: Position, deciding: Budget, shortening: Budget) -> Shortest:
    """`shortest` for a small budget, with a second try if the win is suspiciously long.

    Where the first round finds no win, the exhaustive search supplies one. In Klondike and Thoughtful that
    search ignores draws, so its win can be twice as long as it need be.
    """
    found = shortest(game, position, deciding, shortening)
    is_long = not found.proved and len(found.moves) > _LONG_WIN * (DECK_SIZE - position.banked)
    if is_long and game.solver == "thoughtful":
        return shortest(game, position, deciding, _SECOND_TRY)
    return found


def par_line(game: Game, deal: Deal) -> Shortest:
    """The win whose length, with its draws and its finish, is the deal's par."""
    return shortest(game, opening(game, deal), _PAR_DECIDING, _PAR_SHORTENING)


class _Searches:
    """One search of every line, which alone can give a proof, and brief ones around the best win so far.

    The whole search favours quick gains, so where the win is a narrow path it may never find it.
    """

    def __init__(self, game: Game, start: Position, meter: Meter) -> None:
        self._game = game
        self._start = start
        self._meter = meter
        self.whole = self._shortener(start, _NO_BOUND, _ANYWHERE)

    def may_go_on(self) -> bool:
        return not self.whole.exhausted() and self._meter.allows(self.whole.stored())

    def widened(self, effort: int, bound: int) -> Line | None:
        """A win in fewer than `bound` moves, if the whole search now comes upon one."""
        self.whole.bound = min(self.whole.bound, bound)
        self._run(self.whole, effort)
        return self._line([], self.whole) if self.whole.bound < bound else None

    def polished(self, line: Line, effort: int) -> Line:
        """Tries the line's own builds in other orders, and then new endings from points along it."""
        line = self._new_ending(line, 0, _targets_of(line), effort)
        for cut in range(1, _CUTS + 1):
            line = self._new_ending(line, len(line.steps) * cut // (3 * _CUTS), _ANYWHERE, effort // _CUTS)
        return line

    def _new_ending(self, line: Line, kept: int, targets: list[int], effort: int) -> Line:
        bound = sum(len(played.moves) for played in line.played[kept + 1 :])
        search = self._shortener(line.played[kept].position, bound, targets)
        self._run(search, effort)
        return self._line(line.steps[:kept], search) if search.bound < bound else line

    def _run(self, search: Shortener, effort: int) -> None:
        beside = 0 if search is self.whole else self.whole.stored()
        while effort > 0 and not search.exhausted() and self._meter.allows(beside + search.stored()):
            weighed = search.advance(min(effort, _BATCH))
            effort -= weighed
            self._meter.states += weighed // _WEIGHED_PER_STATE

    def _shortener(self, position: Position, bound: int, targets: list[int]) -> Shortener:
        if self._game.solver == "freecell":
            return Shortener(*freecell.prepared(self._game, position, freecell.SHORTENING), bound, targets)
        layout, state = packed(self._game, position)
        state.drawn = len(position.waste)
        mover = StockMover(layout)
        return Shortener(mover, StockDistance(layout, mover, state), state, bound, targets)

    def _line(self, kept: list[Step], search: Shortener) -> Line:
        return Line(self._game, self._start, kept + unpacked(search.line))


def _targets_of(line: Line) -> list[int]:
    targets = [1 << TO_BANK] * DECK_SIZE
    for step in line.steps:
        if step.onto != BANK:
            targets[step.card] |= 1 << (TO_SPACE if step.onto == SPACE else step.onto)
    return targets
