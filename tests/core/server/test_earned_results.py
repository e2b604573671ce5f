"""Nobody but its players decides a match, and no rating is had for nothing."""

import itertools
import logging

import pytest

from spieltisch import Match, Outcome
from spieltisch.protocol import requests
from tests.core.server.harness import move_once, own_rating, refused, told, win_four
from tests.core.toys import Race


async def under_way(server, game="four-in-a-row", *nicks, **rules):
    people = await server.guests(*nicks or ("ada", "bob"))
    await move_once(*await server.match(game, *people, **rules))
    await server.settle()
    return people


async def beat(server, winner, loser):
    await move_once(*await server.match("four-in-a-row", winner, loser))
    await loser.say("/resign")
    return (await own_rating(winner)).value


async def board(client, game="four-in-a-row"):
    return [one.nick for found in await client.leaderboards(game) for one in found.top]


async def test_a_host_cannot_take_a_player_out_of_a_rated_match(server):
    ada, _ = await under_way(server)
    with refused("rated_match"):
        await ada.say("/gk bob")
    assert (ada.table.info.phase, ada.table.info.rated) == ("playing", True)


@pytest.mark.parametrize(
    ("command", "code"), [("/end", "rated_match"), ("/gk bob", "rated_match"), ("/pause", "no_pause")]
)
async def test_neither_can_a_friend_who_is_made_the_host(server, command, code):
    ada, _ = await under_way(server)
    eve = await server.guest("eve")
    await eve.watch(ada.table.id)
    await ada.say("/host eve")
    with refused(code):
        await eve.say(command)
    await eve.say("/gq")
    await server.settle()
    assert (ada.table.info.phase, ada.table.info.rated, ada.table.info.hosting) == ("playing", True, True)


@pytest.mark.parametrize("command", ["/gq", "/end"])
async def test_the_others_play_on_when_the_host_leaves(server, command):
    ada, bob, cy = await under_way(server, "mau-mau", "ada", "bob", "cy")
    await ada.say(command)
    await server.settle()
    assert (ada.table, bob.table.info.hosting, cy.table.info.phase) == (None, True, "playing")
    assert cy.table.info.rated


@pytest.mark.parametrize("command", ["/end", "/gk bob"])
@pytest.mark.parametrize("role", ["operator", "organiser"])
async def test_an_operator_or_the_organiser_can_void_it_and_that_is_logged(server, caplog, role, command):
    caplog.set_level(logging.INFO, "spieltisch")
    ada, bob = await under_way(server)
    olga = await server.with_role("olga", role)
    await olga.watch(ada.table.id)
    if role == "organiser":
        with refused("not_host"):
            await olga.say(command)
        await ada.say("/host olga")
    await olga.say(command)
    await server.settle()
    assert (await own_rating(ada), await own_rating(bob), told(ada)["voided"]) == (
        None,
        None,
        {"nick": "olga"},
    )
    assert [getattr(line, role) for line in caplog.records if "a match that counts" in line.message] == [
        "olga"
    ]


async def test_an_operator_cannot_void_their_own_match(server):
    olga, bob = await server.with_role("olga", "operator"), await server.guest("bob")
    await move_once(*await server.match("four-in-a-row", olga, bob))
    with refused("rated_match"):
        await olga.say("/gk bob")


@pytest.mark.parametrize("way", ["/resign", "/gq"])
async def test_a_match_that_ends_before_each_seat_has_moved_leaves_nothing(server, way):
    ada, bob = await server.guests("ada", "bob")
    red, _ = await server.match("four-in-a-row", ada, bob)
    await red.play("a")
    await bob.say(way)
    await server.settle()
    assert (red.info.aborted, red.info.rated, red.info.seats[0].wins) == (True, False, 0)
    for table in ("matches", "entries", "snapshots", "results", "ratings"):
        assert server.sql(f"SELECT * FROM {table}") == []


async def test_a_table_whose_match_was_aborted_can_start_anew_after_a_restart(server):
    ada = await server.guest("ada")
    await server.match("sudoku", ada)
    await ada.say("/resign")
    assert server.sql("SELECT id FROM matches") == []
    await server.start()
    table = (await server.guest(token=ada.token)).table
    assert table.info.phase == "open"
    await table.start()
    assert await table.my_turn()


async def test_a_match_that_was_played_without_one_seat_is_kept_and_not_rated(server):
    ada, bob, cy = await server.guests("ada", "bob", "cy")
    tables = await server.match("race", ada, bob, cy)
    await cy.say("/gq")
    assert await own_rating(ada, "race") is None and tables[0].outcome
    tables = await server.match("mau-mau", ada, bob, cy)
    await cy.say("/gq")
    await move_once(*tables[:2])
    await bob.say("/resign")
    assert ([past.game for past in await ada.past_matches()], await own_rating(ada, "mau-mau")) == (
        ["mau-mau"],
        None,
    )


async def test_thirty_new_guests_lift_a_rating_less_than_three_wins_would_and_earn_no_place(server):
    ada = await server.guest("ada")
    values = [await beat(server, ada, await server.guest(f"guest{number}")) for number in range(30)]
    assert values[-1] - 1000 < 3 * (values[0] - 1000) and values[-1] == values[15]
    own = await own_rating(ada)
    assert (own.provisional, own.place, await board(ada)) == (True, 0, [])


async def test_repeated_wins_over_one_person_count_for_less_and_less_until_they_win_one(server):
    ada, bob = await server.guests("ada", "bob")
    values = [1000] + [await beat(server, ada, bob) for _ in range(12)]
    gains = [after - before for before, after in itertools.pairwise(values)]
    assert gains[:8] == sorted(set(gains[:8]), reverse=True) and gains[-1] <= 1 and sum(gains) < 3 * gains[0]
    await beat(server, bob, ada)
    before = (await own_rating(ada)).value
    assert await beat(server, ada, bob) > before + 20


async def test_three_opponents_earn_a_place_and_a_ban_takes_it_away(server):
    people, olga = await server.guests("ada", "bob", "cy", "dan"), await server.with_role("olga", "operator")
    for number, (winner, loser) in enumerate(itertools.combinations(people, 2)):
        assert number > 3 or await board(olga) == []
        await beat(server, winner, loser)
    assert await board(olga) == ["ada", "bob", "cy", "dan"]
    await olga.say("/ban ada")
    assert (await board(olga), (await own_rating(people[1])).place) == (["bob", "cy", "dan"], 1)
    await olga.say("/unban ada")
    assert (await own_rating(people[1])).place == 2


class Partners(Race):
    """Seats 0 and 2 win together."""

    id = "partners"

    def outcome(self, state):
        return Outcome((1, 3, 1, 3), (1, 0, 1, 0)) if min(state.counts) else None


async def test_partners_gain_together_however_strong_one_of_them_is(server):
    await server.start(Partners)
    people = await server.guests("ada", "bob", "cy", "dan")
    server.sql(
        "INSERT INTO ratings (person, game, mu, sigma, shown, matches) "
        "SELECT id, 'partners', 45, 2, 2560, 50 FROM people WHERE nick = 'ada'"
    )
    await move_once(*await server.match("partners", *people))
    ada, bob, cy, dan = [(await own_rating(one, "partners")).value for one in people]
    assert ada >= 2560 and cy > 1000 > bob == dan
    assert server.sql("SELECT count(*) FROM meetings") == [(8,)]


async def test_leaving_a_seat_to_a_bot_does_not_cheat_the_opponent_of_the_win(server):
    ada, bob = await under_way(server, on_leave="hold")
    await bob.say("/gq")
    assert (await own_rating(ada)).value > 1000 > (await own_rating(bob)).value


async def test_after_a_seat_changed_hands_its_last_holder_is_the_winner(server):
    ada, bob, cy = await server.guests("ada", "bob", "cy")
    red, _ = await server.match("four-in-a-row", ada, bob, on_leave="hold")
    await ada.say("/host bob")
    await ada.say("/gq")
    await cy.watch(red.id)
    await bob.say("/seat cy")
    await win_four(cy.table, bob.table)
    (hers,), (his,) = await ada.past_matches(), await cy.past_matches()
    assert (hers.players, hers.rank, hers.left, his.rank, his.left) == (("cy", "bob"), 2, True, 1, False)
    assert (await ada.ask(requests.Replay(hers.id)))["match"]["players"] == ["cy", "bob"]
    assert Match.replay(await cy.record(his.id)).header.players == ("cy", "bob")


async def test_whoever_has_seen_one_seats_cards_gets_no_other_seat(server):
    ada, bob, cy, dan = await server.guests("ada", "bob", "cy", "dan")
    table, *_ = await server.match("mau-mau", ada, bob, cy, on_leave="hold")
    for leaver in (bob, cy):
        await leaver.say("/gq")
        await leaver.watch(table.id)
    await ada.say("/seat cy")
    await dan.watch(table.id)
    await ada.say("/seat dan")
    await cy.say("/gq")
    with refused("other_seat"):
        await ada.say("/seat bob")
    assert [player.nick for player in table.info.players] == ["ada", "dan", "cy"]
