"""Rooms. What must outlast a restart is in the store, and who is in them just now is on the bus."""

from collections.abc import Callable
from functools import partial
from itertools import count

import msgspec
import trio
from msgspec.structs import replace

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.bus import Bus, Message, Outdated, RoomChange
from spieltisch.protocol.lists import RoomList
from spieltisch.protocol.lobby import RoomChanged, RoomInfo
from spieltisch.protocol.nicks import clean_nick, nick_key
from spieltisch.referee.masking import encode
from spieltisch.server.accounts import members
from spieltisch.server.accounts.channels import Channel, room_topic
from spieltisch.server.accounts.people import People, Person
from spieltisch.server.lobby.room_games import RoomGames
from spieltisch.server.tables.directory import Tables
from spieltisch.store import Store, StoreError, Transaction
from spieltisch.store.rooms import RoomRow

LOBBY = "lobby"
ROOM_SIZE = 100
MOST_LISTED = 100
RETRY_SECONDS = 1

_IN_USE = "rooms"
"""A map of their names and whether they are closed, and the topic of their changes."""
_decode = msgspec.json.Decoder(RoomInfo).decode


def _is_lobby(key: str) -> bool:
    return key.rstrip("0123456789") == LOBBY


class Rooms:
    def __init__(self, store: Store, bus: Bus, people: People, tables: Tables) -> None:
        self.games = RoomGames(store, bus, people, tables, self.announce)
        self.on_list_change: Callable[[], None] | None = None
        self._store = store
        self._bus = bus
        self._people = people
        self._started = trio.current_time()
        self._left_at: dict[tuple[str, int], float] = {}
        """By room and person, for as long as it keeps a room or a superuser in place."""
        self._sizes = {key: size for key in bus.items(_IN_USE) if (size := members.count(bus, key))}
        self._untold: dict[str, None] = {}
        self._work = trio.Event()
        self._unreadable = False
        self._muted = False
        members.watch(bus, self._moved_elsewhere)
        bus.watch(_IN_USE, lambda *_: self._list_changed())
        bus.subscribe(_IN_USE, self._outdated)

    def channel(self, key: str) -> Channel:
        return Channel(self._bus, room_topic(key))

    async def find(self, key: str | None) -> RoomRow | None:
        if not key or _is_lobby(key):
            return RoomRow(key, key) if key else None
        return await self._store.read(lambda tx: tx.rooms.load(key))

    async def of(self, person: Person) -> RoomRow:
        if (room := await self.find(person.room)) is None:
            raise Refusal("no_room")
        return room

    async def run_by(self, person: Person) -> RoomRow:
        """The person's room, if they are its superuser."""
        if (room := await self.of(person)).superuser != person.id:
            raise Refusal("not_superuser")
        return room

    async def members(self, key: str) -> dict[int, str]:
        """The nicks of those who are connected, in the order of their coming."""
        await self._bus.catch_up()
        return members.of(self._bus, key)

    async def listed(self) -> list[RoomInfo]:
        in_use = self._bus.items(_IN_USE)
        keys = sorted((key for key in self._sizes if key in in_use), key=lambda key: -self._sizes[key])
        return [replace(_decode(in_use[key]), size=self._sizes[key]) for key in keys[:MOST_LISTED]]

    async def public(self) -> RoomList:
        return RoomList(tuple(await self.listed()))

    # Each server tells its own people how a room stands, so the last that they hear is the whole truth.

    async def announce(self, key: str) -> None:
        self._bus.publish(_IN_USE, Outdated(key))
        await self._tell(key)

    async def _tell(self, key: str) -> None:
        self._untold.pop(key, None)
        self._count(key)
        try:
            room, present = await self.find(key), members.of(self._bus, key)
        except StoreError:
            self._unreadable = True
            self._tell_soon(key)
            return
        known = filter(None, map(self._people.known.get, present))
        ours = [person for person in known if person.links and person.room == key]
        self._list_changed()
        if room is None or not ours:
            self._bus.remove(_IN_USE, key)
            return
        self._bus.put(_IN_USE, key, msgspec.json.encode(RoomInfo(room.name, 0, room.closed)))
        nicks, game = tuple(present.values()), self.games.current(key)
        frame = encode(
            RoomChanged(RoomInfo(room.name, len(nicks), room.closed, room.superuser_nick, nicks, game))
        )
        for person in ours:
            person.write(frame)

    def _count(self, key: str) -> None:
        self._sizes[key] = members.count(self._bus, key)
        if not self._sizes[key]:
            del self._sizes[key]

    def _list_changed(self) -> None:
        if self.on_list_change:
            self.on_list_change()

    def _moved_elsewhere(self, key: str, person: int) -> None:
        self._note_leaving(key, person)
        self._count(key)
        self._tell_soon(key)

    def _outdated(self, message: Message) -> None:
        assert isinstance(message, Outdated)
        self._tell_soon(message.key)

    def _tell_soon(self, key: str) -> None:
        self._untold[key] = None
        self._work.set()

    async def keep_told(self) -> None:
        """Of what has changed on other servers, or could not be read from the store."""
        while True:
            await self._work.wait()
            self._work = trio.Event()
            for key in list(self._untold):
                await self._tell(key)
            if self._unreadable:
                self._unreadable = False
                await trio.sleep(RETRY_SECONDS)

    # Coming and going.

    async def connect(self, person: Person, stored_key: str | None) -> None:
        """Back into the room that the person was in, or else into a lobby."""
        if stored_key and await self._admits(stored_key, person.id):
            await self._enter(person.id, stored_key)
        elif person.room and _is_lobby(person.room):
            await self._enter(person.id, person.room)
        elif person.has_several_links() and not stored_key:
            person.send(RoomChanged())
        else:
            if stored_key:
                await self._leave(person.id, stored_key)
            await self._enter_lobby(person.id)

    async def _admits(self, key: str, person: int) -> bool:
        return await self._store.read(lambda tx: tx.rooms.admits(key, person))

    async def disconnect(self, person: Person) -> None:
        if person.room and not person.links:
            await self._exit(person.id, person.room)

    async def rename(self, person: Person) -> None:
        if person.room:
            person.move_to(person.room)
            await self.announce(person.room)

    async def follow_store(self, person: Person, stored_key: str | None) -> None:
        """The person may have changed rooms on another server, or been expelled there, unheard."""
        if stored_key and stored_key != person.room:
            await self._enter(person.id, stored_key, leaving=person.room)
        elif not stored_key and (key := person.room) and not _is_lobby(key):
            await self._enter_lobby(person.id, leaving=key)
        elif person.room:
            self._tell_soon(person.room)

    async def join(self, person: Person, typed: str) -> None:
        name = clean_nick(typed, "bad_room")
        key, old = nick_key(name), person.room
        if key == old:
            return
        if members.count(self._bus, key) >= ROOM_SIZE:
            raise Refusal("room_full", t("error.room_full", room=name))
        heirs = await self._heirs(old, person.id) if old else []

        def move(tx: Transaction) -> str:
            if not tx.rooms.admits(key, person.id):
                raise Refusal("room_closed", t("error.room_closed", room=name))
            _give_up(tx, old, person.id, heirs)
            if not _is_lobby(key):
                tx.rooms.enter(key, name, person.id)
            return room.name if (room := tx.rooms.load(key)) else key

        shown = await self._store.write(move)
        # Not `old`: another tab may have changed rooms meanwhile.
        await self._enter(person.id, key, shown, leaving=person.room)

    async def part(self, person: Person) -> None:
        if person.room:
            await self._leave(person.id, person.room)
        person.send(RoomChanged())

    async def expel(self, key: str, person: int, nick: str) -> None:
        await self._store.write(lambda tx: tx.rooms.shut_out(key, person))
        self.channel(key).notify("expelled", nick=nick)
        await self._leave(person, key)
        await self._enter_lobby(person)

    async def _enter_lobby(self, person: int, leaving: str | None = None) -> None:
        keys = (f"{LOBBY}{number if number > 1 else ''}" for number in count(1))
        key = next(key for key in keys if self._sizes.get(key, 0) < ROOM_SIZE)
        await self._enter(person, key, key, leaving)

    async def _enter(
        self, person: int, key: str, new_name: str | None = None, leaving: str | None = None
    ) -> None:
        """With `new_name`, the person was not in this room before, and is told."""
        channel, first = self._people.channel(person), not self._bus.values(_IN_USE, key)
        channel.publish(RoomChange(key))
        if leaving and leaving != key:
            await self._exit(person, leaving)
        await self.announce(key)
        if first and await self.games.load(key):
            await self.announce(key)
        if new_name:
            channel.notify("in_room", room=new_name)
            await self.games.show(key, person)
        await self._bus.catch_up()

    async def _leave(self, person: int, key: str) -> None:
        heirs = await self._heirs(key, person)
        if not _is_lobby(key):
            await self._store.write(lambda tx: _give_up(tx, key, person, heirs))
        self._people.channel(person).publish(RoomChange(None))
        await self._exit(person, key)

    async def _heirs(self, key: str, person: int) -> list[int]:
        """While other servers are out of reach, a room may only seem empty. `tidy` sees to it later."""
        others = [other for other in await self.members(key) if other != person]
        return others or ([] if self._bus.complete else [person])

    async def _exit(self, person: int, key: str) -> None:
        self._note_leaving(key, person)
        if not self._muted:
            await self.announce(key)

    def _note_leaving(self, key: str, person: int) -> None:
        if not _is_lobby(key):
            self._left_at[key, person] = trio.current_time()

    # What a superuser does.

    async def set_closed(self, key: str, closed: bool) -> None:
        """A closed room admits those who are in it now."""
        present = await self.members(key)
        await self._store.write(lambda tx: tx.rooms.set_closed(key, closed, present))
        await self.announce(key)

    async def admit(self, key: str, person: int) -> None:
        await self._store.write(lambda tx: tx.rooms.admit(key, [person]))

    async def set_superuser(self, key: str, person: int) -> None:
        await self._store.write(lambda tx: tx.rooms.set_superuser(key, person))
        await self.announce(key)

    def mute(self) -> None:
        """Everybody is about to go, so nobody need hear of each departure."""
        self._muted = True

    async def tidy(self, seconds: float) -> None:
        """A room that has been empty for so long ends, and a superuser who was away is followed."""
        self.games.keep_loaded(self._bus.items(_IN_USE))
        long_ago = trio.current_time() - seconds
        if self._started >= long_ago:
            return
        stored = await self._store.read(lambda tx: tx.rooms.every())
        await self._bus.catch_up()
        self._left_at = {left: at for left, at in self._left_at.items() if at >= long_ago}
        just_left = {key for key, _ in self._left_at}
        for room in stored if self._bus.complete else ():
            present = members.of(self._bus, room.key)
            if not present and room.key not in just_left:
                await self._store.write(partial(_delete, room.key))
            elif present and not (room.superuser in present or (room.key, room.superuser) in self._left_at):
                await self.set_superuser(room.key, next(iter(present)))


def _delete(key: str, tx: Transaction) -> None:
    tx.rooms.delete(key)


def _give_up(tx: Transaction, key: str | None, person: int, others: list[int]) -> None:
    """A superuser's rights go to whoever has been there longest. Without anybody, the room ends."""
    tx.rooms.leave(person)
    if key and (room := tx.rooms.load(key)) and room.superuser == person:
        if others:
            tx.rooms.set_superuser(key, others[0])
        else:
            tx.rooms.delete(key)
