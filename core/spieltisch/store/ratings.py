"""Ratings by game, with openskill's Plackett-Luce model."""

from collections.abc import Collection, Sequence

from openskill.models import PlackettLuce
from sqlite_utils import Database

_MODEL = PlackettLuce()


def _shown(mu: float, sigma: float) -> int:
    """A cautious estimate, scaled so that a newcomer has 1,000."""
    return round(1000 + 40 * (mu - 3 * sigma))


def rate(
    db: Database, game: str, ranks: Sequence[tuple[int, int]], only: Collection[int] | None = None
) -> None:
    """Take in a result, given as (person, rank). With `only`, the others' ratings stay."""
    if len(ranks) < 2:
        return
    rows = [
        db.execute(
            "SELECT mu, sigma, matches FROM ratings WHERE person = ? AND game = ?", [person, game]
        ).fetchone()
        or (_MODEL.mu, _MODEL.sigma, 0)
        for person, _ in ranks
    ]
    teams = _MODEL.rate(
        [[_MODEL.rating(mu, sigma)] for mu, sigma, _ in rows], ranks=[float(rank) for _, rank in ranks]
    )
    for (person, _), (new,), (*_, matches) in zip(ranks, teams, rows, strict=True):
        if only is None or person in only:
            values = [person, game, new.mu, new.sigma, _shown(new.mu, new.sigma), matches + 1]
            # Not `OR REPLACE`, which would hide the old row's going from the triggers of `rating_bands`.
            db.execute(
                """INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?)
                ON CONFLICT DO UPDATE
                SET mu = excluded.mu, sigma = excluded.sigma,
                    shown = excluded.shown, matches = matches + 1""",
                values,
            )


def top(db: Database, game: str, count: int) -> list[tuple[str, int, int]]:
    """Nick, rating and matches."""
    query = "SELECT nick, shown, matches FROM ratings JOIN people ON id = person WHERE game = ?"
    return db.execute(f"{query} ORDER BY shown DESC LIMIT ?", [game, count]).fetchall()


def own(db: Database, game: str, person: int) -> tuple[int, int, int] | None:
    """Rating, place and matches."""
    row: tuple[int, int, int] | None = db.execute(
        """SELECT shown,
            1 + (SELECT coalesce(sum(size), 0) FROM rating_bands
                WHERE game = own.game AND band > own.shown >> 4)
            + (SELECT count(*) FROM ratings
                WHERE game = own.game AND shown > own.shown AND shown <= own.shown | 15),
            matches
        FROM ratings AS own WHERE person = ? AND game = ?""",
        [person, game],
    ).fetchone()
    return row
