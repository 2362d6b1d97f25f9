"""Being told: what waits for a player, and Web Push."""

from typing import ClassVar, TypeAlias

from msgspec import Struct

from samedeal.protocol.base import Request, Route, Text
from samedeal.protocol.settings import GameId


class _Notice(Struct, frozen=True, kw_only=True, tag_field="kind"):
    is_news: ClassVar[bool] = False
    """Whether it stays on the home page once told. Whatever can stop being true is asked for afresh."""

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
    """A club's round has closed."""

    is_news = True
    club: str


class RacingNow(_FromPlayer, frozen=True, kw_only=True, tag="racing_now"):
    """Someone is in a club's room."""

    club: str


class YourTurn(_FromPlayer, frozen=True, kw_only=True, tag="your_turn"):
    """A friend has sent you a round."""


class TurnResult(_FromPlayer, frozen=True, kw_only=True, tag="turn_result"):
    """A round between you and a friend has closed."""

    is_news = True


class HeatReady(_Notice, frozen=True, kw_only=True, tag="heat_ready"):
    """You have a heat to race."""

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
    """You have yet to finish today's attempt."""

    game: GameId
    streak: int


Notice: TypeAlias = (
    NewRound
    | LastCall
    | RoundResult
    | RacingNow
    | YourTurn
    | TurnResult
    | HeatReady
    | TournamentResult
    | ChallengeAnswered
    | DailyToPlay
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
