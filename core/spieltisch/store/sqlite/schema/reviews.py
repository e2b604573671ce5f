"""The reviews of finished matches."""

from sqlite_utils import Database, Migrations

migrations = Migrations("spieltisch.reviews")


@migrations()
def reviews(db: Database) -> None:
    for statement in (
        """CREATE TABLE reviews (
            match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            phase TEXT NOT NULL,
            judged INTEGER NOT NULL,
            moves INTEGER NOT NULL,
            verdicts BLOB NOT NULL,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            asked REAL NOT NULL,
            due REAL NOT NULL,
            PRIMARY KEY (match, seat)
        )""",
        "CREATE INDEX reviews_by_person ON reviews (person, asked)",
        "CREATE INDEX reviews_running ON reviews (due) WHERE phase = 'running'",
    ):
        db.execute(statement)
