"""The steps in a race's life that need more than its log: dealing it, and archiving it."""

import secrets
from typing import Final

from samedeal.features.daily.attempts import Daily
from samedeal.features.deals.dealer import Dealer
from samedeal.features.results.ledger import Ledger
from samedeal.race import events as ev
from samedeal.race import lobby
from samedeal.race.room import Room
from samedeal.rules.games import GAMES
from samedeal.runtime.directory import Directory
from samedeal.runtime.live import LiveRoom

PENDING_MS: Final = 10_000
"""How long after a node last vouched for a race any other node may see to it."""


def new_id() -> str:
    return secrets.token_hex(6)


class Chores:
    """Any node may do any chore, and several may at once: only one append wins."""

    def __init__(self, directory: Directory, dealer: Dealer, daily: Daily, ledger: Ledger) -> None:
        self._directory = directory
        self._dealer = dealer
        self._daily = daily
        self._ledger = ledger

    @staticmethod
    def are_due(live: LiveRoom) -> bool:
        race = live.room.unarchived
        return race.ended is not None if race is not None else lobby.wants_start(live.room, live.now())

    async def do(self, live: LiveRoom) -> None:
        while self.are_due(live):
            await (self._start(live) if live.room.unarchived is None else self._archive(live))

    async def _start(self, live: LiveRoom) -> None:
        room = live.room
        settings, game = room.settings, GAMES[room.settings.game]
        salt: str | None = None
        if room.daily is not None:
            number, salt = await self._daily.deal(game, room.daily)
        elif room.deal is not None:
            number = int(room.deal.deal)
        else:
            number, salt = await self._dealer.sealed(game, settings.difficulty), secrets.token_hex(16)
        has_bots = any(member.speed is not None for member in room.members.values())
        bot_line = await self._dealer.bot_line(game, number) if has_bots else None
        prepared = lobby.Prepared(new_id(), settings, number, salt, bot_line)
        await self._directory.add_pending(room.code, prepared.race, live.now() + PENDING_MS)
        await live.command(lambda room, now: lobby.start(room, now, prepared))

    async def _archive(self, live: LiveRoom) -> None:
        race = live.room.unarchived
        assert race is not None
        # A finish that was only heard of could still be undone by a failover.
        await live.refresh()
        await self._ledger.record(race)

        def archived(room: Room, now: int) -> list[ev.Event]:
            return [ev.Archived(race.id)] if room.unarchived is race else []

        await live.command(archived)
        await self._directory.remove_pending(live.room.code, race.id)
