"""Adding results up, and showing them to those who follow."""

from unittest.mock import Mock

import trio

from spieltisch.server.competition.tournaments import changes
from spieltisch.server.competition.tournaments.commands import _plain
from spieltisch.server.competition.tournaments.overviews import Overviews
from tests.core.server.cups import Cup


async def test_a_result_keeps_the_store_busy_with_its_own_table_only(server, monkeypatch):
    cup, loaded, load = await Cup.of(server, 6), [], changes.load
    await cup.start()
    monkeypatch.setattr(changes, "load", lambda *asked: loaded.append(load(*asked)) or loaded[-1])
    await cup.play(cup.tables()[0])
    assert [(len(one.pairings), len(one.players)) for one in loaded] == [(1, 2)]


async def test_all_who_ask_during_one_sum_of_the_standings_share_the_next(server):
    cup, reads = await Cup.of(server, 2), []
    overviews = Overviews(Mock(read=lambda job: reads.append(job) or server.parts.store.read(job)))
    async with trio.open_nursery() as nursery:
        for _ in range(50):
            nursery.start_soon(overviews.of, cup.info.id)
    assert len(reads) <= 2
    await cup.join("cy")
    assert len((await overviews.of(cup.info.id)).tournament.players) == 3


async def test_a_projector_needs_no_nick_and_is_sent_the_running_scores(server, clock):
    cup = await Cup.of(server, 2)
    async with server.raw() as projector:
        await projector.ask({"type": "tournament", "tournament": cup.info.id, "follow": True})
        await cup.start()
        await cup.play(cup.tables()[0], lambda _: 7, moves=1)
        await server.jump(2)
        [table] = (await projector.receive())["view"]["tournament"]["pairings"]
        assert [seat["score"] for seat in table["seats"]] == [7, 7]
        server.sql("INSERT INTO house_rules VALUES ('invitation', 'code')")
        refusal = await projector.ask({"type": "tournament", "tournament": cup.info.id})
        assert (refusal["code"], refusal["reason"][0]) == ("no_hello", "error.members_only")


def test_a_time_just_under_a_minute_is_not_written_as_sixty_seconds():
    assert [_plain("ms", ms) for ms in (59_960, 60_000, 125_340)] == ["0:59.9", "1:00.0", "2:05.3"]
