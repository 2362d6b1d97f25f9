"""Thoughtful deal 113, and a way to lose it."""

from types import SimpleNamespace

from samedeal.features.analysis.commentary import Analyst
from tests.browser.rooms import THOUGHTFUL

SETTINGS = THOUGHTFUL.settings
_LINE = "AS:3>F 2S:2>F 7H:3>7 D D AD:W>F D D 2D:W>F D D 9D:W>1 8S:7>1 5C:7>5 AC:7>F D D 3D:W>F D D 4D:W>F D"
SOUND = tuple(_LINE.split())
BLUNDER = "4C:W>2"
LOST = (*SOUND, BLUNDER, "3H:4>2", "TH:7>4", "9S:W>4")


class CountingWorkers:
    """Runs the real solver in this process, and notes each question."""

    def __init__(self):
        self.asked = []

    async def run(self, function, *args, priority):
        self.asked.append(args)
        return function(*args)


def analyst():
    return Analyst(SimpleNamespace(workers=CountingWorkers()))
