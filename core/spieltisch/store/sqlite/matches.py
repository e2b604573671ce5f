from msgspec.msgpack import encode

from spieltisch.store import LeaseLost
from spieltisch.store.matches import Progress
from spieltisch.store.sql.matches import SqlMatches


class SqliteMatches(SqlMatches):
    def append(self, *group: Progress) -> None:
        """Many rows a statement. `executemany` would wrest the interpreter from the event loop for each."""
        for one in group:
            if one.lease and not self._any("SELECT 1 FROM leases WHERE id = ?", one.lease):
                raise LeaseLost
        # The module binds a bytearray or an int at once, and first looks for an adapter for bytes or None.
        entries = [
            (one.match, number, bytearray(entry))
            for one in group
            for number, entry in enumerate(one.entries, one.number)
        ]
        self._put("INSERT OR REPLACE INTO entries VALUES {}", entries)
        self._put(
            """INSERT INTO snapshots VALUES {} ON CONFLICT DO UPDATE
            SET snapshot = excluded.snapshot, clock = excluded.clock, due = excluded.due,
            on_turn = excluded.on_turn""",
            [
                (
                    one.match,
                    bytearray(one.snapshot),
                    bytearray(one.clock),
                    "" if one.due is None else one.due,
                    bytearray(encode(one.on_turn)),
                )
                for one in group
            ],
            "(?, ?, ?, nullif(?, ''), ?)",
        )
