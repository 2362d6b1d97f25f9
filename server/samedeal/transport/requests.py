"""What each request does. A handler gives the fields of its `ok`, or raises Refused."""

from collections.abc import Awaitable, Callable
from typing import Any, Final

from samedeal.features.players import requests as identity
from samedeal.features.rooms import entering, in_room
from samedeal.transport import wire
from samedeal.transport.session import Link

_HANDLERS: Final[dict[type, Callable[[Link, Any], Awaitable[dict[str, Any] | None]]]] = {
    wire.Hello: identity.hello,
    wire.Ping: identity.ping,
    wire.Rename: identity.rename,
    wire.NewRecovery: identity.new_recovery,
    wire.FollowResults: identity.follow_results,
    wire.Create: entering.create,
    wire.Daily: entering.daily,
    wire.Appraise: entering.appraise,
    wire.Join: entering.join,
    wire.Watch: entering.watch,
    wire.Sync: in_room.sync,
    wire.Leave: in_room.leave,
    wire.Ready: in_room.ready,
    wire.Configure: in_room.configure,
    wire.Start: in_room.start,
    wire.AddBot: in_room.add_bot,
    wire.Kick: in_room.kick,
    wire.Promote: in_room.promote,
    wire.Resign: in_room.resign,
    wire.Rematch: in_room.rematch,
    wire.Hint: in_room.hint,
    wire.Chat: in_room.chat,
}


async def answer(link: Link, request: wire.Request) -> dict[str, Any]:
    return await _HANDLERS[type(request)](link, request) or {}
