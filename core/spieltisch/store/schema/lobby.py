"""The tables of accounts, house rules, results, ratings and leaderboards."""

from sqlite_utils import Database, Migrations

migrations = Migrations("spieltisch.lobby")

_PERSON = "INTEGER NOT NULL REFERENCES people ON DELETE CASCADE"


@migrations()
def accounts_and_results(db: Database) -> None:
    for statement in (
        "CREATE TABLE house_rules (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        f"CREATE TABLE resets (person {_PERSON} PRIMARY KEY, hash BLOB UNIQUE, expires REAL NOT NULL)",
        f"CREATE TABLE ignores (person {_PERSON}, other {_PERSON}, PRIMARY KEY (person, other))",
        """CREATE TABLE results (
            id INTEGER PRIMARY KEY,
            match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            person INTEGER REFERENCES people ON DELETE SET NULL,
            nick TEXT NOT NULL,
            bot TEXT,
            replaced INTEGER NOT NULL DEFAULT 0,
            rank INTEGER,
            score NUMERIC
        )""",
        "CREATE INDEX results_by_match ON results (match, seat)",
        "CREATE INDEX results_by_person ON results (person, match)",
        f"""CREATE TABLE ratings (
            person {_PERSON},
            game TEXT NOT NULL,
            mu REAL NOT NULL,
            sigma REAL NOT NULL,
            shown INTEGER NOT NULL,
            matches INTEGER NOT NULL,
            PRIMARY KEY (person, game)
        ) WITHOUT ROWID""",
        "CREATE INDEX ratings_in_order ON ratings (game, shown DESC)",
        # `cost` is the time, or minus the points. It is null for a feat that is remembered but not ranked.
        f"""CREATE TABLE feats (
            person {_PERSON},
            game TEXT NOT NULL,
            board TEXT NOT NULL,
            cost INTEGER,
            PRIMARY KEY (person, game, board)
        )""",
        "CREATE INDEX feats_in_order ON feats (game, board, cost)",
        "CREATE TABLE boards (game TEXT, board TEXT, unit TEXT NOT NULL, PRIMARY KEY (game, board))",
        "CREATE TABLE dailies (id INTEGER PRIMARY KEY, day TEXT, want TEXT, puzzles BLOB)",
        "CREATE UNIQUE INDEX dailies_by_day ON dailies (day, want)",
        f"""CREATE TABLE daily_tries (
            person {_PERSON},
            daily INTEGER NOT NULL REFERENCES dailies ON DELETE CASCADE,
            PRIMARY KEY (person, daily)
        ) WITHOUT ROWID""",
        "CREATE INDEX tables_by_age ON tables (changed)",
        "CREATE INDEX people_by_table ON people (table_id) WHERE table_id IS NOT NULL",
    ):
        db.execute(statement)


@migrations()
def rating_bands(db: Database) -> None:
    """How many people stand in each band of 16 points, so that finding a place need not count them all."""
    enter = """INSERT INTO rating_bands VALUES (new.game, new.shown >> 4, 1)
        ON CONFLICT DO UPDATE SET size = size + 1;"""
    leave = "UPDATE rating_bands SET size = size - 1 WHERE game = old.game AND band = old.shown >> 4;"
    for statement in (
        """CREATE TABLE rating_bands (
            game TEXT NOT NULL,
            band INTEGER NOT NULL,
            size INTEGER NOT NULL,
            PRIMARY KEY (game, band)
        ) WITHOUT ROWID""",
        "INSERT INTO rating_bands SELECT game, shown >> 4, count(*) FROM ratings GROUP BY 1, 2",
        f"CREATE TRIGGER rating_added AFTER INSERT ON ratings BEGIN {enter} END",
        f"CREATE TRIGGER rating_changed AFTER UPDATE ON ratings BEGIN {leave} {enter} END",
        f"CREATE TRIGGER rating_deleted AFTER DELETE ON ratings BEGIN {leave} END",
    ):
        db.execute(statement)
