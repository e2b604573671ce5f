"""An SQLite file as the source or the target of a copy."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from spieltisch import outputs
from spieltisch.store import StoreError
from spieltisch.store.contents import Row, Source, Target
from spieltisch.store.sqlite import connect, sqlite3
from spieltisch.store.sqlite.database import migrate, transaction
from spieltisch.store.sqlite.reading import read_database
from spieltisch.store.sqlite.upkeep import ServerRunning, refuse_leftovers, sole_server


class _Contents(Target):
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def columns(self) -> dict[str, list[str]]:
        query = """SELECT tables.name, columns.name
            FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
            WHERE tables.type = 'table' AND tables.name NOT GLOB '_*' AND tables.name NOT GLOB 'sqlite_*'
            ORDER BY 1, cid"""
        found: dict[str, list[str]] = {}
        for table, column in self._connection.execute(query):
            found.setdefault(table, []).append(column)
        return found

    def rows(self, table: str, columns: Sequence[str]) -> Iterator[Row]:
        return self._connection.execute(f"SELECT {', '.join(columns)} FROM {table} NOT INDEXED")

    def last_ids(self) -> dict[str, int]:
        return dict(self._connection.execute("SELECT name, seq FROM sqlite_sequence"))

    def replace(self, table: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
        self._connection.execute(f"DELETE FROM {table}")
        insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        self._connection.executemany(insert, rows)

    def set_last_ids(self, last: Mapping[str, int]) -> None:
        self._connection.executemany("DELETE FROM sqlite_sequence WHERE name = ?", [(name,) for name in last])
        insert = """INSERT INTO sqlite_sequence SELECT name, ?2 FROM sqlite_master
            WHERE name = ?1 AND sql LIKE '%AUTOINCREMENT%'"""
        self._connection.executemany(insert, last.items())


@contextmanager
def source(path: Path) -> Iterator[Source]:
    with ExitStack() as held:
        # Every server makes this file. Without it, the folder may be one that we cannot write to.
        if outputs.side_files(path, ["-lock"])[0].exists():
            try:
                held.enter_context(sole_server(path))
            except ServerRunning:
                raise StoreError(
                    f"a server is running on {path}; stop it, or the copy would lack its moves"
                ) from None
        connection = held.enter_context(read_database(path)).sql.conn
        connection.execute("BEGIN")
        yield _Contents(connection)


@contextmanager
def target(path: Path) -> Iterator[Target]:
    if path.exists() and path.stat().st_size:
        raise StoreError(f"{path} exists; the copy needs a new file")
    refuse_leftovers(path)
    with outputs.drafting(path, private=True) as draft, closing(connect(draft)) as connection:
        db = Database(connection, execute_plugins=False)
        db.execute("PRAGMA journal_mode = MEMORY")
        with transaction(db):
            migrate(db)
            triggers = db.triggers
            for trigger in triggers:
                db.execute(f"DROP TRIGGER {trigger.name}")
            yield _Contents(connection)
            for trigger in triggers:
                db.execute(trigger.sql)
            if loose := db.execute("PRAGMA foreign_key_check").fetchone():
                raise StoreError(
                    f"a row of {loose[0]} refers to one that {loose[2]} lacks; nothing was copied"
                )
