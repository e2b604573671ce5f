"""Opens the database with the settings that sqlite-utils leaves off, and migrates it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from sqlite_utils import Database, Migrations

from spieltisch.api.errors import SpieltischError
from spieltisch.store.schema import SCHEMAS

BUSY_SECONDS = 5.0
BRIEF_MS = 50


class StoreError(SpieltischError):
    """The database could not do it. Nothing of it was stored."""


def database_path(given: Path | None = None) -> Path:
    """`--db`, else `SPIELTISCH_DB`, else the user's data folder."""
    if chosen := given or os.environ.get("SPIELTISCH_DB"):
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("spieltisch", appauthor=False) / "spieltisch.db"


def open_database(path: Path) -> Database:
    """A connection for the calling thread, to a database with today's schema."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # It holds tokens' hashes and every hidden card, so only its owner may read it.
        if not path.exists():
            path.touch(0o600)
        db = Database(sqlite3.connect(path, timeout=BUSY_SECONDS), execute_plugins=False)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"cannot open the database {path}: {error}") from error
    try:
        missing = missing_migrations(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA foreign_keys = ON")
        if missing:
            with transaction(db):
                for schema in SCHEMAS:
                    schema.apply(db)
    except (sqlite3.Error, StoreError) as error:
        db.close()
        if isinstance(error, StoreError):
            raise
        raise StoreError(f"cannot open the database {path}: {error}") from error
    return db


def set_patience(db: Database, patient: bool) -> None:
    """How long this connection waits for another's lock."""
    db.conn.execute(f"PRAGMA busy_timeout = {round(BUSY_SECONDS * 1000) if patient else BRIEF_MS}")


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """Take the write lock first. `db.atomic()` begins deferred, and fails on meeting another writer."""
    try:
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
    tables = db.table_names()
    rows = []
    if Migrations.migrations_table in tables:
        rows = db.execute(f"SELECT migration_set, name FROM {Migrations.migrations_table}").fetchall()
    applied = {(group, name) for group, name in rows if group.startswith("spieltisch.")}
    if tables and not applied:
        raise StoreError(f"{path} is not a Spieltisch database")
    with Database(memory=True) as empty:
        known = {(schema.name, step.name) for schema in SCHEMAS for step in schema.pending(empty)}
    if applied - known:
        raise StoreError(f"{path} was written by a newer Spieltisch; upgrade, or go back to a backup")
    return len(known - applied)
