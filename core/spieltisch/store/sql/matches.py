import time
from typing import Any, Literal

from msgspec.msgpack import decode

from spieltisch.api.outcome import Outcome
from spieltisch.referee.inputs import Header
from spieltisch.referee.storage import StoredInput, pack
from spieltisch.store.matches import (
    MatchStore,
    StoredMatch,
)
from spieltisch.store.sql.queries import Queries


class SqlMatches(Queries, MatchStore):
    """All but `append`, which each back end adds."""

    def create(self, table_id: str, header: Header, key: bytes, *, rated: bool, boards: str | None) -> int:
        insert = """INSERT INTO matches (table_id, game, header, key, rated, boards, started)
            VALUES (?, ?, ?, ?, ?, ?, ?)"""
        return self._insert(insert, table_id, header.game, pack(header), key, rated, boards, time.time())

    def load(self, match: int) -> StoredMatch | None:
        query = """SELECT header, key, outcome, snapshot, clock FROM matches JOIN snapshots ON match = id
            WHERE id = ?"""
        if (row := self._row(query, match)) is None:
            return None
        header, key, outcome, snapshot, clock = row
        packed = self._run("SELECT entry FROM entries WHERE match = ? ORDER BY number", match)
        entries = [decode(entry, type=StoredInput) for (entry,) in packed]
        ended = decode(outcome, type=Outcome) if outcome else None
        return StoredMatch(decode(header, type=Header), key, decode(snapshot), entries, ended, clock)

    def puzzles_of(self, match: int) -> tuple[dict[str, Any], ...]:
        row = self._row("SELECT header FROM matches WHERE id = ?", match)
        return decode(row[0], type=Header).puzzles if row else ()

    def outcome_of(self, match: int) -> Outcome | Literal["unfinished", "discarded"]:
        if (row := self._row("SELECT outcome FROM matches WHERE id = ?", match)) is None:
            return "discarded"
        return decode(row[0], type=Outcome) if row[0] else "unfinished"

    def turns_of(self, match: int) -> tuple[tuple[int, ...], bytes] | None:
        row = self._row("SELECT on_turn, clock FROM snapshots WHERE match = ? AND on_turn IS NOT NULL", match)
        return row and (tuple(decode(row[0])), row[1])

    def discard(self, match: int) -> None:
        self._run("DELETE FROM matches WHERE id = ?", match)

    def stop_clock(self, match: int, clock: bytes) -> None:
        self._run("UPDATE snapshots SET clock = ?, due = NULL WHERE match = ?", clock, match)

    def any_unfinished(self) -> bool:
        return self._any("SELECT 1 FROM matches WHERE ended IS NULL")

    def unfinished(self) -> list[tuple[int, str, float]]:
        return self._rows(
            """SELECT matches.id, game, started FROM matches JOIN tables ON tables.id = table_id
            WHERE matches.id IN (SELECT max(id) FROM matches GROUP BY table_id) AND ended IS NULL
            ORDER BY matches.id"""
        )

    def uptime(self) -> int:
        return int(self._row("SELECT ms FROM uptime")[0])

    def set_uptime(self, ms: int) -> None:
        self._run("UPDATE uptime SET ms = ?1 WHERE ms < ?1", ms)
