import asyncio
import hashlib

import pytest

from samedeal.errors import Refused
from samedeal.race.events import Entrant
from samedeal.race.names import ghost_id
from samedeal.rules.board import Board
from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.notation import read_move, write_move
from samedeal.rules.options import legal_moves
from samedeal.rules.record import read_record, replay
from samedeal.solver.search import Budget, decide
from tests.support.races import Run, paced
from tests.support.samples import shortest_win, wins
from tests.support.site import Site

WIN = shortest_win()
TRIGON = GAMES["trigon"]


def board_after(deal, moves):
    return Board.dealt(TRIGON, deal_numbered(int(deal))).play_all(map(read_move, moves))


def is_lost(board):
    return decide(TRIGON, board.position, Budget.about(seconds=1)) == "unwinnable"


def planted_mistake():
    """A win, how far to follow it, and a move from there that loses."""
    for win in wins("trigon"):
        board = board_after(win.deal, ())
        for played, move in enumerate(win.moves):
            for other in legal_moves(TRIGON, board.position):
                if is_lost(board.play(other)):
                    return win, played, write_move(other)
            board = board.play(read_move(move))
    raise AssertionError("No sample offers a losing move.")


async def test_a_replay_has_the_cards_the_standings_and_every_move_with_its_time(site):
    race = await site.race(Run(site.north, 60_000), Run(site.south, 3000, ("D", "U", "R")))
    shown = await site.get(f"races/{race.id}")
    assert shown["cards"] == list(race.cards) == (await site.get(f"deals/{WIN.deal}"))["cards"]
    assert shown["commitment"] == hashlib.sha256(f"{shown['deal']}:{shown['salt']}".encode()).hexdigest()
    assert shown["ended"] - shown["starts"] == 60_000
    north, south = shown["racers"]
    assert [(ms, move) for ms, move, _ in north["steps"]] == list(paced(WIN.moves, 60_000))
    assert north["steps"][-1][2] == north["foundation"] == 52
    assert north["progress"] == 100
    assert south == {
        "progress": 0,
        "finish_moves": 0,
        "removed": False,
        "player": site.south.id,
        "name": "south",
        "kind": "person",
        "status": "resigned",
        "place": 2,
        "foundation": 0,
        "best": 0,
        "best_progress": 0,
        "stopped_ms": 3000,
        "down": 21,
        "moves": 3,
        "ms": 0,
        "void": False,
        "steps": [[1000, "D", 0], [2000, "U", 0], [3000, "R", 0]],
    }


async def test_a_ghosts_seat_holds_the_original_game(site):
    ghost = Entrant(ghost_id(site.south.id), "south", "ghost", paced(WIN.moves, 100_000))
    race = await site.race(Run(site.north, 5000, 6), scripted=[ghost], origin="ghost")
    assert len((await site.get(f"races/{race.id}"))["racers"][1]["steps"]) == len(WIN.moves)
    assert replay(read_record((await site.fetch(f"races/{race.id}/1/record")).body)).board.position.won
    assert (await site.get(f"races/{race.id}/1/review"))["verdict"] == "won"


async def test_a_game_downloads_as_a_record_that_verifies_whatever_the_players_name(site):
    race = await site.race(Run(await site.join('x"\ndeal: 2 # AS:W>F'), 61_234))
    reply = await site.fetch(f"races/{race.id}/0/record")
    assert reply.headers["Content-Disposition"] == f'attachment; filename="trigon-{WIN.deal}-0.txt"'
    record = read_record(reply.body)
    assert replay(record).board.position.won
    assert record.notes == {
        "player": 'x" deal: 2 # AS:W>F',
        "date": "2025-06-18",
        "result": "won",
        "seconds": "61.234",
    }


async def test_only_freecell_downloads_in_standard_notation_and_that_leaves_out_what_was_undone(site):
    win = shortest_win("freecell")
    detour = win._replace(moves=(win.moves[0], "U", *win.moves))
    race = await site.race(Run(site.north, 60_000), win=detour)
    record = await site.fetch(f"races/{race.id}/0/record", notation="standard")
    assert ">" not in record.text
    replayed = replay(read_record(record.body))
    assert (replayed.board.position.won, replayed.moves) == (True, len(win.moves))
    trigon = await site.race(Run(site.north, 60_000))
    with pytest.raises(Refused, match="no standard notation"):
        await site.fetch(f"races/{trigon.id}/0/record", notation="standard")


async def test_a_race_or_a_seat_that_does_not_exist_is_not_found(site):
    race = await site.race(Run(site.north, 60_000))
    for path in (
        "nothing",
        "nothing/0/record",
        f"{race.id}/1/record",
        f"{race.id}/-1/review",
        f"{race.id}/x/review",
    ):
        with pytest.raises(Refused) as refusal:
            await site.get(f"races/{path}")
        assert refusal.value.code == "not_found"


async def test_the_review_names_a_planted_losing_move_and_plays_out_a_win_from_before_it(site):
    win, played, mistake = planted_mistake()
    before = ("D", "U", *win.moves[:played])
    race = await site.race(Run(site.north, 60_000, (*before, mistake)), win=win)
    review = await site.get(f"races/{race.id}/0/review")
    assert (review["number"], review["played"]) == (len(before) + 1, mistake)
    assert review["line"][0] != mistake
    assert board_after(win.deal, [*before, *review["line"]]).position.won


async def test_a_review_tells_a_win_from_a_game_given_up_and_from_a_hopeless_deal(site):
    race = await site.race(Run(site.north, 60_000), Run(site.south, 9000, 20))
    won, given_up = [await site.get(f"races/{race.id}/{seat}/review") for seat in (0, 1)]
    assert {field: value for field, value in won.items() if value is not None} == {"verdict": "won"}
    assert given_up["verdict"] == "winnable"
    assert board_after(WIN.deal, [*WIN.moves[:20], *given_up["line"]]).position.won

    hopeless = next(str(deal) for deal in range(1, 99) if is_lost(board_after(deal, ())))
    race = await site.race(Run(site.north, 9000, ("D",)), win=WIN._replace(deal=hopeless), origin="numbered")
    assert (await site.get(f"races/{race.id}/0/review"))["verdict"] == "unwinnable"


async def test_solver_work_is_charged_once_for_all_who_ask_on_any_node(site, workers):
    race = await site.race(Run(site.north, 60_000), Run(site.south, 9000, 20))
    path = f"races/{race.id}/1/review"
    spent, sparing = (Site(site.database, workers, solver_jobs_per_minute=1) for _ in range(2))
    spent.context.rate_limiters.solver.spend("127.0.0.1")

    with pytest.raises(Refused, match="computer busy"):
        await spent.get(path)
    first, *rest = await asyncio.gather(*(sparing.get(path) for _ in range(4)))
    assert [*rest, await spent.get(path)] == [first] * 4
    assert (await spent.get(f"races/{race.id}/0/review"))["verdict"] == "won"
