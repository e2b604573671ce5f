"""Spreads batches over worker processes, and takes their results in order."""

import os
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import islice
from typing import Any, TypeVar

import trio
import trio_parallel

from spieltisch.api.errors import SpieltischError
from spieltisch.generator import Generator
from spieltisch.packs import jobs

ItemT = TypeVar("ItemT")
T = TypeVar("T")

BATCH_SECONDS = 0.4
"""Long enough that sending and storing cost little, short enough that Ctrl-C loses little."""
LARGEST_BATCH = 1000
HUNG_SECONDS = 300.0
ATTEMPTS = 3


class Workers(ABC):
    width: int
    """How many batches can run at once."""

    @abstractmethod
    async def run(
        self, generator: Generator[Any], job: Callable[[Generator[Any], Any], T], batch: Any
    ) -> tuple[T, float]:
        """What `jobs.run` gives in a worker. The batch of a worker that is lost is run again."""

    async def in_order(
        self,
        generator: Generator[Any],
        job: Callable[[Generator[Any], list[ItemT]], T],
        items: Iterable[ItemT],
        take: Callable[[list[ItemT], T], None],
    ) -> None:
        """Give `take` each batch of the items with its result. Only a few batches a worker are in memory."""
        remaining = iter(items)
        size, sent, taken = 1, 0, 0
        done: dict[int, tuple[list[ItemT], T | Exception]] = {}
        arrived = trio.Event()

        async def work(number: int, batch: list[ItemT]) -> None:
            nonlocal size
            try:
                result, seconds = await self.run(generator, job, batch)
            except Exception as error:
                # It waits for its turn too, so that all before it are stored.
                done[number] = batch, error
            else:
                done[number] = batch, result
                fitting = int(len(batch) * BATCH_SECONDS / max(seconds, 1e-6))
                size = max(1, min(fitting, 8 * len(batch), LARGEST_BATCH))
            arrived.set()

        async with trio.open_nursery() as nursery:
            while True:
                while sent - taken < 4 * self.width and (batch := list(islice(remaining, size))):
                    nursery.start_soon(work, sent, batch)
                    sent += 1
                if sent == taken:
                    return
                while taken not in done:
                    arrived = trio.Event()
                    await arrived.wait()
                batch, result = done.pop(taken)
                if isinstance(result, Exception):
                    raise result

                take(batch, result)
                taken += 1


def hung(generator: Generator[Any]) -> SpieltischError:
    return SpieltischError(f"the {generator.kind} generator gave no answer for {HUNG_SECONDS:g} seconds")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Local(Workers):
    def __init__(self, context: trio_parallel.WorkerContext, width: int) -> None:
        self.width = width
        self._context = context
        # The wait for a turn must not count as hanging, so it comes before trio_parallel's own limiter.
        self._turns = trio.CapacityLimiter(width)
        self._own_limiter = trio.CapacityLimiter(width)

    async def run(
        self, generator: Generator[Any], job: Callable[[Generator[Any], Any], T], batch: Any
    ) -> tuple[T, float]:
        arguments = jobs.GeneratorPath.of(generator), job, batch
        async with self._turns:
            for _ in range(ATTEMPTS):
                with trio.move_on_after(HUNG_SECONDS) as limit, suppress(trio_parallel.BrokenWorkerError):
                    result, seconds = await self._context.run_sync(
                        jobs.run, *arguments, kill_on_cancel=True, limiter=self._own_limiter
                    )
                    return result, seconds
                if limit.cancelled_caught:
                    raise hung(generator)
        raise SpieltischError(f"{ATTEMPTS} workers in a row died on the same {generator.kind} puzzles")


@asynccontextmanager
async def local_workers(count: int | None = None, *, background: bool = False) -> AsyncIterator[Workers]:
    """Processes on this machine, one a core unless told. Each starts when it is first needed."""
    prepare = jobs.prepare_in_background if background else jobs.prepare_locally
    closing = AsyncExitStack()
    context = await closing.enter_async_context(
        trio_parallel.open_worker_context(init=prepare, idle_timeout=300, grace_period=3)
    )
    try:
        yield _Local(context, count or cores())
    finally:
        # A worker that had to be killed on the way out had no work left.
        with suppress(trio_parallel.BrokenWorkerError):
            await closing.aclose()
