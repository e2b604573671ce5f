"""`/g` and its family: beginning, inviting, starting, moving, watching and leaving."""

from collections.abc import Sequence
from typing import Any

from spieltisch.api.errors import Refusal
from spieltisch.api.game import AnyGame, Preset
from spieltisch.api.options import describe, split_pairs
from spieltisch.api.text import Text, t
from spieltisch.protocol.requests import Open
from spieltisch.referee.inputs import Input
from spieltisch.server import picking, seating
from spieltisch.server.commands.call import Call, command
from spieltisch.server.nicks import nick_key
from spieltisch.server.people import notify
from spieltisch.server.table import Table
from spieltisch.texts import LANGUAGES, texts_of


def read_words(game: type[AnyGame], words: Sequence[str]) -> tuple[dict[str, Any], list[str]]:
    """The options that these words set, and the words that set none."""
    options: dict[str, Any] = {}
    left = []
    for word in words:
        preset: Preset | None = split_pairs([word]) if "=" in word else game.option_word(word.lower())
        if preset is None:
            left.append(word)
        elif any(options.get(name, value) != value for name, value in preset.items()):
            raise Refusal("bad_option", t("error.options_clash", word=word))
        else:
            options |= preset
    return options, left


def table_options(call: Call, name: str, words: Sequence[str]) -> dict[str, Any]:
    options, left = read_words(call.services.house.registry.find_game(name)[0], words)
    if left:
        raise Refusal("bad_option", t("error.unknown_word", word=left[0]))
    return options


def _title(call: Call, table: Table) -> str:
    game = call.services.house.registry.games.get(table.plan.game)
    return texts_of(game, call.link.language).get("title", Text(table.plan.game).readable())


@command("g", "GAME|MOVE…")
async def begin_or_move(call: Call) -> None:
    services, person = call.services, call.person
    table, room = services.tables.at(person), services.rooms.at(person)
    playing = table is not None and table.phase == "playing" and bool(table.seats_of(person.id))
    in_room = room.play if room and room.play.game and not playing else None
    if services.house.registry.knows(call.words[0]) and not (in_room and in_room.accepts(person, call.words)):
        await _begin(call)
    elif in_room:
        await call.check_voice()
        await in_room.play(person, call.words)
    elif table:
        await picking.type_move(table, person, call.words)
    else:
        services.house.registry.find_game(call.words[0])


async def _begin(call: Call) -> None:
    services, (name, *words) = call.services, call.words
    game, preset = services.house.registry.find_game(name)
    if not game.room:
        table = await services.tables.open(
            call.person, Open(name, table_options(call, name, words), access="invitation")
        )
        call.person.notify("begun" if game.seats[1] > 1 else "begun_alone", game=_title(call, table))
        return
    await call.check_voice()
    options, first = read_words(game, words)
    if (
        "language" not in preset
        and call.link.language in LANGUAGES
        and any(option.name == "language" for option in describe(game.options_type))
    ):
        options.setdefault("language", call.link.language)
    await services.rooms.of(call.person).play.start(
        call.person, *services.house.registry.choose(name, options), tuple(first)
    )


@command("gi", "NICK")
async def invite(call: Call) -> None:
    await call.check_voice()
    table, other, rooms = await call.hosted(), call.other(), call.services.rooms
    theirs, ours = rooms.at(other), rooms.at(call.person)
    if (theirs and theirs.play.game) or call.person.id in other.ignored:
        raise Refusal("busy", t("error.busy", nick=other.nick))
    if theirs is None and ours and ours.closed:
        # Somebody who is in no room will come into this one.
        ours.check_superuser(call.person)
    call.services.tables.invite(table, other)
    if theirs is None and ours:
        ours.admitted.add(other.id)
    call.person.notify("invited", nick=other.nick)


@command("ga")
async def accept(call: Call) -> None:
    services, person = call.services, call.person
    table = services.tables.invitations.get(person.id)
    if table is None:
        raise Refusal("no_invitation")
    await services.tables.sit(person, table)
    notify(table.present.values(), "accepted", nick=person.nick)
    host = services.people.known.get(table.plan.host.person or 0)
    room = services.rooms.at(host) if host else None
    if room and services.rooms.at(person) is None and (not room.closed or person.id in room.admitted):
        await services.rooms.join(person, room.name)


@command("gq")
async def quit_game(call: Call) -> None:
    services, person = call.services, call.person
    room = services.rooms.at(person)
    if table := services.tables.invitations.get(person.id):
        services.tables.uninvite(person)
        notify(table.present.values(), "declined", nick=person.nick)
    elif services.tables.at(person) is None and room and room.play.started_by(person):
        await room.play.abort()
    else:
        await services.tables.leave(person)


@command("gs")
async def start(call: Call) -> None:
    await call.services.tables.start(await call.hosted())


@command("gj", "[NICK]")
async def watch(call: Call) -> None:
    tables, person = call.services.tables, call.person
    if not call.words:
        tables.of(person).arrive(person, person.links)
        return
    row = await call.account()
    if row.table_id is None:
        raise Refusal("not_playing", t("error.not_playing", nick=row.nick))
    table = await tables.get(row.table_id)
    if table.plan.access == "link" and table is not tables.at(person):
        raise Refusal("private_table")
    await tables.watch(person, table)


@command("gw", "NICK")
async def what(call: Call) -> None:
    row, tables = await call.account(), call.services.tables
    table = tables.invitations.get(row.id) or (await tables.get(row.table_id) if row.table_id else None)
    if table is None:
        call.person.notify("idle", nick=row.nick)
        return
    doing = "is_invited" if row.id in table.invited else "plays" if table.is_seated(row.id) else "watches"
    call.person.notify(
        doing, nick=row.nick, game=_title(call, table), nicks=[chair.nick for chair in table.plan.seats]
    )


@command("gk", "NICK")
async def kick(call: Call) -> None:
    table, services = await call.hosted(), call.services
    bots = [
        seat
        for seat, chair in enumerate(table.plan.seats)
        if chair.bot and nick_key(chair.nick) == nick_key(call.words[0])
    ]
    if bots:
        return await seating.remove_bot(table, call.person, bots[0])
    row = await call.account()
    if row.id == call.person.id:
        raise Refusal("not_yourself")
    if row.id in table.invited:
        invitee = table.invited[row.id]
        services.tables.uninvite(invitee)
        return invitee.notify("uninvited", nick=call.person.nick)
    if row.table_id != table.id:
        raise Refusal("not_here", t("error.not_here", nick=row.nick))
    notify(table.present.values(), "removed", nick=row.nick)
    return await services.tables.remove(table, row.id, kicked=True)


@command("resign")
async def resign(call: Call) -> None:
    table = call.services.tables.of(call.person)
    await table.running.submit(Input("resign", seating.own_seat(table, call.person)))


@command("draw")
async def draw(call: Call) -> None:
    await seating.offer_draw(call.services.tables.of(call.person), call.person)
