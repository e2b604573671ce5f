"""Club evenings: tournaments whose organiser opens the tables, seats people and starts each match."""

import secrets

from msgspec.structs import replace

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.referee.chance import KEY_BYTES
from spieltisch.registry import Registry
from spieltisch.server.accounts.accounts import Accounts
from spieltisch.server.accounts.people import Link, Person
from spieltisch.server.competition.tournaments.changes import Changes, apply, load
from spieltisch.server.routing import table_work
from spieltisch.server.tables.attendance import new_id, new_row
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.dissolving import Dissolving
from spieltisch.server.tables.table import Table
from spieltisch.store import Store, Transaction
from spieltisch.store.tables import Chair, TableRow, TournamentTable
from spieltisch.tournament import rounds
from spieltisch.tournament.state import Tournament, TournamentPhase
from spieltisch.tournament.terms import Terms, refusal

MOST_TABLES = 50
"""Of one organiser at once."""


def new_tournament(terms: Terms, sizes: tuple[int, ...], organiser: int) -> Tournament:
    phase: TournamentPhase = "playing" if terms.format == "evening" else "open"
    key = secrets.token_bytes(KEY_BYTES)
    return Tournament(new_id(), terms, key, sizes, organiser, phase, starts=terms.starts)


class Evenings:
    def __init__(
        self,
        store: Store,
        registry: Registry,
        accounts: Accounts,
        tables: Tables,
        dissolving: Dissolving,
        changes: Changes,
    ) -> None:
        self._store = store
        self._registry = registry
        self._accounts = accounts
        self._tables = tables
        self._dissolving = dissolving
        self._changes = changes

    async def open_table(self, link: Link, row: TableRow) -> str:
        """At the person's running evening, or else at a new one."""
        await self._check_room(link.person, 1)
        await self.gather(link.person)
        return await self._open(link, row, None)

    async def add_tables(self, link: Link, evening: Tournament, count: int) -> None:
        terms, person = evening.terms, link.person
        if terms.format != "evening" or evening.phase == "over":
            raise refusal("tournament_over" if evening.phase == "over" else "seated_by_itself")
        game, options = self._registry.choose(terms.game, terms.options)
        async with person.moving:
            await self._check_room(person, count)
            for _ in range(count):
                row = new_row(game, options, Chair(person.nick, person.id))
                timed = replace(row, seconds=terms.seconds or 0, bank=terms.bank, increment=terms.increment)
                await self._open(
                    link, replace(timed, on_leave="hold", access="invitation", organised=True), evening.id
                )

    async def _check_room(self, person: Person, count: int) -> None:
        await self._accounts.check_role(person, "organiser")
        if len(await self._organised(person)) + count > MOST_TABLES:
            raise Refusal("too_many_tables", t("error.too_many_tables", count=MOST_TABLES))

    async def _organised(self, person: Person) -> list[Table]:
        own = await self._tables.of_person(person.id)
        return [table for table in own if table.row.organised and table.is_host(person.id)]

    async def _open(self, link: Link, row: TableRow, evening_id: str | None) -> str:
        table = await self._tables.create(row, link.address)
        await table.owner.run(self._number, table, link.person.id, evening_id)
        return table.id

    async def gather(self, person: Person) -> None:
        """Tables that belong to no evening, as those of 0.1.0 do, become part of the running one."""
        loose = [table.id for table in await self._organised(person) if table.row.tournament is None]
        await self._tables.run_each(loose, self._number, person.id, None)

    @table_work
    async def _number(self, table: Table, organiser: int, evening_id: str | None) -> None:
        """A job of the table's owner."""

        def enter(tx: Transaction) -> TableRow:
            evening = load(tx, evening_id) if evening_id else _running(tx, organiser, table.row)
            apply(tx, evening.id, lambda before: replace(before, tables=(*before.tables, table.id)))
            row = replace(table.row, tournament=TournamentTable(evening.id, len(evening.tables) + 1))
            tx.tables.save(row)
            return row

        if table.row.tournament is None and not table.closed:
            table.row = await table.store.write(enter)
            table.announce()

    async def tables_of(self, evening: Tournament) -> list[Table]:
        """As `Tables.peek` gives them."""
        rows = await self._store.read(lambda tx: _rows(tx, evening))
        return [await self._tables.peek(row.id) for row in rows]

    async def hand_over(self, evening: Tournament, heir: Chair) -> None:
        await self._tables.run_each([one.id for one in await self.tables_of(evening)], self._hand_over, heir)

    @table_work
    async def _hand_over(self, table: Table, heir: Chair) -> None:
        if table.row.organised:
            await table.save(replace(table.row, host=heir))
            table.announce()

    async def end(self, evening: Tournament) -> None:
        """Its tables are closed. Only its players end a match, so none may be under way."""
        tables = await self.tables_of(evening)
        if busy := [table for table in tables if table.phase in ("playing", "set_aside")]:
            raise refusal("still_playing", tables=[table.info().number for table in busy])
        await self._tables.run_each([table.id for table in tables], self._close)
        await self._changes.make(evening.id, rounds.finish)

    @table_work
    async def _close(self, table: Table) -> None:
        table.check_not_playing()
        await self._dissolving.dissolve(table)


def _rows(tx: Transaction, evening: Tournament) -> list[TableRow]:
    return [row for row in map(tx.tables.load, evening.tables) if row and row.tournament]


def _running(tx: Transaction, organiser: int, row: TableRow) -> Tournament:
    """The organiser's evening, or a new one on this table's terms. One whose tables have all gone is over."""
    for tournament_id in tx.tournaments.unfinished_of(organiser):
        if (evening := load(tx, tournament_id)).terms.format == "evening":
            if not evening.tables or _rows(tx, evening):
                return evening
            apply(tx, evening.id, rounds.finish)
    terms = Terms(row.game, "evening", options=row.options, ranking="points", no_show_seconds=0, listed=False)
    timed = replace(terms, seconds=row.seconds, bank=row.bank, increment=row.increment)
    tx.tournaments.save(evening := new_tournament(timed, (), organiser))
    return evening
