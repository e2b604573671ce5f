"""Brings a database to today's schema, once, however many servers start.

The migrations are the files in `schema/`, in the order of their names. A released one is never changed.
"""

import logging
from importlib.resources import files

from spieltisch.store import StoreError
from spieltisch.store.postgres.connection import Connection
from spieltisch.store.postgres.locks import ALONE, RUNNING

log = logging.getLogger(__name__)

MIGRATIONS = {
    file.name: file for file in (files(__package__) / "schema").iterdir() if file.name.endswith(".sql")
}


def table_names(connection: Connection) -> list[str]:
    query = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1"
    return [name for (name,) in connection.execute(query)]


def missing_migrations(connection: Connection) -> list[str]:
    """A database of another program, or of a newer Spieltisch, is refused."""
    applied = set()
    if tables := table_names(connection):
        if "_spieltisch_migrations" not in tables:
            raise StoreError(f"{connection.url} is not a Spieltisch database, and is not empty")
        applied = {name for (name,) in connection.execute("SELECT name FROM _spieltisch_migrations")}
    if applied - MIGRATIONS.keys():
        raise StoreError(
            f"{connection.url} was written by a newer Spieltisch; upgrade, or go back to a backup"
        )
    return sorted(MIGRATIONS.keys() - applied)


def require_database(connection: Connection) -> None:
    if not table_names(connection):
        raise StoreError(f"{connection.url} is empty; `spieltisch serve` or `spieltisch db copy` sets it up")


def require_current(connection: Connection) -> None:
    require_database(connection)
    if missing_migrations(connection):
        raise StoreError(f"{connection.url} is of an older Spieltisch; `spieltisch serve` migrates it")


def keep_servers_out(connection: Connection) -> bool:
    """Until the transaction ends. False if one is running."""
    return bool(connection.script(f"SELECT pg_try_advisory_xact_lock({RUNNING})").fetchall()[0][0])


def upgrade(connection: Connection) -> None:
    """One transaction. Whoever comes second waits for it, and then finds nothing to do."""
    if missing_migrations(connection):
        begin_migration(connection)
        migrate(connection)
        connection.script("COMMIT")


def begin_migration(connection: Connection) -> None:
    connection.begin(f"BEGIN; SET LOCAL lock_timeout = 0; {ALONE}")


def migrate(connection: Connection) -> None:
    """Whoever calls has called `begin_migration`."""
    if not (missing := missing_migrations(connection)):
        return
    if connection.execute("SHOW server_encoding").fetchall() != [("UTF8",)]:
        raise StoreError(f"{connection.url} must be created with the encoding UTF8")
    if not keep_servers_out(connection):
        raise StoreError(
            f"an older server is running on {connection.url}, and this version would have to migrate the"
            " database; stop all older servers first, or use their version of the command"
        )
    if len(missing) < len(MIGRATIONS):
        log.warning("migrating %s", connection.url)
    for name in missing:
        connection.script(MIGRATIONS[name].read_text("utf-8"))
        connection.execute("INSERT INTO _spieltisch_migrations VALUES (?)", [name])
