"""Large answers, which a client takes at its own pace."""

import trio

from tests.core.server.harness import until
from tests.faults.wire import open_websocket

LARGE = bytes(12_000_000)


async def answering(server):
    """A client that has read nothing yet, the server's end of it, and the end of the answer."""
    stream, done = await open_websocket(server.port, receive_buffer=65536), trio.Event()
    await until(lambda: len(server.running.conversations))
    (socket,) = server.running.conversations._talking

    async def answer():
        await socket.answer(LARGE)
        done.set()

    server.nursery.start_soon(answer)
    await stream.receive_some(1)
    return stream, socket, done


async def test_a_line_behind_a_large_answer_arrives_and_the_next_answer_waits(server):
    stream, socket, done = await answering(server)
    async with stream:
        socket.send(b"a line")
        assert not done.is_set()
        while not (data := await stream.receive_some()).endswith(b"a line"):
            assert data
        await done.wait()


async def test_what_piles_up_behind_a_large_answer_still_has_its_limit(server):
    stream, socket, done = await answering(server)
    async with stream:
        for _ in range(20):
            socket.send(bytes(60_000))
        await done.wait()
        await until(lambda: not len(server.running.conversations))


async def test_a_client_that_never_takes_its_answer_is_dropped(server, clock):
    await server.start(silence_seconds=60)
    stream, _, done = await answering(server)
    async with stream:
        await until(lambda: clock.jump(10) or done.is_set())
        await until(lambda: not len(server.running.conversations))
