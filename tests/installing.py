"""A release, installed as a user would. It downloads and compiles."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from scripts import build
from tests.support.samples import shortest_win

pytestmark = pytest.mark.timeout(600)

ROOT = Path(__file__).parents[1]
LOCK = ROOT / "requirements.lock"
UV = (sys.executable, "-m", "uv", "--quiet")

FILES = """
import importlib, sys
for module in sys.argv[1:]:
    print(importlib.import_module(module).__file__)
"""

RACE = """
import asyncio, sys
from samedeal.client import connect

async def race(url, deal, *moves):
    async with connect(url, name="north") as north, connect(url, name="south") as south:
        await south.join(await north.create_room(game="trigon", seed=deal, countdown=0))
        await asyncio.gather(north.ready(), south.ready())
        await asyncio.gather(north.started(), south.started())
        await asyncio.gather(*map(south.play, moves))
        await north.resign()
        for racer in await north.finished():
            print(racer["name"], racer["status"])

asyncio.run(asyncio.wait_for(race(*sys.argv[1:]), 120))
"""

RATE_A_TIE = """
from samedeal.features.rankings.model import Career, rate

places = {"north": 1, "south": 2, "east": 2, "west": 4}
careers = {name: Career(mu=20 + 3 * seat) for seat, name in enumerate(places)}
rate(list(careers.values()), list(places.values()), 0)
print([career.rating for career in careers.values()])
"""


def run(*command, cwd=ROOT, **variables):
    environment = os.environ | variables
    return subprocess.check_output(command, cwd=cwd, env=environment, text=True)


def script(python, source, *arguments):
    return run(python, "-I", "-c", source, *map(str, arguments), cwd=Path(python).parent)


def new_python(folder):
    run(*UV, "venv", "--python", sys.executable, folder)
    return folder / "bin/python"


def compiled_suffixes(python):
    modules = [module for group in build.groups() for module in group.modules]
    return {Path(file).suffix for file in script(python, FILES, *modules).splitlines()}


async def expect_a_whole_race(python, server):
    client = re.search(r'src="\.?(/[^"]+\.js)"', (await server.get("/")).text)[1]
    assert (await server.get(client)).status == 200
    win = shortest_win("trigon")
    assert script(python, RACE, server.url, win.deal, *win.moves) == "south won\nnorth resigned\n"
    assert await server.stop() == 0
    assert "Traceback" not in server.log


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """It is made of the sdist, so this tries both."""
    folder = tmp_path_factory.mktemp("release")
    run(sys.executable, "-m", "hatchling", "build", "--target", "sdist", "--directory", folder)
    (sdist,) = folder.glob("*.tar.gz")
    run("tar", "xzf", sdist, cwd=folder)
    source = folder / sdist.name.removesuffix(".tar.gz")
    # Compiling the solver tries the build's requirements. The rest is lent by the checkout, to save time.
    shutil.copytree(build.BUILD / "mypyc", source / "build/mypyc")
    for solver in list(source.glob("build/mypyc/*/samedeal/solver/kernel")):
        shutil.rmtree(solver.parents[2])
    options = ("--python", sys.executable, "--build-constraints", LOCK, "--wheel", "--out-dir", folder)
    run(*UV, "build", *options, source)
    (wheel,) = folder.glob("*.whl")
    return wheel


async def test_a_wheel_has_the_client_the_command_and_the_compiled_modules(wheel, start_server, tmp_path):
    python = new_python(tmp_path)
    run(*UV, "pip", "install", "--python", python, "--constraint", LOCK, wheel)
    assert compiled_suffixes(python) == {".so"}
    assert "serve" in run(python.with_name("samedeal"), "--help")
    await expect_a_whole_race(python, await start_server(python=python))


def test_a_wheel_has_the_typeface_and_its_licence(wheel):
    static = zipfile.Path(wheel, "samedeal/static/")
    assets = {file.name: file for file in (static / "assets").iterdir()}
    styles = "".join(file.read_text("utf-8") for name, file in assets.items() if name.endswith(".css"))
    [font] = re.findall(r"@font-face\{font-family:Fraunces;[^}]*?url\(\./([^)]+\.woff2)\)", styles)
    assert assets[font].read_bytes().startswith(b"wOF2")
    licences = (static / "licences.txt").read_text("utf-8")
    assert "The Fraunces Project Authors" in licences
    assert "SIL OPEN FONT LICENSE Version 1.1" in licences


async def test_a_git_url_installs_even_without_a_compiler(start_server, tmp_path):
    """It installs the last commit, not the working tree."""
    python = new_python(tmp_path)
    pip = (sys.executable, "-m", "pip", "--python", python)
    run(*pip, "install", "--no-compile", "--constraint", LOCK, f"git+{ROOT.as_uri()}", CC="none")
    assert compiled_suffixes(python) == {".py"}
    await expect_a_whole_race(python, server := await start_server(python=python))
    assert "without its compiled code" in server.log


def test_the_client_builds_from_its_own_folder_alone(tmp_path):
    """That is all that the Dockerfile's first stage has."""
    source, unwanted = ROOT / "client_js", shutil.ignore_patterns("node_modules")
    copy = shutil.copytree(source, tmp_path / "client_js", ignore=unwanted)
    (copy / "node_modules").symlink_to(source / "node_modules")
    run("npm", "run", "build", cwd=copy)
    assert (tmp_path / "server/samedeal/static/index.html").exists()


async def test_the_lowest_versions_allowed_work(wheel, start_server, tmp_path):
    python = new_python(tmp_path)
    direct = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    run(*UV, "pip", "install", "--python", python, "--resolution", "lowest-direct", wheel, *direct)
    print(run(sys.executable, "-m", "pip", "--python", python, "freeze"))  # pytest shows it on a failure.
    assert script(python, RATE_A_TIE) == script(sys.executable, RATE_A_TIE)
    await expect_a_whole_race(python, await start_server(python=python))
    without_redis = await start_server(python=python, env={"PATH": ""})
    await expect_a_whole_race(python, without_redis)
    assert "Data: memory" in without_redis.log
