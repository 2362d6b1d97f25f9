"""The options that say where the data lives."""

from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar

import click

P = ParamSpec("P")
R = TypeVar("R")


def storage_options(command: Callable[P, R]) -> Callable[P, R]:
    """Gives a command `redis_url: str | None` and `data_dir: Path | None`."""
    redis = click.option(
        "--redis",
        "redis_url",
        metavar="URL",
        envvar="SAMEDEAL_REDIS",
        show_envvar=True,
        help="Keep the data in this Redis: redis://HOST, rediss://, redis+sentinel:// or redis+cluster://.",
    )
    data_dir = click.option(
        "--data-dir",
        type=click.Path(path_type=Path),
        metavar="DIR",
        envvar="SAMEDEAL_DATA_DIR",
        show_envvar=True,
        help="Without --redis, keep the data here. The default is your user data directory.",
    )
    return redis(data_dir(command))
