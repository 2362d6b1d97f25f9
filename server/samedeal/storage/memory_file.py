"""Reads and writes `memory.sqlite`, which has a row for each key and for each addition to a stream."""

import contextlib
import sqlite3
import time
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Final

import msgspec

from samedeal.errors import SameDealError
from samedeal.storage.folder import DamagedData
from samedeal.storage.snapshot import Key, Stream, is_worth_keeping

_SCHEMA: Final = """
CREATE TABLE IF NOT EXISTS keys (name BLOB PRIMARY KEY, saved_ms INTEGER, content BLOB);
CREATE TABLE IF NOT EXISTS tails (number INTEGER PRIMARY KEY, name BLOB, saved_ms INTEGER, content BLOB);
CREATE INDEX IF NOT EXISTS tails_by_name ON tails (name);
"""
# Weaker settings let a power cut undo a recent commit. `fullfsync` matters only on macOS.
_SYNCING: Final = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;"
_ROWS: Final = """
SELECT 0 AS number, name, saved_ms, content FROM keys UNION ALL SELECT * FROM tails ORDER BY name, number
"""
# These SQLite errors are about the disk or the file's permissions, and say nothing about its contents.
_NOT_DAMAGE: Final = tuple(
    f"SQLITE_{name}" for name in ("BUSY", "LOCKED", "CANTOPEN", "IOERR", "FULL", "READONLY", "PERM")
)

_decode = msgspec.msgpack.Decoder(Key).decode


def read_saved(path: Path) -> list[Key]:
    """The data in a saved file, as a backup holds it."""
    return [key for key in read_all(path) if is_worth_keeping(key.name)]


def read_all(path: Path) -> list[Key]:
    """The keys in a saved file, less those that have expired since."""
    try:
        with _opened(path) as file:
            keys = _read(file)
    except (sqlite3.Error, msgspec.DecodeError) as error:
        raise SameDealError(f"Cannot read the saved data in {path}: {error}.") from error
    return [key for key in keys if key.ttl is None or key.ttl > 0]


def copy_file(path: Path, target: Path) -> None:
    """Copies a file that a server may be using. That server cannot save meanwhile, so this is kept brief."""
    content = bytearray(path.stat().st_size)  # Allocating it takes longer than filling it.
    try:
        with path.open("rb") as raw, _opened(path) as file:
            file.execute("BEGIN")
            file.execute("SELECT 1 FROM keys LIMIT 1").fetchall()  # This takes the lock.
            count, rest = raw.readinto(content), raw.read()
    except sqlite3.Error as error:
        raise SameDealError(f"Cannot read the saved data in {path}: {error}.") from error
    target.write_bytes(content[:count] + rest)


def check_memory_file(path: Path) -> None:
    """Also checks the indexes and free pages, whose damage would otherwise first show when a save fails."""
    try:
        with contextlib.closing(sqlite3.connect(path)) as file:
            [(verdict,)] = file.execute("PRAGMA integrity_check(1)")
        if verdict != "ok":
            raise sqlite3.DatabaseError("the file is damaged")
        read_saved(path)
    except (sqlite3.Error, UnicodeDecodeError, SameDealError) as error:
        cause = error.__cause__ or error
        kind = (
            SameDealError if getattr(cause, "sqlite_errorname", "").startswith(_NOT_DAMAGE) else DamagedData
        )
        raise kind(f"Cannot read the saved data in {path}: {' '.join(str(cause).split())}.") from error


def write_changes(path: Path, dropped: Collection[bytes], keys: list[Key], tails: list[Stream]) -> None:
    """Saves all or nothing. A key that is written whole must be among the `dropped`."""
    with _opened(path) as file, file:
        names = [(name,) for name in dropped]
        file.executemany("DELETE FROM keys WHERE name = ?", names)
        file.executemany("DELETE FROM tails WHERE name = ?", names)
        file.executemany("INSERT INTO keys VALUES (?, ?, ?)", map(_row, keys))
        file.executemany("INSERT INTO tails VALUES (NULL, ?, ?, ?)", map(_row, tails))


def saved_names(path: Path) -> set[bytes]:
    """Every key that has a row, whether or not it has expired."""
    with _opened(path) as file:
        return {name for (name,) in file.execute("SELECT name FROM keys")}


def vacuum(path: Path) -> None:
    """Leaves no trace of the rows that were deleted."""
    with _opened(path) as file:
        file.execute("VACUUM")


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    with contextlib.closing(sqlite3.connect(path)) as file:
        file.executescript(_SYNCING + _SCHEMA)
        yield file


def _read(file: sqlite3.Connection) -> list[Key]:
    keys: dict[bytes, Key] = {}
    for _, name, saved_ms, content in file.execute(_ROWS).fetchall():
        key = _aged(_decode(content), _now_ms() - saved_ms)
        if isinstance(key, Stream) and isinstance(earlier := keys.get(name), Stream):
            earlier.entries.extend(key.entries)
            key = msgspec.structs.replace(key, entries=earlier.entries)
        keys[name] = key
    # A save can report an error after its commit, and the next one then writes the same entries again.
    return [
        msgspec.structs.replace(key, entries=list(dict(key.entries).items()))
        if isinstance(key, Stream)
        else key
        for key in keys.values()
    ]


def _row(key: Key) -> tuple[bytes, int, bytes]:
    return key.name, _now_ms(), msgspec.msgpack.encode(key)


def _aged(key: Key, ms: int) -> Key:
    return key if key.ttl is None else msgspec.structs.replace(key, ttl=key.ttl - ms)


def _now_ms() -> int:
    return time.time_ns() // 1_000_000
