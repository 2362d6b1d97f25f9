"""What mypyc compiles must be compiled, and no compiled module may hide an edit to its source."""

from importlib import import_module

import pytest

from scripts import build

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
