"""Which table each connection looks at. Looking elsewhere is never leaving."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from typing import Literal

import trio

from spieltisch.api.errors import Refusal
from spieltisch.protocol import requests
from spieltisch.protocol.replies import TableChanged
from spieltisch.referee.masking import encode
from spieltisch.server.accounts.people import Link, People, Person
from spieltisch.server.routing import answers, table_work
from spieltisch.server.tables.admitting import Admitting
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.owner import PATIENCE_SECONDS, Interrupted, Unreachable
from spieltisch.server.tables.table import Table
from spieltisch.server.tables.visits import Visit
from spieltisch.server.tables.whereabouts import Whereabouts
from spieltisch.store import Store, StoreError

log = logging.getLogger(__name__)

RETRY_SECONDS = 1

Which = Literal["undecided", "unengaged"]
"""Of a person's connections: those that have never chosen a table, or all that are in no live match."""

_visit_numbers = count()


class LinkVisit(Visit):
    """That of a connection to this server."""

    __slots__ = ("_depart", "_instead_of", "_looking", "_over", "link", "returned")

    def __init__(
        self, looking: "Looking", link: Link, table_id: str, instead_of: "LinkVisit | None" = None
    ) -> None:
        self.person, self.wants, self.hidden = link.person, link.wants, link.hidden
        self.send, self.show = link.send, link.show
        self.link, self.table_id, self.number = link, table_id, next(_visit_numbers)
        self.returned: trio.Event | None = None
        """Once it is interrupted: set when another visit has taken its place, or none will."""
        self._looking = looking
        self._over = False
        self._instead_of = instead_of
        self._depart: Callable[[], None] | None = None

    def begin(self, depart: Callable[[], None]) -> bool:
        link, visits = self.link, self._looking.visits
        before, expected, self._instead_of = visits.get(link), self._instead_of, None
        if self._over or link.signed_in is not self.person or expected not in (None, before):
            return False
        if before and before is not self:
            before.leave()
        visits[link], self._depart = self, depart
        link.table_id, link.undecided = self.table_id, False
        return True

    def leave(self) -> None:
        del self._looking.visits[self.link]
        self.link.table_id = None
        self._let_go()

    def _let_go(self) -> None:
        depart, self._depart, self._over = self._depart, None, True
        if depart:
            depart()

    def end(self) -> None:
        if self._looking.visits.get(self.link) is self:
            self.leave()
            self.send(encode(TableChanged()))

    def interrupt(self) -> None:
        if self._looking.visits.get(self.link) is self and self.returned is None:
            self._let_go()
            self.returned = trio.Event()
            self._looking.send_back(self, self.returned)


async def _repeating(attempt: Callable[[], Awaitable[None]]) -> None:
    """For what may be done twice. The second attempt waits for the table's next server."""
    try:
        await attempt()
    except Interrupted:
        await attempt()


class Looking:
    def __init__(
        self,
        nursery: trio.Nursery,
        store: Store,
        people: People,
        whereabouts: Whereabouts,
        tables: Tables,
        admitting: Admitting,
    ) -> None:
        self.visits: dict[Link, LinkVisit] = {}
        self.fetch_from: Callable[[str, int, str, Which], Awaitable[None]] | None = None
        """Has another server do `fetch`."""
        self._nursery = nursery
        self._store = store
        self._people = people
        self._whereabouts = whereabouts
        self._tables = tables
        self._admitting = admitting

    def visit_of(self, link: Link, table_id: str | None = None) -> LinkVisit:
        """At the table at which the connection looks, which must be the one that is named."""
        visit = self.visits.get(link)
        if visit is None or table_id not in (None, visit.table_id):
            raise Refusal("no_table" if link.signed_in else "no_hello")
        return visit

    async def connect(self, link: Link, wanted: str | None, last_table: str | None) -> None:
        """Show a new connection the table that it asks for, or else the person's last."""
        self._whereabouts.note(link.person)
        if table_id := last_table if wanted is None else wanted:
            try:
                if table_id != last_table:
                    await self.check_may_watch(link.person, table_id)
                await self.look(link, table_id, returning=table_id == last_table)
            except Refusal:
                pass
            except StoreError as error:
                if table_id == last_table or isinstance(error, Unreachable):
                    # The client signs in again, and does not take its table for gone.
                    raise Refusal("store") from error
        if link.table_id is None:
            link.undecided = wanted is None
            link.send(encode(TableChanged()))

    def disconnect(self, person: Person, link: Link) -> None:
        self._whereabouts.note(person)
        if visit := self.visits.get(link):
            visit.leave()

    def check_may_watch(self, person: Person, table_id: str) -> Awaitable[None]:
        return _repeating(lambda: self._tables.call(table_id, self._admitting.check_may_watch, person))

    async def look(self, link: Link, table_id: str, *, returning: bool = False) -> None:
        """With `returning`, it is the table at which the person has looked last."""
        person = link.person
        links = [other for other in person.links if other is link or other.undecided]
        await self._show(person.id, links, table_id, returning)
        if self._whereabouts.other_servers(person.id):
            # Not waited for, as that may be a server whose death has brought the person here.
            self._nursery.start_soon(self._fetch_elsewhere, person.id, table_id, "undecided")

    async def bring(self, person: int, table_id: str) -> None:
        """Take the person to their seat, with each connection that is not in a live match of theirs."""
        await self._show(person, await self._links(person, "unengaged"), table_id, returning=False)
        await self._fetch_elsewhere(person, table_id, "unengaged")

    @table_work
    async def fetch(self, person: int, table_id: str, which: Which) -> None:
        """The person has gone to the table on another server, and these connections go along."""
        if links := await self._links(person, which):
            await self._show(person, links, table_id, returning=True)

    async def _fetch_elsewhere(self, person: int, table_id: str, which: Which) -> None:
        if self.fetch_from:
            for server in self._whereabouts.other_servers(person):
                try:
                    await self.fetch_from(server, person, table_id, which)
                except Exception as error:
                    log.info("a connection to another server could not be taken to a table: %s", error)

    async def _links(self, person: int, which: Which) -> list[Link]:
        links = known.links if (known := self._people.known.get(person)) else []
        if which == "undecided":
            return [link for link in links if link.undecided]
        in_view = {link.table_id for link in links if link.table_id}
        engaging = await self._tables.ask(in_view, self._engages, person)
        return [link for link in links if not engaging.get(link.table_id or "")]

    async def is_engaged(self, person: int) -> bool:
        """Whether the person is at a live match of theirs."""
        own = [table.id for table in await self._tables.of_person(person)]
        return any((await self._tables.ask(own, self._engages, person)).values())

    @table_work
    def _engages(self, table: Table, person: int) -> bool:
        live = table.phase == "playing" and not table.row.slow
        return live and table.is_seated(person) and person in table.present

    async def is_looking(self, person: int, table_id: str) -> bool:
        return any((await self._tables.ask([table_id], self._is_seen_by, person)).values())

    @table_work
    def _is_seen_by(self, table: Table, person: int) -> bool:
        return table.present.is_looking(person)

    async def _show(self, person: int, links: list[Link], table_id: str, returning: bool) -> None:
        def visit_for(link: Link) -> Visit:
            visit = self.visits.get(link)
            stays = visit and visit.table_id == table_id and visit.returned is None
            return visit if visit and stays else LinkVisit(self, link, table_id)

        def attempt() -> Awaitable[None]:
            visits = [visit_for(link) for link in links if link.signed_in]
            return self._tables.run(table_id, self._admitting.admit, person, visits, returning)

        await _repeating(attempt)

    # Visits that have lost touch with their table.

    def send_back(self, lost: LinkVisit, returned: trio.Event) -> None:
        self._nursery.start_soon(self._go_back, lost, returned)

    async def _go_back(self, lost: LinkVisit, returned: trio.Event) -> None:
        try:
            while self.visits.get(lost.link) is lost:
                try:
                    await _repeating(lambda: self._replace(lost))
                except StoreError:
                    await trio.sleep(RETRY_SECONDS)
        except Refusal:
            lost.end()
        except (Exception, SystemExit):
            log.exception("a connection could not be taken back to its table")
            lost.end()
        finally:
            returned.set()

    async def _replace(self, lost: LinkVisit) -> None:
        """The person may have been sent off meanwhile, so they are checked as a newcomer is."""
        person, table_id = lost.link.person, lost.table_id
        visit: Visit = LinkVisit(self, lost.link, table_id, instead_of=lost)
        row = await self._store.read(lambda tx: tx.people.by_id(person.id))
        if not (returning := row is not None and row.table_id == table_id):
            await self.check_may_watch(person, table_id)
        await self._tables.run(table_id, self._admitting.admit, person.id, [visit], returning)

    async def wait_for_return(self, lost: LinkVisit) -> LinkVisit:
        """The visit that takes the place of an interrupted one."""
        with trio.move_on_after(PATIENCE_SECONDS):
            while lost.returned is not None and not lost.returned.is_set():
                await lost.returned.wait()
                lost = self.visit_of(lost.link, lost.table_id)
        if lost.returned is None:
            return lost
        raise Unreachable

    @answers(requests.Ping, before_hello=True)
    async def ping(self, link: Link, request: requests.Ping) -> None:
        """Another server's table sends its frames in order with its results, so a call there is enough."""
        with suppress(Refusal):
            while (visit := self.visits.get(link)) and visit.table_id == request.table:
                visit = await self.wait_for_return(visit)
                try:
                    await self._tables.call(visit.table_id, self._check_present, visit)
                    return
                except Interrupted:
                    visit.interrupt()

    @table_work
    async def _check_present(self, table: Table, visit: Visit) -> None:
        if not table.present.has(visit):
            raise Interrupted

    @answers(requests.LookAway)
    async def look_away(self, link: Link, _: requests.LookAway) -> None:
        link.undecided = False
        if visit := self.visits.get(link):
            visit.end()
            await self._tables.run_each([visit.table_id], self._admitting.forget_visitor, link.person.id)
        else:
            link.send(encode(TableChanged()))

    @answers(requests.Visibility)
    async def set_visibility(self, link: Link, request: requests.Visibility) -> None:
        link.hidden = request.hidden
        self._whereabouts.note(link.person)
        if visit := self.visits.get(link):
            visit.hidden = request.hidden
            await self._tables.run_each([visit.table_id], self._admitting.see_end, visit)

    async def show_nick(self, link: Link) -> None:
        """A spectator's new nick is in no row."""
        if visit := self.visits.get(link):
            await self._tables.run_each([visit.table_id], self._admitting.show_spectator, visit)
