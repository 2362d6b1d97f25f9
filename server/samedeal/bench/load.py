"""Puts a workload on a server and measures what it costs."""

import asyncio
import gc
import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple, Protocol

from samedeal.bench.meters import Meter
from samedeal.bench.players import Racer, Tally, endless_game

_OPENING_AT_ONCE: Final = 25
_BURST: Final = 10
_DIFFERENT_DEALS: Final = 100
_WARM_UP_SECONDS: Final = 1.0


@dataclass(frozen=True)
class Workload:
    rooms: int = 100
    racers: int = 4
    spectators: int = 4
    rate: float = 2.0
    """Moves a second for each racer; 0 for a move as soon as the last is acked."""
    played: int = 50
    """Moves that the average racer makes before anything is measured."""
    idle: int = 0
    seconds: float = 10.0

    @property
    def connections(self) -> int:
        return self.rooms * (self.racers + self.spectators) + self.idle


class Figures(NamedTuple):
    """None stands for what this run could not measure."""

    connections: int
    moves: int
    moves_per_second: float
    ack_p50_ms: float | None
    ack_p99_ms: float | None
    rival_p50_ms: float | None
    rival_p99_ms: float | None
    spectator_p50_ms: float | None
    spectator_p99_ms: float | None
    spectator_max_ms: float | None
    server_us_per_move: float | None
    redis_us_per_move: float | None
    generator_us_per_move: float | None
    bytes_per_move: float | None
    kib_per_connection: float | None


class Target(Protocol):
    """A server's wire protocol."""

    async def open_room(self, deal: int, moves: Sequence[str], workload: Workload) -> Sequence[Racer]: ...

    async def open_idle(self) -> None: ...

    def delivered(self) -> bool:
        """Whether everyone has been told of every move so far."""


async def measure(
    protocol: Callable[[str, Tally], Target],
    url: str,
    meter: Meter,
    workload: Workload,
    report: Callable[[str], None],
) -> Figures:
    tally = Tally()
    target = protocol(url, tally)
    try:
        report("Waiting for the server to settle")
        await meter.settle()
        empty = await meter.read()
        racers = await _open(target, workload, report)
        driver = _Driver(target, tally, racers, workload.rate)
        report("Warming up")
        await driver.head_start(workload.played)
        await driver.play_for(_WARM_UP_SECONDS, lambda _: None)
        await meter.settle()

        gc.collect()
        gc.disable()  # A collection here would pass for the server's latency.
        before, generator = await meter.read(), time.process_time()
        seconds = await driver.play_for(workload.seconds, lambda left: report(f"Measuring: {left} s left"))
        generator, after = time.process_time() - generator, await meter.read()
    finally:
        gc.enable()
        for connection in tally.connections:
            connection.close()

    def per_move(total: float | None) -> float | None:
        return total / tally.sent if total is not None and tally.sent else None

    return Figures(
        connections=workload.connections,
        moves=tally.sent,
        moves_per_second=tally.sent / seconds,
        ack_p50_ms=_percentile_ms(tally.acks, 50),
        ack_p99_ms=_percentile_ms(tally.acks, 99),
        rival_p50_ms=_percentile_ms(tally.rivals, 50),
        rival_p99_ms=_percentile_ms(tally.rivals, 99),
        spectator_p50_ms=_percentile_ms(tally.spectators, 50),
        spectator_p99_ms=_percentile_ms(tally.spectators, 99),
        spectator_max_ms=_percentile_ms(tally.spectators, 100),
        server_us_per_move=per_move(_rise(before.server_seconds, after.server_seconds, 1e6)),
        redis_us_per_move=per_move(_rise(before.redis_seconds, after.redis_seconds, 1e6)),
        generator_us_per_move=per_move(generator * 1e6),
        bytes_per_move=per_move(sum(connection.bytes_received for connection in tally.connections)),
        kib_per_connection=_rise(empty.memory, after.memory, 1 / 1024 / workload.connections),
    )


class _Driver:
    """Sends the racers' moves. Each call resets the tally, and returns once every move is delivered."""

    def __init__(self, target: Target, tally: Tally, racers: list[Racer], rate: float) -> None:
        self._target = target
        self._tally = tally
        self._racers = racers
        self._rate = rate * len(racers)
        self._random = random.Random(0)
        self._order = self._shuffled_order()

    async def head_start(self, average: int) -> None:
        """Spreads the racers over all stages of a game, so that a short window sees every kind of move."""
        goals = {racer: self._random.randint(0, 2 * average) for racer in self._racers}
        for limit in range(_BURST, 2 * average + _BURST, _BURST):
            self._tally.begin()
            for racer, goal in goals.items():
                while len(racer.sent_at) < min(goal, limit):
                    racer.play()
            await self._acked()
        await self._tally.wait_for("diffs", self._target.delivered)

    async def play_for(self, seconds: float, seconds_left: Callable[[int], None]) -> float:
        """Gives the time from the first move to the last ack."""
        self._tally.begin()
        start, shown = time.perf_counter(), None
        if not self._rate:
            for racer in self._racers:
                racer.saturating = True
                racer.play()
        while (elapsed := time.perf_counter() - start) < seconds and not self._tally.failure:
            if shown != (shown := math.ceil(seconds - elapsed)):
                seconds_left(shown)
            # Paced moves go out on time whether or not the last was acked, so a stall shows as latency.
            while self._rate and self._tally.sent <= elapsed * self._rate:
                next(self._order).play()
            due = self._tally.sent / self._rate if self._rate else elapsed + 0.05
            await asyncio.sleep(max(min(due, seconds) - elapsed, 0.001))
        for racer in self._racers:
            racer.saturating = False
        await self._acked()
        elapsed = time.perf_counter() - start
        await self._tally.wait_for("diffs", self._target.delivered)
        return elapsed

    async def _acked(self) -> None:
        await self._tally.wait_for("acks", lambda: len(self._tally.acks) == self._tally.sent)

    def _shuffled_order(self) -> Iterator[Racer]:
        """A new order each round, so that no racer keeps step with one of the server's ticks."""
        while True:
            yield from self._random.sample(self._racers, len(self._racers))


async def _open(target: Target, workload: Workload, report: Callable[[str], None]) -> list[Racer]:
    racers: list[Racer] = []
    numbers = iter(range(1, workload.rooms + workload.idle + 1))

    async def open_some() -> None:
        for number in numbers:
            report(f"Connecting: {100 * number // (workload.rooms + workload.idle)}%")
            if number <= workload.rooms:
                deal = number % _DIFFERENT_DEALS + 1
                racers.extend(await target.open_room(deal, endless_game(deal), workload))
            else:
                await target.open_idle()

    try:
        async with asyncio.TaskGroup() as openers:
            for _ in range(_OPENING_AT_ONCE):
                openers.create_task(open_some())
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    return racers


def _percentile_ms(delays: list[float], percent: int) -> float | None:
    return 1000 * sorted(delays)[math.ceil(len(delays) * percent / 100) - 1] if delays else None


def _rise(before: float | None, after: float | None, scale: float) -> float | None:
    return None if before is None or after is None else (after - before) * scale
