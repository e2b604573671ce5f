"""The commands of operators."""

import logging
import time
from collections.abc import Callable

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.bus import Dismissal
from spieltisch.server.accounts import house_rules, sanctions, tokens
from spieltisch.server.accounts.accounts import Accounts
from spieltisch.server.accounts.people import People
from spieltisch.server.lobby.commands.call import CommandCall, command
from spieltisch.server.tables.hosting import Hosting
from spieltisch.store import Store
from spieltisch.store.people import PeopleStore, PersonRow, Role

log = logging.getLogger(__name__)

MUTE_MINUTES = 60
MOST_IN_CHAT = 40


class OperatorCommands:
    def __init__(self, store: Store, accounts: Accounts, everyone: People, hosting: Hosting) -> None:
        self._store = store
        self._accounts = accounts
        self._people = everyone
        self._hosting = hosting

    async def _sanction(
        self,
        call: CommandCall,
        what: str,
        change: Callable[[PeopleStore, int], None] | None = None,
        *,
        online: bool = False,
        lifting: bool = False,
    ) -> PersonRow:
        row = await self._accounts.named(call.words[0], online=online)
        if row.role == "operator" and not lifting:
            raise Refusal("not_an_operator")
        if change:
            await self._store.write(lambda tx: change(tx.people, row.id))
        log.info("an operator %s somebody", what, extra={"operator": call.person.nick, "nick": row.nick})
        call.person.notify("done")
        return row

    @command("mute", "NICK [MINUTES]", "operator")
    async def mute(self, call: CommandCall) -> None:
        minutes = call.number(1, 1, 525_600) if len(call.words) > 1 else MUTE_MINUTES
        until = time.time() + 60 * minutes
        await self._sanction(call, "mutes", lambda people, one: people.set_muted(one, until))

    @command("unmute", "NICK", "operator")
    async def unmute(self, call: CommandCall) -> None:
        await self._sanction(call, "unmutes", lambda people, one: people.set_muted(one, 0), lifting=True)

    @command("kick", "NICK", "operator")
    async def kick(self, call: CommandCall) -> None:
        row = await self._sanction(call, "kicks", online=True)
        self._people.channel(row.id).publish(Dismissal("kicked"))

    @command("ban", "NICK", "operator")
    async def ban(self, call: CommandCall) -> None:
        row = await self._sanction(call, "bans", lambda people, one: people.set_banned(one, True))
        banned = [row, *await self._accounts.bots_of(row.id)]
        for one in banned:
            self._people.channel(one.id).publish(Dismissal("banned"))
        for one in banned:
            await self._hosting.remove_banned(call.person, one)

    @command("unban", "NICK", "operator")
    async def unban(self, call: CommandCall) -> None:
        await self._sanction(call, "unbans", lambda people, one: people.set_banned(one, False))

    @command("sanctions", "", "operator")
    async def list_sanctions(self, call: CommandCall) -> None:
        found = await self._store.read(lambda tx: sanctions.in_force(tx, MOST_IN_CHAT + 1))
        for one in found[:MOST_IN_CHAT]:
            if one.banned:
                call.person.notify("is_banned", nick=one.nick)
            if one.muted_until:
                minutes = max(1, round((one.muted_until - time.time()) / 60))
                call.person.notify("is_muted", nick=one.nick, count=minutes)
        if not 0 < len(found) <= MOST_IN_CHAT:
            call.person.notify("more_sanctions" if found else "no_sanctions")

    @command("reset", "NICK", "operator")
    async def reset(self, call: CommandCall) -> None:
        row = await self._sanction(call, "issues a reset link for")
        code = await self._store.write(lambda tx: tokens.new_reset(tx, row.id))
        call.person.notify("reset", nick=row.nick, path=f"/reset/{code}")

    @command("organiser", "NICK [off]", "operator")
    async def appoint(self, call: CommandCall) -> None:
        if call.rest(1).lower() not in ("", "off"):
            raise Refusal("usage", t("error.usage", usage="/organiser NICK [off]"))
        if (await self._accounts.named(call.words[0])).password is None:
            raise Refusal("needs_password")
        role: Role = "player" if call.words[1:] else "organiser"
        row = await self._sanction(call, "sets the role of", lambda people, one: people.set_role(one, role))
        await self._accounts.changed(row.id)

    @command("set", "RULE VALUE", "operator")
    async def set_rule(self, call: CommandCall) -> None:
        await self._store.write(lambda tx: house_rules.set_rule(tx, *call.words))
        log.info("an operator sets a house rule", extra={"operator": call.person.nick, "rule": call.words[0]})
        call.person.notify("done")
