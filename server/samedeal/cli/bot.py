"""`samedeal bot`."""

import asyncio
import contextlib
from typing import Final

import click

from samedeal.client.bot import race_for_ever

_SECONDS_A_MOVE: Final = {"slow": 3.0, "medium": 1.5, "fast": 0.5, "instant": 0.0}


@click.command()
@click.argument("room")
@click.option(
    "--url", default="http://127.0.0.1:8765", show_default=True, help="The server, if ROOM is a code."
)
@click.option("--name", default="Bot", show_default=True)
@click.option("--speed", type=click.Choice(list(_SECONDS_A_MOVE)), default="medium", show_default=True)
@click.option("--races", type=click.IntRange(min=1), help="Leave after this many races.")
@click.option(
    "--passphrase",
    envvar="SAMEDEAL_PASSPHRASE",
    show_envvar=True,
    help="The server's, unless the link has a key.",
)
def bot(room: str, url: str, name: str, speed: str, races: int | None, passphrase: str | None) -> None:
    """Race in ROOM, a code or an invite link, as a bot that sees only what a player sees."""
    room, _, key = room.partition("#key=")
    server, is_link, _ = room.partition("/r/")

    async def run() -> None:
        finished = 0
        playing = race_for_ever(
            server if is_link else url, room, name, _SECONDS_A_MOVE[speed], passphrase or key
        )
        async with contextlib.aclosing(playing):
            async for result in playing:
                click.echo(f"{result['status']}: place {result['place']}, progress {result['progress']}%")
                if (finished := finished + 1) == races:
                    break

    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(run())
