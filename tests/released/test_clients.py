"""A release's client library and peer, each in a process of its own, play with today's server and peer."""

import json
import subprocess
import sys

import msgspec
import pytest
from websockets.sync.client import connect

from spieltisch.registry import installed
from tests.serving import running_server

pytestmark = pytest.mark.long

LOBBY = """
import sys, trio
from spieltisch import IllegalMove, Match, Refusal
from spieltisch.protocol import requests
from spieltisch_clients import connect

async def main(url):
    async with (
        connect(url, "ada", password="correct horse", register=True) as ada,
        connect(url, "bob") as bob,
        connect(url, "eve", wants="scene", language="de") as eve,
    ):
        await ada.set_password("battery staple", "correct horse")
        await bob.rename("bert")
        assert (await eve.texts("mills", "de")).rules and (await eve.rooms())[0].size == 3
        await ada.say("hello")
        await bob.wait_for(lambda: any(line.text == "hello" for line in bob.lines))

        await ada.say("/g four-in-a-row")
        await ada.say("/gi bert")
        await bob.wait_for(lambda: bob.invitation)
        await bob.say("/ga")
        await ada.say("/gs")
        await eve.watch(ada.table.id)
        try:
            await ada.table.play("z")
        except IllegalMove as refusal:
            print(refusal.code)
        for one, move in zip([ada, bob] * 4, "abababa"):
            await one.table.play(move)
        print((await eve.table.finished()).ranks)

        (past,) = await bob.past_matches()
        print(Match.replay(await bob.record(past.id)).outcome.ranks)
        print(len((await bob.ask(requests.Replay(past.id)))["frames"]))
        print((await ada.leaderboards(past.game))[0].own.matches)
        await bob.table.leave()
        table = await bob.open_table("reversi", seconds=30, on_leave="bot", access="open")
        await table.add_bot("easy")
        await table.remove_bot(1)
        assert table.id in [one.id for one in await eve.tables()]

trio.run(main, sys.argv[1])
"""


def test_the_example_of_the_client_library(release, tmp_path):
    (code,) = release.blocks("docs/client.md", "python")
    with running_server(tmp_path) as server:
        assert release.python("-c", code, server.url, cwd=tmp_path).startswith("['a', ")


def test_the_client_library_chats_invites_and_looks_back(release, tmp_path):
    with running_server(tmp_path) as server:
        assert release.python("-c", LOBBY, server.url, cwd=tmp_path) == "illegal\n(1, 2)\n(1, 2)\n8\n1\n"


@pytest.mark.parametrize("wants", ["view", "scene"])
def test_the_client_library_plays_every_game(release, wants, tmp_path):
    with running_server(tmp_path) as server:
        notes = json.loads(release.python("-m", "tests.stored.every_game", server.url, wants, cwd=tmp_path))
    finished = {past["game"] for seen in notes["seen"].values() for past in seen["past"]}
    assert finished == {name for name, game in installed().games.items() if not game.room}


def test_the_messages_on_the_protocols_page_are_understood(release, tmp_path):
    _, game, move, hold = release.blocks("docs/protocol.md", "json")
    with running_server(tmp_path) as server, connect(f"ws://127.0.0.1:{server.port}/ws") as socket:

        def ask(message):
            socket.send(msgspec.msgpack.encode({"id": 1} | message))
            return next(
                answer
                for answer in map(msgspec.msgpack.decode, socket)
                if answer.get("id") == message.get("id", 1)
            )

        def begin(game, bots):
            table = ask({"type": "open", "game": game})["result"]
            for _ in range(bots):
                ask({"type": "add_bot", "table": table, "level": "random"})
            assert ask({"type": "start", "table": table})["type"] == "ok"
            return {"table": table}

        assert ask({"type": "hello", "protocol": 1, "nick": "ada"})["result"]["protocol"] == 1
        then = json.loads(game)
        now = next(one for one in ask({"type": "games"})["result"] if one["id"] == then["id"])
        assert then.keys() <= now.keys() and (now["aliases"], now["options"]) == (
            then["aliases"],
            then["options"],
        )

        late = json.loads(move) | begin("draughts", 1)
        assert ask(late).keys() >= {"type", "id", "code", "reason", "message"}
        answers = [ask(late | {"prompt": prompt}) for prompt in (0, 1)]
        assert ["c3 d4"] in [[made for _, made in answer.get("history", ())] for answer in answers]
        assert ask(json.loads(hold) | begin("paint-bombs", 1))["type"] == "ok"


@pytest.mark.parametrize(
    ("game", "older", "flags"),
    [
        ("four-in-a-row", "host", []),
        ("four-in-a-row", "guest", []),
        ("ludo", "guest", []),
        ("mau-mau", "host", ["--accept-keeper"]),
    ],
)
def test_peers_of_two_versions_play_together(release, game, older, flags, tmp_path):
    def peer(side, *words):
        common = ["--bot", "random", "--nick", side, "--record", f"{side}.json"]
        command = [sys.executable, "-m", "spieltisch", "peer", *words, *common]
        env = release.env if side == older else None
        return subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True)

    with peer("host", "host", game, "--listen", "127.0.0.1:0") as host:
        try:
            code, address = (host.stdout.readline().split()[1] for _ in range(2))
            with peer("guest", "join", code, "--connect", address, *flags) as guest:
                last = guest.communicate()[0].splitlines()[-1]
            assert last.startswith("Result: 1. ") and host.communicate(timeout=60)[0].endswith(f"{last}\n")
        finally:
            host.kill()
