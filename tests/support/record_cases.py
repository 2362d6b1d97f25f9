"""Prints seeded records as JSON, each as the engine reads it, for the browser's reader to repeat."""

import codecs
import json
import random

from samedeal.errors import Unreadable
from samedeal.rules.notation import write_move
from samedeal.rules.record import read_record
from tests.support.samples import WINS

CASES = 3000
HABITS = [
    *(("\n", end) for end in ("\r\n", "\r", " \n\n\t", "\u2028", " # a note: AS:W>F\n# D\n")),
    *((" ", gap) for gap in ("\u00a0", "\t", "  ")),
    *((" D", gap + "D") for gap in (",", ", ", ";", "\n")),
    *((">", arrow) for arrow in ("->", "-->", "- >", "→", " > ", "\uff1e")),
    *((f"{suit}:", f"{sign}:") for suit, sign in zip("CDHSCDHS", "♣♦♥♠♧♢♡♤", strict=True)),
    ("H:", "♥\ufe0f:"),
    (":", " : "),
    (": ", ":"),
    ("T", "10"),
    ("-", "_"),
    ("-", " "),
    ("-draw1", ", draw one"),
    ("-split", ", split blocks"),
    ("game", "\ufeffgame"),
    ("\nD", "\nmoves: D"),
    *(("deal: ", f"deal: {start}") for start in ("#", "#12,345,00", "000", "9" * 19, "9" * 20, "Friday ")),
    *(("deal: ", f"deal: {start}") for start in ("ms", "12.345.00")),
    *(("game", f"{fence}game") for fence in ("```\n", "```text\n", "```", "`")),
    ("\n", "\n```\n"),
    ("\n", "``\n"),
]
LINES = [
    "player: nörth",
    "player: AS:W>F",
    "played as: 1>2",
    "__proto__: north",
    "date: 2026-01-02 20:15:00",
    "time (ms): 61,200",
    "moves: 1,024",
    "moves:",
    "game: trigon",
    "deal: 0",
    "DD AC:W>F",
    "DDAC:W>F",
    "X D AC:W>F",
    "AC D 2C:W",
    "D: D",
    "-=-=-=-=-=-=-=-=-=-=-=-",
    "This game is solveable.",
    "Total number of states checked is 96.",
    "This scan generated 161 states.",
]
SLIPS = [*"DURWFX17AT:>,# \n♥é٣", "10", "\u200b", ""]
ENCODINGS = [
    *[str.encode] * 6,
    lambda text: text.encode("utf-8-sig"),
    lambda text: text.encode("utf-16"),
    lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    lambda text: text.encode("cp1252", errors="replace"),
]


def typed(chance):
    """The start of a real game, as someone with a few habits and the odd slip would write it."""
    win = chance.choice(WINS)
    lines = win._replace(moves=win.moves[: chance.randrange(20)]).record.splitlines()
    lines += chance.sample(LINES, chance.choice((0, 0, 1, 2)))
    if chance.random() < 0.2:
        lines = chance.sample(lines, chance.randrange(len(lines) + 1))
    text = "\n".join(lines)
    for habit in chance.sample(HABITS, chance.randrange(5)):
        text = text.replace(*habit)
    if chance.random() < 0.3:
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(SLIPS) + text[at + chance.randrange(2) :]
    return chance.choice(ENCODINGS)(chance.choice((str, str, str.lower, str.upper))(text))


def judged(data):
    try:
        record = read_record(data)
    except Unreadable as unreadable:
        return {"error": str(unreadable)}
    moves = list(map(write_move, record.moves))
    return {
        "game": record.game.id,
        "deal": str(record.deal),
        "moves": moves,
        "notes": [*record.notes.items()],
    }


if __name__ == "__main__":
    chance = random.Random(1)
    files = [typed(chance) for _ in range(CASES)]
    print(json.dumps([{"hex": data.hex(), "read": judged(data)} for data in files]))
