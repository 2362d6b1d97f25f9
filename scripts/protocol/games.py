"""The games as data, for the browser's copy of the rules."""

import json
from dataclasses import fields

from samedeal.rules.games import GAMES, Game

_SERVER_ONLY = ("id", "deal", "solver")


def definition(game: Game) -> dict[str, object]:
    """The fields of `Game` in `client_js/src/rules/games.ts`."""
    names = [field.name for field in fields(game) if field.name not in _SERVER_ONLY]
    return {_camel_case(name): getattr(game, name) for name in names} | {"weights": game.weights._asdict()}


def games_json() -> str:
    lines = [f"  {json.dumps(id)}: {json.dumps(definition(game))}" for id, game in GAMES.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(map(str.title, rest))
