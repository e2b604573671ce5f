import secrets
from collections.abc import Collection

from spieltisch.store.leases import Lease, LeaseStore
from spieltisch.store.sql.queries import Queries, Several

_ALIVE = "expires > (SELECT ms FROM uptime)"


class SqlLeases(Queries, LeaseStore):
    def installation(self) -> str:
        insert = "INSERT INTO installation SELECT ? WHERE NOT EXISTS (SELECT 1 FROM installation)"
        self._run(insert, secrets.token_hex(8))
        return str(self._column("SELECT id FROM installation")[0])

    def beat(self, server: str, lasting: int, *, on_bus: bool) -> None:
        upsert = """INSERT INTO servers SELECT ?, ms, ms + ?, ? FROM uptime WHERE TRUE ON CONFLICT (name)
            DO UPDATE SET expires = excluded.expires, on_bus = excluded.on_bus,
            beat = CASE WHEN excluded.expires > excluded.beat THEN excluded.beat ELSE servers.beat END"""
        self._run(upsert, server, lasting, on_bus)

    def servers(self) -> dict[str, bool]:
        rows = self._rows(f"SELECT name, on_bus FROM servers WHERE {_ALIVE}")
        return {name: bool(on_bus) for name, on_bus in rows}

    def take(self, table_id: str, server: str) -> int | None:
        self._run(
            f"""DELETE FROM leases WHERE table_id = ?1
            AND EXISTS (SELECT 1 FROM servers WHERE name = ?2 AND {_ALIVE})
            AND NOT EXISTS (SELECT 1 FROM servers WHERE name = server AND name != ?2 AND {_ALIVE})""",
            table_id,
            server,
        )
        insert = f"""INSERT INTO leases (table_id, server) SELECT ?, name FROM servers
            WHERE name = ? AND {_ALIVE} ON CONFLICT (table_id) DO NOTHING RETURNING id"""
        return next(iter(self._column(insert, table_id, server)), None)

    def of_tables(self, table_ids: Collection[str]) -> dict[str, Lease]:
        query = f"""SELECT table_id, id, server, CASE WHEN NOT {_ALIVE} THEN beat END
            FROM leases JOIN servers ON name = server WHERE table_id = ANY(?)"""
        return {row[0]: Lease(*row[1:]) for row in self._rows(query, Several(table_ids))}

    def is_held(self, number: int) -> bool:
        return self._any("SELECT 1 FROM leases WHERE id = ?", number)

    def held_by(self, server: str) -> set[int]:
        return set(self._column("SELECT id FROM leases WHERE server = ?", server))

    def lapsed(self, most: int) -> list[str]:
        query = f"SELECT table_id FROM servers JOIN leases ON server = name WHERE NOT {_ALIVE} LIMIT ?"
        return self._column(query, most)

    def release(self, numbers: Collection[int]) -> None:
        self._run("DELETE FROM leases WHERE id = ANY(?)", Several(numbers))

    def forget_servers(self, *, every: bool = False) -> None:
        gone = f"NOT {_ALIVE} AND NOT EXISTS (SELECT 1 FROM leases WHERE server = name)"
        self._run(f"DELETE FROM servers WHERE {'TRUE' if every else gone}")
