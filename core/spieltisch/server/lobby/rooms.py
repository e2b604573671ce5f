"""Rooms. What must outlast a restart is in the store, and who is in them just now is on the bus."""

from collections.abc import Callable
from functools import partial
from itertools import count

import msgspec
import trio

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.bus import Bus, RoomChange
from spieltisch.protocol.lists import RoomList
from spieltisch.protocol.lobby import RoomChanged, RoomInfo
from spieltisch.protocol.nicks import clean_nick, nick_key
from spieltisch.server.accounts.channels import Channel, room_topic
from spieltisch.server.accounts.people import People, Person
from spieltisch.server.lobby.room_games import RoomGames
from spieltisch.server.tables.directory import Tables
from spieltisch.store import Store, Transaction
from spieltisch.store.rooms import RoomRow

LOBBY = "lobby"
ROOM_SIZE = 100
MOST_LISTED = 100

_IN_USE = "rooms"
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
        self._left_at: dict[str, float] = {}
        self._muted = False

    def channel(self, key: str) -> Channel:
        return Channel(self._bus, room_topic(key))

    async def find(self, key: str | None) -> RoomRow | None:
        if key is None or _is_lobby(key):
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
        return {int(person): nick for person, nick in self._bus.items(room_topic(key)).items()}

    async def listed(self) -> list[RoomInfo]:
        infos = map(_decode, self._bus.items(_IN_USE).values())
        return sorted(infos, key=lambda info: -info.size)[:MOST_LISTED]

    async def public(self) -> RoomList:
        return RoomList(tuple(await self.listed()))

    async def announce(self, key: str) -> None:
        room, nicks = await self.find(key), tuple(self._bus.items(room_topic(key)).values())
        if self.on_list_change:
            self.on_list_change()
        if room is None or not nicks:
            self._bus.remove(_IN_USE, key)
            return
        self._bus.put(
            _IN_USE, key, msgspec.json.encode(RoomInfo(room.name, len(nicks), room.closed)).decode()
        )
        info = RoomInfo(
            room.name, len(nicks), room.closed, room.superuser_nick, nicks, self.games.current(key)
        )
        self.channel(key).send(RoomChanged(info))

    # Coming and going.

    async def connect(self, person: Person, stored_key: str | None) -> None:
        """Back into the room that the person was in, or else into a lobby."""
        if stored_key and await self._admits(stored_key, person.id):
            await self._enter(person.id, person.nick, stored_key)
        elif person.room and _is_lobby(person.room):
            await self._enter(person.id, person.nick, person.room)
        elif len(person.links) > 1 and not stored_key:
            person.send(RoomChanged())
        else:
            if stored_key:
                await self._leave(person.id, stored_key)
            await self._enter_lobby(person.id, person.nick)

    async def _admits(self, key: str, person: int) -> bool:
        return await self._store.read(lambda tx: tx.rooms.admits(key, person))

    async def disconnect(self, person: Person) -> None:
        if person.room and not person.links:
            await self._exit(person.id, person.room)

    async def rename(self, person: Person) -> None:
        if person.room:
            await self._enter(person.id, person.nick, person.room)

    async def join(self, person: Person, typed: str) -> None:
        name = clean_nick(typed, "bad_room")
        key, old = nick_key(name), person.room
        if key == old:
            return
        if len(await self.members(key)) >= ROOM_SIZE:
            raise Refusal("room_full", t("error.room_full", room=name))
        heirs = [other for other in await self.members(old) if other != person.id] if old else []

        def move(tx: Transaction) -> str:
            if not tx.rooms.admits(key, person.id):
                raise Refusal("room_closed", t("error.room_closed", room=name))
            _give_up(tx, old, person.id, heirs)
            if not _is_lobby(key):
                tx.rooms.enter(key, name, person.id)
            return room.name if (room := tx.rooms.load(key)) else key

        shown = await self._store.write(move)
        # Not `old`: another tab may have changed rooms meanwhile.
        await self._enter(person.id, person.nick, key, shown, leaving=person.room)

    async def part(self, person: Person) -> None:
        if person.room:
            await self._leave(person.id, person.room)
        person.send(RoomChanged())

    async def expel(self, key: str, person: int, nick: str) -> None:
        await self._store.write(lambda tx: tx.rooms.shut_out(key, person))
        self.channel(key).notify("expelled", nick=nick)
        await self._leave(person, key)
        await self._enter_lobby(person, nick)

    async def _enter_lobby(self, person: int, nick: str) -> None:
        in_use = self._bus.items(_IN_USE)
        keys = (f"{LOBBY}{number if number > 1 else ''}" for number in count(1))
        key = next(key for key in keys if key not in in_use or _decode(in_use[key]).size < ROOM_SIZE)
        await self._enter(person, nick, key, key)

    async def _enter(
        self, person: int, nick: str, key: str, new_name: str | None = None, leaving: str | None = None
    ) -> None:
        """With `new_name`, the person was not in this room before, and is told."""
        channel, first = self._people.channel(person), not self._bus.values(_IN_USE, key)
        channel.publish(RoomChange(key))
        self._bus.put(room_topic(key), str(person), nick)
        if leaving and leaving != key:
            await self._exit(person, leaving)
        await self.announce(key)
        if first and await self.games.load(key):
            await self.announce(key)
        if new_name:
            channel.notify("in_room", room=new_name)
            await self.games.show(key, person)

    async def _leave(self, person: int, key: str) -> None:
        heirs = [other for other in await self.members(key) if other != person]
        if not _is_lobby(key):
            await self._store.write(lambda tx: _give_up(tx, key, person, heirs))
        self._people.channel(person).publish(RoomChange(None))
        await self._exit(person, key)

    async def _exit(self, person: int, key: str) -> None:
        self._bus.remove(room_topic(key), str(person))
        if not _is_lobby(key):
            self._left_at[key] = trio.current_time()
        if not self._muted:
            await self.announce(key)

    # What a superuser does.

    async def set_closed(self, key: str, closed: bool) -> None:
        """A closed room admits those who are in it now."""
        members = await self.members(key)
        await self._store.write(lambda tx: tx.rooms.set_closed(key, closed, members))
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
        long_ago, stored = trio.current_time() - seconds, await self._store.read(lambda tx: tx.rooms.every())
        self._left_at = {room.key: self._left_at[room.key] for room in stored if room.key in self._left_at}
        for room in stored:
            members, superuser = await self.members(room.key), self._people.known.get(room.superuser or 0)
            away_since = superuser.away_since if superuser else self._started
            if not members and self._left_at.get(room.key, self._started) < long_ago:
                await self._store.write(partial(_delete, room.key))
            elif members and room.superuser not in members and away_since < long_ago:
                await self.set_superuser(room.key, next(iter(members)))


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
