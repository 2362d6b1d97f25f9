"""`samedeal deal`: the cards that a seed gives, or random deals of one difficulty."""

import json
import secrets
from collections.abc import Iterator
from itertools import islice, zip_longest

import click

from samedeal.rules.cards import card_name
from samedeal.rules.deals import LAST_DEAL, next_number, seed_number, typed_number
from samedeal.rules.games import GAMES, Game, game_named
from samedeal.rules.position import Position, opening
from samedeal.solver.dealing import first_graded
from samedeal.solver.difficulty import DIFFICULTIES, Difficulty


@click.command()
@click.argument("seed", required=False)
@click.option(
    "--game", "name", metavar="GAME", default="trigon", help=f"{', '.join(GAMES)}.", show_default=True
)
@click.option(
    "--difficulty",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    help="Pick random deals of this grade, as a server picks sealed ones.",
)
@click.option("--count", type=click.IntRange(min=1), default=1, help="Show this many deals.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object per deal.")
def deal(seed: str | None, name: str, difficulty: Difficulty | None, count: int, as_json: bool) -> None:
    """Show the cards of a deal.

    SEED is a deal number, or a phrase in quotes, and --count goes up from it.
    Give either SEED or --difficulty.
    """
    game = game_named(name)
    if seed is not None and difficulty is None:
        numbers = deals_from(seed, quiet=as_json)
    elif seed is None and difficulty is not None:
        numbers = _picked(game, difficulty)
    else:
        raise click.UsageError("Give either SEED or --difficulty.")
    show = _as_json if as_json else _as_text
    for shown, number in enumerate(islice(numbers, count)):
        if shown and not as_json:
            click.echo()
        click.echo(show(game, number, opening(game, game.deal(number))))


def deals_from(seed: str, *, quiet: bool) -> Iterator[int]:
    """A seed's deal number and those after it. It says when the seed is a phrase, which may be a typo."""
    number = seed_number(seed)
    if typed_number(seed) is None and not quiet:
        click.echo(f"{seed!r} is not a deal number, so it is taken as a phrase.", err=True)
    while True:
        yield number
        number = next_number(number)


def _picked(game: Game, difficulty: Difficulty) -> Iterator[int]:
    while True:
        if number := first_graded(game, difficulty, [secrets.randbelow(LAST_DEAL) + 1]):
            yield number


def _as_json(game: Game, number: int, position: Position) -> str:
    tableau = [[card_name(card) for card in pile] for pile in position.tableau]
    stock = [card_name(card) for card in position.stock]
    return json.dumps({"game": game.id, "deal": str(number), "tableau": tableau, "stock": stock})


def _as_text(game: Game, number: int, position: Position) -> str:
    """The piles as they lie on the table, with face-down cards in brackets."""
    piles = [
        [f"[{card_name(card)}]" if depth < down else card_name(card) for depth, card in enumerate(pile)]
        for pile, down in zip(position.tableau, position.down, strict=True)
    ]
    rows = [range(1, len(piles) + 1), *zip_longest(*piles, fillvalue="")]
    lines = [f"{game.id}, deal {number}", *(" ".join(f"{cell:^4}" for cell in row).rstrip() for row in rows)]
    if position.stock:
        lines.append(f"Stock, first drawn first: {' '.join(map(card_name, position.stock))}")
    return "\n".join(lines)
