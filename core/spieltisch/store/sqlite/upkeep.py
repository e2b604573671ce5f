"""What is done to a database as a whole, whatever its schema: claim it for one server, and copy it."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from sqlite_utils import Database, Migrations

from spieltisch import outputs
from spieltisch.store import StoreError
from spieltisch.store.sqlite import connect, sqlite3


class ServerRunning(StoreError):
    """A server has the database."""


@contextmanager
def sole_server(path: Path) -> Iterator[None]:
    """Two servers would each go on from their own idea of a match. Commands may still use the database."""
    with ExitStack() as held:
        # SQLite's lock works on every system, ends with the process, and is not inherited by workers.
        (beside,) = outputs.side_files(path, ["-lock"])
        try:
            beside.parent.mkdir(parents=True, exist_ok=True)
            lock = held.enter_context(closing(connect(beside, timeout=0)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise ServerRunning(
                    f"another server is running on {path}; stop it, or give this one its own with --db"
                ) from None
            raise StoreError(f"cannot open the database {path}: {error}") from error
        yield


def require_database(path: Path) -> None:
    if not path.is_file():
        raise StoreError(f"there is no database at {path}")


@contextmanager
def as_it_is(path: Path) -> Iterator[Database]:
    """A connection for reading. The database is neither created nor migrated."""
    require_database(path)
    # A read-only connection leaves the files of a log behind, and any other would fold in one that it finds.
    (log,) = outputs.side_files(path, ["-wal"])
    try:
        with closing(connect(path, read_only=log.exists())) as connection:
            db = Database(connection, execute_plugins=False)
            if not db.table_names():
                raise StoreError(f"{path} is empty")
            yield db
    except sqlite3.Error as error:
        raise StoreError(f"cannot read the database {path}: {error}") from error


def applied_migrations(db: Database) -> set[tuple[str, str]]:
    """Each with the name of its set. Another program's database has none."""
    if Migrations.migrations_table not in db.table_names():
        return set()
    rows = db.execute(f"SELECT migration_set, name FROM {Migrations.migrations_table}").fetchall()
    return {(group, name) for group, name in rows if group.startswith("spieltisch.")}


def refuse_damage(db: Database, path: Path) -> None:
    if (finding := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise StoreError(f"{path} is damaged: {finding.splitlines()[-1]}")


def back_up(path: Path, target: Path) -> None:
    """Copy the database as of one moment. The target appears whole and checked, or not at all."""
    require_database(path)
    with outputs.drafting(target, path, private=True, over_backup=_is_backup(target)) as copy:
        refuse_leftovers(target)
        with as_it_is(path) as db:
            try:
                db.execute("VACUUM INTO ?", [str(copy)])
            except sqlite3.Error as error:
                raise StoreError(f"cannot copy {path} to {target}: {error}") from error
        with as_it_is(copy) as copied:
            refuse_damage(copied, path)


def refuse_leftovers(target: Path) -> None:
    for side in outputs.side_files(target, ["-wal", "-journal"]):
        if side.exists():
            raise StoreError(f"{side} is another database's, and would spoil the copy")


def _is_backup(path: Path) -> bool:
    """A copy has no write-ahead log until a server or a command has opened it to write."""
    if any(side.exists() for side in outputs.side_files(path, ["-wal", "-shm", "-journal"])):
        return False
    try:
        with as_it_is(path) as db:
            return db.journal_mode != "wal" and bool(applied_migrations(db))
    except StoreError:
        return False
