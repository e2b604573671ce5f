import random
import re

import msgpack
import pytest
import trio

from spieltisch import IllegalMove, Match
from spieltisch.referee.masking import plain
from spieltisch.referee.patch import difference
from spieltisch.server.tables.bots import BotPool
from spieltisch.store.sqlite import database, sqlite3
from spieltisch_clients import connect
from tests.core.server.harness import refused, registry_of, until, win_four
from tests.core.toys import Race


async def test_the_documented_example(server):
    async with connect(server.url, nick="ada") as ada, connect(server.url, nick="bob") as bob:
        mine = await ada.open_table("four-in-a-row", options={})
        theirs = await bob.sit(mine.id)
        await mine.start()
        moves = await mine.my_turn()
        await mine.play(moves[0])
        assert (moves, mine.history, mine.outcome, ada.table) == (list("abcdefg"), ["a"], None, mine)
        assert mine.view["cells"][35] == "0"
        await ada.say("/join garden")
        assert ada.room.name == "garden"
        assert len(await theirs.my_turn()) == 7
    async with connect(server.url, token=ada.token) as again:
        assert (await again.sit(mine.id)).history[0].seat == 0


async def test_an_error_leaves_connect_unwrapped(server):
    with pytest.raises(IllegalMove, match="Choose a column"):
        async with connect(server.url, nick="ada") as ada:
            table = await ada.open_table("four-in-a-row")
            await table.add_bot()
            await table.start()
            await table.play("z")


async def test_a_rematch_keeps_the_seats_and_the_running_score(server):
    red, yellow = await server.match("four-in-a-row", *await server.guests("ada", "bob"))
    for wins in (1, 2):
        await win_four(red, yellow)
        assert await yellow.my_turn() == []
        assert yellow.outcome.ranks == (1, 2)
        assert [seat.wins for seat in yellow.info.seats] == [wins, 0]
        await red.start()
    assert red.history == []


async def test_illegal_late_and_doubled_moves(server):
    bob = await server.guest("bob")
    async with server.raw("ada") as ada:
        table = (await ada.ask({"type": "open", "game": "race"}))["result"]
        theirs = await bob.sit(table)
        move = {"type": "move", "table": table, "prompt": 0}
        assert (await ada.ask({**move, "move": "up"}))["code"] == "not_started"
        await ada.ask({"type": "start", "table": table})
        assert (await ada.ask({**move, "move": "down"}))["code"] == "illegal"
        # Neither a note nor another seat's simultaneous move makes the prompt stale.
        await theirs.play("up")
        assert (await ada.ask({**move, "move": "jot x"}))["type"] == "state"
        assert (await ada.ask({**move, "move": "up", "id": "once"}))["prompt"] == 1
        assert (await ada.ask({**move, "move": "up", "id": "once"}))["type"] == "ok"
        assert (await ada.ask({**move, "move": "up"}))["code"] == "late"
    await bob.catch_up()
    assert theirs.view["counts"] == [1, 1]

    await server.start()
    async with server.raw(token=ada.welcome["result"]["token"]) as ada:
        assert (await ada.ask({**move, "prompt": 1, "move": "up", "id": "once"}))["type"] == "ok"
    assert (await server.guest(token=bob.token)).table.view["counts"] == [1, 1]


async def test_a_straggler_from_the_last_match_is_late(server):
    async with server.raw("ada") as ada:
        table = (await ada.ask({"type": "open", "game": "race"}))["result"]
        await ada.ask({"type": "start", "table": table})
        await ada.ask({"type": "say", "text": "/resign"})
        await ada.ask({"type": "start", "table": table})
        assert (await ada.ask({"type": "move", "table": table, "prompt": 0, "move": "up"}))["code"] == "late"


async def test_nobody_moves_for_another_seat(server):
    ada, bob, eve = await server.guests("ada", "bob", "eve")
    red, yellow = await server.match("four-in-a-row", ada, bob)
    watching = await eve.watch(red.id)
    with refused("not_your_turn"):
        await yellow.play("a")
    with refused("not_seated"):
        await watching.play("a")
    with refused("not_seated"):
        await eve.say("/g a")
    await server.hang_up(ada)
    with refused("nick_taken"):
        await server.guest("ada")
    with refused("under_way"):
        await eve.sit(red.id)
    assert yellow.history == []
    assert (await server.guest(token=ada.token)).nick == "ada"


async def test_a_note_reaches_its_own_seat_alone(server):
    ada, bob, eve = await server.guests("ada", "bob", "eve")
    mine, _ = await server.match("race", ada, bob)
    await eve.watch(mine.id)
    await server.settle()
    bob.frames.clear(), eve.frames.clear()
    await mine.play("jot x")
    await server.settle()
    assert mine.view["drafts"] == ["x", None]
    assert {frame["type"] for frame in bob.frames + eve.frames} == {"ok"}


async def test_steps_and_flashes_are_sent_once_and_a_reconnect_shows_neither(server):
    ada, bob = await server.guest("ada", wants="scene"), await server.guest("bob")
    mine, _ = await server.match("race", ada, bob)
    await mine.play("roll")
    assert [(step["ms"], step["scene"]["panels"][0]["nodes"][0]["text"]) for step in mine.state["steps"]] == [
        (2000, "-1")
    ]
    await mine.play("peek")
    assert mine.state["flashes"] == [["event.saw", {"card": "CJ"}]]
    await mine.play("hide b a")
    await server.start()
    again, other = await server.guest(token=ada.token), await server.guest(token=bob.token)
    assert [(event.key, event.args["mine"]) for event in again.table.events] == [("event.rolled", "ace")]
    assert [event.args["mine"] for event in other.table.events] == [None]
    assert (again.table.history[-1], other.table.history[-1]) == ("hide a b", "hide ? ?")


async def test_patches_add_up_to_the_scene(server):
    players = [await server.guest(nick, wants="scene") for nick in ("ada", "bob", "cy")]
    tables = await server.match("mau-mau", *players, options={"rounds": 2})
    host, rng = server.parts.tables.loaded[tables[0].id].driver.runner, random.Random(1)
    while host.position.on_turn:
        table = tables[host.position.on_turn[0]]
        await table.play(rng.choice(await table.my_turn()))
        assert table.scene == plain(difference(None, host.position.scene(table.seat)))


@pytest.mark.parametrize("wants", ["scene", "view"])
async def test_no_frame_holds_a_hidden_card(server, wants):
    """Every byte for an opponent and a spectator, across reconnects and reshuffles."""
    ada = await server.guest("ada")
    mine = await ada.open_table("maumau")
    tokens, moves = {}, 0
    for nick, how in (("bob", "sit"), ("eve", "watch")):
        async with server.raw(nick) as raw:
            await raw.ask({"type": how, "table": mine.id})
            tokens[nick] = raw.welcome["result"]["token"]
    await mine.start()
    host = server.parts.tables.loaded[mine.id].driver.runner
    open_cards, bobs_cards = set(), set()

    async def check(raw, known):
        await raw.ask({"type": "ping"})
        for frame in raw.frames:
            message = msgpack.unpackb(frame)
            if message["type"] == "state":
                # Log and history name cards that were laid. All else may show only what lies open now.
                past = [message.pop(name, ()) for name in ("events", "history")]
                assert set(re.findall(r"\b[CSHD][789TJQKA]\b", str(past))) <= open_cards
            if message["type"] != "ok":
                assert set(re.findall(r"\b[CSHD][789TJQKA]\b", str(message))) <= known
        raw.frames.clear()

    while sum(event.key == "event.reshuffled" for event in mine.events) < 2:
        async with (
            server.raw(token=tokens["bob"], wants=wants) as bob,
            server.raw(token=tokens["eve"], wants=wants) as eve,
        ):
            lying = ()
            for _ in range(6):
                state = host.position.state
                open_cards.update(state.discards)
                # A patch names the nodes that it drops, which lay open a moment ago.
                await check(bob, {*state.discards, *lying, *state.hands[1].cards, *bobs_cards})
                await check(eve, {*state.discards, *lying})
                lying, bobs_cards = state.discards[-3:], state.hands[1].cards
                seat = host.position.on_turn[0]
                offered = [" ".join(move) for move in host.position.offers(seat).listed()]
                move = "draw" if "draw" in offered and state.hands[seat].size < 6 else offered[0]
                move = "pass" if "pass" in offered and state.hands[seat].size < 3 else move
                if seat == 0:
                    await mine.my_turn()
                    await mine.play(move)
                else:
                    prompt = host.position.ledger.prompts[1]
                    await bob.ask(
                        {"type": "move", "id": moves, "table": mine.id, "prompt": prompt, "move": move}
                    )
                moves += 1
            state = host.position.state
            open_cards.update(state.discards)
            await check(bob, {*state.discards, *lying, *state.hands[1].cards, *bobs_cards})
            await check(eve, {*state.discards, *lying})
        await ada.catch_up()
    assert moves > 40


@pytest.mark.sqlite
@pytest.mark.one_server
async def test_nothing_is_shown_before_it_is_stored_and_a_locked_database_recovers(server, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    await server.start()
    red, yellow = await server.match("four-in-a-row", *await server.guests("ada", "bob"))
    other = sqlite3.connect(server.settings.database)
    other.execute("BEGIN IMMEDIATE")
    with refused("store"):
        await red.play("a")
    await server.settle()
    assert red.history == yellow.history == []
    other.close()
    await red.play("b")
    assert red.history == ["b"]


async def test_a_fault_in_a_game_stops_its_own_match_only(server, caplog):
    ada, bob, cy = await server.guests("ada", "bob", "cy")
    (broken,), (sound, _) = await server.match("race", ada), await server.match("race", bob, cy)
    with refused("stopped"):
        await broken.play("boom")
    await sound.play("up")
    assert (broken.info.phase, await broken.my_turn(), sound.history) == ("stopped", [], ["up"])
    assert "a fault in the game" in caplog.text


async def test_a_match_is_set_aside_without_its_rules_and_goes_on_when_they_return(server):
    class Changed(Race):
        version = 2

    ada = await server.guest("ada")
    (table,) = await server.match("race", ada)
    await table.play("up")
    for registry in (registry_of(Changed), registry_of()):
        await server.start(registry=registry)
        table = (await server.guest(token=ada.token)).table
        assert table.info.phase == "set_aside"
        with refused("set_aside"):
            await table.play("up")
        with refused("set_aside"):
            await table.start()
    await server.clients[0].open_table("mau-mau")
    await server.start()
    assert (await (await server.guest(token=ada.token)).sit(table.id)).view["counts"] == [1]


async def test_a_lone_players_time_runs_on_while_the_table_is_unloaded(server, clock):
    ada = await server.guest("ada")
    await server.match("race", ada)
    await server.hang_up(ada)
    await server.jump(700)
    await until(lambda: not server.parts.tables.loaded)
    await server.jump(300)
    assert (await server.guest(token=ada.token)).table.state["now"] // 1000 == 1000


async def test_a_migrated_match_goes_on_and_its_record_replays(server):
    class Doubled(Race):
        version = 2

        def migrate(self, state, version):
            return state | {"counts": [2 * count for count in state["counts"]]}

    ada = await server.guest("ada")
    (table,) = await server.match("race", ada)
    await table.play("up")
    await server.start(Doubled)
    ada = await server.guest(token=ada.token)
    await ada.table.play("up")
    assert (ada.table.history, ada.table.outcome.scores) == (["up", "up"], (3,))
    (past,) = await ada.past_matches()
    assert Match.replay(await ada.record(past.id), Doubled).state.counts == (3,)


async def test_the_timeout_move_is_made_when_the_time_is_up(server, clock):
    red, yellow = await server.match("four-in-a-row", *await server.guests("ada", "bob"), seconds=30)
    assert red.state["deadlines"] == [pytest.approx(30_000, abs=100)]
    await server.jump(29)
    assert yellow.history == []
    await server.jump(2)
    assert [event.key for event in yellow.events] == ["event.timeout", "event.dropped"]
    assert yellow.state["deadlines"] == [pytest.approx(61_000, abs=100)]


async def test_three_rounds_of_timeouts_end_a_match(server, clock):
    red, _ = await server.match("four-in-a-row", *await server.guests("ada", "bob"), seconds=10)
    for _ in range(6):
        assert red.outcome is None
        await server.jump(11)
    assert (red.outcome.ranks, red.outcome.reason.key) == ((1, 1), "outcome.idle")


async def test_downtime_is_charged_to_no_clock_or_alarm(server, clock):
    ada = await server.guest("ada")
    (table,) = await server.match("race", ada, seconds=60)
    await table.play("snooze")
    await server.start(down=3000)
    table = (await server.guest(token=ada.token)).table
    await server.jump(44)
    assert table.events == []
    await server.jump(2)
    assert [event.key for event in table.events] == ["event.woke"]


async def test_bots_play_on_after_a_restart(server):
    ada = await server.guest("ada")
    table = await ada.open_table("mau-mau")
    with refused("unknown_bot"):
        await table.add_bot("clever")
    await table.add_bot()
    await table.start()
    await server.start()
    table = (await server.guest(token=ada.token)).table
    while moves := await table.my_turn():
        await table.play(moves[0])
    assert 1 in table.outcome.ranks


async def test_a_search_bot_thinks_in_a_worker_process(server):
    table = await (await server.guest("ada")).open_table("four-in-a-row")
    await table.add_bot("normal")
    await table.start()
    while moves := await table.my_turn():
        await table.play(moves[0])
    assert table.outcome.ranks == (2, 1)


@pytest.mark.parametrize("fault", [RuntimeError("broken"), trio.TooSlowError(), ("z",)])
async def test_a_bot_that_fails_or_overruns_makes_its_timeout_move(server, monkeypatch, caplog, fault):
    async def decide(*_):
        if isinstance(fault, Exception):
            raise fault
        return fault

    monkeypatch.setattr(BotPool, "_decide", decide)
    table = await (await server.guest("ada")).open_table("four-in-a-row")
    await table.add_bot("strong")
    await table.start()
    await table.play("d")
    await until(lambda: len(table.history) == 2)
    assert "its timeout move is made" in caplog.text


async def test_with_dev_one_person_plays_every_seat(server):
    table = await (await server.guest("ada")).open_table("four-in-a-row")
    with refused("unknown_bot"):
        await table.add_bot("me")
    await server.start(dev=True)
    table = await (await server.guest("bob")).open_table("four-in-a-row")
    await table.add_bot("me")
    await table.start()
    await win_four(table, table)
    assert [move.seat for move in table.history] == [0, 1, 0, 1, 0, 1, 0]


async def test_two_tabs_of_one_person_both_work(server):
    ada, bob = await server.guests("ada", "bob")
    tab = await server.guest(token=ada.token)
    red, yellow = await server.match("four-in-a-row", ada, bob)
    await red.play("a")
    await yellow.play("b")
    await tab.table.my_turn()
    await tab.table.play("c")
    await server.hang_up(tab)
    assert red.history == ["a", "b", "c"]
    assert yellow.info.seats[0].online


async def test_a_sudoku_is_served_from_the_database(server):
    (table,) = await server.match("sudoku", await server.guest("ada"))
    assert server.sql("SELECT count(*) FROM puzzles_had") == [(1,)]
    assert await table.my_turn()
