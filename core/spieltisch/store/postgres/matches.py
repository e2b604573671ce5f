from msgspec.msgpack import encode

from spieltisch.store import LeaseLost
from spieltisch.store.matches import Progress
from spieltisch.store.sql.matches import SqlMatches

_APPEND = """WITH held AS (SELECT id FROM leases WHERE id = ANY(?1::bigint[]) FOR KEY SHARE),
    allowed AS (SELECT FROM held HAVING count(*) = cardinality(?1::bigint[])),
    added AS (
        INSERT INTO entries SELECT * FROM allowed, unnest(?2::bigint[], ?3::bigint[], ?4::bytea[])
        ON CONFLICT (match, number) DO UPDATE SET entry = excluded.entry
    )
    INSERT INTO snapshots
    SELECT * FROM allowed, unnest(?5::bigint[], ?6::bytea[], ?7::bytea[], ?8::bigint[], ?9::bytea[])
    ON CONFLICT (match) DO UPDATE
    SET snapshot = excluded.snapshot, clock = excluded.clock, due = excluded.due,
    on_turn = excluded.on_turn"""
"""Moves go without the lock of all writes, so they lock their leases against a takeover."""


class PostgresMatches(SqlMatches):
    def append(self, *group: Progress) -> None:
        """One statement for any number of moves, with an array for each column. It may name a row once."""
        entries = {
            (one.match, number): entry
            for one in group
            for number, entry in enumerate(one.entries, one.number)
        }
        latest = {one.match: one for one in group}.values()
        written = self._run(
            _APPEND,
            list({one.lease for one in group if one.lease}),
            [match for match, _ in entries],
            [number for _, number in entries],
            list(entries.values()),
            [one.match for one in latest],
            [one.snapshot for one in latest],
            [one.clock for one in latest],
            [one.due for one in latest],
            [encode(one.on_turn) for one in latest],
        )
        if group and not written.rowcount:
            raise LeaseLost
