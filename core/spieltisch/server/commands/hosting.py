"""The commands of a table's host, and of a club evening's organiser."""

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.protocol.requests import Configure, Open
from spieltisch.server import seating
from spieltisch.server.commands.call import Call, command
from spieltisch.server.commands.games import table_options
from spieltisch.server.people import notify
from spieltisch.server.tables import MOST_ORGANISED


@command("bot", "[LEVEL]")
async def add_bot(call: Call) -> None:
    table = await call.hosted()
    levels = call.services.house.catalogue.bots(call.services.house.registry.find_game(table.plan.game)[0])
    await seating.add_bot(
        table, call.person, call.rest().lower() or ("normal" if "normal" in levels else "random")
    )


@command("clock", "SECONDS")
async def set_clock(call: Call) -> None:
    table = await call.hosted()
    await seating.configure(table, call.person, Configure(table.id, seconds=call.number(0, 0, 86_400)))


@command("leavers", "forfeit|bot|hold")
async def set_leavers(call: Call) -> None:
    table = await call.hosted()
    match call.words[0]:
        case "forfeit" | "bot" | "hold" as rule:
            await seating.configure(table, call.person, Configure(table.id, on_leave=rule))
        case _:
            raise Refusal("usage", t("error.usage", usage="/leavers forfeit|bot|hold"))


@command("host", "NICK")
async def hand_over(call: Call) -> None:
    await seating.hand_over(await call.hosted(), call.person, call.other())


@command("pause")
async def pause(call: Call) -> None:
    await seating.pause(await call.hosted(), call.person, True)


@command("resume")
async def resume(call: Call) -> None:
    await seating.pause(await call.hosted(), call.person, False)


@command("seat", "NICK")
async def seat(call: Call) -> None:
    """Any host may seat somebody who watches. An organiser may fetch anybody who is not playing."""
    services, table, other = call.services, await call.hosted(), call.other()
    elsewhere = services.tables.at(other)
    if elsewhere is not table:
        await services.check_role(call.person, "organiser")
    if table.is_seated(other.id) or (
        elsewhere and elsewhere.phase == "playing" and elsewhere.is_seated(other.id)
    ):
        raise Refusal("busy", t("error.busy", nick=other.nick))
    await services.tables.place(other, table, sit=True, mid_match=table.phase == "playing")
    notify(table.present.values(), "seated", nick=other.nick, host=call.person.nick)


@command("tables", "COUNT GAME [OPTION…]", "organiser")
async def open_tables(call: Call) -> None:
    count, name = call.number(0, 1, MOST_ORGANISED), call.words[1]
    wish = Open(name, table_options(call, name, call.words[2:]), access="invitation", sit=False)
    opened = [(await call.services.tables.open(call.person, wish)).id for _ in range(count)]
    call.person.notify("tables", ids=opened)


@command("at", "TABLE")
async def visit(call: Call) -> None:
    await call.services.tables.watch(call.person, await call.services.tables.get(call.words[0]))


@command("end")
async def end(call: Call) -> None:
    table = await call.hosted()
    if table.is_seated(call.person.id):
        # A host who plays must not escape a defeat this way.
        await call.services.tables.leave(call.person, table.id)
    await call.services.tables.dissolve(table)
