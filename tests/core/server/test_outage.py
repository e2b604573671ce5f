"""A whole server, whose PostgreSQL goes away."""

import logging
import time

import pytest
import trio

from tests.core.server.harness import refused


@pytest.fixture
def server_database(cable):
    return cable.url


def stored_moves(server):
    return server.sql("SELECT count(*) - 1 FROM entries")[0][0]


@pytest.mark.one_server
async def test_moves_are_refused_while_it_is_away_and_all_goes_on_afterwards(
    server, postgres, cable, clock, caplog
):
    red, yellow = await server.match("four-in-a-row", *await server.guests("ada", "bob"))
    await red.play("a")
    cable.up = False
    for _ in range(3):
        with refused("store"):
            await yellow.play("b")
        clock.jump(6)
        await server.settle()
    with refused("store"):
        await server.guest("cyd")
    cable.up = True
    await trio.to_thread.run_sync(time.sleep, 0.2)
    await yellow.play("b")
    await (await server.guest("cyd")).watch(red.id)
    assert stored_moves(server) == 2
    assert {record.levelno for record in caplog.records} == {logging.WARNING}
    assert postgres.password not in caplog.text


async def test_a_move_whose_commit_is_cut_off_is_neither_lost_nor_doubled(server, cable):
    red, yellow = await server.match("four-in-a-row", *await server.guests("ada", "bob"))
    cable.at_commit = "never"
    with refused("store"):
        await red.play("a")
    cable.at_commit = "late"
    await red.play("a")
    await yellow.my_turn()
    assert (cable.at_commit, stored_moves(server)) == (None, 1)
