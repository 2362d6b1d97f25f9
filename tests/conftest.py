import gc

import structlog

pytest_plugins = [
    "tests.support.tiers",
    "tests.support.timers",
    "tests.support.nodes",
    "tests.support.redis",
    "tests.support.server",
    "tests.support.sockets",
    "tests.browser.clubhouse",
    "tests.browser.seats",
]

# With rich installed, structlog takes most of a second over each traceback.
structlog.configure([structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)])

# At the usual pace, the collector would walk the thousands of collected tests again and again.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()
