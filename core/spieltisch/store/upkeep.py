"""What an operator does to a database as a whole: claim it for one server, copy it, and look into it."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from spieltisch.store.database import BUSY_SECONDS, StoreError, missing_migrations, open_database


@contextmanager
def sole_server(path: Path) -> Iterator[None]:
    """Two servers would each go on from their own idea of a match. Commands may still use the database."""
    with ExitStack() as held:
        # SQLite's lock works on every system, ends with the process, and is not inherited by workers.
        beside = Path(f"{path.resolve()}-lock")
        try:
            beside.parent.mkdir(parents=True, exist_ok=True)
            lock = held.enter_context(closing(sqlite3.connect(beside, timeout=0)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise StoreError(
                    f"another server is running on {path}; stop it, or give this one its own with --db"
                ) from None
            raise StoreError(f"cannot open the database {path}: {error}") from error
        yield


@contextmanager
def _as_it_is(path: Path) -> Iterator[Database]:
    """Neither created nor migrated, since an older server may be running on it."""
    if not path.is_file():
        raise StoreError(f"there is no database at {path}")
    try:
        # Opened only for reading, it would leave the files of its write-ahead log behind.
        uri = f"{path.absolute().as_uri()}?mode=rw"
        with closing(sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS)) as connection:
            db = Database(connection, execute_plugins=False)
            if not db.table_names():
                raise StoreError(f"{path} is empty")
            yield db
    except sqlite3.Error as error:
        raise StoreError(f"cannot read the database {path}: {error}") from error


def _refuse_damage(db: Database, path: Path) -> None:
    if (finding := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise StoreError(f"{path} is damaged: {finding.splitlines()[-1]}")


def back_up(path: Path, target: Path) -> None:
    """Copy the database as of one moment. The target appears whole and checked, or not at all."""
    with _as_it_is(path) as db:
        try:
            with tempfile.TemporaryDirectory(prefix=".spieltisch-", dir=target.parent) as folder:
                copy = Path(folder).absolute() / "copy"
                copy.touch(0o600)
                db.execute("VACUUM INTO ?", [str(copy)])
                with _as_it_is(copy) as copied:
                    _refuse_damage(copied, path)
                with copy.open("r+b") as file:
                    os.fsync(file.fileno())
                copy.replace(target)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise StoreError(f"cannot copy {path} to {target}: {cause}") from error


@contextmanager
def as_after_upgrade(path: Path) -> Iterator[tuple[Database, int]]:
    """The sound database with today's schema, and the number of migrations that a copy needed for that."""
    with _as_it_is(path) as db:
        missing = missing_migrations(db, path)
        _refuse_damage(db, path)
        if not missing:
            yield db, 0
            return
    with tempfile.TemporaryDirectory(prefix="spieltisch-") as folder:
        back_up(path, copy := Path(folder) / path.name)
        with closing(open_database(copy)) as db:
            yield db, missing
