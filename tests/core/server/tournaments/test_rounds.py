"""A tournament starts, goes from round to round, and ends."""

import time

from tests.core.server.cups import Boast, Cup, rows
from tests.core.server.harness import refused, told


async def test_a_round_robin_takes_its_players_from_table_to_table_and_finds_its_winner(server):
    cup = await Cup.of(server, 3, break_seconds=0)
    await cup.start()
    tables = set()
    while cup.info.phase != "over":
        [nicks] = cup.tables()
        seen = {
            (cup.people[nick].table.info.tournament, cup.people[nick].table.info.number) for nick in nicks
        }
        assert seen == {(cup.info.id, 1)}
        tables.add(cup.people[nicks[0]].table.id)
        await cup.play(nicks)
    assert cup.standings() == {"cy": 2, "bob": 1, "ada": 0} and len(tables) == 3
    assert [(row["place"], row["player"], row["played"]) for row in rows(await cup.run.csv())] == [
        ("1", "cy", "2"), ("2", "bob", "2"), ("3", "ada", "2"),
    ]  # fmt: skip
    assert len(server.sql("SELECT id FROM tables")) == 1, "the tables of earlier rounds are gone"
    assert "tournament_bye" in told(cup.people["ada"])


async def test_it_starts_at_its_time_also_after_a_restart(server, clock, monkeypatch):
    now = time.time()
    cup = await Cup.of(server, 2, starts=int(now) + 3600)
    await cup.restart()
    await cup.jump(3)
    assert (cup.info.phase, cup.info.due) == ("open", int(now) + 3600)
    monkeypatch.setattr(time, "time", lambda: now + 3601)
    await cup.jump(3)
    assert len(cup.tables()) == 1


async def test_without_enough_players_at_its_time_it_waits_for_the_organiser(server, clock, monkeypatch):
    now = time.time()
    cup = await Cup.of(server, 1, starts=int(now) + 60)
    monkeypatch.setattr(time, "time", lambda: now + 61)
    await cup.jump(3)
    assert (cup.info.phase, cup.info.due) == ("open", None) and "too few players" in cup.notes()[0]


async def test_over_days_nobody_is_pulled_away_and_the_table_is_among_their_own(server, clock):
    cup = await Cup.of(server, 2, seconds=86_400)
    ada = cup.people["ada"]
    await ada.look_away()
    await cup.start()
    await cup.restart(down=10 * 86_400)
    await cup.jump(3600)
    [own] = await cup.people["ada"].my_tables()
    assert ada.table is None and own.tournament == cup.info.id and own.slow
    for client in cup.people.values():
        assert (await client.followed.next_table()).id == own.id
    await cup.play(cup.tables()[0])
    assert cup.standings() == {"bob": 1, "ada": 0} and await cup.people["ada"].followed.next_table() is None


async def test_without_a_planner_a_series_is_seated_all_the_same(server, monkeypatch, caplog):
    cup = await Cup.of(server, 7, "series")
    await cup.start()
    assert sorted(map(len, cup.tables())) == [3, 4] and "seated by points" in caplog.text


async def test_the_time_limit_ends_matches_as_they_stand_and_downtime_is_not_counted(server, clock):
    cup = await Cup.of(server, 4, seconds=0, round_seconds=600, no_show_seconds=0)
    await cup.start()
    begun, idle = cup.tables()
    await cup.play(begun, moves=1)
    await cup.jump(500)
    await cup.restart(down=5000)
    await cup.jump(90)
    assert cup.info.phase == "playing"
    await cup.jump(11)
    assert [one.state for one in cup.info.pairings] == ["over", "void"]
    assert [cup.standings()[nick] for nick in (*sorted(begun), *idle)] == [0, 1, 0.5, 0.5]


async def test_a_drawn_knockout_match_is_played_again_with_the_seats_swapped(server):
    cup = await Cup.of(server, 2, "knockout")
    await cup.start()
    [nicks] = cup.tables()
    await cup.play(nicks, lambda _: 1)
    assert cup.tables() == [nicks[::-1]] and len(server.sql("SELECT id FROM tables")) == 1
    await cup.play(nicks[::-1])
    assert cup.info.phase == "over" and cup.standings() == {"bob": 1, "ada": 0}


async def test_a_fault_in_the_game_holds_no_round_up(server, clock, monkeypatch):
    cup = await Cup.of(server, 2)
    await cup.start()
    monkeypatch.setattr(Boast, "apply", lambda *_: 1 / 0)
    with refused("stopped"):
        await cup.play(cup.tables()[0])
    await cup.jump(301)
    assert cup.info.phase == "over" and "does not count" in cup.notes()[0]
