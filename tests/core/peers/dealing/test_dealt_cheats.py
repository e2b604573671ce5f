"""Changed peers at a dealt table. Every honest peer convicts the cheat, as does a reader of its record."""

import pytest
from msgspec.structs import replace

from spieltisch.api.opaque import label_of
from spieltisch.peers.chain.dealing.opening import OpeningRound, Parts, Shares
from spieltisch.peers.chain.dealing.replica import DealtReplica
from spieltisch.peers.chain.dealing.verifier import DealtVerifier
from spieltisch.peers.chain.documents import Disclosure, Tell, Told, Verdict, write
from spieltisch.peers.crypto import locks
from spieltisch.peers.events import Act
from spieltisch.registry import installed
from spieltisch_games.sea_battle.fleet import GRID, free_berths, ship_at
from tests.core.peers.dealing.playing import settle, sit_down
from tests.core.peers.network import NICKS, with_game

ONE_DEAL = {"deals": 1, "ramsch": True}

either = pytest.mark.parametrize("cheater", [0, 1], ids=["host", "guest"])
guest_and_long_host = pytest.mark.parametrize(
    "cheater", [pytest.param(0, marks=pytest.mark.long), 1], ids=["host", "guest"]
)


def bots_play(net, game, options=None, seats=2, cheater=None, changed=None):
    def more(member):
        return {"bot": "random", "registry": with_game(changed) if changed and member == cheater else None}

    net.open(game, options, seats, dealt=True, **more(0))
    for member in range(1, seats):
        net.join(NICKS[member], **more(member))


def assert_convicted(net, cheater, foul):
    honest = [nick for nick in net.nodes if nick != NICKS[cheater]]
    assert net.verdicts(*honest) == [Verdict("cheat", (cheater,), foul)] * len(honest)
    assert not any(net.nodes[nick].peer.verifier.outcome for nick in honest)


def is_cheaters(circle, cheater):
    """An audit has all seeds, and stays honest."""
    return list(circle.seeds) == [cheater]


def change_what_is_said(monkeypatch, cheater, foul, change):
    honest = DealtReplica.say

    def say(replica, member):
        said = honest(replica, member)
        is_due = said and is_cheaters(replica.circle, cheater) and replica.round.foul(member) == foul
        return change(said) if is_due else said

    monkeypatch.setattr(DealtReplica, "say", say)


def change_shares(monkeypatch, cheater, change):
    honest = OpeningRound._share

    def share(round_, speaker, opaque):
        shared = honest(round_, speaker, opaque)
        return change(shared) if is_cheaters(round_._circle, cheater) and not round_._is_move else shared

    monkeypatch.setattr(OpeningRound, "_share", share)


@either
def test_a_card_that_is_duplicated_in_the_shuffle(net, monkeypatch, cheater):
    passes = []

    def duplicate(points):
        """In the mixing alone, so that all keys fit and the deal can be played."""
        passes.append(points)
        return points[:32] * 2 + points[64:] if len(passes) == 1 else points

    change_what_is_said(monkeypatch, cheater, "shuffle", duplicate)
    bots_play(net, "skat", ONE_DEAL, 3)
    assert_convicted(net, cheater, "shuffle")
    assert net.host.verifier.count > 3


@either
@pytest.mark.parametrize("change", [lambda points: points[32:], lambda points: bytes(len(points))])
def test_a_shuffle_that_is_no_deck(net, monkeypatch, cheater, change):
    change_what_is_said(monkeypatch, cheater, "shuffle", change)
    bots_play(net, "skat", ONE_DEAL, 3)
    assert_convicted(net, cheater, "shuffle")


@either
@pytest.mark.parametrize(
    ("game", "options", "seats"),
    [("skat", ONE_DEAL, 3), ("pairs", {"width": 2, "height": 2}, 2), ("schocken", None, 2)],
    ids=["to one seat", "to all", "of a die"],
)
def test_a_wrong_key(net, monkeypatch, cheater, game, options, seats):
    def wrong(share):
        return locks.spell_key(locks.read_key(share) ^ 1) if isinstance(share, bytes) else share

    change_shares(monkeypatch, cheater, wrong)
    bots_play(net, game, options, seats)
    net.wait(lambda: net.host.verifier.count > 6 or net.host.judged)
    net.host.match.sequencer.close()
    assert_convicted(net, cheater, "key")


@guest_and_long_host
def test_a_lie_in_an_answer(net, monkeypatch, cheater):
    """It claims to hold 31, which ends the round."""
    change_shares(monkeypatch, cheater, lambda share: True if share is False else share)
    bots_play(net, "schwimmen")
    assert_convicted(net, cheater, "answer")


@either
def test_an_answer_that_breaks_the_rules_code(net, monkeypatch, cheater):
    change_shares(monkeypatch, cheater, lambda share: "splash")
    bots_play(net, "sea-battle")
    assert_convicted(net, cheater, "answer")


class Revoking(installed().games["schafkopf"]):
    def playable(self, view, seat):
        allowed = super().playable(view, seat)
        return [card for card in view.hands[seat].cards if card not in allowed] or allowed


@guest_and_long_host
def test_a_revoke(net, cheater):
    bots_play(net, "schafkopf", {"deals": 1}, 4, cheater, Revoking)
    assert_convicted(net, cheater, "illegal")


def test_a_card_that_was_never_held(net):
    _, bob = sit_down(net, "mau-mau", {"free_draw": True, "after_draw": "never"})
    replica, state = bob.verifier.replica, bob.display.position.state
    card = next(card for card in ("CJ", "SJ", "HJ") if card not in (*state.hands[1].cards, state.top))
    replica.knowledge.values[label_of(replica.position.state.hands[1].cards[0])] = card
    net.play(net.host, "draw")
    settle(net)
    net.play(bob, card)
    net.act(net.host, "resign")
    assert_convicted(net, 1, "illegal")


@either
def test_a_ship_that_is_moved_from_under_a_shot(net, cheater):
    peers = sit_down(net, "sea-battle")
    for peer in peers:
        net.play(peer, "ready")
        settle(net)
    shooter, replica = peers[1 - cheater], peers[cheater].verifier.replica
    if cheater == 0:
        theirs = shooter.display.position.state.seas[1].fleet.value
        net.play(peers[0], next(GRID.names[cell] for cell in GRID.cells if not ship_at(theirs, cell)))
        settle(net)
    label = label_of(replica.position.state.seas[cheater].fleet.value)
    ship, *others = replica.knowledge.values[label]
    berth = next(one for one in free_berths(ship.length, others) if ship.cells[0] not in one.cells)
    replica.knowledge.values[label] = (berth, *others)
    net.play(shooter, GRID.names[ship.cells[0]])
    settle(net)
    assert shooter.display.position.state.seas[cheater].marks[ship.cells[0]] == "o"
    net.act(shooter, "resign")
    assert_convicted(net, cheater, "answer")


@either
def test_a_seed_other_than_the_one_that_was_committed_to(net, monkeypatch, cheater):
    honest = DealtVerifier.disclosure
    monkeypatch.setattr(
        DealtVerifier,
        "disclosure",
        lambda verifier, member: Disclosure(bytes(32)) if member == cheater else honest(verifier, member),
    )
    peers = sit_down(net, "mau-mau", seats=3)
    # Cleo's seed can then not be read either, and she must not be blamed for that.
    for peer in (peers[2], peers[0]):
        net.act(peer, "resign")
    assert_convicted(net, cheater, "chance")


def test_a_leaver_who_leaves_a_false_seed(net, monkeypatch):
    ada, bob, _ = sit_down(net, "mau-mau", seats=3)
    change_what_is_said(monkeypatch, 1, "key", lambda said: bytes(32) + said[32:])
    for peer in (bob, ada):
        net.act(peer, "resign")
    assert_convicted(net, 1, "chance")


def test_whoever_withholds_the_seed_is_named_and_there_is_no_result(net):
    ada, bob = sit_down(net, "mau-mau")
    bob._deal = lambda verifier: None
    net.act(ada, "resign")
    assert net.verdicts() == [Verdict("abandoned", (1,), "silence")] * 2
    assert ada.verifier.outcome is None


def test_a_host_who_says_different_things_to_two_guests_gets_neither_convicted(net):
    """Cleo is told that the host's move was late, so Bob then speaks of a match that she has not seen."""
    ada, _, _ = sit_down(net, "mau-mau", {"free_draw": True}, 3)
    pass_on, told = ada.match.sequencer.pass_on, []

    def two_faced(guest, item):
        if guest == 2 and isinstance(item, Told) and not told:
            told.append(tell := ada.verifier.roster.open(item.tells[0], Tell))
            item = Told((ada.signer.sign(replace(tell, said=write(Parts([write(Shares(["late"]))])))),))
        pass_on(guest, item)

    ada.match.sequencer.pass_on = two_faced
    net.node(ada).tell(Act("move", ("draw",)))
    for verdict in net.verdicts("bob", "cleo"):
        assert verdict.kind == "abandoned" or verdict.members == (0,)
    assert told
