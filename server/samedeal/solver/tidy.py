"""Turns a winning plan into moves, leaving out the detours that a search makes and a person would not."""

from samedeal.errors import IllegalMove
from samedeal.rules.games import Game
from samedeal.rules.moves import Move
from samedeal.rules.position import Position
from samedeal.solver.steps import Played, Step, play_step


def tidied(game: Game, start: Position, steps: list[Step]) -> tuple[Move, ...]:
    line = Line(game, start, steps)
    while line.shorten():
        pass
    return line.moves


class Line:
    """A win, as the rules engine plays it."""

    def __init__(self, game: Game, start: Position, steps: list[Step]) -> None:
        self._game = game
        self.steps = list(steps)
        self.played = [Played(start, ())]
        """Step N leads from entry N to entry N + 1."""
        for step in steps:
            self.played.append(play_step(game, self.played[-1].position, step))

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(move for played in self.played for move in played.moves)

    def put_draws_last(self) -> None:
        """A person plays what is on the table before drawing. So does the line, wherever that is free."""
        for at in range(len(self.steps)):
            if len(self.played[at + 1].moves) > 1:
                self._bring_forward(at)

    def _bring_forward(self, at: int) -> None:
        tableau, down, *_ = self.played[at].position
        in_view = {card for pile, hidden in zip(tableau, down, strict=True) for card in pile[hidden:]}
        for later, step in enumerate(self.steps[at:], start=at):
            if step.card in in_view:
                in_view.remove(step.card)
                if self._replace(at, later + 1, [step, *self.steps[at:later]]):
                    return

    def shorten(self) -> bool:
        """Wherever a card moves twice, tries moving it once or not at all. Says whether that ever worked."""
        before = len(self.steps)
        second = 0
        while second < len(self.steps):
            length = len(self.steps)
            self._merge(second)
            second += 1 - (length - len(self.steps))
        return len(self.steps) < before

    def _merge(self, second: int) -> None:
        last = self.steps[second]
        first = next((at for at in reversed(range(second)) if self.steps[at].card == last.card), None)
        if first is None:
            return
        between = self.steps[first + 1 : second]
        for shortcut in (between, [last, *between], [*between, last]):
            if self._replace(first, second + 1, shortcut):
                return

    def _replace(self, start: int, end: int, shortcut: list[Step]) -> bool:
        """Swaps in a shortcut if it is legal, rejoins the line or wins, and takes no more moves."""
        position = self.played[start].position
        played = []
        rejoined = end - len(shortcut)
        for step in shortcut + self.steps[end:]:
            if rejoined >= end and position == self.played[rejoined].position:
                break
            try:
                played.append(play_step(self._game, position, step))
            except IllegalMove:
                return False
            position = played[-1].position
            rejoined += 1
        else:
            if not position.won:
                return False
        if _length(played) > _length(self.played[start + 1 : rejoined + 1]):
            return False
        self.steps[start:end] = shortcut
        self.played[start + 1 : rejoined + 1] = played
        return True


def _length(played: list[Played]) -> int:
    return sum(len(each.moves) for each in played)
