"""The client library comes back by itself."""

from functools import partial

import trio

from spieltisch.server.accounts.naming import Naming
from spieltisch.store import StoreError
from tests.core.server.harness import refused, until


async def test_a_client_that_comes_back_while_the_database_is_away_keeps_trying(server, monkeypatch):
    ada = await server.guest("ada", reconnect=600)

    async def away(job):
        raise StoreError("the database is away")

    with monkeypatch.context() as patch:
        patch.setattr(server.parts.store, "read", away)
        for person in server.parts.people.known.values():
            person.links[0].hang_up()
        await until(lambda: any(frame.get("code") == "store" for frame in ada.frames))
    assert await ada.my_tables() == []


async def test_people_come_back_side_by_side_and_no_newcomer_takes_their_nicks_meanwhile(server, monkeypatch):
    guests, release, waiting = await server.guests("ada", "bob"), trio.Event(), []
    for guest in guests:
        await server.hang_up(guest)
    write = server.parts.store.write

    async def held(job):
        waiting.append(job)
        await release.wait()
        return await write(job)

    async def take_nick():
        with refused("nick_taken"):
            await server.guest("ada")

    monkeypatch.setattr(server.parts.store, "write", held)
    async with trio.open_nursery() as nursery:
        for guest in guests:
            nursery.start_soon(partial(server.guest, token=guest.token))
        await until(lambda: len(waiting) == 2)
        nursery.start_soon(take_nick)
        await until(
            lambda: sum(one.working_for is not None for one in server.running.conversations._talking) == 3
        )
        release.set()
    assert sorted(client.nick for client in server.clients) == ["ada", "bob"]


async def test_whoever_comes_back_does_not_wait_behind_a_crowd_of_newcomers(nursery, autojump_clock):
    naming = Naming()

    async def give():
        async with naming.giving():
            await trio.sleep(1)

    for _ in range(10):
        nursery.start_soon(give)
    await trio.sleep(0.5)
    async with naming.returning():
        assert trio.current_time() == 1
