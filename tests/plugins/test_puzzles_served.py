"""The four puzzle games on a server, over real websockets."""

import json
import subprocess
import sys
import time
from contextlib import closing, suppress

import pytest
import trio

from spieltisch import Match, Refusal
from spieltisch.packs import choosing, dailies
from spieltisch.packs.starters import load_starter
from spieltisch.packs.stock import Stock
from spieltisch.protocol import requests
from spieltisch.registry import installed
from spieltisch.server.competition.dealing import DAILY_WAIT_SECONDS
from spieltisch.store.sqlite.database import open_database
from spieltisch_clients import connect
from tests.core.server.harness import Harness, refused, told, win_four
from tests.plugins.puzzle_tables import load_unpublished, starter
from tests.serving import eager, running_server

KINDS = ["sudoku", "minefield", "logic-grid", "klondike"]
CELLS = [f"{column}{row}" for row in range(1, 10) for column in "abcdefghi"]
EASY = {
    puzzle["givens"]
    for puzzle in starter("sudoku")
    if (puzzle["level"], puzzle["size"], puzzle["variant"]) == ("easy", 9, "classic")
}


@pytest.fixture
async def server(nursery, tmp_path, monkeypatch):
    """It makes no fresh puzzles, so that they can run out. It takes the starter packs for unpublished."""
    monkeypatch.setattr(Stock, "note", lambda *_: None)
    monkeypatch.setattr(choosing, "load_starter", load_unpublished)
    harness = Harness(nursery, tmp_path, None)
    await harness.start(registry=installed())
    return harness


async def begin(client, game, **options):
    if len(await client.my_tables()) > 40:
        await client.table.leave()
    table = await client.open_table(game, options)
    await table.start()
    return table


async def begin_daily(client, game):
    """A busy machine may need longer for the first puzzle than the server lets a player wait."""
    for _ in range(5):
        asked = time.monotonic()
        with suppress(Refusal):
            return await begin(client, game, daily=True)
        assert time.monotonic() - asked >= DAILY_WAIT_SECONDS
    pytest.fail("no daily puzzle was made")


async def givens(client, **options):
    return (await begin(client, "sudoku", **options)).view["givens"]


def position(server, table):
    return server.parts.tables.loaded[table.id].driver.runner.position


async def win(server, table):
    """By the game's own `finish`, which looks at the secrets."""
    while not table.outcome:
        now = position(server, table)
        move = now.game.finish(now.state, 0)
        await table.play(move if isinstance(move, str) else " ".join(move))
    assert table.outcome.ranks == (1,)


async def boards(client, game):
    return {board.name: [one.nick for one in board.top] for board in await client.leaderboards(game)}


async def pack(server, *words):
    command = [sys.executable, "-m", "spieltisch", "pack", *words, "--db", str(server.settings.database)]
    return (await trio.run_process(command, capture_stdout=True, stderr=subprocess.DEVNULL)).stdout


async def test_on_an_empty_database_each_starts_at_once_and_fresh_ones_come_while_others_play(tmp_path):
    def packs():
        with closing(open_database(server.database)) as db:
            rows = db.execute("SELECT DISTINCT kind, origin FROM packs JOIN puzzles ON pack = packs.id")
            return set(rows.fetchall())

    with running_server(tmp_path, env=eager(tmp_path)) as server:
        async with connect(server.url, "ada") as ada, connect(server.url, "bob") as bob:
            # A starter puzzle shows that the match has not waited for a generator.
            assert await givens(ada) in EASY
            assert ada.table.info.unranked.key == "unranked.published"
            for kind in KINDS[1:]:
                table = await (begin_daily if kind == "logic-grid" else begin)(ada, kind)
                assert await table.my_turn()
                assert kind != "logic-grid" or (kind, "stock") in packs()
            red, played, deadline = await ada.open_table("four-in-a-row"), 0, time.monotonic() + 600
            yellow = await bob.sit(red.id)
            while not {(kind, "stock") for kind in KINDS} <= packs():
                assert time.monotonic() < deadline, server.output
                await red.start()
                await win_four(red, yellow)
                played += (await red.finished()).ranks == (1, 2)
                await trio.sleep(0.5)
            assert played
            assert await givens(ada) not in EASY


@pytest.mark.parametrize("kind", KINDS)
async def test_daily_puzzle_is_the_same_for_everyone_and_only_a_first_try_counts(server, kind, monkeypatch):
    ada, bob = await server.guests("ada", "bob")
    await win(server, await begin(ada, kind, daily=True))
    await begin(bob, kind, daily=True)
    await win(server, await begin(bob, kind, daily=True))
    ((name, nicks),) = (await boards(ada, kind)).items()
    assert name.startswith(dailies.today()) and nicks == ["ada"]
    assert bob.table.info.unranked.key == "unranked.seen"
    monkeypatch.setattr(dailies, "today", lambda: "2099-01-01")
    hers, his = [json.loads(await one.record((await one.past_matches())[0].id)) for one in (ada, bob)]
    assert hers["header"]["puzzles"] == his["header"]["puzzles"]


async def test_next_day_brings_another_puzzle_and_another_try(server, monkeypatch):
    ada = await server.guest("ada")
    first = await givens(ada, daily=True)
    monkeypatch.setattr(dailies, "today", lambda: "2099-01-01")
    assert await givens(ada, daily=True) != first
    await win(server, ada.table)
    assert await boards(ada, "sudoku") == {"2099-01-01 easy": ["ada"]}


async def test_nobody_has_had_the_daily_puzzle_before(server):
    ada, bob = await server.guests("ada", "bob")
    had = {await givens(ada) for _ in range(len(EASY) - 1)}
    assert {await givens(bob, daily=True)} == EASY - had


async def test_nobody_can_practise_on_the_daily_puzzle(server):
    ada, bob = await server.guests("ada", "bob")
    daily = await givens(ada, daily=True)
    assert {await givens(bob) for _ in range(len(EASY) - 1)} == EASY - {daily}
    assert await givens(bob) != daily


@pytest.mark.parametrize(
    ("kind", "board"),
    [("sudoku", "easy"), ("minefield", "easy"), ("logic-grid", "easy 1"), ("klondike", "easy 1")],
)
async def test_win_reaches_its_leaderboard_and_giving_up_does_not(server, kind, board):
    ada, bob = await server.guests("ada", "bob")
    await win(server, await begin(ada, kind))
    await (await begin(bob, kind)).leave()
    assert await boards(bob, kind) == {board: ["ada"]}
    title = (await bob.leaderboards(kind))[0].title
    assert title.key in (await bob.texts()).texts | (await bob.texts(kind)).texts


async def test_hint_comes_from_a_worker_and_keeps_the_time_off_the_leaderboard(server):
    ada = await server.guest("ada")
    table = await begin(ada, "sudoku")
    await table.play("hint")
    await ada.wait_for(lambda: not table.view.get("asking"))
    (step,) = table.view["hint"]
    solution = position(server, table).state.solution.value
    assert str(step["digits"][0]) == solution[step["cells"][0]]
    assert solution not in repr(ada.frames)
    await win(server, table)
    assert await boards(ada, "sudoku") == {}


async def test_levels_unlock_in_order_and_are_remembered_over_a_restart(server):
    def title(number):
        return starter("logic-grid")[number - 1]["title"]["en"]

    ada = await server.guest("ada")
    with refused("locked"):
        await begin(ada, "logic-grid", number=2)
    await win(server, table := await begin(ada, "logic-grid"))
    assert table.view["title"][0] == title(1)
    await table.start()
    assert table.view["title"][0] == title(2)
    await server.start(registry=installed())
    ada, bob = await server.guest(token=ada.token), await server.guest("bob")
    assert (await begin(ada, "logic-grid", number=2)).view["title"][0] == title(2)
    for client, options in (
        (ada, {"number": 3}),
        (ada, {"number": 2, "level": "hard"}),
        (bob, {"number": 2}),
    ):
        with refused("locked"):
            await begin(client, "logic-grid", **options)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
async def test_a_numbered_level_is_never_the_puzzle_of_the_day(server, monkeypatch, level):
    of_level = [puzzle for puzzle in starter("logic-grid") if puzzle["level"] == level]
    ada, dealt = await server.guest("ada"), set()
    for day in range(1, 5):
        monkeypatch.setattr(dailies, "today", lambda day=day: f"2099-01-0{day}")
        table = await begin(ada, "logic-grid", level=level, daily=True)
        dealt.add(tuple(english for english, _ in table.view["clues"]))
    assert dealt == {tuple(clue["text"]["en"] for clue in puzzle["clues"]) for puzzle in of_level[20:]}


async def test_no_puzzle_comes_twice_while_unseen_ones_are_left(server):
    ada = await server.guest("ada")
    had = [await givens(ada) for _ in EASY]
    assert set(had) == EASY
    assert await givens(ada) == had[0]


@pytest.mark.long
async def test_pack_is_served_only_once_chosen_and_deleting_it_harms_nothing(server, monkeypatch):
    monkeypatch.setattr(choosing, "load_starter", load_starter)
    ada = await server.guest("ada")
    await pack(
        server, "generate", "logic-grid", "--pack", "sunday", "--count", "1", "--level", "easy", "--jobs", "1"
    )
    printed = [
        list(clue["text"].values()) for clue in json.loads(await pack(server, "export", "sunday"))["clues"]
    ]
    await win(server, await begin(ada, "logic-grid"))
    for number in range(2, 21):
        server.sql("INSERT INTO feats SELECT id, 'logic-grid', ?, NULL FROM people", f"easy {number}")
    assert (await begin(ada, "logic-grid")).view["clues"] != printed
    await pack(server, "serve", "sunday")
    table = await begin(ada, "logic-grid")
    assert table.view["clues"] == printed

    await pack(server, "delete", "sunday")
    await pack(server, "delete", "starter:logic-grid")
    await server.start(registry=installed())
    ada = await server.guest(token=ada.token)
    await win(server, ada.table)
    match = (await ada.past_matches())[0].id
    assert Match.replay(await ada.record(match)).outcome.ranks == (1,)
    assert (await ada.ask(requests.Replay(match)))["frames"]
    assert await (await begin(ada, "logic-grid", number=20)).my_turn()


async def test_race_of_six_drops_no_entry_and_scores_by_the_rules(server):
    racers = [await server.guest(f"racer{n}", wants="scene" if n % 2 else "view") for n in range(6)]
    tables = await server.match("sudoku", *racers, options={"mode": "race"})
    state = position(server, tables[0]).state
    solution = state.solution.value
    entries = [f"{CELLS[cell]} {solution[cell]}" for cell in range(81) if state.givens[cell] == "."]
    orders = [entries[seat * 5 :] + entries[: seat * 5] for seat in range(6)]

    async def race(seat):
        for entry in orders[seat][:-1]:
            await tables[seat].play(entry)

    async with trio.open_nursery() as nursery:
        for seat in range(6):
            nursery.start_soon(race, seat)
    cell, digit = orders[1][-1].split()
    await tables[1].play(f"{cell} {int(digit) % 9 + 1}")
    await tables[4].play(orders[4][-1])
    await server.settle()

    *right, slip, last = tables[0].history
    scores, multipliers, taken = [0] * 6, [1] * 6, set()
    for move in (*right, last):
        cell = move.split()[0]
        scores[move.seat] += (1 if cell in taken else 2) * multipliers[move.seat]
        multipliers = [
            min(m + 1, 3) if seat == move.seat else max(m - 1, 1) for seat, m in enumerate(multipliers)
        ]
        taken.add(cell)
    scores[slip.seat] -= 20
    scores[last.seat] += 10
    assert len({move.seat for move in right[:60]}) == 6
    for seat, table in enumerate(tables):
        assert list(table.outcome.scores) == scores
        assert [move for move in table.history if move.seat == seat][: len(entries) - 1] == orders[seat][:-1]
        assert all(move.endswith("?") for move in table.history if move.seat != seat)
        assert seat == 4 or solution not in repr(racers[seat].frames)


@pytest.mark.parametrize("kind", KINDS)
async def test_a_daily_puzzle_has_no_spectators_and_no_record_while_its_day_lasts(server, kind, monkeypatch):
    ada, eve = await server.guests("ada", "eve")
    table = await begin(ada, kind, daily=True)
    with refused("no_watching_daily"):
        await eve.say("/gj ada")
    await win(server, table)
    (past,) = await ada.past_matches()
    for request in (requests.GetRecord(past.id), requests.Replay(past.id)):
        with refused("daily_running"):
            await ada.ask(request)
    monkeypatch.setattr(dailies, "today", lambda: "2099-01-01")
    assert await ada.record(past.id)


async def test_a_starter_puzzle_is_neither_ranked_nor_the_days(server, monkeypatch):
    monkeypatch.setattr(choosing, "load_starter", load_starter)
    ada = await server.guest("ada")
    with refused("no_puzzle"):
        await begin(ada, "sudoku", daily=True)
    table = await begin(ada, "sudoku")
    assert table.info.unranked.key == ada.lines[-1].text.key == "unranked.published"
    await win(server, table)
    assert await boards(ada, "sudoku") == {}


@pytest.mark.parametrize("way", ["given up", "watched", "watched from the start"])
async def test_a_level_that_was_seen_before_is_not_ranked_but_unlocks_the_next(server, way):
    ada, bob = await server.guests("ada", "bob")
    table = await (ada if way == "given up" else bob).open_table("logic-grid")
    if way == "watched from the start":
        await ada.watch(table.id)
    await table.start()
    if way == "watched":
        await ada.watch(table.id)
        assert "watching_puzzle" in told(ada)
    table = await begin(ada, "logic-grid")
    assert table.info.unranked.key == "unranked.seen"
    await win(server, table)
    assert await boards(ada, "logic-grid") == {}
    assert (await begin(ada, "logic-grid", number=2)).info.unranked is None


async def test_a_friend_cannot_stop_the_clock_and_an_operators_pause_unranks(server):
    ada, eve = await server.guests("ada", "eve")
    olga, table = await server.with_role("olga", "operator"), await begin(ada, "sudoku")
    await eve.watch(table.id)
    await ada.say("/host eve")
    with refused("no_pause"):
        await eve.say("/pause")
    for command in ("/pause", "/resume"):
        await olga.say(command, table=table.id)
    await win(server, table)
    assert (table.info.unranked.key, await boards(ada, "sudoku")) == ("unranked.paused", {})


async def test_a_klondike_that_took_a_hint_is_not_ranked_even_after_undo(server):
    ada = await server.guest("ada")
    table = await begin(ada, "klondike")
    for move in ("hint", "draw", "undo"):
        await table.play(move)
    await win(server, table)
    assert await boards(ada, "klondike") == {}


async def test_a_banned_person_leaves_the_boards(server):
    ada, bob = await server.guests("ada", "bob")
    for client in (ada, bob):
        await win(server, await begin(client, "sudoku"))
    await (await server.with_role("olga", "operator")).say("/ban ada")
    (board,) = await bob.leaderboards("sudoku")
    assert ([one.nick for one in board.top], board.own.place) == (["bob"], 1)
