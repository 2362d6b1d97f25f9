"""Where players are kept: beside the results, so that one script can strike a player off and forget them."""

from typing import Final

from samedeal.runtime.results import LEDGER

NAMES: Final = LEDGER + "names"
"""A hash from a name's key to the player who holds it."""
RECOVERIES: Final = LEDGER + "recoveries"
"""A hash from a recovery code's digest to its player."""


def player(id: str) -> str:
    """A hash: `name`, `key`, `bot`, `recovery`, and `token:DIGEST` for each token."""
    return f"{LEDGER}player:{id}"
