"""The whole client but for urwid, against a real server."""

import math
import re

import pytest
import trio

from spieltisch.texts import texts_of
from spieltisch_clients import connect
from spieltisch_clients.terminal.arguments import Arguments
from tests.clients.browser import showcase
from tests.clients.steady import steady_server
from tests.clients.terminal.person import arriving


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("terminal")
    (config := folder / "site.toml").write_text('site.name = "Riverside"')
    with steady_server(folder, "--config", config, plugins=showcase.install(folder)) as server:
        yield server


@pytest.fixture
def visiting(server, tmp_path):
    def visiting(nick=None, tokens="tokens.json", **flags):
        return arriving(Arguments(server.url, nick=nick, **flags), tmp_path / tokens)

    return visiting


async def test_every_gesture_makes_its_move_by_mouse(visiting, monkeypatch):
    monkeypatch.setattr("spieltisch_clients.terminal.window.DOUBLE_SECONDS", math.inf)
    async with visiting("mouse", game="showcase", bots=()) as person:
        await person.sees("Your turn")
        person.clicks("a", "b")
        person.clicks("own confirm")
        person.window.click(*person.place("c"))
        person.window.release(*person.place("a"))
        person.clicks("die", "die")
        person.clicks("die", hold=True)
        person.clicks("spare spare", "card0", "card2")
        await person.sees("C7 C8")
        moves = [event.args["move"] for event in person.window.page.table.events]
        assert moves == ["a b", "c a", "twice", "held", "spare", "C7 C8"]


async def test_a_half_built_move_shows_its_choice_and_a_phrase_keeps_its_case(visiting):
    async with visiting("builder", game="showcase", options={"page": "building"}, bots=()) as person:
        await person.sees("Your turn")
        person.clicks("b", "a")
        assert not person.canvas.hit("gold")
        person.clicks("b")
        await person.sees("Au")
        person.clicks("tin")
        await person.sees("a b tin")
        assert not person.canvas.hit("gold")
        person.enters("No, TIN")
        await person.sees("say No, TIN")


async def test_every_gesture_makes_its_move_by_keyboard(visiting):
    async with visiting("keys", game="showcase", bots=()) as person:

        def go_to(name):
            for _ in person.canvas.hits:
                if person.window.page.cursor.id != name:
                    person.keys("tab")
            assert person.window.page.cursor.id == name

        await person.sees("Your turn")
        go_to("a")
        person.keys("enter", "right", "enter", "enter")
        person.keys("right", "right", "down", "+", "-")
        person.enters("hello")
        await person.sees("say hello")
        moves = [event.args["move"] for event in person.window.page.table.events]
        assert moves == ["a b", "twice", "held", "say hello"]


async def test_a_newcomer_gets_the_goal_a_hint_a_take_back_and_an_example(visiting):
    async with visiting("new", game="four-in-a-row", bots=("random",)) as person:
        await person.sees("Goal: Be the first")
        person.keys("f5")
        await person.sees("Hint: Column ")
        column = re.search("Hint: Column (.)", str(person.canvas))[1]
        table = person.window.page.table
        assert table.history == []
        person.keys("enter")
        await person.sees("Robin drops")
        assert table.history[0] == column
        person.keys("f6")
        await person.sees("takes a move back")
        assert table.history == []
        person.keys("f3")
        await person.sees("Just now: Seat 2 drops a disc")


async def test_keys_that_run_ahead_of_the_server_mean_what_they_would_have_meant(visiting):
    async with visiting("quick", game="sudoku", bots=()) as person:
        await person.sees("Choose an empty cell")
        page = person.window.page
        note = next(note for note in page.table.state["notes"] if "note" in str(note))
        cell, _, digit = note["example"].split()
        person.clicks(*{cell} - {page.cursor.id})
        person.keys("n", digit)
        await person.sees(f"✎ {digit}")


async def test_a_refusal_comes_in_the_language_of_the_player(visiting):
    async with visiting("dora", game="showcase", bots=(), language="de") as person:
        await person.sees("Du bist dran")
        person.clicks("never")
        await person.sees(texts_of(None, "de")["error.not_offered"])


@pytest.mark.parametrize("bell", [True, False])
async def test_a_link_leads_to_its_table_where_bell_and_title_tell_the_turn(visiting, server, bell):
    async with connect(server.url, f"host{bell}") as host:
        table = await host.open_table("four-in-a-row", seconds=1200)
        async with visiting(f"guest{bell}", table=table.id, bell=bell) as person:
            await person.sees("starts the match")
            await table.start()
            await person.sees("Waiting for")
            assert (person.rings, person.window.title) == ([], None)
            await table.play("d")
            await person.sees("Your turn")
            assert re.search(r"you +(20:00|1\d:\d\d)", str(person.canvas))
            assert person.rings == ["Your turn. – Four in a Row"] * bell
            person.keys("ctrl t")
            person.enters("good luck")
            await host.wait_for(lambda: host.lines[-1].text == "good luck")
            assert host.lines[-1].kind == "table"


async def test_a_table_is_opened_from_the_list_with_its_options_and_left_only_on_purpose(visiting):
    async with visiting("olga") as person:
        await person.sees("Choose a game")
        while person.window.page.cursor.id != "game four-in-a-row":
            person.keys("tab")
        person.keys("enter")
        await person.sees("Rows")
        person.clicks("setting Rows", "button Play")
        await person.sees("Your turn")
        assert person.window.page.table.info.options["rows"] == 7
        person.keys("f3")
        await person.sees("upright frame")
        person.keys("esc", "f4")
        person.clicks("button Leave")
        await person.sees("you forfeit it")
        person.clicks("button Give up and leave")
        await person.sees("Choose a game")


async def test_an_invitation_is_accepted_by_its_button(visiting, server):
    async with visiting("ivy") as person, connect(server.url, "<b>[red]") as host:
        await person.sees("Choose a game")
        await host.say("[bold]<i>hello")
        await person.sees("<<b>[red]> [bold]<i>hello")
        await host.say("/g mau-mau")
        await host.say("/gi ivy")
        await person.sees("[Accept]")
        person.clicks(f"accept {host.table.id}")
        await person.sees("2. ivy")


async def test_a_password_signs_in_on_another_device_and_the_token_is_remembered(visiting):
    async def sign_in(person, password, button):
        await person.sees("Nick>")
        person.enters("paula")
        person.clicks("password")
        person.enters(password)
        assert password not in str(person.canvas)
        person.clicks(button)

    async with visiting(tokens="first.json") as person:
        await sign_in(person, "correct horse", "button Make a new account")
        await person.sees("Riverside · paula")
    async with visiting(tokens="second.json") as person:
        await sign_in(person, "wrong horse", "button Come in")
        await person.sees(texts_of(None, "en")["error.bad_password"][:40])
        person.clicks("password")
        person.enters("correct horse")
        person.clicks("button Come in")
        await person.sees("Riverside · paula")
    async with visiting(tokens="second.json") as person:
        await person.sees("Riverside · paula")


async def test_the_match_goes_on_after_the_server_has_restarted(visiting, server):
    async with visiting("rita", game="showcase", bots=()) as person:
        await person.sees("Your turn")
        server.kill()
        await person.sees("The connection is lost")
        await trio.to_thread.run_sync(server.start)
        await person.sees("Your turn")
        person.clicks("card0", "card2")
        await person.sees("C7 C8")


async def test_a_game_is_found_by_the_name_that_people_know(visiting):
    async with visiting("seeker") as person:
        await person.sees("Backgammon")
        person.keys("ctrl f")
        person.enters("chess")
        await person.sees("No game matches")
        person.keys("esc")
        await person.sees("Backgammon")
        person.clicks("search")
        person.enters("kniffel")
        assert [hit.id for hit in person.canvas.hits if hit.id.startswith("game ")] == ["game five-dice"]
        assert person.window.page.cursor.id == "game five-dice"


async def test_a_room_game_is_played_in_the_chat(visiting):
    async with visiting("hanna", game="hangman", options={"language": "en"}) as person:
        await person.sees("hanna begins")
        person.enters("/g q")
        await person.sees(" Q")


def bank_of(person, nick):
    minutes, seconds = re.search(rf"{nick} .*?(\d+):(\d\d)", str(person.canvas)).groups()
    return 60 * int(minutes) + int(seconds)


async def test_the_host_sets_a_bank_in_place_of_a_time_a_move(visiting, server):
    async with visiting("bea", game="four-in-a-row") as person, connect(server.url, "ben") as ben:
        await person.sees("Time in all")
        table = await ben.sit(re.search(r"/t/(\w+)", str(person.canvas))[1])
        for setting, shown, control in (
            ("Time a move", "‹ 15 s ›", (15, 0, 0)),
            ("Time in all", "‹ 1:00 ›", (0, 60, 0)),
            ("Added after each turn", "‹ 1 s ›", (0, 60, 1)),
            ("Time in all", "‹ 3:00 ›", (0, 180, 1)),
            ("Time a move", "‹ 15 s ›", (15, 0, 0)),
        ):
            person.clicks(f"setting {setting}")
            await person.sees(shown)
            await ben.catch_up()
            assert (table.info.seconds, table.info.bank, table.info.increment) == control


async def test_every_plate_shows_its_bank_and_a_turn_earns_the_increment(visiting, server):
    async with connect(server.url, "carl") as carl:
        table = await carl.open_table("four-in-a-row", bank=600, increment=3000)
        async with visiting("cleo", table=table.id) as person:
            await person.sees("10:00 in all, and 3000 s more")
            await table.start()
            await person.sees("Waiting for")
            assert bank_of(person, "carl") <= bank_of(person, "cleo") == 600
            await table.play("d")
            await person.sees("Your turn")
            assert bank_of(person, "cleo") <= 600 < 3000 < bank_of(person, "carl") <= 3600


async def test_the_reason_for_an_unranked_match_outlasts_the_chat(visiting):
    async with visiting("uma", game="sudoku", options={"daily": "true"}, bots=()) as person:
        await person.sees("Choose an empty cell")
        person.enters("/resign")
        person.clicks("button Resign")
        await person.sees("[Play again]")
        assert "Not ranked" not in str(person.canvas)
        person.clicks("again")
        await person.sees("Not ranked")
        person.enters("/help")
        person.enters("/t the end")
        await person.sees("the end")
        assert str(person.canvas).count("Not ranked") == 1
        person.keys("f4")
        assert "Not ranked" in str(person.canvas)


async def hears_nothing_of(secret, *clients):
    for client in clients:
        await client.catch_up()
        assert secret not in str(client.lines)


@pytest.mark.parametrize("begun", ["our secret", "/t our secret"])
async def test_a_line_begun_at_a_table_reaches_nobody_else_and_is_given_back(visiting, server, begun):
    nick = f"tia{len(begun)}"
    async with connect(server.url, f"{nick}host") as host, connect(server.url, f"{nick}other") as other:
        table = await host.open_table("four-in-a-row")
        async with visiting(nick, table=table.id) as person:
            await person.sees("starts the match")
            person.keys(*begun)
            await host.say(f"/gk {nick}")
            await person.sees("Choose a game")
            await table.leave()
            # The same person sits down elsewhere in a second tab, and then goes there in this one.
            elsewhere = await other.open_table("mau-mau")
            async with connect(server.url, token=person.token) as tab:
                await tab.sit(elsewhere.id)
                await person.sees(f"Mau-Mau · {nick}other")
                person.clicks(f"own {elsewhere.id}")
                await person.sees(f"2. {nick}")
                await person.is_heard()
                for _ in range(2):
                    person.keys("enter")
                    assert person.window.prompt is None
                    await person.sees(f"Table> {begun}")
                await hears_nothing_of("our secret", host, other, tab)


async def test_a_line_begun_in_a_closed_room_reaches_nobody_else_and_is_given_back(visiting, server):
    async with connect(server.url, "rosa") as rosa, connect(server.url, "remy") as outside:
        await rosa.say("/join attic")
        async with visiting("ruth") as person:
            await person.sees("Choose a game")
            person.enters("/join attic")
            await person.sees("ruth · attic")
            await rosa.say("/close")
            person.keys(*"our secret")
            await rosa.say("/out ruth")
            await person.sees(f"ruth · {outside.room.name}")
            # The next line is begun before the refusal comes, and neither is lost.
            person.keys("enter", *"hello")
            await person.sees("! ")
            person.keys("enter")
            await person.sees("attic> our secret")
            await outside.wait_for(lambda: any(line.text == "hello" for line in outside.lines))
            await hears_nothing_of("our secret", rosa, outside)
