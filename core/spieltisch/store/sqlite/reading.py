"""Opens a database for a command that only reads. The file is neither created, migrated nor changed."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlite_utils import Database

from spieltisch.store import BlockingStore
from spieltisch.store.sqlite import connect
from spieltisch.store.sqlite.blocking import SqliteBlockingStore
from spieltisch.store.sqlite.database import migrate, missing_migrations, transaction
from spieltisch.store.sqlite.upkeep import as_it_is, back_up, refuse_damage


@contextmanager
def read_database(path: Path) -> Iterator[SqliteBlockingStore]:
    """The database with today's schema. An older one is read through a migrated, temporary copy."""
    with ExitStack() as held:
        db = held.enter_context(as_it_is(path))
        if missing_migrations(db, path):
            folder = held.enter_context(tempfile.TemporaryDirectory(prefix="spieltisch-"))
            back_up(path, copy := Path(folder) / "copy.db")
            db = held.enter_context(_migrated(Database(connect(copy), execute_plugins=False)))
        db.execute("PRAGMA query_only = ON")
        yield SqliteBlockingStore(db)


@contextmanager
def empty_database() -> Iterator[BlockingStore]:
    """One with today's schema, in memory."""
    with _migrated(Database(memory=True, execute_plugins=False)) as db:
        yield SqliteBlockingStore(db)


def check_database(path: Path) -> int:
    """Refuse a damaged one, and tell how many migrations it lacks."""
    with as_it_is(path) as db:
        missing = missing_migrations(db, path)
        refuse_damage(db, path)
    return missing


def _migrated(db: Database) -> Database:
    db.execute("PRAGMA foreign_keys = ON")
    with transaction(db):
        migrate(db)
    return db
