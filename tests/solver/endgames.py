"""Small random endgames, and a search of them with no shortcuts to check the solver against."""

import heapq
import itertools

import pytest

from samedeal.rules import referee
from samedeal.rules.cards import KING, card_of
from samedeal.rules.games import FREECELL, GAMES, with_house_rules
from samedeal.rules.moves import Action
from samedeal.rules.options import legal_moves
from samedeal.rules.position import Position
from samedeal.solver.search import decide, solve

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

# With all of FreeCell's cells and piles, no endgame is lost that is small enough to check.
_ENDGAME_GAMES = [game for game in GAMES.values() if game.stock_size] + [
    with_house_rules(FREECELL, cells0={"cells": 0}, piles5={"piles": (11, 11, 10, 10, 10)}),
    with_house_rules(FREECELL, cells1={"cells": 1}, piles4={"piles": (13, 13, 13, 13)}),
    with_house_rules(FREECELL, cells2={"cells": 2}, piles3={"piles": (18, 17, 17)}),
]
every_endgame = pytest.mark.parametrize("game", _ENDGAME_GAMES, ids=lambda game: game.id)


class TooBig(Exception):
    pass


def random_endgame(game, rng):
    """Each suit has a few cards left. Low ones tend to lie deep, or nearly every endgame would be won."""
    heights = [KING - rng.randint(2, 5) for _ in range(4)]
    foundations = tuple(
        tuple(card_of(rank, suit) for rank in range(1, height + 1)) for suit, height in enumerate(heights)
    )
    cards = [
        card_of(rank, suit) for suit, height in enumerate(heights) for rank in range(height + 1, KING + 1)
    ]
    rng.shuffle(cards)
    talon = [cards.pop() for _ in range(rng.randint(0, len(cards) // 2 if game.stock_size else game.cells))]
    cards.sort(key=lambda card: card + rng.gauss(0, 6))
    piles = [[] for _ in game.piles]
    used = rng.randint(1, len(piles))
    for card in cards:
        piles[rng.randrange(used)].append(card)
    down = tuple(max(len(pile) - 1, 0) if game.dealt_face_down else 0 for pile in piles)
    if not game.stock_size:
        cells = [(card,) for card in talon] + [()] * (game.cells - len(talon))
        return Position(tuple(map(tuple, piles)), down, (), (), foundations, tuple(cells))
    drawn = rng.randint(0, len(talon))
    return Position(tuple(map(tuple, piles)), down, tuple(talon[drawn:]), tuple(talon[:drawn]), foundations)


def played(game, position, moves):
    for move in moves:
        position = (
            referee.draw(game, position) if move is Action.DRAW else referee.transfer(game, position, move)
        )
    return position


def losing_moves(game, position, budget):
    """Follows a win, and gives the moves so far, a move that would throw the win away, and where it leads."""
    win = solve(game, position, budget).moves
    offered = set()
    for index, right in enumerate(win):
        for wrong in legal_moves(game, position):
            if wrong != right and wrong not in offered:
                offered.add(wrong)
                after = played(game, position, [wrong])
                if decide(game, after, budget) == "unwinnable":
                    yield win[:index], wrong, after
        position = played(game, position, [right])


def can_reach(game, start, goal, most):
    """Tries every legal move from every position. Raises TooBig after `most` positions."""
    order = itertools.count()
    seen = {_apart_from_pile_order(start)}
    queue = [(0, 0, start)]
    while queue:
        position = heapq.heappop(queue)[2]
        if goal(position):
            return True
        for move in legal_moves(game, position):
            after = played(game, position, [move])
            if (key := _apart_from_pile_order(after)) not in seen:
                seen.add(key)
                heapq.heappush(queue, (-after.banked, -next(order), after))
        if len(seen) > most:
            raise TooBig
    return False


def fewest_moves(game, start, most):
    """The length of the shortest win, or None, from every legal move. Raises TooBig after `most` positions.

    It knows only that each card still out needs a move.
    """
    order = itertools.count()
    done = set()
    queue = [(0, 0, 0, start)]
    while queue:
        *_, moves, position = heapq.heappop(queue)
        if position.won:
            return moves
        if (key := _apart_from_pile_order(position)) not in done:
            done.add(key)
            for move in legal_moves(game, position):
                after = played(game, position, [move])
                heapq.heappush(queue, (moves + 1 - after.banked, -next(order), moves + 1, after))
        if len(done) > most:
            raise TooBig
    return None


def _apart_from_pile_order(position):
    piles = frozenset(zip(position.tableau, position.down, strict=True))
    return piles, position.stock, position.waste, frozenset(position.cells)
