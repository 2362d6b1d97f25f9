"""Clubs and their members. Higher features ask `of_member` or `of_organiser` before they do anything."""

import contextlib
import re
import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import resources
from typing import Final, NamedTuple

import msgspec

from samedeal import timers
from samedeal.errors import Refused
from samedeal.features.accounts import ScopeStore, random_letters, scope_key
from samedeal.features.clubs.model import Club
from samedeal.features.games import ERASE_JOB
from samedeal.protocol import clubs as api
from samedeal.race.names import ID_LENGTH, ID_LETTERS
from samedeal.race.occasions import club_scope
from samedeal.runtime.bus import AsyncEvent, Bus
from samedeal.runtime.jobs import Jobs
from samedeal.runtime.results import EXCLUDED, RESULTS_PREFIX
from samedeal.storage.confirmed import confirmed
from samedeal.storage.database import Database, Script, Value

_SECRET_LENGTH: Final = 16
_INVITE: Final = re.compile(f"[{ID_LETTERS}]{{{ID_LENGTH + _SECRET_LENGTH}}}")
_CHANGE: Final = Script(resources.files(__package__).joinpath("change.lua").read_text())
_REFUSALS: Final = {
    b"no_club": api.NoSuchClub(),
    b"no_member": api.NoSuchMember(),
    b"dead_invite": api.DeadInvite(),
    b"removed": api.RemovedFromClub(),
    b"last_organiser": api.LastOrganiser(),
}


class Membership(msgspec.Struct, frozen=True):
    """What a club keeps of anyone who is or was in it."""

    since: int
    """When they joined, or when they left."""
    organiser: bool = False
    calendar_key: str = ""
    barred_from: str = ""
    """The invite that was in use when an organiser removed them."""


class Roll(NamedTuple):
    members: dict[str, Membership]
    """Longest standing first."""
    former: dict[str, Membership]


@dataclass(frozen=True)
class ClubChanged(AsyncEvent):
    """A club's settings changed, a member left, or it was deleted. It is published at least once."""

    club: str


@dataclass(frozen=True)
class ClubDeleted(AsyncEvent):
    """A club is gone, so its data can be erased. It is published at least once."""

    club: str


class ClubStore:
    JOB: Final = "club"

    def __init__(self, database: Database, jobs: Jobs, bus: Bus) -> None:
        self._bus = bus
        self._database = database
        self._jobs = jobs
        self._scopes = ScopeStore(database)

    async def get(self, id: str) -> Club | None:
        held = await self._database.redis.hgetall(_club(id))
        fields = {field.decode(): msgspec.json.decode(value) for field, value in held.items()}
        return msgspec.convert(fields, Club) if fields else None

    async def is_kept(self, id: str) -> bool:
        """Whether the club exists, and would after a failover."""
        return bool(await confirmed(self._database, "EXISTS", _club(id)))

    async def of_member(self, id: str, player: str | None) -> Club:
        if not await self._scopes.admits(club_scope(id), player) or (club := await self.get(id)) is None:
            raise Refused(api.NoSuchClub())
        return club

    async def of_organiser(self, id: str, player: str) -> Club:
        club = await self.of_member(id, player)
        held = await self._database.redis.hget(_members(id), player)
        if held is None or not _decode(held).organiser:
            raise Refused(api.NotClubOrganiser())
        return club

    async def of_player(self, player: str) -> list[Club]:
        ids = map(bytes.decode, await self._database.redis.smembers(_clubs_of(player)))
        clubs = [club for id in ids if (club := await self.get(id))]
        return sorted(clubs, key=lambda club: (club.name.casefold(), club.id))

    async def invited_by(self, typed: str) -> Club:
        """The club whose invite was typed or pasted, by itself or in a link."""
        invite = "".join(_INVITE.findall(typed.lower())[-1:])
        club = await self.get(invite[:ID_LENGTH])
        if club is None or not secrets.compare_digest(club.invite, invite):
            raise Refused(api.DeadInvite())
        return club

    async def roll(self, id: str) -> Roll:
        return Roll(await self._memberships(_members(id)), await self._memberships(_former(id)))

    async def size(self, id: str) -> int:
        return int(await self._database.redis.hlen(_members(id)))

    async def admit(
        self, club: Club, player: str, most_members: int, most_clubs: int, *, founder: bool
    ) -> None:
        """A founder brings the club into being."""
        membership = _encode(Membership(await self._database.now(), founder, random_letters(_SECRET_LENGTH)))
        args: list[Value] = [membership, _encode(club.invite), most_members, most_clubs]
        fields = _fields(msgspec.structs.asdict(club)) if founder else []
        match await self._change(club.id, "admit", [player], *args, *fields):
            case b"club_full":
                raise Refused(api.ClubFull(most_members))
            case b"too_many_clubs":
                raise Refused(api.TooManyClubs(most_clubs))

    async def amend(self, id: str, changes: Mapping[str, object]) -> None:
        async with self._changing(id):
            await self._change(id, "amend", [], *_fields(changes))

    async def move_room(self, club: Club, code: str) -> str:
        """The code of the club's room: `code`, unless someone else has replaced `club.room` first."""
        held = await self._change(club.id, "move_room", [], _encode(club.room), _encode(code))
        return msgspec.json.decode(held, type=str)

    async def set_role(self, id: str, player: str, *, organiser: bool) -> None:
        await self._change(id, "set_role", [player], int(organiser))

    async def remove(self, club: Club, player: str, *, barred: bool) -> None:
        former = Membership(await self._database.now(), barred_from=club.invite if barred else "")
        async with self._changing(club.id):
            await self._change(club.id, "remove", [player], _encode(former))

    async def review(self, id: str) -> None:
        """Sees to what a member's ban, or its lifting, means for the club."""
        async with self._changing(id):
            await self._change(id, "keep_an_organiser", [])

    async def delete(self, id: str) -> None:
        async with self._changing(id):
            while await self._change(id, "delete", list((await self.roll(id)).members)) == b"stale":
                pass

    async def tell(self, id: str) -> None:
        await self._bus.publish(ClubChanged(id))
        if not await self.is_kept(id):
            await self._bus.publish(ClubDeleted(id))
            await self._jobs.schedule(ERASE_JOB, "", await self._database.now())

    @contextlib.asynccontextmanager
    async def _changing(self, id: str) -> AsyncIterator[None]:
        """If we are cut off after the change, a due job tells the other features of it."""
        await self._jobs.schedule(self.JOB, id, await self._database.now() + timers.JOB_LEASE_MS)
        yield
        await self._jobs.schedule(self.JOB, id, await self._database.now())

    async def _change(self, id: str, change: str, players: Sequence[str], *args: Value) -> bytes:
        keys = [_club(id), scope_key(club_scope(id)), _members(id), _former(id), EXCLUDED]
        answer: bytes = await self._database.run(
            _CHANGE, [*keys, *map(_clubs_of, players)], [change, id, *players[:1], *args], replicated=True
        )
        if answer in _REFUSALS:
            raise Refused(_REFUSALS[answer])
        return answer

    async def _memberships(self, key: str) -> dict[str, Membership]:
        held = (
            (id.decode(), _decode(each)) for id, each in (await self._database.redis.hgetall(key)).items()
        )
        return dict(sorted(held, key=lambda pair: (pair[1].since, pair[0])))


_encode = msgspec.json.encode
_decode = msgspec.json.Decoder(Membership).decode


def new_club_id() -> str:
    return random_letters(ID_LENGTH)


def new_invite(club: str) -> str:
    return club + random_letters(_SECRET_LENGTH)


def _fields(values: Mapping[str, object]) -> list[Value]:
    return [word for field, value in values.items() for word in (field, _encode(value))]


def _club(id: str) -> str:
    """A hash of a club's fields."""
    return f"{RESULTS_PREFIX}club:{id}"


def _members(id: str) -> str:
    """A hash from a player to their membership. The club's circle has the same players."""
    return f"{RESULTS_PREFIX}members:{id}"


def _former(id: str) -> str:
    return f"{RESULTS_PREFIX}former:{id}"


def _clubs_of(player: str) -> str:
    """A set of clubs' ids."""
    return f"{RESULTS_PREFIX}clubs:{player}"
