"""Applies changes to a room's settings, and works out the settings in effect for a race."""

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from samedeal.protocol.settings import Settings, SettingsChanges
from samedeal.race.occasions import Policy
from samedeal.rules.games import GAMES, game_named


def changed(settings: Settings, changes: SettingsChanges) -> Settings:
    """Applies `changes`, and normalises the game's name and the seed."""
    settings = replace(settings, **msgspec.to_builtins(changes))
    if changes.watching is not UNSET:
        settings = replace(settings, live_chosen=True if changes.watching == "live" else UNSET)
    seed = "" if settings.seed is None else str(settings.seed).strip()
    return replace(settings, game=game_named(settings.game).id, seed=seed or None)


def in_effect(settings: Settings, policy: Policy) -> Settings:
    """The settings that a race starts with, and that clients are shown.

    A room stores what its host asked for, so that the default can follow a change of game or deal.
    """
    if settings.watching != "live":
        return settings
    ranks = settings.seed is None and not settings.hints and policy.ranks_in_public
    if ranks and GAMES[settings.game].dealt_face_down:
        return settings if settings.live_chosen is True else replace(settings, watching="delayed")
    return replace(settings, live_chosen=UNSET) if settings.live_chosen is True else settings


def same_race(one: Settings, other: Settings) -> bool:
    """Whether players who were ready under one of these settings stay ready under the other."""
    return replace(one, public=other.public) == other
