"""Proves a stored pack anew."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sqlite_utils import Database

from spieltisch.generator import Generator
from spieltisch.packs import jobs
from spieltisch.packs.workers import Workers
from spieltisch.store import packs
from spieltisch.store.entry import Entry
from spieltisch.store.packs import Pack


async def verify(
    db: Database,
    workers: Workers,
    generator: Generator[Any],
    pack: Pack,
    report: Callable[[int, str], None],
    progress: Callable[[int], None],
) -> tuple[int, int]:
    """How many puzzles were checked and how many are faulty. Each fault is reported with its number."""
    checked = faulty = 0

    def take(batch: list[tuple[int, Entry]], results: list[Entry | str]) -> None:
        nonlocal checked, faulty
        for (number, _), result in zip(batch, results, strict=True):
            if isinstance(result, str):
                faulty += 1
                report(number, result)
        checked += len(batch)
        progress(checked)

    # A starter file that was written by hand has ids that do not come from `identity`.
    job = partial(jobs.verify, ids=pack.origin != "starter")
    await workers.in_order(generator, job, packs.entries(db, pack), take)
    return checked, faulty
