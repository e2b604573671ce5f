from msgspec.msgpack import encode

from spieltisch.store.matches import Progress
from spieltisch.store.sql.matches import SqlMatches

_APPEND = """WITH added AS (
        INSERT INTO entries SELECT * FROM unnest(?::bigint[], ?::bigint[], ?::bytea[])
        ON CONFLICT (match, number) DO UPDATE SET entry = excluded.entry
    )
    INSERT INTO snapshots SELECT * FROM unnest(?::bigint[], ?::bytea[], ?::bytea[], ?::bigint[], ?::bytea[])
    ON CONFLICT (match) DO UPDATE
    SET snapshot = excluded.snapshot, clock = excluded.clock, due = excluded.due,
    on_turn = excluded.on_turn"""


class PostgresMatches(SqlMatches):
    def append(self, *group: Progress) -> None:
        """One statement for any number of moves, with an array for each column. It may name a row once."""
        entries = {
            (one.match, number): entry
            for one in group
            for number, entry in enumerate(one.entries, one.number)
        }
        latest = {one.match: one for one in group}.values()
        self._run(
            _APPEND,
            [match for match, _ in entries],
            [number for _, number in entries],
            list(entries.values()),
            [one.match for one in latest],
            [one.snapshot for one in latest],
            [one.clock for one in latest],
            [one.due for one in latest],
            [encode(one.on_turn) for one in latest],
        )
