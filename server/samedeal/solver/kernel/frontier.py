"""The states still to be looked at, and which comes next."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

STAGES: Final = 53
"""One for each count of cards still to be freed."""


@final
class Frontier:
    """Takes the cheapest state from each stage of the game in turn (cyclic best-first search).

    Each round is a dive towards a win. Unlike a depth-first search, it cannot spend its whole budget
    beneath one early mistake.
    """

    def __init__(self, stages: i64, costs: i64) -> None:
        self._stages = stages
        self._costs = costs
        self.waiting: i64 = 0
        self._stage: i64 = 0
        self._cheapest = vec[i64]([costs] * stages)
        # One linked stack of rows for each stage and cost.
        self._first = vec[i64]([-1] * (stages * costs))
        self._next = vec[i64]()

    def push(self, stage: i64, cost: i64) -> None:
        """Queues the next row. Rows count up from 0, and stages count down to the win."""
        cost = min(cost, self._costs - 1)
        stack = stage * self._costs + cost
        self._next = append(self._next, self._first[stack])
        self._first[stack] = len(self._next) - 1
        self._cheapest[stage] = min(self._cheapest[stage], cost)
        self.waiting += 1

    def stay(self) -> None:
        """The row just taken was of no use, so the next comes from the same stage."""
        self._stage += 1

    def pop(self) -> i64:
        while True:
            self._stage = (self._stage or self._stages) - 1
            start = self._stage * self._costs
            cost = self._cheapest[self._stage]
            while cost < self._costs and self._first[start + cost] < 0:
                cost += 1
            self._cheapest[self._stage] = cost
            if cost < self._costs:
                row = self._first[start + cost]
                self._first[start + cost] = self._next[row]
                self.waiting -= 1
                return row
