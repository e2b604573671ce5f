"""The peer of a browser's worker, with a page, a storage and a relay that are simulated."""

import asyncio
from itertools import count

import msgpack
import pytest

from spieltisch.engine.peer import program
from spieltisch.peers import events
from tests.core.engine.worker import FakeWorker
from tests.core.peers.network import Relay

RELAY = "https://games.example.org"
PAGE = f"{RELAY}/peers.html"
WISHES = {"game": "four-in-a-row", "seconds": 0, "waits": True}


class Socket:
    """As the simulated relay knows it."""

    def __init__(self, tab, number):
        self.tab, self.number = tab, number

    def write(self, data):
        self.tab.tell("data", socket=self.number, data=data)

    def close(self):
        self.tab.tell("closed", socket=self.number)


class Tab(FakeWorker):
    """The worker, and the page behind it."""

    def __init__(self, relay, stored=None):
        super().__init__({} if stored is None else stored)
        self.relay, self.signals, self.sockets, self.ids = relay, [], {}, count()
        self.disk_is_ready, self.writing = asyncio.Event(), False
        self.disk_is_ready.set()
        self.program = program.PeerProgram(self)

    async def write(self, changes, expected=None):
        self.writing = True
        await self.disk_is_ready.wait()
        self.writing = False
        return await super().write(changes, expected)

    def send(self, frame):
        self.signals.append(signal := msgpack.unpackb(frame))
        match signal:
            case {"type": "relay", "socket": number}:
                socket = self.sockets[number] = Socket(self, number)
                self.relay.ends[socket] = socket
                self.tell("opened", socket=number)
            case {"type": "data", "socket": number, "data": data}:
                self.relay.tell(events.Received(self.sockets[number], data))
            case {"type": "closed", "socket": number}:
                self.relay.tell(events.SocketLost(self.sockets[number]))

    def tell(self, kind, **fields):
        self.program.receive(msgpack.packb({"type": kind, **fields}))

    def request(self, kind, **fields):
        self.tell("client", frame=msgpack.packb({"type": kind, "id": next(self.ids), **fields}))

    def heard(self, kind):
        return [signal for signal in self.signals if signal["type"] == kind]

    @property
    def peer(self):
        return self.program.driver.peer

    async def begin(self, nick, address=PAGE, **more):
        """The table's link, or the code of the failure."""
        self.signals.clear()
        self.tell("begin", nick=nick, address=address, relay=RELAY, data_channels=False, **more)
        (answer,) = await until(lambda: self.heard("stored") or self.heard("failed"))
        self.request("hello", protocol=1)
        return answer.get("link") or answer["code"]

    async def failure(self):
        return (await until(lambda: self.heard("failed")))[0]["code"]


async def until(condition):
    async with asyncio.timeout(120):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.001)
    return found


@pytest.fixture
def run():
    with asyncio.Runner() as runner:
        yield runner.run


@pytest.fixture
def table(run):
    """Ada has opened it, and Bob has come."""
    relay = Relay()
    ada, bob = Tab(relay), Tab(relay)
    link = run(ada.begin("ada", wishes=WISHES))
    assert run(bob.begin("bob", link)) == link
    run(until(lambda: bob.peer.seat))
    return ada, bob, link


@pytest.fixture
def match(run, table):
    ada, bob, _ = table
    ada.request("start", table="peers")
    run(until(lambda: ada.peer.display and bob.peer.display))
    return table


def test_no_vote_leaves_before_its_entry_is_stored(run, match):
    ada, bob, _ = match
    bob.disk_is_ready.clear()
    sent = len(bob.heard("data"))
    ada.request("say", text="/g a")
    run(until(lambda: bob.writing))
    assert len(bob.heard("data")) == sent
    bob.disk_is_ready.set()
    run(until(lambda: ada.peer.verifier.count == 2))


def test_a_full_disk_silences_the_peer_and_a_reload_goes_on(run, match):
    ada, bob, link = match
    bob.disk_is_full, sent = True, len(bob.heard("data"))
    ada.request("say", text="/g a")
    assert (run(bob.failure()), len(bob.heard("data"))) == ("store", sent)
    run(Tab(bob.relay, bob.stored).begin("somebody else", link))
    run(until(lambda: ada.peer.verifier.count == 2))


def test_a_tab_that_has_lost_the_table_to_another_signs_nothing(run, match):
    ada, _, link = match
    second = Tab(Relay(), ada.stored)
    assert run(second.begin("ada", f"{link}.")) == link
    journal, sent = dict(ada.stored), len(ada.heard("data"))
    ada.request("say", text="/g a")
    assert (run(ada.failure()), len(ada.heard("data")), ada.stored) == ("taken_over", sent, journal)


def test_a_table_that_is_closed_before_its_match_leaves_nothing_behind(run, table):
    ada, bob, _ = table
    ada.request("leave", table="peers")
    assert (run(bob.failure()), ada.stored, bob.stored) == ("closed", {}, {})


def test_a_journal_is_deleted_after_a_week_without_play(run, match, monkeypatch):
    _, bob, link = match
    words, now = link.partition("417-")[2], program.wall()
    for days, kept in ((6.9, True), (7.1, False)):
        monkeypatch.setattr(program, "wall", lambda days=days: now + int(days * 86_400_000))
        run(Tab(Relay(), bob.stored).begin("bob", wishes=WISHES))
        assert any(words in key for key in bob.stored) == kept


@pytest.mark.parametrize(
    ("nick", "fragment", "code"),
    [
        ("two words", "417-a-b-c", "bad_nick"),
        ("bob", "417-a-b", "bad_link"),
        ("bob", "417-a-b-c?relay=https://elsewhere.example.org", "other_relay"),
    ],
)
def test_what_cannot_begin_is_named_and_opens_no_socket(run, nick, fragment, code):
    tab = Tab(Relay())
    assert (run(tab.begin(nick, f"{PAGE}#/p/skat/{fragment}")), tab.sockets) == (code, {})
    assert run(tab.begin("bob", wishes=WISHES)).startswith(f"{PAGE}#/p/four-in-a-row/417-")


@pytest.mark.parametrize("wish", [{"seconds": -1}, {"bank": "long"}, {"options": {"rows": 0.5}}])
def test_wishes_from_a_changed_address_are_refused_as_a_bad_link(run, wish):
    assert run(Tab(Relay()).begin("ada", wishes=WISHES | wish)) == "bad_link"
