import gc
import weakref

import pytest

from spieltisch.server.tables import listing, public


@pytest.mark.one_server
async def test_a_long_list_is_shared_for_a_moment_but_shows_ones_own_table_as_it_is(
    server, clock, monkeypatch
):
    for module in (listing, public):
        monkeypatch.setattr(module, "MOST_LISTED", 3)
    ada, bob, *others = await server.guests("ada", "bob", "cleo", "dan", "eve", "finn")
    first, *_ = [await other.open_table("four-in-a-row") for other in others]
    assert [len(table.seats) for table in await ada.tables()] == [1, 1, 1]

    own = await ada.open_table("mau-mau")
    await bob.sit(first.id)
    assert [(table.id, table.hosting, len(table.seats)) for table in await ada.tables()][:2] == [
        (own.id, True, 1),
        (first.id, False, 1),
    ]
    assert (await bob.tables())[0].seat == 1

    await server.jump(public.KEPT_SECONDS + 1)
    assert [len(table.seats) for table in await ada.tables()] == [1, 2, 1]


async def test_the_list_keeps_no_table_in_memory(server, clock):
    ada = await server.guest("ada")
    table = await ada.open_table("four-in-a-row")
    kept = weakref.ref(server.parts.tables.loaded[table.id])
    await ada.tables()
    await table.leave()
    await server.parts.dissolving.tidy(-1, 1e9)
    # The writer's thread holds on to its last job until the next one.
    await server.jump(0)
    assert table.id not in server.parts.tables.loaded
    gc.collect()
    assert kept() is None
