"""The colour and picture that stand for a player."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from samedeal.protocol.base import Push, Request, Word

MOST_FOLLOWED: Final = 600


class Avatar(Struct, frozen=True):
    colour: Literal["sky", "coral", "lime", "violet", "mint", "pink", "orange", "blue"]
    picture: Literal[
        "cat", "dog", "fox", "bear", "panda", "rabbit", "mouse", "lion",
        "owl", "penguin", "frog", "octopus", "butterfly", "ladybird", "mushroom", "rocket",
    ]  # fmt: skip


class ChooseAvatar(Request[None], tag="choose_avatar"):
    """Those who follow the sender's avatar hear of it within a second or so."""

    avatar: Avatar


class FollowAvatars(Request[None], tag="follow_avatars"):
    """Asks for `avatars` messages about these players too. A socket follows the latest 600 that it named."""

    order = "aside"

    players: Annotated[list[Word], Meta(max_length=100)]


class Avatars(Push, tag="avatars"):
    """Sent on following players, and when one of them chooses another avatar."""

    avatars: dict[str, Avatar | None]
    """By player. Null for one who has not chosen, and equally for an id that nobody has."""
