"""Builds the browser client and compiles the solver's kernel, each only when its sources have changed.

Hatchling runs this for every wheel, sdist and editable install. Run as a script, it updates the checkout.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any, Final

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT: Final = Path(__file__).resolve().parents[1]
BUILD: Final = ROOT / "build"
CLIENT: Final = ROOT / "client_js"
SERVER: Final = ROOT / "server"
STATIC: Final = SERVER / "samedeal/static"
KERNEL: Final = Path("samedeal/solver/kernel")

# Without a group name, mypyc puts the code that the modules share outside our package.
_MYPYC_SETUP: Final = """
import sys, setuptools, mypyc.build
modules = mypyc.build.mypycify(sys.argv[1:], debug_level="0", group_name="samedeal.solver.kernel.shared")
setuptools.setup(ext_modules=modules, packages=[], script_args=["build_ext", "--build-lib", "compiled"])
"""


class Hook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        build_client()
        if version == "editable":
            compile_in_place()
        elif self.target_name == "wheel" and (libraries := compile_kernel()):
            build_data["force_include"] |= {str(path): str(KERNEL / path.name) for path in libraries}
            build_data |= {"pure_python": False, "infer_tag": True}


def build_client() -> None:
    # An sdist carries the client ready built, and so does the Dockerfile's first stage.
    if (STATIC / "index.html").exists() and ((ROOT / "PKG-INFO").exists() or not CLIENT.exists()):
        return
    _npm("ci", sources=[CLIENT / "package-lock.json"], product=CLIENT / "node_modules")
    _npm("run", "build", sources=list(_files(CLIENT)), product=STATIC / "index.html")


def compile_kernel() -> list[Path]:
    """The kernel's extension modules, or none if this machine cannot compile them."""
    if not _has_compiler():
        return []
    sources = [*(SERVER / KERNEL).glob("*.py"), Path(__file__)]
    cache = BUILD / "kernel" / _digest(sources, sys.version, sysconfig.get_platform(), version("mypy"))
    if not cache.exists():
        _say("Compiling the solver")
        try:
            _mypyc(cache)
        except subprocess.CalledProcessError as failure:
            _say(f"{failure.output}\nThe solver did not compile, so it will run as plain Python, more slowly")
    return sorted(cache.glob("*"))


def compile_in_place() -> None:
    """Python prefers an extension module to its source, so one that is out of date must go."""
    libraries = {path.name: path for path in compile_kernel()}
    for old in (path for path in (SERVER / KERNEL).iterdir() if path.suffix in (".so", ".pyd")):
        if old.name not in libraries or old.read_bytes() != libraries[old.name].read_bytes():
            old.unlink()
    for name, library in libraries.items():
        if not (SERVER / KERNEL / name).exists():
            shutil.copy(library, SERVER / KERNEL)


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


def _mypyc(cache: Path) -> None:
    modules = [str(KERNEL / path.name) for path in sorted((SERVER / KERNEL).glob("[!_]*.py"))]
    cache.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BUILD) as scratch:
        shutil.copytree(SERVER, scratch, dirs_exist_ok=True)
        _run(sys.executable, "-c", _MYPYC_SETUP, "--config-file=", *modules, cwd=Path(scratch))
        Path(scratch, "compiled", KERNEL).rename(cache)


def _run(*command: str, cwd: Path) -> None:
    subprocess.run(
        command, cwd=cwd, check=True, errors="replace", stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )


def _has_compiler() -> bool:
    if sys.platform == "win32":
        return True  # Only setuptools can find Visual Studio, so it has to try.
    compiler = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc").split()[0]
    if shutil.which(compiler) and Path(sysconfig.get_path("include"), "Python.h").exists():
        return True
    _say("With no C compiler or no Python headers, the solver runs as plain Python, more slowly")
    return False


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
    build_client()
    compile_in_place()
