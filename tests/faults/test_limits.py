"""Input past a limit is refused at once, although more is coming, and takes no memory to speak of."""

import os
import re
import sys
import zlib
from contextlib import AsyncExitStack, suppress

import msgpack
import pytest
import trio

from spieltisch import SpieltischError
from spieltisch.cli.replay import replay
from spieltisch.decoding import lines_of
from spieltisch.packs.records import find_puzzles
from spieltisch.registry import installed
from spieltisch.server.net.frames import DEFLATED
from spieltisch.server.settings import Limits
from spieltisch_clients import connect
from tests.core.server.harness import refused
from tests.faults.fuzzing import bounded, cap_memory
from tests.faults.wire import BINARY, GET, MORE, PING, PONG, UPGRADE, frame, open_stream, read_to_the_end
from tests.serving import ROOMY, running_server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc and prlimit")

CAP_MEGABYTES = 64
NO_TIMEOUTS = {f"SPIELTISCH_{name}": "1e6" for name in ("HEAD_SECONDS", "PING_AFTER", "SILENCE_SECONDS")}
DEFLATING = UPGRADE[:-2] + b"Sec-WebSocket-Extensions: permessage-deflate\r\n\r\n"


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    """A server with the default limits and no time-outs, in which an allocation past the cap fails."""
    env = os.environ | dict.fromkeys(ROOMY, "") | NO_TIMEOUTS
    with running_server(tmp_path_factory.mktemp("capped"), env=env) as server:

        async def start_its_threads():
            async with connect(server.url, "first") as client:
                await client.past_matches()

        trio.run(start_its_threads)
        cap_memory(server.process.pid, CAP_MEGABYTES)
        yield server


@pytest.fixture
async def port(capped):
    async with connect(capped.url, "ada") as ada:
        await (table := await ada.open_table("four-in-a-row")).add_bot("random")
        await table.start()
        yield capped.port
        await table.play("a")
        await table.leave()
    assert not re.search("Traceback|MemoryError", capped.output)


async def pour(port, head, start, more):
    """What the server has answered when it closes. `more` comes again and again, for twice the cap."""
    answer = bytearray()

    async def send():
        with suppress(trio.BrokenResourceError):
            await stream.send_all(start)
            for _ in range(2 * CAP_MEGABYTES * 10**6 // len(more) if more else 0):
                await stream.send_all(more)
            assert not more, "the server has taken it all"

    async with await open_stream(port) as stream, trio.open_nursery() as nursery:
        if head:
            await stream.send_all(head)
            await stream.receive_some()
        nursery.start_soon(send)
        answer += await read_to_the_end(stream)
    return answer


def bomb():
    """60 KB that inflate to 60 MB."""
    packer = zlib.compressobj(wbits=-15)
    return frame(packer.compress(bytes(60_000_000)) + packer.flush(zlib.Z_SYNC_FLUSH), BINARY | DEFLATED)


@pytest.mark.parametrize(
    ("head", "start", "more", "told"),
    [
        pytest.param(UPGRADE, frame(b"", size=2**62), b"", b"\x03\xf1", id="a huge frame is announced"),
        pytest.param(DEFLATING, bomb, b"", b"\x03\xf1", id="a frame inflates"),
        pytest.param(
            UPGRADE, frame(b"", last=False), frame(bytes(9999), MORE, last=False), b"", id="fragments"
        ),
        pytest.param(
            UPGRADE, b"", frame(msgpack.packb({"type": "ping"})) * 999, b"", id="a flood of messages"
        ),
        pytest.param(
            UPGRADE, frame(b"", last=False), frame(b"", MORE, last=False) * 999, b"", id="empty fragments"
        ),
        pytest.param(UPGRADE, b"", frame(b"", PING) * 999, b"", id="a flood of pings"),
        pytest.param(UPGRADE, b"", frame(b"", PONG) * 999, b"", id="a flood of pongs"),
        pytest.param(b"", b"GET /", b"a" * 9999, b"", id="an endless path"),
        pytest.param(b"", GET[:-2], b"A: b\r\n" * 999, b"", id="endless headers"),
        pytest.param(
            b"", GET[:-2] + b"Content-Length: 9999999999\r\n\r\n", bytes(9999), b"", id="an endless body"
        ),
    ],
)
async def test_a_connection_that_sends_too_much_is_closed(port, head, start, more, told):
    assert told in await pour(port, head, start() if callable(start) else start, more)


@pytest.mark.parametrize(
    "message",
    [
        b"\x81\xa1a\xdd\xff\xff\xff\xff",
        b"\xdf\xff\xff\xff\xff",
        b"\x81\xa1a\xc6\xff\xff\xff\xff",
        b"\x81\xa1a" + b"\xdc\x01\x00" * 5000,
        b"\x81\xa1a" + b"\x91" * 16_000 + b"\x00",
    ],
    ids=["four billion items", "four billion keys", "four gigabytes", "lists of lists", "nesting"],
)
async def test_a_message_that_claims_too_much_is_refused(port, message):
    async with await open_stream(port) as stream:
        await stream.send_all(UPGRADE)
        await stream.receive_some()
        await stream.send_all(frame(message))
        assert b"bad_frame" in await stream.receive_some()


async def test_one_address_gets_only_so_many_connections(port):
    async with AsyncExitStack() as stack:
        answers = []
        for _ in range(Limits.connections_per_address + 50):
            stream = await stack.enter_async_context(await open_stream(port))
            with suppress(trio.BrokenResourceError):
                await stream.send_all(UPGRADE)
                answers.append((await stream.receive_some())[9:12])
    assert Limits.connections_per_address - 10 < answers.count(b"101") < Limits.connections_per_address
    assert b"429" in answers


async def test_one_address_gets_only_so_many_tables_and_a_line_only_so_long(capped, port):
    opened = 0
    with refused("too_many_tables"):
        for opened in range(Limits.tables_per_address):
            async with connect(capped.url, f"guest{opened}") as guest:
                with refused("too_long"):
                    await guest.say("a" * (Limits.line_characters + 1))
                await guest.open_table("four-in-a-row")
    assert opened == Limits.tables_per_address - 1


def huge(folder, start):
    """A sparse file of 10 GB, all on one line."""
    path = folder / "huge"
    path.write_text(start.ljust(1000))
    os.truncate(path, 10**10)
    return path


def test_a_huge_record_is_refused(tmp_path):
    with bounded("record", megabytes=100), pytest.raises(SpieltischError, match="at most 64 MiB"):
        replay(huge(tmp_path, '{"format": 1'))


@pytest.mark.parametrize("start", ['{"level": "', "kind,level,format\n", "53..7", "<opensudoku>"])
def test_a_huge_pack_is_refused(tmp_path, start):
    generator = installed().generator("sudoku")
    with (
        huge(tmp_path, start).open("rb") as file,
        bounded("pack", megabytes=100),
        pytest.raises(SpieltischError, match="is longer than"),
    ):
        list(find_puzzles(generator, lines_of(file)))
