import contextlib
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

import samedeal
from tests.engines import launching
from tests.engines.windows import ChromiumWindow, SeleniumWindow
from tests.support.chromium import launch_chromium
from tests.support.server import Server

CLIENT = Path(__file__).parents[2] / "client_js"


@pytest.fixture(scope="session")
def pseudo_language():
    return subprocess.check_output(["node", "scripts/text/pseudo.js"], cwd=CLIENT)


@pytest.fixture(scope="module")
async def site(tmp_path_factory, pseudo_language):
    """A server whose pages load `faults.js` first. Its `faulty.js` is there to be caught.

    The pseudo-language stands in for its Japanese, whose dates have no plain letters either.
    """
    folder = tmp_path_factory.mktemp("site")
    static = shutil.copytree(Path(samedeal.__file__).parent, folder / "samedeal") / "static"
    shutil.copy(Path(__file__).with_name("faults.js"), static / "assets")
    (static / "assets/faulty.js").write_text('Promise.reject("rejected"); throw new Error("thrown");')
    [japanese] = static.glob("assets/ja-*.js")
    japanese.write_bytes(pseudo_language)
    index = static / "index.html"
    index.write_text(
        index.read_text().replace("<script", '<script src="./assets/faults.js"></script><script', 1)
    )
    with contextlib.closing(Server(folder, env={"PYTHONPATH": str(folder)})) as server:
        yield await server.start()
        assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="module")
async def window(request, tmp_path_factory):
    """A new browser of the engine that the test's parameter names."""
    engine = request.param
    if engine == "chromium":
        async with async_playwright() as playwright, await launch_chromium(playwright) as chromium:
            # Animations cost CPU time, and the other engines run them.
            yield ChromiumWindow(await chromium.new_page(reduced_motion="reduce"))
    else:
        with getattr(launching, engine)(tmp_path_factory.mktemp(engine)) as driver:
            yield SeleniumWindow(engine, driver)
