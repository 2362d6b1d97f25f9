"""A bot that plays as a casual player would, through the same socket as anyone."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator
from typing import Any

from samedeal.client.client import Client, connect
from samedeal.errors import IllegalMove, Refused
from samedeal.rules.notation import write_move
from samedeal.solver.casual import CasualPlayer


async def race_for_ever(
    url: str, room: str, name: str, pace: float, passphrase: str | None = None
) -> AsyncGenerator[dict[str, Any], None]:
    """Readies in every lobby, and gives its result in every race."""
    async with connect(url, name=name, bot=True, passphrase=passphrase) as bot:
        await bot.join(room)
        try:
            while True:
                await _get_dealt_in(bot)
                race = bot.room["race"]["id"]
                with contextlib.suppress(IllegalMove):  # The race ended first.
                    await _play(bot, pace)
                await bot.request("resign", race=race)
                yield next(racer for racer in await bot.finished() if racer["id"] == bot.id)
        finally:
            with contextlib.suppress(Refused, TimeoutError):
                await asyncio.wait_for(bot.leave(), 2)


async def _get_dealt_in(bot: Client) -> None:
    def is_racing() -> bool:
        standing = bot._standing()
        return bot.room.get("phase") == "racing" and standing is not None and standing["status"] == "racing"

    def should_ready() -> bool:
        members = bot.room.get("members", ())
        # Alone in a room, a ready bot would start race after race by itself.
        is_ready = any(member["id"] == bot.id and member["ready"] for member in members)
        return bot.room.get("phase") == "lobby" and not is_ready and len(members) > 1

    while not is_racing():
        if should_ready():
            try:
                await bot.ready()
            except Refused as refusal:
                if refusal.code != "wrong_phase":
                    raise
        await bot.until(lambda: is_racing() or should_ready())
    await bot.started()


async def _play(bot: Client, pace: float) -> None:
    player = CasualPlayer()
    while not (board := bot._board(None)).position.won and (move := player.choose(board)):
        await asyncio.sleep(pace)
        await bot.play(write_move(move))
