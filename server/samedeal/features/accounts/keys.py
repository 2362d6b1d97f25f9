"""Where players are kept: beside the results, so that one script can strike a player off and forget them."""

from typing import Final

from samedeal.runtime.results import RESULTS_PREFIX

NAMES: Final = RESULTS_PREFIX + "names"
"""A hash from a name's key to the player who holds it."""
RECOVERIES: Final = RESULTS_PREFIX + "recoveries"
"""A hash from a recovery code's digest to its player."""


def lent(digest: str) -> str:
    """The player of a one-time recovery code, followed after its use by a digest of the user's nonce."""
    return f"{RESULTS_PREFIX}lent:{digest}"


def player(id: str) -> str:
    """A hash: `name`, `key`, `bot`, `recovery`, and `token:DIGEST` for each token, with its last use."""
    return f"{RESULTS_PREFIX}player:{id}"
