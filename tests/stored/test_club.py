"""Banks, slow matches, tournaments, teams, bot accounts, subscriptions, reviews and packs' progress."""

import pytest

from tests.stored.club import seen_at_the_club
from tests.stored.evening import play
from tests.stored.versions import as_far_as, databases


async def meet(game, *clients):
    (table,) = (info.id for info in await clients[0].my_tables() if info.game == game)
    for client in clients:
        await client.sit(table)


@pytest.mark.parametrize("server", databases("club"), indirect=True)
async def test_all_is_as_it_was_and_goes_on(server, come_back):
    people = {nick: await come_back(nick) for nick in server.notes["tokens"]}
    for nick, then in server.notes["seen"].items():
        assert as_far_as(await seen_at_the_club(people[nick]), then) == then, nick
    olga, ada, bob, cleo, dan, eve, robot = people.values()

    for game, *players in (("draughts", ada, bob), ("dots-and-boxes", eve, robot)):
        await meet(game, *players)
        assert len(await play(players, 2)) == 2

    await meet("reversi", ada, cleo)
    await ada.say("/draw")
    assert (await cleo.table.finished()).ranks == (1, 1)

    await meet("mills", ada, bob)
    await bob.say("/resign")
    league = await olga.tournament(server.notes["league"])
    assert (await league.finished()).standings[0].player == league.number_of("ada")

    await olga.say("/ga")
    assert [seat.nick for seat in olga.table.info.seats] == ["bob", "olga"]
    found = await eve.find_match("backgammon", "daily")
    assert {player.nick for player in found.info.players} == {dan.nick, eve.nick}
    assert (await cleo.play_pack("mini")).info.pack.number == 2
