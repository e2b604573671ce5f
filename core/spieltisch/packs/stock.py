"""Keeps fresh puzzles ahead of the server's demand."""

import logging
import secrets
from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec
import trio

from spieltisch.api.game import Want
from spieltisch.api.options import read_options
from spieltisch.generator import CannotGenerate, Generator
from spieltisch.packs import jobs
from spieltisch.packs.choosing import matches_ahead, stock_name
from spieltisch.packs.workers import Workers, local_workers
from spieltisch.registry import Registry
from spieltisch.store import Store, Transaction
from spieltisch.store.packs import PuzzleRow

log = logging.getLogger(__name__)

AHEAD = 3
"""The matches that are kept ready for those who have just been dealt one."""
MOST_WAITING = 64
MOST_PER_NOTE = 200
MOST_IN_A_PACK = 500
MOST_PACKS = 64
REST_SECONDS = 600.0
"""How long a want is left alone after its generator has failed at it."""

_BATCH = 2


class _Demand(msgspec.Struct):
    want: Want
    people: tuple[int, ...]
    made: int = 0


class Stock:
    """Generates in one process of low priority, which starts on the first demand and ends when idle."""

    def __init__(self, store: Store, registry: Registry) -> None:
        self._store = store
        self._registry = registry
        self._waiting: list[_Demand] = []
        self._noted = trio.Event()
        self._tried = trio.Event()
        self._last_try: tuple[Want | None, bool] = None, False
        self._resting: dict[str, float] = {}

    def note(self, want: Want, people: Sequence[int]) -> None:
        """These people were just dealt what they wanted, or found nothing that fits, and may want more."""
        demand = _Demand(want, tuple(sorted(people)))
        others = [other for other in self._waiting if (other.want, other.people) != (want, demand.people)]
        self._waiting = [*others, demand][-MOST_WAITING:]
        self._noted.set()

    async def next_batch(self, want: Want) -> bool:
        """Wait for the generator's next try at what was noted, and tell whether that has brought puzzles."""
        while any(demand.want == want for demand in self._waiting):
            await self._tried.wait()
            if self._last_try[0] == want:
                return self._last_try[1]
        return False

    async def run(self) -> None:
        """Work until cancelled. A failure is logged, as the server plays on without fresh puzzles."""
        try:
            async with local_workers(1, background=True) as workers:
                while True:
                    await self._noted.wait()
                    self._noted = trio.Event()
                    while self._waiting:
                        await self._try(workers, self._waiting[0])
        finally:
            self._waiting, self._last_try = [], (None, False)
            self._tried.set()

    async def _try(self, workers: Workers, demand: _Demand) -> None:
        try:
            added = await self._supply(workers, demand)
        except Exception as error:
            log.warning("no fresh %s %s puzzles: %s", demand.want.level, demand.want.kind, error)
            added = False
        self._waiting = [other for other in self._waiting if other is not demand]
        # Back of the queue, so that a slow kind starves no other.
        if added and demand.made < MOST_PER_NOTE and len(self._waiting) < MOST_WAITING:
            self._waiting.append(demand)
        tried, self._tried, self._last_try = self._tried, trio.Event(), (demand.want, added)
        tried.set()

    async def _supply(self, workers: Workers, demand: _Demand) -> bool:
        """Store one batch if it is needed, and tell whether that was done."""
        want = demand.want
        generator = self._registry.generator(want.kind)
        name = stock_name(generator, want)
        self._resting = {key: end for key, end in self._resting.items() if end > trio.current_time()}
        if name in self._resting or not await self._store.read(partial(_is_short, generator, name, demand)):
            return False
        try:
            rows = await _generate(workers, generator, want)
        except Exception:
            self._resting[name] = trio.current_time() + REST_SECONDS
            raise
        added = await self._store.write(partial(_shelve, name, want.kind, rows))
        demand.made += _BATCH
        return added > 0


def _is_short(generator: Generator[Any], name: str, demand: _Demand, tx: Transaction) -> bool:
    pack = tx.packs.find(name)
    if pack and not pack.served:
        return False
    return matches_ahead(tx, generator, demand.want, demand.people, AHEAD) < AHEAD


async def _generate(workers: Workers, generator: Generator[Any], want: Want) -> list[PuzzleRow]:
    options = read_options(generator.options_type, want.options)
    generator.check(want.level, options)
    job = partial(jobs.generate, level=want.level, options=msgspec.structs.asdict(options))
    results, _ = await workers.run(generator, job, [secrets.randbits(jobs.SEED_BITS) for _ in range(_BATCH)])
    if rows := [result for result in results if isinstance(result, PuzzleRow)]:
        return rows
    raise CannotGenerate(results[0])


def _shelve(name: str, kind: str, rows: list[PuzzleRow], tx: Transaction) -> int:
    pack = tx.packs.find(name) or tx.packs.create(name, kind, "stock", served=True)
    added = tx.packs.add(pack, rows)
    tx.packs.drop_oldest(pack, pack.size + added - MOST_IN_A_PACK)
    tx.packs.keep_newest("stock", MOST_PACKS)
    return added
