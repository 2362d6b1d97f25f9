"""The detector with no sockets, so that moves can come while a check is still under way."""

import asyncio
import runpy
from pathlib import Path
from unittest.mock import Mock

from samedeal.features import analysis
from tests.race.rooms import Evening
from tests.support.samples import DEAD_END_140
from tests.support.waiting import wait_until

# From its source, since the compiled module takes no stand-ins.
DeadEnds = runpy.run_path(Path(analysis.__file__).with_name("dead_ends.py"))["DeadEnds"]


async def test_a_check_that_was_put_off_is_still_owed_after_the_next_draw():
    context, subscription, told = Mock(), Mock(), []
    context.node.background.start = asyncio.create_task
    subscription.session.send = told.append
    evening, dead_ends = Evening("north").start(140), DeadEnds(context)
    evening.play("north", *DEAD_END_140)
    race = evening.race
    position = race.racers[0].board.position
    one_pass = 1 + len(position.stock) + len(position.waste)
    for draws in (len(position.stock) + one_pass, one_pass, 2):
        evening.play("north", *["D"] * draws)
        dead_ends.moved(Mock(subscription=subscription, race=race, seat=0))
    await wait_until(lambda: race.racers[0].moves in [stuck.moves for stuck in told])
