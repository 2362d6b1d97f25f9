"""The system's Chromium, driven by Playwright."""

import os
import shutil

_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)

# Browsers treat localhost as a secure context. Under this name, loopback is as plain as a LAN address.
LAN_HOST = "lan.test"
_LOOPBACK_ONLY = f"MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"

# Sound that nobody hears, and messages between processes, cost CPU time.
_LESS_CPU = (
    "--disable-audio-output",
    "--disable-software-rasterizer",
    "--enable-features=NetworkServiceInProcess2",
    "--in-process-gpu",
)

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
MOTION = {"reduced_motion": "no-preference"}


async def launch_chromium(playwright, flags=_LESS_CPU):
    """A benchmark gives no `flags`, so that the browser has the processes that a player's has."""
    names = (os.environ["CHROMIUM"],) if "CHROMIUM" in os.environ else _NAMES
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "No Chromium was found. scripts/test installs one, or set CHROMIUM to its path."
    return await playwright.chromium.launch(
        executable_path=path,
        args=[
            "--disable-background-networking",
            "--disable-component-update",
            # The first line spares each context hidden pages. The second is Playwright's own list.
            "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
            "HttpsUpgrades,PaintHolding,MediaRouter,OptimizationHints,RenderDocument",
            "--disable-gpu",
            "--disable-quic",
            "--disable-sync",
            "--no-proxy-server",
            f"--host-resolver-rules={_LOOPBACK_ONLY}",
            *flags,
        ],
    )
