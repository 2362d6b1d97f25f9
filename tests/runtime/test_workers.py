import asyncio
import multiprocessing
import os
import signal
import sys
import time

import pytest
from structlog.testing import capture_logs

from samedeal.errors import Unreadable
from samedeal.rules.deals import seed_number
from samedeal.runtime.workers import Priority, WorkerLost, Workers
from samedeal.solver import kernel
from tests.support.waiting import wait_until

A_SERVER_WITH_A_BUSY_WORKER = """
import asyncio, os, time
from samedeal.runtime.workers import Workers

async def main():
    async with Workers(1) as workers:
        print(await workers.run(os.getpid), flush=True)
        await workers.run(exec, "print('busy', flush=True)\\nwhile True: pass")

asyncio.run(main())
"""


@pytest.fixture
async def workers():
    async with Workers(1) as workers:
        yield workers


def die_once(marker):
    """Source for `exec`, so that the worker need not import this module."""
    return f"import os\nif not os.path.exists({str(marker)!r}): os.mkdir({str(marker)!r}); os._exit(1)"


async def test_work_is_done_in_one_other_process_at_a_lower_priority():
    before = set(multiprocessing.active_children())
    async with Workers(3) as workers:
        assert set(multiprocessing.active_children()) == before
        pids = {await workers.run(os.getpid) for _ in range(4)}
        assert len(pids) == 1
        assert os.getpid() not in pids
        assert await workers.run(os.nice, 0) == min(os.nice(0) + 5, 19)
        assert len(set(await asyncio.gather(workers.run(os.getpid), workers.run(os.getpid)))) == 2
    assert set(multiprocessing.active_children()) == before


async def test_an_error_reaches_the_caller_and_spares_the_worker(workers):
    pid = await workers.run(os.getpid)
    with pytest.raises(Unreadable, match="empty"):
        await workers.run(seed_number, " ")
    assert await workers.run(os.getpid) == pid


async def test_players_go_ahead_of_background_work_and_an_abandoned_job_is_skipped(workers):
    jobs = [
        asyncio.create_task(workers.run(time.monotonic_ns, priority=priority))
        for priority in (Priority.BACKGROUND, Priority.BACKGROUND, Priority.REQUEST)
    ]
    abandoned = asyncio.create_task(workers.run(time.sleep, 3600))
    await asyncio.sleep(0)
    abandoned.cancel()
    under_way, queued, players = await asyncio.gather(*jobs)
    assert under_way < players < queued


async def test_a_start_waits_for_no_hint_and_a_hint_for_no_background_work():
    async with Workers(2) as workers:
        for busy, next_up in [(Priority.BACKGROUND, Priority.REQUEST), (Priority.REQUEST, Priority.START)]:
            jobs = [asyncio.create_task(workers.run(time.sleep, 3600, priority=busy)) for _ in range(16)]
            await asyncio.sleep(0)
            assert await asyncio.wait_for(workers.run(abs, -1, priority=next_up), 30) == 1
            assert not any(job.done() for job in jobs)


async def test_a_worker_that_hangs_is_logged_and_stopped():
    async with Workers(1, timeout=0.05) as workers:
        before = set(multiprocessing.active_children())
        with capture_logs() as logs, pytest.raises(WorkerLost):
            await workers.run(time.sleep, 3600)
        assert [(line["log_level"], line["job"]) for line in logs] == [("error", "sleep")]
        assert set(multiprocessing.active_children()) == before


async def test_ctrl_c_is_ignored_and_a_killed_worker_is_replaced(workers):
    pid = await workers.run(os.getpid)
    os.kill(pid, signal.SIGINT)
    assert await workers.run(os.getpid) == pid
    os.kill(pid, signal.SIGKILL)
    assert await workers.run(os.getpid) != pid


async def test_a_job_is_retried_once(workers, tmp_path):
    await workers.run(exec, die_once(tmp_path / "died"))
    assert (tmp_path / "died").exists()
    with capture_logs() as logs, pytest.raises(WorkerLost):
        await workers.run(os._exit, 1)
    assert [line["event"] for line in logs] == ["A solver worker died"] * 2
    assert await workers.run(abs, -1) == 1


async def test_leaving_does_not_wait_for_work(tmp_path):
    started = tmp_path / "started"
    async with Workers(1) as workers:
        source = f"import os, time; os.mkdir({str(started)!r}); time.sleep(3600)"
        jobs = [asyncio.create_task(workers.run(exec, source)) for _ in range(2)]
        await wait_until(started.exists)
    await asyncio.wait(jobs)
    assert all(job.cancelled() for job in jobs)
    with pytest.raises(RuntimeError, match="shut down"):
        await workers.run(os.getpid)


async def test_a_busy_worker_dies_with_a_server_that_is_killed():
    server = await asyncio.create_subprocess_exec(
        sys.executable, "-c", A_SERVER_WITH_A_BUSY_WORKER, stdout=asyncio.subprocess.PIPE
    )
    pid = int(await server.stdout.readline())
    assert await server.stdout.readline() == b"busy\n"
    server.kill()
    try:
        # The worker shares the pipe, which therefore ends only when the worker does.
        assert await asyncio.wait_for(server.stdout.read(), 20) == b""
    except TimeoutError:
        os.kill(pid, signal.SIGKILL)
        raise
    await server.wait()


async def test_a_worker_is_replaced_once_the_kernel_has_been_compiled(workers, monkeypatch, tmp_path):
    monkeypatch.setattr(kernel, "__path__", [str(tmp_path)])
    (tmp_path / "seen.py").touch()
    interpreting = await workers.run(os.getpid)
    assert await workers.run(os.getpid) == interpreting
    (tmp_path / "seen.so").touch()
    os.utime(tmp_path, (0, 0))  # A compile takes longer than a tick of the file system's clock.
    assert await workers.run(os.getpid) != interpreting
