import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samedeal.errors import Unreadable
from samedeal.rules.deals import LAST_DEAL
from samedeal.rules.games import GAMES
from samedeal.rules.moves import CELL, WASTE, Action, Transfer
from samedeal.rules.notation import read_move
from samedeal.rules.record import Record, read_record, replay, write_record
from samedeal.rules.referee import has_place

TEXT = "game: trigon\ndeal: 12345\nD D AC:W>F\nTH:3>5 U R\n"
RECORD = Record(GAMES["trigon"], 12345, tuple(map(read_move, ["D", "D", "AC:W>F", "TH:3>5", "U", "R"])))
HEAD = "game: trigon\ndeal: 1\n"

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


@pytest.mark.parametrize(
    "source",
    [
        TEXT,
        TEXT.lower(),
        TEXT.upper(),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", " \n\n\t"),
        TEXT.replace(" ", "\u00a0"),
        TEXT.replace(":", " : "),
        TEXT.replace(": ", ":"),
        TEXT.replace("D D ", "D,D, ").replace(" U ", ";U;"),
        TEXT.replace("TH", "10♥").replace("AC", "A♣"),
        TEXT.replace("D D ", "D\nD\n").replace("AC", "A♣"),
        TEXT.replace("12345", "#12,345"),
        TEXT.replace("\n", " # note: AS:W>F\n# D\n"),
        TEXT.replace("D D", "moves: D D"),
        "deal: 12345\ngame: trigon\nD D AC:W>F TH:3>5 U R",
        "\ufeff" + TEXT,
        f"```\n{TEXT}```",
        f"```text\n{TEXT}```\n",
        f"```{TEXT.strip()}```",
        f"`{TEXT.strip()}`",
        TEXT.replace("12345", "ms12345"),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    ],
)
def test_a_record_as_people_type_and_save_it(source):
    assert read_record(source) == RECORD


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("player", "AS:W>F"),
        ("player", "1>2"),
        ("played as", "north"),
        ("date", "2026-01-02 20:15:00"),
        ("time (ms)", "61,200"),
        ("result", "won"),
        ("moves", "1,024"),
    ],
)
def test_other_headers_are_notes(key, value):
    record = read_record(f"{HEAD}{key}: {value}\nD")
    assert (record.notes, record.moves) == ({key: value}, (Action.DRAW,))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["nörth", "a €", "“Þór”"])
def test_a_name_keeps_its_letters_in_any_encoding(name, encoding):
    assert read_record(f"{HEAD}player: {name}\nD D AC:W>F".encode(encoding)).notes == {"player": name}


@pytest.mark.parametrize(
    "line",
    ["DD AC:W>F", "DDAC:W>F", "X D AC:W>F", "AX:W>F", "AC:W", "AC D 2C:W", "D: D", "S D AX:W>F", "hello"],
)
def test_a_slip_in_the_moves_is_never_skipped(line):
    with pytest.raises(Unreadable, match=r"Line 3: .* is not a move"):
        read_record(HEAD + line)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "The record is empty"),
        ("deal: 1\nD", "names no game"),
        ("game: trigon\nD", "names no deal"),
        ("game: spider\ndeal: 1", "no game 'spider'"),
        ("game: trigon\ndeal: 0", "Deal numbers run"),
        ("game: trigon\ndeal: Friday night", "is not a number"),
        (HEAD + "D\n" + HEAD, "Line 4: A second 'game' line"),
    ],
)
def test_an_unreadable_record_says_why(text, reason):
    with pytest.raises(Unreadable, match=reason):
        read_record(text)


def test_replay_stops_at_the_first_illegal_move():
    board, moves, error = replay(read_record(HEAD + "D D AC:W>F AD:W>F AH:6>F"))
    assert (moves, board.position.banked) == (3, 1)
    assert error == "Move 4 (AD:W>F): The Ace of diamonds is not on top of the waste."


any_place = st.sampled_from([*range(7), *range(WASTE, CELL)])
any_move = st.sampled_from(Action) | st.builds(Transfer, st.integers(0, 51), any_place, any_place)
pieces = st.sampled_from(
    [*"DURWF17AT:>,# \n\r\0♥", "game", "deal", "moves", "AS:7>F", "AH:6>F ", "10", "\ufeff"]
)
scraps = st.lists(pieces | st.text(max_size=2), max_size=30).map("".join)


@seeded
@given(st.sampled_from(list(GAMES.values())), st.integers(1, LAST_DEAL), st.lists(any_move), scraps)
def test_what_is_written_reads_back_whatever_the_player_is_called(game, deal, moves, name):
    moves = [
        move for move in moves if isinstance(move, Action) or all(has_place(game, at) for at in move[1:])
    ]
    record = read_record(write_record(Record(game, deal, tuple(moves), {"player": name})))
    assert (record.game, record.deal, list(record.moves), list(record.notes)) == (
        game,
        deal,
        moves,
        ["player"],
    )


@seeded
@given(st.binary() | scraps | scraps.map(HEAD.__add__) | scraps.map("game: trigon\ndeal: ".__add__))
def test_any_input_is_replayed_or_refused_in_one_printable_line(source):
    try:
        error = replay(read_record(source)).error
    except Unreadable as unreadable:
        error = str(unreadable)
    assert error is None or error.isprintable()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_file_is_called_empty_and_nothing_else(encoding, caplog):
    with pytest.raises(Unreadable, match="The record is empty"):
        read_record("".encode(encoding))
    assert not caplog.records
