"""Positions drawn in text, and assertions in the game's words."""

from dataclasses import replace

import pytest

from samedeal.errors import IllegalMove
from samedeal.rules.board import Board
from samedeal.rules.cards import card_name, card_of, rank, suit
from samedeal.rules.games import GAMES
from samedeal.rules.notation import read_move
from samedeal.rules.position import Position
from tests.rules.variants import TESTED_GAMES

every_game = pytest.mark.parametrize("game", GAMES)
every_stock_game = pytest.mark.parametrize("game", [id for id, game in GAMES.items() if game.stock_size])


def read_card(name):
    return read_move(f"{name}:1>2").card


def table(piles="", *, stock="", waste="", foundations="", cells="", width=7):
    """Piles are split by `|`, bottom card first, `[face down]`. Other places are a top card, or `-`."""
    drawn = _padded([pile.split() for pile in piles.split("|")], width)
    return Position(
        tableau=tuple(cards(" ".join(word.strip("[]") for word in pile)) for pile in drawn),
        down=tuple(sum(word.startswith("[") for word in pile) for pile in drawn),
        stock=cards(stock),
        waste=cards(waste),
        foundations=tuple(_padded([_foundation(top) for top in foundations.split()], 4)),
        cells=tuple(cards(cell.strip("-")) for cell in cells.split()),
    )


def cards(names):
    return tuple(map(read_card, names.split()))


def names(pile):
    return [card_name(card) for card in pile]


def dealt(game, number=1):
    return Board.dealt(TESTED_GAMES[game], TESTED_GAMES[game].deal(number))


def rig_deal(monkeypatch, game, deal):
    """Makes every race of `game` get these cards, whatever its deal number."""
    monkeypatch.setitem(GAMES, game, replace(GAMES[game], deal=lambda number: deal))


def play(board, moves):
    return board.play_all(map(read_move, moves.split()))


def after(game, position, moves):
    return play(replace(dealt(game), position=position), moves).position


def refusal(game, position, move):
    with pytest.raises(IllegalMove) as refused:
        after(game, position, move)
    return str(refused.value)


def _foundation(top):
    if top == "-":
        return ()
    card = read_card(top)
    return tuple(card_of(below, suit(card)) for below in range(1, rank(card) + 1))


def _padded(piles, count):
    return piles + [()] * (count - len(piles))
