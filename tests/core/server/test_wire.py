"""Bad frames, bad requests and bad readers, none of which may disturb anybody else."""

import gzip
import socket
import struct

import msgpack
import pytest
import trio
from hypothesis import given, settings
from hypothesis import strategies as st
from trio_websocket import ConnectionClosed, ConnectionRejected, open_websocket

from spieltisch import Choose, Refusal
from spieltisch.bus import Frame
from spieltisch.protocol.codec import FROM_CLIENT, FROM_SERVER, REQUESTS, read_request, unpack
from spieltisch.server import session
from spieltisch.server.competition.dealing import Dealing
from spieltisch_clients import ConnectionLost, connect
from tests.core.server.harness import refused, until

UPGRADE = (
    b"GET /ws HTTP/1.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
)


def nested(depth):
    return b"\x81\xa1a" + b"\x91" * depth + b"\x00"


async def exchange(server, request):
    async with await trio.open_tcp_stream("127.0.0.1", server.port) as stream:
        await stream.send_all(request)
        await stream.send_eof()
        try:
            return b"".join([data async for data in stream])
        except trio.BrokenResourceError:
            return b""


async def get(server, path, headers=""):
    answer = await exchange(server, f"GET {path} HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n".encode())
    head, _, body = answer.partition(b"\r\n\r\n")
    return int(head.split()[1]), head.decode(), body


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (b"\xc1", "bad_frame"),
        (b"", "bad_frame"),
        ("text", "bad_frame"),
        (msgpack.packb([1]), "bad_frame"),
        (msgpack.packb({1: 2}), "bad_frame"),
        (msgpack.packb({"type": "ping"}) + b"\x00", "bad_frame"),
        (nested(9), "bad_frame"),
        (nested(1010), "bad_frame"),
        (nested(2000), "bad_frame"),
        (msgpack.packb({"type": "ping", "a": [{}] * 10_000}), "bad_frame"),
        (msgpack.packb({"type": "ping", "a": "x" * 20_000}), "bad_frame"),
        (msgpack.packb({"type": "ping", "a": msgpack.ExtType(1, b"")}), "bad_frame"),
        (msgpack.packb({"type": "ping", "a": msgpack.Timestamp(1)}), "bad_frame"),
        (msgpack.packb({"type": "dance"}), "unknown_message"),
        (msgpack.packb({"type": ["ping"]}), "unknown_message"),
        (msgpack.packb({"type": "move", "table": "x", "prompt": "1", "move": "a"}), "bad_message"),
        (msgpack.packb({"type": "hello", "protocol": 99, "nick": "x"}), "protocol"),
        (msgpack.packb({"type": "open", "game": "race"}), "no_hello"),
    ],
    ids=lambda value: repr(value)[:30],
)
async def test_a_bad_message_gets_a_typed_error_and_the_connection_stays(server, frame, code):
    async with server.raw() as raw:
        await raw.socket.send_message(frame)
        assert (await raw.receive())["code"] == code
        assert (await raw.ask({"type": "ping"}))["type"] == "ok"


@pytest.mark.parametrize(
    "excess", ["x" * 20_000, [0] * 300, [[[[[[[[[]]]]]]]]], msgpack.Timestamp(1)], ids=type
)
async def test_a_message_that_is_refused_unread_is_answered_with_its_id(server, excess):
    async with server.raw() as raw:
        await raw.socket.send_message(msgpack.packb({"type": "ping", "a": excess, "id": 7}))
        answer = await raw.receive()
    assert (answer["code"], answer["id"]) == ("bad_frame", 7)


@pytest.mark.parametrize("size", [20_000, 200_000])
async def test_the_client_library_learns_that_a_move_is_too_large(server, size):
    (table,) = await server.match("race", await server.guest("ada"))
    with pytest.raises(Refusal) as refused:
        await table.play("x" * size)
    assert refused.value.code == "bad_frame"


async def test_the_client_library_gives_the_patterns(server):
    (table,) = await server.match("race", await server.guest("ada"))
    (pattern,) = table.patterns
    assert pattern.parts == ("hide", Choose(("a", "b", "b", "c"), 2, 2))
    assert pattern.example in table.moves


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.sampled_from(sorted(REQUESTS)),
    st.dictionaries(
        st.sampled_from(["id", "table", "game", "nick", "options", "prompt", "move", "text", "seconds"]),
        st.recursive(
            st.none() | st.integers(-(2**63), 2**63) | st.text() | st.binary(), st.lists, max_leaves=3
        ),
    ),
)
def test_any_fields_give_a_request_or_a_refusal(kind, fields):
    try:
        assert (
            type(read_request(unpack(msgpack.packb({"type": kind, **fields}), FROM_CLIENT))) is REQUESTS[kind]
        )
    except Refusal as refusal:
        assert refusal.code in ("bad_message", "bad_frame")


def test_a_view_may_have_integer_keys():
    assert unpack(msgpack.packb({"view": {1: (2, 3)}}), FROM_SERVER) == {"view": {1: [2, 3]}}


async def test_a_huge_message_closes_its_connection(server):
    async with server.raw() as raw:
        await raw.socket.send_message(bytes(70_000))
        with pytest.raises(ConnectionClosed) as closed:
            await raw.receive()
    assert closed.value.reason.code in (1009, 1006)
    await server.guest("ada")


@pytest.mark.parametrize(
    "request_bytes",
    [
        UPGRADE + "Host: bücher\r\n\r\n".encode(),
        UPGRADE + "Host: localhost\r\nSec-WebSocket-Protocol: ü\r\n\r\n".encode(),
        UPGRADE.replace(b"13", b"12") + b"Host: localhost\r\n\r\n",
        UPGRADE + b"Host: localhost\r\n\r\n" + b"\xff" * 50,
        UPGRADE + b"Host: localhost\r\nOrigin: http://[\r\n\r\n",
        b"\x16\x03\x01 not http\r\n\r\n",
        b"GET /" + b"a" * 40_000,
        b"GET /%00.js HTTP/1.1\r\nHost: localhost\r\n\r\n",
        b"HEAD / HTTP/1.0\r\n\r\n",
        b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 3\r\n\r\nabc",
    ],
    ids=lambda value: repr(value[-30:]),
)
async def test_a_bad_request_ends_only_itself(server, request_bytes, caplog):
    ada = await server.guest("ada")
    await exchange(server, request_bytes)
    await ada.catch_up()
    assert "failed" not in caplog.text


async def test_a_get_and_then_a_reset_ends_only_itself(server):
    stream = await trio.open_tcp_stream("127.0.0.1", server.port)
    await stream.send_all(b"GET /ws HTTP/1.1\r\nHost: localhost\r\n\r\n")
    stream.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    await stream.aclose()
    assert (await get(server, "/healthz"))[::2] == (200, b"ok\n")


async def test_an_exception_in_a_handler_ends_only_its_connection(server, monkeypatch, caplog):
    ada = await server.guest("ada")
    monkeypatch.setattr(session, "Link", lambda *_: 1 / 0)
    with pytest.raises(ConnectionLost):
        async with connect(server.url, nick="bob"):
            pass
    await ada.catch_up()
    assert "ZeroDivisionError" in caplog.text


async def test_a_request_that_never_ends_is_dropped(server, clock):
    async with await trio.open_tcp_stream("127.0.0.1", server.port) as stream:
        await stream.send_all(b"GET / HT")
        await get(server, "/healthz")
        await server.jump(11)
        assert await stream.receive_some() == b""


@pytest.mark.one_server
async def test_a_client_that_does_not_read_is_dropped_and_can_resume(server):
    ada = await server.guest("ada")
    async with open_websocket("127.0.0.1", server.port, "/ws", use_ssl=False) as deaf:
        await deaf.send_message(msgpack.packb({"type": "hello", "protocol": 1, "nick": "bob"}))
        await until(lambda: ada.room.size == 2)
        bob = await server.person("bob")
        for _ in range(1000):
            bob.publish(Frame(bytes(60_000)))
        await until(lambda: not bob.links)
        await ada.catch_up()
        await deaf._stream.aclose()
        await deaf._recv_channel.aclose()
    assert ada.room.people == ("ada",)


async def test_a_long_request_costs_nobody_their_connection(server, clock, monkeypatch):
    await server.start(ping_after=20, silence_seconds=60)
    ada, dealing, deal = await server.guest("ada"), trio.Event(), Dealing.deal

    async def slow_deal(*arguments):
        dealing.set()
        await trio.sleep(100)
        return await deal(*arguments)

    monkeypatch.setattr(Dealing, "deal", slow_deal)
    table = await ada.open_table("four-in-a-row")
    await table.add_bot("random")
    async with trio.open_nursery() as nursery:
        nursery.start_soon(table.start)
        await dealing.wait()
        for signs in range(1, 20):
            clock.jump(5.1)
            await until(lambda signs=signs: ada.frames.count({"type": "working"}) == signs)
        clock.jump(5)
    assert await table.my_turn()


async def test_a_silent_connection_is_dropped_and_a_thinking_client_is_not(server, clock):
    await server.start(ping_after=20, silence_seconds=60)
    ada, bob = await server.guests("ada", "bob")
    async with await trio.open_tcp_stream("127.0.0.1", server.port) as silent:
        await silent.send_all(UPGRADE + b"Host: localhost\r\n\r\n")
        assert b" 101 " in await silent.receive_some()
        for _ in range(7):
            # Ada reads none of this, and asks nothing.
            await bob.say("are you there?")
            await bob.say("hello?")
            clock.jump(10)
            for _ in range(10):
                await bob.catch_up()
        assert b"".join([data async for data in silent]).startswith(b"\x89\x00")
    await ada.catch_up()


async def test_a_clients_ping_is_answered_behind_unread_messages(server, clock):
    ada = await server.guest("ada")
    for _ in range(3):
        clock.jump(21)
        for _ in range(5):
            (await server.person("ada")).notify("done")
        await ada.catch_up()
    assert sum(line.text.key == "notice.done" for line in ada.lines) == 15


async def test_a_page_of_another_site_gets_no_websocket(server):
    with pytest.raises(ConnectionRejected) as rejected:
        async with open_websocket(
            "127.0.0.1", server.port, "/ws", use_ssl=False, extra_headers=[(b"Origin", b"http://other.test")]
        ):
            pass
    assert rejected.value.status_code == 403


async def test_a_file_that_the_socket_cannot_take_at_once_arrives_whole(server, web_root):
    (web_root / "large.js").write_bytes(content := bytes(range(256)) * 32 * 1024)
    status, _, body = await get(server, "/large.js")
    assert (status, len(body), body == content) == (200, len(content), True)


async def test_files_come_from_the_web_root_and_nowhere_else(server, web_root, tmp_path):
    (web_root / "index.html").write_text("page " * 100)
    (tmp_path / "secret.txt").write_text("secret")
    status, head, body = await get(server, "/t/abc?x=1", "Accept-Encoding: gzip\r\n")
    assert (status, gzip.decompress(body)[:4]) == (200, b"page")
    assert "default-src 'self'" in head
    tag = head.split("etag: ")[1].split("\r")[0]
    assert (await get(server, "/", f"If-None-Match: {tag}\r\n"))[0] == 304
    for path in ("/../secret.txt", "/%2e%2e/secret.txt", f"/{tmp_path}/secret.txt", "/nothing.js"):
        assert (await get(server, path))[0] == 404


async def test_options_and_names_are_checked(server):
    ada = await server.guest("ada")
    with refused("unknown_game"):
        await ada.open_table("chess")
    with refused("bad_option") as caught:
        await ada.open_table("four-in-a-row", {"rows": 9})
    assert "6, 7" in str(caught.value)
    with refused("unknown_table"):
        await ada.sit("nowhere")
    with refused("seats"):
        await (await ada.open_table("reihfall")).start()
    assert ada.table.info.options == {"rows": 7}
