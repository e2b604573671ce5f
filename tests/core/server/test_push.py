"""Web Push, against a push service on loopback. A vendor's host is only ever given to the pure rule."""

import socket
import subprocess
import sys
import time
from email.utils import formatdate

import pytest

from spieltisch.protocol import requests
from spieltisch.server.accounts.push import sender
from spieltisch.server.accounts.push.services import allowed_service
from spieltisch.server.settings import Push, Site
from spieltisch.store.calls import CALL_KINDS, CallRow
from tests.core.server.harness import PASSWORD, refused, until
from tests.push_service import running_push_service

DAY = 86_400


@pytest.mark.parametrize(
    "origin",
    [
        "https://fcm.googleapis.com",
        "https://jmt17.google.com",
        "https://updates.push.services.mozilla.com",
        "https://web.push.apple.com",
        "https://wns2-par02p.notify.windows.com",
        "https://push.example:8443",
    ],
)
def test_the_vendors_services_and_the_listed_ones_are_allowed(origin):
    endpoint = f"{origin}/w/a:b-c_d?token=e%2bf="
    assert allowed_service(endpoint, Push(services=("https://Push.example:8443/",))) == origin
    assert allowed_service(endpoint, Push(enabled=False, services=(origin,))) is None


def test_no_other_address_passes_for_a_push_service():
    others = [
        "",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.other.example/a",
        "https://fcm.googleapis.com@other.example/a",
        "https://other.example\\@fcm.googleapis.com/a",
        "https://other.example#.push.apple.com/a",
        "https://other.example/.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://storage.googleapis.com/a",
        "https://fcm.googleapis.com/a b",
        "https://fcm.googleapis.com/a\n",
        "https://push.example/a",
        "https://push.example:84430/a",
    ]
    settings = Push(services=("https://push.example:8443",))
    assert [other for other in others if allowed_service(other, settings)] == []


@pytest.mark.parametrize("wrong", [{"contact": "mailto:me"}, {"services": ("push.example",)}])
def test_a_setting_that_cannot_work_is_named(wrong):
    with pytest.raises(ValueError, match=f"push.{next(iter(wrong))}"):
        Push(**wrong)


def test_a_server_loads_no_library_for_pushing_at_its_start():
    probe = "import sys, spieltisch.server.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], text=True).split()
    assert "spieltisch.server.accounts.push.posting" in loaded
    assert {"pywebpush", "py_vapid", "aiohttp", "requests", "cryptography"}.isdisjoint(loaded)


@pytest.fixture(scope="module")
def service():
    with running_push_service() as service:
        yield service


class Pushing:
    def __init__(self, server, service):
        self.server, self.service = server, service

    async def subscribe(self, client, device=None, **fields):
        device = device or self.service.device()
        usual = {"endpoint": device.endpoint, **device.keys, "site": "games.example", "kinds": CALL_KINDS}
        await client.ask(requests.Subscribe(**usual | fields))
        return device

    async def call(self, nick="ada", kind="turn", table="t", nicks=("bob",)):
        def put(tx):
            tx.calls.put(CallRow(tx.people.by_nick(nick).id, table, kind, "four-in-a-row", nicks))

        await self.server.parts.store.write(put)

    async def send(self):
        """Until all that is due has been answered."""
        await self.server.parts.sender.send_due()
        await until(lambda: self.server.parts.sender._places.value == sender.AT_ONCE)

    def waits(self):
        return [
            round(until - time.time(), -1) for (until,) in self.server.sql("SELECT held_until FROM calls")
        ]

    async def send_after_the_wait(self):
        self.server.sql("UPDATE calls SET held_until = 0")
        await self.send()


@pytest.fixture
async def pushing(server, service):
    await server.start(push=Push(services=(service.origin,)))
    return Pushing(server, service)


def said(device):
    return [
        (call["title"].translate({0x2068: None, 0x2069: None}), call["body"], call["waiting"])
        for call in device.calls
    ]


async def subscribed_kinds(client):
    return (await client.ask(requests.Notifications())).get("kinds")


async def test_a_slow_match_calls_once_for_each_thing_in_the_devices_language(server, pushing, clock):
    ada, bob = await server.guests("ada", "bob")
    phone = await pushing.subscribe(bob, language="de")
    red = await ada.open_table("four-in-a-row", seconds=DAY)
    await bob.ask(requests.Visibility(hidden=True))
    await ada.say("/gi bob")
    await pushing.send()
    await bob.ask(requests.Visibility(hidden=False))
    yellow = await bob.sit(red.id)
    await red.start()
    await red.play("a")
    await yellow.my_turn()
    await yellow.play("a")
    await bob.ask(requests.LookAway())
    await red.my_turn()
    await red.play("b")
    for seconds in (1, DAY - 3600, 1):
        await server.jump(seconds)
        await pushing.send()
    await ada.say("/resign")
    await server.start()
    await pushing.send()
    title = "Vier in einer Reihe mit ada"
    assert said(phone) == [
        (title, "Du bist zum Spielen eingeladen.", 1),
        (title, "Du bist dran.", 1),
        (title, "Deine Zeit wird knapp.", 1),
        (title, "Die Partie ist zu Ende.", 1),
    ]
    assert [(call["kind"], call["table"]) for call in phone.calls] == [
        (kind, red.id) for kind in ("invitation", "turn", "low_time", "end")
    ]


async def test_who_is_away_when_their_match_begins_is_called_to_its_first_move(server, pushing):
    ada, bob = await server.guests("ada", "bob")
    phone = await pushing.subscribe(ada)
    table = await ada.open_table("four-in-a-row", seconds=DAY, start_when_full=True)
    await server.hang_up(ada)
    yellow = await bob.sit(table.id)
    await bob.wait_for(lambda: yellow.info.phase == "playing")
    await pushing.send()
    assert said(phone) == [("Four in a Row with bob", "It is your turn.", 1)]


async def test_nobody_is_called_to_a_table_that_is_in_their_sight(server, pushing):
    phone = await pushing.subscribe(ada := await server.guest("ada"))
    table = await ada.open_table("four-in-a-row")
    await pushing.call(kind="low_time", table=table.id)
    await pushing.send()
    await ada.ask(requests.Visibility(hidden=True))
    await pushing.call(table=table.id)
    await pushing.send()
    assert [call["kind"] for call in phone.calls] == ["turn"]


async def test_a_title_names_a_few_opponents_or_none(server, pushing):
    phone = await pushing.subscribe(await server.guest("ada"))
    for nicks in ((), ("{game}", *"bcdefg")):
        await pushing.call(nicks=nicks)
        await pushing.send()
    assert [title for title, *_ in said(phone)] == [
        "Four in a Row",
        "Four in a Row with {game}, b, c, d, e, …",
    ]


async def test_the_server_keeps_its_key_and_names_its_site_or_its_contact(server, pushing):
    phone = await pushing.subscribe(ada := await server.guest("ada"))
    key = (await ada.ask(requests.Notifications()))["key"]
    await pushing.call()
    await pushing.send()
    await server.start(push=Push(contact="games@example.org", services=(pushing.service.origin,)))
    assert (await (await server.guest("bob")).ask(requests.Notifications()))["key"] == key
    await pushing.call()
    await pushing.send()
    assert [(attempt["signer"], attempt["claims"]["sub"]) for attempt in phone.attempts] == [
        (key, "https://games.example"),
        (key, "mailto:games@example.org"),
    ]


async def test_a_busy_service_is_tried_later_and_across_a_restart_until_it_takes_the_call(server, pushing):
    phone = await pushing.subscribe(await server.guest("ada"))
    date = formatdate(time.time() + 3002, usegmt=True)
    phone.answers = [503, (429, {"Retry-After": "300"}), (500, {"Retry-After": date})]
    await pushing.call()
    for wait in (10, 300, 3000):
        await pushing.send_after_the_wait()
        assert pushing.waits() == [pytest.approx(wait, abs=20)]
    await server.start()
    await pushing.send()
    assert len(phone.attempts) == 3
    await pushing.send_after_the_wait()
    assert [attempt["call"] for attempt in phone.attempts] == phone.calls * 4
    assert len({attempt["headers"]["Topic"] for attempt in phone.attempts}) == 1
    assert pushing.waits() == []


async def test_a_service_that_cannot_be_reached_is_given_up_after_some_tries(server, pushing, caplog):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        origin = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        await server.start(push=Push(services=(origin,)))
        await pushing.subscribe(ada := await server.guest("ada"), endpoint=f"{origin}/private")
        await pushing.call()
        for wait in sender.RETRY_SECONDS:
            await pushing.send_after_the_wait()
            assert pushing.waits() == [pytest.approx(wait, abs=20)]
        await pushing.send_after_the_wait()
    assert (pushing.waits(), await subscribed_kinds(ada)) == ([], list(CALL_KINDS))
    assert "given up" in caplog.text and "private" not in caplog.text


async def test_only_a_dead_subscription_is_dropped_and_no_other_failure_is_repeated(server, pushing):
    ada, elsewhere = await server.guest("ada"), pushing.service.device()
    for answer in (404, 410, 403, None, (307, {"Location": elsewhere.endpoint})):
        phone = await pushing.subscribe(ada)
        phone.answers = [answer]
        await pushing.call()
        await pushing.send()
        assert (len(phone.attempts), pushing.waits()) == (1, [])
        assert (await subscribed_kinds(ada) is None) == (answer in (404, 410))
    assert elsewhere.attempts == []


@pytest.mark.one_server
async def test_a_stop_sees_through_the_calls_under_way_and_keeps_the_rest(server, pushing, clock):
    phone, count = await pushing.subscribe(await server.guest("ada")), sender.AT_ONCE + 3
    phone.answering.clear()
    for table in range(count):
        await pushing.call(table=f"t{table}")
    await server.jump(1)
    await until(lambda: len(phone.attempts) == sender.AT_ONCE)
    server.scope.cancel()
    phone.answering.set()
    await server.start()
    assert len(pushing.waits()) == 3
    await pushing.send()
    assert len(phone.calls) == len({call["table"] for call in phone.calls}) == count


async def test_each_device_chooses_for_itself_until_it_is_signed_out(server, pushing):
    first = await server.guest("ada", password=PASSWORD, register=True)
    second, third = [await server.guest("ada", password=PASSWORD) for _ in range(2)]
    devices = [
        await pushing.subscribe(first, kinds=("end",)),
        await pushing.subscribe(second),
        await pushing.subscribe(third),
    ]
    assert await subscribed_kinds(first) == ["end"]
    await pushing.call()
    await pushing.send()
    await pushing.call(kind="end")
    lost = (await third.ask(requests.Notifications()))["device"]
    await second.ask(requests.Unsubscribe())
    await first.ask(requests.Revoke(lost))
    await pushing.send()
    assert [[call["kind"] for call in one.calls] for one in devices] == [["end"], ["turn"], ["turn"]]


async def test_a_subscription_that_could_not_be_served_is_refused_and_the_old_one_stays(server, pushing):
    phone = await pushing.subscribe(ada := await server.guest("ada"))
    with running_push_service() as unlisted, refused("push_service"):
        await pushing.subscribe(ada, unlisted.device())
    for wrong in ({"p256dh": "B" + "A" * 86}, {"p256dh": "ü"}, {"auth": "AAAA"}, {"auth": ""}):
        with refused("push_keys"):
            await pushing.subscribe(ada, **wrong)
    with refused("bad_message"):
        await pushing.subscribe(ada, site='"')
    await pushing.call()
    await pushing.send()
    assert len(phone.calls) == 1


async def test_a_server_on_which_push_is_off_says_so_and_sends_nothing_that_was_stored(server, pushing):
    phone = await pushing.subscribe(await server.guest("ada"))
    await pushing.call()
    await server.start(push=Push(enabled=False, services=(pushing.service.origin,)))
    await pushing.send()
    assert (phone.attempts, pushing.waits()) == ([], [])
    with refused("no_push"):
        await pushing.subscribe(await server.guest("bob"))


async def test_a_call_names_a_site_that_has_a_name(server, pushing):
    await server.start(site=Site("Riverside"))
    phone = await pushing.subscribe(await server.guest("ada"))
    await pushing.call()
    await pushing.send()
    assert [title.endswith(" · Riverside") for title, *_ in said(phone)] == [True]
