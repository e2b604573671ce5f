import csv
import io
import time
from contextlib import suppress
from unittest.mock import Mock

import pytest
import trio
from msgspec.structs import replace

from spieltisch import Refusal
from spieltisch.api.errors import SpieltischError
from spieltisch.packs import choosing
from spieltisch.protocol import requests
from spieltisch.server.competition.tournaments import changes
from spieltisch.server.competition.tournaments.overviews import Overviews
from spieltisch.server.tables.bots import BotPool
from spieltisch.texts import Phrasebook
from tests.core.server.cups import Boast, Cup
from tests.core.server.harness import PASSWORD, refused, told


@pytest.fixture
async def server(server, monkeypatch):
    # A worker process costs a second, and only a stand-in's level or a planner would need one.
    monkeypatch.setattr(BotPool, "usual_level", lambda *_: "random")
    await server.start(Boast)
    return server


def rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def heard(client):
    return [Phrasebook.of(None).say(line.text) for line in client.lines if line.kind == "notice"]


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


async def test_a_longer_clock_lengthens_the_wait_for_a_player_unless_that_was_chosen(server):
    cup = await Cup.of(server, 0)
    await cup.run.change(seconds=86_400)
    assert cup.info.terms.no_show_seconds == 86_400
    await cup.run.change(no_show_seconds=60)
    await cup.run.change(seconds=30)
    assert cup.info.terms.no_show_seconds == 60


async def test_nothing_of_a_duplicate_round_is_seen_before_all_its_tables_have_finished(server, clock):
    cup = await Cup.of(server, 4, duplicate=True)
    server.sql("UPDATE people SET role = 'operator' WHERE nick = 'olga'")
    await cup.start()
    first, second = cup.tables()
    early, slow = cup.people[first[0]], cup.people[second[0]]
    hand = early.table.view["hands"][0]
    assert hand == slow.table.view["hands"][0] != cup.people[first[1]].table.view["hands"][1]
    finished, running = early.table.id, slow.table.id
    await cup.play(first)
    await cup.play(second, moves=1)
    [match] = await early.past_matches()
    for asking in (
        lambda: early.watch(running),
        lambda: early.say(f"/gj {slow.nick}"),
        lambda: slow.watch(finished),
        lambda: cup.olga.watch(finished),
        lambda: early.record(match.id),
        lambda: early.ask(requests.Replay(match.id)),
    ):
        with refused("sealed"):
            await asking()
    async with server.raw("spy", table=finished) as spy:
        assert not any(b"hands" in frame or b"scene" in frame for frame in spy.frames)
    assert rows(await cup.olga.ask(requests.Results())) == []
    assert {row["score"] for row in rows(await cup.run.csv("results"))} == {""}
    shown = [(one.table, seat.score, seat.earned) for one in cup.info.pairings for seat in one.seats]
    assert set(shown) == {(None, None, None)} and set(cup.standings().values()) == {0}

    await cup.play(second, moves=1)
    assert await early.record(match.id) and await slow.watch(finished) and any(cup.standings().values())
    await cup.start()
    assert cup.people[cup.tables()[0][0]].table.view["hands"][0] != hand


async def test_a_contests_puzzle_is_the_same_for_all_and_nobody_else_is_dealt_it(server, clock):
    cup = await Cup.of(server, 3, "contest", "sudoku", options={"level": "easy"}, round_seconds=1800)
    await server.parts.store.write(lambda tx: _stock(tx, server))
    await cup.start()
    puzzles = await server.parts.store.read(lambda tx: [tx.matches.puzzles_of(match) for match in (1, 2, 3)])
    assert puzzles[0] == puzzles[1] == puzzles[2]
    [puzzle], (ada, bob, _) = puzzles[0], cup.people.values()
    with refused("no_hints"):
        await ada.table.play("hint")
    outsider = await server.guest("outsider")
    for match in range(4, 8):
        await (await outsider.open_table("sudoku", {"level": "easy"})).start()
        assert await server.parts.store.read(lambda tx, one=match: tx.matches.puzzles_of(one)) != (puzzle,)
    for client in (bob, ada):
        await cup.jump(60)
        for cell, given in enumerate(puzzle["givens"]):
            if given in ".0":
                await client.table.play(f"{'abcdefghi'[cell % 9]}{cell // 9 + 1} {puzzle['solution'][cell]}")
    await cup.jump(1800)
    assert cup.info.phase == "over" and cup.standings() == {"bob": 1, "ada": 1, "cy": 0}
    assert [(one.place, one.figures[1] // 60_000) for one in cup.info.standings] == [(1, 1), (2, 2), (3, 0)]
    assert await ada.leaderboards("sudoku") == []


def _stock(tx, server):
    """Only two puzzles are served."""
    generator = server.parts.stock._registry.generator("sudoku")
    choosing.load_starter(tx, generator)
    starter = tx.packs.get("starter:sudoku")
    found = list(tx.deals.unseen(starter, "easy", [], ""))[:2]
    tx.packs.add(tx.packs.create("fresh", "sudoku", "imported", served=True), found)
    tx.packs.save(replace(starter, served=False))


async def test_a_no_show_loses_is_out_and_may_come_back(server, clock):
    cup = await Cup.of(server, 4, seconds=600, no_show_seconds=300)
    await cup.start()
    (absent, waiting), others = cup.tables()
    await cup.people[absent].look_away()
    await cup.play(others)
    await cup.jump(299)
    assert cup.info.phase == "playing"
    await cup.jump(2)
    assert cup.info.phase == "break" and (cup.standings()[absent], cup.standings()[waiting]) == (0, 1)
    assert cup.notes() == [f"{absent} did not come to their table in round 1."]
    await cup.join(absent)
    await cup.start()
    assert len(cup.tables()) == 2


async def test_timeouts_win_nothing_for_somebody_who_never_came(server, clock):
    cup = await Cup.of(server, 2, seconds=10)
    await cup.start()
    [(absent, there)] = cup.tables()
    for _ in range(2):
        await cup.jump(11)
        await cup.people[there].table.play("0")
    await cup.settle()
    assert cup.standings() == {there: 1, absent: 0}


async def test_a_bot_plays_on_for_who_goes_home_and_a_late_arrival_plays_the_next_series(server, clock):
    cup = await Cup.of(server, 3, "series", seating="points", rounds=2, filler="random")
    await cup.start()
    [nicks] = cup.tables()
    await cup.play(nicks, lambda nick: 9 if nick == "ada" else 5, moves=1)
    with refused("no_resigning"):
        await cup.people["ada"].say("/resign")
    await cup.people["ada"].followed.leave()
    await cup.join("di")
    await cup.settle()
    assert cup.people["ada"].table is None and cup.people["di"].table is None
    for nick in nicks:
        if nick == "ada":
            await cup.jump(5)
        else:
            await cup.people[nick].table.play("5")
    await cup.settle()
    assert [seat.nick for seat in cup.info.pairings[0].seats if seat.forfeit] == ["ada"]
    assert cup.standings()["ada"] == cup.standings()["di"] <= 5 == cup.standings()["bob"]
    await cup.people["cy"].followed.leave()
    await cup.start()
    [table] = cup.info.pairings
    assert {(seat.nick, seat.bot) for seat in table.seats if seat.player} == {("bob", None), ("di", None)}
    assert [seat.bot for seat in table.seats if not seat.player] == ["random"]
    with refused("no_assists"):
        await cup.people["bob"].table.suggest()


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


async def test_a_correction_is_seen_by_all_and_outlasts_a_restart(server):
    cup = await Cup.of(server, 2)
    await cup.play_round()
    scores = [9 * (seat.nick == "ada") for seat in cup.info.pairings[0].seats]
    with refused("not_organising"):
        await cup.people["ada"].followed.correct(1, 1, scores, "mine")
    await cup.run.correct(1, 1, scores, "=Bob's phone rang")
    await cup.restart()
    assert cup.standings() == {"ada": 1, "bob": 0} and cup.notes()[0].endswith("“=Bob's phone rang”")
    assert {row["correction"] for row in rows(await cup.run.csv("results"))} == {"'=Bob's phone rang"}


async def test_an_organiser_who_plays_has_no_say_in_results(server):
    cup = await Cup.of(server, 3)
    await cup.run.join()
    await cup.start()
    for deed in (
        cup.run.end_round,
        cup.run.end,
        lambda: cup.run.remove(1),
        lambda: cup.run.change(rounds=1),
        lambda: cup.run.change(round_seconds=1),
        lambda: cup.run.correct(1, 1, [1, 0], "I won"),
    ):
        with refused("not_presiding"):
            await deed()
    for command in ("/pause", "/end", "/gk ada", "/gs"):
        with refused("not_host"):
            await cup.olga.say(command)
    judge = await server.guest("judge", password=PASSWORD, register=True)
    await cup.run.hand_over("judge")
    await (await judge.tournament(cup.info.id)).end_round()
    await cup.settle()
    assert "tournament_handed" in told(judge)
    with refused("has_presided"):
        await judge.followed.join()
    await judge.followed.end()
    assert judge.followed.over and cup.notes() == ["The organiser has ended round 1 early."]


async def test_a_deleted_account_forfeits_and_leaves_no_nick(server, clock):
    cup = await Cup.of(server, 2)
    await cup.start()
    await cup.play(cup.tables()[0], moves=1)
    bob = cup.people.pop("bob")
    server.clients.remove(bob)
    with suppress(SpieltischError):
        await bob.ask(requests.DeleteAccount())
    await cup.jump(3)
    assert cup.standings() == {"ada": 1, "?": 0}


async def test_a_fault_in_the_game_holds_no_round_up(server, clock, monkeypatch):
    cup = await Cup.of(server, 2)
    await cup.start()
    monkeypatch.setattr(Boast, "apply", lambda *_: 1 / 0)
    with refused("stopped"):
        await cup.play(cup.tables()[0])
    await cup.jump(301)
    assert cup.info.phase == "over" and "does not count" in cup.notes()[0]


async def test_it_takes_a_password_and_the_operator_may_ask_for_an_organiser(server):
    guest, boss = await server.guest("guest"), await server.with_role("boss", "operator")
    member = await server.with_role("member", "player")
    with refused("no_password"):
        await guest.create_tournament("boast", "swiss")
    hidden = await member.create_tournament("boast", "swiss", listed=False)
    await boss.say("/set tournaments off")
    with refused("not_organiser"):
        await member.create_tournament("boast", "swiss")
    listed = await boss.create_tournament("boast", "swiss")
    assert (await guest.ask(requests.About()))["organisers_only"]
    assert [one.id for one in await guest.tournaments()] == [listed.id]
    assert [one.id for one in await member.tournaments()] == [hidden.id, listed.id]
    await hidden.end()
    with refused("unknown_tournament"):
        await guest.tournament(hidden.id)


@pytest.mark.parametrize(
    ("words", "players", "message"),
    [
        ("series boast seats=4 duplicate=on", 2, "That takes 8 players, and there are 2."),
        ("series boast seats=4", 2, "Tables of 4 take at least 3 players, and there are 2."),
        ("round-robin boast rounds=9", 4, "With 4 players, the most rounds that can be played is 3, not 9."),
        ("swiss boast rounds=3", 4, "pair without a repeat is 2, not 3."),
    ],
)
async def test_what_cannot_be_played_is_said_before_the_start(server, words, players, message):
    olga = await server.with_role("olga", "player")
    await olga.say(f"/tournament new {words}")
    made = told(olga)["tournament_made"]["id"]
    for client in await server.guests(*"abcd"[:players]):
        await client.say(f"/tournament join {made}")
    with pytest.raises(Refusal) as refusal:
        await olga.say(f"/tournament start {made}")
    assert message in refusal.value.message
    assert message in Phrasebook.of(None).say((await olga.tournament(made)).info.obstacle)


async def test_bad_terms_are_refused_with_their_cause(server):
    olga = await server.with_role("olga", "player")
    for words, message in {
        "new league boast": "league does not work. It can be: round_robin, swiss,",
        "new swiss boast rounds=many": "rounds=many does not work.",
        "new swiss boast rounds=51": "50 rounds at most",
        "new swiss boast break=soon": "It can be: 90, 90s, 5m, 2h, 3d.",
        "new swiss boast clock=15d": "The time for a move can be 14 days at most.",
        "new swiss boast starts=2020-01-01T19:00": "The start must lie in the future",
        "new swiss boast filler=wise": "This game's bots are: ",
        "new swiss boast colour=red": "there is no option 'colour'",
        "new series four-in-a-row": "It can be: Round robin, Swiss, Knockout.",
        "new series boast seats=5": "They can seat: 3, 4.",
        "new knockout boast duplicate=on": "cannot be played as duplicate",
        "new contest sudoku daily=true": "may be known already",
        "new swiss": "/tournament new FORMAT GAME",
        "join nothing": "This tournament does not exist",
    }.items():
        with pytest.raises(Refusal) as refusal:
            await olga.say(f"/tournament {words}")
        assert message in refusal.value.message


async def test_commands_run_a_whole_tournament(server):
    cup = await Cup.of(server, 3, "series")
    for words in (
        "set ID rounds=1 seating=points clock=5m limit=2h break=hand listed=off starts=+1d",
        "name ID Spring Cup",
        "bot ID random",
        "apart ID Ada bot1",
        "apart ID ada bob",
        "apart ID ada bob no",
    ):
        await cup.olga.say(f"/tournament {words}".replace("ID", cup.info.id))
    await cup.settle()
    terms = cup.info.terms
    assert (terms.name, terms.seconds, terms.round_seconds, cup.info.apart) == (
        "Spring Cup",
        300,
        7200,
        ((1, 4),),
    )
    for words in (
        "remove ID Bot 1",
        "start ID",
        "stop ID",
        "correct ID 1 1 1:0,5:-3 3:2:1 wrong sheet",
        "show ID",
    ):
        await cup.olga.say(f"/tournament {words}".replace("ID", cup.info.id))
        await cup.settle()
    first, second, third = (seat.nick for seat in cup.info.pairings[0].seats)
    assert heard(cup.olga)[-7:-2] == [
        f"{cup.info.id}: Spring Cup · Series · over · 3 players",
        f"Table 1: {first} 1, {second} 0.5, {third} -3 (finished)",
        f"1. {third}: Score -3, Points 1, Wins 1",
        f"2. {second}: Score 0.5, Points 0.5, Wins 0",
        f"3. {first}: Score 1, Points 0, Wins 0",
    ]
    for words in ("", "help", f"show {cup.info.id} 1", f"csv {cup.info.id}"):
        await cup.olga.say(f"/tournament {words}")
    assert heard(cup.olga)[-1].startswith("place,player,score")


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
