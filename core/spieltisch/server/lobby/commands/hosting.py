"""The commands of a table's host, and of a club evening's organiser."""

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.protocol import requests
from spieltisch.protocol.nicks import nick_key
from spieltisch.protocol.requests import LONGEST_CLOCK
from spieltisch.server.accounts.accounts import Accounts
from spieltisch.server.accounts.people import People, Person
from spieltisch.server.lobby.chat_guard import ChatGuard
from spieltisch.server.lobby.commands.call import CommandCall, command
from spieltisch.server.lobby.rooms import Rooms
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.hosting import Hosting
from spieltisch.server.tables.starting import Starting
from spieltisch.store.tables import Chair


class HostCommands:
    def __init__(
        self,
        accounts: Accounts,
        people: People,
        chat_guard: ChatGuard,
        rooms: Rooms,
        tables: Tables,
        hosting: Hosting,
        starting: Starting,
    ) -> None:
        self._accounts = accounts
        self._people = people
        self._chat_guard = chat_guard
        self._rooms = rooms
        self._tables = tables
        self._hosting = hosting
        self._starting = starting

    async def _hosted(self, call: CommandCall) -> str:
        (await self._tables.peek(call.table())).check_host(call.person)
        return call.table()

    async def _in_charge(self, call: CommandCall) -> Person:
        """An operator may step in, so the role is read anew."""
        await self._accounts.has_role(call.person, "operator")
        return call.person

    @command("gi", "NICK")
    async def invite(self, call: CommandCall) -> None:
        await self._chat_guard.check(call.person)
        table, other = await self._hosted(call), await self._accounts.named(call.words[0])
        # Somebody who is connected and in no room will come into this one.
        roomless = self._people.room_of(other.id) == ""
        ours = await self._rooms.find(call.person.room) if roomless else None
        if ours and ours.closed:
            await self._rooms.run_by(call.person)
        await self._tables.run(table, self._hosting.invite, call.person, other.id, other.nick, other.banned)
        if ours and ours.closed:
            await self._rooms.admit(ours.key, other.id)
        call.person.notify("invited", nick=other.nick)

    @command("gs")
    async def start(self, call: CommandCall) -> None:
        await self._starting.start(call.link, requests.Start(call.table()))

    @command("rematch", "[no]")
    async def rematch(self, call: CommandCall) -> None:
        await self._starting.rematch(call.link, requests.Rematch(call.table(), call.says_no("rematch")))

    @command("gk", "NICK")
    async def remove(self, call: CommandCall) -> None:
        table, key = await self._tables.peek(call.table()), nick_key(call.words[0])
        for seat, chair in enumerate(table.row.seats):
            if chair.bot and nick_key(chair.nick) == key:
                return await self._hosting.remove_bot(call.link, requests.RemoveBot(table.id, seat))
        person, other = await self._in_charge(call), await self._accounts.named(call.words[0])
        was_here = other.table_id == table.id
        return await self._tables.run(table.id, self._hosting.remove, person, other.id, other.nick, was_here)

    @command("bot", "[LEVEL]")
    async def add_bot(self, call: CommandCall) -> None:
        await self._hosting.add_bot(call.link, requests.AddBot(call.table(), call.rest().lower()))

    @command("clock", "SECONDS")
    async def set_clock(self, call: CommandCall) -> None:
        await self._hosting.configure(
            call.link, requests.Configure(call.table(), seconds=call.number(0, 0, LONGEST_CLOCK))
        )

    @command("bank", "SECONDS [INCREMENT]")
    async def set_bank(self, call: CommandCall) -> None:
        bank, increment = (
            call.number(0, 0, LONGEST_CLOCK),
            call.number(1, 0, LONGEST_CLOCK) if call.words[1:] else 0,
        )
        await self._hosting.configure(
            call.link, requests.Configure(call.table(), bank=bank, increment=increment)
        )

    @command("leavers", "forfeit|bot|hold")
    async def set_leavers(self, call: CommandCall) -> None:
        match call.words[0].lower():
            case "forfeit" | "bot" | "hold" as rule:
                await self._hosting.configure(call.link, requests.Configure(call.table(), on_leave=rule))
            case _:
                raise Refusal("usage", t("error.usage", usage="/leavers forfeit|bot|hold"))

    @command("host", "NICK")
    async def hand_over(self, call: CommandCall) -> None:
        table, heir = await self._hosted(call), await self._accounts.named(call.words[0], online=True)
        await self._tables.run(table, self._hosting.hand_over, call.person, Chair(heir.nick, heir.id))

    @command("pause")
    async def pause(self, call: CommandCall) -> None:
        await self._tables.run(call.table(), self._hosting.pause, await self._in_charge(call), True)

    @command("resume")
    async def resume(self, call: CommandCall) -> None:
        await self._tables.run(call.table(), self._hosting.pause, await self._in_charge(call), False)

    @command("seat", "NICK")
    async def seat(self, call: CommandCall) -> None:
        table, other = await self._hosted(call), await self._accounts.named(call.words[0], online=True)
        await self._hosting.seat(table, call.person, self._people.recall(other))

    @command("end")
    async def end(self, call: CommandCall) -> None:
        await self._tables.run(call.table(), self._hosting.end, await self._in_charge(call))
