"""When spectators see the boards late, and what that means for a race's ranking."""

import msgspec
import pytest
from msgspec.structs import replace

from samedeal.features.analysis.story import LiveStory
from samedeal.features.rankings.model import leaderboards_of
from samedeal.protocol.moves import STEPS
from samedeal.protocol.occasions import ClubRoom, OpenRoom, TournamentHeat
from samedeal.protocol.settings import Settings, SettingsChanges
from samedeal.race import events as ev
from samedeal.race import lobby, views
from samedeal.race.feed import Feed
from samedeal.race.results import Result, result_of
from samedeal.race.views import Audience
from samedeal.rules.games import GAMES
from tests.race.rooms import Evening
from tests.support.samples import shortest_win

WIN = shortest_win()
STORED_BY_1_1 = (
    b'{"game":"trigon","seed":null,"difficulty":"easy","undo":true,"hints":false,"time_limit":900,'
    b'"grace":300,"countdown":0,"watching":"live","public":true,"first_to":null}'
)


def shown(evening):
    return views.room_message(evening.room, evening.now).settings


def boards_won(evening):
    evening.play("north", *WIN.moves)
    result = msgspec.json.decode(msgspec.json.encode(result_of(evening.race)), type=Result)
    return {board.measure for board in leaderboards_of(result, result.outcomes[0], "2026-01-01", rated=True)}


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_a_ranked_race_is_delayed_just_if_its_game_hides_cards(game):
    evening = Evening("north", game=game.id)
    expected = "delayed" if game.dealt_face_down else "live"
    assert shown(evening).watching == evening.start().race.settings.watching == expected


@pytest.mark.parametrize("unranked", [{"seed": "1"}, {"hints": True}, {"occasion": ClubRoom("club")}])
def test_a_race_that_cannot_rank_stays_live(unranked):
    assert Evening("north", **unranked).start().race.settings.watching == "live"


def test_the_default_follows_the_game_and_the_host_s_choice_stays():
    evening = Evening("north")

    def configure(**changes):
        appraised = replace(evening.room.settings, game=changes.get("game", evening.room.settings.game))
        evening.store(lobby.configure(evening.room, "north", SettingsChanges(**changes), None, appraised))
        return shown(evening).watching, shown(evening).assisted

    assert configure(game="thoughtful") == ("live", False)
    assert configure(game="trigon") == ("delayed", False)
    assert configure(watching="live") == ("live", True)
    assert configure(game="thoughtful") == ("live", False)
    assert configure(game="trigon") == ("live", True)
    assert configure(watching="delayed") == ("delayed", False)


def test_live_boards_take_a_sealed_race_off_every_leaderboard_but_not_a_chosen_deal():
    assert {"rating", "wins", "deal"} <= boards_won(Evening("north").start(WIN.deal))
    assert boards_won(Evening("north", watching="live").start(WIN.deal)) == set()
    assert boards_won(Evening("north", watching="live", seed=WIN.deal).start(WIN.deal)) == {"deal"}


def test_a_room_left_by_1_1_is_delayed_and_its_live_races_still_rank():
    evening, old = Evening("north"), msgspec.json.decode(STORED_BY_1_1, type=Settings)
    evening.store([ev.Configured(old, None)])
    assert shown(evening).watching == "delayed"
    entrants = (evening.room.members["north"].entrant,)
    evening.store([ev.Started("old", old, "sealed", str(WIN.deal), "salt", entrants, OpenRoom())])
    assert {"rating", "wins", "deal"} <= boards_won(evening)


def test_a_racer_who_has_solved_the_deal_sees_boards_and_ticker_live_and_one_who_gave_up_does_not():
    evening = Evening("north", "south", "east", "west").start(WIN.deal)
    evening.wait(5)
    evening.play("north", "D")
    evening.resign("south")
    evening.store([ev.Retired(2, "resigned", kicked=True)])
    evening.play("west", *WIN.moves)
    coverage = LiveStory(evening.race)

    def seen_by(player):
        audience = views.audience_of(evening.room, player)
        ticker = [moment.kind for moment in coverage.advance(evening.now, audience).moments]
        return views.moves_shown(evening.race, audience, evening.now)[0], "resigned" in ticker

    assert seen_by("west") == (1, True)
    assert seen_by("south") == seen_by("east") == seen_by(None) == (0, False)
    assert views.room_message(evening.room, evening.now).race.retired == [None, 5000, 5000, None]


def test_the_end_sends_a_late_spectator_the_last_moves_with_their_times():
    evening = Evening("north").start()
    feed = Feed(evening.room, Audience.WATCHERS)
    assert feed.advance(evening.now)[0].race.delay == 30_000
    for seconds in (1, 2.5):
        evening.wait(seconds)
        evening.play("north", "D")
    evening.resign("north")
    for room, board in (feed.advance(evening.now), feed.catch_up(evening.now, {})):
        assert (room.race.delay, board.moves, board.times) == (0, ["D", "D"], [1000, 3500])
    assert not feed.runs_by_itself(evening.now)


def test_a_heat_stays_delayed_after_its_end_until_every_move_has_been_shown():
    evening = Evening("north", occasion=TournamentHeat("cup", 1, 1, None, False)).start()
    feed = Feed(evening.room, Audience.WATCHERS)
    evening.play("north", "D")
    evening.resign("north")
    evening.wait(29.999)
    assert feed.advance(evening.now)[-1].moves == []
    assert feed.runs_by_itself(evening.now)
    evening.wait(0.001)
    assert [message[0] for message in feed.advance(evening.now)] == [STEPS]
    assert not feed.runs_by_itself(evening.now)
