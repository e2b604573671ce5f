"""Honest peers: seats, clocks, notes, leaving and coming back."""

import pytest

from spieltisch import IllegalMove
from spieltisch.api.errors import Refusal
from spieltisch.peers.chain.documents import Verdict
from spieltisch.peers.events import Chat
from spieltisch.peers.table_info import table_info
from spieltisch.referee.masking import plain
from spieltisch.registry import installed
from spieltisch.table.audience import Recipient
from spieltisch.table.commands import Attach, HoldKeys
from tests.core.peers.network import PATIENCE, Network, Relay, listed

FAIR = Verdict("fair")


def test_all_show_the_same_fingerprint_and_who_keeps(net):
    net.open("skat", seats=3)
    infos = [table_info(peer) for peer in net.fill()]
    assert [info.seat for info in infos] == [0, 1, 2]
    assert all(info.peer == infos[0].peer for info in infos)
    assert [(line.key, line.args.get("nick")) for line in infos[0].peer.lines] == [
        ("peer.fingerprint", None),
        ("peer.trust.kept", "ada"),
    ]


def test_a_peer_without_a_seat_keeps_and_sees_what_a_spectator_would(net):
    host = net.open("mau-mau", seated=False)
    net.fill(bot="easy")
    assert net.verdicts() == [FAIR] * 3
    assert (host.seat, host.verifier.replica.header.players) == (None, ("bob", "cleo"))


def test_a_seat_is_free_again_when_its_guest_goes_before_the_start(net):
    host = net.open("ludo", seats=3)
    net.join("bob")
    net.kill("bob")
    net.wait(lambda: host.status.nicks == ("ada",))
    net.join("cleo")
    net.join("dan")
    assert [member.nick for member in host.verifier.roster.members] == ["ada", "cleo", "dan"]


def test_an_illegal_move_is_refused_at_home_and_never_signed(net):
    net.open("four-in-a-row")
    host, bob = net.fill()
    with pytest.raises(IllegalMove, match="turn"):
        net.play(bob, listed(host)[0])
    net.play(host, listed(host)[0])
    assert host.verifier.verdict is None


@pytest.mark.parametrize("game", ["four-in-a-row", "mau-mau"])
def test_timeouts_are_countersigned_when_they_are_due(net, game):
    host = net.open(game, seconds=20)
    net.fill()
    assert net.verdicts() == [FAIR] * 2
    timeouts = [given.at for given in host.verifier.inputs if given.kind == "timeout"]
    assert len(timeouts) >= 6
    assert 20_000 <= timeouts[0] < 25_000


def test_the_time_that_a_peer_is_away_is_charged_to_no_clock(net):
    host = net.open("four-in-a-row", seconds=20)
    net.fill()
    net.kill("bob")
    net.sleep(PATIENCE - 2)
    assert table_info(host).paused
    assert table_info(host).peer.notice.args == {"nicks": "bob"}
    net.join("bob")
    net.wait(lambda: not host.status.away)
    assert host.verifier.count == 1
    assert host.time < 2000


def test_a_guest_who_stays_away_is_named_as_awaited(net):
    net.open("ludo", seats=3)
    net.fill()
    net.kill("cleo")
    assert net.verdicts("ada", "bob") == [Verdict("abandoned", (2,), "silence")] * 2


def test_a_host_who_stays_away_is_named_as_awaited(net):
    net.open("mau-mau")
    net.fill()
    net.kill("ada")
    assert net.verdicts("bob") == [Verdict("abandoned", (0,), "silence")]


def test_people_may_think_for_longer_than_anybodys_patience(net):
    net.open("four-in-a-row")
    host, bob = net.fill()
    net.sleep(5 * PATIENCE)
    net.play(host, listed(host)[0])
    assert (bob.verifier.verdict, host.verifier.count) == (None, 2)


@pytest.mark.parametrize("game", ["four-in-a-row", "mau-mau", "paint-bombs"])
def test_a_resignation_ends_a_match_of_two(net, game):
    net.open(game)
    _, bob = net.fill()
    net.act(bob, "resign")
    assert net.verdicts() == [FAIR] * 2
    assert bob.verifier.outcome.ranks == (1, 2)


def test_a_match_goes_on_without_a_guest_who_has_resigned(net):
    net.open("mau-mau", seats=3, bot="easy")
    bob = net.join("bob")
    net.fill(bot="easy")
    net.act(bob, "resign")
    net.kill("bob")
    assert net.verdicts("ada", "cleo") == [FAIR] * 2
    assert net.host.verifier.outcome.ranks[1] == 3


def test_a_draw_needs_everybody_and_an_offer_ends_with_the_next_move(net):
    net.open("four-in-a-row")
    host, bob = net.fill()
    net.act(bob, "draw")
    assert table_info(host).draw_offers == (1,)
    net.play(host, listed(host)[0])
    net.act(host, "draw")
    assert host.verifier.verdict is None
    net.wait(lambda: bob.verifier.count == 2)
    net.act(bob, "draw")
    assert net.verdicts() == [FAIR] * 2
    assert bob.verifier.outcome.ranks == (1, 1)


def test_a_note_changes_nothing_that_another_guest_is_shown(net):
    net.open("sea-battle", seated=False)
    _, bob, cleo = net.fill()
    before = plain(cleo.display.position.view(1))
    net.act(bob, "move", " ".join(bob.display.position.notes(0).listed()[0]))
    net.wait(lambda: cleo.verifier.count == 2 and cleo.verifier.view)
    view = cleo.verifier.view[0]
    assert (view.mover, view.logged, view.events) == (None, "", ())
    assert plain(cleo.display.position.view(1)) == before


def test_chat_reaches_everybody_as_text(net):
    host = net.open("ludo", seats=3)
    bob = net.join("bob")
    net.node(bob).tell(Chat("hello \x1b[2J"))
    net.wait(lambda: bob.chat.lines and host.chat.lines)
    assert [(line.nick, line.text) for line in (*host.chat.lines, *bob.chat.lines)] == [
        ("bob", "hello <U+001B>[2J")
    ] * 2


def test_chat_has_a_rate(net):
    net.open("ludo")
    node = net.node(net.join("bob"))
    for _ in range(10):
        node.tell(Chat("hello"))
    with pytest.raises(Refusal, match="fast"):
        node.tell(Chat("hello"))
    net.sleep(1)
    node.tell(Chat("hello"))


def test_the_keeper_answers_a_hint_and_the_audit_repeats_it(net, monkeypatch):
    monkeypatch.setattr("tests.core.peers.network.answer_to", lambda asked: None)
    monkeypatch.setattr(installed().games["sudoku"], "alone", True)
    host = net.open("sudoku")
    _, bob = net.fill()
    net.play(host, "hint")
    net.wait(lambda: bob.verifier.count == 3)
    net.act(bob, "resign")
    if not host.display.position.outcome:
        net.act(host, "resign")
    assert net.verdicts() == [FAIR] * 2
    assert bob.verifier.inputs[2].kind == "hint"


def test_a_guests_keys_reach_a_real_time_match(net):
    host = net.open("paint-bombs")
    _, bob = net.fill()
    net.node(bob).tell(Attach(page := Recipient("view", (1,))))
    net.node(bob).tell(HoldKeys(page, [key := host.verifier.game.keys[0]]))
    net.wait(lambda: any(tick.data and key in tick.data[1] for tick in host.match.sequencer.ticks), 10)


# Banks.


@pytest.mark.parametrize("game", ["four-in-a-row", "officers-skat"])
def test_a_bank_pays_for_thought_gains_its_increment_and_forfeits_when_it_is_empty(net, game):
    host = net.open(game, bank=(60, 5))
    peers = net.fill()
    first = peers[host.display.position.on_turn[0]]
    net.sleep(20)
    while first.seat in first.display.position.on_turn:
        net.play(first)
    net.sleep(1)
    for peer in peers:
        assert peer.verifier.clock.banks[first.seat] == pytest.approx(45_000, abs=100)
        assert (table_info(peer).bank, table_info(peer).increment) == (60, 5)
    assert net.verdicts() == [FAIR] * 2
    last = host.verifier.inputs[-1]
    assert (last.kind, last.seat, host.verifier.outcome.ranks[first.seat]) == (
        "time_forfeit",
        1 - first.seat,
        1,
    )
    assert last.at == pytest.approx(80_000, abs=100)


def test_a_match_goes_on_without_a_guest_whose_bank_is_empty(net):
    host = net.open("mau-mau", seats=3, bank=(20, 20), bot="easy")
    net.join("bob")
    net.fill(bot="easy")
    net.wait(lambda: host.display.position.ledger.gone == (1,))
    net.kill("bob")
    assert net.verdicts("ada", "cleo") == [FAIR] * 2


# Coming back.


def start_again(net, nick, game, **more):
    return net.open(game, **more) if nick == "ada" else net.knock(nick, bot=more.get("bot")).peer


@pytest.mark.parametrize("thought", [3.9, 25, 27.9])
@pytest.mark.parametrize("nick", ["ada", "bob"])
def test_a_restart_gives_back_five_seconds_at_most_and_its_downtime_is_free(net, nick, thought):
    net.open("four-in-a-row", bank=(60, 0))
    net.fill()
    net.sleep(thought)
    net.kill(nick)
    net.sleep(PATIENCE - 10)
    start_again(net, nick, "four-in-a-row", bank=(60, 0))
    net.wait(lambda: not any(peer.status.away for peer in net.peers))
    net.play(net.host)
    assert 60 - thought - 0.1 <= net.host.verifier.clock.banks[0] / 1000 <= 60 - thought + 5


def test_a_connection_that_dies_silently_costs_its_player_no_time(net):
    host = net.open("four-in-a-row", seconds=25, patience=100)
    _, bob = net.fill(patience=100)
    net.play(host)
    net.sleep(12)
    net.cut("bob", silently=True)
    net.wait(lambda: host.status.away)
    net.wait(lambda: not (host.status.away or bob.status.away))
    assert 7000 <= host.time <= 12_100
    net.play(bob)


@pytest.mark.parametrize("nick", ["ada", "bob"])
def test_a_computer_that_sleeps_loses_neither_on_time_nor_its_patience(net, nick):
    host = net.open("four-in-a-row", seconds=25, patience=PATIENCE if nick == "ada" else 600)
    _, bob = net.fill(patience=PATIENCE if nick == "bob" else 600)
    net.nodes[nick].asleep_until = net.now + 300_000
    net.sleep(310)
    net.play(host)
    assert [given.kind for given in host.match.sequencer.replica.inputs] == ["setup", "move"]
    assert bob.verifier.verdict is None


@pytest.mark.parametrize("nick", ["ada", "bob"])
@pytest.mark.parametrize("game", ["backgammon", "stockpile"])
def test_a_peer_that_dies_after_any_write_comes_back_and_loses_nothing(net, game, nick):
    net.open(game, bot="random")
    net.fill(bot="random")
    net.kill(nick)
    for writes in (1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3):
        other = net.nodes["bob" if nick == "ada" else "ada"].peer.verifier
        signed = [past.digest for past in other.proposals[: other.count]]
        peer = start_again(net, nick, game, bot="random")
        assert [past.digest for past in peer.verifier.proposals][: len(signed)] == signed
        net.nodes[nick].writes_left = writes
        assert net.error(nick) is None
    peer = start_again(net, nick, game, bot="random")
    count = peer.verifier.count
    assert count > 2
    net.wait(lambda: peer.verifier.count > count + 2 or peer.verifier.verdict)
    assert peer.verifier.verdict in (None, FAIR)


@pytest.mark.parametrize("seed", range(4))
def test_lost_connections_and_restarts_at_random_lose_no_move_and_convict_nobody(seed):
    net, game = Network(seed), ("dots-and-boxes", "mau-mau")[seed // 2]
    net.relay = Relay() if seed % 2 else None
    table = {"seats": 3, "bank": (600, 2), "bot": "easy"}
    net.open(game, **table)
    net.fill(bot="easy")
    played = []
    for _ in range(10):
        net.sleep(net.rng.uniform(0, 1.5))
        if any(peer.judged for peer in net.peers):
            break
        assert net.host.match.sequencer.replica.inputs[: len(played)] == played
        played, nick = list(net.host.match.sequencer.replica.inputs), net.rng.choice(list(net.nodes))
        if net.rng.random() < 0.5:
            net.kill(nick)
            start_again(net, nick, game, **table)
        elif net.relay:
            net.relay.restart()
        else:
            net.cut(nick)
    assert len(played) > 3
    assert net.verdicts() == [FAIR] * 3
    assert all(peer.verifier.inputs[: len(played)] == played for peer in net.peers)


def test_a_real_time_match_goes_on_after_its_host_and_a_guest_come_back(net):
    net.open("paint-bombs", {"wins": 1})
    _, bob = net.fill()
    net.sleep(5)
    shown = bob.display.position.ledger.now
    net.kill("ada")
    net.kill("bob")
    host = net.open("paint-bombs", {"wins": 1})
    net.sleep(5)
    assert shown - 1100 <= host.display.position.ledger.now <= shown + 100
    assert table_info(host).paused
    bob = net.join("bob")
    net.wait(lambda: bob.display.position.ledger.now > shown + 100)
    net.act(bob, "resign")
    assert net.verdicts() == [FAIR] * 2
