"""A client that writes down what it was told."""

import contextlib
import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple
from unittest import mock

from samedeal.client import Client, connect
from samedeal.protocol.moves import ACK


class Command(NamedTuple):
    id: int
    move: str


class Sight(NamedTuple):
    """One board as a client showed it."""

    moves: list[str]
    position: dict


@dataclass
class Account:
    """What one client saw of one race."""

    acked: dict[int, Command] = field(default_factory=dict)
    """By sequence number."""
    spans: dict[int, tuple[float, float]] = field(default_factory=dict)
    """When each move was first sent and first acked, by `time.monotonic`."""
    start: tuple[float, float] = (0, 0)
    """The race started between these."""
    taken_back: list[str] = field(default_factory=list)
    """Each time that the server went back on an ack."""
    ends: set[int] = field(default_factory=set)
    """Every time that was given as the race's end."""
    hand: Sight | None = None
    watched: dict[int, Sight] = field(default_factory=dict)
    standings: list[tuple] = field(default_factory=list)


class Witness(Client):
    """The public client mends a lost move by sending it again, which would hide the loss. This one tells."""

    def __init__(self, *arguments):
        self.accounts = defaultdict(Account)
        """By race."""
        self.acks = 0
        self.waits = []
        self._sent = {}
        self._sent_at = {}
        super().__init__(*arguments)
        send = self._connection.send

        def note_and_send(message):
            if message["type"] == "move":
                self._sent[message["seq"]] = Command(message["id"], message["move"])
                self._sent_at.setdefault(message["id"], time.monotonic())
            send(message)

        self._connection.send = note_and_send

    @property
    def race(self):
        return self._view.race

    @property
    def has_cards(self):
        return self._view.own is not None

    @property
    def as_viewer(self):
        return {"Authorization": f"Bearer {self.token}"}

    def look(self):
        """Writes down the present view of the race."""
        view, account = self._view, self.accounts[self.race["id"]]
        account.hand = view.own and Sight(list(view.own.copy.moves), self.position())
        account.watched = {
            seat: Sight(list(table.moves), self.position(seat)) for seat, table in view.watched.items()
        }
        account.standings = [(r["status"], r["moves"], r["foundation"]) for r in self.race["racers"]]
        return account

    def _hear(self, message):
        match message:
            case [kind, seq, *_] if kind == ACK:
                self._note_ack(self.accounts[self.race["id"]], seq)
            case {"type": "board", "race": race}:
                account, length = self.accounts[race], message["from"] + len(message["moves"])
                if length < (acked := max(account.acked, default=0)):
                    account.taken_back.append(f"move {acked} was acked, then the board had {length} moves")
            case {"type": "room", "race": {"id": race, "ended": int(ended)}}:
                self.accounts[race].ends.add(ended)
            case {"type": "waiting", "waiting": waiting}:
                self.waits.append(waiting)
        super()._hear(message)

    def _note_ack(self, account, seq):
        self.acks += seq not in account.acked
        account.spans.setdefault(seq, (self._sent_at[self._sent[seq].id], time.monotonic()))
        if account.acked.setdefault(seq, self._sent[seq]) != self._sent[seq]:
            account.taken_back.append(f"two different commands were acked as move {seq}")


@contextlib.asynccontextmanager
async def witness(url, name=None):
    async with contextlib.AsyncExitStack() as stack:
        with mock.patch("samedeal.client.client.Client", Witness):
            client = await stack.enter_async_context(connect(url, name=name))
        yield client
