from spieltisch.store.reviews import ReviewRow, ReviewStore
from spieltisch.store.sql.queries import Queries

_SELECT = "SELECT match, seat, phase, judged, moves, verdicts FROM reviews"


class SqlReviews(Queries, ReviewStore):
    def ask(self, match: int, seat: int, person: int, now: float) -> None:
        insert = """INSERT INTO reviews VALUES (?, ?, 'running', 0, 0, ?, ?, ?, ?) ON CONFLICT (match, seat)
            DO UPDATE SET phase = 'running', due = excluded.due WHERE reviews.phase = 'failed'"""
        self._run(insert, match, seat, b"", person, now, now)

    def count_asked(self, person: int, since: float) -> int:
        query = "SELECT count(*) FROM reviews WHERE person = ? AND asked > ?"
        return int(self._row(query, person, since)[0])

    def get(self, match: int, seat: int) -> ReviewRow | None:
        row = self._row(f"{_SELECT} WHERE match = ? AND seat = ?", match, seat)
        return ReviewRow(*row) if row else None

    def next_due(self, now: float) -> ReviewRow | None:
        row = self._row(f"{_SELECT} WHERE phase = 'running' AND due <= ? ORDER BY due LIMIT 1", now)
        return ReviewRow(*row) if row else None

    def save(self, row: ReviewRow, due: float) -> None:
        update = """UPDATE reviews SET phase = ?, judged = ?, moves = ?, verdicts = ?, due = ?
            WHERE match = ? AND seat = ? AND phase = 'running' AND judged <= ?"""
        self._run(update, *row[2:], due, row.match, row.seat, row.judged)
