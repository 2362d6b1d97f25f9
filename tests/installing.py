"""A release, installed as a user would. It downloads and compiles, so only .ci/run names this file."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.timeout(600)

ROOT = Path(__file__).parents[1]
KERNEL_FILES = """
import importlib, pkgutil, samedeal.solver.kernel as kernel
for module in pkgutil.iter_modules(kernel.__path__, kernel.__name__ + "."):
    if not module.name.endswith("__mypyc"):
        print(importlib.import_module(module.name).__file__)
"""


def run(*command, cwd=ROOT):
    return subprocess.run(command, cwd=cwd, check=True, text=True, stdout=subprocess.PIPE).stdout


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """A new environment's Python. pip makes a wheel of the sdist, so this tries both."""
    folder = tmp_path_factory.mktemp("release")
    run(sys.executable, "-m", "hatchling", "build", "--target", "sdist", "--directory", folder)
    (sdist,) = folder.glob("*.tar.gz")
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", "--constraint", "requirements.lock", sdist)
    return folder / "venv/bin/python"


async def test_it_serves_the_client(python, start_server):
    server = await start_server(python=python)
    script = re.search(r'src="\.?(/[^"]+\.js)"', (await server.get("/")).text)[1]
    assert (await server.get(script)).status == 200


def test_its_solver_is_compiled(python):
    assert {Path(file).suffix for file in run(python, "-c", KERNEL_FILES).splitlines()} == {".so"}


def test_its_command_lists_every_subcommand(python):
    assert "serve" in run(python.with_name("samedeal"), "--help")
