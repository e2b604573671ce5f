"""SQL past the store's interface, on either back end."""

from contextlib import closing
from pathlib import Path

from spieltisch.store.sqlite.database import open_database


def revealed(location):
    """As it is typed after --db."""
    return str(location) if isinstance(location, Path) else location.revealed


def run_sql(location, statement, *values):
    if isinstance(location, Path):
        with closing(open_database(location)) as db, db.conn:
            return db.execute(statement, values).fetchall()
    from spieltisch.store.postgres.blocking import connected

    with connected(location) as connection:
        cursor = connection.execute(statement, values)
        return cursor.fetchall() if cursor.description else []


def table_names(location):
    query = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    if isinstance(location, Path):
        query = "SELECT name FROM sqlite_master WHERE type = 'table'"
    return [name for (name,) in run_sql(location, query)]
