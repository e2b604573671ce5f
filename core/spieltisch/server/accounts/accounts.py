"""How people prove who they are: guests, passwords, tokens and reset links."""

import hmac
from itertools import count
from typing import get_args

import trio

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.bus import Dismissal
from spieltisch.protocol import requests
from spieltisch.protocol.lobby import AboutServer, Device, Role
from spieltisch.protocol.nicks import clean_nick, nick_key, numbered
from spieltisch.protocol.requests import Hello
from spieltisch.server.accounts import house_rules, tokens
from spieltisch.server.accounts.passwords import Passwords
from spieltisch.server.accounts.people import Link, People, Person
from spieltisch.server.allowance import Allowance
from spieltisch.server.routing import answers
from spieltisch.store import Store, StoreError, Transaction
from spieltisch.store.people import PersonRow

MOST_IGNORED = 200
ROLES: tuple[Role, ...] = get_args(Role)
"""Each may do all that those before it may."""


class Accounts:
    def __init__(self, store: Store, everyone: People, newcomers_an_hour: int) -> None:
        self._store = store
        self._people = everyone
        self._passwords = Passwords()
        self._naming = trio.Lock()
        """Held from the look at who is online under a nick until that nick is given."""
        self._newcomers = Allowance(newcomers_an_hour, 3600 / newcomers_an_hour)

    def tidy(self) -> None:
        self._passwords.tidy()
        self._newcomers.tidy()

    async def row(self, person: int) -> PersonRow:
        """Read anew each time, because the command line changes roles while the server runs."""
        row = await self._store.read(lambda tx: tx.people.by_id(person))
        if row is None:
            raise Refusal("bad_token")
        return row

    async def named(self, nick: str, *, online: bool = False) -> PersonRow:
        if online and await self._people.online(nick) is None:
            raise Refusal("nobody", t("error.nobody", nick=nick[:40]))
        row = await self._store.read(lambda tx: tx.people.by_nick(nick_key(nick)))
        if row is None or not row.nick:
            raise Refusal("unknown_nick", t("error.unknown_nick", nick=nick[:40]))
        return row

    async def has_role(self, person: Person, role: Role) -> bool:
        if role != "player":
            person.role = (await self.row(person.id)).role
        return ROLES.index(person.role) >= ROLES.index(role)

    async def check_role(self, person: Person, role: Role) -> None:
        if not await self.has_role(person, role):
            raise Refusal(f"not_{role}")

    async def admit(self, hello: Hello, link: Link) -> tuple[PersonRow, str]:
        """Sign somebody in on this connection, and return them with their token."""
        if hello.token is not None or hello.reset or (hello.password is not None and not hello.register):
            return await self._admit(hello, link)
        if not self._newcomers.take(link.address):
            raise Refusal("too_many_guests")
        try:
            return await self._admit(hello, link)
        except Exception:
            self._newcomers.give_back(link.address)
            raise

    async def _admit(self, hello: Hello, link: Link) -> tuple[PersonRow, str]:
        hashed = proven = None
        if hello.token is None:
            if hello.register or hello.reset:
                hashed = await self._passwords.hash(hello.password or "", link.address)
            elif hello.password is not None:
                key = nick_key(clean_nick(hello.nick or ""))
                proven = await self._store.read(lambda tx: tx.people.by_nick(key))
                await self._passwords.check(proven, hello.password, link.address)
            if hello.invitation:
                self._passwords.count_attempt(link.address)

        def sign_in(tx: Transaction, *, storing: bool = True) -> tuple[PersonRow, str, dict[int, str]]:
            if hello.token is not None:
                row = tx.tokens.owner(tokens.digest(hello.token))
            elif hello.reset and hashed:
                row = _reset(tx, hello.reset, hashed)
            else:
                row = tx.people.by_id(proven.id) if proven else _add(tx, hello, hashed, link.browser, in_use)
            if row is None:
                raise Refusal("bad_token")
            if row.banned:
                raise Refusal("banned")
            if row.password is None and not house_rules.load(tx).guests:
                raise Refusal("no_guests")
            if link.browser and storing:
                tx.browsers.note(tokens.browser_digest(link.browser), row.id)
            return row, hello.token or tokens.new_token(tx, row.id), tx.people.ignored_by(row.id)

        async with self._naming:
            in_use = await self._people.online((hello.nick or "").strip()) is not None
            try:
                row, token, ignored = await self._store.write(sign_in)
            except StoreError:
                if hello.token is None:
                    raise
                # Coming back needs nothing stored. It queues with the writes to keep its order with a ban.
                row, token, ignored = await self._store.read(lambda tx: sign_in(tx, storing=False))
            link.device = tokens.device_of(tokens.digest(token))
            self._people.arrive(row, ignored, link)
        if hello.reset and hashed:
            link.person.publish(Dismissal("revoked", but=link.device))
        return row, token

    async def rename(self, person: Person, typed: str) -> None:
        nick = clean_nick(typed)

        def change(tx: Transaction) -> None:
            _free_nick(tx, nick, in_use, person.id)
            tx.people.rename(person.id, nick, nick_key(nick))

        async with self._naming:
            in_use = await self._people.online(nick) is not None
            await self._store.write(change)
            self._people.rename(person, nick)
        person.describe(await self.row(person.id))

    async def set_ignoring(self, person: Person, nick: str, ignoring: bool) -> None:
        other = await self.named(nick)
        if other.id == person.id:
            raise Refusal("not_yourself")
        if ignoring and len(person.ignored) >= MOST_IGNORED:
            raise Refusal("too_many_ignored", t("error.too_many_ignored", count=MOST_IGNORED))
        await self._store.write(lambda tx: tx.people.ignore(person.id, other.id, ignoring))
        person.ignored = await self._store.read(lambda tx: tx.people.ignored_by(person.id))
        person.describe(await self.row(person.id))
        person.notify("ignoring" if ignoring else "hearing", nick=other.nick)

    async def confirm(self, link: Link, password: str | None) -> None:
        """Before a grave step, somebody who has a password must give it."""
        row = await self.row(link.person.id)
        if row.password is not None:
            await self._passwords.check(row, password or "", link.address)

    async def delete(self, person: Person) -> None:
        await self._store.write(lambda tx: tx.people.delete(person.id))
        person.lines.clear()
        person.publish(Dismissal("deleted"))
        for other in self._people.known.values():
            other.ignored.pop(person.id, None)

    @answers(requests.About, before_hello=True)
    async def about(self, link: Link, _: requests.About) -> AboutServer:
        rules = await self._store.read(house_rules.load)
        return AboutServer(
            bool(rules.invitation), not rules.guests, not rules.spectators, rules.imprint, rules.privacy
        )

    @answers(requests.SetPassword)
    async def set_password(self, link: Link, request: requests.SetPassword) -> None:
        person = link.person
        await self.confirm(link, request.old)
        hashed = await self._passwords.hash(request.password, link.address)
        await self._store.write(lambda tx: tokens.set_password(tx, person.id, hashed, keep=link.device))
        person.publish(Dismissal("revoked", but=link.device))
        person.describe(await self.row(person.id))

    @answers(requests.Devices)
    async def devices(self, link: Link, _: requests.Devices) -> list[Device]:
        rows = await self._store.read(lambda tx: tx.tokens.of_person(link.person.id))
        named = ((tokens.device_of(digest), created) for digest, created in rows)
        return [Device(name, int(created), name == link.device) for name, created in named]

    @answers(requests.Revoke)
    async def revoke(self, link: Link, request: requests.Revoke) -> None:
        person, device = link.person, request.device or link.device
        await self._store.write(lambda tx: tokens.revoke(tx, person.id, lambda name: name == device))
        person.publish(Dismissal("revoked", only=device))


def _reset(tx: Transaction, code: str, hashed: str) -> PersonRow:
    row = tx.tokens.reset_owner(tokens.digest(code))
    if row is None:
        raise Refusal("bad_reset")
    tokens.set_password(tx, row.id, hashed, keep=None)
    return row._replace(password=hashed)


def _add(tx: Transaction, hello: Hello, hashed: str | None, browser: str, nick_in_use: bool) -> PersonRow:
    """A newcomer takes on the mute and the ban of whoever has used their browser."""
    nick, code = clean_nick(hello.nick or ""), house_rules.load(tx).invitation
    if code and not hmac.compare_digest(code.encode(), (hello.invitation or "").strip().encode()):
        raise Refusal("bad_invitation")
    muted_until, banned = tx.browsers.sanctions(tokens.browser_digest(browser)) if browser else (0, False)
    if banned:
        raise Refusal("banned")
    _free_nick(tx, nick, nick_in_use)
    row = tx.people.add(nick, nick_key(nick), hashed)
    if muted_until:
        tx.people.set_muted(row.id, muted_until)
    return row


def _free_nick(tx: Transaction, nick: str, in_use: bool, claimant: int | None = None) -> None:
    """A guest who is away gives the nick up, and gets it back with a number."""
    holder = tx.people.by_nick(nick_key(nick))
    if holder is None or holder.id == claimant:
        return
    if holder.banned:
        raise Refusal("banned")
    if holder.password is not None:
        raise Refusal("nick_registered", t("error.nick_registered", nick=holder.nick))
    if in_use:
        raise Refusal("nick_taken", t("error.nick_taken", nick=holder.nick))
    others = (numbered(holder.nick, number) for number in count(2))
    free = next(other for other in others if not tx.people.by_nick(nick_key(other)))
    tx.people.rename(holder.id, free, nick_key(free))
