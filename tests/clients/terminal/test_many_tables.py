"""Many tables at once, finding people to play, and looking back."""

import re

import pytest

from spieltisch.protocol import requests
from spieltisch_clients import connect
from spieltisch_clients.terminal.arguments import Arguments
from spieltisch_clients.terminal.drawing.faces import time_left_face
from spieltisch_clients.terminal.drawing.look import Wording
from tests.clients.steady import steady_server
from tests.clients.terminal.person import arriving

DAY = 86_400


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with steady_server(tmp_path_factory.mktemp("terminal")) as server:
        yield server


@pytest.fixture
def visiting(server, tmp_path):
    return lambda nick, **flags: arriving(Arguments(server.url, nick=nick, **flags), tmp_path / "tokens.json")


async def known(visiting, nick):
    """The token of somebody who has been here, and has quit."""
    async with visiting(nick) as person:
        await person.sees("Choose a game")
        return person.token


async def begun(host, guest, seconds, *moves):
    table = await host.open_table("four-in-a-row", seconds=seconds)
    await guest.sit(table.id)
    await table.start()
    for number, move in enumerate(moves):
        await (host, guest)[number % 2].table.play(move)
    await guest.look_away()
    return table


def own_tables(person):
    return [hit.id.removeprefix("own ") for hit in person.canvas.hits if hit.id.startswith("own ")]


async def open_game(person, game):
    await person.sees("Find a game")
    person.keys("ctrl f")
    person.enters(game)
    person.keys("enter")


@pytest.mark.parametrize(
    ("seconds", "face"),
    [
        (59, "0:59"),
        (7199, "119:59"),
        (7200, "2 h 0 min"),
        (DAY - 1, "23 h 59 min"),
        (14 * DAY - 1, "13 d 23 h"),
    ],
)
def test_a_long_time_is_told_in_hours_and_days(seconds, face):
    assert time_left_face(1000 * seconds, Wording("en", {})) == face


async def test_the_lobby_begins_with_the_most_urgent_table_and_one_key_leads_through_all(visiting, server):
    token = await known(visiting, "mia")
    async with connect(server.url, "max") as rival:
        async with connect(server.url, token=token) as phone:
            later = await begun(rival, phone, 3 * DAY, "a")
            sooner = await begun(rival, phone, DAY, "b")
            last = await begun(rival, phone, 14 * DAY, "c")
            theirs = await begun(rival, phone, DAY // 2)
        async with visiting("mia") as person:
            await person.sees("3 tables wait for you")
            assert own_tables(person) == [sooner.id, later.id, last.id, theirs.id]
            assert re.search(r"▶ Four in a Row · max +your turn · 2[34] h \d+ min", str(person.canvas))
            for column in "bac":
                person.keys("f7")
                await person.sees(f" column {column}.")
                assert "F7 Next table (2)" in str(person.canvas)
            person.keys("f7", "d")
            await person.sees("Waiting for max")
            assert person.window.page.table.history == ["b", "d"]
            assert person.rings.count(None) == 0
            await theirs.play("a")
            await person.sees("F7 Next table (3)")
            assert person.rings.count(None) == 1
            person.keys("f2")
            assert own_tables(person) == [theirs.id, later.id, last.id, sooner.id]


async def test_an_end_that_was_missed_is_shown_once_with_the_rating_and_can_be_looked_back_on(
    visiting, server
):
    async with connect(server.url, "eva", password="correct horse", register=True) as rival:
        async with connect(server.url, token=await known(visiting, "eli")) as phone:
            await phone.set_password("battery staple")
            table = await begun(rival, phone, DAY, *"ababab")
        await table.play("a")
    async with visiting("eli") as person:
        await person.sees("has ended")
        person.keys("enter")
        await person.sees("eva wins.")
        assert re.search(r"rating:.*\(-\d+\)", str(person.canvas), re.DOTALL)
    async with visiting("eli") as person:
        await person.sees("Choose a game")
        assert "has ended" not in str(person.canvas)
        person.clicks("button Past matches")
        await person.sees("Enter shows the replay")
        assert re.search(r"Four in a Row · eva +eva wins", str(person.canvas))
        person.keys("enter")
        await person.sees("Four in a Row · Replay")
        assert "drops" not in str(person.canvas)
        person.keys("right", "right")
        assert str(person.canvas).count("drops") == 2
        person.keys("end")
        assert "8/8  eva wins." in str(person.canvas)
        person.keys("esc", "esc")
        await open_game(person, "four in a row")
        person.clicks("button Leaderboards")
        await person.sees("‹ Rating ›")
        assert re.search(r"▶ +– +eli +\d+\? +1 match", str(person.canvas))


async def test_resigning_and_leaving_ask_and_a_rematch_changes_who_begins(visiting, server):
    async with connect(server.url, "rob") as rival:
        table = await rival.open_table("four-in-a-row", start_when_full=True)
        async with visiting("ria", table=table.id) as person:
            await person.sees("Waiting for rob")
            for typed, question in ("/leave", "forfeit it"), ("/gq", "forfeit it"), ("/Resign", "match up?"):
                person.enters(typed)
                assert question in str(person.canvas)
                person.keys("enter")
            person.keys("f2")
            person.window.page.cursor.id = f"own {table.id}"
            person.keys("delete")
            assert "you forfeit it" in str(person.canvas)
            person.keys("enter", "f4")
            person.clicks("button Resign")
            assert "give this match up?" in str(person.canvas)
            person.clicks("button Resign")
            await person.sees("[Rematch]")
            person.keys("enter")
            await person.sees("Rematch asked")
            person.keys("enter")
            await rival.catch_up()
            await table.rematch()
            await person.sees("Your turn")
            assert [player.nick for player in table.info.players] == ["ria", "rob"]
        async with visiting("ria") as person:
            await person.sees("Your turn")


async def test_invitations_wait_without_interrupting_and_each_has_its_own_answer(visiting, server):
    async with (
        visiting("ida", game="four-in-a-row", bots=("random",)) as person,
        connect(server.url, "ike") as host,
    ):
        await person.sees("Your turn")
        tables = []
        for game in ("reversi", "mills"):
            tables.append(await host.open_table(game, seconds=3 * DAY))
            await host.say("/gi ida")
            await host.say(f"/t only for {game}")
        await person.sees("F7 2 invitations")
        assert "Your turn" in str(person.canvas)
        person.keys("f7")
        person.clicks(f"decline {tables[1].id}", f"accept {tables[0].id}")
        await person.sees("Time a move: 3 days")
        await host.wait_for(lambda: not tables[1].info.invited)
        await person.sees("only for reversi")
        person.keys("f2")
        assert len(own_tables(person)) == 2
        person.clicks(next(f"own {table}" for table in own_tables(person) if table != tables[0].id))
        await person.sees("Your turn")
        assert "only for" not in str(person.canvas)


async def test_the_clock_has_presets_and_reaches_fourteen_days(visiting):
    async with visiting("cal", game="four-in-a-row") as person:
        await person.sees("‹ no clock ›")
        for pace, time in (("quick", "30 s"), ("relaxed", "5 min"), ("a move a day", "1 day")):
            person.clicks("setting Pace")
            await person.sees(f"‹ {pace} ›")
            assert f"‹ {time} ›" in str(person.canvas)
        for days in (2, 3, 7, 14):
            person.clicks("setting Time a move")
            await person.sees(f"‹ {days} days ›")


async def test_a_seeker_plays_a_bot_until_an_opponent_is_found(visiting, server):
    async with visiting("sam") as person, connect(server.url, "sue") as rival:
        await rival.ask(requests.Seek("reversi", "relaxed"))
        await open_game(person, "reversi")
        person.clicks("setting Pace against a stranger")
        await person.sees("‹ relaxed · 1 is looking ›")
        person.keys("left")
        person.clicks("button Find an opponent")
        await person.sees("Looking for an opponent: Reversi, quick")
        person.clicks("meanwhile reversi quick")
        await person.sees("You are black")
        table = await rival.find_match("reversi")
        await person.sees(" sue")
        assert person.window.page.table.id == table.id


async def test_the_lobby_is_told_of_new_tables_and_rooms_without_asking(visiting, server, monkeypatch):
    monkeypatch.delattr("spieltisch_clients.Client.tables")
    monkeypatch.delattr("spieltisch_clients.Client.rooms")
    async with visiting("pat") as person, connect(server.url, "pia") as other:
        await person.sees("Choose a game")
        await other.say("/join porch")
        await other.open_table("ludo")
        await person.sees("porch(1)")
        await person.sees("· open · pia")


@pytest.mark.long
async def test_a_replay_marks_a_missed_win_and_one_can_play_on_from_there(visiting, server):
    async with (
        connect(server.url, "rex") as rival,
        connect(server.url, token=await known(visiting, "ron")) as phone,
    ):
        await begun(phone, rival, DAY, *"dadadaga")
        await phone.review((await phone.past_matches())[0].id)
    async with visiting("ron") as person:
        await person.sees("Choose a game")
        person.clicks("button Past matches")
        await person.sees("Enter shows the replay")
        person.keys("enter")
        await person.sees("mistake")
        person.keys("home", *["right"] * 5, "f5")
        assert re.search(r"7/9 +Blunder: \w+ g\. −\d+ % to win\. Better: \w+ d\.", str(person.canvas)), str(
            person.canvas
        )
        assert "Your chance to win: 100 %" in str(person.canvas)
        person.clicks("replay play on", "replay play on")
        await person.sees("Robin")
        async with connect(server.url, token=person.token) as phone:
            assert [table.phase for table in await phone.my_tables()].count("playing") == 1
            assert phone.table.history == list("dadada")
