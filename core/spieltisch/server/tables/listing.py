"""The lists of tables that a person asks for: their own, alone or before the public ones."""

from msgspec import Raw

from spieltisch.protocol import requests
from spieltisch.protocol.replies import TableInfo
from spieltisch.server.accounts.people import Link
from spieltisch.server.routing import answers, table_work
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.overview import urgency
from spieltisch.server.tables.public import MOST_LISTED, PublicTables
from spieltisch.server.tables.table import Table


class Listing:
    def __init__(self, tables: Tables, public: PublicTables) -> None:
        self._tables = tables
        self._public = public

    @answers(requests.MyTables)
    async def mine(self, link: Link, _: requests.MyTables | None = None) -> list[TableInfo]:
        person = link.person.id
        own = [table for table in await self._tables.of_person(person) if person in table.row.members]
        return sorted(await self._tables.ask_peeked(own, self._for_list, person), key=urgency)

    @table_work
    def _for_list(self, table: Table, person: int) -> TableInfo:
        return table.info_for_list(person)

    async def count_waiting(self, person: int) -> int:
        """The tables and invitations that wait for the person."""
        tables = await self._tables.of_person(person)
        return sum(table.row.is_invited(person) or table.info_for_list(person).waits for table in tables)

    @answers(requests.ListTables, encoded=list[TableInfo])
    async def listed(self, link: Link, _: requests.ListTables) -> list[TableInfo | Raw]:
        """The viewer's own tables, and then the public ones."""
        own, public = await self._hosted(link), await self._public.recent()
        listed: dict[str, TableInfo | Raw] = {**{table.id: Raw() for table in own}, **public}
        own_infos = await self._tables.ask_peeked(own, self._tables.info, link.person)
        in_view = listed.keys() & {link.table_id or ""}
        listed |= {info.id: info for info in own_infos}
        listed |= await self._tables.ask(in_view, self._tables.info, link.person)
        return list(listed.values())[:MOST_LISTED]

    async def _hosted(self, link: Link) -> list[Table]:
        person = link.person.id
        return [table for table in await self._tables.of_person(person) if table.is_host(person)]
