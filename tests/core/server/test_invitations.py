"""Inviting people to a table from the chat."""

import pytest

from tests.core.server.harness import refused, told
from tests.core.server.typed_tables import begin


async def test_an_invitation_is_accepted_or_declined(server):
    ada, bob = await server.guests("ada", "bob")
    await ada.say("/g reihfall")
    await ada.say("/gi BOB")
    await server.settle()
    assert (bob.invitation.host, bob.invitation.game, ada.table.info.invited) == (
        "ada",
        "four-in-a-row",
        ("bob",),
    )
    await bob.say("/gq")
    await server.settle()
    assert (bob.invitation, bob.table, told(ada)["declined"]) == (None, None, {"nick": "bob"})


async def test_no_more_are_invited_than_the_game_seats(server):
    ada, bob, _ = await server.guests("ada", "bob", "cy")
    await ada.say("/g reihfall")
    await ada.say("/gi bob")
    with refused("table_full"):
        await ada.say("/gi cy")
    with refused("seats"):
        await ada.say("/gs")
    await bob.say("/ga")


@pytest.mark.parametrize("doing", ["playing", "invited", "watching", "room game"])
async def test_somebody_who_is_busy_can_be_invited(server, doing):
    ada, bob, cy = await server.guests("ada", "bob", "cy")
    await cy.say("/g maumau")
    if doing == "playing":
        await bob.say("/g sudoku")
    elif doing == "invited":
        await cy.say("/gi bob")
    elif doing == "watching":
        await bob.say("/gj cy")
    else:
        await bob.say("/join garden")
        await bob.say("/g galgen")
    await ada.say("/g maumau")
    await ada.say("/gi bob")
    await bob.catch_up()
    assert bob.invitation.table == ada.table.id


async def test_somebody_in_the_chat_stays_in_their_room_and_one_outside_comes_to_the_hosts(server):
    ada, bob, cy = await server.guests("ada", "bob", "cy")
    await ada.say("/join garden")
    await ada.say("/close")
    await cy.say("/part")
    await begin(server, ada, "/g maumau", bob, cy)
    assert [client.room.name for client in (ada, bob, cy)] == ["garden", "lobby", "garden"]
    await bob.say("/join attic")
    assert bob.table.info.phase == "playing"


async def test_only_the_superuser_invites_from_outside_into_a_closed_room(server):
    ada, bob, cy, _ = await server.guests("ada", "bob", "cy", "dan")
    for client in (ada, bob):
        await client.say("/join garden")
    await ada.say("/close")
    await cy.say("/part")
    await bob.say("/g maumau")
    with refused("not_superuser"):
        await bob.say("/gi cy")
    await bob.say("/gi dan")


@pytest.mark.parametrize("way", ["/g sudoku", "/gj dan"])
async def test_beginning_or_watching_keeps_an_invitation(server, way):
    ada, bob, dan = await server.guests("ada", "bob", "dan")
    await dan.say("/g reihfall")
    await ada.say("/g maumau")
    await ada.say("/gi bob")
    await bob.say(way)
    await server.settle()
    assert (bob.invitation.host, ada.table.info.invited) == ("ada", ("bob",))
