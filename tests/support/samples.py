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
FREECELL_DEALS = _rows("freecell.jsonl")
FREECELL_WINS = [
    Win("freecell", row["deal"], tuple(row["moves"]))
    for row in FREECELL_DEALS
    if row["verdict"] == "winnable"
]


def wins(game):
    """The won games of one game, shortest first."""
    return sorted((win for win in WINS + FREECELL_WINS if win.game == game), key=lambda win: len(win.moves))


def shortest_win(game="trigon"):
    return wins(game)[0]


DEAD_END_140 = """D 9S:W>1 D D D D D D D D D 8H:W>6 D QD:W>2 D D D D D JD:W>2 D 8S:W>1 D D 7C:W>5 D D JS:W>7
    TS:1>7 KC:3>1 D D 7H:W>6 6H:3>6 D AS:W>F D D D D D D D TD:W>2 D D D D D 6C:W>5
    D D D D D D D D D D D D 5C:W>5""".split()  # noqa: SIM905
"""On Trigon deal 140. The King of clubs takes the only space, 34 moves from the end."""


UNLUCKY_83 = ["AC:4>F", "3D:1>7", "KH:4>1"]
"""Trigon deal 83. The last move loses it, though it wins most arrangements of the unseen cards."""
_MISTAKE_101 = "AS:7>F D D D D D D 4D:W>3 3D:1>3 D 2D:W>3 D D D D JS:W>7 D AH:W>F D KC:W>1"
MISTAKE_101 = _MISTAKE_101.split()
"""Trigon deal 101. The last move spends the only space on the worse of two Kings that have been seen."""
