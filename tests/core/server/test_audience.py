from spieltisch.server.tables import table


async def test_a_large_audience_learns_of_visitors_later_and_of_players_at_once(server, clock, monkeypatch):
    monkeypatch.setattr(table, "SMALL_AUDIENCE", 3)
    monkeypatch.setattr(table, "TOLD_A_SECOND", 1)
    ada, bob, *guests = await server.guests("ada", "bob", "cem", "dan", "eve", "fay")
    red, _ = await server.match("four-in-a-row", ada, bob)
    watched = [await guest.watch(red.id) for guest in guests]
    await watched[1].leave()
    await server.settle()
    assert (red.info.watchers, watched[-1].info.watchers) == (1, 4)
    await server.jump(10)
    assert (red.info.spectators, watched[-1].info.watchers) == (("cem", "eve", "fay"), 3)
    await server.hang_up(bob)
    assert [seat.online for seat in watched[-1].info.seats] == [True, False]
