"""The people who are connected to this server or were a moment ago, and who is connected to the others."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import msgspec
import trio
from msgspec import Struct

from spieltisch.api.errors import Refusal
from spieltisch.bus import (
    Bus,
    ChatFrame,
    Dismissal,
    Frame,
    KeptLines,
    LinesWanted,
    Message,
    Outdated,
    OwnTableFrame,
    RoomChange,
)
from spieltisch.protocol.lobby import Goodbye, Me
from spieltisch.protocol.nicks import nick_key
from spieltisch.protocol.requests import ListName, Wants
from spieltisch.referee.masking import encode
from spieltisch.server.accounts import members
from spieltisch.server.accounts.channels import Channel, Somebody, person_topic, room_topic
from spieltisch.store.people import PersonRow

LINES_KEPT = 100

ONLINE = "online"
"""The map of people's ids, by the keys of their nicks."""
OUTDATED = "people"
_PRESENCES = "presences"


class Presence(Struct, array_like=True, order=True):
    """What a server tells the others of a person who is connected to it, or was. The latest sorts last."""

    connected: bool
    told_at: float
    room: str


_decode = msgspec.msgpack.Decoder(Presence).decode


@dataclass(eq=False, slots=True)
class Link:
    """One connection."""

    send: Callable[[bytes], None]
    show: Callable[[bytes], None]
    """As `send`, for the states of a match."""
    hang_up: Callable[[], None]
    address: str = ""
    """As the limits count it."""
    browser: str = ""
    wants: Wants = "scene"
    language: str = "en"
    device: str = ""
    signed_in: "Person | None" = None
    table_id: str | None = None
    """The table at which it looks."""
    undecided: bool = False
    """It has never chosen where to look, so it goes along to the next table that the person goes to."""
    hidden: bool = False
    follows: tuple[ListName, ...] = ()

    @property
    def person(self) -> "Person":
        if self.signed_in is None:
            raise Refusal("no_hello")
        return self.signed_in


class Person(Somebody):
    def __init__(self, bus: Bus, row: PersonRow) -> None:
        super().__init__(bus, row)
        self.ignored: dict[int, str] = {}
        self.room: str | None = None
        """The key of the person's room."""
        self.links: list[Link] = []
        self.lines: list[bytes] = []
        """What the person was told last, for a reload."""
        self.away_since = 0.0
        self.moving = trio.Lock()
        """Held while the person changes tables, which two tabs may ask for at once."""
        bus.subscribe(self._topic, self._receive)

    def check_human(self) -> None:
        if self.owner is not None:
            raise Refusal("not_for_bots")

    def describe(self, row: PersonRow) -> None:
        self.role = row.role
        self.send(Me(self.nick, row.role, row.password is not None, tuple(self.ignored.values())))

    def has_several_links(self) -> bool:
        """On all servers together."""
        return (
            len(self.links) > 1
            or sum(presence.connected for presence in _presences(self._bus, self.id).values()) > 1
        )

    def tell_presence(self) -> None:
        presence = Presence(bool(self.links), time.time(), self.room or "")
        self._bus.put(_PRESENCES, str(self.id), msgspec.msgpack.encode(presence))

    def take_over(self) -> None:
        """From the server at which the person was last, if that is another: their room and their lines."""
        presences = _presences(self._bus, self.id)
        if (last := max(presences, key=presences.__getitem__, default=self._bus.name)) != self._bus.name:
            self.room, self.lines = presences[last].room or None, []
            self.publish(LinesWanted(last, self._bus.name))

    def unsubscribe(self) -> None:
        self._bus.remove(_PRESENCES, str(self.id))
        self._bus.unsubscribe(self._topic, self._receive)

    def _receive(self, message: Message) -> None:
        match message:
            case Frame(data):
                self.write(data)
            case ChatFrame(data, speaker, only, but):
                if speaker not in self.ignored and only in (None, self.id) and self.id not in but:
                    self.lines.append(data)
                    del self.lines[:-LINES_KEPT]
                    self.write(data)
            case OwnTableFrame(data, unless_at):
                for link in self.links:
                    if "mine" in link.follows and (unless_at is None or link.table_id != unless_at):
                        link.send(data)
            case RoomChange(key):
                self.move_to(key)
            case LinesWanted(asked, by) if asked == self._bus.name:
                self.publish(KeptLines(by, tuple(self.lines)))
            case KeptLines(to, lines) if to == self._bus.name:
                missed = [line for line in lines if line not in self.lines]
                self.lines = [*missed, *self.lines][-LINES_KEPT:]
                for line in missed:
                    self.write(line)
            case Dismissal(code, only, but):
                if code == "deleted":
                    self.lines.clear()
                for link in self.links:
                    if only in (None, link.device) and link.device != but:
                        link.send(encode(Goodbye(code)))
                        link.hang_up()

    def move_to(self, key: str | None) -> None:
        """What is said while somebody is away is not for them: the room may have closed meanwhile."""
        if key != self.room:
            self.exit_room()
        self.room = key
        if self.links:
            self.tell_presence()
            if key is not None:
                self._bus.subscribe(room_topic(key), self._receive)
                members.put(self._bus, key, self.id, self.nick)

    def exit_room(self) -> None:
        if self.room is not None:
            self._bus.unsubscribe(room_topic(self.room), self._receive)
            members.remove(self._bus, self.room, self.id)

    def write(self, data: bytes) -> None:
        for link in self.links:
            link.send(data)


class People:
    def __init__(self, bus: Bus) -> None:
        self.known: dict[int, Person] = {}
        self._bus = bus

    def channel(self, person: int) -> Channel:
        return Channel(self._bus, person_topic(person))

    def outdate(self, person: int) -> None:
        """Have the other servers read anew what is stored of the person."""
        self._bus.publish(OUTDATED, Outdated(str(person)))

    async def online(self, nick: str) -> int | None:
        """Whoever is connected under that nick."""
        await self._bus.catch_up()
        return next(iter(self._bus.values(ONLINE, nick_key(nick)).values()), None)

    async def may_be_online(self, nick: str) -> bool:
        """While other servers are out of reach, anybody may be."""
        return await self.online(nick) is not None or not self._bus.complete

    def room_of(self, person: int) -> str | None:
        """Of somebody who is connected to any server, the key of their room or "". Else None."""
        presence = max(_presences(self._bus, person).values(), default=None)
        return presence.room if presence and presence.connected else None

    def recall(self, row: PersonRow) -> Person:
        """The person, who need not be connected."""
        return self.known.get(row.id) or self.known.setdefault(row.id, Person(self._bus, row))

    def arrive(self, row: PersonRow, ignored: dict[int, str], link: Link) -> None:
        person = link.signed_in = self.recall(row)
        self.rename(person, row.nick)
        person.ignored = ignored
        if not person.links:
            person.take_over()
        person.links.append(link)
        person.tell_presence()
        self._bus.put(ONLINE, nick_key(person.nick), person.id)

    def depart(self, link: Link) -> None:
        person, link.signed_in = link.person, None
        person.links.remove(link)
        person.away_since = trio.current_time()
        person.tell_presence()
        if not person.links:
            person.exit_room()
            self._sign_off(person)

    def rename(self, person: Person, nick: str) -> None:
        if person.links and nick != person.nick:
            self._sign_off(person)
            self._bus.put(ONLINE, nick_key(nick), person.id)
        person.nick = nick

    def _sign_off(self, person: Person) -> None:
        """Another server may have given the nick away, to somebody who is here by now."""
        if self._bus.values(ONLINE, nick_key(person.nick)).get(self._bus.name) == person.id:
            self._bus.remove(ONLINE, nick_key(person.nick))

    def forget_absent(self, seconds: float) -> None:
        for person in list(self.known.values()):
            if not person.links and trio.current_time() - person.away_since > seconds:
                self.known.pop(person.id).unsubscribe()


def _presences(bus: Bus, person: int) -> dict[str, Presence]:
    return {server: _decode(told) for server, told in bus.values(_PRESENCES, str(person)).items()}
