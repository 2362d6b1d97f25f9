"""How other features notify players.

An event is sent once. It goes to each device that has asked for pushes, and if its kind `is_news` it also
stays on the home page:

    await notifier.tell(f"club:{club}:result:{round}", members, RoundResult(path=page, club=name))

Something that is true for now, such as a round to play, is asked for whenever the home page is read:

    async def rounds_to_play(player: str) -> list[Notice]: ...
    notifier.sources.append(rounds_to_play)

A new kind is a struct in `protocol/notices.py`, and its words in the client's `notifications/words.ts`.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from http import HTTPStatus
from itertools import chain
from typing import Final, TypeAlias
from urllib.parse import urlsplit

import structlog
from msgspec.structs import replace

from samedeal import timers
from samedeal.features.accounts import PlayerChanged, PlayerStore, ScopeStore
from samedeal.features.notifications import posting, webpush
from samedeal.features.notifications.store import NoticeStore, PushDevice, PushStore, StoredNotice
from samedeal.protocol.notices import ChallengeAnswered, ClockRunning, DailyToPlay, Notice, WaitingItem
from samedeal.protocol.occasions import OpenRoom
from samedeal.race.results import Result
from samedeal.transport.context import Service

log = structlog.get_logger()

_BATCH: Final = 100

Source: TypeAlias = Callable[[str], Awaitable[Sequence[Notice]]]


class Notifier:
    """Sends notices to players, and lists what waits for a player on their home page."""

    def __init__(self, store: NoticeStore, players: PlayerStore, scopes: ScopeStore) -> None:
        self.sources: list[Source] = []
        """Each is given a player's id, and returns what waits for them."""
        self.up_to_date: Callable[[str, Notice], Awaitable[Notice]]
        """Adds to a player's news what may have changed since it was sent. The clubs feature sets it."""
        self._store = store
        self._players = players
        self._scopes = scopes

    async def tell(self, key: str, players: Iterable[str], notice: Notice) -> None:
        """A player gets one notice for a key within 30 days, so a job that runs again may repeat this.

        It only writes to Redis. Pushes go out later, from whichever node gets to them.
        """
        await self._store.deliver(key, list(players), notice)

    async def tell_within(self, scope: str | None, key: str, players: Iterable[str], notice: Notice) -> None:
        """Notifies only those who are still in the scope, under a key that `retract(scope, ...)` covers."""
        inside = await self._scopes.among(scope, players)
        await self.tell(f"{scope}:{key}" if scope else key, inside, notice)

    async def retract(self, prefix: str, players: Iterable[str]) -> None:
        """Removes news from home pages. The prefix `club:7` covers `club:7:result:3`."""
        await self._store.remove(players, prefix)

    async def waiting(self, player: str) -> list[WaitingItem]:
        """A running clock, what friends are waiting for, the daily deal, and then news."""
        found = await asyncio.gather(*(source(player) for source in self.sources))
        to_do = sorted(
            chain.from_iterable(found),
            key=lambda it: (not isinstance(it, ClockRunning), isinstance(it, DailyToPlay)),
        )
        items = [WaitingItem(notice) for notice in to_do]
        items += [
            WaitingItem(await self.up_to_date(player, stored.notice), stored.key)
            for stored in await self._store.news(player)
        ]
        return [
            WaitingItem(notice, item.key)
            for item in items
            if (notice := await _with_name(self._players, item.notice))
        ]

    async def player_changed(self, change: PlayerChanged) -> None:
        if change.deleted:
            await self._store.forget(change.id)

    async def race_recorded(self, result: Result) -> None:
        """Notifies each ghost's player of who has raced it."""
        if not isinstance(result.occasion, OpenRoom):  # Elsewhere a ghost is no challenge.
            return
        for ghost in result.outcomes:
            if ghost.kind != "ghost" or ghost.player is None:
                continue
            for player, answer in result.played.items():
                if player == ghost.player or not answer.by_person or not answer.moves:
                    continue
                notice = ChallengeAnswered(
                    path=f"race/{result.race}?seat={answer.seat}",
                    player=player,
                    ms=answer.ms if answer.won else None,
                    beaten=answer.place < ghost.place,
                )
                # Only a player's first failure, first finish and first win get a notice.
                key = f"ghost:{result.settings.game}:{result.deal}:{player}:{answer.won:d}{notice.beaten:d}"
                await self.tell_within(result.policy.scope, key, [ghost.player], notice)


class PushService(Service):
    """Sends queued notices to players' devices.

    A node takes a notice out of the outbox before it sends it, so no two nodes send it. It keeps trying while
    the notice is fresh. If the node stops meanwhile the push is lost, but the home page has the notice.
    """

    _store: PushStore
    _players: PlayerStore

    def __post_init__(self) -> None:
        self._queues = defaultdict[str, asyncio.Semaphore](lambda: asyncio.Semaphore(posting.AT_ONCE))
        """By push service. Posts wait here, so that their TTL is worked out when they go."""

    async def signing_key(self) -> str:
        return await self._store.signing_key() or await self._store.create_signing_key(
            await webpush.new_key()
        )

    async def send_queued(self) -> None:
        """Starts a task for each queued notice and device, and waits for none of them."""
        while taken := await self._store.take_queued(_BATCH):
            now = await self._database.now()
            for player, stored in taken:
                if now < _expiry(stored) and await self._is_within_limit(player):
                    for device in await self._store.devices(player):
                        self._node.background.start(self._send(player, device, stored))

    async def _is_within_limit(self, player: str) -> bool:
        if await self._store.count_push(player) > self._limits.pushes_per_hour:
            log.info("push held back", player=player, limit="pushes_per_hour")
            return False
        return True

    async def _send(self, player: str, device: PushDevice, stored: StoredNotice) -> None:
        # Whoever has a whole endpoint can follow a device, so the log names only the service.
        if (service := webpush.service_of(device.endpoint, self._context.options.push_services)) is None:
            log.warning("post failed", service=urlsplit(device.endpoint).hostname, cause="not listed")
            return
        backoff_s = timers.PUSH_RETRY_MS / 1000
        while True:
            async with self._queues[service]:
                retry_after_s = await self._post(service, player, device, stored)
            if retry_after_s is None:
                return
            wait_s, backoff_s = max(retry_after_s, backoff_s), backoff_s * 2
            if await self._database.now() + wait_s * 1000 >= _expiry(stored):
                return
            await asyncio.sleep(wait_s)

    async def _post(
        self, service: str, player: str, device: PushDevice, stored: StoredNotice
    ) -> float | None:
        """Makes one try. Returns the seconds to wait before another, or None if there is to be no other."""
        ttl_s = (_expiry(stored) - await self._database.now()) // 1000
        notice = await _with_name(self._players, stored.notice)
        if ttl_s <= 0 or notice is None or not await self._may_receive(player, device):
            return None
        reply = await webpush.post(service, device, notice, await self.signing_key(), ttl_s)
        if reply.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            await self._store.remove_device(player, device.endpoint)
        return reply.retry_after_s if reply.is_temporary else None

    async def _may_receive(self, player: str, device: PushDevice) -> bool:
        """It is asked before every try. A device that a private server has shut out is removed."""
        if (check := self._context.pass_check) and not await check.is_welcome(device.admitted_as or ""):
            await self._store.remove_device(player, device.endpoint)
        return device in await self._store.devices(player) and (await self._players.profile(player)).welcome


def _expiry(stored: StoredNotice) -> int:
    """When a push of the notice stops being worth delivering."""
    expiry = stored.at + stored.notice.fresh_s * 1000
    return min(expiry, getattr(stored.notice, "closes", expiry))


async def _with_name(players: PlayerStore, notice: Notice) -> Notice | None:
    """Adds the name of the player that a notice is about, or returns None if they are banned or deleted.

    Stored notices hold only ids, so that no rename or deletion has to rewrite them.
    """
    if (id := getattr(notice, "player", None)) is None:
        return notice
    profile = await players.profile(id)
    return replace(notice, name=profile.player.name) if profile.welcome else None
