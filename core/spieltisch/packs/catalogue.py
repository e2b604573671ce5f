"""The operator's view of packs: their names, parts of them, and deleting them."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from typing import Any

from msgspec.structs import replace

from spieltisch.api.errors import SpieltischError
from spieltisch.generator import Generator
from spieltisch.packs.starters import load_starter, starter_names, starter_recipe
from spieltisch.registry import Registry
from spieltisch.store import BlockingStore
from spieltisch.store.packs import Pack, PuzzleRow

LONGEST_NAME = 64
_DELETED_AT_ONCE = 2000
_PAGE = 500
_NEAR = 2**24
"""Two seeds that lie closer than this were counted up, as 0.1.0 did, and not hashed."""


@dataclass(frozen=True)
class PackPart:
    """Up to `count` puzzles of a pack, from the number `first` on."""

    pack: Pack
    first: int = 1
    count: int | None = None
    level: str | None = None

    def rows(self, db: BlockingStore) -> Iterator[tuple[int, PuzzleRow]]:
        """The puzzles with their numbers, but without any seed from which others can be counted.

        The exception is a pack that came from a file and is read whole: it gives back what that file held.
        """
        pack, count = self.pack, self.count
        whole = self.first == 1 and self.level is None and (count is None or count >= pack.size)
        numbered = _numbered(db, pack, self.first - 1)
        if pack.tried or not whole:
            numbered = _without_counted_seeds(numbered)
        wanted = ((n, row) for n, row in numbered if n >= self.first and self.level in (None, row.level))
        return islice(wanted, count)


def _numbered(db: BlockingStore, pack: Pack, first: int) -> Iterator[tuple[int, PuzzleRow]]:
    while page := db.packs.page(pack, first, _PAGE):
        yield from page
        first = page[-1][0] + 1


def _without_counted_seeds(numbered: Iterator[tuple[int, PuzzleRow]]) -> Iterator[tuple[int, PuzzleRow]]:
    edge, before = (0, PuzzleRow("", "", None, 0, "")), None
    for (number, row), (_, following) in pairwise(chain(numbered, [edge])):
        seed, beside = row.seed, (before, following.seed)
        counted = seed is not None and any(one is not None and abs(one - seed) < _NEAR for one in beside)
        yield number, row._replace(seed=None) if counted else row
        before = seed


def check_name(name: str) -> None:
    """The colon is kept for the packs that the server makes."""
    if not (
        0 < len(name) <= LONGEST_NAME and name.isprintable() and name == name.strip() and ":" not in name
    ):
        raise SpieltischError(
            f"a pack's name has 1 to {LONGEST_NAME} printable characters, no colon and no space at either end"
        )


def check_level(generator: Generator[Any], level: str) -> None:
    if level not in generator.levels:
        raise SpieltischError(
            f"{generator.kind} has no level {level!r} (levels: {', '.join(generator.levels)})"
        )


@contextmanager
def look_up(
    db: BlockingStore,
    registry: Registry,
    name: str,
    empty: Callable[[], AbstractContextManager[BlockingStore]],
) -> Iterator[tuple[BlockingStore, Pack]]:
    """The pack of that name, and where to read it. A starter pack that `db` lacks goes into `empty()`."""
    stored, generator = db.packs.find(name), _starter_of(registry, name)
    if generator is None or (stored and stored.recipe == starter_recipe(generator)):
        yield db, db.packs.get(name)
        return
    with empty() as memory:
        with memory.write() as tx:
            load_starter(tx, generator)
            if stored:
                tx.packs.save(replace(tx.packs.get(name), served=stored.served))
        yield memory, memory.packs.get(name)


def set_served(db: BlockingStore, registry: Registry, name: str, served: bool) -> None:
    """A starter pack can be switched off even before a server has needed it."""
    with db.write() as tx:
        if generator := _starter_of(registry, name):
            load_starter(tx, generator)
        pack = tx.packs.get(name)
        if served and pack.offered:
            raise SpieltischError(
                f"the pack {name!r} is offered, so players know its puzzles; end that with `pack offer --off`"
            )
        tx.packs.save(replace(pack, served=served))


def _starter_of(registry: Registry, name: str) -> Generator[Any] | None:
    generator = registry.generators.get(name.removeprefix("starter:").partition(":")[0])
    return generator if generator and name in starter_names(generator) else None


def delete(db: BlockingStore, pack: Pack) -> None:
    """Delete in slices, so that a running server gets its turns to write."""
    while True:
        started = time.monotonic()
        with db.write() as tx:
            tx.packs.save(replace(pack.without_recipe(), offered=False))
            if tx.packs.drop_oldest(pack, _DELETED_AT_ONCE) < _DELETED_AT_ONCE:
                tx.packs.delete(pack)
                return
        # SQLite keeps no queue for its lock: those who wait try now and then, and must find it free.
        time.sleep(time.monotonic() - started)
