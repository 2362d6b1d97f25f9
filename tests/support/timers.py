"""Shortens the waits in `samedeal.timers`, in the test's own process and in the processes that it starts."""

import json
import os
from pathlib import Path

import pytest

from samedeal import timers

_STARTUP = str(Path(__file__).with_name("startup"))


def with_timers(env, values):
    """A copy of the environment `env`, in which a new Python process starts with these timers."""
    assert values.keys() <= vars(timers).keys(), f"Not all of these are timers: {list(values)}"
    # Only the first sitecustomize on the path is imported, so a test's own one wins.
    path = os.pathsep.join(filter(None, [env.get("PYTHONPATH"), _STARTUP]))
    inherited = json.loads(env.get("TEST_TIMERS", "{}"))
    return {**env, "PYTHONPATH": path, "TEST_TIMERS": json.dumps(inherited | values)}


@pytest.fixture
def set_timers(monkeypatch):
    """`set_timers(JOB_LEASE_MS=500)` holds in this process, and in servers that the test then starts."""

    def set_timers(**values):
        for name, value in values.items():
            monkeypatch.setattr(timers, name, value)
        env = with_timers(os.environ, values)
        monkeypatch.setenv("PYTHONPATH", env["PYTHONPATH"])
        monkeypatch.setenv("TEST_TIMERS", env["TEST_TIMERS"])

    return set_timers
