"""A loopback proxy in front of the test's own server, which delays or stalls what passes."""

import math
from contextlib import suppress
from functools import partial

import trio


class Proxy:
    def __init__(self, port):
        self.port = port
        self.delay = 0
        """Seconds each way."""
        self.stalled = False
        """It reads nothing more from the server."""

    async def start(self, nursery):
        listeners = await nursery.start(partial(trio.serve_tcp, self._serve, 0, host="127.0.0.1"))
        return f"http://127.0.0.1:{listeners[0].socket.getsockname()[1]}"

    async def _serve(self, client):
        async with await trio.open_tcp_stream("127.0.0.1", self.port) as server, trio.open_nursery() as pipes:
            for source, sink in ((client, server), (server, client)):
                put, take = trio.open_memory_channel(math.inf)
                pipes.start_soon(self._read, source, put, source is server)
                pipes.start_soon(self._write, take, sink, pipes.cancel_scope)

    async def _read(self, source, put, from_server):
        with put, suppress(trio.BrokenResourceError):
            async for data in source:
                put.send_nowait((trio.current_time() + self.delay, data))
                if from_server and self.stalled:
                    await trio.sleep_forever()

    async def _write(self, take, sink, scope):
        with suppress(trio.BrokenResourceError):
            async for due, data in take:
                await trio.sleep_until(due)
                await sink.send_all(data)
        scope.cancel()
