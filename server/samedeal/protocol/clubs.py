"""Clubs: their members, their room and their calendar."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from samedeal.errors import Forbidden, Malformed, NotFound, OverLimit, Reason
from samedeal.protocol.base import Document, Request, Route, Text, Word
from samedeal.protocol.rooms import RoomCode
from samedeal.protocol.settings import GameId
from samedeal.solver.difficulty import Difficulty


class Rhythm(Struct, frozen=True):
    """A time that comes round again, on the clocks of the club's zone."""

    weekday: Annotated[int, Meta(ge=0, le=6)] | None
    """0 is Monday. Null for every day."""
    hour: Annotated[int, Meta(ge=0, le=23)]
    minute: Annotated[int, Meta(ge=0, le=59)] = 0


class ClubId(Struct):
    club: str


class ClubInvite(ClubId):
    invite: str
    """Whoever has it can join, at `/join/INVITE`."""


class CreateClub(Request[ClubInvite], tag="create_club"):
    """The sender is its first organiser."""

    name: Text
    timezone: Word
    """Such as `Europe/Berlin`."""
    game: Word = "trigon"
    rhythm: Rhythm | None = Rhythm(None, 0)
    """When rounds open by themselves. Unless it is null, the first opens at once."""


class JoinClub(Request[ClubId], tag="join_club"):
    """Changes nothing for a member."""

    invite: Text
    """The invite, or a link that holds it."""


class ConfigureClub(Request[None], tag="configure_club"):
    """Organisers only. What is left out stays as it is."""

    club: Word
    name: Text | UnsetType = UNSET
    timezone: Word | UnsetType = UNSET
    game: Word | UnsetType = UNSET
    difficulty: Difficulty | UnsetType | None = UNSET
    """Of the rounds that open by themselves. Null is the game's default."""
    rhythm: Rhythm | UnsetType | None = UNSET
    """When rounds open by themselves. Each is open until the next."""
    night: Rhythm | UnsetType | None = UNSET
    """When the club meets in its room."""


class SetRole(Request[None], tag="set_role"):
    """Organisers only."""

    club: Word
    player: Word
    role: Literal["organiser", "member"]


class RemoveMember(Request[None], tag="remove_member"):
    """A member may remove themself, and an organiser anyone, who then needs a newer invite to come back.

    If the last organiser goes, the member of longest standing becomes one. If the last member goes, so does
    the club.
    """

    club: Word
    player: Word


class MoveMember(Request[None], tag="move_member"):
    """Organisers only. One member gets another's role and history in this club, and that other leaves it."""

    club: Word
    player: Word
    """A member, or a former one."""
    to: Word
    """Not the sender."""


class UndoMemberMove(Request[None], tag="undo_member_move"):
    """Organisers only. A player has their history back, and their place if the move took that too."""

    club: Word
    player: Word


class MergeDuplicate(Request[None], tag="merge_duplicate"):
    """The sender takes the place and history, in each club, of another player who is the same person."""

    token: Text
    """That player's."""


class ReplaceInvite(Request[ClubInvite], tag="replace_invite"):
    """Organisers only. The old invite stops working."""

    club: Word


class DeleteClub(Request[None], tag="delete_club"):
    """Organisers only."""

    club: Word


class OpenClubRoom(Request[RoomCode], tag="club_room"):
    """Finds the club's room, or opens it. Then `join`."""

    club: Word


class ClubLine(Struct):
    id: str
    name: str
    game: GameId
    members: int


class ClubList(Struct):
    clubs: list[ClubLine]


class ListClubs(Route[ClubList]):
    """The viewer's clubs."""

    path = "/api/clubs"


class Invitation(Struct):
    name: str
    game: GameId
    members: int
    club: str | None
    """Null unless the viewer is a member already."""


class ReadInvitation(Route[Invitation]):
    """What an invite leads to."""

    path = "/api/invites/{invite}"
    invite: str


class ReadCalendar(Route[Document], kw_only=True):
    """The club's nights, for a member or for a calendar app that has a member's `key`."""

    path = "/api/clubs/{club}/calendar.ics"
    access = "link"
    club: str
    key: str | None = None


class NoSuchClub(NotFound, frozen=True):
    text = "There is no such club, or you are not a member of it."


class NoSuchMember(NotFound, frozen=True):
    text = "That player is not a member of the club."


class DeadInvite(NotFound, frozen=True):
    text = (
        "This invite does not work: it was replaced or mistyped, or the club was deleted. Ask for a new one."
    )


class RemovedFromClub(Forbidden, frozen=True):
    text = "You were removed from this club, and need a newer invite to come back."


class PlaceMoved(Forbidden, frozen=True):
    text = (
        "Your place in this club has moved to another player. Play as them, or ask an organiser to undo it."
    )


class BadMemberMove(Forbidden, frozen=True):
    text = "A history can move only to another member, and not to the organiser who moves it."


class PlayedBeforeMove(Forbidden, frozen=True):
    text = "You have already had your attempt at this round, under your earlier name."


class NoLongerInClub(Reason, frozen=True):
    code = "kicked"
    text = "You are no longer a member of the club that this belongs to."


class NotClubOrganiser(Forbidden, frozen=True):
    text = "Only an organiser of the club can do that."


class LastOrganiser(Forbidden, frozen=True):
    text = "A club needs an organiser. Make someone else one first."


class BadClubName(Malformed, frozen=True):
    text = "A club's name has 1 to {most} characters."
    most: int


class UnknownZone(Malformed, frozen=True):
    text = "There is no time zone called {zone}. Give one such as Europe/Berlin."
    zone: str


class ClubFull(OverLimit, frozen=True):
    text = "This club is full: it may have {most} members."
    most: int


class TooManyClubs(OverLimit, frozen=True):
    text = "You may be in {most} clubs at most. Leave one first."
    most: int
