"""A game that only the tests define. Run as a module, it prints every game for the browser's rules."""

import json

from samedeal.rules.games import FREECELL, GAMES, with_house_rules
from scripts.protocol.games import definition

TWO_CELLS = with_house_rules(FREECELL, cells2={"cells": 2})
TESTED_GAMES = GAMES | {TWO_CELLS.id: TWO_CELLS}

if __name__ == "__main__":
    print(json.dumps({id: definition(game) for id, game in TESTED_GAMES.items()}))
