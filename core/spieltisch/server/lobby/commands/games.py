"""`/g` and its family: beginning, moving, answering an invitation, watching and leaving."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from spieltisch.api.errors import Refusal
from spieltisch.api.game import AnyGame, Preset
from spieltisch.api.options import describe, join_quoted, split_pairs
from spieltisch.api.text import Text, t
from spieltisch.languages import related
from spieltisch.protocol import requests
from spieltisch.protocol.nicks import nick_key
from spieltisch.registry import Registry
from spieltisch.server.accounts.accounts import Accounts
from spieltisch.server.accounts.channels import Somebody
from spieltisch.server.accounts.people import People
from spieltisch.server.lobby.chat_guard import ChatGuard
from spieltisch.server.lobby.commands.call import CommandCall, command
from spieltisch.server.lobby.rooms import Rooms
from spieltisch.server.routing import table_work
from spieltisch.server.tables.assisting import Assisting
from spieltisch.server.tables.attendance import Attendance
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.invitations import Invitations
from spieltisch.server.tables.listing import Listing
from spieltisch.server.tables.playing import Playing
from spieltisch.server.tables.table import Table


def _read_words(game: type[AnyGame], words: Sequence[str]) -> tuple[dict[str, Any], list[str]]:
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


def options_in(game: type[AnyGame], words: Sequence[str]) -> dict[str, Any]:
    """The options that these words set. Each must set one."""
    options, left = _read_words(game, words)
    if left:
        raise Refusal("bad_option", t("error.unknown_word", word=left[0]))
    return options


def _in_view(call: CommandCall) -> list[str]:
    return [call.link.table_id] if call.link.table_id else []


class GameCommands:
    def __init__(
        self,
        registry: Registry,
        accounts: Accounts,
        people: People,
        chat_guard: ChatGuard,
        rooms: Rooms,
        tables: Tables,
        attendance: Attendance,
        invitations: Invitations,
        playing: Playing,
        assisting: Assisting,
        listing: Listing,
    ) -> None:
        self._registry = registry
        self._accounts = accounts
        self._people = people
        self._chat_guard = chat_guard
        self._rooms = rooms
        self._tables = tables
        self._attendance = attendance
        self._invitations = invitations
        self._playing = playing
        self._assisting = assisting
        self._listing = listing

    @command("g", "GAME|MOVE…")
    async def begin_or_move(self, call: CommandCall) -> None:
        if not self._registry.knows(call.words[0]):
            await self.move(call)
        elif await self._is_move(call):
            raise Refusal("game_or_move", t("error.game_or_move", words=call.rest()))
        else:
            await self.begin(call)

    async def _room_in_play(self, call: CommandCall) -> str | None:
        """The person's room, if a typed move is for its game and not for a match in view."""
        person = call.person
        if not self._rooms.games.current(person.room):
            return None
        playing = await self._tables.ask(_in_view(call), self._playing.is_played_by, person.id)
        return None if any(playing.values()) else person.room

    async def _is_move(self, call: CommandCall) -> bool:
        if room := await self._room_in_play(call):
            return await self._rooms.games.accepts(room, call.person.id, call.words)
        accepted = await self._tables.ask(_in_view(call), self._playing.accepts, call.person.id, call.words)
        return any(accepted.values())

    @command("move", "MOVE…")
    async def move(self, call: CommandCall) -> None:
        if call.table_id not in (None, call.link.table_id):
            raise Refusal("no_table")
        if await self._room_in_play(call):
            await self._chat_guard.check(call.person)
            await self._rooms.games.play(call.room(), call.person, call.words)
        elif table_id := call.link.table_id:
            await self._tables.run(table_id, self._playing.type_move, call.person, call.words)
        else:
            self._registry.find_game(call.words[0])
            raise Refusal("no_table")

    @command("new", "GAME [OPTION…]")
    async def begin(self, call: CommandCall) -> None:
        name, *words = call.words
        game, preset = self._registry.find_game(name)
        if not game.room:
            await self._attendance.open(
                call.link, requests.Open(name, options_in(game, join_quoted(words)), access="invitation")
            )
            call.person.notify(
                "begun" if game.seats[1] > 1 else "begun_alone", game=self._title(call, game.id)
            )
            return
        await self._chat_guard.check(call.person)
        options, first = _read_words(game, join_quoted(words))
        offered = next((one.choices for one in describe(game.options_type) if one.name == "language"), None)
        if "language" not in preset and (spoken := related(call.link.language, map(str, offered or ()))):
            options.setdefault("language", spoken[0])
        await self._rooms.games.start(
            call.room(), call.person, *self._registry.choose(name, options), tuple(first)
        )

    def _title(self, call: CommandCall, game: str) -> str:
        texts = self._registry.translations.texts_of(self._registry.games.get(game), call.link.language)
        return texts.get("title", Text(game).readable())

    @command("ga", "[NICK]")
    async def accept(self, call: CommandCall) -> None:
        person, table_id = call.person, await self._invitation(call)
        await self._attendance.sit(call.link, requests.Sit(table_id))
        present_host = await self._tables.call(table_id, self._tell_accepted, person)
        if person.room is None and (room := await self._rooms.find(self._people.room_of(present_host or 0))):
            with suppress(Refusal):
                await self._rooms.join(person, room.name)

    @table_work
    async def _tell_accepted(self, table: Table, person: Somebody) -> int | None:
        """It gives the host, if they are there."""
        table.notify("accepted", nick=person.nick)
        return host if (host := table.row.host.person) in table.present else None

    async def _invitation(self, call: CommandCall) -> str:
        """The table of the latest one, from the host who is named, if any."""
        for invitation in reversed((await self._invitations.of(call.person.id)).invitations):
            if not call.words or nick_key(invitation.host) == nick_key(call.words[0]):
                return invitation.table
        raise Refusal("no_invitation")

    @command("gq", "[NICK]")
    async def decline_or_leave(self, call: CommandCall) -> None:
        invitation = (await self._invitations.of(call.person.id)).invitation
        table = await self._tables.peek(call.link.table_id) if call.link.table_id else None
        if not (call.words or invitation):
            await self.leave(call)
        elif invitation and not call.words and table and table.phase in ("open", "playing"):
            raise Refusal("decline_or_leave", t("error.decline_or_leave", nick=invitation.host))
        else:
            await self._attendance.decline(call.link, requests.Decline(await self._invitation(call)))

    @command("leave")
    async def leave(self, call: CommandCall) -> None:
        person = call.person
        at_table = call.table_id or call.link.table_id
        if not at_table and await self._rooms.games.started_by(person.room, person.id):
            await self._rooms.games.abort(call.room())
        else:
            await self._attendance.leave(call.link, requests.Leave(call.table()))

    @command("gj", "[NICK]")
    async def watch(self, call: CommandCall) -> None:
        if not call.words:
            own = call.link.table_id or next((one.id for one in await self._listing.mine(call.link)), None)
            if own is None:
                raise Refusal("no_table")
            await self._attendance.watch(call.link, requests.Watch(own))
            return
        other = await self._accounts.named(call.words[0])
        if other.table_id is None:
            raise Refusal("not_playing", t("error.not_playing", nick=other.nick))
        table = await self._tables.peek(other.table_id)
        if any(await self._tables.ask_peeked([table], self._is_private, call.person.id)):
            raise Refusal("private_table")
        await self._attendance.watch(call.link, requests.Watch(other.table_id))

    @table_work
    def _is_private(self, table: Table, person: int) -> bool:
        return table.row.access == "link" and not table.involves(person)

    @command("mine")
    async def list_own(self, call: CommandCall) -> None:
        own = await self._listing.mine(call.link)
        for table in own:
            key, nicks = "own_waits" if table.waits else "own", [seat.nick for seat in table.seats]
            call.person.notify(key, id=table.id, game=self._title(call, table.game), nicks=nicks)
        if not own:
            call.person.notify("idle", nick=call.person.nick)

    @command("at", "TABLE")
    async def visit(self, call: CommandCall) -> None:
        await self._attendance.watch(call.link, requests.Watch(call.words[0]))

    @command("gw", "NICK")
    async def what(self, call: CommandCall) -> None:
        other = await self._accounts.named(call.words[0])
        if other.owner is not None:
            call.person.notify(
                "bot_owner", nick=other.nick, owner=(await self._accounts.row(other.owner)).nick
            )
        invitation = None if other.table_id else (await self._invitations.of(other.id)).invitation
        if (table_id := invitation.table if invitation else other.table_id) is None:
            call.person.notify("idle", nick=other.nick)
            return
        table = await self._tables.peek(table_id)
        doing = "is_invited" if invitation else "plays" if table.is_seated(other.id) else "watches"
        nicks = [chair.nick for chair in table.row.seats]
        call.person.notify(doing, nick=other.nick, game=self._title(call, table.row.game), nicks=nicks)

    @command("resign")
    async def resign(self, call: CommandCall) -> None:
        await self._tables.run(call.table(), self._playing.resign, call.person.id)

    @command("claim")
    async def claim(self, call: CommandCall) -> None:
        await self._tables.run(call.table(), self._playing.claim, call.person.id)

    @command("draw")
    async def draw(self, call: CommandCall) -> None:
        await self._tables.run(call.table(), self._playing.offer_draw, call.person)

    @command("hint")
    async def hint(self, call: CommandCall) -> None:
        call.person.notify(
            "hint", move=await self._assisting.suggest(call.link, requests.Suggest(call.table()))
        )

    @command("undo", "[no]")
    async def undo(self, call: CommandCall) -> None:
        await self._assisting.undo(call.link, requests.Undo(call.table(), call.says_no("undo")))
