"""Brings the puzzles of a file into a pack, each proven as our own are."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from sqlite_utils import Database

from spieltisch.api.errors import SpieltischError
from spieltisch.generator import Found, Generator
from spieltisch.packs import jobs
from spieltisch.packs.catalogue import check_name
from spieltisch.packs.records import find_puzzles
from spieltisch.packs.workers import Workers
from spieltisch.store import packs
from spieltisch.store.database import transaction
from spieltisch.store.entry import Entry
from spieltisch.store.packs import Pack


@dataclass
class Tally:
    added: int = 0
    duplicates: int = 0
    refused: int = 0

    @property
    def found(self) -> int:
        return self.added + self.duplicates + self.refused


async def import_puzzles(
    db: Database,
    workers: Workers,
    generator: Generator[Any],
    name: str,
    lines: Iterator[str],
    report: Callable[[int, str], None],
    progress: Callable[[int], None],
) -> Tally:
    """Append the sound puzzles in the file's order, and report each other one with its line."""
    check_name(name)
    _destination(db, name, generator.kind)
    tally = Tally()
    unreadable: list[SpieltischError] = []

    def readable() -> Iterator[Found]:
        try:
            # Some editors save an umlaut as a letter and its dots.
            yield from find_puzzles(generator, (normalize("NFC", line) for line in lines))
        except SpieltischError as error:
            # Kept for later, so that all before the damage is stored, however far the workers had come.
            unreadable.append(error)

    def take(batch: list[Found], results: list[Entry | str]) -> None:
        for found, result in zip(batch, results, strict=True):
            if isinstance(result, str):
                tally.refused += 1
                report(found.line, result)
        if entries := [result for result in results if isinstance(result, Entry)]:
            with transaction(db):
                pack = _destination(db, name, generator.kind) or packs.create(
                    db, name, generator.kind, "imported"
                )
                if added := packs.add(db, pack, entries):
                    packs.forget_recipe(db, pack)
            tally.added += added
            tally.duplicates += len(entries) - added
        progress(tally.found)

    await workers.in_order(generator, jobs.admit, readable(), take)
    if unreadable:
        raise SpieltischError(
            f"{unreadable[0]}" + (f" ({tally.added} imported before that)" if tally.added else "")
        )
    if not tally.found:
        raise SpieltischError(f"the file holds no {generator.kind} puzzle")
    return tally


def _destination(db: Database, name: str, kind: str) -> Pack | None:
    pack = packs.find(db, name)
    if pack and pack.kind != kind:
        raise SpieltischError(f"the pack {name!r} holds {pack.kind} puzzles, not {kind}")
    if pack and not pack.complete:
        raise SpieltischError(f"the pack {name!r} is not fully generated; complete it or choose another name")
    return pack
