"""Lists, matchmaking, tournaments and work that happens once, on several servers."""

import itertools

import trio

from spieltisch.protocol.requests import CancelSeek, Seek
from spieltisch.registry import installed
from spieltisch.server.settings import Push
from tests.core.server.cups import Boast, Cup
from tests.core.server.harness import until, win_four
from tests.core.server.test_news import subscribing
from tests.core.server.test_push import Pushing
from tests.offering import nearly_solved, offer
from tests.plugins.test_offered_packs import NAME, solve
from tests.plugins.test_puzzles_served import begin
from tests.push_service import running_push_service

FOUR = "four-in-a-row"


async def test_the_public_list_has_the_tables_of_all_servers_that_run(servers, clock):
    (first,) = await servers.start(1)
    ada, bob = await first.guests("ada", "bob")
    playing, _ = await first.match(FOUR, ada, bob)
    (second,) = await servers.start(1)
    cy = await second.guest("cy")
    await cy.follow("tables")
    await servers.pass_until(lambda: [table.id for table in cy.lists.tables] == [playing.id], 4)
    waiting = await (await first.guest("dan")).open_table(FOUR)
    await (await first.guest("ed")).open_table(FOUR, access="link")
    await servers.pass_until(lambda: [table.id for table in cy.lists.tables] == [waiting.id, playing.id], 4)
    assert [table.id for table in await cy.tables()] == [waiting.id, playing.id]
    await first.kill()
    await servers.pass_until(lambda: not cy.lists.tables, 15)


async def test_seekers_on_all_servers_are_paired_once(servers, clock):
    three = await servers.start(3)
    seekers = [await three[number % 3].guest(f"seeker{number}") for number in range(6)]
    async with trio.open_nursery() as nursery:
        for client in seekers:
            nursery.start_soon(client.ask, Seek(FOUR))
    await servers.pass_until(lambda: all(client.table and not client.seeking for client in seekers))
    tables = [client.table.id for client in seekers]
    assert [tables.count(table) for table in tables] == 6 * [2]
    assert three[0].sql("SELECT (SELECT count(*) FROM matches), (SELECT count(*) FROM seeks)") == [(3, 0)]
    assert not three[0].bus.items("seeks")


async def test_a_live_seek_outlasts_anothers_start_but_not_its_own_server(servers, clock):
    (first,) = await servers.start(1)
    ada = await first.guest("ada")
    for pace in ("quick", "daily"):
        await ada.ask(Seek(FOUR, pace))
    (second,) = await servers.start(1)
    bob = await second.guest("bob")
    await bob.follow("seeks")
    await servers.pass_seconds(6)
    assert {seek.pace for seek in bob.lists.seeks} == {"quick", "daily"}
    await first.kill()
    await servers.pass_until(lambda: {seek.pace for seek in bob.lists.seeks} == {"daily"})


async def test_a_seek_is_cancelled_from_any_tab_and_survives_the_bus(servers, clock):
    first, second = await servers.start(2)
    ada = await first.guest("ada")
    tab = await second.guest(token=ada.token)
    await ada.ask(Seek(FOUR))
    servers.cut_bus()
    await servers.pass_seconds(15)
    servers.mend_bus()
    await servers.pass_seconds(6)
    assert first.sql("SELECT count(*) FROM seeks") == [(1,)]
    await tab.ask(CancelSeek())
    await servers.settle()
    assert not ada.seeking and not first.bus.items("seeks")


async def test_a_seeker_learns_that_the_seek_has_ended_even_if_the_news_is_lost(servers, clock):
    first, second = await servers.start(2)
    ada = await first.guest("ada")
    tab = await second.guest(token=ada.token)
    await ada.ask(Seek(FOUR))
    servers.cut_bus()
    await tab.ask(CancelSeek())
    servers.mend_bus()
    await servers.pass_until(lambda: not ada.seeking)
    assert not first.bus.items("seeks")


class InTurn:
    """Stands for a server, and lets each guest in at the next."""

    def __init__(self, servers):
        self.servers, self.turns = servers, itertools.cycle(servers.running)

    def guest(self, *nick, **how):
        return next(self.turns).guest(*nick, **how)


class SpreadCup(Cup):
    async def settle(self):
        servers = self.server.servers
        await servers.settle()
        await until(lambda: not any(server.parts.director._attended for server in servers.running))
        await servers.settle()
        await self.run.refresh()


async def test_each_step_of_a_tournament_is_taken_once_whoever_directs_it(servers, clock):
    three = await servers.start(3, Boast)
    cup = await SpreadCup.of(InTurn(servers), 5)
    for number in (1, 2):
        starting = trio.Event()

        async def meddle(starting=starting):
            while not starting.is_set():
                for server in three:
                    server.parts.director.wake(cup.run.id)
                await servers.store.read(lambda tx: None)

        async with trio.open_nursery() as nursery:
            nursery.start_soon(meddle)
            await cup.run.start_round()
            await until(lambda number=number: three[0].sql("SELECT count(*) FROM matches") == [(2 * number,)])
            starting.set()
        await cup.settle()
        for nicks in cup.tables():
            await cup.play(nicks)
    await servers.pass_until(
        lambda: all(client.followed.info.standings == cup.info.standings for client in cup.people.values())
    )
    keys = [line.text.key for client in cup.people.values() for line in client.lines if line.kind == "notice"]
    assert (keys.count("notice.tournament_table"), keys.count("notice.tournament_bye")) == (8, 2)
    assert three[0].sql("SELECT count(*) FROM matches") == [(4,)]


async def test_all_servers_deal_the_same_daily_puzzle(servers, clock):
    three = await servers.start(3)
    solvers = [await server.guest(f"solver{number}") for number, server in enumerate(three)]
    async with trio.open_nursery() as nursery:
        for client in solvers:
            nursery.start_soon(lambda client=client: begin(client, "sudoku", daily=True))
    rows = await servers.store.read(lambda tx: [tx.tables.load(client.table.id) for client in solvers])
    dealt = await servers.store.read(lambda tx: [tx.matches.puzzles_of(row.match) for row in rows])
    assert dealt[0] and dealt == 3 * dealt[:1]


async def test_news_and_notifications_go_out_once(servers, clock):
    heard = []
    with running_push_service() as service:
        registry = subscribing(listens=lambda news: heard.append(news.kind))
        three = await servers.start(3, registry=registry, push=Push(services=(service.origin,)))
        ada, bob = await three[0].guest("ada"), await three[1].guest("bob")
        await win_four(*await three[0].match(FOUR, ada, bob))
        senders = [Pushing(server, service) for server in three]
        phone = await senders[0].subscribe(ada)
        await senders[0].call(kind="end")
        async with trio.open_nursery() as nursery:
            for sender in senders:
                nursery.start_soon(sender.send)
        await until(lambda: "finished" in heard)
        assert (heard, len(phone.calls)) == (["begun", "finished"], 1)


async def test_a_pack_is_worked_through_on_one_server_and_another_knows_the_progress(servers):
    first, second = await servers.start(2, registry=installed())
    offer(first.settings.database, NAME, "sudoku", nearly_solved(3))
    ada = await first.guest("ada")
    await solve(table := await ada.play_pack(NAME))
    await table.rematch()
    await solve(table)
    (pack,) = await (await second.guest(token=ada.token)).packs()
    assert pack.solved == 2
