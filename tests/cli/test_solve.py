import json
import os
import pty
import subprocess
import sys

import pytest
from click.testing import CliRunner

from samedeal.cli import main
from samedeal.rules.deals import seed_number
from samedeal.rules.record import read_record, replay
from samedeal.rules.standard import is_standard
from tests.support.samples import shortest_win

WIN = shortest_win()


def solve(*arguments, record=None):
    return CliRunner().invoke(main, ["solve", *arguments], input=record)


def solved(*arguments, record=None):
    result = solve(*arguments, "--json", record=record)
    assert (result.exit_code, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def wins(record, moves):
    return replay(read_record(record + " ".join(moves))).board.position.won


def test_json_gives_each_deal_a_verdict_and_a_win_its_moves():
    first, second = solved("#1", "--count", "2")
    assert wins("game: trigon\ndeal: 1\n", first["moves"])
    assert first["verdict"] == "winnable"
    assert second.pop("ms") >= 0
    assert second == {"game": "trigon", "deal": "2", "verdict": "unwinnable", "moves": []}


def test_text_shows_moves_that_can_be_pasted_into_a_record():
    heading, *lines = solve("1", "--game", "Thoughtful").stdout.splitlines()
    assert heading.startswith(f"thoughtful, deal 1: winnable in {len(' '.join(lines).split())} moves")
    assert wins("game: thoughtful\ndeal: 1\n", lines)


def test_a_phrase_is_solved_where_it_falls():
    assert solved("Friday night")[0]["deal"] == str(seed_number("friday night"))


def test_too_little_time_gives_unknown():
    assert solved("50046", "--game", "thoughtful-split", "--seconds", "0.001")[0]["verdict"] == "unknown"


def test_a_record_is_solved_from_its_end():
    record = WIN._replace(moves=WIN.moves[:-10]).record
    (row,) = solved("--record", "-", record=record)
    assert (row["game"], row["deal"]) == (WIN.game, WIN.deal)
    assert wins(record, row["moves"])
    assert "already won" in solve("--record", "-", record=WIN.record).stdout


@pytest.mark.parametrize(
    ("arguments", "record", "error"),
    [
        ([], None, "Give a SEED"),
        (["0"], None, "Deal numbers run from 1"),
        (["1", "--game", "spider"], None, "no game 'spider'"),
        (["1", "--seconds", "0"], None, "--seconds"),
        (["1", "--seconds", "nan"], None, "--seconds"),
        (["1", "--record", "-"], WIN.record, "names its own game"),
        (["--record", "missing.txt"], None, "missing.txt"),
        (["--record", "-"], "game: trigon\ndeal: 1\nD KS:1>F", "Move 2 (KS:1>F)"),
    ],
)
def test_bad_input_gets_a_clear_error(arguments, record, error):
    result = solve(*arguments, record=record)
    assert (result.exit_code, result.stdout) == (2, "")
    assert error in result.stderr


def test_a_long_run_shows_its_progress_on_a_terminal_and_keeps_it_out_of_the_results():
    terminal, its_end = pty.openpty()
    command = [sys.executable, "-m", "samedeal", "solve", "1", "--count", "1000000", "--json"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=its_end) as run:
        os.close(its_end)
        try:
            shown = b""
            while b"deals" not in shown:
                shown += os.read(terminal, 1000)
        finally:
            run.kill()
            os.close(terminal)
    assert shown.startswith(b"\r[---")
    assert b"] " in shown and b" of 1,000,000 deals" in shown


def test_shortest_keeps_the_fields_and_says_when_it_has_a_proof():
    (plain, _), (won, lost) = solved("1", "--count", "2"), solved("1", "--count", "2", "--shortest")
    assert won.keys() == lost.keys() == {*plain, "proved_shortest"}
    assert wins("game: trigon\ndeal: 1\n", won["moves"])
    assert len(won["moves"]) < len(plain["moves"])
    assert won["proved_shortest"]
    assert (lost["verdict"], lost["moves"], lost["proved_shortest"]) == ("unwinnable", [], False)


def test_shortest_claims_no_proof_when_time_runs_out():
    heading, *lines = solve("1", "--game", "thoughtful", "--shortest", "--seconds", "0.1").stdout.splitlines()
    assert "moves, the shortest found" in heading
    assert wins("game: thoughtful\ndeal: 1\n", lines)


def test_shortest_works_from_the_end_of_a_record():
    record = WIN._replace(moves=WIN.moves[:-20]).record
    heading, *lines = solve("--record", "-", "--shortest", record=record).stdout.splitlines()
    assert "proved shortest" in heading
    assert wins(record, lines)
    assert len(" ".join(lines).split()) <= 20
    assert "already won (" in solve("--record", "-", "--shortest", record=WIN.record).stdout


def test_a_freecell_win_can_be_written_in_standard_notation():
    (found,) = solved("1", "--game", "freecell", "--standard")
    assert all(map(is_standard, found["moves"]))
    assert wins("game: freecell\ndeal: 1\n", found["moves"])
    begun = "game: freecell\ndeal: 1\n5a 5b\n"
    assert wins(begun, solved("--record", "-", "--standard", record=begun)[0]["moves"])


def test_standard_notation_is_refused_for_a_game_with_a_stock():
    result = solve("1", "--standard")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "cannot write trigon" in result.stderr
