"""`spieltisch serve` as a process of its own."""

import os
import random
import socket
import subprocess
import sys
from types import SimpleNamespace

import ifaddr
import pytest
import trio

from spieltisch.server.net.addresses import network_urls
from spieltisch_clients import connect
from tests.serving import running_server

ADVICE = "stop what uses it, or choose another with --port"


async def test_after_kill_9_the_players_go_on_with_every_acknowledged_move(tmp_path):
    rng, acknowledged = random.Random(3), []

    async def play(table, server):
        while moves := await table.my_turn():
            await table.play(move := rng.choice(moves))
            acknowledged.append(move)
            if len(acknowledged) in (5, 15):
                server.kill()
                await trio.to_thread.run_sync(server.start)

    with running_server(tmp_path) as server:
        async with (
            connect(server.url, "ada", reconnect=120) as ada,
            connect(server.url, "bob", reconnect=120) as bob,
        ):
            mine = await ada.open_table("mau-mau", {"rounds": 3})
            theirs = await bob.sit(mine.id)
            await mine.start()
            async with trio.open_nursery() as nursery:
                nursery.start_soon(play, mine, server)
                nursery.start_soon(play, theirs, server)
        assert mine.history == theirs.history
        assert sorted(mine.history) == sorted(acknowledged)
        assert mine.outcome is not None and len(acknowledged) > 15
    assert server.process.returncode == 0


def test_the_home_networks_address_comes_first(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "169.254.1.1", "wlan0": "192.168.1.7"}
    adapters = [SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in interfaces.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network_urls("0.0.0.0", 80) == ["http://192.168.1.7:80/", "http://172.17.0.1:80/"]
    assert network_urls("127.0.0.1", 80) == []


def test_an_open_server_prints_its_network_address_and_a_qr_code(tmp_path):
    with running_server(tmp_path, "--host", "0.0.0.0") as server:
        urls = network_urls("0.0.0.0", server.port)
        assert all(url in server.output for url in urls)
        assert ("▄" if urls else "no network address") in server.output


def test_a_port_in_use_is_one_clear_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run(
            [sys.executable, "-m", "spieltisch", "serve", "--port", port], capture_output=True, text=True
        )
    assert (done.returncode, done.stderr) == (
        1,
        f"error: cannot listen on 127.0.0.1, port {port}: Address already in use; {ADVICE}\n",
    )


def test_a_port_in_use_is_told_as_clearly_with_dev(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        command = [
            sys.executable,
            "-m",
            "spieltisch",
            "serve",
            "--dev",
            "--port",
            port,
            "--db",
            tmp_path / "db",
        ]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as watcher:
            try:
                told = [watcher.stderr.readline(), watcher.stderr.readline()]
            finally:
                watcher.terminate()
    assert told == [
        f"error: cannot listen on 127.0.0.1, port {port}: Address already in use; {ADVICE}\n",
        "Save a plugin's file to try again, or stop with Ctrl-C.\n",
    ]


PLUGIN = """
from spieltisch import hookimpl
from spieltisch_games.four_in_a_row import FourInARow

class Mine(FourInARow):
    id, aliases, minutes = "mine", {{}}, {minutes}

@hookimpl
def spieltisch_games():
    return [Mine]
"""


@pytest.mark.long
async def test_dev_restarts_when_a_plugins_source_changes(tmp_path):
    site = tmp_path / "site"
    (site / "mine-1.dist-info").mkdir(parents=True)
    (site / "mine-1.dist-info/METADATA").write_text("Name: mine\nVersion: 1\n")
    (site / "mine-1.dist-info/entry_points.txt").write_text("[spieltisch]\nmine = mine\n")
    (site / "mine").mkdir()
    (site / "mine/__init__.py").write_text(PLUGIN.format(minutes=1))
    with running_server(tmp_path, "--dev", env=os.environ | {"PYTHONPATH": str(site)}) as server:
        async with connect(server.url, "ada", reconnect=120) as ada:
            table = await ada.open_table("mine")
            await table.add_bot("me")
            await table.start()
            await table.play("a")
            (site / "mine/__init__.py").write_text(PLUGIN.format(minutes=22))
            await trio.to_thread.run_sync(server.wait_for, "Restarting.*Ctrl-C")
            await table.play("b")
            assert {game.id: game.minutes for game in await ada.games()}["mine"] == 22
            assert table.history == ["a", "b"]
