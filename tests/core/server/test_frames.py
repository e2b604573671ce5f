"""Frames, their limits and their compression, against wsproto as the client."""

import zlib

import msgpack
import pytest
import trio
from hypothesis import given, settings
from hypothesis import strategies as st
from wsproto import ConnectionType, WSConnection, events
from wsproto.extensions import PerMessageDeflate
from wsproto.frame_protocol import FrameProtocol, ParseFailed

from spieltisch.server import frames
from spieltisch.server.frames import Deflater
from spieltisch.server.unframing import Control, Unframer
from tests.core.server.test_wire import UPGRADE

NO_MASK = bytes(4)


def client(deflate=True):
    extension = PerMessageDeflate()
    extension.finalize(frames.AGREEMENT)
    return FrameProtocol(client=True, extensions=[extension] * deflate)


def read(unframer, data, step):
    found = []
    for start in range(0, len(data), step):
        unframer.feed(data[start : start + step])
        found += iter(unframer.next, None)
    return found


pieces = st.lists(st.binary(max_size=200), min_size=1, max_size=3) | st.lists(
    st.text(), min_size=1, max_size=3
)


@given(st.lists(pieces, max_size=4), st.booleans(), st.integers(1, 300))
@settings(derandomize=True, deadline=None, max_examples=60)
def test_messages_come_whole_however_they_are_cut(messages, deflate, step):
    sender, data = client(deflate), b""
    for *parts, last in messages:
        for part in parts:
            data += sender.send_data(part, fin=False) + sender.ping(b"hello")
        data += sender.send_data(last)
    found = read(Unframer(10_000, deflate), data, step)
    assert [item for item in found if not isinstance(item, Control)] == [
        parts[0][:0].join(parts) for parts in messages
    ]
    assert len(found) == sum(map(len, messages))


@pytest.mark.parametrize("deflate", [False, True])
def test_a_read_that_looks_like_a_whole_message_is_one_only_between_messages(deflate):
    sender, unframer = client(deflate), Unframer(1000, deflate)
    inner = bytes(sender.send_data(b"inner"))
    reads = [inner, sender.ping() + bytes([0x82, 0x80 + len(inner)]) + NO_MASK, inner, inner]
    found = [item for data in reads for item in read(unframer, data, 4096)]
    assert found == [b"inner", Control(frames.PING, b""), inner, b"inner"]
    read(unframer, sender.send_data(b"", fin=False) + sender.ping(), 4096)
    with pytest.raises(ParseFailed, match="expected CONTINUATION"):
        read(unframer, inner, 4096)


@pytest.mark.parametrize("size", [0, 1, 125, 126, 65535, 65536])
def test_each_form_of_length_is_read_and_written(size):
    message, receiver = b"x" * size, client(False)
    assert read(Unframer(size, False), client(False).send_data(message), 4096) == [message]
    receiver.receive_bytes(frames.frame(frames.BINARY, message))
    assert [frame.payload for frame in receiver.received_frames()] == [message]


@pytest.mark.parametrize(
    ("data", "deflate", "code"),
    [
        (b"\x82\x01x", False, 1002),
        (b"\xc2\x80" + NO_MASK, False, 1002),
        (b"\xa2\x80" + NO_MASK, True, 1002),
        (b"\xc9\x80" + NO_MASK, True, 1002),
        (b"\x83\x80" + NO_MASK, False, 1002),
        (b"\x80\x80" + NO_MASK, False, 1002),
        (b"\x02\x80" + NO_MASK + b"\x82\x80" + NO_MASK, False, 1002),
        (b"\x89\xff", False, 1002),
        (b"\x09\x80" + NO_MASK, False, 1002),
        (b"\x8b\x80" + NO_MASK, False, 1002),
        (b"\x81\x81" + NO_MASK + b"\xff", False, 1007),
        (b"\xc2\x81" + NO_MASK + b"\xff", True, 1007),
        (b"\x82\xff" + b"\x7f" * 8 + NO_MASK, False, 1009),
        (b"\x02\xfe\x03\xe8" + NO_MASK + bytes(1000) + b"\x80\x81" + NO_MASK, False, 1009),
        (client().send_data(bytes(1001)), True, 1009),
    ],
    ids=lambda value: value[:2].hex() if isinstance(value, bytes | bytearray) else None,
)
def test_a_bad_frame_closes_with_its_code(data, deflate, code):
    with pytest.raises(ParseFailed) as caught:
        read(Unframer(1000, deflate), data, 4096)
    receiver = client()
    receiver.receive_bytes(frames.closing(caught.value.code, str(caught.value)))
    assert next(receiver.received_frames()).payload[0] == code


@pytest.mark.parametrize(
    ("offer", "taken"),
    [
        ("permessage-deflate", True),
        ("permessage-deflate; client_max_window_bits", True),
        ("permessage-deflate; server_no_context_takeover, permessage-deflate", True),
        ("permessage-deflate; server_no_context_takeover", False),
        ("permessage-deflate; server_max_window_bits=9", False),
        ("x-webkit-deflate-frame", False),
        ("", False),
    ],
)
def test_only_offers_without_demands_are_taken(offer, taken):
    assert frames.offers_deflate(offer) is taken


def test_viewers_share_a_compressed_frame_only_where_they_have_seen_the_same():
    viewers = [(Deflater(), client()) for _ in range(3)]
    for number in range(40):
        message = b"%d: " % number + zlib.compress(b"%d" % (number % 3)) * 9 + bytes(range(200))
        sent = []
        for deflater, receiver in viewers[: 2 if number in (0, 5, 6) else 3]:
            sent.append(deflater.frame(message))
            receiver.receive_bytes(sent[-1])
            assert [frame.payload for frame in receiver.received_frames()] == [message]
        assert sent[0] is sent[1]
    assert sent[2] is sent[0]
    assert len(sent[0]) < len(message) / 5


@pytest.mark.parametrize(
    ("payload", "code"), [(b"", 1005), (b"\x03\xe9bye", 1001), (b"\x03", 1002), (b"\x03\xed", 1002)]
)
async def test_a_close_is_answered_with_its_code_if_there_is_such_a_code(server, payload, code):
    receiver = client()
    async with await trio.open_tcp_stream("127.0.0.1", server.port) as stream:
        await stream.send_all(UPGRADE + b"Host: localhost\r\n\r\n")
        assert b" 101 " in await stream.receive_some()
        await stream.send_all(bytes([0x88, 0x80 + len(payload)]) + NO_MASK + payload)
        receiver.receive_bytes(b"".join([data async for data in stream]))
    assert next(receiver.received_frames()).payload[0] == code


async def test_a_ping_gets_its_pong(server):
    async with server.raw("ada") as ada:
        with trio.move_on_after(30) as waiting:
            await ada.socket.ping(b"are you there?")
    assert not waiting.cancelled_caught


class BrowsersOffer(PerMessageDeflate):
    compressed = 0

    def offer(self):
        return "client_max_window_bits"

    def frame_inbound_header(self, proto, opcode, rsv, payload_length):
        self.compressed += rsv.rsv1
        return super().frame_inbound_header(proto, opcode, rsv, payload_length)


async def test_a_browser_gets_states_compressed_and_nothing_else(server):
    ada, bob = await server.guests("ada", "bob")
    red, _ = await server.match("four-in-a-row", ada, bob)
    extension, websocket, heard = BrowsersOffer(), WSConnection(ConnectionType.CLIENT), []

    async def exchange(event, done):
        await stream.send_all(websocket.send(event))
        while not done():
            websocket.receive_data(await stream.receive_some())
            heard.extend(
                msgpack.unpackb(found.data)
                for found in websocket.events()
                if isinstance(found, events.Message)
            )

    async def ask(kind, **fields):
        message = events.BytesMessage(msgpack.packb({"type": kind, "id": kind, **fields}))
        await exchange(message, lambda: heard and heard[-1].get("id") == kind)

    async with await trio.open_tcp_stream("127.0.0.1", server.port) as stream:
        await exchange(events.Request("localhost", "/ws", extensions=[extension]), extension.enabled)
        await ask("hello", protocol=1, nick="eve")
        await ask("watch", table=red.id)
        await red.play("d")
        await ask("say", text="well played")
    states = [message for message in heard if message["type"] == "state"]
    assert states[-1]["history"] == [[0, "d"]]
    assert extension.compressed == len(states) == 2
