"""Clubs and rounds in Redis. Each is one document, which changes together with the sets that list it."""

import re
import secrets
from collections.abc import Callable, Container, Iterable
from typing import Final

from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.features.accounts import random_letters, scope_key
from samedeal.features.clubs.model import Club, Transfers
from samedeal.features.clubs.round_model import Ending, Round
from samedeal.features.clubs.tables import Settlement
from samedeal.protocol.clubs import DeadInvite, NoSuchClub, TooManyClubs
from samedeal.protocol.occasions import RoundAttempt
from samedeal.protocol.rounds import TooManyOpenRounds
from samedeal.race.names import ID_LENGTH, ID_LETTERS
from samedeal.race.results import Result
from samedeal.runtime.documents import Documents, IndexFull
from samedeal.runtime.results import RESULTS_PREFIX, ResultStore
from samedeal.storage.database import Database, confirmed

_SECRET_LENGTH: Final = 16
_INVITE: Final = re.compile(f"[{ID_LETTERS}]{{{ID_LENGTH + _SECRET_LENGTH}}}")
"""An invite is a club's id followed by a secret."""
_FRIEND_ROUNDS_KEPT: Final = 50


def new_secret() -> str:
    return random_letters(_SECRET_LENGTH)


class ClubStore:
    """Stores clubs. A club's access scope and each player's list of clubs always match its members."""

    def __init__(self, database: Database, results: ResultStore) -> None:
        self._redis = database.redis
        self._results = results
        self._clubs = Documents(database, f"{RESULTS_PREFIX}club:", Club, indexes=_club_indexes)

    async def get(self, id: str) -> Club | None:
        """Waits for the replicas, so the club is safe to act on."""
        return await self._clubs.get(id)

    async def get_many(self, ids: Iterable[str]) -> dict[str, Club]:
        """By id, for display. It does not wait for the replicas."""
        return {club.id: club for club in await self._clubs.get_many(ids)}

    async def transfers(self, id: str | None) -> Transfers:
        """There are none outside a club."""
        club = await self.get(id) if id else None
        return club.transfers if club else Transfers()

    async def of_member(self, id: str, player: str | None) -> Club:
        """For a page, or to check a request before `update`. It does not wait for the replicas."""
        club = await self._clubs.get_unconfirmed(id)
        if club is None or player not in club.members:
            raise Refused(NoSuchClub())
        return club

    async def of_organiser(self, id: str, player: str) -> Club:
        club = await self.of_member(id, player)
        club.check_organiser(player)
        return club

    async def of_player(self, player: str) -> list[Club]:
        clubs = await self._clubs.get_many(map(bytes.decode, await self._redis.smembers(_clubs_of(player))))
        return sorted(clubs, key=lambda club: (club.name.casefold(), club.id))

    async def holders_by_scope(self, player: str) -> dict[str, dict[str, str]]:
        """`Transfers.holders` for each of a player's clubs."""
        return {club.scope: club.transfers.holders for club in await self.of_player(player)}

    async def invited_by(self, typed: str) -> Club:
        """The club whose invite was typed or pasted, by itself or in a link."""
        invite = "".join(_INVITE.findall(typed.lower())[-1:])
        club = await self._clubs.get_unconfirmed(invite[:ID_LENGTH])
        if club is None or not secrets.compare_digest(club.invite, invite):
            raise Refused(DeadInvite())
        return club

    async def admit(self, id: str, player: str, most_clubs: int, add: Callable[[Club | None], Club]) -> None:
        """Stores the club that `add` makes by adding a player, unless they are in too many clubs."""

        async def change(stored: Club | None) -> Club:
            club = add(stored)
            return club.with_an_organiser(await self._results.excluded(club.members))

        try:
            await self._clubs.update_or_delete(id, change, {_clubs_of(player): most_clubs})
        except IndexFull:
            raise Refused(TooManyClubs(most_clubs)) from None

    async def update(self, id: str, rule: Callable[[Club, Container[str]], Club]) -> Club | None:
        """Applies a rule, which is given the club and its banned members, if the club exists.

        A club that is left without an organiser gets one, and a club that is left without members is deleted.
        """

        async def change(stored: Club | None) -> Club | None:
            if stored is None:
                return None
            banned = await self._results.excluded(stored.members)
            club = rule(stored, banned)
            return club.with_an_organiser(banned) if club.members else None

        return await self._clubs.update_or_delete(id, change)


class RoundStore:
    """Stores rounds, and lists them by club, season and player. `AttemptService` knows who has begun one."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._redis = database.redis
        self._rounds = Documents(database, f"{RESULTS_PREFIX}round:", Round, indexes=_round_indexes)
        self._settlements = Documents(database, f"{RESULTS_PREFIX}settled:", Settlement)

    async def get(self, id: str) -> Round | None:
        """Waits for the replicas, so the round is safe to act on.

        The lists below do not wait. They are on the same shard, so this, `settlement` or any write confirms
        what they gave.
        """
        return await self._rounds.get(id)

    async def get_many(self, ids: Iterable[str]) -> dict[str, Round]:
        """By id, for display. It does not wait for the replicas."""
        return {round.id: round for round in await self._rounds.get_many(ids)}

    async def of_result(self, result: Result) -> Round | None:
        """The round at which a race was an attempt."""
        return await self.get(result.occasion.round) if isinstance(result.occasion, RoundAttempt) else None

    async def create(self, round: Round, most_open: int) -> None:
        """Does nothing if a round has this id already."""
        limits = {_open_rounds(round.club or round.sender): most_open}
        try:
            await self._rounds.update_or_delete(round.id, lambda stored: stored or round, limits)
        except IndexFull:
            raise Refused(TooManyOpenRounds(most_open)) from None

    async def update(self, id: str, rule: Callable[[Round], Round]) -> Round | None:
        """Returns None if the round has been erased."""
        return await self._rounds.update_or_delete(id, lambda stored: stored and rule(stored))

    async def close(self, id: str, season: str | None) -> None:
        """Moves a round from the open rounds to its season, in one step and only once."""
        await self.update(id, lambda it: it if it.closed else replace(it, closed=True, season=season))

    async def open_of(self, club_or_sender: str) -> list[Round]:
        """Soonest deadline first."""
        return sorted(await self._listed(_open_rounds(club_or_sender)), key=lambda it: (it.closes, it.id))

    async def seasons(self, club: str) -> list[str]:
        """The seasons that have a closed round, newest first."""
        return sorted(map(bytes.decode, await self._redis.smembers(_seasons(club))), reverse=True)

    async def endings(self, club: str, season: str) -> list[Ending]:
        """Oldest first."""
        endings = [round.ending for round in await self._listed(_season(club, season)) if round.ending]
        return sorted(endings, key=lambda ending: (ending.at, ending.round))

    async def count(self, club: str, season: str) -> int:
        return int(await self._redis.scard(_season(club, season)))

    async def settlement(self, club: str, season: str) -> Settlement | None:
        return await self._settlements.get(f"{club}:{season}")

    async def settle(self, club: str, season: str, settlement: Settlement) -> None:
        await self._settlements.update(f"{club}:{season}", lambda _: settlement)

    async def list_for(self, player: str, round: Round) -> None:
        """Adds a round between friends to a player's list, which keeps only the latest."""
        await self._redis.zadd(_friend_rounds(player), {round.id: round.opened})
        await self._redis.zremrangebyrank(_friend_rounds(player), 0, -1 - _FRIEND_ROUNDS_KEPT)

    async def with_friends(self, player: str, count: int = _FRIEND_ROUNDS_KEPT) -> list[Round]:
        """Newest first."""
        ids = await self._redis.zrevrange(_friend_rounds(player), 0, count - 1)
        return await self._rounds.get_many(map(bytes.decode, ids))

    async def react(self, round: str, player: str, by: str, emoji: str | None) -> None:
        key, field = _reactions(round), f"{player} {by}"
        command, *args = ("HSET", field, emoji) if emoji else ("HDEL", field)
        await confirmed(self._database, command, key, *args)

    async def reactions(self, round: str) -> dict[tuple[str, str], str]:
        """By whose result it is, and who reacted."""
        stored = await self._redis.hgetall(_reactions(round))
        return {tuple(field.decode().split()): emoji.decode() for field, emoji in stored.items()}

    async def erase(self, round: Round, friends: set[str]) -> None:
        """Leaves a club's seasons to `erase_seasons`, since an interrupted erasure resumes from them."""
        await confirmed(self._database, "DEL", _reactions(round.id))
        for player in friends:
            await confirmed(self._database, "ZREM", _friend_rounds(player), round.id)
        if round.closed:
            await self._rounds.delete(round.id)
        else:
            await self._rounds.update_or_delete(round.id, lambda _: None)

    async def erase_seasons(self, club: str) -> None:
        seasons = await self.seasons(club)
        for season in seasons:
            await self._settlements.delete(f"{club}:{season}")
            await confirmed(self._database, "DEL", _season(club, season))
        await confirmed(self._database, "DEL", _seasons(club))

    async def erase_list_of(self, player: str) -> None:
        await confirmed(self._database, "DEL", _friend_rounds(player))

    async def _listed(self, index: str) -> list[Round]:
        return await self._rounds.get_many(map(bytes.decode, await self._redis.smembers(index)))


def _club_indexes(club: Club) -> set[tuple[str, str]]:
    scope = scope_key(club.scope)
    return {entry for player in club.members for entry in ((scope, player), (_clubs_of(player), club.id))}


def _round_indexes(round: Round) -> set[tuple[str, str]]:
    if round.club and round.season:
        return {(_season(round.club, round.season), round.id), (_seasons(round.club), round.season)}
    return set() if round.closed else {(_open_rounds(round.club or round.sender), round.id)}


def _clubs_of(player: str) -> str:
    """A set of club ids."""
    return f"{RESULTS_PREFIX}clubs:{player}"


def _open_rounds(club_or_sender: str | None) -> str:
    """A set of round ids."""
    return f"{RESULTS_PREFIX}open-rounds:{club_or_sender}"


def _seasons(club: str) -> str:
    """A set of months, such as 2026-12."""
    return f"{RESULTS_PREFIX}seasons:{club}"


def _season(club: str, season: str) -> str:
    """A set of round ids."""
    return f"{RESULTS_PREFIX}season:{club}:{season}"


def _friend_rounds(player: str) -> str:
    """A sorted set of round ids, by when they were sent."""
    return f"{RESULTS_PREFIX}turns:{player}"


def _reactions(round: str) -> str:
    """A hash from `PLAYER REACTOR` to an emoji."""
    return f"{RESULTS_PREFIX}reactions:{round}"
