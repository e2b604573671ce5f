import time
from collections.abc import Iterator, Sequence

from msgspec.msgpack import decode

from spieltisch.api.outcome import Outcome
from spieltisch.referee.inputs import Header
from spieltisch.referee.storage import pack
from spieltisch.store.matches import (
    OwnResult,
    ResultRow,
    ResultStore,
    Stakes,
)
from spieltisch.store.people import FORGOTTEN
from spieltisch.store.sql.queries import Queries, Several
from spieltisch.store.tables import Chair

_PAGE = 1000


class SqlResults(Queries, ResultStore):
    def seat(self, match: int, seat: int, chair: Chair) -> None:
        insert = "INSERT INTO results (match, seat, person, nick, bot) VALUES (?, ?, ?, ?, ?)"
        self._run(insert, match, seat, chair.person, chair.nick, chair.bot)

    def vacate(self, match: int, seat: int, rank: int) -> None:
        update = "UPDATE results SET replaced = TRUE, rank = ? WHERE match = ? AND seat = ? AND NOT replaced"
        self._run(update, rank, match, seat)

    def seats_held(self, match: int, people: Sequence[int]) -> set[int]:
        rows = self._run("SELECT seat, person FROM results WHERE match = ?", match)
        return {seat for seat, person in rows if person in people}

    def stakes(self, match: int) -> Stakes:
        game, rated, boards = self._row("SELECT game, rated, boards FROM matches WHERE id = ?", match)
        holders = "SELECT seat, person FROM results WHERE match = ? AND person IS NOT NULL AND NOT replaced"
        return Stakes(game, bool(rated), boards, self._rows(f"{holders} ORDER BY seat", match))

    def unrate(self, match: int) -> None:
        self._run("UPDATE matches SET rated = FALSE, boards = NULL WHERE id = ?", match)

    def settle(self, match: int, outcome: Outcome) -> None:
        self._run("UPDATE matches SET ended = ?, outcome = ? WHERE id = ?", time.time(), pack(outcome), match)
        self._run_each(
            "UPDATE results SET rank = ?, score = ? WHERE match = ? AND seat = ? AND NOT replaced",
            [(rank, outcome.scores[seat], match, seat) for seat, rank in enumerate(outcome.ranks)],
        )

    def of_person(self, person: int, before: int, count: int) -> list[OwnResult]:
        query = """SELECT match, seat, rank, replaced, header, ended, outcome
            FROM results JOIN matches ON matches.id = match WHERE person = ?1 AND match < ?2
            AND ended IS NOT NULL AND results.id = (
                SELECT id FROM results AS own WHERE own.person = ?1 AND own.match = results.match
                ORDER BY replaced, seat, id LIMIT 1
            ) ORDER BY match DESC LIMIT ?3"""
        rows = self._rows(query, person, before, count)
        holders = "SELECT match, seat, nick, replaced FROM results WHERE match = ANY(?) ORDER BY seat, id"
        nicks: dict[int, dict[int, str]] = {row[0]: {} for row in rows}
        for match, seat, nick, gone in self._run(holders, Several(nicks)):
            nicks[match][seat] = FORGOTTEN if gone else nick
        found = []
        for match, seat, rank, left, header, ended, outcome in rows:
            players = tuple(nicks[match].values())
            header, outcome = decode(header, type=Header), decode(outcome, type=Outcome)
            found.append(OwnResult(match, seat, rank, bool(left), header, ended, outcome, players))
        return found

    def rows(
        self, person: int | None, game: str | None, since: float | None, before: float | None
    ) -> Iterator[ResultRow]:
        tests = {"person = ?": person, "game = ?": game, "ended >= ?": since, "ended < ?": before}
        given = {test: value for test, value in tests.items() if value is not None}
        query = f"""SELECT match, ended, game, table_id, nick, bot, seat, rank, score,
                (SELECT max(seat) + 1 FROM results AS others WHERE others.match = results.match), results.id
            FROM results JOIN matches ON matches.id = match
            WHERE match >= ?1 AND matches.id >= ?1 AND (match > ?1 OR results.id > ?2)
            AND {" AND ".join(["ended IS NOT NULL", *given])} ORDER BY match, results.id LIMIT {_PAGE}"""
        # In pages, as PostgreSQL sends all rows of a query at once.
        after = (0, 0)
        while page := self._rows(query, *after, *given.values()):
            yield from (ResultRow(*row[:-1]) for row in page)
            after = page[-1][0], page[-1][-1]
