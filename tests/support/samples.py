"""Deals and won games that other programs made. tests/data/README.md has the credits."""

import json
from pathlib import Path
from typing import NamedTuple

DATA = Path(__file__).parents[1] / "data"


class Win(NamedTuple):
    game: str
    deal: str
    moves: tuple[str, ...]

    def __str__(self):
        return f"{self.game}-{self.deal}"

    @property
    def record(self):
        return f"game: {self.game}\ndeal: {self.deal}\n{' '.join(self.moves)}\n"


def _rows(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


DEALS = _rows("deals.jsonl")
WINS = [Win(row["game"], row["deal"], tuple(row["moves"])) for row in _rows("wins.jsonl")]


def wins(game):
    """The won games of one game, shortest first."""
    return sorted((win for win in WINS if win.game == game), key=lambda win: len(win.moves))


def shortest_win(game="trigon"):
    return wins(game)[0]
