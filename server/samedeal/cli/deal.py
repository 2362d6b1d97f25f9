"""`samedeal deal`: the cards that a seed gives."""

import json
from itertools import zip_longest

import click

from samedeal.rules.cards import card_name
from samedeal.rules.deals import next_number, seed_number
from samedeal.rules.games import GAMES, Game, game_named
from samedeal.rules.position import Position, opening


@click.command()
@click.argument("seed")
@click.option(
    "--game", "name", metavar="GAME", default="trigon", help=f"{', '.join(GAMES)}.", show_default=True
)
@click.option("--count", type=click.IntRange(min=1), default=1, help="Show this many deals, from SEED up.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object per deal.")
def deal(seed: str, name: str, count: int, as_json: bool) -> None:
    """Show the cards of a deal.

    SEED is a deal number, or a phrase in quotes.
    """
    game, number = game_named(name), seed_number(seed)
    show = _as_json if as_json else _as_text
    for shown in range(count):
        if shown and not as_json:
            click.echo()
        click.echo(show(game, number, opening(game, game.deal(number))))
        number = next_number(number)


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
