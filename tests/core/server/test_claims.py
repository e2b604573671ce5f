"""A sore loser who stops moving in a rated match without a clock."""

import pytest

from spieltisch.api.errors import Refusal
from spieltisch.referee.inputs import Input
from spieltisch.table.transcript import Transcript
from tests.core.server.harness import refused, until

HOUR = 3600


async def stalled(server, **clock):
    ada, bob = await server.guests("ada", "bob")
    red, yellow = await server.match("four-in-a-row", ada, bob, **clock)
    for table in (red, yellow, red):
        await table.play("a")
    return ada, bob


async def come_back(server, person, *, after, down=0):
    """Nobody is connected meanwhile, so the match is loaded anew."""
    uptime = server.sql("SELECT ms FROM uptime")[0][0]
    await server.running.drain()
    server.sql("UPDATE uptime SET ms = ?", uptime + after * 1000 + 60_000)
    await server.start(down=down)
    return await server.guest(token=person.token)


async def test_whoever_has_waited_for_three_days_of_uptime_wins_the_match(server, clock):
    ada, bob = await stalled(server)
    ada = await come_back(server, ada, after=70 * HOUR, down=100 * HOUR)
    with pytest.raises(Refusal, match="claim this match in 2 hours"):
        await ada.say("/claim")
    bob = await come_back(server, bob, after=2 * HOUR)
    with refused("no_claim"):
        await bob.say("/claim")
    await (await server.guest(token=ada.token)).say("/claim")
    await until(lambda: server.sql("SELECT rank FROM results ORDER BY seat") == [(1,), (2,)])
    await until(lambda: bob.table.info.rating)


async def test_a_move_begins_the_wait_anew(server, clock):
    _, bob = await stalled(server)
    bob = await come_back(server, bob, after=80 * HOUR)
    await bob.table.play("b")
    with refused("early_claim"):
        await bob.say("/claim")


async def test_a_match_with_a_clock_is_left_to_it(server, clock):
    ada, _ = await stalled(server, seconds=14 * 24 * HOUR)
    ada = await come_back(server, ada, after=80 * HOUR)
    with refused("no_claim"):
        await ada.say("/claim")


def test_pencil_marks_do_not_put_a_claim_off():
    transcript = Transcript()
    for given in (Input("move", 0, ("a",), at=5), Input("note", 1, ("b",), at=9)):
        transcript.add(given, None, given.move, ())
    assert transcript.played_at == 5
