"""Notices hold ids, and get their names on the way out, so that no rename or deletion has to rewrite them."""

from msgspec.structs import replace

from samedeal.features.accounts import PlayerStore
from samedeal.protocol.notices import Notice


async def named(players: PlayerStore, notice: Notice) -> Notice | None:
    """None if it is about a player who has been banned or deleted."""
    if (id := getattr(notice, "player", None)) is None:
        return notice
    profile = (await players.profiles([id]))[id]
    return replace(notice, name=profile.player.name) if profile.welcome else None
