"""Roles that players choose, a team's chat, and its rating."""

import pytest

from spieltisch import Match, SeatRole
from spieltisch.referee.inputs import Input
from spieltisch.server.competition.skill import Skill, after_result
from spieltisch.tournament.earnings import at_table
from spieltisch.tournament.state import TableResult
from tests.core.server.harness import chat, refused, told
from tests.core.toys import Regatta

NICKS = ("ada", "bob", "cy", "dee")
DAY = 86_400


@pytest.fixture
async def people(server):
    await server.start(Regatta)
    return await server.guests(*NICKS)


async def seated(people, **terms):
    first = await people[0].open_table("regatta", **terms)
    return [first, *[await person.sit(first.id) for person in people[1:]]]


async def restarted(server, people):
    await server.start(Regatta)
    again = [await server.guest(token=person.token) for person in people]
    await server.settle()
    return again


async def finish(server, tables, winner):
    await server.settle()
    for table in sorted(tables, key=lambda table: table.seat):
        await table.play("pass" if table.seat < len(tables) - 1 else winner)
    await server.settle()


def order(table):
    return [seat.nick for seat in table.info.players]


def roles(table):
    return [seat.role and f"{seat.role.team} {seat.role.name}" for seat in table.info.seats]


@pytest.mark.parametrize("lots", [False, True])
async def test_choices_outlast_a_restart_and_lots(server, people, lots):
    ada, _, _, dee = await seated(people, lots=lots)
    await ada.choose_role("crew", team="blue")
    await dee.choose_role("captain")
    table = (await restarted(server, people))[0].table
    assert roles(table) == ["blue crew", None, None, "red captain"]
    await table.start()
    assert order(table)[::3] == ["dee", "ada"] and (lots or order(table) == ["dee", "bob", "cy", "ada"])
    assert roles(table) == ["red captain", "blue captain", "red crew", "blue crew"]
    with refused("under_way"):
        await table.choose_role("crew")


async def test_a_chosen_role_is_taken_until_it_is_given_back(server, people):
    ada, bob = await seated(people[:2])
    await people[0].say("/role Captain, RED")
    with refused("role_taken"):
        await bob.choose_role("captain", team="red")
    with refused("unknown_role"):
        await people[1].say("/role cook")
    await people[1].say("/role red")
    assert roles(bob) == ["red captain", "red crew"]
    await people[0].say("/role")
    await bob.choose_role("captain", team="red")
    await server.settle()
    assert roles(ada) == [None, "red captain"]


async def test_only_a_player_chooses_and_the_host_for_a_bot(server, people):
    ada, bob = await seated(people[:2])
    await ada.add_bot()
    await ada.add_bot()
    with refused("not_seated"):
        await (await people[2].watch(ada.id)).choose_role("crew")
    for table, seat in ((ada, 1), (bob, 2), (ada, 9), (ada, -1)):
        with refused("not_your_role"):
            await table.choose_role("crew", seat=seat)
    await ada.choose_role("captain", team="blue", seat=3)
    await ada.start()
    assert [bool(seat.bot) for seat in ada.info.players] == [False, True, False, True]
    with refused("no_roles"):
        await (await people[3].open_table("four-in-a-row")).choose_role("crew")


async def test_a_choice_lapses_when_the_match_becomes_too_small_for_it(server, people):
    tables = await seated(people)
    await tables[0].add_bot()
    await tables[0].choose_role("crew", team="red")
    await server.settle()
    assert len(tables[1].info.roles) == 5
    await tables[1].choose_role("crew", team="red")
    await tables[0].remove_bot(4)
    assert roles(tables[0]) == ["red crew", None, None, None]
    await tables[0].start()
    assert order(tables[0]) == ["bob", "cy", "ada", "dee"]


async def test_a_rematch_moves_all_on_and_a_new_choice_needs_everybody_to_ask_again(server, people):
    tables = await seated(people)
    await tables[0].choose_role("captain", team="red")
    await tables[0].start()
    await finish(server, tables, "red")
    for table in tables:
        await table.rematch()
    await finish(server, tables, "red")
    assert order(tables[0]) == ["bob", "cy", "dee", "ada"]

    for table in tables[1:]:
        await table.rematch()
    await tables[0].choose_role("captain", team="red")
    await tables[0].rematch()
    await server.settle()
    assert (tables[1].info.phase, told(people[1])["role_chosen"]["nick"]) == ("over", "ada")
    for table in tables[1:]:
        await table.rematch()
    assert order(tables[3]) == ["ada", "cy", "dee", "bob"]


async def test_a_teams_lines_reach_nobody_else_now_or_later(server, people):
    people += await server.guests("eve", "spy")
    tables = await seated(people[:5], seconds=DAY)
    await people[5].watch(tables[0].id)
    with refused("no_team_chat"):
        await tables[0].tell_team("too early")
    await tables[0].start()
    await server.settle()
    assert [person.table.info.team_chat for person in people] == [True] * 4 + [False] * 2
    await tables[0].tell_team("hush-red")
    await people[1].say("/team hush-blue")
    for outsider in people[4:]:
        with refused("no_team_chat"):
            await outsider.say("/team hello")
    await finish(server, tables, "red")
    for table in tables:
        await table.rematch()
    await server.settle()
    red, blue = [("ada", "hush-red")], [("bob", "hush-blue")]
    for group in (people, await restarted(server, people)):
        assert [chat(person, "team") for person in group] == [red, blue, red, blue, [], []]
        assert [repr(person.frames).count("hush") for person in group[4:]] == [0, 0]


async def test_a_team_whose_player_resigns_loses_as_one(server, people):
    tables = await server.match("regatta", *people, await server.guest("eve"))
    await people[2].say("/resign")
    assert tables[2].outcome.ranks == (3, 1, 3, 1, 3)


def test_a_match_that_is_broken_off_by_nobody_is_a_draw_of_the_teams():
    match = Match.new(Regatta)
    match.submit(Input("abort"))
    assert match.outcome.ranks == (1, 1, 1, 1)


@pytest.mark.parametrize("winner", ["red", "draw"])
async def test_teammates_are_rated_alike_and_are_no_opponents(server, people, winner):
    tables = await server.match("regatta", *people)
    await finish(server, tables, winner)
    ada, bob, cy, dee = (table.info.rating.after for table in tables)
    assert (ada, bob, ada > bob) == (cy, dee, winner == "red")
    met = server.sql("SELECT person, other FROM meetings")
    assert len(met) == 8 and all((one - other) % 2 for one, other in met)


async def test_a_leavers_teammate_gains_no_rating_by_it(server, people):
    tables = await server.match("regatta", *people, on_leave="bot")
    await finish(server, tables, "pass")
    await tables[1].leave()
    rated = server.sql("SELECT nick FROM ratings JOIN people ON id = person ORDER BY nick")
    assert rated == [("ada",), ("bob",), ("cy",)]


def test_in_a_draw_a_weak_player_of_the_stronger_team_gains_no_skill():
    skills = [Skill(10, 2), Skill(25, 2), Skill(50, 2), Skill(25, 2)]
    assert after_result(skills, [1] * 4, [1] * 4, [0, 1, 0, 1])[0].mu <= 10
    assert after_result(skills, [1] * 4, [1] * 4, range(4))[0].mu > 10


def test_a_tournament_gives_a_whole_point_for_a_teams_win():
    result = TableResult((1, 3, 1, 3), (1, 0, 1, 0), teams=(0, 1, 0, 1))
    assert [(at_table(result, seat).points, at_table(result, seat).wins) for seat in (0, 1)] == [
        (1, 1),
        (0, 0),
    ]


async def test_strangers_are_seated_in_all_roles(server, people):
    for person in people:
        await person.say("/seek regatta")
    await server.settle()
    assert [seat.role for seat in people[0].table.info.players] == Regatta(None, 4).seat_roles()


def test_a_game_must_have_a_role_for_each_seat():
    class Short(Regatta):
        def seat_roles(self):
            return [SeatRole("captain")]

    with pytest.raises(TypeError, match="has 1 roles for 4 seats"):
        Match.new(Short)
