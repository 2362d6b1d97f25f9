"""Players, races, devices and acts, as the owner's page lists them."""

from collections.abc import Container, Iterable
from typing import Final

from samedeal.features.accounts import DoorStore, Profile
from samedeal.features.admin.acts import Listed, Moderation
from samedeal.protocol import owner as api
from samedeal.protocol.players import Player
from samedeal.transport.context import Context
from samedeal.transport.viewer import Viewer

_MOST_FLAGGED: Final = 50


class Lists:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._moderation = Moderation(context)
        self._door = DoorStore(context.database)

    async def players(self, viewer: Viewer, route: api.FindPlayers) -> api.Accounts:
        found, owners = await self._moderation.find(route.text), await self._moderation.owners.all()
        shown = [_account(profile, owners) for profile in found[route.skip :][: route.size]]
        return api.Accounts(page=route.page, size=route.size, total=len(found), players=shown)

    async def account(self, viewer: Viewer, route: api.ReadAccount) -> api.AccountHistory:
        player = _account(await self._moderation.with_id(route.player), await self._moderation.owners.all())
        total, races = await self._moderation.some_history(route.player, route.skip, route.size)
        return api.AccountHistory(
            page=route.page, size=route.size, total=total, player=player, races=list(map(_race, races))
        )

    async def flagged(self, viewer: Viewer, route: api.ListFlagged) -> api.FlaggedWins:
        races = []
        async for listed in self._moderation.flagged():
            races.append(_race(listed))
            if len(races) == _MOST_FLAGGED:
                break
        return api.FlaggedWins(races)

    async def devices(self, viewer: Viewer, route: api.ListDevices) -> api.Devices:
        if self._context.door is None:
            return api.Devices(None)
        players = await self._door.players()
        named = await self._named(players.values())
        devices = [
            api.AdmittedDevice(
                id, each.since, each.browser, each.invited, named.get(players.get(id)), id == viewer.device
            )
            for id, each in (await self._door.devices()).items()
        ]
        return api.Devices(sorted(devices, key=lambda device: -device.since))

    async def acts(self, viewer: Viewer, route: api.ListActs) -> api.LoggedActs:
        total, acts = await self._moderation.log.latest(route.skip, route.size)
        named = await self._named(id for act in acts for id in (act.by, act.player))
        shown = [
            api.LoggedAct(act.at, act.kind, named.get(act.by), named.get(act.player), act.subject)
            for act in acts
        ]
        return api.LoggedActs(page=route.page, size=route.size, total=total, acts=shown)

    async def _named(self, ids: Iterable[str | None]) -> dict[str | None, Player]:
        profiles = await self._moderation.players.profiles(ids)
        return {id: Player(id, profile.player.name) for id, profile in profiles.items()}


def _account(profile: Profile, owners: Container[str]) -> api.Account:
    return api.Account(*profile.player, profile.banned, profile.player.id in owners)


def _race(listed: Listed) -> api.PlayedRace:
    result, outcome, profile, void = listed
    player = Player(profile.player.id, profile.player.name)
    return api.PlayedRace(
        result.race,
        result.at,
        result.settings.game,
        player,
        outcome.status,
        outcome.ms,
        outcome.commands,
        void,
    )
