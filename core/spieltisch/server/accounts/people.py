"""The people who are connected to this server, or were a moment ago."""

from collections.abc import Callable
from dataclasses import dataclass

import trio

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.bus import Bus, ChatFrame, Dismissal, Frame, Message, OwnTableFrame, RoomChange
from spieltisch.protocol.lobby import Goodbye, Me
from spieltisch.protocol.nicks import nick_key
from spieltisch.protocol.requests import ListName, Wants
from spieltisch.referee.masking import encode
from spieltisch.server.accounts.channels import Channel, Identity, person_topic, room_topic
from spieltisch.store.people import PersonRow

LINES_KEPT = 100

_ONLINE = "online"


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


class Person(Identity):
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

    def unsubscribe(self) -> None:
        self._receive(RoomChange(None))
        self._bus.unsubscribe(self._topic, self._receive)

    def _receive(self, message: Message) -> None:
        match message:
            case Frame(data):
                self._write(data)
            case ChatFrame(data, speaker, only, but):
                if speaker not in self.ignored and only in (None, self.id) and self.id not in but:
                    self.lines.append(data)
                    del self.lines[:-LINES_KEPT]
                    self._write(data)
            case OwnTableFrame(data, unless_at):
                for link in self.links:
                    if "mine" in link.follows and (unless_at is None or link.table_id != unless_at):
                        link.send(data)
            case RoomChange(key):
                self.listen_to_room(False)
                self.room = key
                self.listen_to_room(bool(self.links))
            case Dismissal(code, only, but):
                for link in self.links:
                    if only in (None, link.device) and link.device != but:
                        link.send(encode(Goodbye(code)))
                        link.hang_up()

    def listen_to_room(self, listening: bool) -> None:
        """What is said while somebody is away is not for them: the room may have closed meanwhile."""
        if self.room is not None:
            change = self._bus.subscribe if listening else self._bus.unsubscribe
            change(room_topic(self.room), self._receive)

    def _write(self, data: bytes) -> None:
        for link in self.links:
            link.send(data)


class People:
    def __init__(self, bus: Bus) -> None:
        self.known: dict[int, Person] = {}
        self._bus = bus

    def channel(self, person: int) -> Channel:
        return Channel(self._bus, person_topic(person))

    async def online(self, nick: str) -> int | None:
        """Whoever is connected under that nick."""
        await self._bus.catch_up()
        return next(iter(self._bus.values(_ONLINE, nick_key(nick)).values()), None)

    async def named(self, nick: str) -> Person:
        """Whoever is connected to this server under that nick."""
        if (person := self.known.get(await self.online(nick) or 0)) is None:
            raise Refusal("nobody", t("error.nobody", nick=nick[:40]))
        return person

    def recall(self, row: PersonRow) -> Person:
        """The person, who need not be connected."""
        return self.known.get(row.id) or self.known.setdefault(row.id, Person(self._bus, row))

    def arrive(self, row: PersonRow, ignored: dict[int, str], link: Link) -> None:
        person = link.signed_in = self.recall(row)
        self.rename(person, row.nick)
        person.ignored = ignored
        person.links.append(link)
        self._bus.put(_ONLINE, nick_key(person.nick), person.id)

    def depart(self, link: Link) -> None:
        person, link.signed_in = link.person, None
        person.links.remove(link)
        person.away_since = trio.current_time()
        if not person.links:
            person.listen_to_room(False)
            self._bus.remove(_ONLINE, nick_key(person.nick))

    def rename(self, person: Person, nick: str) -> None:
        if person.links:
            self._bus.remove(_ONLINE, nick_key(person.nick))
            self._bus.put(_ONLINE, nick_key(nick), person.id)
        person.nick = nick

    def forget_absent(self, seconds: float) -> None:
        for person in list(self.known.values()):
            if not person.links and trio.current_time() - person.away_since > seconds:
                self.known.pop(person.id).unsubscribe()
