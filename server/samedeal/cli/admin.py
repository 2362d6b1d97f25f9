"""`samedeal admin`: what an operator does about players and results."""

import functools
import re
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from samedeal.cli.storage import (
    backup_dir_option,
    check_has_data,
    replicas_option,
    run_on_storage,
    storage_options,
)
from samedeal.features.accounts import Player
from samedeal.features.admin import Listed, Moderation
from samedeal.race.text import one_line
from samedeal.services import Services
from samedeal.storage.opening import open_database
from samedeal.transport.options import Options


@click.group()
def admin() -> None:
    """Moderate players, rooms and leaderboards.

    Servers may be running. A PLAYER is an id or a name.
    """


def _command(work: Callable[..., Awaitable[None]]) -> click.Command:
    """Makes a subcommand that opens the data, and leaves the leaderboards up to date."""

    @functools.wraps(work)
    def command(
        redis_url: str | None,
        data_dir: Path | None,
        backup_dir: Path | None,
        replicas: int | None,
        **arguments: Any,
    ) -> None:
        async def moderate() -> None:
            async with open_database(
                redis_url, data_dir, replicas=replicas, attach=True, backup_dir=backup_dir
            ) as database:
                services = Services(database, Options())
                moderation = services.admin.moderation
                async with services.node.visiting():
                    await moderation.redo_after_restore()
                    await work(moderation, **arguments)
                await _show_progress(moderation.rebuild())

        check_has_data(redis_url, data_dir)
        run_on_storage(moderate())

    return admin.command()(storage_options(backup_dir_option(replicas_option(command))))


@_command
@click.argument("race")
@click.argument("player", required=False)
@click.option("--undo", is_flag=True, help="Make the result count again.")
async def void(moderation: Moderation, race: str, player: str | None, undo: bool) -> None:
    """Void PLAYER's result in RACE, or everyone's.

    RACE is an id, or a link to the replay.
    """
    for listed in await moderation.void(_race_id(race), player, void=not undo):
        click.echo(_line(listed))


@_command
@click.argument("player")
@click.option("--undo", is_flag=True, help="Lift the ban, and make their results count again.")
async def ban(moderation: Moderation, player: str, undo: bool) -> None:
    """Shut PLAYER out, and stop all their results from counting."""
    found = (await moderation.named(player)).player
    await moderation.ban(found.id, banned=not undo)
    click.echo(f"{_who(found)} is {'not ' if undo else ''}banned.")


@_command
@click.argument("player")
@click.argument("name")
async def rename(moderation: Moderation, player: str, name: str) -> None:
    """Give PLAYER another name."""
    found = (await moderation.named(player)).player
    click.echo(f"{_who(found)} is now {await moderation.rename(found.id, name)!r}.")


@_command
@click.argument("name")
async def release(moderation: Moderation, name: str) -> None:
    """Free a NAME whose owner lost their token.

    The old identity keeps its results, under the name with a suffix.
    """
    found = (await moderation.named(name)).player
    suffixed = await moderation.release(found)
    click.echo(f"{_who(found)} is now {suffixed!r}, and {found.name!r} is free.")


@_command
@click.argument("player")
@click.option("--yes", is_flag=True, help="Do not ask first.")
async def delete(moderation: Moderation, player: str, yes: bool) -> None:
    """Delete PLAYER's data. This cannot be undone."""
    found = (await moderation.named(player, deleted_too=True)).player
    if not yes:
        click.confirm(f"Delete {_who(found)} for good?", abort=True)
    await moderation.delete(found.id)
    click.echo(f"Deleted {_who(found)}.")


@_command
@click.argument("player")
@click.option("--undo", is_flag=True, help="Take the page away from them.")
async def owner(moderation: Moderation, player: str, undo: bool) -> None:
    """Let PLAYER open the owner's page, at /admin."""
    found = (await moderation.named(player)).player
    await moderation.make_owner(found.id, owner=not undo)
    click.echo(f"{_who(found)} is {'not ' if undo else ''}an owner.")


@_command
@click.argument("player")
async def link(moderation: Moderation, player: str) -> None:
    """Give PLAYER, who has lost their identity, a way back."""
    found = (await moderation.named(player)).player
    code = await moderation.one_time_code(found.id)
    click.echo(f"Whoever opens /me#{code} on this server becomes {_who(found)}. It works once, within a day.")


@_command
@click.argument("room")
@click.option("--yes", is_flag=True, help="Do not ask first.")
async def close(moderation: Moderation, room: str, yes: bool) -> None:
    """Close ROOM, a code or a link. This cannot be undone."""
    if not yes:
        click.confirm("End its race, and put everyone out?", abort=True)
    click.echo(f"Room {await moderation.close(room)} is closed.")


@_command
async def log(moderation: Moderation) -> None:
    """List what owners and this command have done, newest first."""
    _, acts = await moderation.log.latest()
    for act in acts:
        columns = _when(act.at), act.by or "command", act.kind, act.player, act.subject
        click.echo("  ".join(filter(None, columns)))
    if not acts:
        click.echo("Nothing has been done yet.")


@_command
async def rebuild(moderation: Moderation) -> None:
    """Work out every leaderboard and rating again from the results."""
    await moderation.schedule_rebuild()
    await _show_progress(moderation.rebuild())
    click.echo("The leaderboards are rebuilt.")


@_command
async def flagged(moderation: Moderation) -> None:
    """List impossibly fast wins that still count."""
    await _list(moderation.flagged(), "No win is flagged.")


@_command
@click.argument("player")
async def history(moderation: Moderation, player: str) -> None:
    """List PLAYER's races."""
    found = (await moderation.named(player)).player
    await _list(moderation.history(found.id), f"{_who(found)} has finished no race.")


@_command
@click.argument("text")
async def find(moderation: Moderation, text: str) -> None:
    """List the players with TEXT in their name, or as their id."""
    found = await moderation.find(text)
    for player, banned, _ in found:
        click.echo(_who(player) + "  bot" * player.bot + "  banned" * banned)
    if not found:
        click.echo(f"No player matches {text!r}.")


async def _show_progress(steps: AsyncIterator[tuple[int, int]]) -> None:
    if (first := await anext(steps, None)) is None:
        return
    hidden = first[0] >= first[1] or not sys.stderr.isatty()
    with click.progressbar(length=first[1], label="Rebuilding", file=sys.stderr, hidden=hidden) as bar:
        async for done, _ in steps:
            bar.update(done - bar.pos)


async def _list(lines: AsyncIterator[Listed], if_none: str) -> None:
    empty = True
    async for listed in lines:
        click.echo(_line(listed))
        empty = False
    if empty:
        click.echo(if_none)


def _line(listed: Listed) -> str:
    result, outcome, profile, is_void = listed
    finish = (
        f"won in {outcome.ms / 1000:.1f} s with {outcome.commands} commands"
        if outcome.won
        else outcome.status
    )
    columns = [result.race, _when(result.at), result.settings.game, result.origin]
    return "  ".join([*columns, _who(profile.player), finish]) + "  void" * is_void


def _when(at: int) -> str:
    return f"{datetime.fromtimestamp(at // 1000, UTC):%Y-%m-%d %H:%M} UTC"


def _race_id(typed: str) -> str:
    return re.split("[?#]", one_line(typed))[0].rstrip("/").rpartition("/")[2]


def _who(player: Player) -> str:
    # A name's repr cannot pass for another column, or be acted on by a terminal.
    return f"{player.id} {player.name!r}"
