"""Peers whose code has been changed, against honest ones. `verdicts` also checks each peer's record."""

import pytest
from msgspec.structs import replace

from spieltisch.peers import messages
from spieltisch.peers.chain.documents import (
    ChainEntry,
    Closed,
    Closing,
    HashLink,
    Linked,
    OpenedSecrets,
    Payload,
    Proposed,
    Shown,
    SignedAction,
    Verdict,
    Vote,
    Voted,
    write,
)
from spieltisch.peers.chain.keys import digest
from spieltisch.peers.guest import GuestPeer
from spieltisch.peers.host import HostPeer
from spieltisch.referee.masking import map_secrets
from spieltisch.registry import installed
from tests.core.peers.network import first_move, with_game

HOST, BOB = 0, 1


def cheat(member, foul):
    return Verdict("cheat", (member,), foul)


def action(peer, move, serial=100, kind="move"):
    verifier = peer.verifier
    shown = verifier.shown_to(peer.member)
    return peer.signer.sign(SignedAction(kind, serial, verifier.count, shown, tuple(move.split())))


def proposal(host, act, at=None, draws=False):
    verifier = host.verifier
    at = host.time if at is None else at
    return host.match.sequencer.proposal(
        ChainEntry(verifier.count, verifier.head, at, act, draws, verifier.replica.before)
    )


def tell_all(host, item):
    """Like all that a test makes a peer send, it goes out with the peer's next effects."""
    for guest in range(1, len(host.verifier.roster.members)):
        host.match.sequencer.pass_on(guest, item)


@pytest.fixture
def three(net):
    """A game without secrets, in which the host has drawn a line and Bob is on turn."""
    net.open("dots-and-boxes", seats=3)
    peers = net.fill()
    net.play(peers[0], first_move(peers[0]))
    net.wait(lambda: all(peer.verifier.count == 2 for peer in peers))
    return peers


def test_guest_who_signs_an_illegal_move_is_named_by_all(net, three):
    three[BOB]._hand_in(action(three[BOB], "z9 z9"))
    assert net.verdicts() == [cheat(BOB, "illegal")] * 3


def test_illegal_move_in_a_game_with_secrets_is_proven_by_the_opening(net):
    net.open("mau-mau", seats=3)
    _, bob, _ = net.fill()
    bob._hand_in(action(bob, "XX"))
    assert net.verdicts() == [cheat(BOB, "illegal")] * 3


def test_move_that_was_legal_when_it_was_signed_is_only_late(net, three):
    _, bob, cleo = three
    stale = action(bob, move := first_move(bob))
    net.play(bob, move)
    bob._hand_in(stale)
    net.wait(lambda: cleo.seat in cleo.display.position.on_turn)
    net.play(cleo, first_move(cleo))
    assert [peer.verifier.verdict for peer in three] == [None] * 3
    assert cleo.verifier.count == 4


def test_note_that_was_signed_before_the_turn_came_is_not_late(net):
    net.open("tile-rummy", seated=False)
    _, *guests = net.fill()
    waiting, moving = sorted(guests, key=lambda guest: guest.seat in guest.display.position.on_turn)
    early = action(waiting, " ".join(waiting.display.position.notes(waiting.seat).listed()[0]))
    net.play(moving, "draw")
    net.wait(lambda: waiting.seat in waiting.display.position.on_turn)
    waiting._hand_in(early)
    net.wait(lambda: moving.verifier.count == 3)
    assert moving.verifier.verdict is None


def test_host_who_moves_out_of_turn_is_named(net, three):
    host = three[HOST]
    tell_all(host, proposal(host, Payload("move", (action(host, first_move(three[BOB])),))))
    assert net.verdicts("bob", "cleo") == [cheat(HOST, "illegal")] * 2


@pytest.mark.parametrize("kind", ["move", "resign"])
def test_host_who_forges_a_guests_action_is_named(net, three, kind):
    host = three[HOST]
    forged = replace(action(host, first_move(three[BOB]), kind=kind), by=BOB)
    tell_all(host, proposal(host, Payload(kind, (forged,))))
    assert net.verdicts("bob", "cleo") == [cheat(HOST, "forged")] * 2


def test_host_cannot_turn_a_move_into_a_resignation_nor_agree_a_draw_alone(net, three):
    host = three[HOST]
    host.match.sequencer.pass_on(
        1, proposal(host, Payload("resign", (action(three[BOB], first_move(three[BOB])),)))
    )
    host.match.sequencer.pass_on(2, proposal(host, Payload("draw", (action(host, "", kind="draw"),))))
    assert net.verdicts("bob", "cleo") == [cheat(HOST, "forged")] * 2


def test_host_who_uses_an_old_action_again_is_named(net, three):
    host, bob, _ = three
    net.play(bob)
    tell_all(host, proposal(host, host.verifier.proposals[-1].entry.payload))
    assert net.verdicts("bob", "cleo") == [cheat(HOST, "replayed")] * 2


def test_host_who_signs_an_old_entry_as_the_next_is_named(net, three):
    host = three[HOST]
    old = write(host.verifier.proposals[1].entry)
    tell_all(host, Proposed(2, old, host.signer.sign(Vote(2, digest("entry", old))).signature))
    assert net.verdicts("bob", "cleo") == [cheat(HOST, "replayed")] * 2


@pytest.mark.parametrize("spoil", [lambda old: old, lambda old: replace(old, number=2, signature=bytes(64))])
def test_entry_without_a_new_signature_names_its_sender_but_proves_nothing(net, three, spoil):
    host = three[HOST]
    tell_all(host, spoil([item for item in host.verifier.items if isinstance(item, Proposed)][-1]))
    assert net.verdicts("bob", "cleo") == [Verdict("abandoned", (HOST,), "garbled")] * 2


def test_guest_who_forges_anothers_action_is_named(net, three):
    _, bob, cleo = three
    cleo._hand_in(replace(action(cleo, first_move(bob)), by=BOB))
    assert net.verdicts() == [Verdict("abandoned", (2,), "garbled")] * 3


def test_guest_who_sends_an_action_twice_moves_once(net, three):
    host, bob, _ = three
    move = action(bob, first_move(bob))
    for _ in range(3):
        bob._hand_in(move)
        net.sleep(1)
    assert (host.verifier.count, host.verifier.verdict) == (3, None)


def test_guest_who_signs_two_moves_under_one_number_is_named(net, three):
    bob = three[BOB]
    for move in bob.display.position.offers(bob.seat).listed()[:2]:
        bob._hand_in(action(bob, " ".join(move)))
    assert net.verdicts() == [cheat(BOB, "two_moves")] * 3


@pytest.fixture
def told_apart(net):
    """The host has told each guest another move of its own, and holds their votes."""
    host = net.open("dots-and-boxes", seats=3)
    _, *guests = net.fill()
    votes = []
    host.match.sequencer.take_answer = lambda vote, _: votes.append(vote)
    for guest, move in zip((1, 2), host.display.position.offers(0).listed(), strict=False):
        host.match.sequencer.pass_on(guest, proposal(host, Payload("move", (action(host, " ".join(move)),))))
    net.wait(lambda: len(votes) == 2)
    return host, guests, tuple(sorted(votes, key=lambda vote: vote.by))


def test_host_who_tells_two_moves_is_convicted_by_the_votes(net, told_apart):
    host, guests, votes = told_apart
    tell_all(host, Voted(votes))
    assert net.verdicts("bob", "cleo") == [cheat(HOST, "two_entries")] * 2
    assert [guest.verifier.count for guest in guests] == [1, 1]


def test_host_who_tells_two_moves_and_keeps_the_votes_gets_neither_played(net, told_apart):
    host, guests, _ = told_apart
    host.match.sequencer.close = host._send_status = lambda *_: None
    assert net.verdicts("bob", "cleo") == [Verdict("abandoned", (HOST,), "silence")] * 2
    assert [guest.verifier.count for guest in guests] == [1, 1]


def test_guest_who_votes_for_an_entry_of_its_own_is_named(net, three):
    bob = three[BOB]
    bob._send(messages.Agree(bob.signer.sign(Vote(2, bytes(32), bytes(64)))))
    assert net.verdicts() == [cheat(BOB, "vote")] * 3


def test_host_who_accuses_an_honest_guest_is_named(net, three):
    host, bob, _ = three
    host.match.sequencer.close(exhibits=(action(bob, first_move(bob)),))
    assert net.verdicts("bob", "cleo") == [cheat(HOST, "accusation")] * 2


# Time.


@pytest.mark.parametrize("seconds", [0, 20])
@pytest.mark.parametrize("game", ["dots-and-boxes", "mau-mau"])
def test_timeout_before_the_deadline_is_named(net, game, seconds):
    host = net.open(game, seats=3, seconds=seconds)
    net.fill()
    net.sleep(19)
    tell_all(host, proposal(host, Payload("timeout", seat=host.display.position.on_turn[0])))
    assert net.verdicts("bob", "cleo") == [cheat(HOST, "timeout")] * 2


def test_timeout_by_a_clock_that_runs_ahead_is_not_countersigned(net):
    host = net.open("dots-and-boxes", seats=3, seconds=3000)
    _, *guests = net.fill()
    tell_all(host, proposal(host, Payload("timeout", seat=0), at=3_000_000))
    assert net.verdicts("bob", "cleo") == [Verdict("abandoned", (HOST,), "clock")] * 2
    assert [guest.verifier.count for guest in guests] == [1, 1]


@pytest.mark.parametrize("game", ["dots-and-boxes", "mau-mau"])
def test_forfeit_of_a_bank_that_is_not_empty_is_named(net, game):
    host = net.open(game, bank=(20, 0))
    net.fill()
    net.sleep(19)
    tell_all(host, proposal(host, Payload("timeout", seat=host.display.position.on_turn[0])))
    assert net.verdicts("bob") == [cheat(HOST, "timeout")]


def test_host_who_moves_with_an_empty_bank_is_named(net):
    host = net.open("dots-and-boxes", bank=(20, 0))
    net.fill()
    host.match.sequencer.schedule.take_due = host.match.sequencer.schedule.next_time = lambda *_: None
    net.sleep(21)
    tell_all(host, proposal(host, Payload("move", (action(host, first_move(host)),))))
    assert net.verdicts("bob") == [cheat(HOST, "illegal")]


# Secrets.


class SwappingSkat(installed().games["skat"]):
    """The keeper's copy of the game, which exchanges a card of its own hand for one of Bob's."""

    def setup(self, ctx):
        state, secrets = super().setup(ctx), []
        map_secrets(state, lambda secret: secrets.append(secret) or secret)
        own, bobs = (next(s for s in secrets if s.audience == {seat}) for seat in (0, 1))
        swapped = {
            own: own.holding((bobs.value[0], *own.value[1:])),
            bobs: bobs.holding((own.value[0], *bobs.value[1:])),
        }
        return map_secrets(state, lambda secret: swapped.get(secret, secret))


def test_keeper_who_swaps_a_card_is_named_in_the_audit(net):
    host = net.open("skat", {"deals": 1}, 3, bot="random", registry=with_game(SwappingSkat))
    _, *guests = net.fill(bot="random")
    assert net.verdicts("bob", "cleo") == [cheat(HOST, "view")] * 2
    assert [(guest.verifier.count, guest.verifier.outcome) for guest in guests] == [
        (host.verifier.count, None)
    ] * 2


def test_keeper_who_shows_other_than_it_commits_to_is_named_at_once(net):
    class Liar(HostPeer):
        def _send(self, guest, item):
            if isinstance(item, Shown) and guest == BOB:
                salt = self.verifier.replica.salt("sight 1")
                item = Shown(self.signer.sign(item.view.body.replace(salt, bytes(16))))
            super()._send(guest, item)

    net.open("mau-mau", bot="random", kind=Liar)
    _, bob = net.fill(bot="random")
    assert net.verdicts("bob") == [cheat(HOST, "view")]
    assert bob.verifier.count == 1


def test_keeper_who_opens_another_seed_is_named(net):
    host = net.open("mau-mau")
    net.fill()
    tell_all(
        host, Closed(host.signer.sign(Closing(1, host.verifier.replica.before, OpenedSecrets(bytes(32)))))
    )
    assert net.verdicts("bob") == [cheat(HOST, "chance")]


def test_withheld_audit_abandons_the_match_and_names_the_keeper(net):
    class Sore(HostPeer):
        def _send(self, guest, item):
            if not isinstance(item, Closed):
                super()._send(guest, item)

    net.open("sea-battle", bot="random", kind=Sore)
    _, bob = net.fill()
    net.act(bob, "resign")
    assert net.verdicts("bob") == [Verdict("abandoned", (HOST,), "silence")]
    assert bob.verifier.outcome is None


# Chance.


class Withholding(GuestPeer):
    def _send(self, message):
        if not (isinstance(message, messages.Reveal) and self.verifier.count):
            super()._send(message)


def test_withheld_link_abandons_the_match_without_another_roll(net):
    host = net.open("ludo", seats=3, bot="random")
    net.join("bob", kind=Withholding, bot="random")
    net.fill(bot="random")
    assert net.verdicts("ada", "cleo") == [Verdict("abandoned", (BOB,), "silence")] * 2
    assert host.verifier.phase == "links"
    assert len(host.verifier.proposals) == host.verifier.count + 1


def test_link_that_comes_after_restarts_gives_the_roll_that_was_signed(net):
    host = net.open("ludo", bot="random")
    bob = net.join("bob", kind=Withholding, bot="random")
    net.wait(lambda: host.verifier.count and bob.verifier and bob.verifier.phase == "links")
    number, signed = host.verifier.count, host.verifier.proposals[-1].digest
    links = tuple(peer.identity.link(host.verifier.drawn + 1) for peer in (host, bob))
    net.kill("bob")
    net.kill("ada")
    host = net.open("ludo", bot="random")
    net.join("bob", bot="random")
    net.wait(lambda: host.verifier.count > number)
    assert (host.verifier.proposals[number].digest, host.verifier.proposals[number].links) == (signed, links)


def test_host_who_dislikes_a_roll_cannot_propose_it_again(net):
    class Picky(HostPeer):
        def _send(self, guest, item):
            if isinstance(item, Linked) and self.verifier.count > 1:
                last = self.verifier.proposals[-1].entry
                item = self.match.sequencer.proposal(replace(last, at=last.at + 1))
            super()._send(guest, item)

    net.open("ludo", bot="random", kind=Picky)
    net.fill(bot="random")
    assert net.verdicts("bob") == [cheat(HOST, "two_entries")]


def test_link_that_is_not_of_the_chain_is_named(net):
    class Steering(GuestPeer):
        def _send(self, message):
            if isinstance(message, messages.Reveal):
                message = messages.Reveal(self.signer.sign(HashLink(self.verifier.count, bytes(32))))
            super()._send(message)

    net.open("backgammon")
    net.join("bob", kind=Steering)
    assert net.verdicts("ada") == [cheat(BOB, "chance")]


def test_no_link_is_revealed_before_all_have_signed(net):
    class Slow(GuestPeer):
        def _answer(self):
            pass

    revealed = []

    class Watched(GuestPeer):
        def _send(self, message):
            if isinstance(message, messages.Reveal):
                revealed.append(message)
            super()._send(message)

    host = net.open("mau-mau", seats=3)
    net.join("bob", kind=Slow)
    cleo = net.join("cleo", kind=Watched)
    net.wait(lambda: host.match.sequencer.owing == [BOB])
    tell_all(
        host,
        Voted(
            (cleo.signer.sign(Vote(0, host.verifier.proposals[0].digest, host.verifier.proposals[0].quote)),)
        ),
    )
    assert net.verdicts("cleo") == [Verdict("abandoned", (HOST,), "garbled")]
    assert revealed == []
