"""The servers that share a database, and which of them runs which table."""

from sqlite_utils import Database, Migrations

migrations = Migrations("spieltisch.leases")


@migrations()
def leases(db: Database) -> None:
    """`beat` and `expires` are uptimes. A lease's `id` is its number."""
    for statement in (
        """CREATE TABLE servers (
            name TEXT NOT NULL PRIMARY KEY,
            beat INTEGER NOT NULL,
            expires INTEGER NOT NULL,
            on_bus INTEGER NOT NULL
        )""",
        """CREATE TABLE leases (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            table_id TEXT NOT NULL UNIQUE,
            server TEXT NOT NULL REFERENCES servers ON DELETE CASCADE
        )""",
        "CREATE INDEX leases_by_server ON leases (server)",
    ):
        db.execute(statement)


@migrations()
def installation(db: Database) -> None:
    """It has at most one row."""
    db.execute("CREATE TABLE installation (id TEXT NOT NULL PRIMARY KEY)")
