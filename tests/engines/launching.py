"""The system's Firefox and WebKit, started through Selenium."""

import contextlib
import os
import shutil
import socket
import subprocess
import warnings
from pathlib import Path

from selenium import webdriver

_FIREFOX_PREFERENCES = {
    "app.update.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    # Firefox would otherwise look names up by itself, and go direct when the proxy refuses.
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    # Spare processes, tabs and pages, and a tidy exit, are work that no test needs.
    "browser.newtab.preload": False,
    "browser.newtabpage.enabled": False,
    "browser.sessionhistory.max_total_viewers": 0,
    "dom.ipc.processPrelaunch.enabled": False,
    "toolkit.shutdown.fastShutdownStage": 3,
}

# MiniBrowser's toolbar would keep its window wider than a phone.
_NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; }"

# An emulated one is far slower than none.
_WITHOUT_A_GPU = {"WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}


def _program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"No {names[0]} was found. `scripts/test --slow` installs it."
    return path


def _environment(home):
    """The browser keeps its files in `home`, and has no desktop session to talk to."""
    inherited = {name: os.environ[name] for name in ("PATH", "LANG") if name in os.environ}
    return inherited | {"HOME": str(home), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}


@contextlib.contextmanager
def _loopback_only():
    """Proxy settings that send all but loopback to a port of ours, where nothing listens."""
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{dead_end.getsockname()[1]}"
        yield {"proxyType": "manual", "httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]}


@contextlib.contextmanager
def _display():
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
    # The browser opens the display, closes it and opens it again. X would reset in between, and refuse it.
    command.append("-noreset")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


# Given the path of a driver, Selenium downloads nothing and reports no statistics.
@contextlib.contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.preferences.update(_FIREFOX_PREFERENCES)
    environment = _environment(home) | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    service = webdriver.FirefoxService(_program("geckodriver"), env=environment)
    with _loopback_only() as proxy:
        options.set_capability("proxy", proxy)
        with webdriver.Firefox(options, service) as driver:
            yield driver


@contextlib.contextmanager
def webkit(home):
    style = Path(home, ".config/gtk-3.0/gtk.css")
    style.parent.mkdir(parents=True)
    style.write_text(_NARROW_TOOLBAR)
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    with _display() as display, _loopback_only() as proxy:
        environment = _environment(home) | _WITHOUT_A_GPU | {"DISPLAY": display, "NO_AT_BRIDGE": "1"}
        # Given the proxy as a capability, MiniBrowser now and then crashes as it starts.
        dead_end = f"http://{proxy['httpProxy']}"
        environment |= {"http_proxy": dead_end, "https_proxy": dead_end, "no_proxy": "127.0.0.1"}
        service = webdriver.WebKitGTKService(_program("WebKitWebDriver"), env=environment)
        # Selenium's WebKitGTK class uses an argument that Selenium itself has deprecated.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            driver = webdriver.WebKitGTK(options, service)
        with driver:
            yield driver
