"""A large server makes no full collections, so what a visit leaves behind must be freed at once."""

import gc
from collections import Counter

import pytest

from tests.core.server.harness import until, win_four
from tests.core.server.visiting import upgrade


def census():
    kinds = map(type, gc.get_objects())
    return Counter(kind for kind in kinds if str(kind.__module__).startswith(("spieltisch.", "websockets.")))


def in_cycles():
    before = census()
    gc.collect()
    return before - census()


@pytest.fixture
def no_collections():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


async def test_a_visit_with_a_match_leaves_no_cycles(server, no_collections):
    await upgrade(server, sec_websocket_extensions="permessage-deflate")
    guests = await server.guests("ada", "bob")
    tables = await server.match("four-in-a-row", *guests)
    await win_four(*tables)
    for guest, table in zip(guests, tables, strict=True):
        await table.leave()
        await server.hang_up(guest)
    await until(lambda: not (server.parts.tables.loaded or len(server.running.conversations)))
    server.parts.people.forget_absent(-1)
    assert in_cycles() == {}


async def test_visits_to_another_servers_table_leave_no_cycles(servers, no_collections):
    one, other = await servers.start(2)
    ada, bob, cyd = await one.guest("ada"), await other.guest("bob"), await other.guest("cyd")
    red = await ada.open_table("four-in-a-row")
    yellow = await bob.sit(red.id)
    await cyd.watch(red.id)
    await red.start()
    await servers.settle()
    await win_four(red, yellow)
    await other.hang_up(cyd)
    for table in (yellow, red):
        await table.leave()
    await until(lambda: not one.parts.tables.loaded)
    await servers.settle()
    assert in_cycles() == {}
