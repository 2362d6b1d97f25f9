"""The `samedeal` command."""

import importlib
from typing import Any, Final

import click

from samedeal.errors import SameDealError

_MODULES: Final = {
    "serve": "serve",
    "deal": "deal",
    "verify": "verify",
    "solve": "solve",
    "bot": "bot",
    "bench": "bench",
    "admin": "admin",
    "backup": "backup",
    "restore": "backup",
}


class _Failure(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    """Imports a command when it is asked for, so that `deal` does not wait for the server's libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = importlib.import_module(f"{__name__}.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SameDealError as error:
            raise _Failure(str(error)) from None


@click.group(cls=_Commands)
@click.version_option(package_name="samedeal")
def main() -> None:
    """Race your friends at solitaire on the same deal."""
