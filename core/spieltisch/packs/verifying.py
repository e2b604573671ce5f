"""Proves a stored pack anew."""

from collections.abc import Callable
from functools import partial
from typing import Any

from spieltisch.generator import Generator
from spieltisch.packs import jobs
from spieltisch.packs.catalogue import PackPart
from spieltisch.packs.workers import Workers
from spieltisch.store import BlockingStore
from spieltisch.store.packs import Pack, PuzzleRow


async def verify(
    db: BlockingStore,
    workers: Workers,
    generator: Generator[Any],
    pack: Pack,
    report: Callable[[int, str], None],
    progress: Callable[[int], None],
) -> tuple[int, int]:
    """How many puzzles were checked and how many are faulty. Each fault is reported with its number."""
    checked = faulty = 0

    def take(batch: list[tuple[int, PuzzleRow]], results: list[PuzzleRow | str]) -> None:
        nonlocal checked, faulty
        for (number, _), result in zip(batch, results, strict=True):
            if isinstance(result, str):
                faulty += 1
                report(number, result)
        checked += len(batch)
        progress(checked)

    # A starter file that was written by hand has ids that do not come from `identity`.
    job = partial(jobs.verify, ids=pack.origin != "starter")
    await workers.in_order(generator, job, PackPart(pack).rows(db), take)
    return checked, faulty
