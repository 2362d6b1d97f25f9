"""What mypyc compiles must be compiled, and must still run from its source where there is no compiler."""

import os
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import samedeal
from scripts import build

FROM_SOURCE = """
import sys, pytest, samedeal.race.judge as judge
assert judge.__file__.endswith(".py")
sys.exit(pytest.main(sys.argv[1:]))
"""
ALONG_THE_PATH = [
    "tests/transport/test_sockets.py",
    "tests/rules/test_referee.py",
    "tests/race/test_judge.py",
    "tests/features/rooms/test_ticker.py",
    "tests/protocol/test_conversation.py",
]


@pytest.mark.parametrize("group", build.groups(), ids=lambda group: group.title)
def test_every_listed_module_is_compiled(group):
    loaded = [import_module(module).__file__ for module in group.modules]
    assert loaded
    assert [path for path in loaded if path.endswith(".py")] == [], "`python scripts/build.py` says why."


def test_the_path_of_a_move_runs_from_its_source(tmp_path):
    """The servers that these tests start inherit the copy."""
    package = Path(samedeal.__file__).parent
    shutil.copytree(package, tmp_path / "samedeal", ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    command = [sys.executable, "-c", FROM_SOURCE, "-q", "--basetemp", tmp_path / "tests", *ALONG_THE_PATH]
    subprocess.run(command, cwd=build.ROOT, env=os.environ | {"PYTHONPATH": str(tmp_path)}, check=True)
    logs = [log.read_text() for log in tmp_path.glob("tests/*/server.log")]
    assert logs
    assert all("without a C compiler" in log for log in logs)


@pytest.fixture
def unsound(tmp_path, monkeypatch):
    """A checkout whose one module to compile has a fault."""
    (tmp_path / "server").mkdir()
    (tmp_path / "server/unsound.py").write_text("number: int = 'text'")
    for name, folder in {"ROOT": "", "SERVER": "server", "BUILD": "build"}.items():
        monkeypatch.setattr(build, name, tmp_path / folder)
    monkeypatch.setattr(build, "groups", lambda: [build.Group("it", "shared", ["unsound"], [])])


def test_a_compile_that_fails_stops_the_build(unsound):
    with pytest.raises(SystemExit, match=r"(?s)unsound.py:1: error.*Could not compile it"):
        build.compile_in_place()


def test_without_a_compiler_the_build_goes_on_and_leaves_nothing_stale(unsound, monkeypatch):
    monkeypatch.setenv("CC", "none")
    (stale := build.SERVER / "unsound.so").touch()
    build.compile_in_place()
    assert not stale.exists()
