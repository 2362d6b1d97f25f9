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

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


async def launch_chromium(playwright):
    names = (os.environ["CHROMIUM"],) if "CHROMIUM" in os.environ else _NAMES
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "No Chromium was found. scripts/test installs one, or set CHROMIUM to its path."
    return await playwright.chromium.launch(
        executable_path=path,
        args=[
            "--disable-background-networking",
            "--disable-component-update",
            # The first two spare each context a hidden page. The rest are Playwright's, which this replaces.
            "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
            "HttpsUpgrades,PaintHolding,MediaRouter,OptimizationHints",
            "--disable-gpu",
            "--disable-quic",
            "--disable-sync",
            "--no-proxy-server",
            f"--host-resolver-rules={_LOOPBACK_ONLY}",
        ],
    )
