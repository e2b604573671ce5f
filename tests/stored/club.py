"""A week at a club, which leaves behind all that a server stores beyond single matches of single people."""

import json
import os
import tomllib
from contextlib import AsyncExitStack

import msgspec
import trio

from spieltisch.protocol import requests
from spieltisch.protocol.reviews import GetReview
from spieltisch_clients import connect
from tests.push_service import running_push_service
from tests.released.release import ROOT, declare
from tests.serving import eager, running_server
from tests.stored.evening import PASSWORD, PATIENCE_SECONDS, begin, digits_of, play, spieltisch, write_notes

DAY = 86_400
ACCOUNTS = ("olga", "ada", "bob")
GUESTS = ("cleo", "dan", "eve")
FLEETING = {"online", "watchers", "spectators", "ms_left", "now", "unseen_end"}
"""What depends on who is connected, and on when one looks."""


def with_teams(folder, env=os.environ):
    """An environment in which the example word scouts is installed. No built-in game names its teams."""
    example = ROOT / "examples/word-scouts"
    project = tomllib.loads((example / "pyproject.toml").read_text("utf-8"))["project"]
    (site := folder / "teams").mkdir()
    declare(site, project["name"], project["version"], project["entry-points"])
    paths = [str(site), str(example / "src"), *filter(None, [env.get("PYTHONPATH")])]
    return env | {"PYTHONPATH": os.pathsep.join(paths)}


def lasting(data):
    if isinstance(data, dict):
        return {key: lasting(value) for key, value in data.items() if key not in FLEETING}
    return list(map(lasting, data)) if isinstance(data, list) else data


async def seen_at_the_club(client):
    seen = {"tables": {}, "tournaments": {}}
    # A table whose match is over may close when one looks away.
    for info in [info for info in await client.my_tables() if info.phase != "over"]:
        table = await client.sit(info.id)
        await client.catch_up()
        waiting = [
            bank for seat, bank in enumerate(table.state.get("banks", ())) if seat not in table.on_turn
        ]
        seen["tables"][info.id] = {
            "info": table.info,
            "history": [[move.seat, str(move)] for move in table.history],
            "view": table.view,
            "banks": waiting,
            "chat": [
                [line.kind, line.nick, line.text]
                for line in client.lines
                if line.table == info.id and line.nick
            ],
        }
    for summary in await client.tournaments():
        tournament = await client.tournament(summary.id)
        seen["tournaments"][summary.id] = [tournament.info, tournament.you]
    seen |= {
        "past": (past := await client.past_matches()),
        "reviews": [await client.ask(GetReview(match.id)) for match in past],
        "boards": {match.game: await client.leaderboards(match.game) for match in past},
        "room": {"name": client.room.name, "closed": client.room.closed, "superuser": client.room.superuser},
        "invitations": client.invitations,
        "seeking": client.seeking,
        "packs": await client.packs(),
        "bots": await client.bot_accounts() if client.me.registered else [],
        "notifications": await client.ask(requests.Notifications()),
    }
    return lasting(json.loads(msgspec.json.encode(seen)))


async def seat(tournament, players):
    entries = [await player.tournament(tournament.id) for player in players]
    for entry in entries:
        await entry.join()
    await tournament.start_round()
    for entry in entries:
        await entry.next_table()


async def hold_tournaments(olga, *players):
    """One is over, with a corrected result. One is in its first round, and one is a club evening."""
    cup = await olga.create_tournament("four-in-a-row", "knockout", name="Cup", seconds=DAY)
    await seat(cup, players)
    await play(players, 42)
    await cup.finished()
    await cup.correct(1, 1, [0, 1], "The sheets were swapped.")

    league = await olga.create_tournament(
        "mills", "round_robin", name="League", seconds=3 * DAY, break_seconds=None
    )
    await seat(league, players)
    await play(players, 3)

    await (await olga.create_tournament("skat", "evening", name="Friday")).add_tables(2)
    return league.id


async def play_at_leisure(ada, bob, cleo):
    table = await ada.open_table("draughts", bank=3 * 3600, increment=5)
    await bob.sit(table.id)
    await table.start()
    await play([ada, bob], 3)

    await begin("reversi", ada, cleo, seconds=3 * DAY)
    await play([ada, cleo], 4)
    await cleo.say("/t Until tomorrow.")
    await cleo.say("/draw")


async def form_teams(host, *others):
    table = await host.open_table("word-scouts", seconds=3 * DAY)
    for other in others:
        await other.sit(table.id)
    await others[-1].table.choose_role("guide", team="red")
    await table.start()
    for client in (host, *others):
        await client.catch_up()
        if client.table.info.team_chat:
            await client.table.tell_team(f"Trust {client.nick}.")


async def before_the_stop(url, database, phone, digits):
    async with AsyncExitStack() as stack:
        stack.enter_context(trio.fail_after(PATIENCE_SECONDS))
        people = [
            await stack.enter_async_context(connect(url, nick, **how))
            for nicks, how in ((ACCOUNTS, {"password": PASSWORD, "register": True}), (GUESTS, {}))
            for nick in nicks
        ]
        olga, ada, bob, cleo, dan, eve = people
        spieltisch("operator", "add", "olga", "--db", database)
        await ada.ask(requests.Subscribe(phone.endpoint, **phone.keys, site="localhost", kinds=("low_time",)))
        robot = await stack.enter_async_context(
            connect(url, token=(await ada.create_bot_account("rob")).token)
        )

        league = await hold_tournaments(olga, ada, bob)
        await bob.review((await bob.past_matches())[0].id)
        await play_at_leisure(ada, bob, cleo)
        await form_teams(ada, bob, cleo, dan, eve)

        table = await eve.open_table("dots-and-boxes", seconds=DAY)
        await eve.say(f"/gi {robot.nick}")
        await robot.sit(table.id)
        await table.start()
        await play([eve, robot], 3)
        await cleo.play_pack("mini")
        for move in digits:
            await cleo.table.play(move)
        await bob.open_table("ludo", seconds=DAY, access="invitation")
        await bob.say("/gi olga")
        await dan.ask(requests.Seek("backgammon", "daily"))
        await dan.say("/join garden")
        await dan.say("/close")
        await eve.device_link()
        tokens = {one.nick: one.token for one in (*people, robot)}
        return {
            "tokens": tokens,
            "seen": {one.nick: await seen_at_the_club(one) for one in people},
            "league": league,
        }


def write_club(target, scratch):
    target.mkdir()
    with (
        running_push_service() as service,
        running_server(
            scratch, *service.arguments(scratch), env=with_teams(scratch, eager(scratch))
        ) as server,
    ):
        db = ("--db", server.database)
        mini = ("--pack", "mini", "--count", 2, "--level", "easy", "-o", "size=4", "--jobs", 1)
        spieltisch("pack", "generate", "sudoku", *mini, *db)
        spieltisch("pack", "offer", "mini", *db)
        first = json.loads(spieltisch("pack", "export", "mini", "--count", 1, *db))
        notes = trio.run(before_the_stop, server.url, server.database, service.device(), digits_of(first))
    spieltisch("db", "backup", target / "spieltisch.sqlite", *db)
    write_notes(target, notes)
