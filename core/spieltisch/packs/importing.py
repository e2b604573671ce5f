"""Brings the puzzles of a file into a pack, each proven as our own are."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from spieltisch.api.errors import SpieltischError
from spieltisch.generator import Found, Generator
from spieltisch.packs import jobs
from spieltisch.packs.catalogue import check_name
from spieltisch.packs.records import find_puzzles
from spieltisch.packs.workers import Workers
from spieltisch.store import BlockingStore, Transaction
from spieltisch.store.packs import Pack, PuzzleRow


@dataclass
class Tally:
    added: int = 0
    duplicates: int = 0
    refused: int = 0

    @property
    def found(self) -> int:
        return self.added + self.duplicates + self.refused


async def import_puzzles(
    db: BlockingStore,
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

    def take(batch: list[Found], results: list[PuzzleRow | str]) -> None:
        for found, result in zip(batch, results, strict=True):
            if isinstance(result, str):
                tally.refused += 1
                report(found.line, result)
        if rows := [result for result in results if isinstance(result, PuzzleRow)]:
            with db.write() as tx:
                pack = _destination(tx, name, generator.kind)
                pack = pack or tx.packs.create(name, generator.kind, "imported")
                if added := tx.packs.add(pack, rows):
                    tx.packs.save(pack.without_recipe())
            tally.added += added
            tally.duplicates += len(rows) - added
        progress(tally.found)

    await workers.in_order(generator, jobs.admit, readable(), take)
    if unreadable:
        raise SpieltischError(
            f"{unreadable[0]}" + (f" ({tally.added} imported before that)" if tally.added else "")
        )
    if not tally.found:
        raise SpieltischError(f"the file holds no {generator.kind} puzzle")
    return tally


def _destination(tx: Transaction, name: str, kind: str) -> Pack | None:
    pack = tx.packs.find(name)
    if pack and pack.kind != kind:
        raise SpieltischError(f"the pack {name!r} holds {pack.kind} puzzles, not {kind}")
    if pack and not pack.complete:
        raise SpieltischError(f"the pack {name!r} is not fully generated; complete it or choose another name")
    return pack
