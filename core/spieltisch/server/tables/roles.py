"""Players choose their roles for the next match."""

from msgspec.structs import replace

from spieltisch.api.errors import Refusal
from spieltisch.api.roles import SeatRole
from spieltisch.api.text import t
from spieltisch.kits.tuples import put
from spieltisch.protocol import requests
from spieltisch.protocol.lobby import Line
from spieltisch.server.accounts.channels import Somebody, chat_frame
from spieltisch.server.accounts.people import Link
from spieltisch.server.routing import answers, table_work
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.table import Table
from spieltisch.table import lineup


class Roles:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    @answers(requests.ChooseRole)
    async def choose(self, link: Link, wish: requests.ChooseRole) -> None:
        await self._tables.run(wish.table, self._choose, link.person, wish)

    @table_work
    async def _choose(self, table: Table, person: Somebody, wish: requests.ChooseRole) -> None:
        table.check_not_playing()
        row, place = table.row, _place(table, person, wish.seat)
        if row.arranged:
            raise Refusal("roles_arranged")
        choices = [chair.choice for chair in row.seats]
        try:
            role = lineup.choose(table.roles_on_offer, choices, place, wish.name, wish.team)
        except Refusal as refusal:
            raise refusal.of_game(row.game) from None
        if role != choices[place]:
            seats = put(row.seats, place, replace(row.seats[place], choice=role))
            # Whoever has asked for a rematch has not asked for this one.
            await table.save(replace(row, seats=seats, rematch=()))
            table.announce()
            if row.matches:
                _tell(table, seats[place].nick, role)


def _place(table: Table, person: Somebody, named: int | None) -> int:
    """Everybody chooses for themselves, and the host for the bots."""
    host = table.is_host(person.id)
    for place, chair in enumerate(table.row.seats):
        if (chair.person == person.id and named in (None, place)) or (host and chair.bot and named == place):
            return place
    raise Refusal("not_seated" if named is None else "not_your_role")


def _tell(table: Table, nick: str, role: SeatRole | None) -> None:
    """After a match, the others look at its result and not at the seats."""
    text = t("notice.role_chosen", nick=nick, role=role.title if role else t("any_role"))
    table.publish(chat_frame(Line("notice", text, game=table.row.game, table=table.id)))
