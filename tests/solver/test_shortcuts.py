"""Positions that can be won, and that one tempting shortcut each would call lost."""

import pytest

from samedeal.rules.games import GAMES
from samedeal.solver.search import Budget, solve
from tests.rules.tables import table
from tests.solver.endgames import played

TRAPS = {
    "always bank": (
        "thoughtful-split",
        table("TD TS 8H KH QH JD KD TH QD KS|9H JS QC", stock="KC QS JH", foundations="JC 9D 7H 9S"),
    ),
    "never take a card off a foundation": (
        "thoughtful-split",
        table("8C 8H QH KH 9C JC KD|TH KC 9H TC JH QC KS", stock="9S QS JS TS QD", foundations="7C JD 7H 8S"),
    ),
    "never take a card off a foundation, with whole blocks": (
        "thoughtful",
        table("JS 9S QD QC QH|8S JD KC TS QS", stock="TD KD KS KH", foundations="JC 9D JH 7S"),
    ),
    "never split a run": (
        "thoughtful-split",
        table("QH KD QD JD QS JH KH|8H TH 9C KC 9H TD KS QC JS TC", stock="JC", foundations="8C 9D 7H TS"),
    ),
    "forget how far the stock is drawn": (
        "thoughtful-split",
        table("TC QS KC|9C TS QH QD JS QC KS", stock="KH 8S JH 9S KD JC", foundations="8C JD TH 7S"),
    ),
    "bank safe cards from a draw of three": (
        "thoughtful-split",
        table("KS QC KC JH|TC JD", stock="TH JS QS KD KH 9S QH 9H JC TS QD", foundations="9C TD 8H 8S"),
    ),
    "always bank from a draw of one": (
        "thoughtful-draw1-split",
        table(
            "8H TC 8C TD QH|9H JC 9C 6C TS TH 7C KS QS JH JD JS KD QC 7H QD",
            stock="9D 6H KH KC",
            foundations="5C 8D 5H 9S",
        ),
    ),
    "forget which twin a whole block is on": (
        "thoughtful",
        table("QC|TD 9D TH JC JH KH|9H KC TC KD 9C QH QS QD KS", stock="JD JS", foundations="8C 8D 8H TS"),
    ),
}


@pytest.mark.parametrize(("name", "position"), TRAPS.values(), ids=TRAPS)
def test_the_solver_does_not(name, position):
    game = GAMES[name]
    assert played(game, position, solve(game, position, Budget()).moves).won
