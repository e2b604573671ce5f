"""How people prove who they are: guests, passwords, tokens and reset links."""

from typing import get_args

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.bus import Bus, Dismissal
from spieltisch.protocol import requests
from spieltisch.protocol.lobby import AboutServer, Device, Role
from spieltisch.protocol.nicks import clean_nick, nick_key
from spieltisch.protocol.requests import Hello
from spieltisch.server.accounts import admission, house_rules, tokens
from spieltisch.server.accounts.naming import Naming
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
    def __init__(self, store: Store, bus: Bus, everyone: People, newcomers_an_hour: int) -> None:
        self._store = store
        self._bus = bus
        self._people = everyone
        self._passwords = Passwords(bus)
        self._naming = Naming()
        self._newcomers = Allowance(bus, "newcomers", newcomers_an_hour, 3600 / newcomers_an_hour)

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
        if not admission.is_newcomer(hello):
            return await self._admit(hello, link)
        if not await self._newcomers.claim(link.address):
            raise Refusal("too_many_guests")
        try:
            return await self._admit(hello, link)
        except Exception:
            self._newcomers.give_back(link.address)
            raise

    async def _admit(self, hello: Hello, link: Link) -> tuple[PersonRow, str]:
        proof = await self._prove(hello, link.address)

        def sign_in(tx: Transaction, *, storing: bool = True) -> tuple[PersonRow, str, dict[int, str]]:
            row = admission.admit(tx, hello, proof, link.browser, nick_in_use=in_use)
            if link.browser and storing:
                tx.browsers.note(tokens.browser_digest(link.browser), row.id)
            return row, hello.token or tokens.new_token(tx, row.id), tx.people.ignored_by(row.id)

        async with self._naming.giving() if hello.token is None else self._naming.returning():
            in_use = await self._people.may_be_online((hello.nick or "").strip())
            try:
                row, token, ignored = await self._store.write(sign_in)
            except StoreError:
                if hello.token is None or proof.new_password:
                    raise
                # Coming back needs nothing stored. It queues with the writes to keep its order with a ban.
                row, token, ignored = await self._store.read(lambda tx: sign_in(tx, storing=False))
            link.device = tokens.device_of(tokens.digest(token))
            if hello.device_link and hello.token is None:
                self._people.channel(row.id).notify("device_linked")
            self._people.arrive(row, ignored, link)
        await self._bus.catch_up()
        if proof.new_password:
            link.person.publish(Dismissal("revoked", but=link.device))
        return row, token

    async def _prove(self, hello: Hello, address: str) -> admission.Proof:
        """The slow part of signing in, which must not hold up the store."""
        if (token := hello.token) is not None:
            if not hello.register:
                return admission.Proof()
            owner = await self._store.read(lambda tx: tx.tokens.owner(tokens.digest(token)))
            if owner is None or owner.password is not None:
                return admission.Proof()
        elif hello.device_link:
            self._passwords.count_attempt(address)
            return admission.Proof()
        elif hello.invitation:
            self._passwords.count_attempt(address)
        if hello.register or hello.reset:
            return admission.Proof(new_password=await self._passwords.hash(hello.password or "", address))
        if hello.password is None:
            return admission.Proof()
        key = nick_key(clean_nick(hello.nick or ""))
        named = await self._store.read(lambda tx: tx.people.by_nick(key))
        await self._passwords.check(named, hello.password, address)
        return admission.Proof(knows_password_of=named)

    async def rename(self, person: Person, typed: str) -> None:
        person.check_human()
        nick = clean_nick(typed)

        def change(tx: Transaction) -> None:
            admission.free_nick(tx, nick, in_use, person.id)
            tx.people.rename(person.id, nick, nick_key(nick))

        async with self._naming.giving():
            in_use = await self._people.may_be_online(nick)
            await self._store.write(change)
            self._people.rename(person, nick)
        await self.changed(person.id)

    async def changed(self, person: int) -> None:
        """The person's nick, role or list of the ignored is another now."""
        self._people.outdate(person)
        if known := self._people.known.get(person):
            known.describe(await self.row(person))

    async def set_ignoring(self, person: Person, nick: str, ignoring: bool) -> None:
        other = await self.named(nick)
        if other.id == person.id:
            raise Refusal("not_yourself")
        if ignoring and len(person.ignored) >= MOST_IGNORED:
            raise Refusal("too_many_ignored", t("error.too_many_ignored", count=MOST_IGNORED))
        await self._store.write(lambda tx: tx.people.ignore(person.id, other.id, ignoring))
        person.ignored = await self._store.read(lambda tx: tx.people.ignored_by(person.id))
        await self.changed(person.id)
        person.notify("ignoring" if ignoring else "hearing", nick=other.nick)

    async def confirm(self, link: Link, password: str | None) -> None:
        """Before a grave step, somebody who has a password must give it."""
        row = await self.row(link.person.id)
        if row.password is not None:
            await self._passwords.check(row, password or "", link.address)

    async def prepare_deletion(self, link: Link, password: str | None) -> None:
        """An operator steps down first, so that of two who go at the same moment one must stay."""
        link.person.check_human()
        await self.confirm(link, password)
        person = link.person.id

        def step_down(tx: Transaction) -> None:
            row = tx.people.by_id(person)
            if row and row.role == "operator":
                if sum(role == "operator" for _, role in tx.people.with_roles()) == 1:
                    raise Refusal("last_operator")
                tx.people.set_role(person, "player")

        await self._store.write(step_down)

    async def bots_of(self, owner: int) -> list[PersonRow]:
        return await self._store.read(lambda tx: tx.people.bots_of(owner))

    async def shut_out(self, person: Person) -> None:
        """Before a bot account is deleted, so that it takes no new seat meanwhile."""
        await self._store.write(lambda tx: tokens.revoke(tx, person.id, lambda _: True))
        person.publish(Dismissal("deleted"))

    async def delete(self, person: Person) -> None:
        await self._store.write(lambda tx: tx.people.delete(person.id))
        person.publish(Dismissal("deleted"))
        for other in self._people.known.values():
            other.ignored.pop(person.id, None)

    @answers(requests.About, before_hello=True)
    async def about(self, link: Link, _: requests.About) -> AboutServer:
        rules = await self._store.read(house_rules.load)
        return AboutServer(
            bool(rules.invitation),
            not rules.guests,
            not rules.spectators,
            rules.imprint,
            rules.privacy,
            not rules.tournaments,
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
