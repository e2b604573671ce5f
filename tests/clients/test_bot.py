"""`spieltisch bot`: an account that plays a plugin's bot at a server."""

import os
import signal
import subprocess
import sys
from importlib import import_module

import msgspec
import pytest
import trio

from spieltisch import Bot, Refusal, hookimpl
from spieltisch.api.errors import SpieltischError
from spieltisch.bots import decide
from spieltisch.server.tables.bots import BotPool
from spieltisch_clients import Table
from spieltisch_clients.bot import account, player
from spieltisch_clients.bot.launch import TOKEN_VARIABLE, read_token
from tests.core.server.conftest import cheap_and_checked, server  # noqa: F401
from tests.core.server.harness import PASSWORD, registry_of, told, until

TOKEN = "x" * 32


class Leftmost(Bot):
    name = "leftmost"
    sights = []

    def plays(self, game):
        return game.id in ("four-in-a-row", "mau-mau")

    def choose(self, game, sight):
        self.sights.append(sight)
        return min(sight.moves)


class Plugin:
    @hookimpl
    def spieltisch_bots(self):
        return [Leftmost]


@pytest.fixture
def clock():
    """The real one, since the bot waits between its tries."""


@pytest.fixture
async def ada(server, monkeypatch):  # noqa: F811
    async def think_here(_, asked, asker):
        plugin = Leftmost() if asked.level == "leftmost" else None
        return decide(
            asked.game, asked.seat, asked.view, asked.events, asked.level, asked.seed, plugin=plugin
        )

    monkeypatch.setattr(BotPool, "_decide", think_here)
    monkeypatch.setattr(account, "RETRY_SECONDS", 0.05)
    Leftmost.sights.clear()
    return await server.guest("ada", password=PASSWORD, register=True, reconnect=60)


@pytest.fixture
async def run_bot(server, nursery, ada):  # noqa: F811
    async def start(level="leftmost", registry=None, tournament=None):
        """Returns a list, which gets the code of the refusal that ends the bot."""
        registry, endings = registry or registry_of(), []
        registry.add("leftmost", Plugin)
        made = await ada.create_bot_account("Hal")
        bot = account.Account(server.url, made.token, player.BotPlayer(registry, BotPool(registry, 0), level))

        async def run():
            try:
                await bot.run(tournament)
            except Refusal as refusal:
                endings.append(refusal.code)

        nursery.start_soon(run)
        return endings

    return start


async def against_bot(host, game="four-in-a-row", options=None):
    table = await host.open_table(game, options)
    await host.say("/gi Hal[bot]")
    await host.wait_for(lambda: len(table.info.seats) == 2)
    await table.start()
    return table


async def test_plays_at_many_tables_through_a_restart_until_its_token_is_revoked(server, ada, run_bot):  # noqa: F811
    endings = await run_bot()
    ids = [(await against_bot(ada)).id for _ in range(3)]

    async def exchange_moves():
        for table_id in ids:
            await (table := await ada.sit(table_id)).play("g")
            await table.my_turn()
            assert table.history[-1] == "a"

    await exchange_moves()
    await server.start(port=server.port)
    await until(lambda: not ada.connected)
    await exchange_moves()
    await ada.revoke_bot_token("Hal")
    await until(lambda: endings == ["revoked"])


async def test_agrees_to_a_take_back_and_a_rematch_and_leaves_an_idle_table(ada, run_bot, monkeypatch):
    await run_bot()
    table = await against_bot(ada)
    await table.play("g")
    await table.my_turn()
    await table.undo()
    await ada.wait_for(lambda: not table.history)
    await table.play("g")
    await table.my_turn()
    await ada.say("/resign")
    await table.rematch()
    await ada.wait_for(lambda: table.info.matches == 2 and table.history == ["a"])
    monkeypatch.setattr(player, "IDLE_SECONDS", 0)
    await ada.say("/resign")
    await ada.wait_for(lambda: len(table.info.seats) == 1)


async def test_plays_in_a_tournament(server, ada, run_bot):  # noqa: F811
    cup = await ada.create_tournament("four-in-a-row", "knockout")
    await run_bot(tournament=cup.id)
    await cup.join()
    await ada.wait_for(lambda: len(cup.info.players) == 2)
    await cup.start_round()
    table = await cup.next_table()
    while await table.my_turn():
        await table.play("gfe"[len(table.history) // 2 % 3])
    assert (await cup.finished()).standings[0].player == cup.number_of("Hal[bot]")
    assert table.history.count("a") == 4


async def test_sight_is_that_of_a_bot_on_the_server(server, ada, run_bot):  # noqa: F811
    await run_bot()
    table = await against_bot(ada, "mau-mau")
    running = server.parts.tables.loaded[table.id]
    while not Leftmost.sights:
        await table.play((await table.my_turn())[0])
        await table.my_turn()
    sight, chronicle = Leftmost.sights[0], running.driver.runner.transcript.chronicle
    assert [hand.faces.known for hand in sight.view.hands] == [False, True]
    assert sight.events and list(sight.events) == chronicle.told(1, 2)[: len(sight.events)]


async def test_declines_a_game_that_it_does_not_play_and_a_greedy_host(ada, run_bot, monkeypatch):
    monkeypatch.setattr(account, "MOST_WITH_ONE_HOST", 1)
    await run_bot()
    for game, options, seats in (("sudoku", {"mode": "turns"}, 1), ("mau-mau", {}, 2), ("mau-mau", {}, 1)):
        table = await ada.open_table(game, options)
        await ada.say("/gi Hal[bot]")
        await ada.wait_for(lambda table=table: not table.info.invited)
        assert len(table.info.seats) == seats
    assert told(ada)["declined"] == {"nick": "Hal[bot]"}


async def test_holds_keys_in_real_time(server, ada, run_bot, monkeypatch):  # noqa: F811
    def with_bombs():
        (registry := registry_of()).add("bombs", lambda: import_module("spieltisch_games.paint_bombs"))
        return registry

    await server.start(port=server.port, registry=with_bombs())
    await until(lambda: not ada.connected)
    await run_bot("random", with_bombs())
    accepted, hold = set(), Table.hold

    async def noted(table, *keys):
        await hold(table, *keys)
        accepted.add(keys)

    monkeypatch.setattr(Table, "hold", noted)
    await against_bot(ada, "paint-bombs")
    await until(lambda: len(accepted) > 1)


async def test_leaves_a_match_that_it_cannot_read(ada, run_bot, monkeypatch, caplog):
    await run_bot()
    monkeypatch.setattr(player, "typed", lambda data, _: msgspec.convert(data, int))
    table = await against_bot(ada)
    await ada.wait_for(lambda: ada.table is None or table.info.phase == "over")
    assert "cannot play this match of four-in-a-row" in caplog.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_token_file_may_be_saved_by_any_editor(tmp_path, encoding):
    (file := tmp_path / "token").write_bytes(f"\r\n {TOKEN[:25]}\r\n{TOKEN[25:]} \r\n\r\n".encode(encoding))
    assert read_token(file) == TOKEN


def test_what_is_no_token_is_refused_and_not_repeated(monkeypatch):
    monkeypatch.setenv(TOKEN_VARIABLE, f"token: {TOKEN}")
    with pytest.raises(
        SpieltischError, match=f"^{TOKEN_VARIABLE} must hold a bot's token, and nothing else$"
    ):
        read_token(None)


async def test_command_plays_with_the_token_of_its_environment(server, ada):  # noqa: F811
    token = (await ada.create_bot_account("Hal")).token
    command = [sys.executable, "-m", "spieltisch", "bot", server.url, "--bot", "random", "--pause", "0"]
    process = await trio.lowlevel.open_process(
        command,
        env=os.environ | {TOKEN_VARIABLE: token},
        stdout=subprocess.PIPE,
        # A shell starts its background jobs deaf to Ctrl-C, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        assert b"Hal[bot] is ready" in await process.stdout.receive_some()
        table = await against_bot(ada)
        while moves := await table.my_turn():
            await table.play(moves[0])
        assert table.outcome and len(table.history) >= 7
        process.send_signal(signal.SIGINT)
        assert await process.wait() == 0
    finally:
        process.kill()
