"""What an operator does about players, rooms and results. Each can be run again if it was cut off."""

from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Final, NamedTuple

from samedeal.errors import Refused
from samedeal.features.accounts import Player, PlayerService, PlayerStore, Profile
from samedeal.features.admin.log import ActLog
from samedeal.features.admin.owners import OwnerStore
from samedeal.features.admin.rooms import command_room
from samedeal.features.admin.strikes import ExclusionStore
from samedeal.protocol.moderation import AmbiguousPlayer, DidNotPlay, UnknownPlayer, UnknownRace
from samedeal.race import membership
from samedeal.race.codes import read_code
from samedeal.race.names import name_key
from samedeal.race.results import Outcome, Result
from samedeal.race.scoring import outcome_id
from samedeal.runtime.results import ResultStore
from samedeal.transport.context import Context

_AT_ONCE: Final = 200


class Listed(NamedTuple):
    """One player's part in one race."""

    result: Result
    outcome: Outcome
    profile: Profile
    void: bool


class Moderation:
    def __init__(self, context: Context, by: str | None = None) -> None:
        """`by` is the owner who acts, or None for the command."""
        database = context.database
        self.log = ActLog(database, by)
        self.owners = OwnerStore(database)
        self._context = context
        self.players = PlayerStore(database)
        self._results = ResultStore(database)
        self._projections = context.node.projections
        self._changes = PlayerService(context)
        self._exclusions = ExclusionStore(database)

    async def named(self, who: str, *, deleted_too: bool = False) -> Profile:
        """The player with this id or name."""
        id = name_key(who)
        profiles = (await self.players.profiles([id, await self.players.holder(who)])).values()
        found = [profile for profile in profiles if not profile.deleted or (deleted_too and profile.banned)]
        if not found:
            raise Refused(UnknownPlayer(repr(who)))
        if len(found) > 1:
            # Otherwise a cheat could take a rival's id as a name, and have the rival banned.
            namesake = next(profile.player.id for profile in found if profile.player.id != id)
            raise Refused(AmbiguousPlayer(repr(who), namesake))
        return found[0]

    async def with_id(self, id: str) -> Profile:
        if (profile := (await self.players.profiles([id]))[id]).deleted:
            raise Refused(UnknownPlayer(repr(id)))
        return profile

    async def find(self, text: str) -> list[Profile]:
        """The players with `text` in their name, or as their id."""
        ids, found = list({name_key(text), *await self.players.search(text)}), list[Profile]()
        for start in range(0, len(ids), _AT_ONCE):
            found += (await self.players.profiles(ids[start : start + _AT_ONCE])).values()
        return sorted(
            (each for each in found if not each.deleted), key=lambda each: each.player.name.casefold()
        )

    async def void(self, race: str, who: str | None, *, void: bool) -> list[Listed]:
        """Strikes off, or puts back, one player's outcome in a race or everyone's. Returns those meant."""
        result = await self._results.of_race(race)
        if result is None or not result.outcomes:
            raise Refused(UnknownRace(repr(race)))
        player = None if who is None else (await self.named(who)).player.id
        outcomes = {id: outcome for id, outcome in result.played.items() if player in (None, id)}
        if not outcomes:
            raise Refused(DidNotPlay(repr(who)))
        await self._exclusions.change(
            [outcome_id(race, outcome.seat) for outcome in outcomes.values()], excluded=void
        )
        for id in outcomes:
            await self.log.note("void" if void else "unvoid", id, race)
        return [await self._listed(result, id) for id in outcomes]

    async def ban(self, player: str, *, banned: bool) -> None:
        async with self._changes.to(player):
            await self._exclusions.change([player], excluded=banned)
            await self.log.note("ban" if banned else "unban", player)

    async def rename(self, player: str, name: str) -> str:
        async with self._changes.to(player):
            name = await self.players.impose_name(player, name)
            await self.log.note("rename", player)
        await self._context.database.compact()
        return name

    async def release(self, player: Player) -> str:
        async with self._changes.to(player.id):
            name = await self.players.release_name(player)
            await self.log.note("release", player.id)
        return name

    async def delete(self, player: str) -> None:
        """Races that others ran too are theirs as well, and stay, with no name on this player's seat."""
        async with self._changes.to(player):
            await self._exclusions.forget_identity(player)
            await self.owners.change(player, owner=False)
            await self.log.note("delete", player)
        await self._context.database.compact()

    async def make_owner(self, player: str, *, owner: bool) -> None:
        await self.owners.change(player, owner=owner)
        await self.log.note("owner" if owner else "unowner", player)

    async def link_back(self, player: str) -> str:
        """A recovery code that works once."""
        code = await self.players.lend_recovery(player)
        await self.log.note("link", player)
        return code

    async def close(self, room: str) -> str:
        """Takes a code or a link, and gives the code."""
        await command_room(self._context, code := read_code(room), lambda room, now: membership.close(room))
        await self.log.note("close", subject=code)
        return code

    async def distrust_boards(self) -> None:
        """Makes a rebuild due."""
        await self._exclusions.new_generation()
        await self.log.note("rebuild")

    def rebuild(self) -> AsyncIterator[tuple[int, int]]:
        return self._projections.rebuild()

    async def history(self, player: str) -> AsyncIterator[Listed]:
        """Newest first."""
        async for result in self._all_of(player):
            yield await self._listed(result, player)

    async def some_history(self, player: str, skip: int, count: int) -> tuple[int, list[Listed]]:
        """How many races a player has, and some of them."""
        total, results = await self._results.history(player, skip, count, await self._results.scopes(player))
        return total, [await self._listed(result, player) for result in results]

    async def flagged(self) -> AsyncIterator[Listed]:
        """Impossibly fast wins that still count, newest first."""
        async for result in _every(self._results.flagged):
            for player, outcome in result.played.items():
                if outcome.impossibly_fast:
                    listed = await self._listed(result, player)
                    if listed.profile.welcome and not listed.void:
                        yield listed

    async def _all_of(self, player: str) -> AsyncIterator[Result]:
        scopes = await self._results.scopes(player)
        async for result in _every(partial(self._results.history, player, scopes=scopes)):
            yield result

    async def _listed(self, result: Result, player: str) -> Listed:
        outcome = result.played[player]
        void = bool(await self._results.excluded([outcome_id(result.race, outcome.seat)]))
        return Listed(result, outcome, (await self.players.profiles([player]))[player], void)


async def _every(some: Callable[[int, int], Awaitable[tuple[int, list[Result]]]]) -> AsyncIterator[Result]:
    skip = 0
    while results := (await some(skip, _AT_ONCE))[1]:
        skip += len(results)
        for result in results:
            yield result
