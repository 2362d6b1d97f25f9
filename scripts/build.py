"""Builds the browser client, the solver's kernel and the path of a move, each if its sources have changed.

Hatchling runs this for every wheel, sdist and editable install. Run as a script, it updates the checkout.
With `--develop`, and in an editable install, the path of a move stays plain Python.
"""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from typing import Any, Final, NamedTuple

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT: Final = Path(__file__).resolve().parents[1]
BUILD: Final = ROOT / "build"
CLIENT: Final = ROOT / "client_js"
SERVER: Final = ROOT / "server"
STATIC: Final = SERVER / "samedeal/static"

# mypyc sees only the files that it is given, and takes all else for Any. So no other file can make a build
# stale. Without a group name, it puts the code that the modules share outside our package.
_MYPYC_SETUP: Final = """
import sys, setuptools, mypyc.build
group, *compiled = sys.argv[1].split()
alone = ["--config-file=", "--follow-imports=skip", "--ignore-missing-imports"]
modules = mypyc.build.mypycify(
    [*alone, "--explicit-package-bases", *sys.argv[2:]],
    only_compile_paths=compiled, group_name=group, opt_level="2", debug_level="0",
)
setuptools.setup(ext_modules=modules, packages=[], script_args=["build_ext", "-j2", "-b", "compiled"])
"""
_TRIAL_SETUP: Final = """
import pathlib, setuptools
pathlib.Path("trial.c").write_text("#include <Python.h>\\nPyMODINIT_FUNC PyInit_trial(void) { return NULL; }")
setuptools.setup(ext_modules=[setuptools.Extension("trial", ["trial.c"])], script_args=["build_ext"])
"""


class Group(NamedTuple):
    """Modules that are compiled together, and so call each other directly."""

    title: str
    library: str
    modules: list[str]
    read: list[str]
    """Modules that stay Python, but whose types the compiler should know."""


def solver() -> Group:
    """The kernel is compiled even for development, because from source it is about 40 times slower."""
    kernel = sorted((SERVER / "samedeal/solver/kernel").glob("[!_]*.py"))
    searches = [f"samedeal.solver.kernel.{source.stem}" for source in kernel]
    return Group("the solver", "samedeal.solver.kernel.shared", searches, ["samedeal.solver.kernel.__init__"])


def groups() -> list[Group]:
    tools = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]
    (path,) = (each for each in tools["importlinter"]["contracts"] if each.get("id") == "compiled")
    return [
        solver(),
        Group("the path of a move", "samedeal.moving", path["source_modules"], tools["samedeal"]["typed"]),
    ]


class Hook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        build_client()
        if version == "editable":
            compile_in_place([solver()])
        elif self.target_name == "wheel" and (libraries := compile_all(groups())):
            build_data["force_include"] |= {str(built): str(place) for place, built in libraries.items()}
            build_data |= {"pure_python": False, "infer_tag": True}


def build_client() -> None:
    # An sdist carries the client ready built, and so does the Dockerfile's first stage.
    if (STATIC / "index.html").exists() and ((ROOT / "PKG-INFO").exists() or not CLIENT.exists()):
        return
    _npm("ci", sources=[CLIENT / "package-lock.json"], product=CLIENT / "node_modules")
    _npm("run", "build", sources=list(_files(CLIENT)), product=STATIC / "index.html")


def compile_all(wanted: list[Group]) -> dict[Path, Path]:
    """Each extension module, by its place under `server/`. There are none if this machine has no compiler."""
    caches, missing = [], []
    tools = [sys.version, sysconfig.get_platform(), version("mypy"), version("msgspec"), _MYPYC_SETUP]
    for group in wanted:
        sources = [SERVER / _source(module) for module in group.modules + group.read]
        cache = BUILD / "mypyc" / _digest(sources, repr(group), os.environ.get("CC", ""), *tools)
        caches.append(cache)
        if not cache.exists():
            missing.append((group, cache))
    if missing and not _has_compiler():
        _say("With no C compiler or no Python headers, the server and the solver run more slowly")
        return {}
    with ThreadPoolExecutor() as pool:
        for compiling in [pool.submit(_mypyc, group, cache) for group, cache in missing]:
            compiling.result()
    return {built.relative_to(cache): built for cache in caches for built in _files(cache)}


def compile_in_place(wanted: list[Group]) -> None:
    """Python prefers an extension module to its source, so one that is stale or not wanted must go."""
    libraries = compile_all(wanted)
    for old in [path for path in _files(SERVER) if path.suffix in (".so", ".pyd")]:
        built = libraries.get(old.relative_to(SERVER))
        if built is None or old.read_bytes() != built.read_bytes():
            old.unlink()
    for place, built in libraries.items():
        if not (SERVER / place).exists():
            shutil.copy(built, SERVER / place)


def _npm(*command: str, sources: list[Path], product: Path) -> None:
    stamp, digest = BUILD / f"npm-{command[-1]}", _digest(sources)
    if product.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    if (npm := shutil.which("npm")) is None:
        sys.exit(
            "Building the browser client needs Node.js 20.19 or newer, with npm. scripts/run installs it."
        )
    _say(f"Running npm {' '.join(command)}")
    stamp.unlink(missing_ok=True)
    try:
        _run(npm, *command, cwd=CLIENT)
    except subprocess.CalledProcessError as failure:
        sys.exit(f"{failure.output}\nnpm {' '.join(command)} failed. It needs Node.js 20.19 or newer.")
    BUILD.mkdir(exist_ok=True)
    stamp.write_text(digest)


def _mypyc(group: Group, cache: Path) -> None:
    _say(f"Compiling {group.title}")
    compiled, read = list(map(_source, group.modules)), list(map(_source, group.read))
    cache.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BUILD) as scratch:
        shutil.copytree(SERVER, scratch, dirs_exist_ok=True, ignore=shutil.ignore_patterns("static"))
        try:
            target = " ".join([group.library, *compiled])
            _run(sys.executable, "-c", _MYPYC_SETUP, target, *compiled, *read, cwd=Path(scratch))
        except subprocess.CalledProcessError as failure:
            sys.exit(f"{failure.output}\nCould not compile {group.title}. To do without, set CC=none.")
        Path(scratch, "compiled").rename(cache)


def _source(module: str) -> str:
    return module.replace(".", "/") + ".py"


def _run(*command: str, cwd: Path) -> None:
    subprocess.run(
        command, cwd=cwd, check=True, errors="replace", stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )


def _has_compiler() -> bool:
    """Only a trial tells: macOS has a `cc` that merely offers to install one, and Windows none on PATH."""
    if os.environ.get("CC") == "none":  # Visual Studio would pay it no heed.
        return False
    with tempfile.TemporaryDirectory() as scratch:
        try:
            _run(sys.executable, "-c", _TRIAL_SETUP, cwd=Path(scratch))
        except subprocess.CalledProcessError:
            return False
    return True


def _files(top: Path) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = [name for name in subfolders if name != "node_modules"]
        yield from (Path(folder, name) for name in names if not name.startswith("."))


def _digest(files: list[Path], *facts: str) -> str:
    contents = [(path.resolve().relative_to(ROOT), path.read_bytes()) for path in sorted(files)]
    return hashlib.sha256(repr((contents, facts)).encode()).hexdigest()[:16]


def _say(news: str) -> None:
    print(f"{news}.", file=sys.stderr, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Builds the client and the compiled modules in place.")
    parser.add_argument("--develop", action="store_true", help="compile only the solver's kernel")
    develop = parser.parse_args().develop
    build_client()
    compile_in_place([solver()] if develop else groups())
