"""The lookout with no sockets, so that moves can come while a look is still under way."""

import asyncio
import runpy
from pathlib import Path
from unittest.mock import Mock

from samedeal.features import coaching
from samedeal.protocol.settings import Settings
from samedeal.race.events import Entrant, Entry, Moved, Started
from samedeal.race.race import Race
from tests.support.races import NOON
from tests.support.samples import DEAD_END_140
from tests.support.waiting import wait_until

# From its source, since the compiled module takes no stand-ins.
DeadEnds = runpy.run_path(Path(coaching.__file__).with_name("dead_ends.py"))["DeadEnds"]


def race_after(draws):
    north = Entrant("n", "north", "person")
    started = Started("race", Settings(countdown=0), "sealed", "140", None, (north,), None)
    moves = [Moved(0, number, move) for number, move in enumerate(DEAD_END_140 + ["D"] * draws, 1)]
    return Race.folded([Entry(NOON, event) for event in (started, *moves)])


async def test_a_look_that_was_put_off_is_still_owed_after_the_next_draw():
    context, subscription, told = Mock(), Mock(), []
    context.node.background.start = asyncio.create_task
    subscription.session.send = told.append
    position = race_after(0).racers[0].board.position
    one_pass = 1 + len(position.stock) + len(position.waste)
    first_end = len(position.stock) + one_pass
    dead_ends = DeadEnds(context)
    for draws in (first_end, first_end + one_pass, first_end + one_pass + 2):
        race = race_after(draws)
        dead_ends.moved(subscription, race, 0)
    await wait_until(lambda: race.racers[0].moves in [stuck.moves for stuck in told])
