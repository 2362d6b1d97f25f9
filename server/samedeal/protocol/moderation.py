"""What an owner does. `samedeal admin` does the same, and is refused in the same words."""

from typing import Literal, TypeAlias

from msgspec import Struct

from samedeal.errors import Forbidden, Malformed, NotFound, Reason
from samedeal.protocol.base import Request, Text, Word

ActKind: TypeAlias = Literal[
    "void", "unvoid", "ban", "unban", "rename", "release", "delete", "rebuild", "owner", "unowner",
    "close", "link", "revoke", "passphrase", "back_up", "download",
]  # fmt: skip


class ClaimServer(Request[None], tag="claim_server"):
    """Makes the sender an owner, by the secret in the link that the server printed."""

    secret: Word


class VoidResult(Request[None], tag="void_result"):
    """For owners: voids one player's result in a race, or everyone's."""

    race: Word
    player: Word | None = None
    undo: bool = False


class BanPlayer(Request[None], tag="ban_player"):
    """For owners: bans a player, and excludes their results."""

    player: Word
    undo: bool = False


class RenamePlayer(Request[None], tag="rename_player"):
    """For owners."""

    player: Word
    name: Text


class ReleaseName(Request[None], tag="release_name"):
    """For owners: frees a player's name, by giving theirs a suffix."""

    player: Word


class DeletePlayer(Request[None], tag="delete_player"):
    """For owners. It cannot be undone."""

    player: Word


class MakeOwner(Request[None], tag="make_owner"):
    """For owners."""

    player: Word
    undo: bool = False


class WayBack(Struct):
    recovery: str
    """Works once, within a day, as `hello`'s `recovery`."""


class LinkBack(Request[WayBack], tag="link_back"):
    """For owners: helps a player who has lost their identity."""

    player: Word


class CloseRoom(Request[None], tag="close_room"):
    """For owners: ends the room's race, and puts everyone out for good."""

    room: Text


class RebuildBoards(Request[None], tag="rebuild_boards"):
    """For owners: has every board and rating worked out again."""


class RevokeDevice(Request[None], tag="revoke_device"):
    """For owners: shuts out a device, and the invitations made on it."""

    device: Word


class ChangePassphrase(Request[None], tag="change_passphrase"):
    """For owners: shuts out every device but the sender's, and every invitation."""

    passphrase: Text


class BackUp(Request[None], tag="back_up"):
    """For owners: answers once a backup has been made and read back."""

    order = "aside"


class NotOwner(Forbidden, frozen=True):
    text = "Only an owner of this server can do that."


class StaleClaim(Forbidden, frozen=True):
    text = "That link has been used, or has expired."


class NotOnYourself(Forbidden, frozen=True):
    text = "That would lock you out. Another owner, or samedeal admin, can do it."


class CannotClose(Forbidden, frozen=True):
    text = "That room belongs to a daily deal, a round or a tournament, and ends with its race."


class RoomClosed(Reason, frozen=True):
    code = "gone"
    text = "The server's owner has closed this room."


class UnknownPlayer(NotFound, frozen=True):
    text = "No player has the id or the name {who}."
    who: str


class AmbiguousPlayer(Malformed, frozen=True):
    text = "{who} is one player's id, and the name of player {namesake}."
    who: str
    namesake: str


class UnknownRace(NotFound, frozen=True):
    text = "No finished race has the id {race}."
    race: str


class DidNotPlay(NotFound, frozen=True):
    text = "{who} did not play in that race."
    who: str


class BackupFailed(Reason, frozen=True):
    code = "internal"
    text = "The backup failed. The earlier ones are untouched."
