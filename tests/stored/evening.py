"""An evening on a server, which leaves a database behind and notes what its people have seen."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

import msgspec
import trio
from typer.testing import CliRunner

from spieltisch.cli import build_app
from spieltisch_clients import connect
from tests.serving import running_server

PASSWORD = "correct horse"
PATIENCE_SECONDS = 200
ACCOUNTS = ("ada", "jürgen")
GUESTS = ("cleo", "dan", "eve", "finn", "gus", "hana")


def spieltisch(*arguments):
    """On a thread of its own, since a command may start its own trio run."""
    with ThreadPoolExecutor() as thread:
        result = thread.submit(CliRunner().invoke, build_app(), list(map(str, arguments))).result()
    assert result.exit_code == 0, (result.output, result.exception)
    return result.stdout


async def in_this_process(workers, generator, job, batch):
    """In place of a pack's worker, which would load the solvers anew for each command."""
    return job(generator, batch), 0.0


async def seen_by(client):
    """What a person has on the server, in the terms of the client library."""
    await client.catch_up()
    past, table = await client.past_matches(), client.table
    seen = {
        "me": client.me,
        "past": past,
        "boards": {match.game: await client.leaderboards(match.game) for match in past},
        "table": table
        and {
            "id": table.id,
            "seat": table.seat,
            "options": table.info.options,
            "seconds": table.info.seconds,
            "players": [[player.nick, player.bot] for player in table.info.players],
            "on_turn": table.on_turn,
            "history": [[move.seat, str(move)] for move in table.history],
            "events": table.events,
            "moves": table.moves,
            "view": table.view,
        },
    }
    return json.loads(msgspec.json.encode(seen))


async def begin(game, host, *others, options=None, bots=(), seconds=0):
    table = await host.open_table(game, options, seconds=seconds)
    for other in others:
        await other.sit(table.id)
    for level in bots:
        await table.add_bot(level)
    await table.start()


async def play(clients, most):
    """Whoever is on turn makes their first move. It gives each nick with its move."""
    made = []
    while len(made) < most:
        for client in clients:
            await client.catch_up()
        if clients[0].table.outcome:
            break
        mover = next(client for client in clients if client.table.seat in client.table.on_turn)
        made.append([mover.nick, mover.table.moves[0]])
        await mover.table.play(made[-1][1])
    return made


def digits_of(sudoku):
    size = sudoku.get("size", 9)
    cells = (f"{column}{row + 1}" for row in range(size) for column in "abcdefghi"[:size])
    places = zip(cells, sudoku["givens"], sudoku["solution"], strict=True)
    return [f"{cell} {digit}" for cell, given, digit in places if given == "."]


async def before_the_stop(url, database, digits):
    async with AsyncExitStack() as stack:
        people = [
            await stack.enter_async_context(connect(url, nick, **how))
            for nicks, how in ((ACCOUNTS, {"password": PASSWORD, "register": True}), (GUESTS, {}))
            for nick in nicks
        ]
        ada, jürgen, cleo, dan, eve, finn, gus, hana = people
        spieltisch("operator", "add", "ada", "--db", database)
        await ada.say("/ignore gus")

        await begin("four-in-a-row", ada, jürgen)
        await play([ada, jürgen], 42)
        await begin("sudoku", ada, options={"level": "easy"})
        for move in digits:
            await ada.table.play(move)

        await begin("four-in-a-row", ada, jürgen, options={"rows": 7}, seconds=3600)
        await play([ada, jürgen], 5)
        await begin("mau-mau", cleo, dan)
        await play([cleo, dan], 4)
        await hana.watch(cleo.table.id)
        await begin("sudoku", eve, options={"level": "easy"})
        for move in (*digits[:3], digits[3].replace(" ", " note ")):
            await eve.table.play(move)
        await begin("skat", finn, bots=("easy", "normal"))
        for _ in range(3):
            await finn.table.play((await finn.table.my_turn())[0])
        await finn.table.my_turn()
        await begin("snake", gus, options={"level": "easy"})
        await gus.catch_up()
        start = gus.table.view["body"]
        await gus.table.hold("up")
        await gus.wait_for(lambda: gus.table.view["body"] != start)
        await gus.table.hold("pause")
        await gus.wait_for(lambda: gus.table.view["phase"] == "paused")
        # The keys that are down are part of the state, and a restart finds none.
        await gus.table.hold()
        await gus.wait_for(lambda: not gus.table.view["held"])
        return {one.nick: one.token for one in people}, {one.nick: await seen_by(one) for one in people}


async def after_the_stop(url, tokens, digits):
    """How the matches without bots go on to their ends. Mau-Mau's cards follow from the stored key."""
    endings = {}
    for game, nicks in (("four-in-a-row", ACCOUNTS), ("mau-mau", ("cleo", "dan"))):
        async with connect(url, token=tokens[nicks[0]]) as one, connect(url, token=tokens[nicks[1]]) as other:
            moves = await play([one, other], 2000)
            endings[game] = {"moves": moves, "ranks": one.table.outcome.ranks}
    return endings | {"sudoku": {"moves": [["eve", move] for move in digits[3:]], "ranks": [1]}}


def write_database(target, scratch):
    target.mkdir()
    with running_server(scratch) as server:
        db = ("--db", server.database)
        spieltisch("pack", "generate", "sudoku", "--pack", "sunday", "--count", 1, "--level", "easy", *db)
        spieltisch("pack", "serve", "sunday", *db)
        spieltisch("operator", "set", "imprint", "https://example.org/imprint", *db)
        sudoku = json.loads(spieltisch("pack", "export", "sunday", *db))
        tokens, seen = trio.run(before_the_stop, server.url, server.database, digits_of(sudoku))
        server.stop()
        spieltisch("db", "backup", target / "spieltisch.sqlite", *db)
        server.start()
        endings = trio.run(after_the_stop, server.url, tokens, digits_of(sudoku))
        server.kill()
    write_notes(target, {"tokens": tokens, "seen": seen, "endings": endings, "sunday": sudoku})


def write_notes(target, notes):
    lines = ",\n".join(f'"{name}": {json.dumps(part)}' for name, part in notes.items())
    (target / "evening.json").write_text(f"{{\n{lines}\n}}\n", "utf-8")
