import subprocess
import sys

import pytest

from samedeal import timers

PRINT = "from samedeal import timers; print(timers.JOB_LEASE_MS, timers.WATCH_DELAY_MS, timers.CUT_OFF_MS)"


def test_shortened_timers_hold_here_and_in_a_new_process(set_timers):
    set_timers(JOB_LEASE_MS=1, WATCH_DELAY_MS=2)
    set_timers(JOB_LEASE_MS=3)
    assert (timers.JOB_LEASE_MS, timers.WATCH_DELAY_MS) == (3, 2)
    assert subprocess.check_output([sys.executable, "-c", PRINT], text=True) == "3 2 10000\n"


def test_a_misspelt_timer_is_refused(set_timers):
    with pytest.raises(AttributeError):
        set_timers(JOB_LEASE=1)
