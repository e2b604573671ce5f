"""The client protocol, as a peer speaks it to the page and the terminal."""

import subprocess
import sys
from itertools import count
from types import SimpleNamespace

import msgpack
import pytest

from spieltisch.peers.local_server import ClientLeft, FromClient, LocalServer
from spieltisch.texts import texts_of


class Client:
    def __init__(self, net, peer):
        self.net, self.node, self._ids = net, net.node(peer), count(1)
        if not isinstance(self.node.machine, LocalServer):
            self.node.machine = LocalServer(
                peer, "secret", SimpleNamespace(english=lambda game: texts_of(None, "en"))
            )

    def heard(self, kind=None):
        frames = (msgpack.unpackb(sent.frame) for sent in self.node.frames if sent.client is self)
        return [frame for frame in frames if kind in (None, frame["type"])]

    def send(self, kind, **fields):
        request = {"type": kind, "id": next(self._ids), **fields}
        self.node.tell(FromClient(self, msgpack.packb(request)))
        return request["id"]

    def ask(self, kind, **fields):
        """The code of the refusal, or "ok"."""
        before = len(self.heard())
        sent = self.send(kind, **fields)

        def answers():
            return [
                frame.get("code", frame["type"]) for frame in self.heard()[before:] if frame.get("id") == sent
            ]

        self.net.wait(answers)
        (answer,) = answers()
        return answer

    def hello(self, **fields):
        return self.ask("hello", protocol=1, **{"token": self.node.machine.token, **fields})


@pytest.fixture
def clients(net):
    net.open("four-in-a-row", bank=(60, 5))
    seated = [Client(net, peer) for peer in net.fill()]
    assert [client.hello() for client in seated] == ["ok", "ok"]
    return seated


def test_nothing_of_the_table_is_told_without_its_token(net):
    client = Client(net, net.open("ludo"))
    assert (client.hello(token="guess"), client.ask("peek", table="peers")) == ("bad_token", "no_hello")
    assert {frame["type"] for frame in client.heard()} == {"error"}


def test_a_client_who_came_before_the_start_is_shown_the_match(net):
    client = Client(net, net.open("ludo"))
    client.hello()
    assert client.ask("move", table="peers", prompt=0, move="roll") == "not_started"
    net.fill()
    assert client.heard("table")[-1]["table"]["phase"] == "playing"
    assert client.heard("state")[0]["reset"]


def test_a_move_is_shown_to_all_with_the_banks_and_applies_once(net, clients):
    ada, bob = clients
    move = {"id": "m", "table": "peers", "prompt": 0, "move": ada.heard("state")[-1]["offers"][0]}
    net.sleep(10)
    assert [ada.ask("move", **move) for _ in range(2)] == ["ok", "ok"]
    net.sleep(1)
    assert net.host.verifier.count == 2
    state = bob.heard("state")[-1]
    assert state["banks"] == pytest.approx([55_000, 60_000], abs=100)
    assert state["deadlines"] == [state["now"] + 60_000]


def test_a_move_for_a_position_that_is_past_is_late(net, clients):
    for client in clients:
        net.sleep(1)
        assert client.ask("say", text=f"/g {client.heard('state')[-1]['offers'][0]}") == "ok"
    ada = clients[0]
    assert ada.ask("move", table="peers", prompt=0, move=ada.heard("state")[-1]["offers"][0]) == "late"


def test_a_move_that_a_new_tab_repeats_while_it_is_being_signed_applies_once(net, clients):
    ada, again = clients[0], Client(net, net.host)
    move = {"id": "m", "table": "peers", "prompt": 0, "move": ada.heard("state")[-1]["offers"][0]}
    ada.send("move", **move)
    ada.node.tell(ClientLeft(ada))
    again.hello()
    assert (again.ask("move", **move), net.host.verifier.count) == ("ok", 2)


def test_a_table_stands_still_while_somebody_is_away_and_chat_goes_on(net, clients):
    ada = clients[0]
    net.kill("bob")
    net.sleep(1)
    assert ada.ask("move", table="peers", prompt=0, move=ada.heard("state")[-1]["offers"][0]) == "paused"
    assert ada.ask("say", text="/T anybody?") == "ok"
    assert ada.heard("line")[-1]["text"] == "anybody?"


@pytest.mark.parametrize(
    ("kind", "fields", "code"),
    [
        ("say", {"text": "/g nonsense"}, "illegal"),
        ("say", {"text": "/G nonsense"}, "illegal"),
        ("say", {"text": "/Rematch"}, "no_rematch"),
        ("say", {"text": "/rooms"}, "peers_only"),
        ("say", {"text": "x" * 501}, "too_long"),
        ("configure", {"table": "peers"}, "peers_only"),
        ("start", {"table": "peers"}, "under_way"),
        ("leave", {"table": "peers"}, "under_way"),
        ("rematch", {"table": "peers"}, "no_rematch"),
        ("record", {"match": 0}, "no_record"),
        ("hold", {"table": "peers"}, "illegal"),
        ("dance", {}, "unknown_message"),
        ("move", {"table": [1]}, "bad_message"),
        ("say", {"text": "x" * 20_000}, "bad_frame"),
    ],
)
def test_each_bad_request_gets_one_refusal(clients, kind, fields, code):
    assert clients[0].ask(kind, **fields) == code


def test_a_resignation_counts_though_its_tab_is_closed_and_a_second_tab_hears_the_verdict(net, clients):
    bob, second = clients[1], Client(net, net.peers[1])
    second.hello()
    bob.send("say", text="/resign")
    bob.node.tell(ClientLeft(bob))
    net.verdicts()
    assert second.heard("table")[-1]["table"]["phase"] == "over"
    assert second.heard("state")[-1]["outcome"]["ranks"] == [1, 2]


def test_the_protocol_imports_without_trio_and_sqlite():
    code = (
        "import sys; sys.modules.update(trio=None, sqlite3=None, pysqlite3=None, sqlite_utils=None);"
        "import spieltisch.peers.host, spieltisch.peers.guest, spieltisch.peers.local_server"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
