"""Talking, and the commands of rooms."""

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.protocol import requests
from spieltisch.protocol.lobby import Line, RoomInfo
from spieltisch.server.accounts.accounts import Accounts
from spieltisch.server.accounts.channels import chat_frame
from spieltisch.server.accounts.people import Link, People
from spieltisch.server.lobby.arrivals import Arrivals
from spieltisch.server.lobby.chat_guard import ChatGuard
from spieltisch.server.lobby.commands.call import CommandCall, command
from spieltisch.server.lobby.rooms import Rooms
from spieltisch.server.routing import answers
from spieltisch.server.tables.talk import Talk
from spieltisch.store.people import PersonRow


class ChatCommands:
    def __init__(
        self,
        accounts: Accounts,
        people: People,
        chat_guard: ChatGuard,
        rooms: Rooms,
        talk: Talk,
        arrivals: Arrivals,
    ) -> None:
        self._accounts = accounts
        self._people = people
        self._chat_guard = chat_guard
        self._rooms = rooms
        self._talk = talk
        self._arrivals = arrivals

    async def speak(self, call: CommandCall) -> None:
        person, key = call.person, call.room()
        await self._chat_guard.check(person)
        room = await self._rooms.find(key)
        if room is None or key != person.room:
            raise Refusal("no_room")
        line = Line("room", call.rest(), person.nick, room=room.name)
        self._rooms.channel(key).publish(chat_frame(line, person.id))

    @command("t", "TEXT…")
    async def speak_at_table(self, call: CommandCall) -> None:
        person, table_id = call.person, call.table()
        await self._chat_guard.check(person)
        await self._talk.say(call.link, table_id, call.rest())

    @command("msg", "NICK TEXT…")
    async def whisper(self, call: CommandCall) -> None:
        await self._chat_guard.check(call.person)
        other = await self._accounts.named(call.words[0], online=True)
        frame = chat_frame(Line("private", call.rest(1), call.person.nick, other.nick), call.person.id)
        for person in {call.person.id, other.id}:
            self._people.channel(person).publish(frame)

    @command("join", "ROOM")
    async def join(self, call: CommandCall) -> None:
        self._chat_guard.check_pace(call.person)
        await self._rooms.join(call.person, call.words[0])

    @command("part")
    async def part(self, call: CommandCall) -> None:
        await self._rooms.part(call.person)

    @command("who")
    async def who(self, call: CommandCall) -> None:
        room = await self._rooms.of(call.person)
        call.person.notify("who", room=room.name, nicks=list((await self._rooms.members(room.key)).values()))

    @answers(requests.ListRooms)
    async def listed(self, link: Link, _: requests.ListRooms) -> list[RoomInfo]:
        return await self._rooms.listed()

    @command("rooms")
    async def rooms(self, call: CommandCall) -> None:
        call.person.notify(
            "rooms", rooms=[f"{room.name} ({room.size})" for room in await self._rooms.listed()]
        )

    @command("close")
    async def close(self, call: CommandCall) -> None:
        await self._set_closed(call, True)

    @command("open")
    async def reopen(self, call: CommandCall) -> None:
        await self._set_closed(call, False)

    async def _set_closed(self, call: CommandCall, closed: bool) -> None:
        room = await self._rooms.run_by(call.person)
        await self._rooms.set_closed(room.key, closed)
        self._rooms.channel(room.key).notify("closed" if closed else "opened", nick=call.person.nick)

    @command("invite", "NICK")
    async def invite(self, call: CommandCall) -> None:
        person = call.person
        await self._chat_guard.check(person)
        room, other = await self._rooms.of(person), await self._accounts.named(call.words[0], online=True)
        if room.closed:
            await self._rooms.admit((await self._rooms.run_by(person)).key, other.id)
        line = Line("notice", t("notice.room_invitation", nick=person.nick, room=room.name), room=room.name)
        self._people.channel(other.id).publish(chat_frame(line, person.id))
        person.notify("invited", nick=other.nick)

    @command("out", "NICK")
    async def expel(self, call: CommandCall) -> None:
        key, other = await self._member(call)
        await self._rooms.expel(key, other.id, other.nick)

    @command("su", "NICK")
    async def make_superuser(self, call: CommandCall) -> None:
        key, other = await self._member(call)
        await self._rooms.set_superuser(key, other.id)

    async def _member(self, call: CommandCall) -> tuple[str, PersonRow]:
        """The superuser's room, and whom they name in it."""
        room, other = (
            await self._rooms.run_by(call.person),
            await self._accounts.named(call.words[0], online=True),
        )
        if other.id not in await self._rooms.members(room.key):
            raise Refusal("not_here", t("error.not_here", nick=other.nick))
        return room.key, other

    @command("nick", "NICK")
    async def rename(self, call: CommandCall) -> None:
        await self._arrivals.rename(call.link, requests.Rename(call.words[0]))

    @command("ignore", "NICK")
    async def ignore(self, call: CommandCall) -> None:
        await self._accounts.set_ignoring(call.person, call.words[0], True)

    @command("unignore", "NICK")
    async def unignore(self, call: CommandCall) -> None:
        await self._accounts.set_ignoring(call.person, call.words[0], False)
