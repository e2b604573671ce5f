"""The list of the tables at which anybody may sit or watch. Each server tells the others of its own."""

import math
from collections.abc import Callable
from typing import cast

import trio
from msgspec import Raw

from spieltisch.bus import Bus
from spieltisch.protocol.lists import TableList
from spieltisch.protocol.replies import TableInfo
from spieltisch.referee.masking import encode
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.table import Table
from spieltisch.store import Store

MOST_LISTED = 100
MOST_SLOW = 30
"""Of the slow tables that wait for players while nobody is there."""
KEPT_SECONDS = 2
"""With more tables than the list holds, all who ask share one survey of them for so long."""
TELLING_SECONDS = 0.5

_WAITING, _PLAYING = "waiting tables", "playing tables"
_TELLINGS = "tables told"
"""Each server counts how often it has told of a change, which may also be one in the store."""


class PublicTables:
    def __init__(self, store: Store, bus: Bus, tables: Tables) -> None:
        self.on_list_change: Callable[[], None] | None = None
        self._store = store
        self._bus = bus
        self._tables = tables
        self._surveyed_at = -math.inf
        self._survey: dict[str, Raw] = {}
        self._untold = trio.Event()
        self._told: dict[str, set[str]] = {_WAITING: set(), _PLAYING: set()}
        self._owed = False
        """Something has changed while there was nobody to tell."""
        tables.on_list_change = self._changed_here
        bus.put(_TELLINGS, "", 0)
        bus.watch(_TELLINGS, self._changed_elsewhere)

    async def listed(self) -> TableList:
        # They are encoded already.
        return TableList(cast(tuple[TableInfo, ...], tuple((await self._take_survey()).values())))

    async def recent(self) -> dict[str, Raw]:
        few = len(self._tables.loaded) <= MOST_LISTED
        if few or trio.current_time() - self._surveyed_at > KEPT_SECONDS:
            await self._take_survey()
        return self._survey

    async def _take_survey(self) -> dict[str, Raw]:
        """Those that wait for players, and then those that can be watched."""
        slow = await self._store.read(lambda tx: tx.tables.awaiting_players(MOST_SLOW))
        own, found = self._own(), dict[str, Table | bytes]()
        for kind in (_WAITING, _PLAYING):
            told = self._bus.items(kind)
            found |= own[kind] | {key: told[key] for key in told if key not in self._told[kind]}
            if kind == _WAITING:
                found |= {row.id: self._tables.sketch(row) for row in slow if row.id not in found}
        self._survey = {
            key: Raw(one if isinstance(one, bytes) else encode(one.info()))
            for key, one in list(found.items())[:MOST_LISTED]
        }
        self._surveyed_at = trio.current_time()
        return self._survey

    def _own(self) -> dict[str, dict[str, Table]]:
        own: dict[str, dict[str, Table]] = {_WAITING: {}, _PLAYING: {}}
        for table in self._tables.loaded.values():
            if table.present and table.row.access == "open":
                own[_PLAYING if table.phase == "playing" else _WAITING][table.id] = table
        return own

    def _changed_here(self) -> None:
        if self._bus.others:
            self._untold.set()
        else:
            self._owed = True
        if self.on_list_change:
            self.on_list_change()

    def _changed_elsewhere(self, *_: str) -> None:
        if self._owed:
            self._untold.set()
        if self.on_list_change:
            self.on_list_change()

    async def keep_others_told(self) -> None:
        tellings = 0
        while True:
            await self._untold.wait()
            self._untold, self._owed, tellings = trio.Event(), False, tellings + 1
            room = MOST_LISTED
            for kind, tables in self._own().items():
                told = {table.id: encode(table.info()) for table in list(tables.values())[:room]}
                room -= len(told)
                for key in self._told[kind] - told.keys():
                    self._bus.remove(kind, key)
                for key, info in told.items():
                    self._bus.put(kind, key, info)
                self._told[kind] = set(told)
            self._bus.put(_TELLINGS, "", tellings)
            await trio.sleep(TELLING_SECONDS)
