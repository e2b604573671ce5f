"""Rooms: who is in which, and who may enter."""

from itertools import count

import trio

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.protocol.lobby import RoomChanged, RoomInfo
from spieltisch.referee.masking import encode
from spieltisch.server.nicks import clean_nick, nick_key
from spieltisch.server.people import Person, notify
from spieltisch.server.room_game import RoomGame
from spieltisch.server.sittings import House

LOBBY = "lobby"
ROOM_SIZE = 100
MOST_LISTED = 100


class Room:
    def __init__(self, name: str, house: House) -> None:
        self.name = name
        self.key = nick_key(name)
        self.members: dict[int, Person] = {}
        self.closed = False
        self.superuser: Person | None = None
        self.admitted: set[int] = set()
        """Who may enter while it is closed."""
        self.used_at = trio.current_time()
        self.play = RoomGame(house, self.key, self.members.values, self.announce)

    @property
    def is_lobby(self) -> bool:
        return self.key.rstrip("0123456789") == LOBBY

    def is_superuser(self, person: Person) -> bool:
        return self.superuser is not None and self.superuser.id == person.id

    def check_superuser(self, person: Person) -> None:
        if not self.is_superuser(person):
            raise Refusal("not_superuser")

    def info(self, *, inside: bool) -> RoomInfo:
        if not inside:
            return RoomInfo(self.name, len(self.members), self.closed)
        people = tuple(person.nick for person in self.members.values())
        superuser = self.superuser.nick if self.superuser else None
        return RoomInfo(self.name, len(people), self.closed, superuser, people, self.play.game)

    def announce(self) -> None:
        frame = encode(RoomChanged(self.info(inside=True)))
        for person in self.members.values():
            person.send_frame(frame)

    def lock(self, closed: bool) -> None:
        self.closed = closed
        self.admitted = set(self.members)
        self.announce()


class Rooms:
    def __init__(self, house: House) -> None:
        self._house = house
        self.open: dict[str, Room] = {}

    def at(self, person: Person) -> Room | None:
        return self.open.get(person.room or "")

    def of(self, person: Person) -> Room:
        if (room := self.at(person)) is None:
            raise Refusal("no_room")
        return room

    def listed(self) -> list[RoomInfo]:
        rooms = sorted(
            (room for room in self.open.values() if room.members), key=lambda room: -len(room.members)
        )
        return [room.info(inside=False) for room in rooms[:MOST_LISTED]]

    async def connect(self, person: Person) -> None:
        """Back into the room that the person was in, or else into a lobby."""
        room = self.at(person)
        if room and (not room.closed or person.id in room.admitted):
            self._enter(person, room)
        elif len(person.links) > 1:
            person.send(RoomChanged())
        else:
            names = (f"{LOBBY}{number if number > 1 else ''}" for number in count(1))
            await self.join(
                person, next(n for n in names if n not in self.open or len(self.open[n].members) < ROOM_SIZE)
            )

    def disconnect(self, person: Person) -> None:
        if not person.links and (room := self.at(person)):
            self._exit(person, room)

    async def join(self, person: Person, typed: str) -> None:
        """Whoever finds a room empty is its superuser. A lobby has none."""
        name = clean_nick(typed, "bad_room")
        room = self.open.get(nick_key(name))
        if room is None:
            room = self.open[nick_key(name)] = Room(name, self._house)
            await room.play.resume()
        if room.closed and person.id not in room.admitted:
            raise Refusal("room_closed", t("error.room_closed", room=room.name))
        if len(room.members) >= ROOM_SIZE and person.id not in room.members:
            raise Refusal("room_full", t("error.room_full", room=room.name))
        if self.at(person) is not room:
            self.part(person, quietly=True)
            if room.superuser is None and not room.is_lobby:
                room.superuser = person
            self._enter(person, room)
            person.notify("in_room", room=room.name)
            room.play.show(person)

    def part(self, person: Person, *, quietly: bool = False) -> None:
        """Leave the room for good. A superuser's rights go to whoever has been there longest."""
        room, person.room = self.at(person), None
        if room:
            if room.is_superuser(person):
                room.superuser = next((other for other in room.members.values() if other is not person), None)
            self._exit(person, room)
            if not room.members and room.superuser is None:
                room.lock(False)
        if not quietly:
            person.send(RoomChanged())

    async def expel(self, room: Room, person: Person) -> None:
        room.admitted.discard(person.id)
        notify(room.members.values(), "expelled", nick=person.nick)
        self.part(person)
        await self.connect(person)

    def _enter(self, person: Person, room: Room) -> None:
        person.room = room.key
        if person.links:
            room.members[person.id] = person
        room.announce()

    def _exit(self, person: Person, room: Room) -> None:
        room.members.pop(person.id, None)
        room.used_at = trio.current_time()
        room.announce()

    def tidy(self, seconds: float) -> None:
        for room in list(self.open.values()):
            if not room.members and trio.current_time() - room.used_at > seconds:
                del self.open[room.key]
                room.play.close()
            elif room.members and room.superuser and room.superuser.away_for(seconds):
                room.superuser = next(iter(room.members.values()))
                room.announce()
