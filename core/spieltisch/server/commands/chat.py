"""Talking, and the commands of rooms."""

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.protocol.lobby import Line
from spieltisch.server.commands.call import Call, command
from spieltisch.server.people import Person, deliver, notify
from spieltisch.server.rooms import Room
from spieltisch.store import people

MOST_IGNORED = 200


async def speak(call: Call) -> None:
    await call.check_voice()
    room = call.services.rooms.of(call.person)
    deliver(Line("room", call.rest(), call.person.nick, room=room.name), room.members.values(), call.person)


@command("t", "TEXT…")
async def speak_at_table(call: Call) -> None:
    await call.check_voice()
    table = call.services.tables.of(call.person)
    deliver(Line("table", call.rest(), call.person.nick), table.present.values(), call.person)


@command("msg", "NICK TEXT…")
async def whisper(call: Call) -> None:
    await call.check_voice()
    other = call.other()
    deliver(Line("private", call.rest(1), call.person.nick, other.nick), {call.person, other}, call.person)


@command("join", "ROOM")
async def join(call: Call) -> None:
    if not call.services.chatter.take(call.person.id):
        raise Refusal("too_fast")
    await call.services.rooms.join(call.person, call.words[0])


@command("part")
async def part(call: Call) -> None:
    call.services.rooms.part(call.person)


@command("who")
async def who(call: Call) -> None:
    room = call.services.rooms.of(call.person)
    call.person.notify("who", room=room.name, nicks=[person.nick for person in room.members.values()])


@command("rooms")
async def rooms(call: Call) -> None:
    call.person.notify("rooms", rooms=[f"{room.name} ({room.size})" for room in call.services.rooms.listed()])


def _own_room(call: Call) -> Room:
    room = call.services.rooms.of(call.person)
    room.check_superuser(call.person)
    return room


def _member(call: Call, room: Room) -> Person:
    other = call.other()
    if other.id not in room.members:
        raise Refusal("not_here", t("error.not_here", nick=other.nick))
    return other


@command("close")
async def close(call: Call) -> None:
    room = _own_room(call)
    room.lock(True)
    notify(room.members.values(), "closed", nick=call.person.nick)


@command("open")
async def reopen(call: Call) -> None:
    room = _own_room(call)
    room.lock(False)
    notify(room.members.values(), "opened", nick=call.person.nick)


@command("invite", "NICK")
async def invite(call: Call) -> None:
    await call.check_voice()
    room, other = call.services.rooms.of(call.person), call.other()
    if room.closed:
        room.check_superuser(call.person)
        room.admitted.add(other.id)
    invitation = Line(
        "notice", t("notice.room_invitation", nick=call.person.nick, room=room.name), room=room.name
    )
    deliver(invitation, [other], call.person)
    call.person.notify("invited", nick=other.nick)


@command("out", "NICK")
async def expel(call: Call) -> None:
    room = _own_room(call)
    await call.services.rooms.expel(room, _member(call, room))


@command("su", "NICK")
async def make_superuser(call: Call) -> None:
    room = _own_room(call)
    room.superuser = _member(call, room)
    room.announce()


@command("nick", "NICK")
async def rename(call: Call) -> None:
    await call.check_voice()
    await call.services.rename(call.person, call.words[0])


async def _set_ignoring(call: Call, ignoring: bool) -> None:
    person, other = call.person, await call.account()
    if other.id == person.id:
        raise Refusal("not_yourself")
    if ignoring and len(person.ignored) >= MOST_IGNORED:
        raise Refusal("too_many_ignored", t("error.too_many_ignored", count=MOST_IGNORED))
    store = call.services.house.store
    await store.write(lambda db: people.ignore(db, person.id, other.id, ignoring))
    person.ignored = await store.read(lambda db: people.ignored_by(db, person.id))
    person.describe(await call.services.accounts.row(person))
    person.notify("ignoring" if ignoring else "hearing", nick=other.nick)


@command("ignore", "NICK")
async def ignore(call: Call) -> None:
    await _set_ignoring(call, True)


@command("unignore", "NICK")
async def unignore(call: Call) -> None:
    await _set_ignoring(call, False)
