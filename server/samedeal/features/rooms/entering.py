"""Requests that open a room or lead into one."""

from typing import Any

import msgspec
from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.race import codes, lobby, membership
from samedeal.race import events as ev
from samedeal.race.daily import daily_settings, day_of
from samedeal.race.settings import Settings
from samedeal.rules.games import GAMES, game_named
from samedeal.transport import wire
from samedeal.transport.session import Link


async def create(link: Link, request: wire.Create) -> dict[str, Any]:
    entrants = [await _entrant(link)]
    settings = Settings()
    if request.ghost is not None:
        race = await link.hall.node.ledger.race(request.ghost.race)
        entrants.append(lobby.ghost_of(race, request.ghost.seat))
        # A ghost's win must not cut short someone who only wants to see how close they get.
        settings = replace(race.settings, grace=None, countdown=settings.countdown, public=False)
        settings = replace(settings.changed(request.settings), game=race.game.id, seed=race.started.deal)
    else:
        settings = settings.changed(request.settings)
    link.hall.allowances.rooms.spend(link.address)
    return {"code": await link.hall.node.rooms.open(entrants, settings, await typed_deal(link, settings))}


async def daily(link: Link, request: wire.Daily) -> dict[str, Any]:
    node, entrant, game = link.hall.node, await _entrant(link), game_named(request.game)
    day = day_of(node.clock.now())
    if (code := await node.daily.claimed(game, day, entrant.id)) is None:
        link.hall.allowances.rooms.spend(link.address)
        # The room comes first, so that a claim always has one. If the claim is lost, it idles out unstarted.
        opened = await node.rooms.open([entrant], daily_settings(game), None, day)
        code = await node.daily.claim(game, day, entrant.id, opened)
    async with node.rooms.hold(code) as live:
        await live.command(lambda room, now: lobby.begin_daily(room, entrant.id))
        await node.rooms.finish_chores(live)
    return {"code": code}


async def appraise(link: Link, request: wire.Appraise) -> dict[str, Any]:
    deal = await typed_deal(link, Settings().changed({"game": request.game, "seed": request.seed}))
    if deal is None:
        raise Refused("unreadable", "A seed is a deal number or a phrase; this one is empty.")
    return msgspec.structs.asdict(deal)


async def join(link: Link, request: wire.Join) -> dict[str, Any]:
    entrant, limits = await _entrant(link), link.hall.limits
    async with link.hall.find(request.room, link.address, entrant.id) as live:
        # Members have room to spare, so that a race at the limit can still be rejoined.
        lobby.check_not_worn_out(
            live.room, limits.events_per_room * (2 if entrant.id in live.room.members else 1)
        )
        if link.visit is not None and link.visit.is_member and link.visit.gallery.live is live:
            link.exit()  # Or its own earlier join would be told that it had been replaced.
        await link.hall.node.directory.keep_watch_key(live.room.key, live.room.code)
        claim = link.new_claim(request.tab)
        await live.command(
            lambda room, now: membership.join(
                room, entrant, claim.tab, claim.link, resume=request.resume, most=limits.racers_per_room
            ),
        )
        link.enter(live, request.have, claim, knows_code=True)
        return {"code": live.room.code, "key": live.room.key}


async def watch(link: Link, request: wire.Watch) -> dict[str, Any]:
    hall, code = link.hall, request.room
    if request.key is not None:
        code = await hall.node.directory.code_behind(request.key)
    async with hall.find(code or "", link.address, link.player.id if link.player else None) as live:
        if request.key not in (None, live.room.key):
            raise codes.no_room()
        membership.check_may_watch(live.room)
        if hall.spectators(live) >= hall.limits.spectators_per_room:
            raise Refused("limit", "This room has as many spectators as it can take.")
        link.enter(live, request.have, None, knows_code=request.key is None)
        return {"code": live.room.code if request.key is None else None, "key": live.room.key}


async def typed_deal(link: Link, settings: Settings) -> ev.TypedDeal | None:
    if settings.seed is None:
        return None
    link.hall.allowances.solver.spend(link.player.id if link.player else link.address)
    async with link.hall.solver_turn(link.address):
        number, verdict, winnable = await link.hall.node.dealer.appraise(GAMES[settings.game], settings.seed)
    return ev.TypedDeal(str(number), verdict, None if winnable is None else str(winnable))


async def _entrant(link: Link) -> ev.Entrant:
    """Read afresh, so that a ban or an operator's rename reaches an open connection."""
    player = link.player = await link.hall.node.players.get(link.named().id)
    return ev.Entrant(player.id, player.name, "bot" if player.bot else "person")
