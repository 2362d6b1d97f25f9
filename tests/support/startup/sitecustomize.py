"""Python imports this at start-up when its folder is on PYTHONPATH. See `tests/support/timers.py`."""

import json
import os

from samedeal import timers

vars(timers).update(json.loads(os.environ["TEST_TIMERS"]))
