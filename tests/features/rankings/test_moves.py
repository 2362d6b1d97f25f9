"""Par, and the boards that count moves."""

import asyncio

import pytest

from samedeal.errors import Refused
from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.notation import write_move
from samedeal.solver.shortest import par_line
from tests.support.races import NOON, Run
from tests.support.samples import shortest_win

WIN = shortest_win()
PAR = tuple(map(write_move, par_line(GAMES["trigon"], deal_numbered(int(WIN.deal))).moves))


async def win(site, player, wasted, ms=60_000, **options):
    """A race that is won in twice `wasted` moves over par."""
    line = ("D", "U") * wasted + PAR
    return await site.race(Run(player, ms), win=WIN._replace(moves=line), **options)


async def find_pars(site):
    await site.services.rankings.moves.run_job()


async def test_a_win_waits_for_no_solver_and_joins_the_par_board_once_its_par_is_known(site):
    workers, site.context.node.workers = site.context.node.workers, None
    await win(site, site.north, 3, ms=50_000)
    await win(site, site.south, 1, undo=False)
    await win(site, site.east, 0, origin="numbered")
    await win(site, site.west, 0, hints=True)
    await win(site, site.west, 0, daily="2025-06-18")
    fewest = [("east", len(PAR)), ("south", len(PAR) + 2), ("north", len(PAR) + 6)]
    assert await site.board("moves", deal=WIN.deal, board="moves") == fewest
    assert await site.board(board="par") == []

    site.context.node.workers = workers
    await find_pars(site)
    assert await site.board("over_par", board="par") == [("south", 2), ("north", 6)]
    assert await site.board(board="par") == [("south", 60_000), ("north", 50_000)]
    assert await site.board("over_par", board="par", undo="off") == [("south", 2)]


async def test_a_void_takes_a_win_off_both_boards_even_while_it_awaits_its_par(site):
    await win(site, site.north, 2)
    best, waiting = await win(site, site.north, 0, at=NOON + 1), await win(site, site.south, 0)
    await site.moderation.void(waiting.id, None, void=True)
    await site.settle()
    await find_pars(site)
    assert await site.board("over_par", board="par") == [("north", 0)]
    await site.moderation.void(best.id, None, void=True)
    await site.settle()
    assert await site.board("over_par", board="par") == [("north", 4)]
    assert await site.board("moves", deal=WIN.deal, board="moves") == [("north", len(PAR) + 4)]


async def test_a_win_under_par_ranks_first(site):
    await site.database.redis.hset("samedeal:pars", f"trigon:{WIN.deal}", len(PAR) + 3)
    for player, wasted in zip(site.members, (2, 1, 0), strict=False):
        await win(site, player, wasted)
    assert await site.board("over_par", board="par") == [("east", -3), ("south", -1), ("north", 1)]


async def test_par_is_worked_out_once_however_many_ask(site, monkeypatch):
    workers, jobs = site.context.node.workers, []
    run = workers.run
    monkeypatch.setattr(workers, "run", lambda *job, **options: jobs.append(job) or run(*job, **options))
    answers = await asyncio.gather(*(site.get(f"deals/{WIN.deal}/par", game="trigon") for _ in range(16)))
    assert (answers, len(jobs)) == ([{"par": len(PAR)}] * 16, 1)
    assert await site.get("deals/2/par", game="trigon") == {"par": None}
    with pytest.raises(Refused, match="one deal"):
        await site.board(board="moves")
