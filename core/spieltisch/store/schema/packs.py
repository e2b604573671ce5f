"""The tables of packs and their puzzles."""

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
