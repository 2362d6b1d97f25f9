"""Who sees what."""

import random
from itertools import takewhile

import msgpack
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samedeal.client.view import View
from samedeal.protocol.moves import PROGRESS, TOTALS
from samedeal.protocol.occasions import DailyAttempt
from samedeal.race import lobby, views
from samedeal.race.days import day_of
from samedeal.race.feed import Feed
from samedeal.race.standings import standings
from samedeal.race.views import Audience
from samedeal.rules.cards import UNSEEN
from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.moves import Action
from samedeal.rules.notation import read_move, write_move
from samedeal.rules.options import legal_moves
from tests.race.rooms import CODE, Evening
from tests.rules.tables import every_game, rig_deal
from tests.support.samples import shortest_win

SEALED = 71_234_567_890_123_456_789
PLAYERS = ("north", "south")
WIN = shortest_win()
seeded = settings(derandomize=True, deadline=None, max_examples=40)


def random_move(chance, board):
    moves = [write_move(move) for move in legal_moves(board.game, board.position)]
    return chance.choice([*moves * 4, "R", *(["U"] * 2 if board.earlier else [])])


def wander(game, seed, length):
    """A race of random moves, as (player, move) pairs."""
    chance, evening, line = random.Random(seed), Evening(*PLAYERS, game=game).start(SEALED + seed), []
    for _ in range(length):
        seat = chance.randrange(2)
        line.append((PLAYERS[seat], random_move(chance, evening.race.racers[seat].board)))
        evening.play(*line[-1])
    return line, evening.race


def all_sent(game, seed, line, audience, watching):
    """Everything that north's connection is sent as a racer, or that a spectator's is."""
    evening = Evening(*PLAYERS, game=game, watching=watching, countdown=1).start(SEALED + seed)
    feed, race = Feed(evening.room, audience), evening.race
    sent = [feed.advance(evening.now), views.own_board(race, 0, evening.now, {})]
    for player, move in line:
        evening.wait(1)
        evening.play(player, move)
        sent += (
            feed.advance(evening.now),
            feed.catch_up(evening.now, {}),
            views.summary(evening.room, evening.now),
        )
        if audience is Audience.RACERS and player == "north":
            sent += views.ack(race.racers[0], race.racers[0].moves), views.own_board(race, 0, evening.now, {})
    return sent


@every_game
@settings(seeded, max_examples=8)
@given(st.integers(0, 10**6), st.integers(0, 45), st.sampled_from(list(Audience)))
def test_shuffling_the_cards_that_nobody_has_seen_changes_nothing_sent(game, seed, length, audience):
    line, race = wander(game, seed, length)
    deal = list(race.cards)
    seen = {card for racer in race.racers for card in racer.board.seen}
    slots = [slot for slot, card in enumerate(deal) if card not in seen]
    for slot, card in zip(
        slots, random.Random(seed).sample([deal[s] for s in slots], len(slots)), strict=True
    ):
        deal[slot] = card

    before = all_sent(game, seed, line, audience, "live")
    with pytest.MonkeyPatch.context() as patch:
        rig_deal(patch, game, tuple(deal))
        assert all_sent(game, seed, line, audience, "live") == before


@seeded
@given(st.sampled_from(list(GAMES)), st.integers(0, 10**6), st.integers(0, 45), st.booleans())
def test_the_cards_sent_ahead_are_just_those_that_the_racer_could_see_at_no_risk(game, seed, length, undo):
    line, _ = wander(game, seed, length)
    evening = Evening(*PLAYERS, game=game, undo=undo).start(SEALED + seed)
    for player, move in line if undo else takewhile(lambda played: played[1] not in "UR", line):
        evening.play(player, move)
        board = evening.race.racers[0].board
        looks = [board.play_all([Action.DRAW] * len(board.position.stock))]
        looks += map(board.play, legal_moves(board.game, board.position)) if undo else ()
        ahead = views.cards_ahead(evening.race, 0, evening.race.racers[0].moves, set())
        assert set(ahead) == {card for look in looks for card in look.seen} - set(board.seen)
    evening.resign("north")
    assert views.cards_ahead(evening.race, 0, 0, set()) == []


@pytest.mark.parametrize(
    ("audience", "watching"),
    [(Audience.RACERS, "live"), (Audience.WATCHERS, "progress"), (Audience.WATCHERS, "delayed")],
)
def test_cards_that_only_a_rival_has_seen_stay_hidden(audience, watching, monkeypatch):
    line = [("south", "D")] * 24 + [("north", "R")]
    before = all_sent("trigon", 0, line, audience, watching)
    deal = deal_numbered(SEALED)
    rig_deal(monkeypatch, "trigon", deal[:28] + deal[:27:-1])
    assert all_sent("trigon", 0, line, audience, watching) == before
    assert all_sent("trigon", 0, line, Audience.WATCHERS, "live") != before


@seeded
@given(st.sampled_from(list(GAMES)), st.integers(0, 10**6), st.sampled_from(["live", "delayed"]))
def test_a_snapshot_plus_diffs_is_the_server_s_view(game, seed, watching):
    chance = random.Random(seed)
    evening = Evening(*PLAYERS, game=game, watching=watching).start(SEALED + seed)
    feed, race, view = Feed(evening.room, Audience.WATCHERS), evening.race, View()
    connected = False
    for _ in range(60):
        seat = chance.randrange(2)
        evening.wait(chance.uniform(0, 3))
        evening.play(PLAYERS[seat], random_move(chance, race.racers[seat].board))
        if chance.random() < 0.4:
            continue
        messages = feed.advance(evening.now)
        if chance.random() < 0.2:
            connected = False
            continue
        if not connected:
            have = {seat: tuple(table.have(seat)[1:]) for seat, table in view.watched.items()}
            messages, connected = feed.catch_up(evening.now, have), True
        for message in messages:
            view.hear(msgpack.unpackb(msgspec.msgpack.encode(message)))

        for seat, moves in enumerate(views.moves_shown(race, Audience.WATCHERS, evening.now)):
            if moves == views.NOTHING:
                assert seat not in view.watched
                continue
            board = race.racers[seat].steps[moves].board
            assert view.watched[seat].cards == [card if card in board.seen else UNSEEN for card in race.cards]
            assert view.watched[seat].moves == [step.move for step in race.racers[seat].steps[1 : moves + 1]]
        if watching == "delayed":
            totals = [(racer["foundation"], racer["down"], racer["moves"]) for racer in view.race["racers"]]
            assert totals == [(s.foundation, s.down, s.moves) for s in standings(race, evening.now)]
            told = [racer["progress"] for racer in view.race["racers"]]
            assert told == [s.progress for s in standings(race, evening.now)]


def test_a_gap_is_replayed_unless_the_client_s_moves_differ():
    evening = Evening("north").start()
    evening.play("north", "D", "D", "AC:W>F")
    checksum = evening.race.racers[0].checksum(2)
    resumed = views.own_board(evening.race, 0, evening.now, {0: (2, checksum)})
    assert (resumed.kept, resumed.moves) == (2, ["AC:W>F"])
    for have in [(2, checksum + 1), (9, checksum)]:
        assert views.own_board(evening.race, 0, evening.now, {0: have}).kept == 0


def test_delayed_boards_run_thirty_seconds_behind():
    evening = Evening("north", watching="delayed").start()
    evening.wait(1)
    evening.play("north", "D")
    shown = []
    for seconds in (28.999, 0.001, 0.999, 0.001):
        evening.wait(seconds)
        shown += views.moves_shown(evening.race, Audience.WATCHERS, evening.now)
    assert shown == [0, 0, 0, 1]


def test_a_racer_watches_only_once_done():
    evening = Evening(*PLAYERS).start()
    assert views.audience_of(evening.room, "north") is Audience.RACERS
    evening.resign("north")
    assert views.audience_of(evening.room, "north") is Audience.WATCHERS


def test_a_sealed_deal_is_revealed_at_the_end_and_a_daily_one_is_not():
    for occasion, revealed in [(None, True), (DailyAttempt(day_of(1_000_000), 86_400_000), False)]:
        evening = Evening("north", occasion=occasion).start(SEALED)

        def is_out(evening=evening):
            text = str(
                [views.room_message(evening.room, evening.now), views.summary(evening.room, evening.now)]
            )
            return str(SEALED) in text, "salt='salt'" in text, "cards=[" in text

        assert is_out() == (False,) * 3
        evening.resign("north")
        assert is_out() == (revealed,) * 3


def test_the_room_message_never_holds_the_code():
    evening = Evening("north").start()
    assert CODE not in str(views.room_message(evening.room, evening.now))


def test_a_bot_s_winning_line_is_hidden_while_the_race_could_rank():
    evening = Evening("north")
    evening.store(lobby.add_bot(evening.room, "north", "bot", "fast", 16))
    evening.start(WIN.deal, bot_line=tuple(map(read_move, WIN.moves)))
    feed = Feed(evening.room, Audience.WATCHERS)
    assert [message.seat for message in feed.advance(evening.now)[1:]] == [0]
    evening.wait(10)
    assert [message[:2] for message in feed.advance(evening.now)] == [[TOTALS, 1], [PROGRESS, 1]]
    evening.resign("north")
    assert feed.advance(evening.now)[1].moves[:3] == list(WIN.moves[:3])


def test_a_bot_s_win_is_not_given_away_before_it_happens():
    evening = Evening("north", grace=10, seed=WIN.deal)
    evening.store(lobby.add_bot(evening.room, "north", "bot", "fast", 16))
    evening.start(WIN.deal, bot_line=tuple(map(read_move, WIN.moves)))
    feed, race = Feed(evening.room, Audience.RACERS), evening.race
    assert feed.advance(evening.now)[0].race.deadline == race.time_up
    assert views.moves_shown(race, Audience.WATCHERS, evening.now) == [0, 0]
    evening.wait(race.racers[1].steps[-1].ms / 1000)
    told = feed.advance(evening.now)[0].race
    assert (told.deadline, told.racers[1].status) == (evening.now + 10_000, "won")
