"""What a table's host decides by typed commands."""

import pytest

from tests.core.server.harness import refused, told, win_four
from tests.core.server.typed_tables import begin, nicks


async def test_whoever_begins_a_game_hosts_it_with_the_typed_options(server):
    ada = await server.guest("ada")
    await ada.say("/g maumau Z7 a rounds=2")
    options = ada.table.info.options
    assert ada.table.info.hosting
    assert [options[name] for name in ("after_draw", "ace_again", "rounds", "free_draw")] == [
        "not_after_sevens",
        True,
        2,
        True,
    ]
    for words in ("maumau zn z7", "maumau x", "reihfall rows=9"):
        with refused("bad_option"):
            await ada.say(f"/g {words}")
    assert ada.table.game == "mau-mau"


async def test_the_host_decides_who_plays(server):
    ada, bob, eve = await server.guests("ada", "bob", "eve")
    await begin(server, ada, "/g maumau", bob, start=False)
    with refused("by_invitation"):
        await eve.sit(ada.table.id)
    with refused("no_invitation"):
        await eve.say("/ga")


@pytest.mark.parametrize(
    "command",
    [
        "/gi eve",
        "/gs",
        "/gk ada",
        "/bot",
        "/clock 5",
        "/leavers bot",
        "/host bob",
        "/pause",
        "/seat eve",
        "/end",
    ],
)
async def test_a_hosts_command_needs_the_host(server, command):
    ada, bob, eve = await server.guests("ada", "bob", "eve")
    await begin(server, ada, "/g maumau", bob, start=False)
    with refused("not_host"):
        await bob.say(command)
    with refused("not_host"):
        await eve.say(command, table=ada.table.id)


async def test_the_host_begins_and_the_rest_follow_as_they_accepted(server):
    ada, bob, cy, dan = await server.guests("ada", "bob", "cy", "dan")
    await ada.say("/g maumau")
    for nick in ("bob", "cy", "dan"):
        await ada.say(f"/gi {nick}")
    await cy.say("/ga")
    await bob.say("/ga")
    await ada.say("/gs")
    await server.settle()
    assert (nicks(bob), bob.table.on_turn, dan.invitation) == (["ada", "cy", "bob"], [0], None)
    with refused("no_invitation"):
        await dan.say("/ga")
    with refused("under_way"):
        await ada.say("/gi dan")


async def test_the_host_can_exclude_a_spectator_for_good(server):
    ada, eve = await server.guests("ada", "eve")
    await ada.say("/g maumau")
    await eve.say("/gj ada")
    await ada.say("/gk eve")
    with refused("barred"):
        await eve.say("/gj ada")
    assert eve.table is None


async def test_after_the_end_the_host_may_invite_more_and_start_again_with_the_same_options(server):
    ada, bob, cy = await server.guests("ada", "bob", "cy")
    await begin(server, ada, "/g reihfall", bob)
    await win_four(ada.table, bob.table)
    await bob.say("/gq")
    await ada.say("/gi cy")
    await cy.say("/ga")
    await ada.say("/gs")
    assert (nicks(ada), ada.table.info.options, ada.table.history) == (["ada", "cy"], {"rows": 7}, [])


async def test_a_host_can_hand_over_and_then_leave(server):
    ada, bob, cy = await server.guests("ada", "bob", "cy")
    await begin(server, ada, "/g maumau", bob, cy)
    await ada.say("/host cy")
    await ada.say("/gq")
    await server.settle()
    assert (cy.table.info.hosting, cy.table.info.phase) == (True, "playing")


async def test_only_open_tables_are_listed(server):
    ada, bob, cy, eve = await server.guests("ada", "bob", "cy", "eve")
    listed = await ada.open_table("mau-mau")
    await bob.open_table("mau-mau", access="link")
    await cy.say("/g maumau")
    assert [table.id for table in await eve.tables()] == [listed.id]
    with refused("private_table"):
        await eve.say("/gj bob")


async def test_a_club_evening(server, clock):
    olga = await server.with_role("olga", "organiser")
    ada, bob, cy = await server.guests("ada", "bob", "cy")
    with refused("not_organiser"):
        await ada.say("/tables 2 reihfall")
    await olga.say("/tables 2 reihfall")
    first, second = told(olga)["tables"]["ids"]
    await server.jump(700)
    assert [table.id for table in await olga.tables()] == [first, second]
    for command in ("/clock 30", "/seat ada", "/seat bob", "/gs", "/pause"):
        await olga.say(command, table=first)
    await server.jump(100)
    assert (olga.table, nicks(ada), ada.table.info.paused, ada.table.history) == (
        None,
        ["ada", "bob"],
        True,
        [],
    )
    with refused("paused"):
        await ada.table.play("a")
    await olga.say("/resume", table=first)
    await ada.say("/g a")
    await bob.say("/gq")
    await server.jump(100)
    assert (ada.table.info.paused, ada.table.info.players[1].vacant) == (True, True)
    await olga.say("/seat cy", table=first)
    await cy.say("/g b")
    assert (cy.table.history, cy.table.seat) == (["a", "b"], 1)


async def test_a_plain_host_cannot_fetch_people_or_pause_a_rated_match(server):
    ada, bob = await server.guests("ada", "bob")
    table = await ada.open_table("four-in-a-row")
    with refused("not_organiser"):
        await ada.say("/seat bob")
    await bob.watch(table.id)
    await ada.say("/seat bob")
    await table.start()
    with refused("no_pause"):
        await ada.say("/pause")
