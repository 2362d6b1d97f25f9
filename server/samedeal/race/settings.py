"""Changing a room's settings."""

import msgspec
from msgspec.structs import replace

from samedeal.protocol.settings import Settings, SettingsChanges
from samedeal.rules.games import game_named


def changed(settings: Settings, changes: SettingsChanges) -> Settings:
    """With the game and the seed tidied."""
    settings = replace(settings, **msgspec.to_builtins(changes))
    seed = "" if settings.seed is None else str(settings.seed).strip()
    return replace(settings, game=game_named(settings.game).id, seed=seed or None)


def same_race(one: Settings, other: Settings) -> bool:
    """Whether someone who was ready for one is ready for the other."""
    return replace(one, public=other.public) == other
