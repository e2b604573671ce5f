"""Reviews of finished matches, and playing on from them."""

import time

import pytest
import trio
from msgspec import Struct

from spieltisch import Appraisal, Game, Match, Options, Outcome, Worth
from spieltisch.protocol import requests
from spieltisch.protocol.reviews import BeginReview, GetReview
from spieltisch.review import Mistake
from spieltisch.scene import Scene
from spieltisch.server.competition import reviews
from spieltisch.server.tables import background
from spieltisch.server.tables.background import Background
from spieltisch_clients import client as client_module
from tests.core.server.cups import Boast, Cup
from tests.core.server.harness import own_rating, refused, win_four


class Throws(Struct, frozen=True):
    throws: tuple[int, ...] = ()
    turn: int = 0


class Dicing(Game[Throws, Options]):
    """Six times in turn, a seat throws a huge die or passes. The match ends in a draw."""

    id = "dicing"
    seats = (1, 2)

    def setup(self, ctx):
        return Throws()

    def moves(self, view, seat):
        return ["throw", "pass"]

    def apply(self, state, seat, move, ctx):
        throw = ctx.roll(10**9) if move == ("throw",) else 0
        ctx.show(state, 0)
        return Throws((*state.throws, throw), (seat + 1) % self.seat_count)

    def outcome(self, state):
        return Outcome.won_by(None, self.seat_count) if len(state.throws) == 6 else None

    def scene(self, view, viewer):
        return Scene(())

    def appraise(self, sight, played):
        worths = {("throw",): Worth((("throw",),), 3, 0.5), ("pass",): Worth((("pass",),), 0, 0.25)}
        return Appraisal(worths[played], list(worths.values()), "points", 1)


@pytest.fixture
def slices(monkeypatch):
    """The rows on which the server has begun to work. It does so in its own process, a move at a time."""

    async def run(self, person, work, row, *arguments):
        begun.append(row)
        return work(row, *arguments)

    begun = []
    monkeypatch.setattr(Background, "run", run)
    monkeypatch.setattr(reviews, "SLICE_SECONDS", 0)
    return begun


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(client_module, "REVIEW_SECONDS", 1e-5)


async def played(server, *players, moves="throw throw pass throw throw pass"):
    tables = await server.match("dicing", *players)
    for number, move in enumerate(moves.split()):
        await tables[number % len(tables)].my_turn()
        await tables[number % len(tables)].play(move)
    return (await players[0].past_matches())[0].id


async def test_each_player_gets_the_mistakes_of_their_own_seat_from_a_worker(server, monkeypatch):
    # At the lowest priority, it would wait for all the other tests.
    monkeypatch.setattr(background, "_give_way", bool)
    await server.start(Dicing)
    ada, bob, eve = await server.guests("ada", "bob", "eve")
    match = await played(server, ada, bob)
    assert await ada.ask(GetReview(match)) == {"phase": "unasked"}
    info = await ada.review(match)
    assert (info.phase, info.judged, info.moves) == ("done", 3, 3)
    assert info.mistakes == (Mistake(3, ("pass",), ("throw",), 3, "points", blunder=True),)
    assert info.chances == ((1, 0.5), (2, 0.5), (3, 0.5), (4, 0.25), (5, 0.5), (6, 0.5))
    assert await bob.ask(GetReview(match)) == {"phase": "unasked"}
    assert [mistake.inputs for mistake in (await bob.review(match)).mistakes] == [6]
    frames = (await ada.ask(requests.Replay(match)))["frames"]
    assert [frame.get("inputs") for frame in frames[:5]] == [1, None, 2, None, 3]
    for asking in (GetReview(match), BeginReview(match)):
        with refused("no_record"):
            await eve.ask(asking)


async def test_neither_a_second_tab_nor_a_restart_loses_work_or_does_it_again(server, slices, monkeypatch):
    await server.start(Dicing)
    ada, bob = await server.guests("ada", "bob")
    match, working, stuck = await played(server, ada, bob), Background.run, trio.Event()

    async def stop_at_the_third(self, person, work, row, *arguments):
        if row.judged == 2:
            stuck.set()
            await trio.sleep_forever()
        return await working(self, person, work, row, *arguments)

    monkeypatch.setattr(Background, "run", stop_at_the_third)
    await ada.ask(BeginReview(match))
    await stuck.wait()
    tab = await server.guest(token=ada.token)
    assert await tab.ask(BeginReview(match)) == {"phase": "running", "judged": 2, "moves": 3}
    monkeypatch.setattr(Background, "run", working)
    server.sql("UPDATE reviews SET due = due - ?", reviews.CLAIM_SECONDS)
    await server.start(Dicing)
    ada = await server.guest(token=ada.token)
    info = await ada.review(match)
    assert [mistake.inputs for mistake in info.mistakes] == [3] and await ada.review(match) == info
    assert [row.judged for row in slices] == [0, 1, 2]


async def test_a_person_begins_only_so_many_reviews_a_day(server, slices, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_A_DAY", 1)
    await server.start(Dicing)
    ada, bob = await server.guests("ada", "bob")
    first, second = await played(server, ada, bob), await played(server, ada, bob)
    await ada.review(first)
    await server.start(Dicing)
    ada, bob = await server.guest(token=ada.token), await server.guest(token=bob.token)
    with refused("too_many_reviews"):
        await ada.review(second)
    assert (await ada.review(first)).phase == (await bob.review(second)).phase == "done"
    server.sql("UPDATE reviews SET asked = ?", time.time() - 86_401)
    assert (await ada.review(second)).phase == "done"


async def test_a_review_that_the_game_has_failed_can_be_asked_for_again(server, slices, monkeypatch):
    await server.start(Dicing)
    ada = await server.guest("ada")
    match = await played(server, ada)
    with monkeypatch.context() as broken:
        broken.setattr(Dicing, "appraise", lambda *_: 1 / 0)
        assert (await ada.review(match)).phase == "failed"
    assert len((await ada.review(match)).mistakes) == 2


async def test_a_running_match_has_no_review_and_no_playing_on(server):
    await server.start(Dicing)
    ada, bob = await server.guests("ada", "bob")
    running = await played(server, ada, bob) + 1
    first, _ = await server.match("dicing", ada, bob)
    await first.play("pass")
    assert server.sql("SELECT id FROM matches WHERE ended IS NULL") == [(running,)]
    for asking in (ada.review, lambda match: ada.play_on(match, 1)):
        with refused("no_record"):
            await asking(running)


async def test_nor_has_a_duplicate_deal_that_others_still_play(server, clock):
    await server.start(Boast)
    cup = await Cup.of(server, 4, duplicate=True)
    await cup.start()
    first, second = cup.tables()
    await cup.play(first)
    early = cup.people[first[0]]
    [match] = await early.past_matches()
    for asking in (early.review, lambda match: early.play_on(match, 1)):
        with refused("sealed"):
            await asking(match.id)
    await cup.play(second)
    # Its bot has no `appraise`, and its cards keep the search out.
    assert Boast.appraise is Game.appraise and await early.ask(GetReview(match.id)) == {
        "phase": "unsupported"
    }
    with refused("no_review"):
        await early.review(match.id)


async def test_playing_on_keeps_the_past_draws_new_chance_and_outlasts_a_restart(server):
    await server.start(Dicing)
    ada, bob = await server.guests("ada", "bob")
    match = await played(server, ada, bob)
    old = Match.replay(await bob.record(match), Dicing).state.throws
    table = await bob.play_on(match, 4, "random")
    assert (table.seat, table.on_turn, table.history) == (1, [1], ["throw", "throw", "pass"])
    assert [seat.bot for seat in table.info.seats] == ["random", None] and not table.info.rated
    await table.play("throw")
    await server.start(Dicing)
    bob = await server.guest(token=bob.token)
    await bob.table.my_turn()
    await bob.table.play("pass")
    latest, first = await bob.past_matches()
    new = Match.replay(await bob.record(latest.id), Dicing).state.throws
    assert first.id == match and list(new) == bob.table.view["throws"]
    assert new[:3] == old[:3] and 0 != new[3] != old[3]


async def test_a_win_by_playing_on_changes_no_rating(server):
    ada, bob = await server.guests("ada", "bob")
    await win_four(*await server.match("four-in-a-row", ada, bob))
    [match], rating = await ada.past_matches(), await own_rating(ada)
    table = await ada.play_on(match.id, 7, "random")
    await table.play("a")
    assert (await ada.past_matches())[0].outcome.ranks == (1, 2)
    assert rating.matches == 1 and await own_rating(ada) == rating


async def test_playing_on_needs_a_position_of_the_match_opponents_and_a_known_bot(server):
    await server.start(Dicing)
    ada, bob = await server.guests("ada", "bob")
    match, alone = await played(server, ada, bob), await played(server, ada)
    tables = len(await ada.my_tables())
    for code, *wish in (
        ("no_position", match, 0),
        ("no_position", match, 7),
        ("no_position", match, 8),
        ("unknown_bot", match, 1, "me"),
        ("no_opponents", alone, 1),
    ):
        with refused(code):
            await ada.play_on(*wish)
    assert len(await ada.my_tables()) == tables
