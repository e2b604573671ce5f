"""Each released version has left a finished and a running match of every game."""

import json
import random

import msgspec
import pytest
import trio

from spieltisch import Game, Match, Refusal
from spieltisch.registry import installed
from spieltisch_clients import connect
from tests.stored.evening import PATIENCE_SECONDS, seen_by, spieltisch
from tests.stored.every_game import play_at_random, resign
from tests.stored.versions import as_far_as, databases


def as_data(value):
    return json.loads(msgspec.json.encode(value))


async def is_as_it_was(client, then):
    now = await seen_by(client)
    if table := then["table"]:
        assert set(table.pop("moves")) <= set(now["table"]["moves"]) or moves_by_itself(client.table.game)
        if moves_by_itself(client.table.game):
            del table["view"], table["on_turn"]
            now["table"]["events"] = now["table"]["events"][: len(table["events"])]
    assert as_far_as(now, then) == then, client.nick


def moves_by_itself(name):
    game = installed().games[name]
    return game.tick_rate or game.alarm is not Game.alarm


async def replayed(client, past):
    match = Match.replay(await client.record(past.id))
    assert match.outcome.ranks == past.outcome.ranks
    return as_data(match.view(past.seat))


async def goes_on(game, clients, notes):
    first = clients[0]
    await is_as_it_was(first, notes["seen"][first.nick])
    *_, finished = await first.past_matches()
    then = notes["last_views"][game]
    assert as_far_as(await replayed(first, finished), then) == then, game

    before = first.table.view, len(first.table.history)
    while not first.table.outcome and (first.table.view, len(first.table.history)) == before:
        await play_at_random(clients, random.Random(len(first.table.history)), 4)
    await resign(clients)
    # The server has gone on from the old snapshot, and the replay begins at the setup.
    latest, *_ = await first.past_matches()
    assert latest != finished and await replayed(first, latest) == as_data(first.table.view), game


async def is_guessed(game, clients):
    assert clients[0].room.game == game
    await clients[1].say("/g giraffe")
    await clients[0].wait_for(lambda: not clients[0].room.game)


@pytest.mark.parametrize("server", databases("every-game"), indirect=True)
async def test_running_matches_go_on_and_finished_ones_replay(server, come_back):
    notes = server.notes
    games = [nick.removesuffix(".0") for nick in notes["seen"] if nick.endswith(".0")]
    assert len(games) >= 34
    checked = spieltisch("db", "check", "--db", server.database)
    assert f"{len(games)} of {len(games)} unfinished matches can go on" in checked

    async def visit(game):
        clients = [await come_back(nick) for nick in notes["tokens"] if nick.startswith(f"{game}.")]
        if installed().games[game].room:
            for client in clients:
                await client.say(f"/join {game}")
            await is_guessed(game, clients)
        else:
            await goes_on(game, clients, notes)

    with trio.fail_after(PATIENCE_SECONDS):
        async with trio.open_nursery() as nursery:
            for game in games:
                nursery.start_soon(visit, game)

    olga, muted = await come_back("olga"), await come_back("muted")
    for client in (olga, muted):
        await is_as_it_was(client, notes["seen"][client.nick])
    assert [one.nick for one in await olga.sanctions() if one.banned] == ["banned"]
    await olga.say("/bot", table=muted.table.id)
    await olga.say("/gs", table=muted.table.id)
    assert await muted.table.my_turn()
    with pytest.raises(Refusal) as refused:
        async with connect(server.url, token=notes["banned"]):
            pass
    assert refused.value.code == "banned"
