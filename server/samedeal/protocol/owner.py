"""What the owner's page reads. To anyone but an owner, these routes do not exist."""

from msgspec import Struct

from samedeal.protocol.base import Document, Page, Paged, Route, Text, Word
from samedeal.protocol.moderation import ActKind
from samedeal.protocol.players import Player
from samedeal.protocol.rooms import Phase, Status
from samedeal.protocol.settings import GameId


class OccupiedRoom(Struct):
    code: str
    game: GameId
    phase: Phase
    members: list[Player]
    closable: bool


class Overview(Struct):
    online: list[Player]
    nameless: int
    """Connections with no player."""
    rooms: list[OccupiedRoom]


class ReadOverview(Route[Overview]):
    """Who is on, and in which rooms, on every node."""

    path = "/api/admin"
    access = "owner"


class Account(Struct):
    id: str
    name: str
    bot: bool
    banned: bool
    owner: bool


class Accounts(Page):
    players: list[Account]


class FindPlayers(Paged[Accounts], kw_only=True):
    """The players with `text` in their name, or as their id."""

    path = "/api/admin/players"
    access = "owner"
    text: Text = ""


class PlayedRace(Struct):
    race: str
    at: int
    game: GameId
    player: Player
    status: Status
    ms: int
    commands: int
    void: bool


class AccountHistory(Page):
    player: Account
    races: list[PlayedRace]


class ReadAccount(Paged[AccountHistory], kw_only=True):
    """A player, banned or not, and their races."""

    path = "/api/admin/players/{player}"
    access = "owner"
    player: Word


class FlaggedWins(Struct):
    races: list[PlayedRace]


class ListFlagged(Route[FlaggedWins]):
    """The latest impossibly fast wins that still count."""

    path = "/api/admin/flagged"
    access = "owner"


class AdmittedDevice(Struct):
    id: str
    since: int
    browser: str
    """Its `User-Agent`."""
    invited: bool
    """Whether it came with a key, and not with the passphrase."""
    player: Player | None
    """Whoever last played on it."""
    yours: bool


class Devices(Struct):
    devices: list[AdmittedDevice] | None
    """Null on a server that has no passphrase."""


class ListDevices(Route[Devices]):
    """The devices that a private server has admitted, newest first."""

    path = "/api/admin/devices"
    access = "owner"


class BackupFile(Struct):
    name: str
    made: int
    size: int


class BackupFailure(Struct):
    at: int
    cause: str
    """As the system gave it, in English."""


class BackupFolder(Struct):
    folder: str
    files: list[BackupFile]
    """Newest first."""
    failure: BackupFailure | None
    """Of the last attempt."""


class ListBackups(Route[BackupFolder]):
    """The backups in this node's folder."""

    path = "/api/admin/backups"
    access = "owner"


class ReadBackup(Route[Document]):
    """One of them."""

    path = "/api/admin/backups/{name}"
    access = "owner"
    cache = "no-store"
    name: Word


class ExportResults(Route[Document]):
    """Every seat of every finished race but those of ghosts, as CSV."""

    path = "/api/admin/results.csv"
    access = "owner"
    cache = "no-store"


class ExportWorkbook(ExportResults):
    """The same as a workbook, for a spreadsheet."""

    path = "/api/admin/results.xlsx"


class LoggedAct(Struct):
    at: int
    kind: ActKind
    by: Player | None
    """Null for `samedeal admin`."""
    player: Player | None
    subject: str | None
    """A race, a room, a device or a file."""


class LoggedActs(Page):
    acts: list[LoggedAct]


class ListActs(Paged[LoggedActs]):
    """What owners and the command have done, newest first."""

    path = "/api/admin/log"
    access = "owner"
