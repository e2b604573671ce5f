"""What signing in and out, a new nick and a deleted account mean for a person's room and table."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from spieltisch.api.errors import Refusal
from spieltisch.protocol import PROTOCOL, requests
from spieltisch.protocol.answers import check_protocol
from spieltisch.protocol.replies import Welcome
from spieltisch.referee.masking import encode
from spieltisch.server.accounts.accounts import Accounts
from spieltisch.server.accounts.people import Link, People, Person
from spieltisch.server.lobby.chat_guard import ChatGuard
from spieltisch.server.lobby.rechecks import Rechecks
from spieltisch.server.lobby.rooms import Rooms
from spieltisch.server.routing import answers
from spieltisch.server.tables.attendance import Attendance
from spieltisch.server.tables.dissolving import Dissolving
from spieltisch.server.tables.invitations import Invitations
from spieltisch.server.tables.looking import Looking
from spieltisch.store import StoreError
from spieltisch.store.people import FORGOTTEN, PersonRow


class LinkWatcher(Protocol):
    """A part that keeps something for each connection."""

    async def connect(self, link: Link) -> None:
        """It has signed in."""

    async def disconnect(self, link: Link) -> None:
        """It has closed, and need not have signed in."""


class Arrivals:
    def __init__(
        self,
        accounts: Accounts,
        people: People,
        chat_guard: ChatGuard,
        rooms: Rooms,
        dissolving: Dissolving,
        attendance: Attendance,
        looking: Looking,
        invitations: Invitations,
        rechecks: Rechecks,
        watchers: Sequence[LinkWatcher],
        site_name: str,
    ) -> None:
        self._accounts = accounts
        self._people = people
        self._chat_guard = chat_guard
        self._rooms = rooms
        self._dissolving = dissolving
        self._attendance = attendance
        self._looking = looking
        self._invitations = invitations
        self._rechecks = rechecks
        self._watchers = watchers
        self._site_name = site_name

    @answers(requests.Hello, before_hello=True)
    async def hello(self, link: Link, hello: requests.Hello) -> Welcome:
        check_protocol(hello)
        if link.signed_in:
            raise Refusal("said_hello")
        link.wants, link.language, link.hidden = hello.wants, hello.language, hello.hidden
        row, token = await self._accounts.admit(hello, link)
        person = link.person
        try:
            person.describe(row)
            for line in person.lines:
                link.send(line)
            await self._rooms.connect(person, row.room)
            with suppress(StoreError):
                # A guest who was away may have got another nick meanwhile.
                await self._attendance.rename(person.id, person.nick)
            await self._looking.connect(link, hello.table, row.table_id)
            link.send(encode(await self._invitations.of(person.id)))
            for watcher in self._watchers:
                await watcher.connect(link)
        except BaseException:
            await self.sign_out(link)
            raise
        # Another server may have banned or renamed them before this one listened.
        self._rechecks.recheck(person.id)
        return Welcome(PROTOCOL, person.nick, token, self._site_name)

    async def sign_out(self, link: Link) -> None:
        if person := link.signed_in:
            self._people.depart(link)
            self._looking.disconnect(person, link)
            await self._rooms.disconnect(person)
        for watcher in self._watchers:
            await watcher.disconnect(link)

    @answers(requests.Rename)
    async def rename(self, link: Link, request: requests.Rename) -> str:
        person = link.person
        await self._chat_guard.check(person)
        await self._accounts.rename(person, request.nick)
        await self._attendance.rename(person.id, person.nick)
        await self._looking.show_nick(link)
        await self._rooms.rename(person)
        return person.nick

    @answers(requests.DeleteAccount)
    async def delete_account(self, link: Link, request: requests.DeleteAccount) -> None:
        person = link.person
        await self._accounts.prepare_deletion(link, request.password)
        for bot in await self._accounts.bots_of(person.id):
            await self.delete_bot(bot)
        await self._delete(person)

    async def delete_bot(self, row: PersonRow) -> None:
        bot = self._people.recall(row)
        await self._accounts.shut_out(bot)
        await self._delete(bot)

    async def _delete(self, person: Person) -> None:
        await self._attendance.rename(person.id, FORGOTTEN)
        await self._attendance.leave_all(person.id)
        await self._rooms.part(person)
        await self._dissolving.forget(person.id)
        await self._accounts.delete(person)
