"""A guest keeps their nick and their matches: on a second device, and when guests are turned off."""

import pytest

from spieltisch.protocol import requests
from tests.core.server.harness import PASSWORD, refused, told


async def test_a_seated_guest_is_not_renamed_while_they_look_at_no_table(server):
    ada, bob = await server.guests("ada", "bob")
    table, _ = await server.match("four-in-a-row", ada, bob, seconds=86400)
    await ada.look_away()
    await server.start()
    with refused("nick_taken"):
        await server.guest("ADA")
    with refused("nick_taken"):
        await server.guest("ada", password=PASSWORD, register=True)
    back = await server.guest(token=ada.token)
    assert (back.nick, [one.id for one in await back.my_tables()]) == ("ada", [table.id])


async def test_a_link_signs_one_more_device_in_and_both_play_on(server):
    ada, bob = await server.guests("ada", "bob")
    table, _ = await server.match("four-in-a-row", ada, bob)
    code = (await ada.device_link()).code
    async with server.raw() as stranger:
        assert (await stranger.ask({"type": "peek_device_link", "code": code}))["result"] == "ada"
    phone = await server.guest(device_link=code)
    await (await phone.sit(table.id)).play("a")
    await ada.catch_up()
    assert (phone.nick, table.on_turn, len(await ada.ask(requests.Devices()))) == ("ada", [1], 2)
    assert "device_linked" in told(ada)
    with refused("bad_device_link"):
        await server.guest(device_link=code)


@pytest.mark.parametrize("ended_by", ["age", "another link", "a password", "signing a device out"])
async def test_a_link_ends(server, ended_by):
    ada = await server.guest("ada")
    code = (await ada.device_link()).code
    match ended_by:
        case "age":
            server.sql("UPDATE device_links SET expires = expires - 301")
        case "another link":
            await ada.device_link()
        case "a password":
            await ada.set_password(PASSWORD)
        case _:
            await ada.ask(requests.Revoke("lost"))
    with refused("bad_device_link"):
        await server.guest(device_link=code)


async def test_a_link_stands_in_for_no_password_and_lifts_no_ban(server):
    ada, eve = await server.with_role("ada", "operator"), await server.guest("eve")
    with refused("guests_only"):
        await ada.device_link()
    code = (await eve.device_link()).code
    server.sql("UPDATE people SET banned = TRUE WHERE nick = 'eve'")
    with refused("banned"):
        await server.guest(device_link=code)


async def test_when_guests_are_turned_off_a_password_keeps_nick_and_seat(server):
    olga, ada, bob = await server.with_role("olga", "operator"), *await server.guests("ada", "bob")
    table, _ = await server.match("four-in-a-row", ada, bob)
    for rule in ("guests off", "invitation sesame"):
        await olga.say(f"/set {rule}")
    await bob.set_password(PASSWORD)
    await server.start()
    with refused("no_guests") as caught:
        await server.guest(token=ada.token)
    assert caught.value.reason.args == {"nick": "ada"}
    with refused("weak_password"):
        await server.guest(token=ada.token, password="short", register=True)
    await server.guest(token=ada.token, password=PASSWORD, register=True)
    for nick in ("ada", "bob"):
        assert [one.id for one in await (await server.guest(nick, password=PASSWORD)).my_tables()] == [
            table.id
        ]


async def test_a_token_alone_changes_no_password(server):
    ada = await server.guest("ada", password=PASSWORD, register=True)
    await server.guest(token=ada.token, password="another horse", register=True)
    with refused("bad_password"):
        await server.guest("ada", password="another horse")
