"""Clients that do not read, that vanish, and that come back all at once."""

import socket
import struct

import msgpack
import trio

from spieltisch_clients import connect
from tests.core.server.harness import until
from tests.faults.bystanders import Bystanders, check_log
from tests.faults.wire import GET, UPGRADE, frame, hello, open_stream, open_websocket, read_to_the_end


def traces(server):
    """All that a connection holds on to."""
    links = sum(len(person.links) for person in server.parts.people.known.values())
    runners = [table.driver.runner for table in server.parts.tables.loaded.values() if table.driver]
    tasks, nurseries = 0, [server.nursery]
    while nurseries:
        children = nurseries.pop().child_tasks
        tasks += len(children)
        nurseries += [nursery for task in children for nursery in task.child_nurseries]
    return links, sum(len(runner.recipients) for runner in runners), tasks


async def comes_to_rest(server, before):
    await until(lambda: all(now <= then for now, then in zip(traces(server), before, strict=True)))


async def test_a_spectator_who_never_reads_holds_up_nobody_and_is_dropped(server, caplog):
    await server.start(unread_bytes=4096)
    bystanders = await Bystanders.at(server)
    before = traces(server)
    async with await open_websocket(server.port, receive_buffer=1) as deaf:
        watch = msgpack.packb({"type": "watch", "table": server.clients[0].table.id})
        await deaf.send_all(hello(nick="deaf") + frame(watch))
        await until(lambda: traces(server)[1] == 3)
        # The system's own buffers take a few megabytes first.
        ask = frame(msgpack.packb({"type": "texts"}))
        for _ in range(200):
            await bystanders.move()
            if traces(server)[1] == 2:
                break
            await deaf.socket.send(ask * 10)
        await comes_to_rest(server, before)
    await bystanders.are_unharmed()
    check_log(caplog)


async def test_half_open_connections_are_dropped_at_every_stage(server, clock, caplog):
    await server.start(ping_after=20, silence_seconds=60)
    bystanders = await Bystanders.at(server)
    before = traces(server)
    streams = []
    opening = frame(msgpack.packb({"type": "open", "game": "race"}))
    for number in range(10):
        for sent in (b"", UPGRADE[:20], GET):
            streams.append(await open_stream(server.port))
            await streams[-1].send_all(sent)
        for stage, end in enumerate((0, 9, -3, None)):
            streams.append(await open_websocket(server.port))
            await streams[-1].send_all((hello(nick=f"gone{number}-{stage}") + opening)[:end])
    await until(lambda: len(server.parts.tables.loaded) == 11)
    for _ in range(8):
        await bystanders.move()
        await server.jump(10)
    await comes_to_rest(server, before)
    for stream in streams:
        async with stream:
            await read_to_the_end(stream)
    await bystanders.are_unharmed()
    check_log(caplog)


async def test_a_storm_of_reconnects_harms_no_table_and_leaves_nothing_behind(server, caplog):
    bystanders = await Bystanders.at(server)
    stormy = await server.guests("cy", "di", "ed", "flo")
    tables = await server.match("race", *stormy)
    before = traces(server)

    async def flap(client, number):
        """Each time the connection is reset at another point, with a move under way."""
        move = {"type": "move", "id": f"storm{number}", "table": client.table.id, "prompt": 0, "move": "up"}
        for answers in range(6):
            async with await open_websocket(server.port) as stream:
                await stream.send_all(hello(token=client.token) + frame(msgpack.packb(move)))
                for _ in range(answers * number * 2):
                    await trio.lowlevel.checkpoint()
                stream.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        async with server.raw(token=client.token) as raw:
            await raw.ask(move)

    async with trio.open_nursery() as nursery:
        for number in range(20):
            nursery.start_soon(flap, stormy[number % 4], number)
        while nursery.child_tasks:
            await bystanders.move()
    await comes_to_rest(server, before)
    await bystanders.are_unharmed()
    async with connect(server.url, token=stormy[0].token) as back:
        assert back.table.view["counts"] == tables[3].view["counts"] == [1] * 4
    check_log(caplog)
