"""Before a match: who has come, the host's start, and its bots."""

import pytest

from spieltisch.api.errors import Refusal
from spieltisch.peers.chain.documents import Verdict
from spieltisch.peers.events import AddBot, ChooseRole, Leave, RemoveBot, Start
from spieltisch.peers.table_info import table_info
from spieltisch.registry import Registry
from tests.core.peers.network import Relay
from tests.core.toys import Regatta, plugin

FAIR = Verdict("fair")


def listed(peer):
    return [(seat.nick, seat.bot) for seat in table_info(peer).seats]


def test_all_see_who_has_come_and_the_host_starts_with_them(net):
    host = net.open("mau-mau", seats=4, waits=True, bot="easy")
    bob = net.join("bob", bot="easy")
    net.tell("ada", AddBot("random"))
    net.sleep(1)
    assert listed(host) == listed(bob) == [("ada", "easy"), ("bob", "easy"), ("Bot", "random")]
    assert (host.verifier, table_info(bob).peer.free_seats, table_info(bob).hosting) == (None, 1, False)
    net.tell("ada", Start())
    assert net.verdicts() == [FAIR] * 2
    assert {given.seat for given in bob.verifier.inputs if given.kind == "move"} == {0, 1, 2}
    assert "peer.bots" in [line.key for line in table_info(bob).peer.lines]


def test_a_full_table_waits_for_its_host_and_turns_the_next_away_until_a_seat_is_free(net):
    host = net.open("four-in-a-row", waits=True, bots=("easy",))
    net.join("eve")
    assert "the table is full" in net.error("eve")
    net.tell("ada", RemoveBot(1))
    assert (net.join("bob").seat, host.verifier) == (1, None)


def test_a_table_that_does_not_wait_begins_when_a_bot_fills_it(net):
    host = net.open("ludo", seats=3)
    net.join("bob")
    net.tell("ada", AddBot("easy"))
    assert host.verifier.roster.header.protocol == 1


@pytest.mark.parametrize(
    ("nick", "event", "waits", "code"),
    [
        ("bob", Start(), True, "not_host"),
        ("bob", AddBot("easy"), True, "not_host"),
        ("ada", Start(), True, "seats"),
        ("ada", Start(), False, "seats"),
        ("ada", AddBot("clever"), True, "unknown_bot"),
        ("ada", RemoveBot(1), True, "no_bot"),
    ],
)
def test_what_cannot_be_done_at_the_table_is_refused(net, nick, event, waits, code):
    net.open("skat", seats=4, waits=waits)
    net.join("bob")
    with pytest.raises(Refusal) as refusal:
        net.tell(nick, event)
    assert (refusal.value.code, net.host.verifier) == (code, None)


def test_the_hosts_bots_outlast_its_restarts(net):
    table = {"seats": 4, "waits": True, "bot": "easy"}
    net.open("mau-mau", **table)
    net.tell("ada", AddBot("easy"))
    net.kill("ada")
    net.open("mau-mau", **table)
    bob = net.join("bob", bot="easy")
    net.tell("ada", Start())
    for writes in range(3, 12):
        net.nodes["ada"].writes_left = writes
        net.error("ada")
        net.open("mau-mau", **table)
    assert net.verdicts() == [FAIR] * 2
    assert len(bob.verifier.outcome.ranks) == 3


def test_the_hosts_bot_plays_in_real_time(net):
    host = net.open("paint-bombs", seats=3, bots=("easy",))
    net.fill()
    net.wait(lambda: any(tick.data and tick.data[2] for tick in host.match.sequencer.ticks), 20)


def test_guests_are_told_when_the_host_closes_the_table(net):
    net.open("ludo", seats=3)
    net.join("bob")
    net.tell("ada", Leave())
    assert net.error("bob") == "the host has closed the table"


def test_a_guest_with_a_link_waits_for_a_host_whose_phone_is_sending_it(net):
    net.relay = Relay()
    net.open("ludo")
    net.nodes["ada"].asleep_until = net.now + 25_000
    net.relay.restart()
    net.knock("eve")
    assert "nobody hosts" in net.error("eve")
    assert net.join("bob", awaits_host=True).seat == 1


def test_a_phone_that_wakes_does_not_wait_on_its_dead_connection(net):
    host = net.open("four-in-a-row", patience=600)
    net.fill(patience=600)
    net.cut("bob", silently=True)
    net.nodes["bob"].asleep_until = net.now + 60_000
    net.sleep(60)
    assert host.status.away
    net.wait(lambda: not host.status.away, 2)


def test_peers_choose_their_roles_and_keep_them_over_a_restart_of_the_host(net, monkeypatch):
    (registry := Registry()).add("toys", plugin(Regatta))
    monkeypatch.setattr("tests.core.peers.network.installed", lambda: registry)
    net.open("regatta", seats=6, waits=True, bots=("random", "random"))
    bob = net.join("bob")
    net.tell("bob", ChooseRole("captain", "red"))
    net.tell("ada", ChooseRole("crew", "blue"))
    net.sleep(1)
    with pytest.raises(Refusal, check=lambda refusal: refusal.code == "role_taken"):
        net.tell("ada", ChooseRole("captain", "red"))
    net.kill("ada")
    host = net.open("regatta", seats=6, waits=True, bots=("random", "random"))
    net.sleep(30)
    chosen = [seat.role and seat.role.name for seat in table_info(bob).seats]
    assert chosen == ["crew", "captain", None, None]
    net.tell("ada", Start())
    net.wait(lambda: bob.display)
    assert (bob.seat, host.seat, table_info(bob).players[3].role.team) == (0, 3, "blue")
