pytest_plugins = [
    "tests.support.nodes",
    "tests.support.redis",
    "tests.support.server",
    "tests.support.sockets",
    "tests.browser.clubhouse",
    "tests.browser.seats",
]
