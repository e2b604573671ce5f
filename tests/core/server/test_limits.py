"""The stated limits, each met from both sides."""

from trio_websocket import ConnectionRejected, open_websocket

from spieltisch.protocol.relay import Connected, OpenChannel, read_frame, write_frame
from spieltisch.server.relay_limits import RelayLimits
from spieltisch.server.settings import Limits


def websocket(server, path="/ws", **headers):
    extra = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    return open_websocket("127.0.0.1", server.port, path, use_ssl=False, extra_headers=extra)


async def status_of(server, path="/ws", **headers):
    try:
        async with websocket(server, path, **headers):
            return 101
    except ConnectionRejected as rejected:
        return rejected.status_code


async def test_a_peer_at_the_relay_counts_among_its_addresss_connections(server):
    await server.start(limits=Limits(connections_per_address=1), relay=RelayLimits(frame_bytes=2048))
    async with websocket(server, "/relay") as peer:
        await peer.send_message(write_frame(OpenChannel(bytes(16), 123)))
        assert read_frame(await peer.get_message()) == Connected(123, 2048)
        assert await status_of(server) == 429
