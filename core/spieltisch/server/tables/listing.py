"""The list of tables, which everybody in the lobby asks for every few seconds."""

import math
from collections import defaultdict
from collections.abc import Mapping

import trio
from msgspec import Raw

from spieltisch.protocol.replies import TableInfo
from spieltisch.referee.masking import encode
from spieltisch.server.accounts.people import Person
from spieltisch.server.tables.table import Table

MOST_LISTED = 100
KEPT_SECONDS = 2
"""With more tables than the list holds, all who ask share one survey of them for so long."""


class Listing:
    def __init__(self, loaded: Mapping[str, Table]) -> None:
        self._loaded = loaded
        self._surveyed_at = -math.inf
        self._by_host: dict[int | None, list[str]] = defaultdict(list)
        self._public: dict[str, Raw] = {}

    def add(self, table: Table) -> None:
        """A host finds a new table at once."""
        # A stale survey is made anew anyway, and would only grow while nobody asks.
        if self._is_fresh():
            self._by_host[table.row.host.person].append(table.id)

    def _is_fresh(self) -> bool:
        return trio.current_time() - self._surveyed_at <= KEPT_SECONDS

    def seen_by(self, viewer: Person) -> list[TableInfo | Raw]:
        """The viewer's own tables, then those that wait for players, then those that can be watched."""
        if len(self._loaded) <= MOST_LISTED or not self._is_fresh():
            self._survey()
        own = [name for name in self._by_host.get(viewer.id, ()) if name in self._loaded]
        listed: dict[str, TableInfo | Raw] = {**dict.fromkeys(own, Raw()), **self._public}
        for name in (*own, viewer.table_id):
            if name in listed and name in self._loaded:
                listed[name] = self._loaded[name].info(viewer)
        return list(listed.values())[:MOST_LISTED]

    def _survey(self) -> None:
        self._surveyed_at = trio.current_time()
        self._by_host.clear()
        waiting, playing = list[Table](), list[Table]()
        for table in self._loaded.values():
            self._by_host[table.row.host.person].append(table.id)
            if table.present and table.row.access == "open":
                (playing if table.phase == "playing" else waiting).append(table)
        self._public = {table.id: Raw(encode(table.info())) for table in (waiting + playing)[:MOST_LISTED]}
