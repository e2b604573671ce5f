import time
from collections.abc import Iterable, Sequence

from msgspec.msgpack import decode, encode

from spieltisch.store.sql.queries import NO_LIMIT, Queries, Several
from spieltisch.store.tables import TableChatStore, TableRow, TableStore

_NAMING = "SELECT plan FROM table_people JOIN tables ON id = table_id WHERE person = ?"


class SqlTables(Queries, TableStore):
    def save(self, row: TableRow) -> None:
        upsert = """INSERT INTO tables VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
            SET plan = excluded.plan, changed = excluded.changed, awaits_players = excluded.awaits_players"""
        self._run(upsert, row.id, encode(row), time.time(), row.awaits_players)
        self._index(row)

    def amend(self, row: TableRow) -> None:
        if self._run("UPDATE tables SET plan = ? WHERE id = ?", encode(row), row.id).rowcount:
            self._index(row)

    def _index(self, row: TableRow) -> None:
        people = set(row.people().items())
        known = set(self._run("SELECT person, active FROM table_people WHERE table_id = ?", row.id))
        if gone := Several(person for person, _ in known - people):
            self._run("DELETE FROM table_people WHERE table_id = ? AND person = ANY(?)", row.id, gone)
        insert = "INSERT INTO table_people (table_id, person, active) VALUES {}"
        self._put(insert, [(row.id, *new) for new in people - known])

    def load(self, table_id: str) -> TableRow | None:
        row = self._row("SELECT plan FROM tables WHERE id = ?", table_id)
        return decode(row[0], type=TableRow) if row else None

    def of_person(self, person: int) -> list[TableRow]:
        return self._tables(f"{_NAMING} AND active ORDER BY table_people.rowid", person)

    def naming(self, person: int) -> list[TableRow]:
        return self._tables(_NAMING, person)

    def awaiting_players(self, most: int) -> list[TableRow]:
        return self._tables(
            "SELECT plan FROM tables WHERE awaits_players ORDER BY changed DESC LIMIT ?", most
        )

    def _tables(self, query: str, value: int) -> list[TableRow]:
        return [decode(plan, type=TableRow) for plan in self._column(query, value)]

    def delete(self, table_id: str) -> None:
        self._run("UPDATE people SET table_id = NULL WHERE table_id = ?", table_id)
        self._run("DELETE FROM tables WHERE id = ?", table_id)
        self._run("DELETE FROM calls WHERE table_id = ? AND kind != 'end'", table_id)

    def touch(self, table_ids: Iterable[str]) -> None:
        self._run("UPDATE tables SET changed = ? WHERE id = ANY(?)", time.time(), Several(table_ids))

    def unused_for(self, seconds: float, most: int = 100) -> list[str]:
        query = "SELECT id FROM tables WHERE changed < ? ORDER BY changed LIMIT ?"
        return self._column(query, time.time() - seconds, most)

    def due(self, uptime: int) -> list[str]:
        query = """SELECT tables.id FROM snapshots JOIN matches ON matches.id = match
            JOIN tables ON tables.id = table_id WHERE due <= ? ORDER BY due"""
        return self._column(query, uptime)


class SqlTableChat(Queries, TableChatStore):
    def add(
        self, table_id: str, speaker: int, line: bytes, kept: int, hearers: Sequence[int] | None = None
    ) -> None:
        packed = None if hearers is None else encode(hearers)
        insert = "INSERT INTO table_lines (table_id, speaker, line, hearers) VALUES (?, ?, ?, ?)"
        self._run(insert, table_id, speaker, line, packed)
        old = "SELECT rowid FROM table_lines WHERE table_id = ? ORDER BY rowid DESC LIMIT ? OFFSET ?"
        self._run(f"DELETE FROM table_lines WHERE rowid IN ({old})", table_id, NO_LIMIT, kept)

    def of_table(self, table_id: str, reader: int) -> list[tuple[int, bytes]]:
        query = "SELECT speaker, line, hearers FROM table_lines WHERE table_id = ? ORDER BY rowid"
        rows = self._rows(query, table_id)
        return [(by, line) for by, line, hearers in rows if hearers is None or reader in decode(hearers)]
