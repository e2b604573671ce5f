"""How people prove who they are: guests, passwords, tokens and reset links."""

import hmac
import unicodedata
from collections.abc import Collection
from itertools import count

import argon2
import trio
from sqlite_utils import Database

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.protocol.lobby import Device
from spieltisch.protocol.requests import Hello
from spieltisch.server.allowance import Allowance
from spieltisch.server.nicks import clean_nick, nick_key, numbered
from spieltisch.server.people import Link, People, Person
from spieltisch.store import house_rules
from spieltisch.store import people as stored
from spieltisch.store.database import StoreError
from spieltisch.store.people import PersonRow
from spieltisch.store.writer import Store

PASSWORD_LENGTH = range(8, 201)


class Accounts:
    def __init__(self, store: Store, people: People, newcomers_an_hour: int) -> None:
        self._store = store
        self._people = people
        self._hasher = argon2.PasswordHasher()
        # Each hash takes 64 MiB.
        self._hashing = trio.CapacityLimiter(2)
        self._naming = trio.Lock()
        # By address too, so that nobody can lock a nick's owner out from elsewhere.
        self._for_a_nick = Allowance(5, 60)
        self._for_an_address = Allowance(60, 10)
        self._newcomers = Allowance(newcomers_an_hour, 3600 / newcomers_an_hour)

    def tidy(self) -> None:
        self._for_a_nick.tidy()
        self._for_an_address.tidy()
        self._newcomers.tidy()

    async def row(self, person: Person) -> PersonRow:
        """Read anew each time, because the command line changes roles while the server runs."""
        row = await self._store.read(lambda db: stored.by_id(db, person.id))
        if row is None:
            raise Refusal("bad_token")
        return row

    async def admit(self, hello: Hello, link: Link, address: str) -> tuple[Person, PersonRow, str]:
        """Sign somebody in, and return them with their token."""
        if hello.token is not None or hello.reset or (hello.password is not None and not hello.register):
            return await self._admit(hello, link, address)
        if not self._newcomers.take(address):
            raise Refusal("too_many_guests")
        try:
            return await self._admit(hello, link, address)
        except Exception:
            self._newcomers.give_back(address)
            raise

    async def _admit(self, hello: Hello, link: Link, address: str) -> tuple[Person, PersonRow, str]:
        hashed = proven = None
        if hello.token is None:
            if hello.register or hello.reset:
                hashed = await self._hash(hello.password or "", address)
            elif hello.password is not None:
                key = nick_key(clean_nick(hello.nick or ""))
                proven = await self._store.read(lambda db: stored.by_nick(db, key))
                await self._check_password(proven, hello.password, address)
            if hello.invitation:
                self._attempt(address)

        def sign_in(db: Database) -> tuple[PersonRow, str, dict[int, str]]:
            if hello.token is not None:
                row = stored.by_token(db, hello.token)
            elif hello.reset and hashed:
                row = self._reset(db, hello.reset, hashed)
            else:
                row = stored.by_id(db, proven.id) if proven else self._add(db, hello, hashed)
            if row is None:
                raise Refusal("bad_token")
            if row.banned:
                raise Refusal("banned")
            if row.password is None and not house_rules.load(db).guests:
                raise Refusal("no_guests")
            return row, hello.token or stored.new_token(db, row.id), stored.ignored_by(db, row.id)

        async with self._naming:
            try:
                row, token, ignored = await self._store.write(sign_in)
            except StoreError:
                if hello.token is None:
                    raise
                # Coming back stores nothing. It queues with the writes only to keep its order with a ban.
                row, token, ignored = await self._store.read(sign_in)
            link.device = stored.device_of(token)
            person = self._people.arrive(row, ignored, link)
        if hello.reset and hashed:
            self._keep_only(person, [link.device])
        return person, row, token

    async def rename(self, person: Person, typed: str) -> None:
        nick = clean_nick(typed)

        def change(db: Database) -> None:
            self._vacate(db, nick, person.id)
            stored.change(db, person.id, nick=nick, nick_key=nick_key(nick))

        async with self._naming:
            await self._store.write(change)
            self._people.rename(person, nick)
        person.describe(await self.row(person))

    async def set_password(
        self, person: Person, link: Link, password: str, old: str | None, address: str
    ) -> None:
        await self.confirm(person, old, address)
        hashed = await self._hash(password, address)
        await self._store.write(lambda db: stored.set_password(db, person.id, hashed, keep=link.device))
        self._keep_only(person, [link.device])
        person.describe(await self.row(person))

    async def confirm(self, person: Person, password: str | None, address: str) -> None:
        """Before a grave step, somebody who has a password must give it."""
        row = await self.row(person)
        if row.password is not None:
            await self._check_password(row, password or "", address)

    async def devices(self, person: Person, link: Link) -> list[Device]:
        rows = await self._store.read(lambda db: stored.devices(db, person.id))
        return [Device(name, int(created), name == link.device) for name, created in rows]

    async def revoke(self, person: Person, device: str) -> None:
        await self._store.write(lambda db: stored.revoke(db, person.id, [device]))
        self._keep_only(person, {link.device for link in person.links} - {device})

    async def delete(self, person: Person) -> None:
        await self._store.write(lambda db: stored.delete(db, person.id))
        person.lines.clear()
        for link in person.links:
            link.dismiss("deleted")

    @staticmethod
    def _keep_only(person: Person, devices: Collection[str]) -> None:
        for link in person.links:
            if link.device not in devices:
                link.dismiss("revoked")

    def _attempt(self, address: str) -> None:
        if not self._for_an_address.take(address):
            raise Refusal("too_many_attempts")

    async def _hash(self, password: str, address: str) -> str:
        if len(password) not in PASSWORD_LENGTH:
            raise Refusal(
                "weak_password", t("error.weak_password", least=PASSWORD_LENGTH[0], most=PASSWORD_LENGTH[-1])
            )
        self._attempt(address)
        return await trio.to_thread.run_sync(self._hasher.hash, _normal(password), limiter=self._hashing)

    async def _check_password(self, row: PersonRow | None, password: str, address: str) -> None:
        self._attempt(address)
        if row is None or row.password is None:
            raise Refusal("bad_password")
        if not self._for_a_nick.take((address, row.id)):
            raise Refusal("too_many_attempts")
        try:
            await trio.to_thread.run_sync(
                self._hasher.verify, row.password, _normal(password), limiter=self._hashing
            )
        except argon2.exceptions.VerificationError:
            raise Refusal("bad_password") from None
        self._for_a_nick.give_back((address, row.id))

    @staticmethod
    def _reset(db: Database, code: str, hashed: str) -> PersonRow:
        row = stored.by_reset(db, code)
        if row is None:
            raise Refusal("bad_reset")
        stored.set_password(db, row.id, hashed, keep=None)
        return row._replace(password=hashed)

    def _add(self, db: Database, hello: Hello, hashed: str | None) -> PersonRow:
        nick, code = clean_nick(hello.nick or ""), house_rules.load(db).invitation
        if code and not hmac.compare_digest(code.encode(), (hello.invitation or "").strip().encode()):
            raise Refusal("bad_invitation")
        self._vacate(db, nick)
        return stored.add(db, nick, nick_key(nick), hashed)

    def _vacate(self, db: Database, nick: str, claimant: int | None = None) -> None:
        """A guest who is away gives the nick up, and gets it back with a number."""
        holder = stored.by_nick(db, nick_key(nick))
        if holder is None or holder.id == claimant:
            return
        if holder.banned:
            raise Refusal("banned")
        if holder.password is not None:
            raise Refusal("nick_registered", t("error.nick_registered", nick=holder.nick))
        if self._people.is_online(holder.id):
            raise Refusal("nick_taken", t("error.nick_taken", nick=holder.nick))
        others = (numbered(holder.nick, number) for number in count(2))
        free = next(other for other in others if not stored.by_nick(db, nick_key(other)))
        stored.change(db, holder.id, nick=free, nick_key=nick_key(free))


def _normal(password: str) -> str:
    """Keyboards differ in how they compose an accent."""
    return unicodedata.normalize("NFC", password)
