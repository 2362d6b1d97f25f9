"""What other solvers made of 1,600 deals. tests/data/README.md has the credits."""

import json

from samedeal.rules.position import opening
from tests.support.samples import DATA

VERDICTS = [json.loads(line) for line in (DATA / "verdicts.jsonl").read_text().splitlines()]


def verdicts(game):
    return [row for row in VERDICTS if row["game"] == game.id]


def start(game, number):
    return opening(game, game.deal(int(number)))
