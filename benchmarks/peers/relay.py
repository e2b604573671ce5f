"""A bare trio-websocket server, which knows no game: each message goes to all who came by the same path."""

from collections import defaultdict
from contextlib import suppress

import trio
from trio_websocket import ConnectionClosed, WebSocketConnection, WebSocketRequest, WebSocketServer

tables: defaultdict[str, list[WebSocketConnection]] = defaultdict(list)


async def relay(request: WebSocketRequest) -> None:
    table = tables[request.path]
    with suppress(ConnectionClosed):
        table.append(websocket := await request.accept())
        while True:
            message = await websocket.get_message()
            for member in table:
                await member.send_message(message)


async def main() -> None:
    listeners = await trio.open_tcp_listeners(0, host="127.0.0.1")
    print(f"ready at http://127.0.0.1:{listeners[0].socket.getsockname()[1]}/", flush=True)
    await WebSocketServer(relay, listeners).run()


if __name__ == "__main__":
    trio.run(main)
