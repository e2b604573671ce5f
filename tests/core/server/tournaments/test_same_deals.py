"""Tables that get the same cards or the same puzzle learn nothing of them beforehand."""

from msgspec.structs import replace

from spieltisch.packs import choosing
from spieltisch.protocol import requests
from tests.core.server.cups import Cup, rows
from tests.core.server.harness import refused


async def test_nothing_of_a_duplicate_round_is_seen_before_all_its_tables_have_finished(server, clock):
    cup = await Cup.of(server, 4, duplicate=True)
    server.sql("UPDATE people SET role = 'operator' WHERE nick = 'olga'")
    await cup.start()
    first, second = cup.tables()
    early, slow = cup.people[first[0]], cup.people[second[0]]
    hand = early.table.view["hands"][0]
    assert hand == slow.table.view["hands"][0] != cup.people[first[1]].table.view["hands"][1]
    finished, running = early.table.id, slow.table.id
    await cup.play(first)
    await cup.play(second, moves=1)
    [match] = await early.past_matches()
    for asking in (
        lambda: early.watch(running),
        lambda: early.say(f"/gj {slow.nick}"),
        lambda: slow.watch(finished),
        lambda: cup.olga.watch(finished),
        lambda: early.record(match.id),
        lambda: early.ask(requests.Replay(match.id)),
    ):
        with refused("sealed"):
            await asking()
    async with server.raw("spy", table=finished) as spy:
        assert not any(b"hands" in frame or b"scene" in frame for frame in spy.frames)
    assert rows(await cup.olga.ask(requests.Results())) == []
    assert {row["score"] for row in rows(await cup.run.csv("results"))} == {""}
    shown = [(one.table, seat.score, seat.earned) for one in cup.info.pairings for seat in one.seats]
    assert set(shown) == {(None, None, None)} and set(cup.standings().values()) == {0}

    await cup.play(second, moves=1)
    assert await early.record(match.id) and await slow.watch(finished) and any(cup.standings().values())
    await cup.start()
    # By the keys that deal them, as one new deal in 99 gives the same card again.
    keys = server.sql("SELECT key FROM matches ORDER BY id")
    assert keys[0] == keys[1] != keys[2] == keys[3]


async def test_a_contests_puzzle_is_the_same_for_all_and_nobody_else_is_dealt_it(server, clock):
    cup = await Cup.of(server, 3, "contest", "sudoku", options={"level": "easy"}, round_seconds=1800)
    await server.parts.store.write(lambda tx: _stock(tx, server))
    await cup.start()
    puzzles = await server.parts.store.read(lambda tx: [tx.matches.puzzles_of(match) for match in (1, 2, 3)])
    assert puzzles[0] == puzzles[1] == puzzles[2]
    [puzzle], (ada, bob, _) = puzzles[0], cup.people.values()
    with refused("no_hints"):
        await ada.table.play("hint")
    outsider = await server.guest("outsider")
    for match in range(4, 8):
        await (await outsider.open_table("sudoku", {"level": "easy"})).start()
        assert await server.parts.store.read(lambda tx, one=match: tx.matches.puzzles_of(one)) != (puzzle,)
    for client in (bob, ada):
        await cup.jump(60)
        for cell, given in enumerate(puzzle["givens"]):
            if given in ".0":
                await client.table.play(f"{'abcdefghi'[cell % 9]}{cell // 9 + 1} {puzzle['solution'][cell]}")
    await cup.jump(1800)
    assert cup.info.phase == "over" and cup.standings() == {"bob": 1, "ada": 1, "cy": 0}
    assert [(one.place, one.figures[1] // 60_000) for one in cup.info.standings] == [(1, 1), (2, 2), (3, 0)]
    assert await ada.leaderboards("sudoku") == []


def _stock(tx, server):
    """Only two puzzles are served."""
    generator = server.parts.stock._registry.generator("sudoku")
    choosing.load_starter(tx, generator)
    starter = tx.packs.get("starter:sudoku")
    found = list(tx.deals.unseen(starter, "easy", [], ""))[:2]
    tx.packs.add(tx.packs.create("fresh", "sudoku", "imported", served=True), found)
    tx.packs.save(replace(starter, served=False))
