"""Clocks across restarts and unloading."""

import pytest

from spieltisch.protocol import requests
from tests.core.server.harness import refused, until
from tests.core.toys import Race


def seconds_left(table):
    return (table.state["deadlines"][0] - table.state.get("now", 0)) / 1000


async def open_with(client, game, **clock):
    await client.ask(requests.Open(game, **clock))
    return client.table


@pytest.mark.parametrize("control", [{"seconds": 60}, {"bank": 60}])
@pytest.mark.parametrize("stop", ["crash", "drain"])
async def test_a_restart_gives_back_five_seconds_at_most_and_charges_no_downtime(
    server, clock, control, stop
):
    ada, bob = await server.guests("ada", "bob")
    table = await open_with(ada, "four-in-a-row", **control)
    await bob.sit(table.id)
    await table.start()
    for _ in range(25):
        await server.jump(1)
    if stop == "drain":
        await server.running.drain()
    await server.start(down=3600)
    left = seconds_left((await server.guest(token=ada.token)).table)
    assert 34.9 <= left <= (40 if stop == "crash" else 35.1)


async def test_time_runs_on_and_runs_out_while_the_table_is_not_in_memory(server, clock):
    await server.start(unload_after=10)
    ada, bob = await server.guests("ada", "bob")
    red = await open_with(ada, "four-in-a-row", bank=300)
    yellow = await bob.sit(red.id)
    await red.start()
    await red.play("a")
    await yellow.play("b")
    await server.hang_up(ada)
    await server.hang_up(bob)
    await server.jump(100)
    await until(lambda: not server.parts.tables.loaded)
    ada = await server.guest(token=ada.token)
    assert 199 < seconds_left(ada.table) <= 200
    await server.hang_up(ada)
    await server.jump(100)
    await until(lambda: not server.parts.tables.loaded)
    await server.jump(101)
    await until(lambda: server.sql("SELECT rank FROM results ORDER BY seat") == [(2,), (1,)])


async def test_a_lone_players_time_is_not_refunded_by_a_restart(server, clock):
    ada = await server.guest("ada")
    await server.match("sudoku", ada)
    await server.jump(100)
    await until(lambda: server.sql("SELECT ms FROM uptime")[0][0] >= 100_000)
    await server.start(down=500)
    assert (await server.guest(token=ada.token)).table.state["now"] // 1000 == 100


async def test_time_in_which_its_rules_are_missing_is_charged_to_nobody(server, clock):
    class Other(Race):
        id = "other"

    ada = await server.guest("ada")
    await server.match("race", ada, seconds=60)
    await server.start(Other)
    await server.jump(600)
    await until(lambda: server.sql("SELECT due FROM snapshots") == [(None,)])
    await server.start(Race)
    table = (await server.guest(token=ada.token)).table
    assert (table.events, round(seconds_left(table))) == ([], 60)


async def test_a_table_has_a_time_a_move_or_a_bank(server):
    ada = await server.guest("ada")
    with refused("two_clocks"):
        await open_with(ada, "four-in-a-row", seconds=30, bank=300)
    table = await ada.open_table("four-in-a-row", seconds=30)
    await ada.say("/bank 300 5")
    assert (table.info.seconds, table.info.bank, table.info.increment) == (0, 300, 5)
    await ada.say("/clock 20")
    assert (table.info.seconds, table.info.bank, table.info.increment) == (20, 0, 0)
