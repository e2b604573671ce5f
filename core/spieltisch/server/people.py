"""The people who are connected, or were a moment ago."""

import secrets
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal

import trio
from msgspec.structs import replace

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.protocol.lobby import Goodbye, Line, Me
from spieltisch.protocol.replies import Reply
from spieltisch.referee.masking import encode
from spieltisch.server.hosting.audience import Onlooker, Wants
from spieltisch.server.nicks import nick_key
from spieltisch.store.people import PersonRow

LINES_KEPT = 100

_RUN = secrets.token_hex(3)
_line_numbers = count()


@dataclass(eq=False)
class Link:
    """One connection of a person."""

    send: Callable[[bytes], None]
    show: Callable[[bytes], None]
    """As `send`, for the states of a match."""
    hang_up: Callable[[], None]
    wants: Wants = "scene"
    language: str = "en"
    device: str = ""
    address: str = ""
    onlooker: Onlooker | None = None

    def dismiss(self, code: Literal["kicked", "banned", "revoked", "deleted"]) -> None:
        self.send(encode(Goodbye(code)))
        self.hang_up()


@dataclass(eq=False)
class Person:
    id: int
    nick: str
    table_id: str | None
    ignored: dict[int, str]
    room: str | None = None
    """The key of the person's room."""
    links: list[Link] = field(default_factory=list)
    lines: list[bytes] = field(default_factory=list)
    """What the person was told last, for a reload. Chat is never stored."""
    address: str = ""
    """That of their latest connection, as the limits count it."""
    away_since: float = 0
    moving: trio.Lock = field(default_factory=trio.Lock)
    """Held while the person changes tables."""

    def away_for(self, seconds: float) -> bool:
        return not self.links and trio.current_time() - self.away_since > seconds

    def send(self, reply: Reply) -> None:
        self.send_frame(encode(reply))

    def send_frame(self, frame: bytes) -> None:
        for link in self.links:
            link.send(frame)

    def describe(self, row: PersonRow) -> None:
        self.send(Me(self.nick, row.role, row.password is not None, tuple(self.ignored.values())))

    def notify(self, key: str, /, **args: Any) -> None:
        notify([self], key, **args)


def deliver(line: Line, people: Iterable[Person], speaker: Person | None = None) -> None:
    """Give a line to all of these who do not ignore its speaker."""
    frame = encode(replace(line, at=int(time.time()), number=f"{_RUN}{next(_line_numbers):x}"))
    for person in people:
        if speaker is None or speaker.id not in person.ignored:
            person.lines.append(frame)
            del person.lines[:-LINES_KEPT]
            person.send_frame(frame)


def notify(people: Iterable[Person], key: str, /, **args: Any) -> None:
    deliver(Line("notice", t(f"notice.{key}", **args)), people)


class People:
    def __init__(self) -> None:
        self.known: dict[int, Person] = {}
        self._by_nick: dict[str, Person] = {}

    def is_online(self, person: int) -> bool:
        return person in self.known and bool(self.known[person].links)

    def named(self, nick: str) -> Person:
        """Whoever is connected under that nick."""
        person = self._by_nick.get(nick_key(nick))
        if person is None or not person.links:
            raise Refusal("nobody", t("error.nobody", nick=nick[:40]))
        return person

    def arrive(self, row: PersonRow, ignored: dict[int, str], link: Link) -> Person:
        person = self.known.setdefault(row.id, Person(row.id, row.nick, row.table_id, ignored))
        self.rename(person, row.nick)
        person.links.append(link)
        person.address = link.address
        return person

    def depart(self, person: Person, link: Link) -> None:
        person.links.remove(link)
        person.away_since = trio.current_time()

    def rename(self, person: Person, nick: str) -> None:
        self._release_nick(person)
        person.nick = nick
        self._by_nick[nick_key(nick)] = person

    def forget_absent(self, seconds: float) -> None:
        for person in list(self.known.values()):
            if person.away_for(seconds):
                del self.known[person.id]
                self._release_nick(person)

    def _release_nick(self, person: Person) -> None:
        if self._by_nick.get(nick_key(person.nick)) is person:
            del self._by_nick[nick_key(person.nick)]
