"""What a club shares: summaries to paste, reactions to results, and the webhook of its group chat."""

from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from samedeal.errors import Forbidden, Malformed, NotFound
from samedeal.protocol.base import Request, Route, Text, Word
from samedeal.protocol.rounds import Person

ChatService: TypeAlias = Literal["discord", "slack", "telegram", "ntfy"]


class Phrase(StrEnum):
    """The English that the server words by itself. The client's files translate it, as they do refusals.

    A phrase has plain values only, so it must read well with any number.
    """

    ROUND_OPEN = "A new round is open. Play by {day}, {time}."
    CARDS = "{count} of 52 cards"
    MORE = "{names} and {count} more"
    AGAINST_USUAL = "Most improved: {names}"
    FASTER = "{name} was {time} faster than usual."
    PERSONAL_BEST = "A personal best for {names}!"
    CLOSE_FINISH = "{first} beat {second} by less than {seconds} s."
    ONLY_SOLVER = "Only {name} solved it."
    NO_SOLVER = "Nobody solved it."
    ALL_SOLVED = "Everyone solved it."
    STREAK = "{name} has played for {weeks} weeks in a row."
    TO_PLAY = "Still to play: {names}"
    POINTS = "{points} pts"
    CHAMPION = "Champion: {names}"
    USUAL_CHAMPION = "Most improved of the month: {names}"
    WEEKLY_TITLES = "Players of the week: {names}"
    TEST = "This chat will get each round, its result and the month’s champions."  # noqa: RUF001


class Summary(Struct):
    text: str
    """A few lines of plain text. They name no card, move or deal number."""


class ReadRoundSummary(Route[Summary]):
    """A club's round, as it stands or as it ended."""

    path = "/api/rounds/{round}/summary"
    round: str
    language: Word = "en"


class ReadSeasonSummary(Route[Summary]):
    """A club's season, as it stands or as it ended."""

    path = "/api/clubs/{club}/seasons/{season}/summary"
    club: str
    season: Annotated[str, Meta(pattern=r"^2[0-9]{3}-(0[1-9]|1[0-2])$", max_length=7)]
    language: Word = "en"


class ReactToResult(Request[None], tag="react_to_result"):
    """Sets the sender's one reaction to a player's finished attempt at a round."""

    round: Word
    player: Word
    emoji: Word | None
    """One of those that a room has. Null takes the reaction back."""


class ResultReaction(Struct):
    player: str
    """Whose result it is."""
    emoji: str
    by: list[Person]


class ResultReactions(Struct):
    reactions: list[ResultReaction]


class ReadReactions(Route[ResultReactions]):
    """The reactions to a round's results."""

    path = "/api/rounds/{round}/reactions"
    round: str


class SetWebhook(Request[None], tag="set_webhook"):
    """Organisers only. Connects the club's group chat, in place of any other."""

    club: Word
    address: Text | UnsetType | None = UNSET
    """Null disconnects the chat. Leave it out to change only the language."""
    language: Word = "en"
    site: Annotated[str, Meta(pattern=r"^https?://[A-Za-z0-9.:/_~%\[\]-]+/\Z", max_length=200)] | None = None
    """The address of the home page, for links. A server with a `--public-url` uses that."""


class CheckWebhook(Request[None], tag="test_webhook"):
    """Organisers only. Posts a test message, and is refused if the chat does not take it."""

    order = "aside"
    club: Word


class WebhookStatus(Struct):
    service: ChatService | None
    """Null if no chat is connected."""
    language: str = "en"
    failure: int | None = None
    """The HTTP status with which the last post failed, or 0 if it got no answer."""
    stopped: bool = False
    """Whether posts have stopped, because the chat is gone or whoever connected it has left the club."""


class ReadWebhook(Route[WebhookStatus]):
    """For organisers. The address is a secret, and no route returns it."""

    path = "/api/clubs/{club}/webhook"
    club: str


class UnknownLanguage(Malformed, frozen=True):
    text = "The languages are {languages}."
    languages: str


class NoResultYet(NotFound, frozen=True):
    text = "That player has no result in this round."


class NotAWebhook(Malformed, frozen=True):
    text = "That is not the address of a Discord or Slack webhook, a Telegram chat or an ntfy topic."


class UnknownChatSite(Forbidden, frozen=True):
    text = "This server posts only to Discord, Slack, Telegram and ntfy.sh. Its owner can add another site."


class NoTelegramChat(Malformed, frozen=True):
    text = "A Telegram address ends with /sendMessage?chat_id= and the id of the chat."


class NoWebhook(NotFound, frozen=True):
    text = "No group chat is connected to this club."


class ChatUnreachable(Forbidden, frozen=True):
    text = "The chat service did not answer."


class ChatRefused(Forbidden, frozen=True):
    text = "The chat service refused the message with error {status}. Check the address."
    status: int
