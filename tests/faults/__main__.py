"""The long run: `python -m tests.faults SETUP`."""

import asyncio
import shutil
import tempfile
from pathlib import Path

import click

from tests.faults.harness import run
from tests.faults.stage import SETUPS


@click.command(context_settings={"show_default": True})
@click.argument("setup", type=click.Choice(SETUPS))
@click.option("--seed", default=1)
@click.option("--faults", type=click.IntRange(min=1), default=100)
@click.option("--moves", type=click.IntRange(min=1), default=50_000, help="Acked moves, at least.")
@click.option("--parties", type=click.IntRange(min=1), default=6, help="Rooms that race at once.")
@click.option(
    "--clubs", type=click.IntRange(min=0), default=3, help="Clubs that play rounds and tournaments."
)
@click.option(
    "--longest", type=click.FloatRange(min=0), default=4, help="Seconds that a typical fault may last."
)
@click.option("--only", multiple=True, metavar="FAULT", help="Make only this kind of fault. Repeatable.")
@click.option("--early-ack", is_flag=True, help="Make the nodes ack before the append. The run must fail.")
def main(setup, **options):
    """Race through faults on loopback, and check that no acked move is lost."""
    folder = Path(tempfile.mkdtemp(prefix="samedeal-faults-"))
    click.echo(f"Logs are in {folder}, and stay there if the run fails.")
    report = asyncio.run(run(setup, folder, pause=0.15, say=click.echo, **options))
    for problem in report.problems:
        click.echo(problem)
    click.echo(
        f"{setup}: {report.faults.total()} faults ({report.promotions} promoted a replica), "
        f"{report.acked:,} acked moves, {report.races:,} races ({report.mistimed} mistimed), "
        f"{report.rounds} rounds, {report.stages} stages, {report.connections:,} connections, "
        f"{report.seconds:.0f} s, {len(report.problems)} problems"
    )
    if report.problems:
        raise SystemExit(1)
    shutil.rmtree(folder)


main()
