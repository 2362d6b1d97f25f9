"""A room with no server: commands are decided and folded at once, by a clock that the test moves."""

import itertools

from samedeal.protocol.occasions import OpenRoom
from samedeal.protocol.rooms import Appraisal
from samedeal.protocol.settings import Settings, SettingsChanges
from samedeal.race import events as ev
from samedeal.race import judge, lobby, membership
from samedeal.race.room import Room
from samedeal.race.settings import changed
from samedeal.race.standings import standings

CODE = "ACDEFH"


class Evening:
    def __init__(self, *players, occasion=None, **settings):
        self.now = 1_000_000
        self.room = Room(CODE)
        self._ids = itertools.count(1)
        chosen = changed(Settings(countdown=0), SettingsChanges(**settings))
        deal = chosen.seed and Appraisal(chosen.seed, "winnable", None)
        self.store(
            [
                ev.Opened(players[0], "key", chosen, deal, occasion or OpenRoom()),
                ev.Joined(entrant(players[0])),
            ]
        )
        for player in players:
            self.join(player)

    @property
    def race(self):
        return self.room.race

    def store(self, events):
        for event in events:
            self.room.apply(ev.Entry(self.now, ev.decode_event(ev.encode_event(event))))
        if self.room.running is not None and self.race.is_due_to_end(self.now):
            self.store([ev.Finished(), ev.Archived(self.race.id)])

    def wait(self, seconds):
        self.now += round(seconds * 1000)
        self.store([])

    def join(self, player, tab="tab", resume=False, most=16):
        link = f"node/{next(self._ids)}"
        self.store(membership.join(self.room, entrant(player), tab, link, resume=resume, most=most))

    def drop(self, player):
        self.store(membership.disconnect(self.room, player, self.room.members[player].claim))

    def ready(self, *players):
        for player in players:
            self.store(lobby.ready(self.room, player, True))

    def prepared(self, deal=1, bot_line=None):
        salt = None if self.room.deal else "salt"
        return lobby.Prepared(f"race{self.room.races + 1}", self.room.settings, int(deal), salt, bot_line)

    def start(self, deal=1, bot_line=None):
        self.store([ev.Called()])
        self.store(lobby.start(self.room, self.now, self.prepared(deal, bot_line)))
        return self

    def command(self, player, move, **changes):
        seq = self.race.racers[self.race.seats[player]].moves + 1
        usual = {"race": self.race.id, "id": next(self._ids), "seq": seq, "after": 0}
        return judge.Play(player, move=move, **usual | changes)

    def judge(self, *plays):
        referee = judge.Judge(self.room, self.now, max_moves=5000)
        for play in plays:
            referee.consider(play)
        self.store([event for event, _ in referee.accepted])

    def play(self, player, *moves):
        for move in moves:
            self.judge(self.command(player, move))

    def resign(self, *players):
        for player in players:
            self.store(judge.retire(self.room, player, self.race.id))

    def places(self):
        return {standing.id: (standing.place, standing.status) for standing in standings(self.race, self.now)}


def entrant(player):
    return ev.Entrant(player, player, "person")
