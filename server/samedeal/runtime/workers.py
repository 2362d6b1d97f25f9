"""Processes for the solver's work, so that it never stalls a race."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from enum import IntEnum
from importlib.machinery import PathFinder
from itertools import chain
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Final, NamedTuple, Self, TypeVar, TypeVarTuple

import structlog

from samedeal.errors import Refused
from samedeal.protocol.errors import SolverStopped
from samedeal.solver import kernel

_T = TypeVar("_T")
_Args = TypeVarTuple("_Args")

_NICENESS: Final = 5
_ATTEMPTS: Final = 2
_TIMEOUT_S: Final = 120.0
"""A job that takes longer has hung. Every job's budget is far below this, even on a slow machine."""

_log: Final = structlog.get_logger()


class Priority(IntEnum):
    START = 0
    """A room waits for its deal."""
    REQUEST = 1
    """One player waits: for a hint, or a review."""
    BACKGROUND = 2
    """Nobody waits: commentary, par and the pool of prepared deals."""


class WorkerLost(Refused):
    """A job's worker hung, or died and so did its replacement."""

    def __init__(self) -> None:
        super().__init__(SolverStopped())


class _Job(NamedTuple):
    function: Callable[..., Any]
    args: tuple[Any, ...]
    answer: asyncio.Future[Any]
    priority: Priority


class Workers:
    """A pool of `count` processes, and one more reserved for race starts. Each starts when first needed."""

    def __init__(self, count: int, timeout: float = _TIMEOUT_S) -> None:
        self._workers = [_Worker(timeout) for _ in range(count + 1)]
        self._idle = self._workers[:]
        # A job cannot be interrupted, so each priority leaves a process free for those above it.
        self._limits = {priority: max(count + 1 - priority, 1) for priority in Priority}
        self._busy: Counter[Priority] = Counter()
        self._waiting: dict[Priority, deque[_Job]] = {priority: deque() for priority in Priority}
        self._running: dict[asyncio.Task[None], _Job] = {}
        self._threads = ThreadPoolExecutor(count + 1, thread_name_prefix="solver")
        self._closed = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._closed = True
        for job in (*chain(*self._waiting.values()), *self._running.values()):
            job.answer.cancel()
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        await asyncio.to_thread(self._shut_down)

    async def run(
        self, function: Callable[[*_Args], _T], *args: *_Args, priority: Priority = Priority.REQUEST
    ) -> _T:
        """Returns or raises what `function` does. It must be importable by name, and safe to run twice."""
        if self._closed:
            raise RuntimeError("The workers have been shut down.")
        answer: asyncio.Future[_T] = asyncio.get_running_loop().create_future()
        self._waiting[priority].append(_Job(function, args, answer, priority))
        self._dispatch()
        return await answer

    def _dispatch(self) -> None:
        for priority, waiting in self._waiting.items():
            while waiting and self._has_capacity(priority):
                job = waiting.popleft()
                if not job.answer.cancelled():
                    self._busy[priority] += 1
                    # The last worker to finish goes first, so light use starts only one process.
                    task = asyncio.create_task(self._work(self._idle.pop(), job))
                    self._running[task] = job
                    task.add_done_callback(self._running.pop)

    def _has_capacity(self, priority: Priority) -> bool:
        """Whether a job may start. Each limit counts the jobs of its priority and all less urgent ones."""
        return all(
            sum(busy for each, busy in self._busy.items() if each >= level) < limit
            for level, limit in self._limits.items()
            if level <= priority
        )

    async def _work(self, worker: "_Worker", job: _Job) -> None:
        loop = asyncio.get_running_loop()
        try:
            result = await loop.run_in_executor(self._threads, worker.call, job.function, job.args)
        except Exception as error:
            if not job.answer.done():
                job.answer.set_exception(error)
        else:
            if not job.answer.done():
                job.answer.set_result(result)
        self._busy[job.priority] -= 1
        self._idle.append(worker)
        self._dispatch()

    def _shut_down(self) -> None:
        for worker in self._workers:
            worker.stop()
        self._threads.shutdown()


class _Worker:
    """One process, and its replacements. Its methods block, so they are called from threads."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._child: tuple[BaseProcess, Connection] | None = None
        self._kernel_file: str | None = None
        self._stopped = False
        self._lock = threading.Lock()

    def call(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        # `scripts/run` compiles the kernel while the server runs, and only a new process can load it.
        if (kernel_file := _kernel_file()) != self._kernel_file:
            self._kernel_file = kernel_file
            self._kill()
        for _ in range(_ATTEMPTS):
            pipe = self._pipe()
            try:
                pipe.send((function, args))
                if not pipe.poll(self._timeout):
                    _log.error("A solver worker hung, and was stopped", job=function.__name__)
                    self._kill()
                    break
                result, error = pipe.recv()
            except (EOFError, OSError):
                if not self._stopped:
                    _log.error("A solver worker died", job=function.__name__)
                self._kill()
                continue
            if error is not None:
                raise error
            return result
        raise WorkerLost

    def stop(self) -> None:
        self._stopped = True
        self._kill()

    def _pipe(self) -> Connection:
        with self._lock:
            if self._stopped:
                raise WorkerLost
            if self._child is None:
                # A fork would inherit the server's sockets and locks, and keep them open.
                context = multiprocessing.get_context("spawn")
                ours, theirs = context.Pipe()
                with theirs:
                    process = context.Process(target=_serve, args=(theirs,), name="solver", daemon=True)
                    process.start()
                self._child = process, ours
            return self._child[1]

    def _kill(self) -> None:
        with self._lock:
            if self._child is not None:
                process, self._child = self._child[0], None
                process.kill()
                process.join()


def _kernel_file() -> str | None:
    """The file from which a new process would load a module of the solver's kernel."""
    spec = PathFinder.find_spec("seen", kernel.__path__)
    return spec.origin if spec else None


def _serve(pipe: Connection) -> None:
    # Ctrl-C reaches the whole process group, and it is for the server to decide what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        while True:
            pipe.send(_outcome(*pipe.recv()))
    except (EOFError, OSError):
        return


def _outcome(function: Callable[..., Any], args: tuple[Any, ...]) -> tuple[Any, Exception | None]:
    try:
        return function(*args), None
    except Exception as error:
        return None, error


def _exit_with_parent() -> None:
    """Ends this process when its parent ends, even in the middle of a job."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
