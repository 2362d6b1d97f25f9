"""How an operator has set a node up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from samedeal.storage.folder import backup_folder
from samedeal.transport.limits import Limits
from samedeal.transport.peers import Peers


@dataclass(frozen=True, kw_only=True)
class Options:
    limits: Limits = field(default_factory=Limits)
    peers: Peers = field(default_factory=lambda: Peers((), ()))
    lan_url: str | None = None
    """Where friends on the local network can reach this server."""
    public_url: str | None = None
    passphrase: str | None = field(default=None, repr=False)
    """None leaves the stored passphrase as it is."""
    no_passphrase: bool = False
    """Removes the stored passphrase."""
    push_services: Sequence[str] = ()
    """Where pushes may go, besides the well-known services."""
    backup_dir: Path = field(default_factory=lambda: backup_folder(None, None))
    solvers: int = 1
    stock: bool = False
