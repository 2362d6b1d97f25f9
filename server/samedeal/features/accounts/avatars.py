"""Players' avatars. Each is stored once, and clients look it up by id, so no room or result has a copy."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Final

import msgspec

from samedeal.errors import Refused
from samedeal.features.accounts.store import AVATARS, player_key
from samedeal.protocol import avatars as api
from samedeal.protocol.players import UnknownToken
from samedeal.race.names import is_player_id
from samedeal.storage.database import Script, Store
from samedeal.storage.pacing import batches, give_way
from samedeal.transport.context import Service
from samedeal.transport.followers import Follower
from samedeal.transport.session import Session

_FOLLOWERS_AT_ONCE: Final = 10

# It writes nothing for a player who has been deleted meanwhile.
_CHOOSE: Final = Script("""
local player, avatars = unpack(KEYS)
if redis.call('EXISTS', player) == 0 then return 0 end
redis.call('HSET', avatars, ARGV[1], ARGV[2])
return redis.call('HINCRBY', avatars, 'version', 1)
""")


class AvatarStore(Store):
    """Stores the avatars that players have chosen. `PlayerStore.delete` removes one with its player."""

    async def choose(self, player: str, avatar: api.Avatar) -> None:
        keys, args = [player_key(player), AVATARS], [player, msgspec.json.encode(avatar).decode()]
        if not await self._database.run(_CHOOSE, keys, args, replicated=True):
            raise Refused(UnknownToken())

    async def read(self, players: Collection[str] = ()) -> tuple[int, dict[str, api.Avatar | None]]:
        """A version that changes with any avatar, and these players' avatars at that version."""
        version, *stored = await self._redis.hmget(AVATARS, ["version", *players])
        avatars = (each and msgspec.json.decode(each, type=api.Avatar) for each in stored)
        return int(version or 0), dict(zip(players, avatars, strict=True))


class _Following(Follower):
    """One session's subscription to avatars."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, None, partial(session.subscriptions.pop, _Following, None))
        self.sent: dict[str, api.Avatar | msgspec.UnsetType | None] = {}
        """What the session has been told of each player that it follows, oldest first."""
        self.version: int | None = None


class AvatarService(Service):
    """Saves a player's choice, and keeps sessions up to date with the avatars that they show.

    A session must name each id, which nobody can guess, so it cannot find out who else exists.
    """

    _store: AvatarStore

    async def choose(self, session: Session, request: api.ChooseAvatar) -> None:
        player = session.named()
        self._context.rate_limiters.names.spend(session.address)
        await self._store.choose(player, request.avatar)

    async def follow(self, session: Session, request: api.FollowAvatars) -> None:
        following = session.subscriptions.setdefault(_Following, _Following(session))
        assert isinstance(following, _Following)
        for player in filter(is_player_id, request.players):
            following.sent.pop(player, None)
            following.sent[player] = msgspec.UNSET
        following.sent = dict(list(following.sent.items())[-api.MOST_FOLLOWED :])
        following.version = None
        await self._send_changes([following])

    async def poll(self) -> None:
        """Finds the choices made on any node. While there are none, it reads one number."""
        subscriptions = (session.subscriptions.get(_Following) for session in self._context.sessions)
        if followers := [each for each in subscriptions if isinstance(each, _Following)]:
            version, _ = await self._store.read()
            if behind := [each for each in followers if each.version != version]:
                for batch in batches(behind, _FOLLOWERS_AT_ONCE):
                    await self._send_changes(batch)
                    await give_way()

    async def _send_changes(self, followers: Sequence[_Following]) -> None:
        version, avatars = await self._store.read({player for each in followers for player in each.sent})
        for each in followers:
            # One that has named more players during the read is left for the next poll.
            if each.sent.keys() <= avatars.keys():
                changes = {id: avatars[id] for id, sent in each.sent.items() if sent != avatars[id]}
                each.sent |= changes
                each.version = version
                if changes:
                    each.session.send(api.Avatars(changes))
