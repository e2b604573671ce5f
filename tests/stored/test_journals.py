"""The matches that peers of each released version have left unfinished go on."""

import shutil
import time
from contextlib import closing
from operator import attrgetter

import pytest

from spieltisch.peers.chain.documents import Verdict, write
from spieltisch.peers.journal import TableOpened, read_journal
from spieltisch.peers.plan import TablePlan
from spieltisch.store.sqlite import connect
from spieltisch_clients.peer.journal import JournalFile
from spieltisch_clients.peer.launch import host_command, join_command
from spieltisch_clients.peer.network import Address
from tests.core.peers.network import Network
from tests.stored.versions import name_of, stored


def rows_of(original, folder):
    folder.mkdir()
    shutil.copy(original, folder / "match.db")
    with closing(connect(folder / "match.db")) as db:
        rows = db.execute("SELECT at, note FROM notes ORDER BY rowid").fetchall()
    return [(int(at * 1000), item) for at, item in rows]


@pytest.mark.parametrize("hosts", stored("peers/*/ada.sqlite"), ids=name_of)
def test_the_same_commands_find_the_journals_and_play_the_match_to_its_end(hosts, tmp_path, monkeypatch):
    rows = {nick: rows_of(hosts.with_stem(nick), tmp_path / nick) for nick in ("ada", "bob")}
    net = Network(wall=rows["ada"][-1][0] + 3_600_000)
    monkeypatch.setattr(time, "time", lambda: net.wall / 1000)
    (hosting,) = (item for _, item in read_journal(rows["ada"]) if isinstance(item, TableOpened))
    terms = hosting.terms
    commands = {
        "ada": host_command(TablePlan(terms), Address("127.0.0.1", 0)),
        "bob": join_command(hosting.words),
    }
    for nick, command in commands.items():
        with closing(JournalFile.open(tmp_path / nick, f"{command} {nick}")) as journal:
            net.journals[nick] = [(at, write(item)) for at, item in journal.read()]
        assert net.journals[nick] == rows[nick]

    host = net.open(terms.game, bot="easy")
    bob = net.join("bob", bot="easy")
    assert [host.verifier.verdict, bob.verifier.verdict] == [None, None]
    played = [*host.match.sequencer.replica.inputs, *host.match.sequencer.ticks]
    assert len(played) > 3
    assert net.verdicts() == [Verdict("fair")] * 2
    assert len(bob.verifier.inputs) > len(played)
    audited = bob.verifier.inputs[: len(played)]
    # In a dealt match, only the audit fills in the moves and the chance.
    known = attrgetter("kind", "seat", "at") if terms.dealt else write
    assert list(map(known, audited)) == list(map(known, played))
