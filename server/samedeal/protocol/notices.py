"""Notices: what waits for a player on their home page, and Web Push."""

from typing import Annotated, ClassVar, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from samedeal.errors import Forbidden, Malformed, OverLimit
from samedeal.protocol.base import Request, Route, Text
from samedeal.protocol.settings import GameId


class _Notice(Struct, frozen=True, kw_only=True, tag_field="kind"):
    is_news: ClassVar[bool] = False
    """Whether it stays on the home page once sent. Other notices are worked out on each visit."""
    fresh_s: ClassVar[int] = 86_400
    """For how long a push of it is worth delivering. A notice's `closes` can shorten that."""
    is_urgent: ClassVar[bool] = False
    """Whether a push of it should wake a phone that is saving its battery."""

    path: str
    """The page that it leads to, such as `daily`."""


class _FromPlayer(_Notice, frozen=True, kw_only=True):
    player: str
    name: str = ""
    """Looked up on delivery."""


class NewRound(_Notice, frozen=True, kw_only=True, tag="new_round"):
    """A club has a round for you to play."""

    club: str
    closes: int


class LastCall(_Notice, frozen=True, kw_only=True, tag="last_call"):
    """A round that you have not played is about to close."""

    club: str
    closes: int


class RoundResult(_Notice, frozen=True, kw_only=True, tag="round_result"):
    """A club's round has closed. It is only pushed, since the club's page has the result."""

    club: str


class SeasonResult(_Notice, frozen=True, kw_only=True, tag="season_result"):
    """A club's season is over, and has its champions. It is only pushed."""

    club: str


class RacingNow(_FromPlayer, frozen=True, kw_only=True, tag="racing_now"):
    """Someone is in a club's room."""

    fresh_s = 900
    is_urgent = True
    club: str


class YourTurn(_FromPlayer, frozen=True, kw_only=True, tag="your_turn"):
    """A friend has sent you a round."""


class TurnResult(_FromPlayer, frozen=True, kw_only=True, tag="turn_result"):
    """A round between you and a friend has closed. Whoever has just played it to its end is not told."""

    is_news = True
    outcome: Literal["won", "lost", "tied"] | UnsetType = UNSET
    """Yours. It is left out of a push, and if either game no longer counts."""


class TurnUnanswered(_Notice, frozen=True, kw_only=True, tag="turn_unanswered"):
    """A round between you and a friend has closed, and only its sender played."""

    is_news = True


class HeatReady(_Notice, frozen=True, kw_only=True, tag="heat_ready"):
    """You have a heat to race."""

    fresh_s = 60  # The longest countdown, and then the wait for a no-show.
    is_urgent = True
    tournament: str


class TournamentResult(_FromPlayer, frozen=True, kw_only=True, tag="tournament_result"):
    """`player` has won a tournament that you entered."""

    is_news = True
    tournament: str


class ChallengeAnswered(_FromPlayer, frozen=True, kw_only=True, tag="challenge_answered"):
    """Someone has raced your ghost."""

    is_news = True
    ms: int | None
    """Their time, or null if they did not finish."""
    beaten: bool
    """Whether they came ahead of the ghost."""


class DailyToPlay(_Notice, frozen=True, kw_only=True, tag="daily"):
    """You have yet to begin today's attempt."""

    game: GameId
    streak: int


class ClockRunning(_Notice, frozen=True, kw_only=True, tag="clock_running"):
    """You have begun a daily deal or a round with a friend, and can go on with it."""

    game: GameId
    occasion: Literal["daily", "round"]


Notice: TypeAlias = (
    NewRound
    | LastCall
    | RoundResult
    | SeasonResult
    | RacingNow
    | YourTurn
    | TurnResult
    | TurnUnanswered
    | HeatReady
    | TournamentResult
    | ChallengeAnswered
    | DailyToPlay
    | ClockRunning
)


class WaitingItem(Struct):
    notice: Notice
    key: str | None = None
    """Set for news, which stays until it is dismissed."""


class WaitingList(Struct):
    items: list[WaitingItem]


class ReadWaiting(Route[WaitingList]):
    """What waits for the viewer: things to do, then news, newest first."""

    path = "/api/waiting"
    access = "player"


class Dismiss(Request[None], tag="dismiss"):
    """Takes a piece of news off the sender's list, on every device."""

    key: Text


class PushKey(Struct):
    key: str
    """The `applicationServerKey` to subscribe with, in base64url."""


class ReadPushKey(Route[PushKey]):
    """The public half of the key that signs this server's pushes."""

    path = "/api/push"


Endpoint: TypeAlias = Annotated[str, Meta(max_length=2048)]


class SubscribePush(Request[None], tag="subscribe_push"):
    """Has the sender's notices pushed to a device. All but `site` comes from its PushSubscription."""

    endpoint: Endpoint
    p256dh: Text
    auth: Text
    site: Annotated[str, Meta(pattern=r"^[\w.:\[\]-]+$", max_length=253)]
    """The page's host name, by which the push service is told who is sending."""
    previous_player: Text | None = None
    """A player whose notices went to this same endpoint until now, as on a shared tablet. They stop."""


class UnsubscribePush(Request[None], tag="unsubscribe_push"):
    """Stops the pushes to one of the sender's devices."""

    endpoint: Endpoint


class UnknownPushService(Forbidden, frozen=True):
    text = "This server does not send notifications to your kind of browser. Its owner can allow that."


class BadPushKeys(Malformed, frozen=True):
    text = "Those are not the keys of a push subscription."


class TooManyDevices(OverLimit, frozen=True):
    text = "At most {most} devices can get your notifications. Turn them off on another first."
    most: int
