"""Tells a mistake from bad luck, by trying a losing move on other arrangements of the unseen cards."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Final, Literal, NamedTuple, TypeAlias

from samedeal.rules import referee
from samedeal.rules.board import Board
from samedeal.rules.cards import DECK_SIZE
from samedeal.rules.moves import FOUNDATION, MAX_PILES, WASTE, Action, Move, Transfer
from samedeal.rules.options import legal_moves
from samedeal.rules.position import Position
from samedeal.solver.careful import arrangements, careful_line, play_carefully
from samedeal.solver.hints import Explained, explained, explained_plan
from samedeal.solver.search import Budget, decide
from samedeal.solver.shortest import shortest
from samedeal.solver.steps import Step, steps_of

Cause: TypeAlias = Literal["mistake", "unlucky"]
_Line: TypeAlias = tuple[Move, ...]

_SEED: Final = 1
"""Not the careful player's seed, or it would be tried on the arrangements by which it chooses."""
_SAMPLES: Final = 100
"""How many winnable arrangements a chance is taken from."""
_MOST_TRIED: Final = 600
_PLAYED_OUT: Final = 40
_EFFORTS: Final = (Budget.about(seconds=0.01), 40), (Budget.about(seconds=0.08), 15)
"""A budget for each arrangement, and how many may be left undecided. The second is for hard positions."""
_REAL_DEAL: Final = Budget.about(seconds=0.5)
_SHORTENING: Final = Budget.about(seconds=0.05)
_MOST_RULED_OUT: Final = 2

_AS_GOOD: Final = 0.75
"""A move that wins this share of what another wins is about as good."""
_HOPELESS: Final = 0.1
"""A move with no more chance than this is a mistake even where the careful player can do no better."""
_FEWEST_SAMPLES: Final = 10


class Blame(NamedTuple):
    cause: Cause
    chance: int
    """Of the arrangements in which the game could still be won, the percentage in which the move keeps it."""
    better: Explained | None = None
    """For a mistake, the first move of `line`."""
    line: _Line = ()
    """For a mistake, a win of the real deal that starts with better moves."""


class _Alternative(NamedTuple):
    """Moves that the player could have chosen with what they had seen."""

    moves: _Line
    reason: Explained
    win: _Line
    """The same moves, and then the rest of a win of the real deal."""


def blame(board: Board, move: Move) -> Blame | None:
    """Judges a move that made the winnable `board` unwinnable.

    It is a mistake only if another move was clearly better on what had been seen, and would have won.
    None if the solver cannot tell, as when it finds too few other arrangements that can be won.
    """
    certain = len(board.seen) >= DECK_SIZE - 1
    samples, kept = [board], 0
    for budget, most_undecided in () if certain else _EFFORTS:
        samples, kept, undecided = _winnable_arrangements(board, move, budget, most_undecided)
        if len(samples) >= _PLAYED_OUT or undecided < most_undecided:
            break
    if not certain and len(samples) < _FEWEST_SAMPLES:
        return None
    share = kept / len(samples)
    better = None
    if share < _AS_GOOD:
        alternatives = _alternatives(board, move)
        if certain:
            better = next(alternatives, None)
        elif share <= _HOPELESS:
            better = next((each for each in alternatives if _often_keeps(samples, each.moves, budget)), None)
        else:
            better = _best_played_out(samples[1:], move, list(alternatives))
    chance = round(100 * share)
    if better:
        return Blame("mistake", chance, better.reason, better.win)
    # A move that hardly ever works was not bad luck, even if no better one can be shown.
    return Blame("unlucky", chance) if share > _HOPELESS else None


def _winnable_arrangements(
    board: Board, move: Move, budget: Budget, most_undecided: int
) -> tuple[list[Board], int, int]:
    """The winnable arrangements, the real one first; how many `move` keeps; and how many were undecided."""

    @cache  # With few cards unseen, arrangements repeat.
    def verdict(position: Position) -> str:
        return decide(board.game, position, budget)

    samples, kept, undecided = [board], 0, 0
    for sample in islice(arrangements(board, _SEED), _MOST_TRIED):
        after = verdict(sample.play(move).position)
        before = verdict(sample.position) if after == "unwinnable" else after
        undecided += before == "unknown"
        if before == "winnable":
            samples.append(sample)
            kept += after == "winnable"
        if len(samples) == _SAMPLES or undecided == most_undecided:
            break
    return samples, kept, undecided


def _alternatives(board: Board, move: Move) -> Iterator[_Alternative]:
    """Those that win the real deal: moves that `move` ruled out, the careful player's plan, the solver's."""

    def winning(moves: _Line, reason: Explained | None = None) -> Iterator[_Alternative]:
        verdict, rest, _ = shortest(board.game, board.play_all(moves).position, _REAL_DEAL, _SHORTENING)
        if verdict == "winnable":
            yield _Alternative(moves, reason or explained(board, moves + rest), moves + rest)

    still_open = _plays(board.play(move)).keys() | steps_of(board.game, board.position, [move])
    ruled_out = [moves for step, moves in _plays(board).items() if step not in still_open]
    yield from islice((found for moves in ruled_out for found in winning(moves)), _MOST_RULED_OUT)
    if plan := [] if board.all_seen else careful_line(board):
        yield from winning(tuple(choice.move for choice in plan), explained_plan(board, plan)[0])
    if win := shortest(board.game, board.position, _REAL_DEAL, _SHORTENING).moves:
        first = next(index for index, each in enumerate(win) if isinstance(each, Transfer))
        moves = win[: first + 1]
        if moves in _plays(board).values() or board.all_seen:
            yield _Alternative(moves, explained(board, win), win)


def _plays(board: Board) -> dict[Step, _Line]:
    """Each move of a card that has been seen, with the draws that lead to it. The quickest come first."""
    game, position = board.game, board.position
    plays: dict[Step, _Line] = {}
    draws: _Line = ()
    passed = set()
    while position not in passed:
        passed.add(position)
        for move in legal_moves(game, position):
            if not isinstance(move, Transfer) or move.card not in board.seen or move.source == FOUNDATION:
                continue
            if move.source == WASTE or not (draws or _only_changes_pile(position, move)):
                plays.setdefault(steps_of(game, position, [move])[0], (*draws, move))
        if position.stock or position.waste:
            position, draws = referee.draw(game, position), (*draws, Action.DRAW)
    return plays


def _only_changes_pile(position: Position, move: Transfer) -> bool:
    """Whether a whole pile goes to an empty one."""
    source, target, tableau = move.source, move.target, position.tableau
    return max(source, target) < MAX_PILES and tableau[source][0] == move.card and not tableau[target]


def _often_keeps(samples: Sequence[Board], moves: _Line, budget: Budget) -> bool:
    tried = samples[:_PLAYED_OUT]
    verdicts = [decide(each.game, each.play_all(moves).position, budget) for each in tried]
    return verdicts.count("winnable") >= len(tried) / 3


def _best_played_out(
    samples: Sequence[Board], move: Move, alternatives: Sequence[_Alternative]
) -> _Alternative | None:
    """The first alternative that is clearly better when the careful player plays on from both.

    Solving the samples would not do: the solver sees every card, so a move that only puts the choice off,
    such as a draw, would always look perfect.
    """

    @cache
    def wins(moves: _Line, index: int) -> bool:
        return play_carefully(samples[index].play_all(moves)).position.won

    def is_better(moves: _Line, count: int) -> bool:
        own, other = ([wins(each, index) for index in range(count)] for each in ((move,), moves))
        gain = sum(other) - sum(own)
        differing = sum(map(bool.__ne__, own, other))
        # A sign test: the gain must be more than two standard deviations of pure chance.
        return sum(own) < _AS_GOOD * sum(other) and gain * gain > 4 * differing

    # Most alternatives fail on the first few samples. One that passes must pass on them all too.
    counts = min(_PLAYED_OUT, len(samples)), len(samples)
    return next((each for each in alternatives if all(is_better(each.moves, n) for n in counts)), None)
