"""The stated limits and guards, each met from both sides."""

from contextlib import AsyncExitStack

import msgpack
import pytest
import trio
from trio_websocket import ConnectionClosed

from spieltisch.protocol.relay import Connected, OpenChannel, read_frame, write_frame
from spieltisch.server.net.visitors import Proxies, counted_as, parse_address
from spieltisch.server.settings import Limits, RelayLimits, Scraping
from spieltisch_clients import ConnectionLost, connect
from tests.core.server.harness import Raw, refused
from tests.core.server.visiting import fetch, handshake, websocket

TOKEN = "sixteen-or-more-letters"


async def test_the_defaults_admit_thirty_people_behind_one_address(server):
    await server.start(limits=Limits())
    async with AsyncExitStack() as browsers:
        for number in range(30):
            for _ in range(6):
                await browsers.enter_async_context(await trio.open_tcp_stream("127.0.0.1", server.port))
            raw = await browsers.enter_async_context(server.raw(f"pupil{number}"))
            assert (await raw.ask({"type": "open", "game": "race"}))["type"] == "ok"
        assert len(server.parts.tables.loaded) == 30


@pytest.mark.parametrize(("limit", "status"), [("connections_per_address", 429), ("connections", 503)])
async def test_a_connection_past_a_limit_is_told_so_until_another_closes(server, limit, status):
    await server.start(limits=Limits(**{limit: 2}))
    async with websocket(server):
        async with websocket(server):
            assert await handshake(server) == status
            with pytest.raises(ConnectionLost, match=f"status {status}"):
                async with connect(server.url, "ada"):
                    pass
        with trio.fail_after(0.05):
            while await handshake(server) != 101:
                pass


async def test_a_peer_at_the_relay_counts_among_the_connections_of_its_address(server):
    await server.start(limits=Limits(connections_per_address=1), relay=RelayLimits(frame_bytes=2048))
    async with websocket(server, "/relay") as peer:
        await peer.send_message(write_frame(OpenChannel(bytes(16), 123)))
        assert read_frame(await peer.get_message()) == Connected(123, 2048)
        assert await handshake(server) == 429


@pytest.mark.parametrize(("proxies", "other"), [((), 429), (("127.0.0.1",), 101)])
async def test_a_forwarded_address_counts_only_from_a_configured_proxy(server, proxies, other, caplog):
    await server.start(limits=Limits(connections_per_address=1), proxies=proxies)
    async with websocket(server, x_forwarded_for="203.0.113.1"):
        assert await handshake(server, x_forwarded_for="203.0.113.2, 203.0.113.1") == 429
        assert await handshake(server, x_forwarded_for="203.0.113.2") == other
    assert caplog.text.count("count as one") == (not proxies)


@pytest.mark.parametrize(
    ("forwarded", "counted"),
    [
        ("203.0.113.1:4711", "203.0.113.1"),
        ("198.51.100.7, 203.0.113.1, 10.0.0.2", "203.0.113.1"),
        ("::ffff:203.0.113.1", "203.0.113.1"),
        ("[2001:db8::1:2]:4711", "2001:db8::/64"),
        ("203.0.113.1, unknown", "10.0.0.1"),
        ("", "10.0.0.1"),
    ],
)
def test_the_client_is_the_last_stranger_that_the_proxies_name(forwarded, counted):
    assert counted_as(Proxies(["10.0.0.0/8"]).client(parse_address("10.0.0.1"), forwarded)) == counted


async def test_an_address_has_only_so_many_guests_and_tables(server):
    await server.start(limits=Limits(guests_per_address=2, tables_per_address=1))
    ada, bob = await server.guests("ada", "bob")
    with refused("too_many_guests"):
        await server.guest("cy")
    await server.guest(token=ada.token)
    table = await ada.open_table("race")
    with refused("too_many_tables"):
        await bob.open_table("race")
    await table.leave()
    await bob.open_table("race")


async def test_size_nesting_and_length_follow_the_configuration(server):
    await server.start(limits=Limits(frame_bytes=1024, nesting=2, line_characters=5))
    async with server.raw("ada") as raw:
        for fine, too_much in [("x" * 900, "x" * 1024), ([1], [[1]])]:
            assert (await raw.ask({"type": "ping", "more": fine}))["type"] == "ok"
            await raw.socket.send_message(msgpack.packb({"type": "ping", "more": too_much}))
            assert (await raw.receive())["code"] == "bad_frame"
        assert (await raw.ask({"type": "say", "text": "äääää"}))["type"] == "ok"
        assert (await raw.ask({"type": "say", "text": "ääääää"}))["code"] == "too_long"


async def test_too_many_messages_are_refused_and_a_flood_is_cut_off(server, clock):
    await server.start(limits=Limits(messages_a_second=1))
    async with websocket(server) as socket:
        raw = Raw(socket)
        codes = [(await raw.ask({"type": "ping"})).get("code") for _ in range(12)]
        assert codes == [None] * 10 + ["too_many_messages"] * 2
        clock.jump(1)
        assert (await raw.ask({"type": "ping"}))["type"] == "ok"
        with pytest.raises(ConnectionClosed):
            for _ in range(12):
                await raw.ask({"type": "ping"})


@pytest.mark.parametrize("path", ["/ws", "/relay"])
async def test_a_foreign_origin_is_refused_unless_it_is_allowed(server, path):
    await server.start(origins=("https://Club.example/",))
    wanted = {
        server.url: 101,
        "https://club.example": 101,
        "http://club.example": 403,
        "https://club.example.other.test": 403,
        "http://127.0.0.1:1": 403,
        "null": 403,
    }
    assert {origin: await handshake(server, path, origin=origin) for origin in wanted} == wanted


@pytest.mark.sqlite
async def test_the_policy_admits_nothing_inline_or_foreign_and_no_link_leaves_the_folder(server, web_root):
    (web_root / "index.html").write_text("page")
    (web_root / "out.txt").symlink_to(server.settings.database)
    for path, wanted in [("/", 200), ("/out.txt", 404), ("/..%2ftest.db", 404), ("/..\\test.db", 404)]:
        status, answer = await fetch(server, path)
        policy = answer.split("content-security-policy: ")[1].split("\r")[0]
        rules = {name: set(sources) for name, *sources in map(str.split, policy.split(";"))}
        assert (status, rules.pop("img-src"), rules["default-src"]) == (
            wanted,
            {"'self'", "data:"},
            {"'self'"},
        )
        assert set().union(*rules.values()) == {"'self'", "'none'"}


@pytest.mark.parametrize("authorization", ["", "Bearer", "Bearer "])
async def test_without_a_token_nobody_gets_the_metrics_as_a_proxy_looks_local(server, authorization):
    status, answer = await fetch(
        server, "/metrics", host=f"127.0.0.1:{server.port}", authorization=authorization
    )
    assert (status, "`metrics.token`" in answer) == (403, True)


@pytest.mark.one_server
async def test_with_a_token_the_metrics_are_for_whoever_has_it(server):
    await server.start(metrics=Scraping(TOKEN))
    await server.guest("ada")
    _, answer = await fetch(server, "/metrics", authorization=f"Bearer {TOKEN}", host="games.example")
    assert "spieltisch_connections 1.0" in answer
    for wrong in ("", "Bearer", f"Bearer {TOKEN}ü", f"Basic {TOKEN}"):
        assert (await fetch(server, "/metrics", authorization=wrong))[0] == 403
