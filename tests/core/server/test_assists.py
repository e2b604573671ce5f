"""Hints, and taking a move back by consent."""

import pytest

from spieltisch import Match
from spieltisch.protocol import requests
from tests.core.server.harness import move_once, refused, told
from tests.core.toys import Race


async def against_a_bot(client, game="four-in-a-row", *others):
    table = await client.open_table(game)
    tables = [table, *[await other.sit(table.id) for other in others]]
    await table.add_bot("random")
    await table.start()
    return tables


async def test_a_bot_always_agrees_and_the_record_keeps_the_take_back(server):
    ada = await server.guest("ada")
    (table,) = await against_a_bot(ada)
    assert table.info.assists and "can_undo" not in table.state
    for move in "ab":
        await table.play(move)
        await table.my_turn()
    assert table.state["can_undo"]
    await table.undo()
    assert (len(table.history), table.on_turn, table.events[-1].key) == (2, [0], "event.took_back")
    await table.play("c")
    await table.my_turn()
    kept = list(table.history)
    await server.start()
    ada = await server.guest(token=ada.token)
    assert ada.table.history == kept and kept[2] == "c"
    await ada.say("/resign")
    replayed = Match.replay(await ada.record(match := (await ada.past_matches())[0].id))
    assert (replayed.history(0), replayed.view(0)) == (kept, ada.table.view)
    assert [given.kind for given in replayed.inputs].count("undo") == 1
    assert len((await ada.ask(requests.Replay(match)))["frames"]) >= len(replayed.inputs)


@pytest.mark.parametrize(("answer", "left"), [("/undo", 0), ("/undo no", 1), ("/g cheer", 2)])
async def test_every_person_must_agree_and_playing_on_declines(server, answer, left):
    class Counting(Race):
        def moves(self, view, seat):
            return ["up"]

    await server.start(Counting)
    ada, bob = await server.guests("ada", "bob")
    hers, his = await against_a_bot(ada, "race", bob)
    await hers.play("cheer")
    await hers.undo()
    await server.settle()
    assert (his.info.undo_by, told(bob)["undo_asked"]) == (0, {"nick": "ada"})
    await bob.say(answer)
    await server.settle()
    assert (hers.info.undo_by, [move for move in hers.history if move.seat < 2]) == (None, ["cheer"] * left)


async def test_a_rated_match_and_a_ranked_puzzle_have_neither(server):
    ada, bob = await server.guests("ada", "bob")
    tables = await server.match("four-in-a-row", ada, bob)
    await move_once(*tables)
    for table in (tables[0], *await server.match("race", await server.guest("cy"))):
        assert not table.info.assists and "can_undo" not in table.state
        for ask in (table.undo, table.suggest):
            with refused("no_assists"):
                await ask()


async def test_a_hint_is_the_bots_move_and_is_not_played(server):
    ada = await server.guest("ada")
    (table,) = await against_a_bot(ada)
    await ada.say("/hint")
    assert told(ada)["hint"]["move"] in table.moves and table.history == []
