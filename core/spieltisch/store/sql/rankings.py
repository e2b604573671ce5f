from collections.abc import Sequence

from spieltisch.store.rankings import FeatStore, RatingRow, RatingStore, Unit
from spieltisch.store.sql.queries import Queries, Several

_OF_A_DAY = "board LIKE '____-__-__ %'"


class SqlRatings(Queries, RatingStore):
    def load(self, game: str, person: int) -> RatingRow | None:
        query = f"SELECT {', '.join(RatingRow._fields)} FROM ratings WHERE person = ? AND game = ?"
        return RatingRow(*row) if (row := self._row(query, person, game)) else None

    def count_match(self, game: str, person: int, new: RatingRow) -> None:
        upsert = """INSERT INTO ratings (person, game, mu, sigma, shown, newcomers_beaten, matches)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, 1) ON CONFLICT (person, game) DO UPDATE
            SET mu = ?3, sigma = ?4, shown = ?5, newcomers_beaten = ?6, matches = ratings.matches + 1"""
        self._run(upsert, person, game, new.mu, new.sigma, new.shown, new.newcomers_beaten)

    def meet(self, game: str, person: int, other: int, next_worth: float) -> None:
        upsert = """INSERT INTO meetings VALUES (?, ?, ?, ?)
            ON CONFLICT (person, game, other) DO UPDATE SET worth = excluded.worth"""
        self._run(upsert, person, game, other, next_worth)

    def worth(self, game: str, person: int, other: int) -> float | None:
        query = "SELECT worth FROM meetings WHERE person = ? AND game = ? AND other = ?"
        return row[0] if (row := self._row(query, person, game, other)) else None

    def establish(self, game: str, people: Sequence[int], opponents: int) -> None:
        update = """UPDATE ratings SET provisional = FALSE WHERE game = ?1 AND provisional AND person IN (
            SELECT id FROM people WHERE id = ANY(?2) UNION
            SELECT other FROM meetings WHERE game = ?1 AND person = ANY(?2)
        ) AND ?3 <= (
            SELECT count(*) FROM meetings AS own WHERE person = ratings.person AND game = ?1 AND EXISTS
            (SELECT 1 FROM meetings WHERE person = own.other AND game = ?1 AND other != own.person)
        )"""
        self._run(update, game, Several(people), opponents)

    def top(self, game: str, count: int) -> list[tuple[str, int, int]]:
        query = """SELECT nick, shown, matches FROM ratings JOIN people ON id = person
            WHERE game = ? AND placed ORDER BY shown DESC, person LIMIT ?"""
        return self._rows(query, game, count)

    def own(self, game: str, person: int) -> tuple[int, int, int] | None:
        query = """SELECT shown,
            CASE WHEN placed THEN 1 + (SELECT coalesce(sum(size), 0) FROM rating_bands
                WHERE game = own.game AND band > own.shown >> 4)
            + (SELECT count(*) FROM ratings
                WHERE game = own.game AND placed AND shown > own.shown AND shown <= own.shown | 15)
            ELSE 0 END,
            matches FROM ratings AS own WHERE person = ? AND game = ?"""
        return next(iter(self._run(query, person, game)), None)


class SqlFeats(Queries, FeatStore):
    def record(self, person: int, game: str, board: str, unit: Unit, cost: int | None) -> None:
        upsert = """INSERT INTO feats (person, game, board, cost) VALUES (?, ?, ?, ?)
            ON CONFLICT (person, game, board) DO UPDATE SET cost = excluded.cost
            WHERE feats.cost IS NULL OR excluded.cost < feats.cost"""
        self._run(upsert, person, game, board, cost)
        if cost is not None:
            self._run("INSERT INTO boards VALUES (?, ?, ?) ON CONFLICT DO NOTHING", game, board, unit)

    def boards_of(self, person: int, game: str) -> set[str]:
        return set(self._column("SELECT board FROM feats WHERE person = ? AND game = ?", person, game))

    def boards(self, game: str, day: str | None) -> list[tuple[str, Unit]]:
        select = "SELECT board, unit FROM boards WHERE game = ?"
        if day is None:
            return self._rows(f"{select} AND NOT {_OF_A_DAY} ORDER BY board", game)
        # "!" is the character after the space.
        return self._rows(f"{select} AND board > ? AND board < ? ORDER BY board", game, f"{day} ", f"{day}!")

    def days(self, game: str, most: int) -> list[str]:
        query = f"""SELECT DISTINCT substr(board, 1, 10) FROM boards WHERE game = ? AND {_OF_A_DAY}
            ORDER BY 1 DESC LIMIT ?"""
        return self._column(query, game, most)

    def contested(self, game: str, day: str) -> bool:
        query = "SELECT 1 FROM matches WHERE game = ? AND boards = ? AND ended IS NULL AND boards != ''"
        return self._any(query, game, f"{day} ")

    def top(self, game: str, board: str, count: int) -> list[tuple[str, int]]:
        query = """SELECT nick, cost FROM feats JOIN people ON id = person
            WHERE game = ? AND board = ? AND cost IS NOT NULL AND NOT banned
            ORDER BY cost, feats.rowid LIMIT ?"""
        return self._rows(query, game, board, count)

    def own(self, game: str, board: str, person: int) -> tuple[int, int] | None:
        query = """SELECT cost,
            1 + (SELECT count(*) FROM feats WHERE game = own.game AND board = own.board AND cost < own.cost
                AND person NOT IN (SELECT id FROM people WHERE banned))
            FROM feats AS own WHERE person = ? AND game = ? AND board = ? AND cost IS NOT NULL"""
        return next(iter(self._run(query, person, game, board)), None)
