"""Prints seeded games as JSON, each move judged by the engine, for the browser's rules to repeat."""

import json
import random
from collections.abc import Iterator
from dataclasses import asdict

from samedeal.errors import IllegalMove
from samedeal.rules.board import Board
from samedeal.rules.moves import (
    CELL,
    FIRST_CELL,
    FIRST_FOUNDATION,
    FOUNDATION,
    MAX_CELLS,
    WASTE,
    Action,
    Move,
    Transfer,
)
from samedeal.rules.notation import read_move, write_move
from samedeal.rules.options import finishing_moves, legal_moves
from samedeal.rules.referee import has_place
from samedeal.rules.standard import has_standard_notation, write_standard
from tests.rules.variants import TESTED_GAMES
from tests.support.samples import wins

PLACES = range(FIRST_CELL + MAX_CELLS)
WANDERING_GAMES = 4
WANDERING_MOVES = 120


def stray_move(board: Board, chance: random.Random) -> Move:
    """Usually a card from where it really lies, since those meet the finer rules."""
    position = board.position
    piles = [*enumerate(position.tableau), (WASTE, position.waste[-2:])]
    for index, pile in enumerate(position.foundations):
        piles.append((chance.choice((FOUNDATION, FIRST_FOUNDATION + index)), pile[-2:]))
    for index, pile in enumerate(position.cells):
        piles.append((chance.choice((CELL, FIRST_CELL + index)), pile))
    source, pile = chance.choice([(source, pile) for source, pile in piles if pile])
    if chance.random() < 0.15:
        return Transfer(chance.randrange(52), chance.choice(PLACES), chance.choice(PLACES))
    targets = [place for place in PLACES if has_place(board.game, place)]
    return Transfer(chance.choice(pile[-4:]), source, chance.choice(targets))


def judged(board: Board, move: Move) -> dict[str, object]:
    try:
        after = board.play(move)
    except IllegalMove as refusal:
        return {"move": write_move(move), "refusal": refusal.text}
    return {"move": write_move(move), "position": asdict(after.position)}


def steps(board: Board, line: list[Move], chance: random.Random) -> Iterator[dict[str, object]]:
    """Follows `line`, or wanders if there is none. Other moves are tried at every step."""
    for index in range(len(line) or WANDERING_MOVES):
        options = list(legal_moves(board.game, board.position))
        undo = [Action.UNDO] if board.earlier else []
        move = line[index] if line else chance.choice([*options * 8, *undo * 4, Action.RESTART])
        board = board.play(move)
        finishing = finishing_moves(board.game, board.position)
        tries = [Action.DRAW, Action.UNDO, *(stray_move(board, chance) for _ in range(8))]
        yield {
            "move": write_move(move),
            "position": asdict(board.position),
            "seen": board.seen,
            "finishing": finishing and list(map(write_move, finishing)),
            "tries": [judged(board, move) for move in tries],
        }


def cases() -> Iterator[dict[str, object]]:
    chance = random.Random(1)
    for game in TESTED_GAMES.values():
        lines = [(int(win.deal), list(map(read_move, win.moves))) for win in wins(game.id)[:2]]
        lines += [(chance.randrange(1, 10**9), []) for _ in range(WANDERING_GAMES)]
        for number, line in lines:
            board = Board.dealt(game, game.deal(number))
            played = list(steps(board, line, chance))
            yield {
                "game": game.id,
                "deal": number,
                "cards": board.deal,
                "seen": board.seen,
                "steps": played,
                "standard": write_standard(board, line) if has_standard_notation(game) else [],
            }


if __name__ == "__main__":
    print(json.dumps(list(cases())))
