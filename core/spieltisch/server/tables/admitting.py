"""Who may look at a table, and what their coming means to it."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from spieltisch.api.errors import Refusal
from spieltisch.packs.choosing import ids_of
from spieltisch.registry import Registry
from spieltisch.server.accounts import house_rules
from spieltisch.server.accounts.channels import Somebody, table_notice
from spieltisch.server.accounts.people import People
from spieltisch.server.routing import table_work
from spieltisch.server.tables.table import Table
from spieltisch.server.tables.visits import Visit
from spieltisch.store import Store, StoreError, Transaction
from spieltisch.store.tables import TableRow


class Admitting:
    """But for `check_may_watch`, each coroutine is a job of the table's owner."""

    def __init__(self, store: Store, registry: Registry, people: People) -> None:
        self._store = store
        self._registry = registry
        self._people = people

    @table_work
    async def check_may_watch(self, table: Table, person: Somebody) -> None:
        if table.row.in_room:
            raise Refusal("unknown_table")
        if table.is_seated(person.id):
            return
        if self._is_daily(table.row):
            raise Refusal("no_watching_daily")
        if table.row.match in await self._store.read(lambda tx: tx.tournaments.sealed_matches()):
            raise Refusal("sealed")
        if not table.is_host(person.id):
            if person.id in table.row.barred:
                raise Refusal("barred")
            if not (await self._store.read(house_rules.load)).spectators:
                raise Refusal("no_spectators")

    def _is_daily(self, row: TableRow) -> bool:
        if not self._registry.knows(row.game):
            return False
        game, options = self._registry.choose(row.game, row.options)
        return bool((want := game(options, game.seats[0]).wants()) and want.daily)

    @table_work
    async def admit(self, table: Table, person: int, visits: list[Visit], returning: bool) -> None:
        """With `returning`, it is stored already that the person has looked here last."""
        if table.closed:
            raise Refusal("unknown_table")
        seated = table.is_seated(person)
        try:
            new_puzzle = not returning and await table.store.write(partial(_note_visit, table.row, person))
        except StoreError:
            # A player is shown nothing that they have not had.
            if not seated:
                raise
            new_puzzle = False
        talked = visits and seated and table.row.slow
        lines = await self._store.read(partial(_stored_lines, table.id, person)) if talked else []
        for visit in visits:
            for line in lines if table.arrive(visit) else ():
                visit.send(line)
        if new_puzzle and visits:
            self._people.channel(person).notify("watching_puzzle")
        for visit in visits:
            await self.see_end(table, visit)

    @table_work
    async def see_end(self, table: Table, visit: Visit) -> None:
        row, person = table.row, visit.person
        if person.id in row.unseen and table.present.is_looking(person.id) and not table.closed:
            if row.match is None:
                person.publish(table_notice(row.id, "aborted"))
            with suppress(StoreError):
                unseen = tuple(other for other in row.unseen if other != person.id)
                await table.save(
                    replace(row, unseen=unseen), lambda tx: tx.calls.withdraw(row.id, [person.id])
                )
                table.announce()

    @table_work
    async def show_spectator(self, table: Table, visit: Visit) -> None:
        if not table.is_seated(visit.person.id):
            table.announce_visit(visit.person)

    @table_work
    async def forget_visitor(self, table: Table, person: int) -> None:
        """A new connection of theirs does not come back here, unless they still have to do with it."""
        if not table.involves(person):
            await table.store.write(partial(unplace, table.id, person))


def unplace(table_id: str, person: int, tx: Transaction) -> None:
    tx.people.place({person}.intersection(tx.people.at_table(table_id)), None)


def _note_visit(row: TableRow, person: int, tx: Transaction) -> bool:
    """Whoever watches a puzzle has had it. It tells whether this one is new to the person."""
    tx.people.place([person], row.id)
    if row.match is None or not (shown := ids_of(tx.matches.puzzles_of(row.match))):
        return False
    had = tx.deals.any_had(shown, [person])
    tx.deals.remember(shown, [person])
    return not had


def _stored_lines(table_id: str, reader: int, tx: Transaction) -> list[bytes]:
    ignored = tx.people.ignored_by(reader)
    return [line for speaker, line in tx.table_chat.of_table(table_id, reader) if speaker not in ignored]
