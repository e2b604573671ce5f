"""While the database cannot be written, moves are refused. Afterwards all goes on by itself."""

import os
import resource
import shutil
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

import pytest

from spieltisch import Refusal
from spieltisch.store import StoreError
from spieltisch.store.sqlite import database, sqlite3
from spieltisch_clients import connect
from tests.core.server.harness import refused, until
from tests.faults.bystanders import Bystanders, check_log
from tests.faults.soak.audit import audit
from tests.faults.soak.ledger import Ledger
from tests.faults.soak.player import Player
from tests.serving import running_server

ON_A_SMALL_DISK = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=8m none "$0" && exec "$@"']


class StrictPlayer(Player):
    borne = ()


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.fixture
async def impatient(server, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    await server.start(bot_pause=5, unload_after=1)
    return server


async def test_bots_and_clocks_go_on_by_themselves_after_a_lock(impatient, clock, caplog):
    server = impatient
    bystanders = await Bystanders.at(server)
    cy, di, ed, flo = await server.guests("cy", "di", "ed", "flo")
    with_bot = await cy.open_table("four-in-a-row")
    await with_bot.add_bot("random")
    await with_bot.start()
    await with_bot.play("a")
    timed, _ = await server.match("four-in-a-row", di, ed, seconds=8)
    await server.match("race", flo)
    await server.hang_up(flo)

    with locked(server.settings.database):
        clock.jump(10)
        await until(lambda: caplog.text.count("trying again") >= 2 and "tidied" in caplog.text)
        clock.jump(10)
        await until(lambda: caplog.text.count("trying again") >= 4)
        with refused("store") as refusal:
            await bystanders.move()
        assert caplog.text.count("tidied") == 1
        assert "could not save" in refusal.value.message
        assert (len(with_bot.history), len(timed.history)) == (1, 0)
    await server.jump(3)
    await server.jump(6)
    await until(lambda: (len(with_bot.history), len(timed.history)) == (2, 1))
    await bystanders.are_unharmed()
    check_log(caplog)


async def test_a_player_can_come_back_during_a_lock(impatient):
    server, ada = impatient, await impatient.guest("ada")
    (table,) = await server.match("race", ada)
    await table.play("up")
    await server.hang_up(ada)
    with locked(server.settings.database):
        table = (await server.guest(token=ada.token)).table
        with refused("store"):
            await server.guest("newcomer")
        with refused("store"):
            await table.play("up")
    await table.play("up")
    assert table.history == ["up", "up"]


async def test_only_the_first_write_waits_long_for_a_lock(impatient, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.5)
    await impatient.start()
    store = impatient.parts.store

    def patience(tx):
        return tx.sql.execute("PRAGMA busy_timeout").fetchone()[0]

    with locked(impatient.settings.database), pytest.raises(StoreError, match="locked"):
        await store.write(patience)
    assert [await store.write(patience) for _ in range(2)] == [database.BRIEF_MS, 500]


class SmallDisk:
    """A file system of 8 MB, which only the server sees."""

    cause = "disk is full"

    def __init__(self, folder):
        self.command = [*ON_A_SMALL_DISK, str(folder), sys.executable, "-m", "spieltisch"]
        if not shutil.which("unshare") or subprocess.run([*self.command[:-3], "true"]).returncode:
            pytest.skip("this system gives no mount namespaces to its users")

    @contextmanager
    def full(self, server):
        ballast = inside(server, server.folder) / "ballast"
        with ballast.open("wb", buffering=0) as file, pytest.raises(OSError, match="No space"):
            for _ in range(3000):
                file.write(bytes(4096))
        yield
        ballast.unlink()


class Quota:
    """No file may grow, and the system says so with another error than for a full disk."""

    cause = "disk I/O error"
    command = None

    def __init__(self, folder):
        pass

    @contextmanager
    def full(self, server):
        size = Path(f"{server.database}-wal").stat().st_size
        _, most = before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size + 6000, most))
        yield
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


def inside(server, path):
    return Path(f"/proc/{server.process.pid}/root{path}")


def copy_of_database(server, folder):
    """What a power cut would leave."""
    folder.mkdir()
    os.kill(server.process.pid, signal.SIGSTOP)
    try:
        for suffix in ("", "-wal"):
            shutil.copy(inside(server, f"{server.database}{suffix}"), folder)
    finally:
        os.kill(server.process.pid, signal.SIGCONT)
    return folder / server.database.name


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc and prlimit")
@pytest.mark.parametrize("kind", [SmallDisk, Quota])
async def test_a_full_disk_refuses_moves_and_loses_none(tmp_path, kind):
    (folder := tmp_path / "disk").mkdir()
    disk, ledger, copies = kind(folder), Ledger(), count()

    async def play(turns):
        for _ in range(turns):
            await ada.catch_up()
            await bob.catch_up()
            seat = tables[0].on_turn[0]
            assert await players[seat].take_turn(tables[seat], [])

    def check_database():
        assert not audit(copy_of_database(server, tmp_path / str(next(copies))), ledger, replaying=True)

    with running_server(folder, command=disk.command) as server:
        async with connect(server.url, "ada") as ada, connect(server.url, "bob") as bob:
            players = [StrictPlayer(client, ledger, seed=1, pause=0) for client in (ada, bob)]
            tables = [await ada.open_table("reversi"), await bob.sit(ada.table.id)]
            await tables[0].start()
            for _ in range(2):
                await play(3)
                with disk.full(server):
                    for _ in range(3):
                        with pytest.raises(Refusal, match="could not save"):
                            await play(3)
                    async with connect(server.url, token=bob.token) as again:
                        assert again.table.history == tables[0].history
                    check_database()
            await play(3)
            assert len(tables[0].history) == len(ledger.acknowledged) >= 9
            check_database()
    assert disk.cause in server.output and "Traceback" not in server.output
