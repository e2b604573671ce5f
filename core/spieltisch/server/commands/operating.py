"""The commands of operators."""

import logging
import time

from spieltisch.api.errors import Refusal
from spieltisch.server.commands.call import Call, command
from spieltisch.server.people import Link
from spieltisch.store import house_rules, people

log = logging.getLogger(__name__)

MUTE_MINUTES = 60


async def _sanction(call: Call, what: str, **fields: object) -> people.PersonRow:
    row = await call.account()
    if row.role == "operator":
        raise Refusal("not_an_operator")
    if fields:
        await call.services.house.store.write(lambda db: people.change(db, row.id, **fields))
    log.info("an operator %s somebody", what, extra={"operator": call.person.nick, "nick": row.nick})
    call.person.notify("done")
    return row


def _links(call: Call, row: people.PersonRow) -> list[Link]:
    person = call.services.people.known.get(row.id)
    return person.links if person else []


@command("mute", "NICK [MINUTES]", "operator")
async def mute(call: Call) -> None:
    minutes = call.number(1, 1, 525_600) if len(call.words) > 1 else MUTE_MINUTES
    await _sanction(call, "mutes", muted_until=time.time() + 60 * minutes)


@command("unmute", "NICK", "operator")
async def unmute(call: Call) -> None:
    await _sanction(call, "unmutes", muted_until=0)


@command("kick", "NICK", "operator")
async def kick(call: Call) -> None:
    call.other()
    for link in _links(call, await _sanction(call, "kicks")):
        link.dismiss("kicked")


@command("ban", "NICK", "operator")
async def ban(call: Call) -> None:
    row = await _sanction(call, "bans", banned=True)
    for link in _links(call, row):
        link.dismiss("banned")
    if row.table_id:
        await call.services.tables.remove(await call.services.tables.get(row.table_id), row.id, kicked=True)


@command("unban", "NICK", "operator")
async def unban(call: Call) -> None:
    await _sanction(call, "unbans", banned=False)


@command("reset", "NICK", "operator")
async def reset(call: Call) -> None:
    row = await _sanction(call, "issues a reset link for")
    code = await call.services.house.store.write(lambda db: people.new_reset(db, row.id))
    call.person.notify("reset", nick=row.nick, path=f"/reset/{code}")


@command("organiser", "NICK [off]", "operator")
async def appoint(call: Call) -> None:
    if (await call.account()).password is None:
        raise Refusal("needs_password")
    row = await _sanction(
        call, "sets the role of", role="player" if call.words[1:] == ("off",) else "organiser"
    )
    if person := call.services.people.known.get(row.id):
        person.describe(await call.services.accounts.row(person))


@command("set", "RULE VALUE", "operator")
async def set_rule(call: Call) -> None:
    await call.services.house.store.write(lambda db: house_rules.set_rule(db, *call.words))
    log.info("an operator sets a house rule", extra={"operator": call.person.nick, "rule": call.words[0]})
    call.person.notify("done")
