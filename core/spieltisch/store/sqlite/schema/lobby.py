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


@migrations()
def provisional_ratings(db: Database) -> None:
    """Only a rating that is neither provisional nor banned has a place, and counts in `rating_bands`."""
    enter = """INSERT INTO rating_bands SELECT new.game, new.shown >> 4, 1 WHERE new.placed
        ON CONFLICT DO UPDATE SET size = size + 1;"""
    leave = """UPDATE rating_bands SET size = size - 1
        WHERE old.placed AND game = old.game AND band = old.shown >> 4;"""
    for statement in (
        # `worth` is the share of the gain that the next win over the other brings.
        f"""CREATE TABLE meetings (
            person {_PERSON},
            game TEXT NOT NULL,
            other {_PERSON},
            worth REAL NOT NULL,
            PRIMARY KEY (person, game, other)
        ) WITHOUT ROWID""",
        "CREATE INDEX meetings_by_other ON meetings (other)",
        """INSERT OR IGNORE INTO meetings SELECT own.person, game, other.person, 1
        FROM matches JOIN results AS own ON own.match = matches.id JOIN results AS other USING (match)
        WHERE rated AND ended IS NOT NULL AND own.person != other.person""",
        *(f"DROP TRIGGER rating_{event}" for event in ("added", "changed", "deleted")),
        "ALTER TABLE ratings ADD COLUMN newcomers_beaten INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE ratings ADD COLUMN provisional INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE ratings ADD COLUMN barred INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE ratings ADD COLUMN placed INTEGER AS (NOT (provisional OR barred))",
        "UPDATE ratings SET barred = (SELECT banned FROM people WHERE id = person)",
        # A stored rating keeps its place, unless most of its matches were too short for each seat to move.
        """UPDATE ratings SET provisional = matches < 2 * (
            SELECT count(*) FROM results JOIN matches ON matches.id = results.match
            WHERE results.person = ratings.person AND matches.game = ratings.game
            AND rated AND ended IS NOT NULL AND NOT EXISTS (
                SELECT 1 FROM entries WHERE entries.match = matches.id
                AND number > (SELECT count(*) FROM results AS seats WHERE seats.match = matches.id)
            )
        )""",
        "DROP INDEX ratings_in_order",
        "CREATE INDEX ratings_in_order ON ratings (game, shown DESC) WHERE placed",
        "DELETE FROM rating_bands",
        "INSERT INTO rating_bands SELECT game, shown >> 4, count(*) FROM ratings WHERE placed GROUP BY 1, 2",
        f"CREATE TRIGGER rating_added AFTER INSERT ON ratings BEGIN {enter} END",
        f"CREATE TRIGGER rating_changed AFTER UPDATE ON ratings BEGIN {leave} {enter} END",
        f"CREATE TRIGGER rating_deleted AFTER DELETE ON ratings BEGIN {leave} END",
        """CREATE TRIGGER ban_changed AFTER UPDATE OF banned ON people
        BEGIN UPDATE ratings SET barred = new.banned WHERE person = new.id; END""",
        "CREATE INDEX people_banned ON people (id) WHERE banned",
    ):
        db.execute(statement)


@migrations()
def browsers(db: Database) -> None:
    """A row without a person holds the mute of a deleted account."""
    db.execute(
        """CREATE TABLE browsers (
            browser BLOB NOT NULL,
            person INTEGER REFERENCES people ON DELETE CASCADE,
            muted_until REAL NOT NULL DEFAULT 0,
            UNIQUE (browser, person)
        )"""
    )
    db.execute("CREATE INDEX browsers_by_person ON browsers (person)")


@migrations()
def rooms(db: Database) -> None:
    for statement in (
        """CREATE TABLE rooms (
            key TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            closed INTEGER NOT NULL DEFAULT 0,
            superuser INTEGER REFERENCES people ON DELETE SET NULL
        )""",
        f"""CREATE TABLE room_admissions (
            room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
            person {_PERSON},
            PRIMARY KEY (room, person)
        ) WITHOUT ROWID""",
        "ALTER TABLE people ADD COLUMN room TEXT REFERENCES rooms ON DELETE SET NULL",
        "CREATE INDEX people_by_room ON people (room) WHERE room IS NOT NULL",
    ):
        db.execute(statement)


@migrations()
def device_links(db: Database) -> None:
    db.execute(
        f"CREATE TABLE device_links (person {_PERSON} PRIMARY KEY, hash BLOB UNIQUE, expires REAL NOT NULL)"
    )


@migrations()
def mutes_and_running_dailies(db: Database) -> None:
    db.execute("CREATE INDEX people_muted ON people (muted_until) WHERE muted_until > 0")
    db.execute("CREATE INDEX dailies_running ON matches (game, boards) WHERE ended IS NULL AND boards != ''")
