"""Honest peers: seats, clocks, notes, leaving and coming back."""

from functools import partial

import pytest
import trio

from spieltisch import IllegalMove
from spieltisch.chain.documents import Verdict
from spieltisch.referee.masking import plain
from spieltisch_clients.peer.guest import GuestPeer
from spieltisch_clients.peer.host import HostPeer
from spieltisch_clients.peer.standing import table_info
from tests.clients.peer.company import PATIENCE, play

FAIR = Verdict("fair")


def listed(peer):
    return [" ".join(move) for move in peer.table.position.offers(peer.seat).listed()]


async def test_all_show_the_same_fingerprint_and_who_keeps(company, clock):
    await company.open("skat", seats=3)
    infos = [table_info(peer) for peer in await company.fill()]
    assert [info.seat for info in infos] == [0, 1, 2]
    assert all(info.peer == infos[0].peer for info in infos)
    assert [(line.key, line.args.get("nick")) for line in infos[0].peer.lines] == [
        ("peer.fingerprint", None),
        ("peer.trust.kept", "ada"),
    ]


async def test_a_peer_without_a_seat_keeps_and_sees_what_a_spectator_would(company, clock):
    host = await company.open("mau-mau", seated=False)
    await company.fill(bot="easy")
    assert await company.verdicts() == [FAIR] * 3
    assert (host.seat, host.witness.umpire.header.players) == (None, ("bob", "cleo"))


async def test_a_seat_is_free_again_when_its_guest_goes_before_the_start(company, clock):
    host = await company.open("ludo", seats=3)
    await company.join("bob")
    await company.kill("bob")
    await company.wait(lambda: host.status.nicks == ("ada",))
    await company.join("cleo")
    await company.join("dan")
    assert [member.nick for member in host.witness.roster.members] == ["ada", "cleo", "dan"]


async def test_an_illegal_move_is_refused_at_home_and_never_signed(company, clock):
    await company.open("four-in-a-row")
    host, bob = await company.fill()
    with pytest.raises(IllegalMove, match="turn"):
        await play(bob, listed(host)[0])
    await play(host, listed(host)[0])
    assert host.witness.verdict is None


@pytest.mark.parametrize("game", ["four-in-a-row", "mau-mau"])
async def test_timeouts_are_countersigned_when_they_are_due(company, clock, game):
    host = await company.open(game, seconds=20)
    await company.fill()
    assert await company.verdicts() == [FAIR] * 2
    timeouts = [given.at for given in host.witness.inputs if given.kind == "timeout"]
    assert len(timeouts) >= 6
    assert 20_000 <= timeouts[0] < 25_000


async def test_the_time_that_a_peer_is_away_is_charged_to_no_clock(company, clock):
    host = await company.open("four-in-a-row", seconds=20)
    await company.fill()
    await company.kill("bob")
    await trio.sleep(PATIENCE - 2)
    assert table_info(host).paused
    assert table_info(host).peer.notice.args == {"nicks": "bob"}
    await company.join("bob")
    await company.wait(lambda: not host.table.paused)
    assert host.witness.count == 1
    assert host.table.now < 2000


async def test_a_guest_who_stays_away_is_named_as_awaited(company, clock):
    await company.open("ludo", seats=3)
    await company.fill()
    await company.kill("cleo")
    assert await company.verdicts("ada", "bob") == [Verdict("abandoned", (2,), "silence")] * 2


async def test_a_host_who_stays_away_is_named_as_awaited(company, clock):
    await company.open("mau-mau")
    await company.fill()
    await company.kill("ada")
    assert await company.verdicts("bob") == [Verdict("abandoned", (0,), "silence")]


async def test_people_may_think_for_longer_than_anybodys_patience(company, clock):
    await company.open("four-in-a-row")
    host, bob = await company.fill()
    await trio.sleep(5 * PATIENCE)
    await play(host, listed(host)[0])
    assert (bob.witness.verdict, host.witness.count) == (None, 2)


@pytest.mark.parametrize("game", ["four-in-a-row", "mau-mau", "paint-bombs"])
async def test_a_resignation_ends_a_match_of_two(company, clock, game):
    await company.open(game)
    _, bob = await company.fill()
    await bob.act("resign")
    assert await company.verdicts() == [FAIR] * 2
    assert bob.witness.outcome.ranks == (1, 2)


async def test_a_match_goes_on_without_a_guest_who_has_resigned(company, clock):
    await company.open("mau-mau", seats=3, bot="easy")
    bob = await company.join("bob")
    await company.fill(bot="easy")
    await bob.act("resign")
    await company.kill("bob")
    assert await company.verdicts("ada", "cleo") == [FAIR] * 2
    assert company.host.witness.outcome.ranks[1] == 3


async def test_a_draw_needs_everybody_and_an_offer_ends_with_the_next_move(company, clock):
    await company.open("four-in-a-row")
    host, bob = await company.fill()
    await bob.act("draw")
    assert table_info(host).draw_offers == (1,)
    await play(host, listed(host)[0])
    await host.act("draw")
    assert host.witness.verdict is None
    await company.wait(lambda: bob.witness.count == 2)
    await bob.act("draw")
    assert await company.verdicts() == [FAIR] * 2
    assert bob.witness.outcome.ranks == (1, 1)


async def test_a_note_changes_nothing_that_another_guest_is_shown(company, clock):
    await company.open("sea-battle", seated=False)
    _, bob, cleo = await company.fill()
    before = plain(cleo.table.position.view(1))
    await bob.act("move", bob.table.position.notes(0).listed()[0])
    await company.wait(lambda: cleo.witness.count == 2 and cleo.witness.sight)
    sight = cleo.witness.sight[0]
    assert (sight.mover, sight.logged, sight.events) == (None, "", ())
    assert plain(cleo.table.position.view(1)) == before


async def test_chat_reaches_everybody_as_text(company, clock):
    host = await company.open("ludo", seats=3)
    bob = await company.join("bob")
    bob.say("hello \x1b[2J")
    await company.wait(lambda: bob.lines and host.lines)
    assert [(line.nick, line.text) for line in (*host.lines, *bob.lines)] == [
        ("bob", "hello <U+001B>[2J")
    ] * 2


def crashing(kind, stored):
    """A peer that dies at the worst moment: it has stored an item, and told nobody."""

    class Crashing(kind):
        def __init__(self, journal, *arguments):
            super().__init__(journal, *arguments)
            add, left = journal.add, iter(range(stored - 1, -99, -1))

            def add_and_die(note):
                add(note)
                if next(left) == 0:
                    self.nursery.cancel_scope.cancel()
                    for line in (*getattr(self, "_lines", {}).values(), getattr(self, "_line", None)):
                        if line:
                            line.drop()

            journal.add = add_and_die

    return Crashing


@pytest.mark.parametrize("nick", ["ada", "bob"])
@pytest.mark.parametrize("game", ["backgammon", "stockpile"])
async def test_a_peer_that_dies_after_any_write_comes_back_and_loses_nothing(company, clock, game, nick):
    async def start(kind):
        if nick == "ada":
            return await company.open(game, kind=kind(HostPeer), bot="random")
        return await company.join("bob", kind=kind(GuestPeer), bot="random")

    await company.open(game, bot="random")
    await company.fill(bot="random")
    await company.kill(nick)
    for stored in (1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3):
        signed = [past.digest for past in company.peers[nick].witness.rounds]
        peer = await start(partial(crashing, stored=stored))
        assert [past.digest for past in peer.witness.rounds][: len(signed)] == signed
        await company.stopped(nick)
    peer = await start(lambda kind: kind)
    count = peer.witness.count
    assert count > 2
    assert peer.witness.verdict is None
    await company.wait(lambda: peer.witness.count > count + 2 or peer.witness.verdict)
    assert peer.witness.verdict in (None, FAIR)


async def test_a_real_time_match_goes_on_after_its_host_and_a_guest_come_back(company, clock):
    host = await company.open("paint-bombs", {"wins": 1})
    _, bob = await company.fill()
    await trio.sleep(5)
    shown = bob.table.position.ledger.now
    await company.kill("ada")
    await company.kill("bob")
    host = await company.open("paint-bombs", {"wins": 1})
    assert shown - 1100 <= host.table.position.ledger.now <= shown + 100
    assert host.table.paused
    bob = await company.join("bob")
    await company.wait(lambda: bob.table and not bob.table.paused and not host.table.paused)
    await bob.act("resign")
    assert await company.verdicts() == [FAIR] * 2


@pytest.mark.parametrize("nick", ["ada", "bob"])
async def test_a_peer_whose_disk_is_full_stops_and_goes_on_when_it_is_started_again(company, clock, nick):
    await company.open("backgammon", bot="random")
    await company.fill(bot="random")
    await trio.sleep(1)
    company.peers[nick].journal._db.execute("PRAGMA max_page_count = 1")
    await company.stopped(nick)
    assert "disk is full" in company.errors.pop(nick)
    peer = await (
        company.open("backgammon", bot="random") if nick == "ada" else company.join(nick, bot="random")
    )
    count = peer.witness.count
    await company.wait(lambda: peer.witness.count > count + 2)
    assert peer.witness.verdict is None
