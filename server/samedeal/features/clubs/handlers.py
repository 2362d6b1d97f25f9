"""Making a club, joining it, and what its organisers decide."""

from msgspec import UNSET

from samedeal.features.accounts import PlayerChanged, PlayerStore, ScopeStore
from samedeal.features.clubs.model import Club, club_name, club_zone
from samedeal.features.clubs.store import ClubStore, new_club_id, new_invite
from samedeal.features.notifications import Notifier
from samedeal.protocol import clubs as api
from samedeal.rules.games import game_named
from samedeal.transport.context import Context
from samedeal.transport.session import Session
from samedeal.transport.viewer import Viewer


class ClubHandlers:
    def __init__(self, context: Context, clubs: ClubStore, notifier: Notifier) -> None:
        self._context = context
        self._clubs = clubs
        self._notifier = notifier
        self._scopes = ScopeStore(context.database)
        self._players = PlayerStore(context.database)

    async def create(self, session: Session, request: api.CreateClub) -> api.ClubInvite:
        me, id = await self._sender(session), new_club_id()
        name, zone, game = club_name(request.name), club_zone(request.timezone), game_named(request.game)
        club = Club(id, name, zone, game.id, new_invite(id), made_by=f"{me}/{request.id}")
        for made in await self._clubs.of_player(me):
            if (made.made_by, made.name) == (club.made_by, club.name) and await self._clubs.is_kept(made.id):
                return api.ClubInvite(made.id, made.invite)
        await self._admit(club, me, founder=True)
        return api.ClubInvite(club.id, club.invite)

    async def join(self, session: Session, request: api.JoinClub) -> api.ClubId:
        me, club = await self._sender(session), await self._clubs.invited_by(request.invite)
        await self._admit(club, me, founder=False)
        return api.ClubId(club.id)

    async def configure(self, session: Session, request: api.ConfigureClub) -> None:
        club = await self._organised(session, request.club)
        changes: dict[str, object] = {}
        if request.name is not UNSET:
            changes["name"] = club_name(request.name)
        if request.timezone is not UNSET:
            changes["timezone"] = club_zone(request.timezone)
        if request.game is not UNSET:
            changes["game"] = game_named(request.game).id
        if request.night is not UNSET:
            changes["night"] = request.night
        if request.rhythm is not UNSET:
            changes["rhythm"] = request.rhythm
        if any(changes[each] != getattr(club, each) for each in changes.keys() & {"rhythm", "timezone"}):
            changes["rhythm_since"] = await self._context.database.now()
        await self._clubs.amend(club.id, changes)

    async def set_role(self, session: Session, request: api.SetRole) -> None:
        club = await self._organised(session, request.club)
        await self._clubs.set_role(club.id, request.player, organiser=request.role == "organiser")

    async def remove(self, session: Session, request: api.RemoveMember) -> None:
        me = await self._sender(session)
        leaving = request.player == me
        club = await (self._clubs.of_member if leaving else self._clubs.of_organiser)(request.club, me)
        await self._clubs.remove(club, request.player, barred=not leaving)
        await self._notifier.retract(club.scope, [request.player])

    async def replace_invite(self, session: Session, request: api.ReplaceInvite) -> api.ClubInvite:
        club = await self._organised(session, request.club)
        invite = new_invite(club.id)
        await self._clubs.amend(club.id, {"invite": invite})
        return api.ClubInvite(club.id, invite)

    async def delete(self, session: Session, request: api.DeleteClub) -> None:
        club = await self._organised(session, request.club)
        await self._notifier.retract(club.scope, await self._scopes.members(club.scope))
        await self._clubs.delete(club.id)

    async def mine(self, viewer: Viewer, route: api.ListClubs) -> api.ClubList:
        clubs = await self._clubs.of_player(await viewer.player() or "")
        return api.ClubList([api.ClubLine(c.id, c.name, c.game, await self._clubs.size(c.id)) for c in clubs])

    async def invitation(self, viewer: Viewer, route: api.ReadInvitation) -> api.Invitation:
        club = await self._clubs.invited_by(route.invite)
        is_in = await self._scopes.admits(club.scope, await viewer.player())
        return api.Invitation(
            club.name, club.game, await self._clubs.size(club.id), club.id if is_in else None
        )

    async def player_changed(self, change: PlayerChanged) -> None:
        for club in await self._clubs.of_player(change.id):
            if change.deleted:
                await self._clubs.remove(club, change.id, barred=False)
            else:
                await self._clubs.review(club.id)

    async def _admit(self, club: Club, player: str, *, founder: bool) -> None:
        limits = self._context.limits
        await self._clubs.admit(
            club, player, limits.members_per_club, limits.clubs_per_player, founder=founder
        )

    async def _organised(self, session: Session, club: str) -> Club:
        return await self._clubs.of_organiser(club, await self._sender(session))

    async def _sender(self, session: Session) -> str:
        return (await self._players.get(session.named())).id
