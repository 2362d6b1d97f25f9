"""Runs a private redis-server as a child process on a Unix socket. It stops when this process does."""

import asyncio
import contextlib
import mmap
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import IO, Final
from urllib.parse import quote

import hiredis
import structlog

from samedeal.errors import SameDealError
from samedeal.storage.database import OLDEST_REDIS, Database
from samedeal.storage.folder import DamagedData, DataFolder, lock
from samedeal.storage.requirements import check_space, disk_trouble

_SETTINGS: Final = {
    "port": "0",
    "unixsocketperm": "700",
    "save": "",
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-load-truncated": "yes",
    # Plain commands are the one file format that Redis and Valkey can both load.
    "aof-use-rdb-preamble": "no",
    "loglevel": "warning",
    # Housekeeping runs this many times a second. At the default of 10, it is half of an idle server's CPU.
    "hz": "1",
}
# The shell starts a watchdog and then execs Redis. The watchdog reads a pipe that only this process has open,
# so however we exit, the pipe closes and it kills Redis. Every write is on disk already.
_WATCHDOG: Final = 'exec 3<&0; (read _ <&3; kill -9 0) & exec "$@" 3<&- </dev/null'
_DAMAGE: Final = re.compile(r"reading the append only file|AOF MANIFEST|AOF (file|manifest)|truncated file")
"""What Redis logs when it cannot load its files."""
_MANIFEST: Final = "appendonly.aof.manifest"
_MAX_SOCKET_PATH: Final = 100
_MULTI: Final = hiredis.pack_command((b"MULTI",))
_EXEC: Final = hiredis.pack_command((b"EXEC",))
_MAX_LOG_BYTES: Final = 1_000_000

log = structlog.get_logger()


def find_redis() -> str | None:
    """A server on PATH that is new enough."""
    if sys.platform == "win32":
        return None
    for program in filter(None, map(shutil.which, ("redis-server", "valkey-server"))):
        with contextlib.suppress(OSError, subprocess.SubprocessError):
            banner = subprocess.run([program, "--version"], capture_output=True, timeout=30).stdout
            if (version := re.search(rb"v=(\d+)", banner)) and int(version[1]) >= OLDEST_REDIS:
                return str(Path(program).absolute())
    return None


def socket_url(folder: DataFolder) -> str:
    """The URL of the Redis that is running in the folder."""
    try:
        path = folder.redis_socket_note.read_bytes()
    except FileNotFoundError:
        path = os.fsencode(folder.redis_socket)
    return f"private://{quote(path)}"


@contextlib.asynccontextmanager
async def private_redis(program: str, folder: DataFolder) -> AsyncIterator[str]:
    """Runs Redis in a folder whose lock the caller holds, and gives its URL once it has loaded."""
    with folder.redis_log.open("ab") as output:
        # Redis inherits this lock with its output, so it is free only once the last Redis here has gone.
        if not await lock(output, seconds=10):
            raise SameDealError(f"An earlier Redis is still running in {folder.path}. Stop it first.")
        if output.tell() > _MAX_LOG_BYTES:
            output.truncate(0)
        with _socket_path(folder) as path:
            child = _RedisProcess(program, folder, output, path)
            try:
                await child.start()
                keeping = asyncio.create_task(child.keep_alive())
                try:
                    yield socket_url(folder)
                finally:
                    keeping.cancel()
            finally:
                child.stop()


@contextlib.contextmanager
def _socket_path(folder: DataFolder) -> Iterator[Path]:
    """The socket goes in the folder if it can, because commands cannot see a service's private /tmp."""
    folder.redis_socket_note.unlink(missing_ok=True)
    if _can_listen_at(folder.redis_socket):
        yield folder.redis_socket
        return
    with tempfile.TemporaryDirectory(prefix="samedeal-", dir="/tmp") as temporary:
        path = Path(temporary, folder.redis_socket.name)
        folder.redis_socket_note.write_bytes(os.fsencode(path))
        yield path


def _can_listen_at(path: Path) -> bool:
    """False for a path that is too long, and on mounts such as Samba or a Windows folder in Docker."""
    if len(os.fsencode(path)) > _MAX_SOCKET_PATH:
        return False
    try:
        path.unlink(missing_ok=True)
        with socket.socket(socket.AF_UNIX) as listener, socket.socket(socket.AF_UNIX) as client:
            listener.bind(str(path))
            listener.listen()
            path.chmod(0o700)
            client.connect(str(path))
        path.unlink()
    except OSError:
        return False
    return True


class PrivateDatabase(Database):
    """The private Redis. Compacting it also deletes the memory file that its data was imported from."""

    async def compact(self) -> None:
        await super().compact()
        (await self._folder()).memory_moved.unlink(missing_ok=True)

    @contextlib.asynccontextmanager
    async def twin(self, parent: Path) -> AsyncIterator[str]:
        """Runs a second Redis in `parent` on a copy of the files, and gives its URL.

        The files are only appended to, so the copy is of one instant, and making it holds up no command.
        """
        source, folder = (await self._folder()).redis_files, DataFolder(parent)
        if (program := find_redis()) is None:
            raise SameDealError("The backup needs redis-server, which is not on PATH.")
        await asyncio.to_thread(_copy_files, source, folder.redis_files)
        async with private_redis(program, folder) as url:
            yield url

    async def _folder(self) -> DataFolder:
        return DataFolder(Path((await self.redis.config_get("dir"))["dir"]))


def _copy_files(source: Path, target: Path) -> None:
    """Starts again if a rewrite changes the manifest, which lists the files, before they are copied."""
    while True:
        manifest = (source / _MANIFEST).read_bytes()
        target.mkdir()
        (target / _MANIFEST).write_bytes(manifest)
        names = re.findall(r"^file (\S+) .*type [bi]", manifest.decode(), re.MULTILINE)
        try:
            check_space(target, sum((source / name).stat().st_size for name in names))
            for name in names:
                shutil.copyfile(source / name, target / name)
        except FileNotFoundError:
            if (source / _MANIFEST).read_bytes() == manifest:
                raise
        if (source / _MANIFEST).read_bytes() == manifest:
            return
        shutil.rmtree(target)


class _RedisProcess:
    """Starts the redis-server process, restarts it if it dies, and stops it."""

    def __init__(self, program: str, folder: DataFolder, output: IO[bytes], socket_path: Path) -> None:
        settings = {**_SETTINGS, "unixsocket": str(socket_path)}
        self._command = [
            program,
            *(word for name, value in settings.items() for word in (f"--{name}", value)),
        ]
        self._folder = folder
        self._output = output
        self._socket = socket_path
        self._process: subprocess.Popen[bytes] | None = None

    async def start(self) -> None:
        _trim_unwritten_tail(self._folder.redis_files)
        _drop_unfinished_transaction(self._folder.redis_files)
        log_start = self._folder.redis_log.stat().st_size
        self._process = subprocess.Popen(  # noqa: ASYNC220 (asyncio's would die with a closing loop)
            ["/bin/sh", "-c", _WATCHDOG, "sh", *self._command],
            cwd=self._folder.path,
            stdin=subprocess.PIPE,
            stdout=self._output,
            stderr=self._output,
            # Ctrl-C must reach us alone: we still need Redis to finish what is under way.
            start_new_session=True,
        )
        while not await self._answers():
            if self._process.poll() is not None:
                raise self._failure(self._folder.redis_log.read_bytes()[log_start:].decode(errors="replace"))
            await asyncio.sleep(0.02)

    async def keep_alive(self) -> None:
        while True:
            await asyncio.sleep(0.5)
            if self._process and self._process.poll() is not None:
                log.warning("the private Redis stopped; starting it again", status=self._process.returncode)
                self.stop()
                if reason := await asyncio.to_thread(disk_trouble, self._folder.path):
                    log.error("cannot save the data; play waits until the disk has room", reason=reason)
                    await asyncio.sleep(1)  # Redis would only stop again at its next write.
                try:
                    await self.start()
                except (SameDealError, OSError) as error:
                    log.error("the private Redis cannot start", reason=str(error))
                    await asyncio.sleep(2)

    def stop(self) -> None:
        if self._process is None:
            return
        # Leaving the block closes the watchdog's pipe, which kills Redis if it ignored the signal.
        with self._process, contextlib.suppress(subprocess.TimeoutExpired):
            self._process.terminate()
            # Redis acts on the signal only at its next housekeeping, up to a second later.
            with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX) as link:
                link.setblocking(False)
                link.connect(str(self._socket))
                link.send(b"SHUTDOWN\r\n")
            self._process.wait(5)

    def _failure(self, logged: str) -> SameDealError:
        last_line = (logged.strip().splitlines() or [""])[-1]
        reason = (last_line.partition(" # ")[2] or last_line).rstrip(".")
        kind = DamagedData if _DAMAGE.search(logged) else SameDealError
        return kind(f"Redis did not start (see {self._folder.redis_log}): {reason}.")

    async def _answers(self) -> bool:
        try:
            reader, writer = await asyncio.open_unix_connection(self._socket)
            with contextlib.closing(writer):
                writer.write(b"PING\r\n")
                return await reader.readline() == b"+PONG\r\n"
        except OSError:
            return False


def _trim_unwritten_tail(files: Path) -> None:
    """Removes the zeros that a power cut can leave at a file's end. Redis repairs only a truncated file."""
    for path in files.glob("*.incr.aof"):
        with path.open("r+b") as file:
            size = end = file.seek(0, os.SEEK_END)
            while end:
                start = file.seek(max(0, end - 4096))
                written = file.read(end - start).rstrip(b"\0")
                end = start + len(written)
                if written:
                    break
            if end < size:
                file.truncate(end)


def _drop_unfinished_transaction(files: Path) -> None:
    """Truncates a transaction that a crash cut off in the middle of a command.

    Redis would drop only that command and leave MULTI open. At the next start, it would then apply half the
    transaction, or drop everything that was written since.
    """
    for path in files.glob("*.incr.aof"):
        if path.stat().st_size:
            with path.open("r+b") as file:
                with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
                    start = _unfinished_transaction(content)
                if start is not None:
                    file.truncate(start)


def _unfinished_transaction(content: mmap.mmap) -> int | None:
    """Where it starts, if the file ends inside a transaction."""
    last_exec = content.rfind(_EXEC)
    if content.rfind(_MULTI) <= last_exec:
        return None
    # A stored value could look like MULTI, so only reading every command settles it.
    reader, offset = hiredis.Reader(), 0
    with contextlib.suppress(hiredis.ProtocolError):  # Redis itself reports worse damage.
        while chunk := content.read(2**16):
            reader.feed(chunk)
            while isinstance(command := reader.gets(), list):
                if command == [b"MULTI"] and offset > last_exec:
                    return offset
                offset += len(hiredis.pack_command(tuple(command)))
    return None
