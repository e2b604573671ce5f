"""People and rooms on different servers."""

import pytest

from spieltisch.bus.joined import SETTLING_BEATS
from spieltisch.protocol import requests
from spieltisch.urls import SecretUrl
from tests.core.server.harness import PASSWORD, Harness, chat, refused, told, until


@pytest.fixture
async def pair(servers):
    both = await servers.start(2)
    await servers.pass_seconds(SETTLING_BEATS)
    return both


def goodbye(client):
    return next((frame["code"] for frame in client.frames if frame["type"] == "goodbye"), None)


async def say(servers, client, *lines):
    for line in lines:
        await client.say(line)
    await servers.settle()


async def test_they_share_a_lobby_and_whisper(servers, pair, clock):
    first, second = pair
    ada, bob, cy = await first.guest("ada"), await second.guest("bob"), await first.guest("cy")
    await say(servers, bob, "hello", "/msg ada psst", "/who")
    assert [client.room.people for client in (ada, bob, cy)] == 3 * [("ada", "bob", "cy")]
    assert chat(ada) == chat(bob) == [("bob", "hello")]
    assert (chat(ada, "private"), chat(cy, "private")) == ([("bob", "psst")], [])
    assert list(told(bob)["who"]["nicks"]) == ["ada", "bob", "cy"]


async def test_tabs_on_two_servers_are_one_person(servers, pair, clock):
    first, second = pair
    ada, bob = await first.guest("ada"), await second.guest("bob")
    tab = await second.guest(device_link=(await ada.device_link()).code)
    await say(servers, ada, "/nick ida", "/ignore bob", "/join club")
    await say(servers, bob, "/join club", "unheard")
    await say(servers, tab, "once")
    assert (tab.nick, tab.room.name, bob.room.people) == ("ida", "club", ("ida", "bob"))
    assert chat(ada) == chat(tab) == [("ida", "once")] and "device_linked" in told(ada)
    await first.hang_up(ada)
    await say(servers, bob, "/msg ida still there")
    assert bob.room.people == ("ida", "bob")
    await second.hang_up(tab)
    assert bob.room.people == ("bob",)
    with refused("nobody"):
        await bob.say("/msg ida gone")


async def test_a_reload_that_lands_elsewhere_brings_the_last_lines_along(servers, pair, clock):
    first, second = pair
    client, bob = await first.guest("ada"), await first.guest("bob")
    for number, (old, new) in enumerate([(first, second), (second, first)]):
        await say(servers, bob, f"line {number}")
        await old.hang_up(client)
        client = await new.guest(token=client.token)
        await servers.settle()
    assert chat(client) == [("bob", "line 0"), ("bob", "line 1")]


@pytest.mark.usefixtures("staying")
async def test_a_guests_nick_is_free_only_once_they_are_known_to_be_away(servers, pair, clock):
    first, second = pair
    ada = await first.guest("ada")
    with refused("nick_taken"):
        await second.guest("ada")
    second.wire.cut()
    await servers.pass_seconds()
    with refused("nick_taken"):
        await second.guest("ada")
    second.wire.mend()
    await servers.pass_seconds(SETTLING_BEATS)
    await first.hang_up(ada)
    assert (await second.guest("ada")).nick == "ada"


async def test_of_two_who_get_a_nick_in_the_same_moment_one_is_given_a_number(servers, pair, clock):
    first, second = pair
    async with first.wire.held, second.wire.held:
        one, other = await first.guest("ada"), await second.guest("ada")
    await until(lambda: one.nick != "ada")
    await say(servers, one, "/msg ada hi")
    assert chat(other, "private") == [(one.nick, "hi")] and set(other.room.people) == {one.nick, "ada"}


async def test_an_operator_reaches_people_on_any_server(servers, pair, clock):
    first, second = pair
    olga = await first.with_role("olga", "operator")
    ada, bob, cy = (
        await second.guest("ada", password=PASSWORD, register=True),
        *await second.guests("bob", "cy"),
    )
    await say(servers, olga, "/organiser ada", "/mute ada", "/kick bob", "/ban cy", "/set guests off")
    assert (ada.me.role, goodbye(bob), goodbye(cy)) == ("organiser", "kicked", "banned")
    with refused("muted"):
        await ada.say("hello")
    with refused("no_guests"):
        await second.guest("dan")


@pytest.mark.parametrize("heard", [True, False])
async def test_a_ban_a_revoked_device_and_an_expulsion_hold_even_if_their_news_is_lost(
    servers, pair, clock, heard
):
    first, second = pair
    olga = await first.with_role("olga", "operator")
    tab, ada, bob = await second.guest("olga", password=PASSWORD), *await second.guests("ada", "bob")
    await say(servers, olga, "/join club")
    await say(servers, bob, "/join club")
    if not heard:
        second.wire.cut()
    await olga.set_password("another horse", PASSWORD)
    await olga.say("/ban ada")
    await olga.say("/out bob")
    if not heard:
        second.wire.mend()
    await until(lambda: goodbye(tab) and goodbye(ada) and bob.room and bob.room.name == "lobby")
    await servers.settle()
    assert (goodbye(tab), goodbye(ada), goodbye(olga), olga.room.people) == (
        "revoked",
        "banned",
        None,
        ("olga",),
    )


async def test_a_room_is_run_across_servers_and_its_list_is_followed(servers, pair, clock):
    first, second = pair
    ada, bob, cy = await first.guest("ada"), *await second.guests("bob", "cy")
    await cy.follow("rooms")
    await say(servers, ada, "/join Club", "/close")
    with refused("room_closed"):
        await bob.say("/join club")
    await servers.pass_seconds(1)
    assert [(room.name, room.size, room.closed) for room in cy.lists.rooms] == [
        ("lobby", 2, False),
        ("Club", 1, True),
    ]
    await say(servers, ada, "/invite bob")
    await say(servers, bob, "/join club")
    await say(servers, ada, "/open")
    assert not bob.room.closed
    await say(servers, ada, "/part")
    assert (bob.room.superuser, bob.room.people) == ("bob", ("bob",))


async def test_without_the_bus_each_server_talks_on_and_no_room_is_lost(servers, clock):
    first, second = await servers.start(2, unload_after=2)
    ada, bob, cy = await first.guest("ada"), *await second.guests("bob", "cy")
    await say(servers, ada, "/join club")
    servers.cut_bus()
    await servers.pass_seconds(21)
    await say(servers, bob, "anybody?")
    assert (chat(cy), [room.name for room in await cy.rooms()]) == ([("bob", "anybody?")], ["lobby"])
    servers.mend_bus()
    await say(servers, bob, "/join club")
    assert (bob.room.superuser, ada.room.people) == ("ada", ("ada", "bob"))


async def test_a_room_that_only_seems_empty_outlasts_its_superuser(servers, clock):
    first, second = await servers.start(2, unload_after=2)
    ada, bob = await first.guest("ada"), await second.guest("bob")
    for client in (ada, bob):
        await say(servers, client, "/join club")
    servers.cut_bus()
    await servers.pass_seconds()
    await say(servers, ada, "/part")
    servers.mend_bus()
    await servers.pass_until(lambda: (bob.room.name, bob.room.superuser) == ("club", "bob"))


async def test_a_server_that_starts_later_knows_the_rooms(servers, clock):
    (first,) = await servers.start(1)
    await say(servers, await first.guest("ada"), "/join club")
    (second,) = await servers.start(1)
    assert {room.name for room in await (await second.guest("bob")).rooms()} == {"club", "lobby"}


async def test_the_people_of_a_killed_server_leave_by_themselves(servers, clock):
    first, second = await servers.start(2, unload_after=2)
    ada, bob = await first.guest("ada"), await second.guest("bob")
    for client in (ada, bob):
        await say(servers, client, "/join club")
    await first.kill()
    await servers.pass_seconds()
    assert bob.room.people == ("bob",)
    with refused("nobody"):
        await bob.say("/msg ada hello")
    await servers.pass_until(lambda: bob.room.superuser == "bob")


async def test_a_deleted_account_leaves_every_server(servers, pair, clock):
    first, second = pair
    ada, bob = await first.guest("ada"), await second.guest("bob")
    tab = await second.guest(token=ada.token)
    await ada.ask(requests.DeleteAccount())
    await until(lambda: goodbye(tab))
    await servers.settle()
    assert (goodbye(tab), bob.room.people) == ("deleted", ("bob",))


async def test_on_postgresql_and_valkey_they_find_each_other_again_after_valkeys_restart(
    nursery, tmp_path, clock, cheap_and_checked, postgres, postgres_url, valkey
):
    async def guest(nick, database):
        await (server := Harness(nursery, tmp_path, clock)).start(
            database=SecretUrl(database), bus=valkey.url
        )
        return await server.guest(nick)

    def in_time(condition):
        return until(lambda: condition() or clock.jump(0.02))

    ada, bob = await guest("ada", postgres_url), await guest("bob", postgres_url)
    stranger = await guest("cy", postgres.database())
    await in_time(lambda: ada.room.people == bob.room.people == ("ada", "bob"))
    valkey.kill()
    await bob.say("/nick bo")
    await bob.say("unheard")
    valkey.start()
    await in_time(lambda: ada.room.people == ("ada", "bo"))
    await bob.say("hello")
    await in_time(lambda: chat(ada))
    await stranger.catch_up()
    assert (chat(ada), len(chat(bob))) == ([("bo", "hello")], 2)
    assert (chat(stranger), stranger.room.people) == ([], ("cy",))
