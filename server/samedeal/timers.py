"""The waits that tests shorten, so that they need not sit through them. No setting changes these.

Read one where it is used, as `timers.NAME`. A copy that is made at import would miss a test's value.
"""

ROUTINE_SCALE = 1.0
"""Multiplies the pause between two runs of each routine that `Node.every` repeats."""

IDLE_PAUSE_MS = 4000
"""How often a node that nobody is using runs its routines. `ROUTINE_SCALE` multiplies this too."""

NODE_SILENCE_MS = 10_000
"""A node that has not reported for this long is taken for dead, unless it is idle."""

STOPPED_NODE_MS = 10_000
"""A migration or a restore waits until no node has reported for this long. Nodes report every second."""

CUT_OFF_MS = 10_000
"""A node that has not reached Redis for this long sends its players to another node."""

JOB_LEASE_MS = 10_000
"""How long a job belongs to the node that took it, unless that node renews the lease."""

RACE_LEASE_MS = 10_000
"""How long a race is left to the nodes that hold its room, before another node checks whether it is over."""

ROOM_TAKEOVER_MS = 2000
"""How long dealing or archiving a race is left to the node that caused it."""

ROOM_CHECK_MS = 4000
"""How long a node holds a room without reading its log, in case a published event was lost."""

STAGE_CHECK_MS = 5000
"""How often a tournament's stage is checked for work that a node left undone."""

HOST_TIMEOUT_MS = 30_000
"""How long an offline host stays host. That is enough to send the invite from another app on a phone."""

STALL_MS = 90_000
"""How long a race must go without a move from anyone still playing, before its host may end it."""

WATCH_DELAY_MS = 30_000
"""How far behind the race a delayed spectator is."""

PUSH_RETRY_MS = 1000
"""The least wait before a failed push is tried again. It doubles with each failure."""

CLOCK_TRIAL_MS = 15 * 60_000
"""How long the wall clock must stay ahead before the server follows it, at a moment with no race."""

CLOCK_LONGEST_TRIAL_MS = 60 * 60_000
"""After this long the server follows the wall clock in either direction, even in mid-race."""
