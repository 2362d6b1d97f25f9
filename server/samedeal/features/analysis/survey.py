"""Which of a game's positions to ask the solver about, so that few questions find each turn of fortune."""

from typing import Final, Protocol

from samedeal.protocol.commentary import Outlook
from samedeal.race.racer import Racer

_WAYS_BACK: Final = ("U", "R")
_STRIDE: Final = 10


class Judge(Protocol):
    async def __call__(self, moves: int, *, closely: bool = False) -> Outlook:
        """The outlook of one racer's board after `moves`. A close look costs more, and decides more."""


def stops(racer: Racer, after: int, until: int, most: int) -> list[int]:
    """Counts of moves to judge, in order. The last is `until`.

    Only going back can save a lost game, so the board before each retreat shows any slip since the last.
    """
    if until <= after:
        return []
    steps = racer.steps
    chosen = [
        moves
        for moves in range(after + 1, until)
        if moves % _STRIDE == 0 or (steps[moves + 1].move in _WAYS_BACK) != (steps[moves].move in _WAYS_BACK)
    ] + [until]
    count = min(len(chosen), most)
    return [chosen[len(chosen) * part // count - 1] for part in range(1, count + 1)]


async def up_to(moves: int, proved: Outlook | None, judge: Judge) -> list[Outlook]:
    """The outlook after `moves`. If fortune has turned since `proved`, those around the turn come first."""
    # Every turn is found from the deal's verdict, and all seats share that one.
    after = now = await judge(moves, closely=moves == 0)
    if proved is None or now.verdict in ("unknown", proved.verdict):
        return [now]
    before = proved
    while after.moves - before.moves > 1:
        middle = await judge((before.moves + after.moves) // 2, closely=True)
        if middle.verdict == "unknown":
            break
        before, after = (middle, after) if middle.verdict == before.verdict else (before, middle)
    return [outlook for outlook in dict.fromkeys((before, after, now)) if outlook != proved]
