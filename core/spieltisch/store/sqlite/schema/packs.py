"""The tables of packs and their puzzles."""

import msgspec
from sqlite_utils import Database, Migrations

migrations = Migrations("spieltisch.packs")


@migrations()
def packs_puzzles_and_who_had_them(db: Database) -> None:
    db.execute(
        """CREATE TABLE packs (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL UNIQUE,
            kind TEXT NOT NULL,
            origin TEXT NOT NULL,
            served INTEGER NOT NULL,
            recipe TEXT,
            size INTEGER NOT NULL DEFAULT 0,
            tried INTEGER NOT NULL DEFAULT 0,
            changed REAL NOT NULL
        )"""
    )
    db.execute(
        """CREATE TABLE puzzles (
            pack INTEGER NOT NULL REFERENCES packs ON DELETE CASCADE,
            number INTEGER NOT NULL,
            id TEXT NOT NULL,
            level TEXT NOT NULL,
            seed INTEGER,
            version INTEGER NOT NULL,
            data TEXT NOT NULL,
            UNIQUE (pack, number),
            UNIQUE (pack, id)
        )"""
    )
    db.execute("CREATE INDEX puzzles_by_level ON puzzles (pack, level, id)")
    # By id and not by row, so that a copy in another pack counts as had, and deleting a pack forgets nothing.
    db.execute(
        """CREATE TABLE puzzles_had (
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            puzzle TEXT NOT NULL,
            dealt REAL NOT NULL,
            PRIMARY KEY (person, puzzle)
        ) WITHOUT ROWID"""
    )


@migrations()
def find_who_had_a_puzzle(db: Database) -> None:
    db.execute("CREATE INDEX had_by_puzzle ON puzzles_had (puzzle)")


@migrations()
def every_puzzle_that_was_played_was_had(db: Database) -> None:
    """Numbered levels join the dealt puzzles, which also tell who has tried a daily one."""
    played = db.execute("SELECT person, header, started FROM results JOIN matches ON matches.id = match")
    db.conn.executemany(
        "INSERT OR IGNORE INTO puzzles_had VALUES (?, ?, ?)",
        (
            (person, puzzle["id"], started)
            for person, header, started in played
            for puzzle in msgspec.msgpack.decode(header).get("puzzles", ())
            if person is not None and "id" in puzzle
        ),
    )
    db.execute("DROP TABLE daily_tries")
