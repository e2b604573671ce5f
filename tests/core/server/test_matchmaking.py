"""Finding an opponent."""

import pytest
import trio

from spieltisch.protocol.requests import CancelSeek, Seek
from spieltisch.server.competition.rivals import groups_of
from spieltisch.store.seeks import SeekRow
from tests.core.server.harness import own_rating, refused, told, until

FOUR = "four-in-a-row"


def paired(ratings, *, seconds=0, size=2, ignoring=()):
    seeks = [SeekRow(person, FOUR, "quick", rating, 0) for person, rating in enumerate(ratings)]
    ignored = {one.person: [other for by, other in ignoring if by == one.person] for one in seeks}
    return [[seek.person for seek in group] for group in groups_of(seeks, size, seconds * 1000, ignored)]


def test_the_longest_waiting_gets_the_nearest_rating():
    assert paired([1500, 1620, 1510, 1600]) == [[0, 2], [1, 3]]


def test_the_range_widens_while_they_wait():
    assert (paired([1200, 1750], seconds=19), paired([1200, 1750], seconds=20)) == ([], [[0, 1]])


@pytest.mark.parametrize("ignoring", [(1, 2), (2, 1)])
def test_no_two_of_a_table_ignore_each_other(ignoring):
    assert paired([1500] * 4, size=3, ignoring=[ignoring], seconds=999) == [[0, 1, 3]]


async def found(*clients, pace="quick"):
    async with trio.open_nursery() as nursery:
        for client in clients:
            nursery.start_soon(client.find_match, FOUR, pace)
    return sorted((client.table for client in clients), key=lambda table: table.seat)


@pytest.mark.parametrize(("pace", "seconds"), [("quick", 30), ("relaxed", 300), ("daily", 86_400)])
async def test_two_seekers_get_a_rated_match_at_their_pace(server, pace, seconds):
    red, yellow = await found(*await server.guests("ada", "bob"), pace=pace)
    assert (red.id, red.info.phase, red.info.rated, red.info.seconds) == (yellow.id, "playing", True, seconds)
    await red.play("a")


async def test_seekers_are_counted_and_other_games_paces_and_the_ignored_are_not_paired(server, clock):
    ada, bob, cy, dan = await server.guests("ada", "bob", "cy", "dan")
    await dan.say("/ignore ada")
    await ada.say(f"/seek {FOUR}")
    await bob.ask(Seek(FOUR, "relaxed"))
    await cy.ask(Seek("mau-mau"))
    await dan.ask(Seek(FOUR))
    await server.jump(600)
    await ada.follow("seeks")
    assert {(seek.game, seek.pace): seek.people for seek in ada.lists.seeks} == {
        (FOUR, "quick"): 2,
        (FOUR, "relaxed"): 1,
        ("mau-mau", "quick"): 1,
    }
    assert "seeking" in told(ada)
    assert [client.table for client in (ada, bob, cy, dan)] == [None] * 4


async def test_distant_ratings_are_paired_after_a_while(server, clock):
    ada, bob = await server.guests("ada", "bob")
    await ada.ask(Seek(FOUR))
    server.sql("UPDATE seeks SET rating = rating + 500")
    await bob.ask(Seek(FOUR))
    await server.jump(6)
    assert bob.table is None
    await server.jump(15)
    await until(lambda: ada.table and bob.table)


async def test_a_live_search_ends_with_its_connection_and_a_daily_one_outlasts_a_restart(server):
    ada, bob = await server.guests("ada", "bob")
    for pace in ("quick", "daily"):
        await ada.ask(Seek(FOUR, pace))
    await server.start()
    bob = await server.guest(token=bob.token)
    await bob.ask(Seek(FOUR))
    assert bob.table is None
    table = await bob.find_match(FOUR, "daily")
    assert sorted(seat.nick for seat in table.info.seats) == ["ada", "bob"]


async def test_nobody_is_paired_with_their_other_tab_or_after_they_have_cancelled(server):
    ada, bob = await server.guests("ada", "bob")
    tab = await server.guest(token=ada.token)
    for client in (ada, tab):
        await client.ask(Seek(FOUR))
    await tab.ask(CancelSeek())
    await bob.ask(Seek(FOUR))
    await server.settle()
    assert (ada.seeking, ada.table, bob.table) == ((), None, None)


async def test_giving_up_a_live_search_keeps_the_daily_one_for_that_game(server):
    ada = await server.guest("ada")
    await ada.ask(Seek(FOUR, "daily"))
    async with trio.open_nursery() as nursery:
        nursery.start_soon(ada.find_match, FOUR)
        await ada.wait_for(lambda: len(ada.seeking) == 2)
        nursery.cancel_scope.cancel()
    await server.settle()
    assert [seek.pace for seek in ada.seeking] == ["daily"]


async def test_a_live_match_ends_ones_other_live_searches(server):
    ada, bob = await server.guests("ada", "bob")
    await ada.ask(Seek("mau-mau"))
    await ada.ask(Seek("mau-mau", "daily"))
    await found(ada, bob)
    assert [(seek.game, seek.pace) for seek in ada.seeking] == [("mau-mau", "daily")]


@pytest.mark.parametrize(
    ("game", "pace", "code"), [("hangman", "quick", "no_rivals"), ("sudoku", "daily", "unsuited_pace")]
)
async def test_a_search_that_cannot_succeed_is_refused(server, game, pace, code):
    ada = await server.guest("ada")
    with refused(code):
        await ada.say(f"/seek {game} {pace}")
    assert "seeking" not in told(ada)


@pytest.mark.parametrize("moves", [0, 1])
async def test_a_match_to_which_one_does_not_show_up_is_aborted_unrated(server, clock, moves):
    ada, bob = await server.guests("ada", "bob")
    red, yellow = await found(ada, bob)
    if moves:
        await red.play("a")
    await server.jump(40)
    await until(lambda: red.info.phase != "playing" and yellow.info.phase != "playing")
    assert "aborted" in told(ada)
    assert (await own_rating(ada), await own_rating(bob)) == (None, None)
