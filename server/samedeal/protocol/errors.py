"""How a refusal is sent, and the reasons that belong to no feature."""

from typing import Self

from msgspec import Struct
from msgspec.structs import asdict

from samedeal.errors import Forbidden, Malformed, NotFound, OverLimit, Reason, Refused, TryAgain


class Refusal(Struct, kw_only=True):
    text: str
    """In English, and fit to show."""
    reason: str
    """One of the reasons, for a client that has its own words."""
    params: dict[str, str | int]
    """What the reason's text has in braces."""

    @classmethod
    def of(cls, refused: Refused, **fields: object) -> Self:
        reason = refused.reason
        name = refused.code if reason is None else str(reason.__struct_config__.tag)
        return cls(text=refused.text, reason=name, params={} if reason is None else asdict(reason), **fields)


class Error(Refusal, tag="error", kw_only=True):
    """Answers a request that was turned down, and changed nothing."""

    id: int
    """0 if the message could not be read."""
    code: str


class HttpError(Refusal, kw_only=True):
    """The body of any answer with a status of 400 or more."""

    error: str
    """The reason's code."""


class NotMsgpack(Malformed, frozen=True):
    text = "A message is one msgpack map, in a binary frame."


class BadMessage(Malformed, frozen=True):
    text = "Bad message: {detail}"
    detail: str


class MessageTooLarge(OverLimit, frozen=True):
    text = "A message may have {most} bytes at most."
    most: int


class MessageTooDeep(OverLimit, frozen=True):
    text = "A message may nest {most} deep at most."
    most: int


class BadChoice(Malformed, frozen=True):
    text = "The parameter {name} can be {choices}, or left out."
    name: str
    choices: str


class BadNumber(Malformed, frozen=True):
    text = "The parameter {name} is a whole number from {least} to {most}."
    name: str
    least: int
    most: int


class BadParameter(Malformed, frozen=True):
    text = "The parameter {name} is missing, or cannot be read."
    name: str


class HelloFirst(Reason, frozen=True):
    code = "hello_first"
    text = "Say hello first."


class NameFirst(Reason, frozen=True):
    code = "name_first"
    text = "Pick a name first."


class NoSuchRoute(NotFound, frozen=True):
    text = "There is no such route."


class WrongMethod(Reason, frozen=True):
    code = "get_only"
    text = "This route does not take that method. Changes go over the socket."


class ForeignPage(Forbidden, frozen=True):
    text = "That page is not this server's. Behind a proxy, see --origin."


class OutOfReach(TryAgain, frozen=True):
    text = "The server cannot reach its data. Try again."


class TookTooLong(TryAgain, frozen=True):
    text = "The server took too long over that. Try again."


class NotReady(TryAgain, frozen=True):
    text = "The server cannot save moves just now."


class SolverStopped(TryAgain, frozen=True):
    text = "The computer could not finish working that out. Try again."


class ServerFault(Reason, frozen=True):
    code = "internal"
    text = "Something went wrong on the server. Nothing was lost."


class TooManyConnections(OverLimit, frozen=True):
    text = "Too many connections from your network."


class RateLimited(OverLimit, frozen=True):
    seconds: int


class TooManyReads(RateLimited, frozen=True):
    text = "Too many requests from your network. Try again in {seconds} s."


class TooManyNames(RateLimited, frozen=True):
    text = "Too many new names from your network. Try again in {seconds} s."


class TooManyRooms(RateLimited, frozen=True):
    text = "Too many new rooms from your network. Try again in {seconds} s."


class TooManyWrongCodes(RateLimited, frozen=True):
    text = "Too many wrong codes from your network. Try again in {seconds} s."


class TooManyChats(RateLimited, frozen=True):
    text = "You are chatting too fast. Try again in {seconds} s."


class TooManyStarts(RateLimited, frozen=True):
    text = "You are starting races too fast. Try again in {seconds} s."


class TooManyReplays(RateLimited, frozen=True):
    text = "Too many replays for your network. Try again in {seconds} s."


class TooMuchSolving(RateLimited, frozen=True):
    text = "You have kept the computer busy. Try again in {seconds} s."
