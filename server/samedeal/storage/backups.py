"""The backup file: gzip around one line that names the format, then the keys in msgpack."""

import gzip
import os
import tempfile
import zlib
from pathlib import Path
from typing import Final

import msgspec

from samedeal.errors import SameDealError
from samedeal.features.deals.stock import STOCK
from samedeal.storage.database import PREFIX
from samedeal.storage.snapshot import Key
from samedeal.storage.version import FORMAT, check_format

_TITLE: Final = b"Same Deal backup, format "


def check_writable(path: Path, *, overwrite: bool) -> None:
    if path.is_dir():
        raise SameDealError(f"{path} is a directory. Name a file in it.")
    if path.exists() and not (overwrite and path.is_file()):
        advice = "Add --force to overwrite it." if path.is_file() else "Name an ordinary file."
        raise SameDealError(f"{path} already exists. {advice}")


def worth_keeping(keys: list[Key]) -> list[Key]:
    """Leaves out the stock of sealed deals, which could be raced and revealed before a restore."""
    return [key for key in keys if not key.name.startswith(STOCK.encode())]


def write_backup(path: Path, keys: list[Key], *, overwrite: bool) -> None:
    """The file appears whole or not at all. Only its owner can read it: it holds the deals being raced."""
    content = gzip.compress(b"%b%d\n%b" % (_TITLE, FORMAT, msgspec.msgpack.encode(keys)), compresslevel=6)
    try:
        with tempfile.TemporaryDirectory(prefix=".samedeal-", dir=path.parent) as folder:
            draft = Path(folder, "backup")
            draft.touch(0o600)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            check_writable(path, overwrite=overwrite)
            draft.replace(path)
    except OSError as error:
        raise SameDealError(f"Cannot write {path}: {error.strerror}.") from error


def read_backup(path: Path) -> list[Key]:
    """Checks the whole file before it returns any of it."""
    foreign = SameDealError(f"{path} is not a Same Deal backup.")
    try:
        with path.open("rb") as raw, gzip.open(raw) as file:
            if raw.peek(2)[:2] != b"\x1f\x8b" or not (title := file.readline(100)).startswith(_TITLE):
                raise foreign
            body = file.read()
        check_format(title.removeprefix(_TITLE).strip(), str(path))
        keys = msgspec.msgpack.decode(body, type=list[Key])
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError) as error:
        raise SameDealError(f"{path} is damaged or cut short. Nothing was changed.") from error
    except OSError as error:
        raise SameDealError(f"Cannot read {path}: {error.strerror}.") from error
    if not all(key.name.startswith(PREFIX.encode()) for key in keys):
        raise foreign
    return keys
