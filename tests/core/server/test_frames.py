"""Frames, their limits and their compression, against wsproto as the client."""

import random
import zlib

import msgpack
import pytest
import trio
from hypothesis import given, settings
from hypothesis import strategies as st
from wsproto import ConnectionType, WSConnection, events
from wsproto.extensions import PerMessageDeflate
from wsproto.frame_protocol import FrameProtocol

from spieltisch.server.net import frames
from spieltisch.server.net.frames import Deflater
from spieltisch.server.net.websocket import Socket
from tests.core.server.test_wire import UPGRADE
from tests.core.server.visiting import header, upgrade
from tests.faults.wire import frame

NO_MASK = bytes(4)


def client(deflate=True, agreement=""):
    extension = PerMessageDeflate()
    extension.finalize(f"permessage-deflate; client_no_context_takeover{agreement}")
    return FrameProtocol(client=True, extensions=[extension] * deflate)


class Recorded:
    """A stream whose reads are given."""

    def __init__(self, reads):
        self._reads, self.written = iter(reads), b""

    async def read(self):
        return next(self._reads, b"")

    def put(self, data):
        self.written += data


def read(data, step=4096, largest=1000, deflate=True):
    """The messages that a socket receives, and the control frames that it sends."""
    reads = data if isinstance(data, list) else [data[at : at + step] for at in range(0, len(data), step)]
    stream, receiver = Recorded(map(bytes, reads)), client()

    async def receive_all():
        socket, messages = Socket(stream, "", "", largest, Deflater() if deflate else None, b""), []
        while (message := await socket.receive()) is not None:
            messages.append(message)
        return messages

    messages = trio.run(receive_all)
    receiver.receive_bytes(stream.written)
    return messages, [found.payload for found in receiver.received_frames()]


def in_final_blocks(*parts):
    """Each part ends with a final block, and refers back to those before it."""
    data = b""
    for number, part in enumerate(parts):
        packer = zlib.compressobj(wbits=-15, zdict=b"".join(parts[:number]))
        data += packer.compress(part) + packer.flush()
    return frame(data + b"\x00", frames.BINARY | frames.DEFLATED)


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
    found, pongs = read(data, step, 10_000, deflate)
    assert found == [parts[0][:0].join(parts) for parts in messages]
    assert pongs == [b"hello"] * sum(len(parts) - 1 for parts in messages)


@pytest.mark.parametrize("deflate", [False, True])
def test_a_read_that_looks_like_a_whole_message_is_one_only_between_messages(deflate):
    sender = client(deflate)
    inner = bytes(sender.send_data(b"inner"))
    reads = [inner, sender.ping() + bytes([0x82, 0x80 + len(inner)]) + NO_MASK, inner, inner]
    messages, [_, (code, _)] = read([*reads, sender.send_data(b"", fin=False), inner], deflate=deflate)
    assert (messages, code) == ([b"inner", inner, b"inner"], 1002)


@pytest.mark.parametrize("count", [1, 2, 64])
def test_a_compressed_message_goes_on_behind_a_final_block(count):
    data = in_final_blocks(*[b"Hello, all"] * count) + client().send_data(b"next")
    assert read(data) == ([b"Hello, all" * count, b"next"], [])


@pytest.mark.parametrize("size", [0, 1, 125, 126, 65535, 65536])
def test_each_form_of_length_is_read_and_written(size):
    message, receiver = b"x" * size, client(False)
    assert read(client(False).send_data(message), largest=size)[0] == [message]
    receiver.receive_bytes(frames.frame(message))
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
        (frame(bytes(126), 0x9), False, 1002),
        (b"\x09\x80" + NO_MASK, False, 1002),
        (b"\x8b\x80" + NO_MASK, False, 1002),
        (b"\x81\x81" + NO_MASK + b"\xff", False, 1007),
        (b"\xc2\x81" + NO_MASK + b"\xff", True, 1007),
        (b"\x82\xff" + b"\x7f" * 8 + NO_MASK, False, 1009),
        (b"\x02\xfe\x03\xe8" + NO_MASK + bytes(1000) + b"\x80\x81" + NO_MASK, False, 1009),
        (client().send_data(bytes(1001)), True, 1009),
        (in_final_blocks(bytes(600), bytes(600)), True, 1009),
        (in_final_blocks(*[b""] * 65), True, 1008),
        (b"\x42\x80" + NO_MASK + b"\xc0\x80" + NO_MASK, True, 1002),
        (frame(b"", last=False) + frame(b"", 0, last=False) * 4095 + frame(b"", 0), False, 1008),
    ],
    ids=lambda value: value[:2].hex() if isinstance(value, bytes | bytearray) else None,
)
def test_a_bad_frame_closes_with_its_code(data, deflate, code):
    messages, [(closed_with, _)] = read(frame(b"sound") + data + frame(b"late"), deflate=deflate)
    assert (messages, closed_with) == ([b"sound"], code)
    assert read(data, deflate=deflate)[1][0][0] == code


@pytest.mark.parametrize(
    ("offer", "agreed"),
    [
        ("", set()),
        ("; client_max_window_bits", set()),
        ('; client_max_window_bits="10"', {"client_max_window_bits=10"}),
        ("; server_no_context_takeover", {"server_no_context_takeover"}),
        ("; server_max_window_bits=9", {"server_max_window_bits=9"}),
        ("; server_max_window_bits=8, permessage-deflate", set()),
        ("; client_max_window_bits=16", None),
        ("; client_max_window_bits; client_max_window_bits", None),
        ("; client_no_context_takeover=1", None),
        ("; unknown", None),
        ("-next", None),
    ],
)
async def test_an_offer_of_compression_is_met_if_it_is_valid(server, offer, agreed):
    status, answer = await upgrade(server, sec_websocket_extensions=f"permessage-deflate{offer}")
    found = header(answer, "sec-websocket-extensions")
    wanted = agreed if agreed is None else {"permessage-deflate", "client_no_context_takeover", *agreed}
    assert (status, found and set(found.split("; "))) == (101, wanted)


@pytest.mark.parametrize(
    ("deflater", "agreement"),
    [
        (Deflater(9), "; server_max_window_bits=9"),
        (Deflater(remembers=False), "; server_no_context_takeover"),
    ],
)
def test_compression_refers_back_no_further_than_agreed(deflater, agreement):
    receiver, message = client(agreement=agreement), random.Random(1).randbytes(700)
    other = Deflater()
    for _ in range(3):
        other.frame(message)
        receiver.receive_bytes(deflater.frame(message))
        assert [found.payload for found in receiver.received_frames()] == [message]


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
