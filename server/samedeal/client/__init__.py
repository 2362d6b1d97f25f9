"""Play from Python. docs/bots.md has the interface; everything else in this package is private."""

from samedeal.client.client import Client, connect
from samedeal.errors import IllegalMove, Refused, SameDealError

__all__ = ["Client", "IllegalMove", "Refused", "SameDealError", "connect"]
