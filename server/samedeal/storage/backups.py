"""The backup file: gzip around one line that names the format, then the keys in msgpack."""

import errno
import gzip
import os
import sys
import tempfile
import zlib
from pathlib import Path
from typing import Final

import msgspec

from samedeal.errors import SameDealError
from samedeal.storage.database import PREFIX
from samedeal.storage.keys import Key, String
from samedeal.storage.version import FORMAT, FORMAT_KEY, read_stamp

DRAFT: Final = ".samedeal-"
"""The prefix of the temporary folder in which a backup is written."""
_TITLE: Final = b"Same Deal backup, format "


def check_writable(path: Path, *, overwrite: bool) -> None:
    if path.is_dir():
        raise SameDealError(f"{path} is a directory. Name a file in it.")
    if path.exists() and not (overwrite and path.is_file()):
        advice = "Add --force to overwrite it." if path.is_file() else "Name an ordinary file."
        raise SameDealError(f"{path} already exists. {advice}")


def make_folder(folder: Path) -> None:
    try:
        # The parent may be a data directory that does not exist yet, and that must be private too.
        folder.parent.mkdir(0o700, parents=True, exist_ok=True)
        folder.mkdir(0o700, exist_ok=True)
    except OSError as error:
        reason = "it is not a directory" if isinstance(error, FileExistsError) else error.strerror
        raise SameDealError(f"Cannot use the backup folder {folder}: {reason}.") from error


def write_backup(path: Path, keys: list[Key], *, overwrite: bool) -> None:
    """The file appears only once it is on disk and has been read back whole.

    Only its owner can read it: it holds the deals being raced.
    """
    content = b"%b%d\n%b" % (_TITLE, _format_of(keys), msgspec.msgpack.encode(keys))
    try:
        with tempfile.TemporaryDirectory(prefix=DRAFT, dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.touch(0o600)
            with draft.open("wb") as file:
                file.write(gzip.compress(content, compresslevel=6))
                file.flush()
                os.fsync(file.fileno())
            if not _reads_back(draft, content):
                raise SameDealError(f"Cannot write {path}: it does not read back as it was written.")
            check_writable(path, overwrite=overwrite)
            draft.replace(path)
        _sync_folder(path.parent)
    except OSError as error:
        raise SameDealError(f"Cannot write {path}: {error.strerror}.") from error


def _format_of(keys: list[Key]) -> int:
    """The format that the data is in, which may not be ours, so that the release that wrote it can restore
    it.
    """
    stamps = (key.value for key in keys if isinstance(key, String) and key.name == FORMAT_KEY.encode())
    # A restore also saves data that we cannot read, such as that of a newer release.
    stamp = next(stamps, b"")
    number = stamp.removesuffix(b"+")
    return int(number) + (number != stamp) if number.isdigit() else FORMAT


def _reads_back(path: Path, content: bytes) -> bool:
    try:
        return gzip.decompress(path.read_bytes()) == content
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


def _sync_folder(folder: Path) -> None:
    """Flushes a folder's entries to disk, so that a new backup survives a power cut before old ones go."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        except OSError as error:
            if error.errno != errno.EINVAL:  # Samba and some other mounts cannot sync a folder.
                raise
        finally:
            os.close(descriptor)


def read_backup(path: Path) -> list[Key]:
    """Checks the whole file before it returns any of it."""
    foreign = SameDealError(f"{path} is not a Same Deal backup.")
    try:
        with path.open("rb") as raw, gzip.open(raw) as file:
            if raw.peek(2)[:2] != b"\x1f\x8b" or not (title := file.readline(100)).startswith(_TITLE):
                raise foreign
            body = file.read()
        read_stamp(title.removeprefix(_TITLE).strip(), str(path))
        keys = msgspec.msgpack.decode(body, type=list[Key])
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError) as error:
        raise SameDealError(f"{path} is damaged or cut short. Nothing was changed.") from error
    except OSError as error:
        raise SameDealError(f"Cannot read {path}: {error.strerror}.") from error
    if not all(key.name.startswith(PREFIX.encode()) for key in keys):
        raise foreign
    return keys
