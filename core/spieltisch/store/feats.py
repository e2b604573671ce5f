"""The leaderboards of lone players: each person's best on each board."""

from typing import Literal

from sqlite_utils import Database

from spieltisch.api.outcome import Feat

Unit = Literal["ms", "points"]


def record(db: Database, person: int, game: str, board: str, feat: Feat) -> None:
    cost = (feat.value if feat.unit == "ms" else -feat.value) if feat.ranked else None
    db.execute(
        """INSERT INTO feats VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET cost = excluded.cost
        WHERE cost IS NULL OR excluded.cost < cost""",
        [person, game, board, cost],
    )
    if feat.ranked:
        db.execute("INSERT OR IGNORE INTO boards VALUES (?, ?, ?)", [game, board, feat.unit])


def boards_of(db: Database, person: int, game: str) -> set[str]:
    return {
        board
        for (board,) in db.execute("SELECT board FROM feats WHERE person = ? AND game = ?", [person, game])
    }


def boards(db: Database, game: str, today: str) -> list[tuple[str, Unit]]:
    """The lasting boards and those of one day, whose names begin with it."""
    return db.execute(
        "SELECT board, unit FROM boards WHERE game = ? AND (board NOT GLOB '????-??-?? *' OR board LIKE ?)",
        [game, f"{today} %"],
    ).fetchall()


def top(db: Database, game: str, board: str, count: int) -> list[tuple[str, int]]:
    """Nick and cost: the time, or minus the points."""
    return db.execute(
        """SELECT nick, cost FROM feats JOIN people ON id = person
        WHERE game = ? AND board = ? AND cost IS NOT NULL AND NOT banned
        ORDER BY cost, feats.rowid LIMIT ?""",
        [game, board, count],
    ).fetchall()


def own(db: Database, game: str, board: str, person: int) -> tuple[int, int] | None:
    """Cost and place."""
    row: tuple[int, int] | None = db.execute(
        """SELECT cost,
            1 + (SELECT count(*) FROM feats WHERE game = own.game AND board = own.board AND cost < own.cost
                AND person NOT IN (SELECT id FROM people WHERE banned))
        FROM feats AS own WHERE person = ? AND game = ? AND board = ? AND cost IS NOT NULL""",
        [person, game, board],
    ).fetchone()
    return row
