"""The rankings, the daily deal and tournaments treat every game alike."""

import pytest

from samedeal.errors import Refused
from samedeal.features.games import Sealed
from samedeal.race.days import daily_deal, day_of
from samedeal.race.occasions import stage_deal
from samedeal.rules.games import GAMES
from samedeal.rules.notation import write_move
from samedeal.solver.shortest import par_line
from tests.support.clubs import ask
from tests.support.races import NOON, Run
from tests.support.samples import Win

DEAL = 4
"""It can be won in each of these games."""


@pytest.mark.parametrize("game", ["klondike", "klondike-draw3", "freecell"])
async def test_a_game_has_its_own_boards_ratings_par_daily_deal_and_tournaments(site_with_rooms, game):
    site, sealed = site_with_rooms, Sealed(DEAL, "5a17" * 8)
    win = Win(game, str(DEAL), tuple(map(write_move, par_line(GAMES[game], GAMES[game].deal(DEAL)).moves)))
    await site.race(Run(site.north, 70_000), Run(site.east, 60_000), win=win)
    await site.race(Run(site.south, 80_000), win=win, daily=day_of(NOON))
    await site.services.rankings.moves.run_job()

    async def board(path, field, **query):
        return [entry[field] for entry in (await site.get(f"{path}/{game}", **query))["entries"]]

    assert await board("leaderboards", "ms") == [60_000, 70_000]
    assert await board("leaderboards", "name", board="rating") == ["east", "north"]
    assert await board("leaderboards", "over_par", board="par") == [0, 0]
    assert await board("daily", "name") == ["south"]
    assert await site.board() == []
    assert list((await site.get(f"players/{site.east.id}"))["games"]) == [game]

    cup = (await ask(site, site.north, "create_tournament", name="Cup", settings={"game": game})).tournament
    for deal in (stage_deal(cup, 1), daily_deal(game, day_of(NOON))):
        await site.services.games.shared_deals.propose(deal, sealed)
    for player in site.members:
        await ask(site, player, "enter_tournament", tournament=cup)
    await ask(site, site.north, "start_stage", tournament=cup)
    assert (await site.get(f"tournaments/{cup}"))["entrants"][0]["name"] == "east"
    async with site.context.node.rooms.hold(
        (await ask(site, site.west, "heat", tournament=cup)).code
    ) as heat:
        assert (heat.room.race.settings.game, heat.room.race.started.deal) == (game, str(DEAL))
    async with site.context.node.rooms.hold((await ask(site, site.west, "daily", game=game)).code) as daily:
        assert daily.room.settings.game == game


async def test_the_par_of_a_game_that_does_not_exist_is_refused(site):
    with pytest.raises(Refused, match="nonesuch"):
        await site.get("deals/1/par", game="nonesuch")
