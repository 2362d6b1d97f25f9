"""Breaks a node on purpose: with this folder on PYTHONPATH, it acks each legal move before the append."""

from samedeal.errors import Refused
from samedeal.protocol.moves import ACK
from samedeal.rules.notation import read_move
from samedeal.runtime.live import LiveRoom

propose = LiveRoom.propose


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
