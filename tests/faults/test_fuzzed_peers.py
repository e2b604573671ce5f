"""A peer sends one damaged message, or resumes from a damaged journal. The network is simulated."""

import random
from collections import Counter
from contextlib import closing, suppress

import msgspec
import pytest

from spieltisch import Refusal, SpieltischError
from spieltisch.peers import connection, events
from spieltisch.peers.chain.documents import Vote, write
from spieltisch.peers.chain.keys import FOUNDING, digest
from spieltisch.peers.chain.proof import record_of, verify
from spieltisch.peers.journal import GotChannel
from spieltisch.referee.record import Record
from spieltisch.registry import installed
from spieltisch_clients.peer.journal import JournalFile
from tests.core.peers.conftest import known_hash_chains  # noqa: F401
from tests.core.peers.network import Network, Node, Relay
from tests.faults.fuzzing import bounded, cases, distort, fuzz, mangle

TABLES = {
    "open": {"name": "five-dice"},
    "kept": {"name": "mau-mau"},
    "dealt": {"name": "schocken", "dealt": True},
    "real time": {"name": "paint-bombs"},
}
PATIENCE = 2
MOVES = 3

each_table = pytest.mark.parametrize("table", TABLES)


def damaged(rng, data):
    """Of a document in msgpack. Most stay readable."""
    return mangle(rng, data) if rng.random() < 0.15 else write(distort(rng, msgspec.msgpack.decode(data)))


def signed_parts(value):
    if isinstance(value, dict) and "signature" in value:
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from signed_parts(part)


def lie(rng, peer, data):
    """Mostly with a valid signature, or the first check would catch nearly all."""
    message = msgspec.msgpack.decode(data)
    own = [part for part in signed_parts(message) if part.get("by", 0) == peer.member]
    if not own or rng.random() < 0.3:
        return damaged(rng, data)
    part = rng.choice(own)
    if "entry" in part:
        part["entry"] = damaged(rng, part["entry"])
        part["signature"] = peer.signer.sign(Vote(part["number"], digest("entry", part["entry"]))).signature
    else:
        part["body"] = damaged(rng, part["body"])
        purpose = FOUNDING if message["type"] == "founded" else peer.verifier.roster.id
        part["signature"] = peer.identity.sign(purpose, part["body"])
    return write(message)


def play_briefly(net, table):
    """Some moves, a line of chat and a resignation, as far as the peers get."""
    rng = random.Random(0)
    net.open(**TABLES[table], patience=PATIENCE)
    net.knock("bob", patience=PATIENCE)
    for step in range(MOVES + 1):
        net.sleep(0.3)
        for node in net.nodes.values():
            with suppress(Refusal):
                node.tell(events.Chat("hello"))
                if step == MOVES:
                    node.tell(events.Act("resign", ()))
                elif (display := node.peer.display) and (offers := display.position.offers(node.peer.seat)):
                    node.tell(events.Act("move", offers.sample(rng)))
    net.sleep(PATIENCE + 6)


def check_record(peer):
    """Anybody finds in it what the peer has found."""
    if (verifier := peer.verifier) and verifier.verdict:
        record = Record.from_json(record_of(verifier).to_json())
        assert verify(record, installed().games).verdict == verifier.verdict
    return verifier and verifier.verdict


class WatchedNode(Node):
    def tell(self, event):
        self.net.speaker = self
        super().tell(event)


@each_table
def test_a_damaged_message_never_breaks_or_convicts_an_honest_peer(monkeypatch, table):
    def run(rng, liar=None, lies_at=None):
        """The verdict of the liar's opponent, and how many messages each peer has sent."""
        net, sent = Network(), Counter()
        net.node_type = WatchedNode

        def written(message):
            sent[nick := net.speaker.peer.settings.nick] += 1
            data = write(message)
            return lie(rng, net.speaker.peer, data) if (nick, sent[nick]) == (liar, lies_at) else data

        monkeypatch.setattr(connection, "write", written)
        play_briefly(net, table)
        honest = net.nodes["bob" if liar == "ada" else "ada"].peer
        verdict = check_record(honest)
        assert not (verdict and verdict.kind == "cheat" and honest.member in verdict.members)
        return verdict, sent

    (sound, sent), kinds = run(None), set()
    assert sound.kind == "fair"
    for label, rng in cases(table, 15):
        with bounded(label):
            liar = rng.choice(("ada", "ada", "bob"))
            verdict, _ = run(rng, liar, rng.randint(1, sent[liar]))
            kinds.add(verdict and verdict.kind)
    assert len(kinds) > 1


def test_a_damaged_frame_of_a_handshake_or_a_relay_breaks_no_peer():
    class Noisy(Node):
        def tell(self, event):
            if isinstance(event, events.Received) and next(frames) == spoilt:
                event = events.Received(event.socket, damage(event.data))
            super().tell(event)

    def damage(data):
        if net.relay:
            return damaged(rng, data)
        frame = damaged(rng, data[4:]) if spoilt < 4 else mangle(rng, data[4:])
        return rng.choice([mangle(rng, data), len(frame).to_bytes(4) + frame])

    seated = Counter()
    for label, rng in cases("frames", 40):
        net, frames, spoilt = Network(), iter(range(10**6)), rng.randrange(8)
        net.relay = rng.choice((None, Relay()))
        with bounded(label):
            net.open("reversi", patience=PATIENCE)
            net.node_type = net.nodes["ada"].__class__ = Noisy
            net.knock("bob", patience=PATIENCE)
            net.sleep(3)
        seated[net.host.verifier is not None] += 1
    assert len(seated) == 2


@each_table
def test_a_damaged_journal_is_refused_or_resumed(table):
    play_briefly(played := Network(), table)

    def attempt(rng):
        net, nick = Network(wall=played.wall), rng.choice(("ada", "bob"))
        rows = played.journals[nick][: rng.randint(2, len(played.journals[nick]))]
        at, other = rng.randrange(len(rows)), rng.choice(rows)
        if rng.random() < 0.7:
            rows[at] = rows[at][0], damaged(rng, rows[at][1])
        else:
            rows[at : at + 1] = rng.choice([[], [other, rows[at]]])
        net.journals[nick] = rows
        if nick == "ada":
            net.open(**TABLES[table], patience=PATIENCE)
        else:
            net.knock(nick, words="any", patience=PATIENCE)
        net.sleep(PATIENCE + 6)
        check_record(net.nodes[nick].peer)

    fuzz(f"journal {table}", 25, attempt)


def test_a_host_whose_journal_is_of_a_missing_game_says_so():
    (net := Network()).open("reversi")
    net.journals["ada"] = [(at, item.replace(b"reversi", b"unknown")) for at, item in net.journals["ada"]]
    with pytest.raises(SpieltischError, match="that game is not installed"):
        net.open("reversi")


def test_a_damaged_file_of_a_journal_is_never_deleted_and_stops_no_other_match(tmp_path):
    with closing(JournalFile.open(tmp_path, "host")) as journal:
        journal.add(write(GotChannel(417)))
    sound = journal.path.read_bytes()

    def attempt(rng):
        """SQLite fills a page from both ends."""
        data = bytearray(sound)
        for _ in range(rng.randint(1, 4)):
            data[rng.choice((rng.randrange(-130, 110), rng.randrange(4000, 4110)))] = rng.randrange(256)
        journal.path.write_bytes(data)
        with closing(JournalFile.open(tmp_path, "host")) as opened:
            try:
                assert opened.read()
            finally:
                assert journal.path.exists()
        if opened.path != journal.path:
            opened.discard()

    fuzz("journal file", 40, attempt)
