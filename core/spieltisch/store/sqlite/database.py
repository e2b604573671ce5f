"""Opens the database to write, with the settings that sqlite-utils leaves off, and migrates it."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path

from sqlite_utils import Database

from spieltisch.outputs import check_side_file
from spieltisch.store import StoreError
from spieltisch.store.sqlite import BUSY_SECONDS, checkpoints, connect, sqlite3
from spieltisch.store.sqlite.schema import SCHEMAS
from spieltisch.store.sqlite.upkeep import (
    ServerRunning,
    applied_migrations,
    back_up,
    require_database,
    sole_server,
)

log = logging.getLogger(__name__)

BRIEF_MS = 50


def open_database(path: Path, *, create: bool = True, serving: bool = False) -> Database:
    """A connection for the calling thread, to a database with today's schema.

    `serving` says that the caller holds `sole_server`.
    """
    if not create:
        require_database(path)
    try:
        with ExitStack() as unwanted:
            path.parent.mkdir(parents=True, exist_ok=True)
            check_side_file(path)
            # It holds tokens' hashes and every hidden card, so only its owner may read it.
            if not path.exists():
                path.touch(0o600)
            db = Database(connect(path, BUSY_SECONDS), execute_plugins=False)
            unwanted.callback(db.close)
            missing = missing_migrations(db, path)
            checkpoints.take_over(db.conn)
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA foreign_keys = ON")
            # Or each savepoint of a large group would write the pages that it changes to a file.
            db.execute("PRAGMA temp_store = MEMORY")
            if missing:
                _upgrade(db, path, serving)
            unwanted.pop_all()
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"cannot open the database {path}: {error}") from error
    return db


def _upgrade(db: Database, path: Path, serving: bool) -> None:
    """One transaction. Its write lock is taken first, so the backup lacks nothing."""
    with ExitStack() as claim, transaction(db):
        if not missing_migrations(db, path):
            return
        if not db.table_names():
            migrate(db)
            return
        try:
            if not serving:
                claim.enter_context(sole_server(path))
        except ServerRunning:
            raise StoreError(
                f"an older server is running on {path}, and this version would have to migrate the database;"
                " stop or upgrade that server, or use its version of the command"
            ) from None
        backup = path.with_name(f"{path.stem}-before-upgrade-{datetime.now():%Y-%m-%d-%H%M%S}.db")
        back_up(path, backup)
        try:
            migrate(db)
        except Exception:
            # Nothing was changed, and a service that is restarted again and again would fill the disk.
            backup.unlink()
            raise
        log.warning("migrating %s; a backup of it as it was is in %s", path, backup)


def migrate(db: Database) -> None:
    """Whoever calls holds the transaction."""
    for schema in SCHEMAS:
        schema.apply(db)


def set_patience(db: Database, patient: bool) -> None:
    """How long this connection waits for another's lock."""
    db.conn.execute(f"PRAGMA busy_timeout = {round(BUSY_SECONDS * 1000) if patient else BRIEF_MS}")


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """Take the write lock first. `db.atomic()` begins deferred, and fails on meeting another writer."""
    try:
        checkpoints.run_if_due(db.conn)
        db.conn.execute("BEGIN IMMEDIATE")
        try:
            yield
            db.conn.execute("COMMIT")
        except BaseException:
            db.conn.rollback()
            raise
    except sqlite3.OperationalError as error:
        raise StoreError(f"the database refused to store: {error}") from error


def missing_migrations(db: Database, path: Path) -> int:
    """How many the database lacks. One of another program, or of a newer Spieltisch, is refused."""
    # In this order, as another process may be creating it.
    if db.table_names() and not applied_migrations(db):
        raise StoreError(f"{path} is not a Spieltisch database")
    applied = applied_migrations(db)
    with Database(memory=True) as empty:
        known = {(schema.name, step.name) for schema in SCHEMAS for step in schema.pending(empty)}
    if applied - known:
        raise StoreError(f"{path} was written by a newer Spieltisch; upgrade, or go back to a backup")
    return len(known - applied)
