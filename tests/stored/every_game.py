"""A finished and a running match of every game. It keeps to what 0.1.0 has, so that any release can run it.

python -m tests.stored.every_game URL plays them on that server, and prints what the players have seen.
"""

import json
import random
import sys
from contextlib import AsyncExitStack, suppress

import trio

from spieltisch import IllegalMove, Match, Refusal
from spieltisch_clients import connect
from tests.serving import running_server
from tests.stored.evening import PASSWORD, PATIENCE_SECONDS, begin, seen_by, spieltisch, write_notes

FINISHED_MOVES, RUNNING_MOVES = 40, 8
TICKS_A_MOVE = 2
GIVING_UP = ("concede", "claim")


async def caught_up(clients):
    for client in clients:
        await client.catch_up()
    return clients[0].table


async def hold_a_key(clients, rng):
    for client in clients:
        with suppress(Refusal):
            await client.table.hold(rng.choice([key for key in keys_of(client.table.game) if key != "pause"]))
    await trio.sleep(TICKS_A_MOVE * clients[0].table.state["tick"] / 1000)


def keys_of(game):
    return Match.new(game).game.keys


async def make_a_move(clients, rng):
    first = clients[0]
    await first.wait_for(lambda: first.table.on_turn or first.table.outcome)
    await caught_up(clients)
    if movers := [client.table for client in clients if client.table.seat in client.table.on_turn]:
        table = rng.choice(movers)
        # An alarm may ring meanwhile.
        with suppress(IllegalMove):
            await table.play(rng.choice([move for move in table.moves if not move.startswith(GIVING_UP)]))


async def play_at_random(clients, rng, moves):
    for _ in range(moves):
        if (table := await caught_up(clients)).outcome:
            break
        await (hold_a_key if "tick" in table.state else make_a_move)(clients, rng)


async def resign(clients):
    for client in clients:
        if not (await caught_up(clients)).outcome:
            await client.say("/resign")
    await caught_up(clients)


async def leave_a_note(client):
    if notes := [note for note in client.table.state.get("notes", ()) if isinstance(note, str)]:
        await client.table.play(notes[0])


async def play_twice(game, clients):
    """It gives the first seat's view at the end of the first match."""
    rng = random.Random(game)
    await begin(game, *clients)
    await play_at_random(clients, rng, FINISHED_MOVES)
    await resign(clients)
    last_view = clients[0].table.view
    moves = RUNNING_MOVES
    while clients[0].table.outcome:
        await clients[0].table.start()
        await play_at_random(clients, rng, moves)
        await caught_up(clients)
        moves //= 2
    await leave_a_note(clients[0])
    return last_view


async def guess_in_a_room(game, clients):
    """A room game leaves no finished match behind."""
    for client in clients:
        await client.say(f"/join {game}")
    await clients[0].say(f"/g {game} giraffe")
    await clients[1].say("/g f")


async def play_every_game(url, **how):
    notes = {"tokens": {}, "seen": {}, "last_views": {}}

    async def visit(game):
        seats = 2 if game.room else game.seats[0]
        async with AsyncExitStack() as stack:
            nicks = [f"{game.id}.{seat}" for seat in range(seats)]
            clients = [await stack.enter_async_context(connect(url, nick, **how)) for nick in nicks]
            if game.room:
                await guess_in_a_room(game.id, clients)
            else:
                notes["last_views"][game.id] = await play_twice(game.id, clients)
            notes["tokens"] |= {client.nick: client.token for client in clients}
            notes["seen"][nicks[0]] = await seen_by(clients[0])

    async with connect(url, "reader") as reader:
        games = await reader.games()
    with trio.fail_after(PATIENCE_SECONDS):
        async with trio.open_nursery() as nursery:
            for game in games:
                nursery.start_soon(visit, game)
    return notes


async def keep_house(url, database, notes):
    """An operator bans, mutes and sets tables up, and somebody gives the day's puzzle up."""
    async with (
        connect(url, "olga", password=PASSWORD, register=True) as olga,
        connect(url, "banned") as banned,
        connect(url, "muted") as muted,
    ):
        spieltisch("operator", "add", "olga", "--db", database)
        await begin("sudoku", muted, options={"daily": True})
        await resign([muted])
        await olga.say("/tables 2 reversi")
        await olga.say("/seat muted", table=(await olga.tables())[0].id)
        await olga.say("/mute muted 60000")
        await olga.say("/ban banned")
        # This also tells her of her new role.
        await olga.say("/ignore muted")
        notes["banned"] = banned.token
        for client in (olga, muted):
            notes["tokens"][client.nick], notes["seen"][client.nick] = client.token, await seen_by(client)


def write_every_game(target, scratch):
    target.mkdir()
    with running_server(scratch) as server:
        notes = trio.run(play_every_game, server.url)
        db = ("--db", server.database)
        spieltisch("pack", "generate", "sudoku", "--pack", "dailies", "--count", 1, "--level", "easy", *db)
        spieltisch("pack", "serve", "dailies", *db)
        trio.run(keep_house, server.url, server.database, notes)
    spieltisch("db", "backup", target / "spieltisch.sqlite", *db)
    write_notes(target, notes)


if __name__ == "__main__":
    print(json.dumps(trio.run(lambda: play_every_game(sys.argv[1], wants=sys.argv[2]))))
