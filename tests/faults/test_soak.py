"""A short soak, and proof that its audit can fail."""

from contextlib import closing

import pytest
import trio

from spieltisch.registry import installed
from spieltisch.store.sqlite import sqlite3
from tests.core.server.harness import until
from tests.faults.soak.audit import audit
from tests.faults.soak.ledger import Ledger
from tests.faults.soak.play import Plan
from tests.faults.soak.player import Player
from tests.faults.soak.run import soak
from tests.faults.soak.sittings import repeat_sittings


@pytest.mark.timeout(900)
@pytest.mark.long
def test_every_game_goes_on_after_a_kill_and_no_move_is_lost(tmp_path):
    report = soak(tmp_path, Plan(kills=1, moves=1, thinking=0, thrifty=True))
    assert report.ledger.findings == []
    assert report.kills == 1 and report.ledger.progress.keys() == installed().games.keys()


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ("DELETE FROM entries WHERE number = 2", "lost"),
        ("INSERT INTO entries SELECT match, 4, entry FROM entries WHERE number = 2", "doubled"),
        ("UPDATE entries SET number = 9 WHERE number = 1", "out of order"),
        ("DELETE FROM entries WHERE number = 2", "diverged"),
        ("DELETE FROM matches", "integrity"),
    ],
)
async def test_the_audit_finds_what_is_wrong(server, damage, finding):
    ledger, clients = Ledger(), await server.guests("ada", "bob")
    players = [Player(client, ledger, seed=1, pause=0) for client in clients]
    await server.match("four-in-a-row", *clients)
    for player in (*players, players[0]):
        await player.take_turn(player.client.table, [])
    assert audit(server.settings.database, ledger, replaying=True) == []
    with closing(sqlite3.connect(server.settings.database)) as db, db:
        db.execute(damage)
    assert any(text.startswith(finding) for text in audit(server.settings.database, ledger, replaying=True))


async def test_a_stall_is_told_with_what_each_player_saw_and_what_is_stored(server, nursery):
    ledger = Ledger()

    async def stall(players):
        players += [Player(client, ledger, seed=1, pause=0) for client in await server.guests("ada", "bob")]
        red, _ = await server.match("four-in-a-row", *(player.client for player in players))
        await players[0].take_turn(red, [])
        await server.settle()
        raise trio.TooSlowError

    nursery.start_soon(repeat_sittings, "a duel", ledger, stall)
    await until(lambda: ledger.findings)
    (seen,), (stored,) = ledger.findings, audit(server.settings.database, ledger)
    assert "ada has sent the move" in seen and "bob has yet to play" in seen and "on_turn=[1]" in seen
    assert "on_turn=(1,)" in stored and ledger.acknowledged[0].id in stored
