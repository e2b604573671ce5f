"""Games that are played in a room's chat, at a table to which nobody goes. Whoever moves gets a seat."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

import trio
from msgspec.structs import asdict, replace

from spieltisch.api.errors import IllegalMove, Refusal
from spieltisch.api.game import AnyGame
from spieltisch.api.moves import Move
from spieltisch.api.options import Options
from spieltisch.api.text import Words
from spieltisch.bus import Bus, ChatFrame
from spieltisch.protocol.lobby import Line
from spieltisch.referee import referee
from spieltisch.referee.chance import KeyedChance
from spieltisch.referee.chronicle import heard
from spieltisch.referee.inputs import Input
from spieltisch.referee.legality import resolve
from spieltisch.referee.referee import Transition
from spieltisch.server.accounts.channels import Channel, Somebody, chat_frame, room_topic
from spieltisch.server.accounts.people import People
from spieltisch.server.routing import table_work
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.table import Table
from spieltisch.store import Store
from spieltisch.store.tables import ROOM_PREFIX, Chair, TableRow

_TRIAL = KeyedChance(bytes(32), "trial")
_UNDER_WAY = "room games"
"""By the key of a room, the id of its game."""


class RoomGames:
    """Each method takes the key of a room."""

    def __init__(
        self,
        store: Store,
        bus: Bus,
        people: People,
        tables: Tables,
        announce: Callable[[str], Awaitable[None]],
    ) -> None:
        """`announce` is called when a room's game has begun or ended."""
        self._store = store
        self._bus = bus
        self._people = people
        self._tables = tables
        self._announce = announce
        tables.on_room_change, tables.on_room_table = self._tell, self._note

    def _note(self, table: Table) -> None:
        if table.phase == "playing" and not table.closed:
            self._bus.put(_UNDER_WAY, _key_of(table), table.row.game)
        else:
            self._bus.remove(_UNDER_WAY, _key_of(table))

    def current(self, key: str | None) -> str | None:
        """The id of the game that is under way."""
        return next(iter(self._bus.values(_UNDER_WAY, key or "").values()), None)

    async def load(self, key: str) -> bool:
        """Take up the room's stored game, and tell whether one is under way."""
        await self._tables.load(ROOM_PREFIX + key)
        return self.current(key) is not None

    def keep_loaded(self, keys: Iterable[str]) -> None:
        for key in keys:
            if (table := self._tables.loaded.get(ROOM_PREFIX + key)) and table.phase == "playing":
                table.used_at = trio.current_time()

    async def start(
        self, key: str, person: Somebody, game: type[AnyGame], options: Options, first: Move
    ) -> None:
        """What the starter typed beyond the options is their first move. Else it is the first one listed."""
        if self.current(key):
            raise Refusal("room_busy")
        instance = referee.seat_game(game, options, 1)
        trial = referee.begin(instance, referee.header_of(instance), _TRIAL).position
        if move := first or next(iter(trial.offers(0).listed()), ()):
            resolve(trial, 0, move)
        chair = Chair(person.nick, person.id)
        row = TableRow(ROOM_PREFIX + key, game.id, asdict(options), chair, (chair,))
        if row.id not in self._tables.loaded:
            await self._store.write(lambda tx: None if tx.tables.load(row.id) else tx.tables.save(row))
        await self._tables.run(row.id, self._start, row, move)

    @table_work
    async def _start(self, table: Table, row: TableRow, move: Move) -> None:
        if table.phase == "playing":
            raise Refusal("room_busy")
        await table.begin(row)
        await self._announce(_key_of(table))
        if move:
            await table.running.submit(Input("move", 0, move))

    async def accepts(self, key: str, person: int, move: Move) -> bool:
        return any((await self._tables.ask([ROOM_PREFIX + key], self._accepts, person, move)).values())

    @table_work
    def _accepts(self, table: Table, person: int, move: Move) -> bool:
        try:
            _seat_for(table, person, move)
        except IllegalMove:
            return False
        return True

    async def play(self, key: str, person: Somebody, move: Move) -> None:
        await self._tables.run(self._table_of(key), self._play, person, move)

    @table_work
    async def _play(self, table: Table, person: Somebody, move: Move) -> None:
        seat, row = _seat_for(table, person.id, move), table.row
        if seat >= len(row.players):
            await table.save(replace(row, players=(*row.players, Chair(person.nick, person.id))))
        while table.position.seats <= seat:
            await table.running.submit(Input("join"))
        await table.running.submit(Input("move", seat, move))

    async def started_by(self, key: str | None, person: int) -> bool:
        return bool(
            key and self.current(key) and (await self._tables.peek(ROOM_PREFIX + key)).is_host(person)
        )

    async def abort(self, key: str) -> None:
        await self._tables.run(self._table_of(key), self._abort)

    @table_work
    async def _abort(self, table: Table) -> None:
        """The starter leaves first, so that the game can end in its own words."""
        for given in (Input("leave", 0), Input("abort")):
            if table.phase == "playing":
                await table.running.submit(given)

    async def show(self, key: str, newcomer: int) -> None:
        """Tell somebody who comes in how the game stands."""
        if self.current(key):
            await self._tables.ask([ROOM_PREFIX + key], self._show, newcomer)

    @table_work
    def _show(self, table: Table, newcomer: int) -> None:
        with suppress(IllegalMove), table.running.guard():
            if status := table.position.scene(None).status:
                self._people.channel(newcomer).publish(_line(table, status))

    def _table_of(self, key: str) -> str:
        if self.current(key) is None:
            raise IllegalMove("not_started")
        return ROOM_PREFIX + key

    def _tell(self, table: Table, transition: Transition | None) -> None:
        key = _key_of(table)
        if transition:
            room, position = Channel(self._bus, room_topic(key)), transition.position
            seats = {chair.person: seat for seat, chair in enumerate(table.row.players) if chair.person}
            closing = [position.outcome.reason] if position.outcome and position.outcome.reason else []
            for person, seat in (*seats.items(), (None, None)):
                for text in (*heard(transition.events, seat, position.seats), *closing):
                    room.publish(replace(_line(table, text), only=person, but=() if person else tuple(seats)))
        if table.phase != "playing":
            table.owner.nursery.start_soon(self._announce, key)


def _key_of(table: Table) -> str:
    return table.id.removeprefix(ROOM_PREFIX)


def _line(table: Table, text: Words) -> ChatFrame:
    players = tuple(chair.nick for chair in table.row.players)
    return chat_frame(Line("game", text, game=table.row.game, players=players))


def _seat_for(table: Table, person: int, move: Move) -> int:
    """The person's seat, which may be a new one. A refused move earns none."""
    holders = [chair.person for chair in table.row.players]
    seat, position = [*holders, person].index(person), table.position
    with table.running.guard():
        while position.seats <= seat:
            position = referee.advance(position, Input("join"), _TRIAL).position
        resolve(position, seat, move)
    return seat
