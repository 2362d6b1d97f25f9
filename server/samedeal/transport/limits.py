"""What one client may ask of a node. Each default lies well above what people do."""

import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Final

from samedeal.errors import Reason, Refused
from samedeal.protocol import errors
from samedeal.protocol.passphrase import TooManyGuesses
from samedeal.transport.bucket import Bucket
from samedeal.transport.peers import UnverifiedAddress

VISITORS_PER_PROXY: Final = 20
"""All unverified addresses together get the rate limit of this many, so forging them gains little."""


def _limit(default: int, meaning: str) -> int:
    return field(default=default, metadata={"help": meaning})


@dataclass(frozen=True)
class Limits:
    message_bytes: int = _limit(4096, "Size of a client's message.")
    message_depth: int = _limit(6, "Nesting of a client's message.")
    messages_per_second: int = _limit(50, "Steady rate of one connection. A faster one is slowed.")
    message_burst: int = _limit(1000, "Messages that a connection may send at once, as after a stall.")
    hello_seconds: int = _limit(10, "Time to say hello.")
    send_buffer_bytes: int = _limit(1 << 20, "Unsent data at which a stalled reader is dropped.")
    connections_per_address: int = _limit(512, "Open sockets from one address.")
    names_per_hour: int = _limit(600, "New names, renames, avatars, recoveries and devices from one address.")
    rooms_per_hour: int = _limit(600, "New rooms from one address.")
    wrong_codes_per_hour: int = _limit(120, "Guesses at room codes from one address.")
    wrong_passphrases_per_hour: int = _limit(30, "Guesses at the passphrase from one address.")
    racers_per_room: int = _limit(16, "Places in a room, bots and ghosts included.")
    spectators_per_room: int = _limit(2000, "Spectators of one room.")
    moves_per_game: int = _limit(5000, "Moves on one board, undo included.")
    events_per_room: int = _limit(
        200_000, "Length of a room's log, after which only its current race goes on."
    )
    chats_per_minute: int = _limit(30, "Chat lines and reactions from one player.")
    starts_per_minute: int = _limit(60, "Times that one player may get ready for a race.")
    reads_per_minute: int = _limit(6000, "Requests to the other routes from one address.")
    replays_per_minute: int = _limit(300, "Replays, records and reviews read from one address.")
    solver_jobs_per_minute: int = _limit(60, "Hints, seeds and reviews to solve for one player or address.")
    devices_per_player: int = _limit(10, "Devices that get one player's pushes.")
    pushes_per_hour: int = _limit(30, "Notices pushed to one player. Later ones only show on the home page.")
    members_per_club: int = _limit(500, "Members of one club.")
    clubs_per_player: int = _limit(20, "Clubs that one player may be in.")
    open_rounds: int = _limit(20, "Rounds that one club, or one player with friends, may have open.")
    rounds_per_season: int = _limit(
        1000, "Rounds of one club in a month, after which organisers can open none."
    )


class RateLimiter:
    """Allows each address or player `count` actions in `seconds`, and forgets those that are idle."""

    def __init__(self, count: int, seconds: int, error: Callable[[int], Reason]) -> None:
        """`error` is given the seconds to wait."""
        self._count = count
        self._seconds = seconds
        self._error = error
        self._buckets: OrderedDict[str, tuple[Bucket, float]] = OrderedDict()
        ceiling = count * VISITORS_PER_PROXY
        self._unverified = Bucket(ceiling, ceiling / seconds)

    def spend(self, who: str) -> None:
        # Both are checked before either is spent, so one visitor past their limit costs the others nothing.
        self.check(who)
        now = time.monotonic()
        while self._buckets and next(iter(self._buckets.values()))[1] < now - self._seconds:
            self._buckets.popitem(last=False)
        known = self._buckets.pop(who, None)
        bucket = known[0] if known else Bucket(self._count, self._count / self._seconds)
        self._buckets[who] = bucket, now
        bucket.take()
        if isinstance(who, UnverifiedAddress):
            self._unverified.take()

    def check(self, who: str) -> None:
        """Refuses as `spend` would, but spends nothing."""
        if who in self._buckets and (bucket := self._buckets[who][0]).wait():
            raise self._refusal(bucket)
        if isinstance(who, UnverifiedAddress) and self._unverified.wait():
            raise self._refusal(self._unverified)

    def _refusal(self, bucket: Bucket) -> Refused:
        return Refused(self._error(int(bucket.wait()) + 1))


class RateLimiters:
    """One limiter for each kind of request that has a rate in `Limits`."""

    def __init__(self, limits: Limits) -> None:
        self.names = RateLimiter(limits.names_per_hour, 3600, errors.TooManyNames)
        self.rooms = RateLimiter(limits.rooms_per_hour, 3600, errors.TooManyRooms)
        self.wrong_codes = RateLimiter(limits.wrong_codes_per_hour, 3600, errors.TooManyWrongCodes)
        self.wrong_passphrases = RateLimiter(limits.wrong_passphrases_per_hour, 3600, TooManyGuesses)
        self.chats = RateLimiter(limits.chats_per_minute, 60, errors.TooManyChats)
        self.starts = RateLimiter(limits.starts_per_minute, 60, errors.TooManyStarts)
        self.reads = RateLimiter(limits.reads_per_minute, 60, errors.TooManyReads)
        self.replays = RateLimiter(limits.replays_per_minute, 60, errors.TooManyReplays)
        self.solver = RateLimiter(limits.solver_jobs_per_minute, 60, errors.TooMuchSolving)
        # Apart from the above, so that checks which a player never asked for cannot use up their hints.
        self.dead_ends = RateLimiter(limits.solver_jobs_per_minute, 60, errors.TooMuchSolving)
