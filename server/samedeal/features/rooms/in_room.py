"""Requests from inside a room."""

from collections.abc import Callable, Sequence
from typing import Any

from samedeal.errors import Refused
from samedeal.features.rooms.chores import new_id
from samedeal.features.rooms.entering import typed_deal
from samedeal.race import events as ev
from samedeal.race import judge, lobby, membership
from samedeal.race.room import Room
from samedeal.transport import wire
from samedeal.transport.session import Link


async def sync(link: Link, request: wire.Sync) -> None:
    if link.visit is not None:
        await link.visit.gallery.live.refresh()


async def leave(link: Link, request: wire.Leave) -> None:
    visit = link.visit
    link.exit()
    if visit is not None and visit.is_member and (player := visit.player) is not None:
        await visit.gallery.live.command(lambda room, now: membership.leave(room, player))


async def ready(link: Link, request: wire.Ready) -> None:
    await _check_may_start(link)
    await _command(link, request, lambda room, player: lobby.ready(room, player, request.ready))


async def configure(link: Link, request: wire.Configure) -> None:
    live, player = link.seated()
    await _check_may_go_on(link)
    membership.check_host(live.room, player)
    before, deal = live.room.settings, live.room.deal
    after = before.changed(request.settings)
    if (after.game, after.seed) != (before.game, before.seed):
        deal = await typed_deal(link, after)
    await _command(
        link, request, lambda room, host: lobby.configure(room, host, request.settings, deal, after)
    )


async def start(link: Link, request: wire.Start) -> None:
    await _check_may_start(link)
    await _command(link, request, lobby.call)


async def add_bot(link: Link, request: wire.AddBot) -> None:
    await _check_may_go_on(link)
    bot, most = f"bot:{new_id()}", link.hall.limits.racers_per_room
    await _command(link, request, lambda room, host: lobby.add_bot(room, host, bot, request.speed, most))


async def kick(link: Link, request: wire.Kick) -> None:
    await _command(link, request, lambda room, host: membership.kick(room, host, request.member))


async def promote(link: Link, request: wire.Promote) -> None:
    await _check_may_go_on(link)
    await _command(link, request, lambda room, host: membership.promote(room, host, request.member))


async def resign(link: Link, request: wire.Resign) -> None:
    await _command(link, request, lambda room, player: judge.retire(room, player, request.race))


async def rematch(link: Link, request: wire.Rematch) -> None:
    await _check_may_start(link)
    await _command(
        link, request, lambda room, me: lobby.rematch(room, me, request.race, is_ready=request.ready)
    )


async def hint(link: Link, request: wire.Hint) -> dict[str, Any]:
    async with link.hall.solver_turn(link.address):
        link.seated()
        assert link.coach is not None
        return await link.coach.hint(request.race)


async def chat(link: Link, request: wire.Chat) -> None:
    visit = link.visit
    if visit is None:
        raise Refused("not_in_room", "Join or watch a room first.")
    if not visit.knows_code:
        raise Refused("forbidden", "A watch-only link can read the chat, but not write in it.")
    link.hall.allowances.chats.spend(link.named().id)
    await _check_may_go_on(link)
    player = link.named()
    await visit.gallery.live.command(
        lambda room, now: membership.say(
            room, player.id, player.name, request.text, reaction=request.reaction
        ),
        ev.Requested(player.id, request.id),
    )


async def _command(
    link: Link, request: wire.Request, decide: Callable[[Room, str], Sequence[ev.Event]]
) -> None:
    live, player = link.seated()
    await live.command(lambda room, now: decide(room, player), ev.Requested(player, request.id))


async def _check_may_start(link: Link) -> None:
    """Each race costs a solved deal and a place in the archive."""
    link.hall.allowances.starts.spend(link.named().id)
    await _check_may_go_on(link)


async def _check_may_go_on(link: Link) -> None:
    """A banned player, or a room at its limit, can still finish the race under way but do nothing new."""
    if link.visit is not None:
        lobby.check_not_worn_out(link.visit.gallery.live.room, link.hall.limits.events_per_room)
    link.player = await link.hall.node.players.get(link.named().id)
