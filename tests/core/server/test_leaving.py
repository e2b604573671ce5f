"""What becomes of a match and its table when people go."""

import pytest

from tests.core.server.harness import move_once, own_rating, told, until
from tests.core.server.typed_tables import begin


@pytest.mark.parametrize("way", ["/gq", "/leave"])
async def test_a_game_goes_on_in_a_smaller_round(server, way):
    ada, bob, cy = await server.guests("ada", "bob", "cy")
    await begin(server, ada, "/g maumau", bob, cy)
    await bob.say(way)
    await server.settle()
    assert bob.table is None
    assert (ada.table.info.phase, [seat.gone for seat in cy.table.info.players]) == (
        "playing",
        [False, True, False],
    )


async def test_a_game_is_broken_off_with_too_few(server):
    ada, bob = await server.guests("ada", "bob")
    await begin(server, ada, "/g reihfall", bob)
    stayer = ada.table
    await bob.say("/gq")
    await server.settle()
    assert (ada.table, bob.table) == (None, None)
    assert (stayer.outcome.ranks, await stayer.my_turn()) == ((1, 2), [])


@pytest.mark.parametrize(("start", "phase"), [(True, "playing"), (False, "open")])
async def test_a_table_passes_on_when_its_host_leaves(server, start, phase):
    ada, bob, cy = await server.guests("ada", "bob", "cy")
    await begin(server, ada, "/g maumau", bob, cy, start=start)
    await ada.say("/gq")
    await server.settle()
    assert (bob.table.info.hosting, cy.table.info.host, cy.table.info.phase) == (True, "bob", phase)
    assert told(cy)["hosts"] == {"nick": "bob"}


async def test_leaving_the_chat_is_not_leaving_the_game(server):
    ada, bob = await server.guests("ada", "bob")
    await begin(server, ada, "/g reihfall", bob)
    await ada.say("/g a")
    await server.hang_up(bob)
    assert (ada.table.info.phase, ada.table.info.seats[1].online) == ("playing", False)
    bob = await server.guest(token=bob.token)
    assert bob.table.history == ["a"]
    await bob.say("/gj")
    assert bob.frames[-2]["reset"]
    await bob.say("/g b")


async def test_a_deserted_table_is_unloaded_and_later_expires(server, clock):
    ada, bob = await server.guests("ada", "bob")
    await begin(server, ada, "/g reihfall", bob)
    await ada.say("/g a")
    await bob.say("/g b")
    loaded = server.parts.tables.loaded
    await server.hang_up(ada)
    await server.jump(700)
    assert len(loaded) == 1
    await server.hang_up(bob)
    await server.jump(500)
    assert len(loaded) == 1
    await server.jump(200)
    await until(lambda: not loaded)
    bob = await server.guest(token=bob.token)
    assert bob.table.history == ["a", "b"]

    await server.start()
    server.sql("UPDATE tables SET changed = changed - 31 * 86400")
    await server.jump(6)
    await until(lambda: not server.sql("SELECT id FROM tables"))
    bob = await server.guest(token=bob.token)
    assert bob.table is None
    assert [past.outcome.reason.key for past in await bob.past_matches()] == ["outcome.aborted"]


async def test_a_bot_takes_over_if_the_host_has_chosen_so(server, monkeypatch):
    monkeypatch.setattr(server.parts.bots, "levels", lambda game: ("random",))
    ada, bob = await server.guests("ada", "bob")
    red, yellow = await server.match("four-in-a-row", ada, bob, on_leave="bot")
    await move_once(red, yellow)
    await bob.say("/gq")
    await red.play("a")
    await red.my_turn()
    assert (len(red.history), red.info.players[1].bot, red.info.rated) == (4, "random", False)
    assert (await own_rating(ada)).value > 1000 > (await own_rating(bob)).value
