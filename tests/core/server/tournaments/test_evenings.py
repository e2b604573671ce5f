"""Club evenings, at which the organiser opens the tables."""

from msgspec.structs import replace

from spieltisch.protocol import requests
from tests.core.server.cups import Boast, Cup, rows
from tests.core.server.harness import refused, told


async def test_a_club_evening_has_numbered_tables_and_standings_on_each_device(server, clock):
    olga = await server.with_role("olga", "organiser")
    people = {client.nick: client for client in await server.guests("ada", "bob")}
    await olga.say("/tables 2 boast")
    first, second = told(olga)["tables"]["ids"]
    await olga.say("/tables 1 reihfall")
    await olga.say("/end", table=first)
    phone = await server.guest(token=olga.token)
    [listed] = await phone.tournaments()
    await phone.tournament(listed.id)
    evening = Cup(server, phone, people)
    await evening.run.add_tables()
    assert [(one.number, one.game, one.state) for one in evening.info.pairings] == [
        (2, "boast", "waiting"), (3, "four-in-a-row", "waiting"), (4, "boast", "waiting"),
    ]  # fmt: skip
    for command in ("/seat ada", "/seat bob", "/gs"):
        await olga.say(command, table=second)
    with refused("still_playing"):
        await evening.run.end()
    await evening.play(["ada", "bob"])
    await olga.say("/gs", table=second)
    await evening.play(["ada", "bob"])
    assert evening.standings() == {"bob": 2, "ada": 0}
    assert (evening.info.pairings[0].round, [seat.score for seat in evening.info.pairings[0].seats]) == (
        2,
        [0, 1],
    )
    await evening.run.end()
    assert (
        evening.run.over and await olga.tables() == [] and len(rows(await olga.ask(requests.Results()))) == 4
    )
    await olga.say("/tables 1 boast")
    assert len(await olga.tournaments()) == 2


async def test_the_tables_of_an_evening_that_was_stored_before_there_were_tournaments_become_one(server):
    olga = await server.with_role("olga", "organiser")
    people = {client.nick: client for client in await server.guests("ada", "bob")}
    await olga.say("/tables 2 boast")
    first, second = told(olga)["tables"]["ids"]
    for command in ("/seat ada", "/seat bob", "/gs"):
        await olga.say(command, table=second)

    def as_it_was(tx):
        tx.tournaments.delete(tx.tables.load(first).tournament.id)
        for row in map(tx.tables.load, (first, second)):
            tx.tables.save(replace(row, tournament=None))

    await server.parts.store.write(as_it_was)
    await server.start(Boast)
    olga = await server.guest(token=olga.token)
    people = {nick: await server.guest(token=client.token) for nick, client in people.items()}
    [listed] = await olga.tournaments()
    await olga.tournament(listed.id)
    evening = Cup(server, olga, people)
    assert [(one.number, one.table, one.state) for one in evening.info.pairings] == [
        (1, first, "waiting"), (2, second, "playing"),
    ]  # fmt: skip
    await evening.play(["ada", "bob"])
    assert evening.standings() == {"bob": 1, "ada": 0}
