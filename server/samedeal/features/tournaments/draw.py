"""Who meets whom, and how many go through."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import TypeVar

_T = TypeVar("_T")


def seeded(entrants: Sequence[str], ratings: Mapping[str, int]) -> list[str]:
    """The best rating first, and among equals the first to enter."""
    return sorted(entrants, key=lambda player: -ratings[player])


def heats_of(field: Sequence[_T], heat_size: int) -> list[tuple[_T, ...]]:
    """As few heats as will hold a seeded field, dealt there and back: 1 2 3, 6 5 4, 7 8 9."""
    heats: list[list[_T]] = [[] for _ in range(math.ceil(len(field) / heat_size))]
    for racer, heat in zip(field, itertools.cycle([*heats, *reversed(heats)])):
        heat.append(racer)
    return list(map(tuple, heats))


def cut_of(sizes: Sequence[int], advance: int) -> int:
    """How many go through from each heat of a stage: always few enough that the field shrinks."""
    return 1 if len(sizes) == 1 else min(advance, max(sizes) - 1)


def plan(field: int, heat_size: int, advance: int) -> list[int]:
    """How many heats each stage will have, if everyone turns up."""
    stages = []
    while field > 1:
        sizes = [len(heat) for heat in heats_of(range(field), heat_size)]
        cut = cut_of(sizes, advance)
        stages.append(len(sizes))
        field = sum(min(cut, size) for size in sizes)
    return stages
