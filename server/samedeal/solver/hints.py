"""Hints: a win that follows the careful player wherever it can, with a reason for each move."""

from collections.abc import Sequence
from typing import Final, Literal, NamedTuple, TypeAlias

from samedeal.rules.board import Board
from samedeal.rules.cards import Card
from samedeal.rules.moves import CELL, FOUNDATION, MAX_PILES, WASTE, Move, Transfer
from samedeal.solver.budget import Budget
from samedeal.solver.careful import Choice, Purpose, careful_line
from samedeal.solver.search import Verdict, decide, solve
from samedeal.solver.shortest import shortest

ReasonKind: TypeAlias = Literal[
    "safe", "uncover", "prepare", "king", "look", "reach", "home", "space", "cell", "free", "base", "stock",
    "win",
]  # fmt: skip

_DECIDING: Final = Budget.about(seconds=1)
_SHORTENING: Final = Budget.about(seconds=0.15)
_EACH_PLAN: Final = Budget.about(seconds=0.05)
_FORESIGHT: Final = 6
"""A move is explained by what it allows within this many more moves of cards."""
_PURPOSES: Final[dict[Purpose, ReasonKind]] = {
    Purpose.SAFE: "safe",
    Purpose.PREPARE: "prepare",
    Purpose.KING: "king",
}


class Explained(NamedTuple):
    move: Move
    kind: ReasonKind
    card: Card | None = None
    """The card that the reason is about. The player has always seen it."""
    unseen: bool = False
    """Whether the move was chosen by looking at cards that the player has not seen."""


class HintLine(NamedTuple):
    verdict: Verdict
    hints: tuple[Explained, ...] = ()
    """A whole win, if there is one, to give to the player move by move."""


def hint_line(board: Board) -> HintLine:
    """Where the careful player's plan would lose, the solver takes over until the next new card shows."""
    game = board.game
    hints: list[Explained] = []
    win: Sequence[Move] = ()
    if not board.all_seen:
        verdict, win = solve(game, board.position, _DECIDING)
        if verdict != "winnable":
            return HintLine(verdict)
    while not board.all_seen:
        plan = careful_line(board)
        after = board.play_all(choice.move for choice in plan)
        if plan and decide(game, after.position, _EACH_PLAN) == "winnable":
            hints += explained_plan(board, plan)
            board, win = after, ()
            continue
        win, seen = win or solve(game, board.position, _EACH_PLAN).moves, board.seen
        while board.seen == seen:
            hints.append(explained(board, win)._replace(unseen=True))
            board, win = board.play(win[0]), win[1:]
    verdict, short, _ = shortest(game, board.position, _DECIDING, _SHORTENING)
    if verdict != "winnable" and not win:
        return HintLine(verdict)
    win = short or win
    for index, move in enumerate(win):
        hints.append(explained(board, win[index:]))
        board = board.play(move)
    return HintLine("winnable", tuple(hints))


def explained_plan(board: Board, plan: Sequence[Choice]) -> list[Explained]:
    """The careful player's moves, each with its reason."""
    moves, hints = [choice.move for choice in plan], []
    for index, (move, purpose) in enumerate(plan):
        kind = _PURPOSES.get(purpose)
        hints.append(Explained(move, kind) if kind else explained(board, moves[index:]))
        board = board.play(move)
    return hints


def explained(board: Board, line: Sequence[Move]) -> Explained:
    """The first move of `line`, with what it does for the moves that follow."""
    move, position = line[0], board.position
    later = [each for each in line[1:] if isinstance(each, Transfer)][:_FORESIGHT]
    if not isinstance(move, Transfer):
        if later and later[0].source == WASTE and later[0].card in board.seen:
            return Explained(move, "reach", later[0].card)
        return Explained(move, "win" if set(position.stock).issubset(board.seen) else "look")
    after = board.play(move).position
    if after.down != position.down:
        return Explained(move, "uncover")
    if FOUNDATION <= move.target < CELL:
        return Explained(move, "home")
    if move.source < MAX_PILES:
        pile, down = after.tableau[move.source], after.down[move.source]
        if not pile:
            return Explained(move, "space")
        # A card that goes home says more than one that is only moved out of its way.
        freed = [each for each in later if each.card in pile[down:]]
        if freed := [each for each in freed if FOUNDATION <= each.target < CELL] or freed:
            return Explained(move, "free", freed[0].card)
    onto = next((each.card for each in later if each.target == move.target < MAX_PILES), None)
    if onto is not None and onto in board.seen and board.game.builds(onto, after.tableau[move.target][-1]):
        return Explained(move, "base", onto)
    return Explained(move, "cell" if move.source >= CELL else "stock" if move.source == WASTE else "win")
