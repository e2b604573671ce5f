"""What is said at a table. At a slow one it is stored, as its players are seldom there together."""

from spieltisch.api.errors import Refusal
from spieltisch.protocol.lobby import Line
from spieltisch.server.accounts.channels import Somebody, chat_frame
from spieltisch.server.accounts.people import Link
from spieltisch.server.routing import table_work
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.looking import Looking
from spieltisch.server.tables.table import Table

LINES_STORED = 200


class Talk:
    def __init__(self, tables: Tables, looking: Looking) -> None:
        self._tables = tables
        self._looking = looking

    async def say(self, link: Link, table_id: str, words: str, *, to_team: bool = False) -> None:
        self._looking.visit_of(link, table_id)
        await self._tables.run(table_id, self._say, link.person, words, to_team)

    @table_work
    async def _say(self, table: Table, person: Somebody, words: str, to_team: bool) -> None:
        """A team's line is for those who are in its chat now, whoever holds their seats later."""
        line = chat_frame(Line("team" if to_team else "table", words, person.nick, table=table.id), person.id)
        hearers = table.row.team_chat(person.id) if to_team else None
        if to_team and not (hearers and table.phase == "playing"):
            raise Refusal("no_team_chat")
        if table.row.slow and not table.closed:
            await table.store.write(
                lambda tx: tx.table_chat.add(table.id, person.id, line.data, LINES_STORED, hearers)
            )
        for present in table.present.values():
            if hearers is None or present.id in hearers:
                present.publish(line)
