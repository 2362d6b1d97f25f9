"""Requests about the connection and its player."""

from typing import Any

from samedeal.errors import Refused
from samedeal.features.players.store import Player
from samedeal.transport import wire
from samedeal.transport.session import Link


async def hello(link: Link, request: wire.Hello) -> dict[str, Any]:
    hall, players = link.hall, link.hall.node.players
    if link.player is not None:
        raise Refused("forbidden", "This connection already has a player. Open another to change.")
    player = token = recovery = None
    if request.token is not None:
        player = await players.identify(request.token)
    elif request.recovery is not None:
        hall.allowances.names.spend(link.address)
        player, token = await players.recover(request.recovery)
    elif request.name is not None:
        hall.allowances.names.spend(link.address)
        player, token, recovery = await players.register(request.name, request.bot)
    link.player = player
    link.stop_waiting_for_hello()
    if player is not None and link.visit is not None:
        # A spectator who turns out to be a racer must not go on watching their rivals.
        link.enter(link.visit.gallery.live, None, None, knows_code=link.visit.knows_code)
    return {
        "player": player and _public(player),
        "token": token,
        "recovery": recovery,
        "now": hall.node.clock.now(),
        "build": hall.build,
    }


async def ping(link: Link, request: wire.Ping) -> dict[str, Any]:
    return {"now": link.hall.node.clock.now()}


async def rename(link: Link, request: wire.Rename) -> dict[str, Any]:
    player = link.named()
    link.hall.allowances.names.spend(link.address)
    link.player = await link.hall.node.players.rename(player.id, request.name)
    return {"player": _public(link.player)}


async def new_recovery(link: Link, request: wire.NewRecovery) -> dict[str, Any]:
    return {"recovery": await link.hall.node.players.new_recovery(link.named().id)}


async def follow_results(link: Link, request: wire.FollowResults) -> None:
    link.hall.results_followers.add(link.socket)


def _public(player: Player) -> dict[str, str]:
    return {"id": player.id, "name": player.name}
