"""The operator's view of packs: their names, parts of them, and deleting them."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database

from spieltisch.api.errors import SpieltischError
from spieltisch.generator import Generator
from spieltisch.registry import Registry
from spieltisch.store import packs, puzzles
from spieltisch.store.database import transaction
from spieltisch.store.entry import Entry
from spieltisch.store.packs import Pack
from spieltisch.store.reading import empty_database

LONGEST_NAME = 64
_DELETED_AT_ONCE = 2000


@dataclass(frozen=True)
class Part:
    """Up to `count` puzzles of a pack, from the number `first` on."""

    pack: Pack
    first: int = 1
    count: int | None = None
    level: str | None = None

    def entries(self, db: Database) -> Iterator[tuple[int, Entry]]:
        return packs.entries(db, self.pack, self.first, self.level, self.count)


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
def look_up(db: Database, registry: Registry, name: str) -> Iterator[tuple[Database, Pack]]:
    """The pack of that name, and where to read it. A starter pack that `db` lacks is loaded into memory."""
    stored, generator = packs.find(db, name), _starter_of(registry, name)
    if generator is None or (stored and stored.recipe and stored.recipe.version == generator.version):
        yield db, packs.get(db, name)
        return
    with empty_database() as memory:
        with transaction(memory):
            puzzles.load_starter(memory, generator)
            if stored:
                packs.set_served(memory, packs.get(memory, name), stored.served)
        yield memory, packs.get(memory, name)


def set_served(db: Database, registry: Registry, name: str, served: bool) -> None:
    """A starter pack can be switched off even before a server has needed it."""
    with transaction(db):
        if generator := _starter_of(registry, name):
            puzzles.load_starter(db, generator)
        packs.set_served(db, packs.get(db, name), served)


def _starter_of(registry: Registry, name: str) -> Generator[Any] | None:
    origin, _, kind = name.partition(":")
    return registry.generators.get(kind) if origin == "starter" else None


def delete(db: Database, pack: Pack) -> None:
    """Delete in slices, so that a running server gets its turns to write."""
    while True:
        started = time.monotonic()
        with transaction(db):
            packs.forget_recipe(db, pack)
            if packs.drop_oldest(db, pack, _DELETED_AT_ONCE) < _DELETED_AT_ONCE:
                packs.delete(db, pack)
                return
        # SQLite keeps no queue for its lock: those who wait try now and then, and must find it free.
        time.sleep(time.monotonic() - started)
