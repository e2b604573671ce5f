"""Peers whose code has been changed, against honest ones. `verdicts` also checks each peer's record."""

import pytest
import trio
from msgspec.structs import replace

from spieltisch.chain.documents import (
    Act,
    Closed,
    Closing,
    Deed,
    Entry,
    Link,
    Linked,
    Opening,
    Proposed,
    Shown,
    Verdict,
    Vote,
    Voted,
    write,
)
from spieltisch.chain.keys import digest
from spieltisch.referee.masking import map_secrets
from spieltisch.registry import installed
from spieltisch_clients.peer import messages
from spieltisch_clients.peer.guest import GuestPeer
from spieltisch_clients.peer.host import HostPeer
from tests.clients.peer.company import play, with_game

HOST, BOB = 0, 1


def cheat(member, foul):
    return Verdict("cheat", (member,), foul)


def deed(peer, move, serial=100, kind="move"):
    witness = peer.witness
    shown = witness.umpire.shown_to(peer.member) if witness.umpire else witness.sight[1]
    return peer.sign(Deed(kind, serial, witness.count, shown, tuple(move.split())))


def proposal(host, act, at=None, draws=False):
    witness = host.witness
    at = host.table.now if at is None else at
    return host.sequencer.proposal(Entry(witness.count, witness.head, at, act, draws, witness.umpire.before))


def tell_all(host, item):
    for guest in range(1, len(host.witness.roster.members)):
        host.sequencer.pass_on(guest, item)


@pytest.fixture
async def three(company):
    """A game without secrets, in which the host has drawn a line and Bob is on turn."""
    await company.open("dots-and-boxes", seats=3)
    peers = await company.fill()
    await play(peers[0], first_move(peers[0]))
    await company.wait(lambda: all(peer.witness.count == 2 for peer in peers))
    return peers


def first_move(peer):
    return " ".join(peer.table.position.offers(peer.seat).listed()[0])


async def test_guest_who_signs_an_illegal_move_is_named_by_all(company, clock, three):
    three[BOB]._hand_in(deed(three[BOB], "z9 z9"))
    assert await company.verdicts() == [cheat(BOB, "illegal")] * 3


async def test_illegal_move_in_a_game_with_secrets_is_proven_by_the_opening(company, clock):
    await company.open("mau-mau", seats=3)
    _, bob, _ = await company.fill()
    bob._hand_in(deed(bob, "XX"))
    assert await company.verdicts() == [cheat(BOB, "illegal")] * 3


async def test_move_that_was_legal_when_it_was_signed_is_only_late(company, clock, three):
    _, bob, cleo = three
    stale = deed(bob, move := first_move(bob))
    await play(bob, move)
    bob._hand_in(stale)
    await company.wait(lambda: cleo.seat in cleo.table.position.on_turn)
    await play(cleo, first_move(cleo))
    assert [peer.witness.verdict for peer in three] == [None] * 3
    assert cleo.witness.count == 4


async def test_note_that_was_signed_before_the_turn_came_is_not_late(company, clock):
    await company.open("tile-rummy", seated=False)
    _, *guests = await company.fill()
    waiting, moving = sorted(guests, key=lambda guest: guest.seat in guest.table.position.on_turn)
    early = deed(waiting, " ".join(waiting.table.position.notes(waiting.seat).listed()[0]))
    await play(moving, "draw")
    await company.wait(lambda: waiting.seat in waiting.table.position.on_turn)
    waiting._hand_in(early)
    await company.wait(lambda: moving.witness.count == 3)
    assert moving.witness.verdict is None


async def test_host_who_moves_out_of_turn_is_named(company, clock, three):
    host = three[HOST]
    tell_all(host, proposal(host, Act("move", (deed(host, first_move(three[BOB])),))))
    assert await company.verdicts("bob", "cleo") == [cheat(HOST, "illegal")] * 2


@pytest.mark.parametrize("kind", ["move", "resign"])
async def test_host_who_forges_a_guests_deed_is_named(company, clock, three, kind):
    host = three[HOST]
    forged = replace(deed(host, first_move(three[BOB]), kind=kind), by=BOB)
    tell_all(host, proposal(host, Act(kind, (forged,))))
    assert await company.verdicts("bob", "cleo") == [cheat(HOST, "forged")] * 2


async def test_host_cannot_turn_a_move_into_a_resignation_nor_agree_a_draw_alone(company, clock, three):
    host = three[HOST]
    host.sequencer.pass_on(1, proposal(host, Act("resign", (deed(three[BOB], first_move(three[BOB])),))))
    host.sequencer.pass_on(2, proposal(host, Act("draw", (deed(host, "", kind="draw"),))))
    assert await company.verdicts("bob", "cleo") == [cheat(HOST, "forged")] * 2


async def test_host_who_uses_an_old_deed_again_is_named(company, clock, three):
    host, bob, _ = three
    await play(bob, first_move(bob))
    tell_all(host, proposal(host, host.witness.rounds[-1].entry.act))
    assert await company.verdicts("bob", "cleo") == [cheat(HOST, "replayed")] * 2


async def test_host_who_signs_an_old_entry_as_the_next_is_named(company, clock, three):
    host = three[HOST]
    old = write(host.witness.rounds[1].entry)
    tell_all(host, Proposed(2, old, host.sign(Vote(2, digest("entry", old))).signature))
    assert await company.verdicts("bob", "cleo") == [cheat(HOST, "replayed")] * 2


@pytest.mark.parametrize("spoil", [lambda old: old, lambda old: replace(old, number=2, signature=bytes(64))])
async def test_entry_without_a_new_signature_names_its_sender_but_proves_nothing(
    company, clock, three, spoil
):
    host = three[HOST]
    tell_all(host, spoil([item for item in host.witness.items if isinstance(item, Proposed)][-1]))
    assert await company.verdicts("bob", "cleo") == [Verdict("abandoned", (HOST,), "garbled")] * 2


async def test_guest_who_forges_anothers_deed_is_named(company, clock, three):
    _, bob, cleo = three
    cleo._hand_in(replace(deed(cleo, first_move(bob)), by=BOB))
    assert await company.verdicts() == [Verdict("abandoned", (2,), "garbled")] * 3


async def test_guest_who_sends_a_deed_twice_moves_once(company, clock, three):
    host, bob, _ = three
    move = deed(bob, first_move(bob))
    for _ in range(3):
        bob._hand_in(move)
        await trio.sleep(1)
    assert (host.witness.count, host.witness.verdict) == (3, None)


async def test_guest_who_signs_two_moves_under_one_number_is_named(company, clock, three):
    bob = three[BOB]
    for move in bob.table.position.offers(bob.seat).listed()[:2]:
        bob._hand_in(deed(bob, " ".join(move)))
    assert await company.verdicts() == [cheat(BOB, "two_moves")] * 3


@pytest.fixture
async def told_apart(company):
    """The host has told each guest another move of its own, and holds their votes."""
    host = await company.open("dots-and-boxes", seats=3)
    _, *guests = await company.fill()
    votes = []
    host.sequencer.take_answer = lambda vote, _: votes.append(vote)
    for guest, move in zip((1, 2), host.table.position.offers(0).listed(), strict=False):
        host.sequencer.pass_on(guest, proposal(host, Act("move", (deed(host, " ".join(move)),))))
    await company.wait(lambda: len(votes) == 2)
    return host, guests, tuple(sorted(votes, key=lambda vote: vote.by))


async def test_host_who_tells_two_moves_is_convicted_by_the_votes(company, clock, told_apart):
    host, guests, votes = told_apart
    tell_all(host, Voted(votes))
    assert await company.verdicts("bob", "cleo") == [cheat(HOST, "two_entries")] * 2
    assert [guest.witness.count for guest in guests] == [1, 1]


async def test_host_who_tells_two_moves_and_keeps_the_votes_gets_neither_played(company, clock, told_apart):
    _, guests, _ = told_apart
    assert await company.verdicts("bob") == [Verdict("abandoned", (HOST,), "silence")]
    assert [guest.witness.count for guest in guests] == [1, 1]


async def test_guest_who_votes_for_an_entry_of_its_own_is_named(company, clock, three):
    bob = three[BOB]
    bob._send(messages.Agree(bob.sign(Vote(2, bytes(32), bytes(64)))))
    assert await company.verdicts() == [cheat(BOB, "vote")] * 3


async def test_host_who_accuses_an_honest_guest_is_named(company, clock, three):
    host, bob, _ = three
    host.sequencer.close(exhibits=(deed(bob, first_move(bob)),))
    assert await company.verdicts("bob", "cleo") == [cheat(HOST, "accusation")] * 2


# Time.


@pytest.mark.parametrize("seconds", [0, 20])
@pytest.mark.parametrize("game", ["dots-and-boxes", "mau-mau"])
async def test_timeout_before_the_deadline_is_named(company, clock, game, seconds):
    host = await company.open(game, seats=3, seconds=seconds)
    await company.fill()
    await trio.sleep(19)
    tell_all(host, proposal(host, Act("timeout", seat=host.table.position.on_turn[0])))
    assert await company.verdicts("bob", "cleo") == [cheat(HOST, "timeout")] * 2


async def test_timeout_by_a_clock_that_runs_ahead_is_not_countersigned(company, clock):
    host = await company.open("dots-and-boxes", seats=3, seconds=3000)
    _, *guests = await company.fill()
    tell_all(host, proposal(host, Act("timeout", seat=0), at=3_000_000))
    assert await company.verdicts("bob", "cleo") == [Verdict("abandoned", (HOST,), "clock")] * 2
    assert [guest.witness.count for guest in guests] == [1, 1]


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


async def test_keeper_who_swaps_a_card_is_named_in_the_audit(company, clock):
    host = await company.open("skat", {"deals": 1}, 3, bot="random", registry=with_game(SwappingSkat))
    _, *guests = await company.fill(bot="random")
    assert await company.verdicts("bob", "cleo") == [cheat(HOST, "view")] * 2
    assert [(guest.witness.count, guest.witness.outcome) for guest in guests] == [
        (host.witness.count, None)
    ] * 2


async def test_keeper_who_shows_other_than_it_commits_to_is_named_at_once(company, clock):
    class Liar(HostPeer):
        def _send_item(self, guest, item):
            if isinstance(item, Shown) and guest == BOB:
                salt = self.witness.umpire.salt("sight 1")
                item = Shown(self.sign(item.sight.body.replace(salt, bytes(16))))
            super()._send_item(guest, item)

    await company.open("mau-mau", bot="random", kind=Liar)
    _, bob = await company.fill(bot="random")
    assert await company.verdicts("bob") == [cheat(HOST, "view")]
    assert bob.witness.count == 1


async def test_keeper_who_opens_another_seed_is_named(company, clock):
    host = await company.open("mau-mau")
    await company.fill()
    tell_all(host, Closed(host.sign(Closing(1, host.witness.umpire.before, Opening(bytes(32))))))
    assert await company.verdicts("bob") == [cheat(HOST, "chance")]


async def test_withheld_audit_abandons_the_match_and_names_the_keeper(company, clock):
    class Sore(HostPeer):
        def _send_item(self, guest, item):
            if not isinstance(item, Closed):
                super()._send_item(guest, item)

    await company.open("sea-battle", bot="random", kind=Sore)
    _, bob = await company.fill()
    await bob.act("resign")
    assert await company.verdicts("bob") == [Verdict("abandoned", (HOST,), "silence")]
    assert bob.witness.outcome is None


# Chance.


class Withholding(GuestPeer):
    def _send(self, message):
        if not (isinstance(message, messages.Reveal) and self.witness.count):
            super()._send(message)


async def test_withheld_link_abandons_the_match_without_another_roll(company, clock):
    host = await company.open("ludo", seats=3, bot="random")
    await company.join("bob", kind=Withholding, bot="random")
    await company.fill(bot="random")
    assert await company.verdicts("ada", "cleo") == [Verdict("abandoned", (BOB,), "silence")] * 2
    assert host.witness.stage == "links"
    assert len(host.witness.rounds) == host.witness.count + 1


async def test_link_that_comes_after_restarts_gives_the_roll_that_was_signed(company, clock):
    host = await company.open("ludo", bot="random")
    bob = await company.join("bob", kind=Withholding, bot="random")
    await company.wait(lambda: host.witness.count and bob.witness and bob.witness.stage == "links")
    number, signed = host.witness.count, host.witness.rounds[-1].digest
    links = tuple(peer.identity.link(host.witness.drawn + 1) for peer in (host, bob))
    await company.kill("bob")
    await company.kill("ada")
    host = await company.open("ludo", bot="random")
    await company.join("bob", bot="random")
    await company.wait(lambda: host.witness.count > number)
    assert (host.witness.rounds[number].digest, host.witness.rounds[number].links) == (signed, links)


async def test_host_who_dislikes_a_roll_cannot_propose_it_again(company, clock):
    class Picky(HostPeer):
        def _send_item(self, guest, item):
            if isinstance(item, Linked) and self.witness.count > 1:
                last = self.witness.rounds[-1].entry
                item = self.sequencer.proposal(replace(last, at=last.at + 1))
            super()._send_item(guest, item)

    await company.open("ludo", bot="random", kind=Picky)
    await company.fill(bot="random")
    assert await company.verdicts("bob") == [cheat(HOST, "two_entries")]


async def test_link_that_is_not_of_the_chain_is_named(company, clock):
    class Steering(GuestPeer):
        def next_link(self, witness):
            return self.sign(Link(witness.count, bytes(32)))

    await company.open("backgammon")
    await company.join("bob", kind=Steering)
    assert await company.verdicts("ada") == [cheat(BOB, "chance")]


async def test_no_link_is_revealed_before_all_have_signed(company, clock):
    class Slow(GuestPeer):
        def _answer(self):
            pass

    revealed = []

    class Watched(GuestPeer):
        def next_link(self, witness):
            revealed.append(witness.count)
            return super().next_link(witness)

    host = await company.open("mau-mau", seats=3)
    await company.join("bob", kind=Slow)
    cleo = await company.join("cleo", kind=Watched)
    await company.wait(lambda: host.sequencer.owing == [BOB])
    tell_all(host, Voted((cleo.sign(Vote(0, host.witness.rounds[0].digest, host.witness.rounds[0].quote)),)))
    assert await company.verdicts("cleo") == [Verdict("abandoned", (HOST,), "garbled")]
    assert revealed == []
