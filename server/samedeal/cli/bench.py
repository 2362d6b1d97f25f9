"""`samedeal bench`: what a move costs a server under load."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final
from urllib.parse import urlsplit

import click
from websockets.headers import build_authorization_basic

from samedeal.bench.hosting import allow_open_files, on_own_server, run
from samedeal.bench.load import Figures, Workload, measure
from samedeal.bench.meters import MetricsMeter
from samedeal.bench.rooms import Rooms
from samedeal.errors import SameDealError

_LINES: Final = {
    "Connections": "{connections:,}",
    "Moves": "{moves:,}, at {moves_per_second:,.0f} a second",
    "Ack": "{ack_p50_ms:.1f} ms median, {ack_p99_ms:.1f} ms p99",
    "Diff to rivals": "{rival_p50_ms:.1f} ms median, {rival_p99_ms:.1f} ms p99",
    "Diff to spectators": "{spectator_p50_ms:.1f} ms median, {spectator_p99_ms:.1f} ms p99",
    "Server CPU": "{server_us_per_move:,.0f} µs a move",
    "Redis CPU": "{redis_us_per_move:,.0f} µs a move",
    "Generator CPU": "{generator_us_per_move:,.0f} µs a move",
    "Sent": "{bytes_per_move:,.0f} bytes a move",
    "Memory": "{kib_per_connection:,.1f} KiB a connection",
}


@click.command(context_settings={"show_default": True})
@click.option("--rooms", type=click.IntRange(min=0), default=Workload.rooms, help="Races at once.")
@click.option("--racers", type=click.IntRange(1, 16), default=Workload.racers, help="In each room.")
@click.option("--spectators", type=click.IntRange(min=0), default=Workload.spectators, help="In each room.")
@click.option(
    "--rate",
    type=click.FloatRange(0, 1000),
    default=Workload.rate,
    help="Moves a second for each racer; 0 saturates.",
)
@click.option(
    "--played",
    type=click.IntRange(min=0),
    default=Workload.played,
    help="Moves by the average racer before measuring.",
)
@click.option(
    "--idle", type=click.IntRange(min=0), default=Workload.idle, help="Connections that only say hello."
)
@click.option(
    "--seconds", type=click.FloatRange(0.1, 3600), default=Workload.seconds, help="How long to measure."
)
@click.option("--workers", type=click.IntRange(min=1), help="Processes in the server that this starts.")
@click.option("--url", help="Load this server of yours instead. It keeps the players and races.")
@click.option(
    "--passphrase", envvar="SAMEDEAL_PASSPHRASE", show_envvar=True, help="That of the server at --url."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def bench(workers: int | None, url: str | None, passphrase: str | None, as_json: bool, **shape: Any) -> None:
    """Measure a server under load from bots.

    Without --url it starts a server on loopback, with data that is thrown away.
    """
    workload = Workload(**shape)
    if not workload.connections:
        raise SameDealError("There is nothing to measure without --rooms or --idle.")
    if url and workers:
        raise SameDealError("--workers is for the server that bench starts, so it cannot go with --url.")
    allow_open_files(workload.connections)
    if url:
        figures = run(partial(_on_given_server, workload, _address(url), passphrase))
    else:
        figures = run(partial(on_own_server, workload, workers or 1))
    click.echo(json.dumps(figures._asdict()) if as_json else _in_words(figures))


def _address(typed: str) -> str:
    url = (typed if "://" in typed else f"http://{typed}").strip().rstrip("/")
    with suppress(ValueError):
        address = urlsplit(url)
        if address.scheme in ("http", "https") and address.hostname and address.port != 0:
            return url
    raise SameDealError(f"{typed!r} is not a server's address, such as http://127.0.0.1:8765.")


async def _on_given_server(
    workload: Workload, url: str, passphrase: str | None, report: Callable[[str], None]
) -> Figures:
    headers = {"Authorization": build_authorization_basic("", passphrase)} if passphrase else {}
    return await measure(partial(Rooms, headers=headers), url, MetricsMeter(url, headers), workload, report)


def _in_words(figures: Figures) -> str:
    measured = {name: value for name, value in figures._asdict().items() if value is not None}
    lines = []
    for label, form in _LINES.items():
        with suppress(KeyError):
            lines.append(f"{label:<20}{form.format_map(measured)}")
    return "\n".join(lines)
