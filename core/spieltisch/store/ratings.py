"""Ratings by game, and who has met whom."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlite_utils import Database


class RatingRow(NamedTuple):
    mu: float
    sigma: float
    shown: int
    newcomers_beaten: int = 0
    provisional: bool = True


def load(db: Database, game: str, person: int) -> RatingRow | None:
    query = f"SELECT {', '.join(RatingRow._fields)} FROM ratings WHERE person = ? AND game = ?"
    row = db.execute(query, [person, game]).fetchone()
    return RatingRow(*row) if row else None


def count_match(db: Database, game: str, person: int, new: RatingRow) -> None:
    """The rating after one more match. Only `establish` ends its being provisional."""
    # Not `OR REPLACE`, which would hide the old row's going from the triggers of `rating_bands`.
    db.execute(
        """INSERT INTO ratings (person, game, mu, sigma, shown, newcomers_beaten, matches)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, 1) ON CONFLICT DO UPDATE
        SET mu = ?3, sigma = ?4, shown = ?5, newcomers_beaten = ?6, matches = matches + 1""",
        [person, game, new.mu, new.sigma, new.shown, new.newcomers_beaten],
    )


def worth(db: Database, game: str, person: int, other: int) -> float | None:
    """The share of its gain that the person's next win over the other brings. None if they have not met."""
    query = "SELECT worth FROM meetings WHERE person = ? AND game = ? AND other = ?"
    row = db.execute(query, [person, game, other]).fetchone()
    return row[0] if row else None


def meet(db: Database, game: str, person: int, other: int, next_worth: float) -> None:
    db.execute("INSERT OR REPLACE INTO meetings VALUES (?, ?, ?, ?)", [person, game, other, next_worth])


def establish(db: Database, game: str, people: Sequence[int], opponents: int) -> None:
    """Among these people and their opponents: a rating is no longer provisional once it rests on so many
    opponents, each of whom has met somebody else too."""
    db.execute(
        """UPDATE ratings SET provisional = 0 WHERE game = ?1 AND provisional AND person IN (
            SELECT value FROM json_each(?2) UNION
            SELECT other FROM meetings WHERE game = ?1 AND person IN (SELECT value FROM json_each(?2))
        ) AND ?3 <= (
            SELECT count(*) FROM meetings AS own WHERE person = ratings.person AND game = ?1 AND EXISTS
            (SELECT 1 FROM meetings WHERE person = own.other AND game = ?1 AND other != own.person)
        )""",
        [game, json.dumps(people), opponents],
    )


def top(db: Database, game: str, count: int) -> list[tuple[str, int, int]]:
    """Nick, rating and matches."""
    return db.execute(
        """SELECT nick, shown, matches FROM ratings JOIN people ON id = person
        WHERE game = ? AND placed ORDER BY shown DESC LIMIT ?""",
        [game, count],
    ).fetchall()


def own(db: Database, game: str, person: int) -> tuple[int, int, int] | None:
    """Rating, place and matches. A provisional rating has place 0."""
    row: tuple[int, int, int] | None = db.execute(
        """SELECT shown,
            placed * (1 + (SELECT coalesce(sum(size), 0) FROM rating_bands
                WHERE game = own.game AND band > own.shown >> 4)
            + (SELECT count(*) FROM ratings
                WHERE game = own.game AND placed AND shown > own.shown AND shown <= own.shown | 15)),
            matches
        FROM ratings AS own WHERE person = ? AND game = ?""",
        [person, game],
    ).fetchone()
    return row
