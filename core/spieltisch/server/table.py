"""One table of the server: its seats, the people at it, and its matches one after another."""

import logging
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count

import trio
from msgspec.structs import replace
from sqlite_utils import Database

from spieltisch.api.errors import IllegalMove, Refusal
from spieltisch.api.moves import Move
from spieltisch.api.outcome import Outcome
from spieltisch.api.text import t
from spieltisch.packs.stock import Stock
from spieltisch.protocol.replies import Phase, SeatInfo, TableChanged, TableInfo
from spieltisch.protocol.requests import RequestId
from spieltisch.referee import referee
from spieltisch.referee.chance import KEY_BYTES, KeyedChance
from spieltisch.referee.inputs import Input
from spieltisch.referee.position import Position
from spieltisch.referee.storage import Entry, as_data, entry_of, pack, restore, snapshot_of
from spieltisch.registry import Registry
from spieltisch.server.catalogue import OWN_SEAT, Catalogue
from spieltisch.server.people import Link, Person
from spieltisch.store import matches, people, puzzles, tables
from spieltisch.store.tables import Chair, Plan
from spieltisch.store.writer import Store
from spieltisch.table.audience import Onlooker
from spieltisch.table.host import Host, Surroundings

log = logging.getLogger(__name__)

BOT_NAMES = ("Robin", "Kim", "Toni", "Alex", "Charlie", "Luca", "Mika", "Sam", "Noa", "Jo", "Eli", "Kai")


@dataclass(frozen=True)
class House:
    """All that a table uses of the server."""

    store: Store
    registry: Registry
    catalogue: Catalogue
    stock: Stock
    surroundings: Surroundings


@dataclass(frozen=True)
class StoredLog:
    store: Store
    match: int

    async def append(self, number: int, entry: bytes, snapshot: bytes, position: Position) -> None:
        await self.store.write(
            lambda db: matches.append(db, self.match, number, entry, snapshot, position.outcome)
        )


class Table:
    def __init__(self, plan: Plan, house: House) -> None:
        self.plan = plan
        self.present: dict[int, Person] = {}
        self.empty_since = trio.current_time()
        self.host: Host | None = None
        self._house = house
        self._lock = trio.Lock()
        self._ended: Outcome | None = None

    @property
    def phase(self) -> Phase:
        if self.plan.match is None:
            return "open"
        if self.host is None:
            return "over" if self._ended else "set_aside"
        return "stopped" if self.host.stopped else "over" if self.host.position.outcome else "playing"

    def seats_of(self, person: int) -> tuple[int, ...]:
        """The seats that the person holds in the current or last match."""
        gone = self.host.position.ledger.gone if self.host else ()
        return tuple(
            seat
            for seat, chair in enumerate(self.plan.players)
            if chair.person == person and seat not in gone
        )

    def is_seated(self, person: int) -> bool:
        return any(chair.person == person for chair in self.plan.seats)

    def info(self, viewer: Person | None = None) -> TableInfo:
        plan, phase = self.plan, self.phase
        gone = self.host.position.ledger.gone if self.host else ()
        players = tuple(self._seat_info(chair, seat in gone) for seat, chair in enumerate(plan.players))
        chairs = plan.players if phase == "playing" else plan.seats
        seated = viewer is not None and self.is_seated(viewer.id)
        return TableInfo(
            id=plan.id,
            game=plan.game,
            options=plan.options,
            phase=phase,
            host=plan.host.nick if plan.host else "",
            seats=players if phase == "playing" else tuple(map(self._seat_info, chairs)),
            players=players,
            watchers=len(self.present.keys() - {chair.person for chair in plan.seats}),
            matches=plan.matches,
            seat=[chair.person for chair in chairs].index(viewer.id) if viewer and seated else None,
            hosting=viewer is not None and plan.host is not None and plan.host.person == viewer.id,
        )

    def _seat_info(self, chair: Chair, gone: bool = False) -> SeatInfo:
        return SeatInfo(chair.nick, chair.bot, chair.bot is not None or chair.person in self.present, gone)

    def announce(self) -> None:
        for person in self.present.values():
            person.send(TableChanged(self.info(person)))

    # Connections come and go.

    def arrive(self, person: Person, links: Iterable[Link]) -> None:
        self.present[person.id] = person
        self.announce()
        self._show_match(person, links)

    def depart(self, person: Person, links: Iterable[Link]) -> None:
        for link in links:
            self._hide_match(link)
        if not person.links or person.table_id != self.plan.id:
            self.present.pop(person.id, None)
            self.empty_since = trio.current_time()
            self.announce()

    def _show_match(self, person: Person, links: Iterable[Link]) -> None:
        for link in links:
            self._hide_match(link)
            if self.host:
                link.onlooker = Onlooker(link.send, link.wants, self.seats_of(person.id))
                self.host.attach(link.onlooker)

    def _hide_match(self, link: Link) -> None:
        if self.host and link.onlooker:
            self.host.detach(link.onlooker)
        link.onlooker = None

    # Seats.

    def check_room(self) -> None:
        if self.phase == "playing":
            raise Refusal("under_way")
        game, _ = self._house.registry.find_game(self.plan.game)
        if len(self.plan.seats) >= game.seats[1]:
            raise Refusal("table_full")

    async def enter(self, person: Person, *, sit: bool) -> None:
        async with self._lock:
            plan = self.plan
            if sit and not self.is_seated(person.id):
                self.check_room()
                chair = Chair(person.nick, person.id)
                plan = replace(plan, seats=(*plan.seats, chair), host=plan.host or chair)
            await self._save(plan, lambda db: people.place(db, [person.id], plan.id))
            person.table_id = plan.id
            self.arrive(person, person.links)

    async def leave(self, person: Person) -> None:
        """Give up any seat. A match that its host leaves is broken off, and the next player hosts."""
        async with self._lock:
            plan = self.plan
            hosting = plan.host is not None and plan.host.person == person.id
            for seat in self.seats_of(person.id):
                if self.host and self.phase == "playing":
                    await self._forfeit(self.host, Input("abort" if hosting else "leave", seat))
            seats = tuple(chair for chair in plan.seats if chair.person != person.id)
            heir = next((chair for chair in seats if chair.person is not None), None)
            plan = replace(plan, seats=seats, host=heir if hosting else plan.host)
            await self._save(plan, lambda db: people.place(db, [person.id], None))
            person.table_id = None
            self.depart(person, person.links)

    @staticmethod
    async def _forfeit(host: Host, given: Input) -> None:
        try:
            await host.submit(given)
        except Refusal as refusal:
            # The match may have ended or failed in the meantime, and nobody is kept at a table.
            log.debug("a departure changed nothing: %s", refusal)

    async def rename(self, person: Person) -> None:
        def renamed(chair: Chair) -> Chair:
            return replace(chair, nick=person.nick) if chair.person == person.id else chair

        async with self._lock:
            plan = self.plan
            seats, players = tuple(map(renamed, plan.seats)), tuple(map(renamed, plan.players))
            plan = replace(plan, seats=seats, players=players, host=plan.host and renamed(plan.host))
            if plan != self.plan:
                await self._save(plan)
                self.announce()

    async def add_bot(self, person: Person, level: str) -> None:
        async with self._lock:
            self._check_host(person)
            self.check_room()
            if level not in self._house.catalogue.bots(self._house.registry.find_game(self.plan.game)[0]):
                raise Refusal("unknown_bot", t("error.unknown_bot", name=level))
            taken = {chair.nick for chair in self.plan.seats}
            names = (f"{name}{number if number > 1 else ''}" for number in count(1) for name in BOT_NAMES)
            chair = Chair(
                next(name for name in names if name not in taken),
                person.id if level == OWN_SEAT else None,
                level,
            )
            await self._save(replace(self.plan, seats=(*self.plan.seats, chair)))
            self.announce()

    async def remove_bot(self, person: Person, seat: int) -> None:
        async with self._lock:
            self._check_host(person)
            seats = self.plan.seats
            if self.phase == "playing":
                raise Refusal("under_way")
            if not (0 <= seat < len(seats) and seats[seat].bot):
                raise Refusal("no_bot")
            await self._save(replace(self.plan, seats=seats[:seat] + seats[seat + 1 :]))
            self.announce()

    def _check_host(self, person: Person) -> None:
        if self.plan.host is None or self.plan.host.person != person.id:
            raise Refusal("not_host")

    async def _save(self, plan: Plan, also: Callable[[Database], None] = lambda db: None) -> None:
        def write(db: Database) -> None:
            tables.save(db, plan)
            also(db)

        await self._house.store.write(write)
        self.plan = plan

    # Matches.

    async def start(self, person: Person) -> None:
        async with self._lock:
            self._check_host(person)
            if self.phase == "playing":
                raise Refusal("under_way")
            plan, house = self.plan, self._house
            game = referee.seat_game(*house.registry.choose(plan.game, plan.options), len(plan.seats))
            humans = [chair.person for chair in plan.seats if chair.person is not None]
            dealt = []
            if want := game.wants():
                generator = house.registry.generator(want.kind)
                house.stock.note(want, humans)
                dealt = await house.store.write(lambda db: puzzles.deal(db, generator, want, humans))
            header = referee.header_of(game, dealt, tuple(chair.nick for chair in plan.seats))
            key = secrets.token_bytes(KEY_BYTES)
            # Prompts go on from the last match, so that a straggler from it is late in this one.
            first_prompt = max(self.host.position.ledger.prompts) + 1 if self.host else 0
            first = referee.begin(game, header, KeyedChance(key, 0), first_prompt)
            entry, snapshot = entry_of(first), pack(snapshot_of(first.position))

            def write(db: Database) -> Plan:
                match = matches.create(db, plan.id, header, key)
                matches.append(db, match, 0, pack(entry), snapshot, first.position.outcome)
                started = replace(plan, players=plan.seats, match=match, matches=plan.matches + 1)
                tables.save(db, started)
                return started

            self.plan = await house.store.write(write)
            self._run(first.position, [replace(entry, events=as_data(entry.events))], key)

    async def resume(self) -> None:
        """Take up the stored match, or leave it set aside if its rules are not installed."""
        store, match = self._house.store, self.plan.match
        if match is None:
            return
        stored = await store.read(lambda db: matches.load(db, match))
        self._ended = stored.outcome
        try:
            game = referee.game_of(self._house.registry.find_game(stored.header.game)[0], stored.header)
            position, migration = restore(game, stored.snapshot)
        except Exception as error:
            log.warning("the match at table %s is set aside: %s", self.plan.id, error)
            return
        if migration and not stored.outcome:
            entry, snapshot = pack(Entry(migration)), pack(snapshot_of(position))
            await StoredLog(store, match).append(position.ledger.inputs - 1, entry, snapshot, position)
        self._run(position, stored.entries, stored.key)

    def _run(self, position: Position, entries: list[Entry], key: bytes) -> None:
        assert self.plan.match is not None
        self.close()
        bots = {
            seat: chair.bot
            for seat, chair in enumerate(self.plan.players)
            if chair.bot and chair.person is None
        }
        match_log = StoredLog(self._house.store, self.plan.match)
        self.host = Host(
            position, entries, key, match_log, self._house.surroundings, bots=bots, on_end=self.announce
        )
        self.announce()
        for person in self.present.values():
            self._show_match(person, person.links)

    async def play(self, link: Link, request: RequestId, prompt: int | None, move: Move) -> None:
        if self.host is None or link.onlooker is None:
            raise IllegalMove("not_started" if self.phase == "open" else self.phase)
        await self.host.play(link.onlooker, request, prompt, move)

    def close(self) -> None:
        if self.host:
            self.host.close()
