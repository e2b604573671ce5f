"""What signing in and out, a new nick and a deleted account mean for a person's room and table."""

from spieltisch.api.errors import Refusal
from spieltisch.protocol import PROTOCOL, requests
from spieltisch.protocol.answers import check_protocol
from spieltisch.protocol.replies import Welcome
from spieltisch.server.accounts.accounts import Accounts
from spieltisch.server.accounts.people import Link, People
from spieltisch.server.lobby.rooms import Rooms
from spieltisch.server.lobby.voice import Voice
from spieltisch.server.routing import answers
from spieltisch.server.tables.attendance import Attendance
from spieltisch.server.tables.directory import Tables
from spieltisch.store.people import FORGOTTEN


class Arrivals:
    def __init__(
        self,
        accounts: Accounts,
        people: People,
        voice: Voice,
        rooms: Rooms,
        tables: Tables,
        attendance: Attendance,
    ) -> None:
        self._accounts = accounts
        self._people = people
        self._voice = voice
        self._rooms = rooms
        self._tables = tables
        self._attendance = attendance

    @answers(requests.Hello, before_hello=True)
    async def hello(self, link: Link, hello: requests.Hello) -> Welcome:
        check_protocol(hello)
        if link.signed_in:
            raise Refusal("said_hello")
        link.wants, link.language = hello.wants, hello.language
        row, token = await self._accounts.admit(hello, link)
        person = link.person
        try:
            person.describe(row)
            for line in person.lines:
                link.send(line)
            await self._rooms.connect(person, row.room)
            await self._attendance.connect(link)
        except BaseException:
            await self.sign_out(link)
            raise
        return Welcome(PROTOCOL, person.nick, token)

    async def sign_out(self, link: Link) -> None:
        if person := link.signed_in:
            self._people.depart(link)
            self._attendance.disconnect(person, link)
            await self._rooms.disconnect(person)

    @answers(requests.Rename)
    async def rename(self, link: Link, request: requests.Rename) -> str:
        person = link.person
        await self._voice.check(person)
        await self._accounts.rename(person, request.nick)
        await self._attendance.rename(person, person.nick)
        await self._rooms.rename(person)
        return person.nick

    @answers(requests.DeleteAccount)
    async def delete_account(self, link: Link, request: requests.DeleteAccount) -> None:
        person = link.person
        await self._accounts.confirm(link, request.password)
        if person.table_id:
            await self._attendance.rename(person, FORGOTTEN)
            await self._attendance.leave(link, requests.Leave(person.table_id))
        await self._attendance.decline(person)
        await self._rooms.part(person)
        await self._tables.forget(person.id)
        await self._accounts.delete(person)
