"""The lists of tables: those at which anybody may sit or watch, and a person's own."""

import math
from typing import cast

import trio
from msgspec import Raw

from spieltisch.protocol import requests
from spieltisch.protocol.lists import TableList
from spieltisch.protocol.replies import TableInfo
from spieltisch.referee.masking import encode
from spieltisch.server.accounts.people import Link
from spieltisch.server.routing import answers
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.overview import urgency
from spieltisch.server.tables.table import Table
from spieltisch.store import Store

MOST_LISTED = 100
MOST_SLOW = 30
"""Of the slow tables that wait for players while nobody is there."""
KEPT_SECONDS = 2
"""With more tables than the list holds, all who ask share one survey of them for so long."""


class Listing:
    def __init__(self, store: Store, tables: Tables) -> None:
        self._store = store
        self._tables = tables
        self._surveyed_at = -math.inf
        self._public: dict[str, Raw] = {}

    @answers(requests.MyTables)
    async def mine(self, link: Link, _: requests.MyTables | None = None) -> list[TableInfo]:
        person = link.person.id
        own = [table for table in await self._tables.of_person(person) if person in table.row.members]
        return sorted(await self._tables.ask_peeked(own, self._for_list, person), key=urgency)

    def _for_list(self, table: Table, person: int) -> TableInfo:
        return table.info_for_list(person)

    async def count_waiting(self, person: int) -> int:
        """The tables and invitations that wait for the person."""
        tables = await self._tables.of_person(person)
        return sum(table.row.is_invited(person) or table.info_for_list(person).waits for table in tables)

    @answers(requests.ListTables, encoded=list[TableInfo])
    async def listed(self, link: Link, _: requests.ListTables) -> list[TableInfo | Raw]:
        """The viewer's own tables, and then the public ones."""
        own = await self._hosted(link)
        if len(self._tables.loaded) <= MOST_LISTED or trio.current_time() - self._surveyed_at > KEPT_SECONDS:
            await self._survey()
        listed: dict[str, TableInfo | Raw] = {**{table.id: Raw() for table in own}, **self._public}
        own_infos = await self._tables.ask_peeked(own, self._tables.info, link.person)
        in_view = listed.keys() & {link.table_id or ""}
        listed |= {info.id: info for info in own_infos}
        listed |= await self._tables.ask(in_view, self._tables.info, link.person)
        return list(listed.values())[:MOST_LISTED]

    async def _hosted(self, link: Link) -> list[Table]:
        person = link.person.id
        return [table for table in await self._tables.of_person(person) if table.is_host(person)]

    async def public(self) -> TableList:
        await self._survey()
        # They are encoded already.
        return TableList(cast(tuple[TableInfo, ...], tuple(self._public.values())))

    async def _survey(self) -> None:
        """Those that wait for players, and then those that can be watched."""
        slow = await self._store.read(lambda tx: tx.tables.awaiting_players(MOST_SLOW))
        waiting, playing = list[Table](), list[Table]()
        for table in self._tables.loaded.values():
            if table.present and table.row.access == "open":
                (playing if table.phase == "playing" else waiting).append(table)
        tables = [*waiting, *map(self._tables.sketch, slow), *playing][:MOST_LISTED]
        self._public = {table.id: Raw(encode(table.info())) for table in tables}
        self._surveyed_at = trio.current_time()
