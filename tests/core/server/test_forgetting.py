"""Once an account is deleted, its nick is nowhere in the database and on no table."""

import pytest

from spieltisch.protocol.requests import DeleteAccount
from tests.core.server.harness import PASSWORD, registry_of, win_four
from tests.core.store.direct import table_names

NICK = "adalbert"


def assert_forgotten(server):
    for table in table_names(server.settings.database):
        assert NICK not in str(server.sql(f"SELECT * FROM {table}")), table


@pytest.mark.parametrize("loaded", [True, False])
async def test_at_a_table_that_was_left_after_its_match(server, loaded):
    ada, bob = await server.guests(NICK, "bob")
    stays, leaves = await server.match("four-in-a-row", bob, ada)
    await win_four(stays, leaves)
    await leaves.leave()
    if not loaded:
        await server.start()
        ada = await server.guest(token=ada.token)
    await ada.ask(DeleteAccount())
    assert_forgotten(server)
    assert [seat.nick for seat in (await server.guest(token=bob.token)).table.info.players] == ["bob", "?"]


async def test_on_a_seat_that_is_held_for_another(server):
    ada, bob = await server.guests(NICK, "bob")
    stays, leaves = await server.match("race", bob, ada, on_leave="hold")
    await leaves.leave()
    await ada.ask(DeleteAccount())
    await bob.catch_up()
    assert [(seat.nick, seat.vacant) for seat in stays.info.players] == [("bob", False), ("?", True)]
    assert_forgotten(server)


async def test_in_a_match_that_is_set_aside(server):
    ada, bob = await server.guests(NICK, "bob")
    await server.match("race", bob, ada)
    await server.start(registry=registry_of())
    await (await server.guest(token=ada.token)).ask(DeleteAccount())
    assert_forgotten(server)
    await server.start()
    assert [seat.vacant for seat in (await server.guest(token=bob.token)).table.info.players] == [False, True]


async def test_as_the_organiser_of_a_table(server):
    ada, bob = await server.with_role(NICK, "organiser"), await server.guest("bob")
    async with server.raw(token=ada.token) as raw:
        table = await bob.sit((await raw.ask({"type": "open", "game": "race", "sit": False}))["result"])
    await ada.ask(DeleteAccount(PASSWORD))
    await bob.catch_up()
    assert table.info.host == "bob"
    assert_forgotten(server)


async def test_in_the_game_of_a_room(server):
    ada, bob = await server.guests(NICK, "bob")
    await ada.say("/g galgen Sonnenblume")
    await ada.ask(DeleteAccount())
    await bob.say("/g n")
    assert bob.lines[-1].players == ("?", "bob")
    assert_forgotten(server)
