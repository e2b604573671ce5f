"""Who is connected, and how they prove who they are."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

import trio
from sqlite_utils import Database

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.protocol.replies import Reply
from spieltisch.referee.masking import encode
from spieltisch.server.nicks import clean_nick, nick_key, numbered
from spieltisch.store import people as stored
from spieltisch.store.writer import Store
from spieltisch.table.audience import Onlooker, Wants


@dataclass(eq=False)
class Link:
    """One connection of a person."""

    send: Callable[[bytes], None]
    wants: Wants
    onlooker: Onlooker | None = None


@dataclass(eq=False)
class Person:
    id: int
    nick: str
    table_id: str | None
    links: list[Link] = field(default_factory=list)
    moving: trio.Lock = field(default_factory=trio.Lock)
    """Held while the person changes tables."""

    def send(self, reply: Reply) -> None:
        frame = encode(reply)
        for link in self.links:
            link.send(frame)


class People:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.online: dict[int, Person] = {}
        self._naming = trio.Lock()

    async def admit(self, link: Link, nick: str | None, token: str | None) -> tuple[Person, str]:
        """The person of the token, or else a new guest, with their token."""
        async with self._naming:
            if token is not None:
                row = await self._store.write(lambda db: stored.by_token(db, token))
                if row is None:
                    raise Refusal("bad_token")
            else:
                name, token = clean_nick(nick or ""), secrets.token_urlsafe(24)
                row = await self._store.write(lambda db: self._add_guest(db, name, token))
            person = self.online.setdefault(row.id, Person(row.id, row.nick, row.table_id))
            person.links.append(link)
        return person, token

    def dismiss(self, person: Person, link: Link) -> None:
        person.links.remove(link)
        if not person.links:
            del self.online[person.id]

    async def rename(self, person: Person, typed: str) -> None:
        nick = clean_nick(typed)

        def change(db: Database) -> None:
            self._vacate(db, nick, person.id)
            stored.rename(db, person.id, nick, nick_key(nick))

        async with self._naming:
            await self._store.write(change)
            person.nick = nick

    def _add_guest(self, db: Database, nick: str, token: str) -> stored.PersonRow:
        self._vacate(db, nick)
        row = stored.add(db, nick, nick_key(nick))
        stored.add_token(db, row.id, token)
        return row

    def _vacate(self, db: Database, nick: str, claimant: int | None = None) -> None:
        """A guest who is away gives the nick up, and gets it back with a number."""
        holder = stored.by_nick(db, nick_key(nick))
        if holder is None or holder.id == claimant:
            return
        if holder.id in self.online:
            raise Refusal("nick_taken", t("error.nick_taken", nick=holder.nick))
        others = (numbered(holder.nick, number) for number in count(2))
        free = next(other for other in others if not stored.by_nick(db, nick_key(other)))
        stored.rename(db, holder.id, free, nick_key(free))
