"""Where notices are kept. One hash tag lets a script note a notice and queue its push together."""

from typing import Final

from samedeal.storage.database import PREFIX

_NOTICES: Final = PREFIX + "{notices}:"

SIGNING_KEY: Final = _NOTICES + "vapid"
"""The private key that signs pushes. Every subscription is bound to it."""
OUTBOX: Final = _NOTICES + "outbox"
"""A list of the notices that are still to be pushed, each as a player's id, a space and the letter."""


def told(player: str) -> str:
    """A sorted set of the keys of what a player has been told, by when."""
    return f"{_NOTICES}told:{player}"


def news(player: str) -> str:
    """A sorted set of the letters that a player has not dismissed, by when."""
    return f"{_NOTICES}news:{player}"


def devices(player: str) -> str:
    """A hash from each of a player's push endpoints to its device."""
    return f"{_NOTICES}devices:{player}"


def pushes(player: str) -> str:
    """How many notices have been pushed to a player in the hour since this key was made."""
    return f"{_NOTICES}pushes:{player}"
