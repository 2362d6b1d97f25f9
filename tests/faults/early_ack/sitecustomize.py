"""Breaks a node on purpose: with this folder on PYTHONPATH, it acks each legal move before the append."""

import importlib.util
import sys
from pathlib import Path

from samedeal import runtime
from samedeal.errors import Refused
from samedeal.protocol.moves import ACK
from samedeal.rules.notation import read_move
from samedeal.runtime.live import LiveRoom

propose = LiveRoom.propose

# Compiled code calls a method directly, so its caller has to run from source.
source = Path(runtime.__file__).with_name("commits.py")
spec = importlib.util.spec_from_file_location("samedeal.runtime.commits", source)
sys.modules[spec.name] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules[spec.name])


def ack_then_propose(live):
    append = propose(live)
    boards = {}
    for (play, answer), ruling in zip(live._plays, live._batch.rulings, strict=False):
        if isinstance(ruling, Refused):
            continue
        race, seat = ruling
        if play.seq > race.racers[seat].moves:
            before = boards.get(seat, race.racers[seat].board)
            after = boards[seat] = before.play(read_move(play.move))
            turned = [n for card in after.seen[len(before.seen) :] for n in (after.deal.index(card), card)]
            answer.__self__.session.send([ACK, play.seq, *turned])
    return append


LiveRoom.propose = ack_then_propose
