"""The code, the versions, and what a guest is sent."""

import re
from contextlib import suppress

import msgpack
import pytest

from spieltisch.api.errors import SpieltischError
from spieltisch.peers import events, handshake
from spieltisch.peers.chain.documents import read, write
from spieltisch.peers.chain.keys import Identity
from spieltisch.peers.codes import Code, new_words
from spieltisch.peers.guest import GuestPeer
from spieltisch.peers.host.listener import HANDSHAKES_AT_ONCE
from spieltisch.peers.messages import Knock, Rejected
from spieltisch.referee.masking import map_secrets
from spieltisch.registry import installed
from tests.core.peers.network import End, Relay, listed, with_game


@pytest.mark.parametrize(
    "typed", ["417-plum-river-oak", " 417 Plum  RIVER oak\r\n", "code: 417–plum–river–oak"]
)
def test_a_code_is_read_as_people_type_it(typed):
    assert Code.read(typed) == Code(417, "plum-river-oak")


@pytest.mark.parametrize("typed", ["", "417", "417-plum-river", "a-b-c-d"])
def test_what_is_no_code_is_refused_before_it_costs_a_try(typed):
    with pytest.raises(SpieltischError, match="3 words"):
        Code.read(typed)


def test_new_words_read_back(net):
    assert Code.read(words := new_words(net.rng.randbytes)) == Code(None, words)


class Stranger:
    """Somebody at a socket who is no peer."""

    stopped = False

    def __init__(self, net):
        self.net, self.ends, self.heard = net, {}, []

    def tell(self, event):
        self.heard.append(event)

    def call_host(self, data):
        """All that the host says before it hangs up."""
        self.net.connect(end := End(self.net, self), is_relay=False)
        end.write(data)
        self.net.wait(lambda: isinstance(self.heard[-1], events.SocketLost), 1)
        return [event.data[4:] for event in self.heard if isinstance(event, events.Received)]


def framed(message):
    return len(message).to_bytes(4) + message


def test_a_wrong_code_lets_nobody_in_and_the_right_one_still_does(net):
    host = net.open("ludo")
    net.join("eve", words="a-b-c")
    assert "the code is wrong" in net.error("eve")
    assert host.status.nicks == ("ada",)
    net.join("bob")
    assert host.verifier


def test_three_wrong_codes_retire_it_even_across_a_restart(net):
    words = (net.open("ludo")).code
    net.join("eve", words="a-b-c")
    net.join("dan", words="a-b-d")
    net.kill("ada")
    assert (net.open("ludo")).code == words
    net.join("finn", words="a-b-e")
    net.join("bob", words=words)
    assert "mistyped 3 times" in net.error("ada")
    assert net.error("bob")
    assert net.host.verifier is None


def test_guesses_at_the_same_moment_get_three_answers_in_all(net):
    net.open("ludo")
    for number in range(6):
        net.knock(f"eve{number}", words=f"a-b-{number}")
    assert sum("the code is wrong" in net.error(f"eve{number}") for number in range(6)) == 3


def test_of_guesses_under_way_none_after_the_third_learns_how_it_was(net):
    admission = handshake.Admission("a-b-c", 1, lambda: None)
    pairs = [shake_hands(net, admission, words) for words in ("x", "y", "z", "a-b-c")]
    assert [finish() for finish in pairs] == ["wrong_code"] * 3 + ["retired"]


def shake_hands(net, admission, words):
    """Up to the guest's proof. What is returned delivers it, and says why the host has refused."""
    frames, entropy = [], net.rng.randbytes
    host = handshake.admit(frames.append, Identity(entropy(32)), entropy, admission)
    guest = handshake.knock(frames.append, Identity(entropy(32)), entropy, words, lambda: None)
    next(host), next(guest)
    host.send(frames[-1])
    guest.send(frames[-1])

    def finish():
        with pytest.raises(handshake.Lost):
            host.send(frames[-1])
        return read(frames[-1], Rejected).why

    return finish


def test_a_full_table_retires_the_code(net):
    net.open("ludo")
    net.fill()
    net.join("eve")
    assert "no longer valid" in net.error("eve")


def test_nobody_comes_back_who_was_never_there(net):
    assert shake_hands(net, handshake.Admission("a-b-c", 1, lambda: None), None)() == "stranger"


def test_a_guest_lets_a_false_host_test_three_guesses_at_most(net):
    net.open("ludo", seats=3)
    net.join("bob")
    net.kill("ada")
    guesses = []

    class Impostor(Stranger):
        def tell(self, event):
            end, entropy = self.ends[event.socket], net.rng.randbytes
            if isinstance(event, events.Accepted):
                admission = handshake.Admission("a-b-c", 1, lambda: guesses.append(end))
                self.side = handshake.admit(
                    lambda frame: self.say(end, frame), Identity(b""), entropy, admission
                )
                next(self.side)
            elif isinstance(event, events.Received):
                try:
                    self.side.send(event.data[4:])
                except handshake.Lost:
                    end.close()

        def say(self, end, frame):
            if b"wrong_code" not in frame:
                end.write(framed(frame))

    net.listening = Impostor(net)
    assert "has not shown" in net.error("bob")
    assert len(guesses) == 3


def test_guests_find_a_host_that_was_restarted_before_its_table_was_full(net):
    net.open("ludo", seats=3)
    net.join("bob")
    net.kill("ada")
    host = net.open("ludo", seats=3)
    net.wait(lambda: host.status.nicks == ("ada", "bob"))


def test_another_rules_version_names_what_to_install(net):
    newer = type("Newer", (installed().games["ludo"],), {"version": 99})
    net.open("ludo", registry=with_game(newer))
    net.join("bob")
    assert "version 99 of ludo" in net.error("bob")
    assert f"install spieltisch {installed().plugin_of('ludo').version}" in net.error("bob")


@pytest.mark.parametrize(("revision", "who"), [(0, "the host has"), (2, "you have")])
def test_another_revision_names_who_has_the_older_one(net, revision, who):
    other = type("Other", (installed().games["backgammon"],), {"revision": revision})
    net.open("backgammon", registry=with_game(other))
    net.join("bob")
    assert f"{who} an older revision of backgammon" in net.error("bob")


def test_a_missing_game_names_what_to_install(net):
    registry = with_game(installed().games["ludo"])
    del registry.games["ludo"]
    net.open("ludo")
    net.join("bob", registry=registry)
    assert "it is not installed here; install spieltisch" in net.error("bob")


@pytest.mark.parametrize(
    ("knock", "game", "bank"),
    [(Knock(4, newest=4), "ludo", 0), (Knock(1), "ludo", 60), (Knock(1), "backgammon", 0)],
    ids=["newer", "older with a bank", "older with a revision"],
)
def test_another_protocol_names_what_to_install(net, knock, game, bank):
    net.open(game, bank=(bank, 0))
    (reply,) = Stranger(net).call_host(framed(write(knock)))
    assert re.search(r"install spieltisch \d", str(handshake.TurnedAway(read(reply, Rejected))))


@pytest.mark.parametrize("noise", [b"GET / HTTP/1.1\r\n\r\n", b"\0\0\0\1\xc1", b"\xff" * 64, b"\0\0\0\0"])
def test_noise_costs_no_try(net, noise):
    host = net.open("ludo")
    assert Stranger(net).call_host(noise) == []
    assert host.listener.admission.failures == 0


def test_those_who_say_nothing_are_limited_in_number_and_in_time(net):
    net.open("ludo")
    idle = Stranger(net)
    for _ in range(HANDSHAKES_AT_ONCE + 5):
        net.connect(End(net, idle), is_relay=False)
    assert len(net.listening.ends) == HANDSHAKES_AT_ONCE
    net.sleep(21)
    assert not net.listening.ends
    assert net.join("bob").seat == 1


def test_a_relay_sees_no_move_nick_or_message(net):
    net.relay = Relay()
    host = net.open("schwimmen")
    guest = net.join("bartholomew")
    net.fill()
    net.node(guest).tell(events.Chat("an unmistakable greeting"))
    mover = (host, guest)[host.display.position.on_turn[0]]
    net.play(mover, move := max(listed(mover), key=len))
    traffic = b"".join(net.traffic)
    assert (host.code[:4], len(host.chat.lines), len(traffic) > 4000) == ("417-", 1, True)
    words = (host.code[4:], "bartholomew", "unmistakable", "schwimmen", max(move.split(), key=len))
    assert all(len(word) > 3 for word in words)
    assert [word for word in words if word.encode() in traffic] == []
    assert not any(peer.identity.key in traffic for peer in (host, guest))


def test_a_frame_that_is_repeated_on_its_way_only_costs_the_connection(net):
    host = net.open("four-in-a-row")
    _, bob = net.fill()
    net.node(bob).tell(events.Chat("once"))
    (end,) = net.node(bob).ends.values()
    end.write(net.traffic[-1])
    net.wait(lambda: host.status.away)
    net.wait(lambda: not host.status.away)
    assert (len(host.chat.lines), host.verifier.verdict) == (1, None)


def test_a_guest_receives_no_card_that_it_may_not_see_before_the_audit(net):
    """All that comes over Bob's line is searched for the names of the cards that he has never been due."""
    received, due = [], set()

    class Listening(GuestPeer):
        def _receive(self, connection, data):
            received.append(msgpack.unpackb(data, strict_map_key=False))
            super()._receive(connection, data)

    host = net.open("skat", seats=3)
    net.join("bob", kind=Listening)
    peers = net.fill()
    for _ in range(3):
        mover = peers[host.display.position.on_turn[0]]
        net.play(mover, next((move for move in listed(mover) if move != "pass"), None))
        net.sleep(1)

    cards, hidden = set(), set()

    def sort(secret):
        (due if secret.is_for(1, 3) else hidden).update(secret.value)
        return secret

    map_secrets(host.display.position.state, sort)
    for message in received:
        cards |= strings_in(message)
    assert (len(due), len(hidden)) == (10, 22)
    assert due <= cards
    assert not hidden & cards
    assert not any(host.identity.derive("seed") in msgpack.packb(message) for message in received)


def strings_in(data):
    """Also in the documents that travel as bytes."""
    if isinstance(data, bytes):
        with suppress(ValueError, TypeError):
            return strings_in(msgpack.unpackb(data, strict_map_key=False))
    if isinstance(data, dict | list):
        return set().union(*map(strings_in, data.items() if isinstance(data, dict) else data))
    if isinstance(data, tuple):
        return strings_in(list(data))
    return set(data.split()) if isinstance(data, str) else set()
