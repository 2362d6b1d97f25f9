"""Python imports this at start-up when its folder is on PYTHONPATH. See `tests/support/timers.py`."""

import gc
import json
import os
import signal
import sys

# Only a development tool brings rich. structlog would import it, which adds a tenth to a server's start-up.
sys.modules["rich"] = None

# For `Server.collect_garbage`.
signal.signal(signal.SIGUSR1, lambda *_: gc.collect())

# Tests also start earlier releases, which have no timers.
if values := json.loads(os.environ["TEST_TIMERS"]):
    from samedeal import timers

    vars(timers).update(values)
