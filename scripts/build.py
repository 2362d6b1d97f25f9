"""Builds the browser client, the solver's kernel and the path of a move, each if its sources have changed.

Hatchling runs this for every wheel, sdist and editable install. Run as a script, it updates the checkout.
With `--develop`, and in an editable install, the path of a move stays plain Python. With `--background`, the
script returns once the client is built, and leaves a process that compiles.
"""

import argparse
import contextlib
import hashlib
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
import threading
import time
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
_NO_COMPILER: Final = "With no C compiler or no Python headers, the server and the solver run more slowly"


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
    _npm(
        "Installing the client's packages",
        "ci",
        sources=[CLIENT / "package-lock.json"],
        product=CLIENT / "node_modules",
    )
    _npm("Building the client", "run", "build", sources=list(_files(CLIENT)), product=STATIC / "index.html")


def compile_all(wanted: list[Group]) -> dict[Path, Path]:
    """Each extension module, by its place under `server/`. There are none if this machine has no compiler."""
    missing = [group for group in wanted if not _cache(group).exists()]
    if missing and not _has_compiler():
        _say(_NO_COMPILER)
        return {}
    with ThreadPoolExecutor() as pool:
        list(pool.map(_mypyc, missing))
    return _libraries(wanted)


def compile_in_place(wanted: list[Group]) -> None:
    """Python prefers an extension module to its source, so one that is stale or not wanted must go."""
    libraries = compile_all(wanted)
    for old in [path for path in _files(SERVER) if path.suffix in (".so", ".pyd")]:
        built = libraries.get(old.relative_to(SERVER))
        if built is None or old.read_bytes() != built.read_bytes():
            old.unlink()
    _put_in_place(libraries)


def compile_in_background(kernel: Group, path: Group) -> None:
    """Uses what is compiled already, and forks a process for the rest, which lasts as long as our parent.

    The kernel goes in place at once, because the server then replaces its solver processes. The server has
    imported the path of a move by then, so that stays in the cache until the next start.
    """
    missing = [group for group in (kernel, path) if not _cache(group).exists()]
    compile_in_place([group for group in (kernel, path) if group not in missing])
    server = os.getppid()  # `scripts/run` goes on to exec the server.
    if not missing or os.fork():
        return
    _end_with(server)
    os.nice(5)
    if not _has_compiler():
        sys.exit(f"{_NO_COMPILER}.")
    for group in missing:
        _mypyc(group)
        if group is kernel:
            _put_in_place(_libraries([kernel]))
    _say("Everything is compiled. From the next start, moves take less CPU")
    sys.exit()


def _npm(title: str, *command: str, sources: list[Path], product: Path) -> None:
    stamp, digest = BUILD / f"npm-{command[-1]}", _digest(sources)
    if product.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    if (npm := shutil.which("npm")) is None:
        sys.exit(
            "Building the browser client needs Node.js 20.19 or newer, with npm. scripts/run installs it."
        )
    stamp.unlink(missing_ok=True)
    try:
        with _step(title):
            _run(npm, *command, cwd=CLIENT)
    except subprocess.CalledProcessError as failure:
        sys.exit(f"{failure.output}\nnpm {' '.join(command)} failed. It needs Node.js 20.19 or newer.")
    BUILD.mkdir(exist_ok=True)
    stamp.write_text(digest)


def _mypyc(group: Group) -> None:
    cache = _cache(group)
    compiled, read = list(map(_source, group.modules)), list(map(_source, group.read))
    cache.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BUILD) as scratch:
        shutil.copytree(SERVER, scratch, dirs_exist_ok=True, ignore=shutil.ignore_patterns("static"))
        try:
            target = " ".join([group.library, *compiled])
            with _step(f"Compiling {group.title}"):
                _run(sys.executable, "-c", _MYPYC_SETUP, target, *compiled, *read, cwd=Path(scratch))
        except subprocess.CalledProcessError as failure:
            sys.exit(f"{failure.output}\nCould not compile {group.title}. To do without, set CC=none.")
        if not cache.exists():  # Another server on this checkout may have compiled it meanwhile.
            Path(scratch, "compiled").rename(cache)


def _cache(group: Group) -> Path:
    """The folder that has the group's extension modules, once its present sources have been compiled."""
    tools = [sys.version, sysconfig.get_platform(), version("mypy"), version("msgspec"), _MYPYC_SETUP]
    sources = [SERVER / _source(module) for module in group.modules + group.read]
    return BUILD / "mypyc" / _digest(sources, repr(group), os.environ.get("CC", ""), *tools)


def _libraries(wanted: list[Group]) -> dict[Path, Path]:
    return {built.relative_to(cache): built for cache in map(_cache, wanted) for built in _files(cache)}


def _put_in_place(libraries: dict[Path, Path]) -> None:
    """Renames them in after all are copied, since a solver process may start and import them meanwhile."""
    copies = {
        SERVER / place: shutil.copy(built, SERVER / place.with_name(f".{place.name}"))
        for place, built in libraries.items()
        if not (SERVER / place).exists()
    }
    for place, copy in copies.items():
        Path(copy).replace(place)


def _end_with(process: int) -> None:
    """Ends this process and its compilers when another process has ended."""

    def watch() -> None:
        with contextlib.suppress(ProcessLookupError):
            while True:
                os.kill(process, 0)
                time.sleep(0.5)
        os.killpg(0, signal.SIGTERM)

    os.setsid()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # Exiting this way removes the scratch folder.
    threading.Thread(target=watch, daemon=True).start()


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


@contextlib.contextmanager
def _step(title: str) -> Iterator[None]:
    began = time.monotonic()
    _say(f"{title}..")
    yield
    _say(f"{title}: done in {time.monotonic() - began:.0f} s")


def _say(news: str) -> None:
    print(f"{news}.", file=sys.stderr, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Builds the client and the compiled modules in place.")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--client", action="store_true", help="compile nothing")
    mode.add_argument("--develop", action="store_true", help="compile only the solver's kernel")
    mode.add_argument("--background", action="store_true", help="compile while the calling process runs on")
    options = parser.parse_args()
    build_client()
    if options.background:
        compile_in_background(*groups())
    elif not options.client:
        compile_in_place([solver()] if options.develop else groups())
