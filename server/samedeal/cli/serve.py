"""`samedeal serve`."""

import asyncio
import dataclasses
import ipaddress
import os
import socket
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final
from urllib.parse import urlsplit

import click
import segno
import structlog

from samedeal.cli.processes import run_until_stopped, siblings
from samedeal.cli.rebuilding import with_rebuild_process
from samedeal.cli.storage import backup_dir_option, replicas_option, storage_options
from samedeal.errors import Refused, SameDealError
from samedeal.features.accounts import PassphraseState, spellings
from samedeal.features.admin import CLAIM_MINUTES
from samedeal.features.notifications import read_service
from samedeal.race.days import read_zone
from samedeal.services import Services
from samedeal.solver.budget import COMPILED
from samedeal.storage.folder import DataFolder, backup_folder
from samedeal.storage.opening import open_database
from samedeal.transport.limits import Limits
from samedeal.transport.listening import lan_url, listen, local_url
from samedeal.transport.options import Options
from samedeal.transport.peers import Peers
from samedeal.transport.server import serving

_PRIVATE: Final = "This server is private: it has a passphrase. Start it with --no-passphrase to remove that."
_PUBLIC: Final = "This server has no passphrase, so anyone who can reach it can play. --passphrase sets one."

log = structlog.get_logger()


def _option(name: str, **details: Any) -> Callable[[Any], Any]:
    variable = "SAMEDEAL_" + name.partition("/")[0].removeprefix("--").replace("-", "_").upper()
    return click.option(name, envvar=variable, show_envvar=True, show_default=True, **details)


def _public_url(typed: str) -> str:
    url = typed.strip().rstrip("/")
    parts = urlsplit(url := url if "://" in url else f"https://{url}")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise ValueError("It is the address of the home page, such as https://cards.example.org.")
    return url


def _check_passphrase(passphrase: str | None, no_passphrase: bool) -> None:
    # click takes an empty variable for a missing one, but it is more likely a secret that failed to load.
    given = os.environ.get("SAMEDEAL_PASSPHRASE") if passphrase is None else passphrase
    if given is None:
        return
    try:
        spellings(given)
    except Refused:
        raise SameDealError(
            "The passphrase is empty. Give one, or leave out --passphrase and SAMEDEAL_PASSPHRASE."
        ) from None
    if no_passphrase:
        raise SameDealError("Give a passphrase or --no-passphrase, not both. Check SAMEDEAL_PASSPHRASE too.")


def _limit_options(command: Any) -> Any:
    for limit in reversed(dataclasses.fields(Limits)):
        name = f"--{limit.name.replace('_', '-')}"
        option = _option(
            name, type=click.IntRange(min=1), metavar="N", default=limit.default, **limit.metadata
        )
        command = option(command)
    return command


@click.command()
@_option("--host", help="Listen on this address.  [default: 127.0.0.1, or all with --lan]")
@_option("--port", type=click.IntRange(0, 65535), default=8765, help="Listen on this port.")
@_option("--lan", is_flag=True, help="Let friends on your network in, and print their link and its QR code.")
@_option("--public-url", type=_public_url, metavar="URL", help="The address that invitations give.")
@_option(
    "--passphrase", metavar="TEXT", help="Let in only those who know this, or are invited. It is remembered."
)
@_option("--no-passphrase", is_flag=True, help="Remove the passphrase, and let anyone in.")
@_option(
    "--timezone",
    type=read_zone,
    metavar="ZONE",
    help="The daily deal and the boards turn at midnight here, such as Europe/Berlin.  "
    "[default: as last given, or UTC]",
)
@storage_options
@backup_dir_option
@replicas_option
@_option("--allow-data-loss", is_flag=True, help="Accept a Redis that answers before a write is on disk.")
@_option("--workers", type=click.IntRange(min=1), default=1, help="Server processes that share the port.")
@_option(
    "--stock/--no-stock", default=True, help="Solve sealed deals ahead of time, not as each race starts."
)
@_option(
    "--trusted-proxy",
    type=lambda text: ipaddress.ip_network(text.strip("[]"), strict=False),
    multiple=True,
    metavar="CIDR",
    help="Believe forwarded headers from here.  [default: this computer]",
)
@_option("--origin", multiple=True, metavar="URL", help="Also accept sockets from pages at this site.")
@_option(
    "--push-service",
    type=read_service,
    multiple=True,
    metavar="URL",
    help="Also let pushes and webhooks go to this site.",
)
@_limit_options
def serve(
    host: str | None,
    port: int,
    lan: bool,
    public_url: str | None,
    passphrase: str | None,
    no_passphrase: bool,
    timezone: str | None,
    redis_url: str | None,
    data_dir: Path | None,
    backup_dir: Path | None,
    replicas: int | None,
    allow_data_loss: bool,
    workers: int,
    stock: bool,
    trusted_proxy: tuple[ipaddress.IPv4Network | ipaddress.IPv6Network, ...],
    origin: tuple[str, ...],
    push_service: tuple[str, ...],
    **limits: int,
) -> None:
    """Run the server."""
    if workers > 1 and sys.platform == "win32":
        raise SameDealError("--workers does not work on Windows. Start each server on a port of its own.")
    _check_passphrase(passphrase, no_passphrase)
    listeners = listen(host or (None if lan else "127.0.0.1"), port)
    solvers = min(max((os.cpu_count() or 1) // workers, 2), 4)
    options = Options(
        limits=Limits(**limits),
        peers=Peers(trusted_proxy, (*origin, public_url) if public_url else origin),
        lan_url=lan_url(listeners[0]),
        public_url=public_url,
        passphrase=passphrase,
        no_passphrase=no_passphrase,
        push_services=push_service,
        backup_dir=backup_folder(data_dir, backup_dir),
        solvers=solvers,
        stock=stock,
    )

    async def main(stop: asyncio.Event) -> None:
        async with open_database(
            redis_url, data_dir, replicas=replicas, backup_dir=backup_dir, durable=not allow_data_loss
        ) as database:
            services = Services(database, options)
            zone = timezone or await services.rankings.calendar.zone()
            first_day = await services.daily.service.set_zone(zone)
            state = await services.accounts.passphrase.state()
            private = not no_passphrase and bool(passphrase or state.digest)
            _keep_private(DataFolder(data_dir), state, options, private=private)
            secret = await services.admin.owners.offer()
            async with (
                siblings(workers - 1, database, listeners, options),
                serving(with_rebuild_process(services.context), listeners),
            ):
                # Nothing is awaited between these lines, so all are printed before /readyz first answers.
                _announce(listeners[0], database.description, lan=lan)
                click.echo(_PRIVATE if private else _PUBLIC)
                if first_day:
                    click.echo(f"Today's daily deal ends as planned. Days go by {zone} from {first_day}.")
                if secret:
                    click.echo(owner_links(secret, local_url(listeners[0]), options, lan=lan))
                await stop.wait()

    run_until_stopped(main)


def _keep_private(folder: DataFolder, state: PassphraseState, options: Options, *, private: bool) -> None:
    """Refuses to start as a public server on data that has lost its passphrase, as after a restore."""
    note, generation = folder.private, int(state.generation or 0)
    if private:
        try:
            folder.path.mkdir(0o700, parents=True, exist_ok=True)
            note.write_text(str(generation))
        except OSError as error:  # With --redis, a server can run from a read-only disk.
            log.warning("cannot note that the server is private", path=str(note), reason=error.strerror)
    elif os.access(note, os.F_OK):
        # A later generation with no passphrase means that another node was given --no-passphrase.
        if not options.no_passphrase and generation <= int(note.read_text() or generation):
            raise SameDealError(
                "This server was private, but its data no longer has the passphrase. "
                "Start it with --passphrase, or with --no-passphrase to let anyone in."
            )
        note.unlink(missing_ok=True)


def owner_links(secret: str, local: str, options: Options, *, lan: bool) -> str:
    path = f"/admin#claim={secret}"
    text = (
        f"To become its owner, open this within {CLAIM_MINUTES} minutes: {options.public_url or local}{path}"
    )
    if lan and options.lan_url and not options.public_url:
        text += f"\nOr, from a phone: {options.lan_url}{path}"
    return text


def _announce(listener: socket.socket, storage: str, *, lan: bool) -> None:
    click.echo(f"Same Deal is at {local_url(listener)}\nData: {storage}")
    if not COMPILED:
        click.echo("It has started without its compiled code, so moves and hints take more CPU.")
    url = lan_url(listener)
    if not lan:
        if not url:
            click.echo("Only this computer can reach it. Add --lan to let friends on your network in.")
    elif url:
        click.echo(f"Friends on your network: {url}")
        code = segno.make_qr(url)
        try:
            code.terminal(compact=True)
        except UnicodeEncodeError:
            code.terminal()
        click.echo()
    else:
        click.echo("This computer has no network address that friends could reach.")
