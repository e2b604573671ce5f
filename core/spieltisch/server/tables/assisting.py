"""Help at a table where nothing is at stake: a bot's hint, and taking a move back by consent."""

from spieltisch.api.errors import IllegalMove, Refusal
from spieltisch.bus import Bus
from spieltisch.protocol import requests
from spieltisch.server.accounts.channels import Somebody
from spieltisch.server.accounts.people import Link
from spieltisch.server.allowance import Allowance
from spieltisch.server.routing import answers, table_work
from spieltisch.server.tables.bots import BotPool
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.looking import Looking
from spieltisch.server.tables.table import Table
from spieltisch.server.tables.worker_queue import Asker
from spieltisch.table.commands import TakeBack

HINT_LEVEL = "strong"


class Assisting:
    def __init__(self, bus: Bus, tables: Tables, looking: Looking, bots: BotPool) -> None:
        self.hints = Allowance(bus, "hints", 20, 2)
        self._tables = tables
        self._looking = looking
        self._bots = bots

    @answers(requests.Suggest)
    async def suggest(self, link: Link, request: requests.Suggest) -> str:
        """The move that a bot would make, from the seat's own view. It is not played."""
        self._looking.visit_of(link, request.table)
        return await self._tables.call(request.table, self._suggest, link.person)

    @table_work
    async def _suggest(self, table: Table, person: Somebody) -> str:
        seat, driver, position = _own_seat(table, person), table.running, table.position
        if HINT_LEVEL not in self._bots.levels(type(position.game)) or position.game.tick_rate:
            raise Refusal("no_hint")
        if seat not in position.on_turn:
            raise IllegalMove("not_your_turn")
        if not self.hints.take(person.id):
            raise Refusal("too_fast")
        move = await self._bots.answer(
            driver.runner.question_for(seat, HINT_LEVEL), Asker(person.id, table.id)
        )
        if driver.runner.position.ledger.prompts[seat] != position.ledger.prompts[seat]:
            raise IllegalMove("late")
        if not move:
            raise Refusal("no_hint")
        return " ".join(move)

    @answers(requests.Undo)
    async def undo(self, link: Link, request: requests.Undo) -> None:
        self._looking.visit_of(link, request.table)
        await self._tables.run(request.table, self._undo, link.person, request.refuse)

    @table_work
    async def _undo(self, table: Table, person: Somebody, refuse: bool) -> None:
        await (_refuse if refuse else _agree)(table, person)


def _own_seat(table: Table, person: Somebody) -> int:
    seat = table.own_seat(person.id)
    if not table.assists:
        raise Refusal("no_assists")
    return seat


async def _agree(table: Table, person: Somebody) -> None:
    """The first to agree is the one who asks. Bots always agree."""
    seat, position = _own_seat(table, person), table.position
    if table.row.waiting:
        raise IllegalMove("paused")
    if not table.undo_agreed and seat not in table.running.runner.may_undo:
        raise IllegalMove("no_undo")
    agreed = list(dict.fromkeys((*table.undo_agreed, seat, *table.seats_of(person.id))))
    people = {
        other for other, chair in enumerate(table.row.players) if chair.person and position.plays(other)
    }
    if people <= set(agreed):
        await table.running.run(TakeBack(agreed[0]))
    elif agreed != table.undo_agreed:
        if not table.undo_agreed:
            table.notify("undo_asked", nick=person.nick)
        table.undo_agreed = agreed
        table.announce()


async def _refuse(table: Table, person: Somebody) -> None:
    _own_seat(table, person)
    if table.undo_agreed:
        table.undo_agreed = []
        table.notify("undo_refused", nick=person.nick)
        table.announce()
