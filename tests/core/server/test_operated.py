"""One real server as an operator runs it, from its configuration to SIGTERM."""

import json
import os
import subprocess
import sys

import pytest
import trio

from spieltisch import SpieltischError
from spieltisch.registry import installed
from spieltisch_clients import connect
from tests.core.server.harness import PASSWORD, refused
from tests.core.server.visiting import fetch
from tests.serving import running_server

TOKEN = "token-for-the-metrics"
CONFIGURATION = f"""
db = "spieltisch.db"
log = {{ format = "json", level = "debug" }}
metrics.token = "{TOKEN}"
plugins.only = ["four-in-a-row", "clients", "Unwanted_Games"]
plugins.without = ["unwanted"]
"""


@pytest.fixture
def environment(tmp_path):
    """With a plugin that leaves a trace if it is imported."""
    (about := tmp_path / "site/unwanted_games-1.dist-info").mkdir(parents=True)
    (about / "METADATA").write_text("Name: unwanted-games\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[spieltisch]\nunwanted = unwanted\n")
    (tmp_path / "site/unwanted.py").write_text(f"open({str(tmp_path / 'imported')!r}, 'w')")
    (tmp_path / "server.toml").write_text(CONFIGURATION)
    plain = {name: value for name, value in os.environ.items() if name != "SPIELTISCH_DB"}
    return plain | {"PYTHONPATH": str(tmp_path / "site"), "XDG_DATA_HOME": str(tmp_path / "unused")}


async def test_a_configured_server_keeps_secrets_out_of_its_log_and_stops_cleanly(tmp_path, environment):
    async def command(*words):
        done = await trio.run_process(
            [sys.executable, "-m", "spieltisch", *words],
            env=environment | {"SPIELTISCH_CONFIG": str(tmp_path / "server.toml")},
            capture_stdout=True,
            stderr=subprocess.STDOUT,
            check=False,
        )
        return done.returncode, done.stdout.decode()

    with running_server(tmp_path, "--config", "server.toml", env=environment) as server:
        async with (
            connect(server.url, "ada", password=PASSWORD, register=True) as ada,
            connect(server.url, "bob"),
        ):
            assert [game.id for game in await ada.games()] == ["four-in-a-row"]
            assert await command("operator", "add", "ada") == (0, "ada is an operator.\n")
            status, said = await command("serve", "--port", "0")
            assert status == 1 and said.startswith(f"error: another server is running on {server.database};")
            for line in ("/set invitation sesame", "between us", "/reset bob"):
                await ada.say(line)
            link, table = ada.lines[-1].text.args.get("path"), await ada.open_table("four-in-a-row")
            with refused("bad_password"):
                async with connect(server.url, "ada", password="a wrong password"):
                    pass
            assert (await fetch(server, link))[0] == 200
            assert (await fetch(server, "/metrics", authorization=f"Bearer {TOKEN}"))[0] == 200
            assert (await fetch(server, "/", **{"bad header": TOKEN}))[0] == 400
            await trio.to_thread.run_sync(server.stop)
    assert server.process.returncode == 0 and not (tmp_path / "imported").exists()
    for secret in (
        PASSWORD,
        "a wrong password",
        ada.token,
        TOKEN,
        "sesame",
        "between us",
        link[7:],
        table.id,
    ):
        assert secret not in server.output
    events = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    told = {event["message"]: event for event in events if event["level"] != "debug"}
    assert (told["started"]["games"], told["stopping"]["connections"]) == (1, 2)
    assert told["an operator sets a house rule"]["rule"] == "invitation"
    assert list(told)[-2:] == ["stopping", "stopped"]


def test_a_mistyped_plugin_is_named(monkeypatch):
    monkeypatch.setenv("SPIELTISCH_PLUGINS_WITHOUT", "hangmann")
    with pytest.raises(SpieltischError, match=r"plugins\.without: .* 'hangmann'; did you mean 'hangman'"):
        installed.__wrapped__()
