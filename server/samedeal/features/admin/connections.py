"""Holds this node's open connections to the bans, whichever process made them."""

from samedeal.features.rooms.subscription import subscription_of
from samedeal.protocol.players import Banned
from samedeal.runtime.results import STATE, ResultStore
from samedeal.transport.context import Context


class Bans:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._results = ResultStore(context.database)
        self._generation: bytes | None = None

    async def enforce(self) -> None:
        if (generation := await self._context.database.redis.hget(STATE, "edition")) == self._generation:
            return
        sessions = [session for session in self._context.sessions if session.player is not None]
        banned = await self._results.excluded(session.named() for session in sessions)
        for session in sessions:
            session.is_banned = session.player in banned
            if session.is_banned:
                if subscription := subscription_of(session):
                    subscription.removed(Banned())
                session.close()
        self._generation = generation
