"""Transfers a member's place and history in one club to another player, for someone who lost their device.

No result is rewritten. The club's `Transfers` say who has whose history, and every reader applies that.
So a transfer can be undone, and it gives nobody a way to sign in as the earlier player.
"""

from collections.abc import Container
from functools import partial

from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.features.accounts import PlayerStore
from samedeal.features.clubs.model import Club, Member
from samedeal.features.clubs.service import ClubService
from samedeal.features.clubs.store import ClubStore, new_secret
from samedeal.features.notifications import Notifier
from samedeal.protocol import clubs as api
from samedeal.transport.context import Service
from samedeal.transport.session import Session


class TransferService(Service):
    """Handles an organiser's transfer of a member, its undoing, and a player's merging of a duplicate."""

    _clubs: ClubStore
    _service: ClubService
    _players: PlayerStore
    _notifier: Notifier

    async def transfer(self, session: Session, request: api.MoveMember) -> None:
        me, old, new = (await self._players.get(session.named())).id, request.player, request.to
        found = await self._clubs.of_organiser(request.club, me)
        if new in (me, old):
            raise Refused(api.BadMemberMove())
        old_is_banned = bool(await self._results.excluded([old]))

        def rule(club: Club, banned: Container[str]) -> Club:
            if club.id_now(old) == new:  # The request has been sent again.
                return club
            has_history = old in club.members or old in club.transferable_former
            if not has_history or new not in club.members or old_is_banned or new in banned:
                raise Refused(api.NoSuchMember())
            return _transferred(club, old, new)

        await self._service.change(found.id, rule)
        await self._notifier.retract(found.scope, [old])

    async def undo(self, session: Session, request: api.UndoMemberMove) -> None:
        me, old = (await self._players.get(session.named())).id, request.player
        found = await self._clubs.of_organiser(request.club, me)
        await self._players.with_a_page(old)

        def rule(club: Club, _: object) -> Club:
            if old in club.members:
                return club
            if old in club.former:  # They had left before the transfer, and stay out.
                return club.without_transfer(old)
            if (holder := club.members.get(club.id_now(old))) is None:
                raise Refused(api.NoSuchMember())
            member = Member(holder.since, False, new_secret())
            most = self._limits.members_per_club
            return club.without_transfer(old).with_member(old, member, club.invite, most)

        await self._service.change(found.id, rule)

    async def merge(self, session: Session, request: api.MergeDuplicate) -> None:
        me = (await self._players.get(session.named())).id
        duplicate = (await self._players.identify(request.token)).id
        if duplicate == me:
            return
        for club in await self._clubs.of_player(duplicate):
            if me in club.members or len(await self._clubs.of_player(me)) < self._limits.clubs_per_player:
                await self._service.change(club.id, partial(_merged, duplicate, me))


def _merged(duplicate: str, player: str, club: Club, _: object) -> Club:
    """Only the holder of their history brings back a player whom an organiser has removed or replaced."""
    left = club.former.get(player)
    is_shut_out = player in club.transfers.holders or (left and left.barred_from == club.invite)
    if duplicate not in club.members or (is_shut_out and club.id_now(player) != duplicate):
        return club
    club = _transferred(club.without_transfer(player), duplicate, player)
    return replace(
        club, transfers=replace(club.transfers, duplicates=(*club.transfers.duplicates, duplicate))
    )


def _transferred(club: Club, old: str, new: str) -> Club:
    """The new player has the longer standing of the two, and is an organiser if either was."""
    both = [club.members[id] for id in (old, new) if id in club.members]
    # The calendar's key is the new player's own, since the old one may be on a lost phone.
    key = club.members[new].calendar_key if new in club.members else new_secret()
    member = Member(min(each.since for each in both), any(each.organiser for each in both), key)
    return replace(
        club,
        members=dict((new, member) if id in (old, new) else (id, each) for id, each in club.members.items()),
        former={id: left for id, left in club.former.items() if id != new},
        transfers=club.transfers.with_transfer(old, new),
    )
