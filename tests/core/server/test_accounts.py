import csv
import datetime
import io

import pytest

from spieltisch import Match
from spieltisch.protocol import requests
from tests.core.server.harness import PASSWORD, move_once, own_rating, refused, until, win_four
from tests.core.store.direct import table_names


async def test_a_password_keeps_a_nick_across_devices(server):
    ada = await server.guest("ada")
    with refused("weak_password"):
        await ada.set_password("short")
    await ada.set_password(PASSWORD)
    table = await ada.open_table("mau-mau")
    await server.hang_up(ada)
    with refused("nick_registered"):
        await server.guest("Ada")
    phone = await server.guest("ADA", password=PASSWORD)
    assert (phone.nick, phone.table.id, phone.me.registered) == ("ada", table.id, True)
    with refused("bad_password"):
        await phone.set_password("another password")


@pytest.mark.sqlite
async def test_tokens_and_passwords_are_stored_hashed(server):
    ada = await server.guest("ada", password=PASSWORD, register=True)
    stored = b"".join(path.read_bytes() for path in server.settings.database.parent.glob("test.db*"))
    assert b"$argon2id$" in stored
    assert ada.token.encode() not in stored and PASSWORD.encode() not in stored


async def test_a_token_can_be_revoked(server):
    ada = await server.guest("ada", password=PASSWORD, register=True)
    phone, eve = await server.guest("ada", password=PASSWORD), await server.guest("eve")
    (lost,) = [device["id"] for device in await ada.ask(requests.Devices()) if not device.get("current")]
    await eve.ask(requests.Revoke(lost))
    await server.guest(token=phone.token)
    await ada.ask(requests.Revoke(lost))
    await until(lambda: not phone.connected)
    with refused("bad_token"):
        await server.guest(token=phone.token)
    await ada.catch_up()


async def test_wrong_passwords_are_limited_and_wrong_tokens_lock_nobody_out(server, clock):
    ada = await server.guest("ada", password=PASSWORD, register=True)
    for number in range(70):
        with refused("bad_token"):
            await server.guest("ada", token=f"wrong{number}")
    await server.guest("ada", password=PASSWORD)
    for code in ["bad_password"] * 5 + ["too_many_attempts"]:
        with refused(code):
            await server.guest("ada", password="guesswork")
    await server.guest(token=ada.token)
    await server.jump(61)
    await server.guest("ada", password=PASSWORD)


async def test_a_deleted_account_leaves_no_nick_and_takes_nothing_from_others(server):
    ada, bob = await server.guest("adalbert", password=PASSWORD, register=True), await server.guest("bob")
    await win_four(*(await server.match("four-in-a-row", bob, ada)))
    with refused("bad_password"):
        await ada.ask(requests.DeleteAccount())
    await ada.ask(requests.DeleteAccount(PASSWORD))
    with refused("bad_token"):
        await server.guest(token=ada.token)
    assert (await bob.past_matches())[0].players == ("bob", "?")
    assert (await own_rating(bob)).matches == 1
    for table in table_names(server.settings.database):
        assert "adalbert" not in str(server.sql(f"SELECT * FROM {table}"))


async def test_a_win_between_people_is_rated_and_one_against_a_bot_is_not(server):
    ada, bob = await server.guests("ada", "bob")
    table = await ada.open_table("four-in-a-row")
    await table.add_bot()
    await table.start()
    await table.play("a")
    await table.my_turn()
    await ada.say("/resign")
    assert await own_rating(ada) is None
    await win_four(*await server.match("four-in-a-row", ada, bob))
    assert (await own_rating(ada)).value > 1000 > (await own_rating(bob)).value


async def test_leaving_loses_for_the_host_too_and_a_lost_connection_does_not(server, clock):
    ada, bob = await server.guests("ada", "bob")
    await move_once(*await server.match("four-in-a-row", ada, bob))
    await server.hang_up(bob)
    await server.jump(300)
    assert await own_rating(ada) is None
    await ada.say("/gq")
    bob = await server.guest(token=bob.token)
    assert (await own_rating(bob)).value > 1000 > (await own_rating(ada)).value


async def solve(server, client, seconds):
    (table,) = await server.match("sudoku", client)
    host = server.parts.tables.loaded[table.id].driver.runner
    await server.jump(seconds)
    while not table.outcome:
        move = host.position.game.finish(host.position.state, 0)
        await table.play(move if isinstance(move, str) else " ".join(move))


async def test_a_leaderboard_has_each_persons_best_time_as_the_server_measured_it(server, clock):
    ada, bob = await server.guests("ada", "bob")
    for client, seconds in ((ada, 200), (bob, 100), (bob, 300)):
        await solve(server, client, seconds)
    (board,) = await ada.leaderboards("sudoku")
    assert [(row.place, row.nick, row.value // 1000) for row in board.top] == [
        (1, "bob", 100),
        (2, "ada", 200),
    ]
    assert (board.unit, board.own.place) == ("ms", 2)


async def test_a_finished_match_replays_and_downloads_for_its_players_alone(server):
    ada, bob, eve = await server.guests("ada", "bob", "eve")
    red, yellow = await server.match("four-in-a-row", ada, bob)
    ((match,),) = server.sql("SELECT id FROM matches")
    for request in (requests.GetRecord(match), requests.Replay(match)):
        with refused("no_record"):
            await ada.ask(request)
    await win_four(red, yellow)
    with refused("no_record"):
        await eve.record(match)
    replayed = Match.replay(await bob.record(match))
    assert (replayed.history(0), replayed.header.players) == (list("abababa"), ("ada", "bob"))
    frames = (await bob.ask(requests.Replay(match)))["frames"]
    assert [len(frame.get("events", ())) for frame in frames] == [0] + [1] * 7


async def test_results_export_by_player_game_and_dates_and_a_nick_stays_text(server):
    olga = await server.with_role("olga", "organiser")
    formula, number = await server.guests("=1+1", "007")
    await win_four(*await server.match("four-in-a-row", formula, number))
    today = datetime.date.today()

    async def rows(asker=olga, **wish):
        text = await asker.ask(requests.Results(**wish))
        return [(row["player"], row["rank"]) for row in csv.DictReader(io.StringIO(text.lstrip("\ufeff")))]

    assert await rows(game="reihfall", since=str(today - datetime.timedelta(1))) == [
        ("'=1+1", "1"),
        ("'007", "2"),
    ]
    assert await rows(player="007") == await rows(number) == [("'007", "2")]
    assert await rows(game="mau-mau") == await rows(until=str(today - datetime.timedelta(2))) == []
    with refused("not_organiser"):
        await rows(number, player="=1+1")
    with refused("bad_date"):
        await rows(since="01/02/2026")
