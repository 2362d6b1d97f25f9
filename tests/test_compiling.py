"""What mypyc compiles must be compiled, and no compiled module may hide an edit to its source."""

import subprocess
import sys
from importlib import import_module

import psutil
import pytest

from scripts import build
from tests.support.waiting import wait_until

UNSOUND = [build.Group("it", "shared", ["unsound"], [])]


@pytest.mark.parametrize("group", build.groups(), ids=lambda group: group.title)
def test_every_listed_module_is_compiled(group):
    loaded = [import_module(module).__file__ for module in group.modules]
    assert loaded
    assert [path for path in loaded if path.endswith(".py")] == [], "`python scripts/build.py` says why."


@pytest.fixture
def unsound(tmp_path, monkeypatch):
    """A checkout whose one module to compile has a fault."""
    (tmp_path / "server").mkdir()
    (tmp_path / "server/unsound.py").write_text("number: int = 'text'")
    for name, folder in {"ROOT": "", "SERVER": "server", "BUILD": "build"}.items():
        monkeypatch.setattr(build, name, tmp_path / folder)


def test_a_compile_that_fails_stops_the_build(unsound):
    with pytest.raises(SystemExit, match=r"(?s)unsound.py:1: error.*Could not compile it"):
        build.compile_in_place(UNSOUND)


def test_without_a_compiler_the_build_goes_on_and_leaves_nothing_stale(unsound, monkeypatch):
    monkeypatch.setenv("CC", "none")
    (stale := build.SERVER / "unsound.so").touch()
    build.compile_in_place(UNSOUND)
    assert not stale.exists()


def test_a_compiled_module_of_a_group_that_is_not_wanted_is_removed(unsound):
    (left := build.SERVER / "unsound.so").touch()
    build.compile_in_place([])
    assert not left.exists()


IN_BACKGROUND = """
import pathlib, sys
from scripts import build

build.ROOT = pathlib.Path(sys.argv[1])
build.SERVER, build.BUILD = build.ROOT / "server", build.ROOT / "build"
build._has_compiler = lambda: True
build._MYPYC_SETUP = sys.argv[2]
build.compile_in_background(*(build.Group(name, name, [name], []) for name in ("kernel", "path")))
"""
# It stands in for mypyc, and takes until the test makes the file `go`.
COMPILER = """
import os, pathlib, sys, time
pathlib.Path("../../compiler.pid").write_text(str(os.getpid()))
while not os.path.exists("../../go"): time.sleep(0.02)
name = sys.argv[1].split()[0]
compile(pathlib.Path(name + ".py").read_text(), name, "exec")
os.mkdir("compiled")
pathlib.Path("compiled", name + ".so").touch()
"""


class Checkout:
    """Starts as `scripts/run` does, with `cat` for a server."""

    def __init__(self, root):
        self.root, self.log, self.servers = root, root / "log", []
        (root / "server").mkdir()
        for name in ("kernel", "path"):
            (root / f"server/{name}.py").touch()

    async def run(self):
        script = '"$0" -c "$@" && echo serving && exec cat'
        with self.log.open("w") as log:
            command = ["sh", "-c", script, sys.executable, IN_BACKGROUND, self.root, COMPILER]
            self.servers.append(
                subprocess.Popen(command, cwd=build.ROOT, stdin=subprocess.PIPE, stdout=log, stderr=log)  # noqa: ASYNC220
            )
        await self.says("serving")

    async def says(self, text):
        await wait_until(lambda: text in self.log.read_text(), what=text)

    def in_place(self):
        return sorted(path.name for path in self.root.glob("server/*.so"))

    def stop(self):
        while self.servers:
            self.servers.pop().communicate()


@pytest.fixture
def checkout(tmp_path):
    yield (checkout := Checkout(tmp_path))
    checkout.stop()


async def test_the_server_starts_first_and_gets_the_kernel_at_once_and_the_rest_next_time(checkout):
    await checkout.run()
    assert checkout.in_place() == []
    (checkout.root / "go").touch()
    await checkout.says("Everything is compiled")
    assert checkout.in_place() == ["kernel.so"]
    (checkout.root / "go").unlink()
    await checkout.run()
    assert checkout.in_place() == ["kernel.so", "path.so"]


async def test_a_compile_that_fails_in_the_background_is_reported_at_every_start(checkout):
    (checkout.root / "server/path.py").write_text("not Python at all")
    (checkout.root / "go").touch()
    for _ in range(2):
        await checkout.run()
        await checkout.says("Could not compile path")
        assert "SyntaxError" in checkout.log.read_text()


async def test_the_compile_ends_with_the_server_and_leaves_no_files(checkout):
    await checkout.run()
    note = checkout.root / "compiler.pid"
    compiler = int(await wait_until(lambda: note.exists() and note.read_text()))
    checkout.stop()
    await wait_until(lambda: not psutil.pid_exists(compiler) and not list(checkout.root.glob("build/tmp*")))
    assert "Could not" not in checkout.log.read_text()
