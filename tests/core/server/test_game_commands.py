"""Moving, watching, resigning and talking by typed commands."""

from spieltisch_games.draughts import Draughts
from tests.core.server.harness import chat, refused, told
from tests.core.server.typed_tables import begin


async def test_typed_moves_do_what_clicks_do(server):
    ada, bob = await server.guests("ada", "bob")
    await begin(server, ada, "/g reihfall", bob)
    await ada.say("/g D")
    with refused("not_your_turn"):
        await ada.say("/g d")
    assert (ada.table.history, [event.key for event in ada.table.events]) == (["d"], ["event.dropped"])


async def test_anyone_may_watch_by_a_players_or_a_spectators_nick(server):
    ada, bob, cy, dan = await server.guests("ada", "bob", "cy", "dan")
    await begin(server, ada, "/g maumau", bob)
    await cy.say("/gj bob")
    await dan.say("/gj cy")
    assert (dan.table.id, dan.table.seat, dan.table.info.spectators) == (ada.table.id, None, ("cy", "dan"))
    assert dan.table.view["hands"][0] == {"faces": None, "size": 7}
    await dan.say("/gw ada")
    await dan.say("/gw cy")
    assert told(dan)["plays"] == {"nick": "ada", "game": "Mau-Mau", "nicks": ["ada", "bob"]}
    assert told(dan)["watches"]["nick"] == "cy"


async def test_resigning_loses_and_keeps_the_table(server):
    ada, bob = await server.guests("ada", "bob")
    red, _ = await server.match("four-in-a-row", ada, bob)
    await ada.say("/resign")
    assert red.outcome.ranks == (2, 1)
    await red.start()


async def test_a_draw_needs_everyone_and_a_move_declines_it(server):
    ada, bob = await server.guests("ada", "bob")
    red, yellow = await server.match("four-in-a-row", ada, bob)
    await ada.say("/draw")
    await red.play("a")
    assert red.info.draw_offers == (0,)
    await yellow.play("a")
    await bob.say("/draw")
    assert (yellow.outcome, yellow.info.draw_offers) == (None, (1,))
    await ada.say("/draw")
    assert red.outcome.ranks == (1, 1)


async def test_table_chat_crosses_rooms_and_stays_at_the_table(server):
    ada, bob, eve = await server.guests("ada", "bob", "eve")
    await bob.say("/join attic")
    await server.match("four-in-a-row", ada, bob)
    await ada.say("/t good luck")
    await server.settle()
    assert (chat(bob, "table"), chat(eve, "table")) == ([("ada", "good luck")], [])


async def test_a_move_can_be_typed_square_by_square_and_draughts_shows_the_piece_that_is_up(server):
    await server.start(Draughts)
    ada, bob = await server.guests("ada", "bob")
    await begin(server, ada, "/g dame", bob)
    for square in ("a3", "a3", "g3", "C3"):
        await ada.say(f"/g {square}")
    with refused("illegal"):
        await ada.say("/g c4")
    await ada.say("/g d4")
    await server.settle()
    shown = [frame.get("tokens") for frame in bob.frames if frame["type"] == "picked"]
    assert (shown, bob.table.history) == ([["a3"], None, ["g3"], ["c3"]], ["c3 d4"])
    for client, move in ((bob, "b6 a5"), (ada, "b2 c3"), (bob, "c7 b6"), (ada, "a1 b2"), (bob, "f6 e5")):
        await client.say(f"/g {move}")
    for square in ("d4", "f6"):
        await ada.say(f"/g {square}")
    assert ada.table.history[-1] == "d4 f6"
