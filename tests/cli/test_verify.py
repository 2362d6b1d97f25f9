import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from samedeal.cli import main
from tests.support.samples import shortest_win

WIN = shortest_win()


@pytest.fixture(autouse=True)
def records(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("won").write_text(WIN.record)
    Path("unfinished").write_text("game: trigon\ndeal: 1\nAH:6>F")
    Path("illegal").write_text("game: trigon\ndeal: 1\nAH:6>F U U")
    Path("unreadable").write_bytes(b"\x89PNG\r\n")


def verify(*arguments, stdin=None):
    return CliRunner().invoke(main, ["verify", *arguments], input=stdin)


def test_json_has_a_line_for_each_file():
    lines = verify("--json", "won", "missing", "unfinished", "illegal").stdout.splitlines()
    assert list(json.loads(lines[0])) == ["file", "result", "moves", "foundation", "error"]
    assert [list(json.loads(line).values()) for line in lines] == [
        ["won", "won", len(WIN.moves), 52, None],
        ["missing", "unreadable", 0, 0, "No such file or directory."],
        ["unfinished", "unfinished", 1, 1, None],
        ["illegal", "illegal", 2, 0, "Move 3 (U): There is no move to undo."],
    ]


def test_text_has_a_line_for_each_file():
    assert verify("won", "unfinished", "illegal", ".").stdout.splitlines() == [
        f"won: won in {len(WIN.moves)} moves",
        "unfinished: unfinished after 1 move, with 1 of 52 cards on the foundations",
        "illegal: illegal. Move 3 (U): There is no move to undo.",
        ".: unreadable. Is a directory.",
    ]


@pytest.mark.parametrize(
    ("files", "status"), [("won unfinished", 0), ("illegal won", 1), ("illegal unreadable illegal won", 2)]
)
def test_the_worst_file_sets_the_exit_status(files, status):
    assert verify(*files.split()).exit_code == status


def test_a_dash_reads_standard_input():
    assert verify("-", stdin=WIN.record).stdout.startswith("-: won")


def test_endless_input_is_refused():
    assert "too large" in verify("/dev/zero").stdout


def test_a_file_name_cannot_forge_a_line():
    assert verify("a\nb: won").stdout == "'a\\nb: won': unreadable. No such file or directory.\n"


@pytest.mark.parametrize(
    ("moves", "result", "played"), [("5a 5b 5c 5d 5h", "unfinished", 5), ("5a b1", "illegal", 1)]
)
def test_freecell_in_standard_notation(moves, result, played):
    found = json.loads(verify("--json", "-", stdin=f"game: freecell\ndeal: 1\n{moves}").stdout)
    assert (found["result"], found["moves"]) == (result, played)
