"""Where there is no compiler the kernel runs from its source, and must give the very same answers."""

import shutil
import subprocess
import sys
from pathlib import Path

import samedeal
from samedeal.rules.games import GAMES

ANSWERS = """
from samedeal.rules.board import Board
from samedeal.rules.games import GAMES
from samedeal.rules.position import opening
from samedeal.solver.budget import COMPILED
from samedeal.solver.careful import play_carefully
from samedeal.solver.casual import play_casually
from samedeal.solver.dealing import appraise
from samedeal.solver.search import Budget, solve
from samedeal.solver.shortest import shortest

print(COMPILED)
for game in GAMES.values():
    for number in (1, 2, 3):
        print(solve(game, opening(game, game.deal(number)), Budget(states=3000)))
    print(shortest(game, opening(game, game.deal(1)), Budget(states=3000), Budget(states=700)))
for game in (GAMES["trigon"], GAMES["klondike-draw3"]):
    print(play_carefully(Board.dealt(game, game.deal(3))).position)
print(appraise(GAMES["thoughtful"], "round 77"))
print(play_casually(GAMES["freecell"], GAMES["freecell"].deal(1), seed=1)[1])
"""


def answers(folder):
    run = subprocess.run(
        [sys.executable, "-c", ANSWERS], cwd=folder, capture_output=True, text=True, check=True
    )
    return run.stdout.splitlines()


def test_the_source_answers_as_the_installed_kernel_does(tmp_path):
    package = Path(samedeal.__file__).parent
    shutil.copytree(package, tmp_path / "samedeal", ignore=shutil.ignore_patterns("*.so", "*.pyd", "static"))
    compiled, *from_source = answers(tmp_path)
    assert compiled == "False"
    assert len(from_source) == 4 * len(GAMES) + 4
    assert answers(package.parent) == ["True", *from_source]
