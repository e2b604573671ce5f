"""Tables on several servers, while servers, the store and the bus come and go."""

from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import msgspec
import pytest
import trio

import spieltisch.server
from spieltisch.protocol import requests
from spieltisch.server.cluster.absences import EXPECTED_SECONDS
from spieltisch.server.cluster.uptime import SharedUptime
from spieltisch.server.tables import admitting
from spieltisch.server.tables.owner import PATIENCE_SECONDS
from spieltisch.store import StoreError
from spieltisch.store.scopes import OWN_TABLE, rankings_of
from tests.core.server.harness import refused, until, win_four
from tests.core.server.test_real_time import Recorder
from tests.core.server.visiting import fetch

TAKEOVER_SECONDS = 8


class Duel:
    """Ada is red and Bob yellow. Their table is the `owner`'s, to which neither is connected."""

    async def begin(self, servers, **clock):
        self.servers = servers
        self.owner, self.adas, self.bobs = await servers.start(3)
        opener, self.bob = await self.owner.guest("ada"), await self.bobs.guest("bob")
        await opener.ask(requests.Open("four-in-a-row", **clock))
        self.ada = await self.adas.guest(token=opener.token)
        await self.owner.hang_up(opener)
        self.red, self.yellow = self.ada.table, await self.bob.sit(self.ada.table.id)
        await self.red.start()
        await self.red.play("a")
        await servers.settle()
        await self.yellow.play("b")
        await servers.settle()
        return self

    @property
    def runners(self):
        return [server for server in self.servers.running if self.red.id in server.parts.tables.loaded]

    async def charged(self):
        """Ada's seconds since the start, as her next move shows."""
        await self.red.play("a")
        return self.red.state.get("now", 0) / 1000

    def hold_commits(self, release):
        async def held(commit, *work):
            await release.wait()
            return await commit(*work)

        self.owner.line.append = partial(held, self.servers.store.append)
        self.owner.line.write = partial(held, self.servers.store.write)

    async def stored_moves(self):
        stored = await self.servers.store.read(lambda tx: tx.matches.load(1))
        return [entry.input.move[0] for entry in stored.entries[1:]]


def is_working(server):
    return any(socket.working_for is not None for socket in server.running.conversations._talking)


@asynccontextmanager
async def under_way(server, client, request):
    """The server answers none of the client's pings meanwhile."""
    server.clients.remove(client)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(client.ask, request)
        await until(lambda: is_working(server))
        yield
    server.clients.append(client)


def cut_off(server):
    server.line.up = False
    server.wire.cut()


async def test_a_match_is_played_at_a_table_of_a_third_server(servers, clock):
    duel = await Duel().begin(servers)
    watched = await (await duel.adas.guest("cyd")).watch(duel.red.id)
    with refused("not_your_turn") as caught:
        await duel.yellow.play("a")
    assert caught.value.message == "It is not your turn."
    for table, move in zip([duel.red, duel.yellow] * 3, "ababa", strict=False):
        await table.my_turn()
        await table.play(move)
    await servers.settle()
    assert duel.runners == [duel.owner]
    assert (watched.outcome.ranks, watched.info.spectators) == ((1, 2), ("cyd",))


async def test_a_match_ends_and_the_next_begins_without_holding_up_all_other_writes(servers, clock):
    duel = await Duel().begin(servers)
    write, scopes = duel.owner.line.write, []
    duel.owner.line.write = lambda job, scope=None: scopes.append(scope) or write(job, scope)
    for table, move in zip([duel.red, duel.yellow] * 3, "ababa", strict=False):
        await table.my_turn()
        await table.play(move)
    await duel.red.start()
    assert scopes == [rankings_of("four-in-a-row"), OWN_TABLE]


async def test_all_for_one_server_in_a_round_of_the_loop_is_one_message(servers, clock):
    duel = await Duel().begin(servers)
    for nick in ("cyd", "dan", "eve"):
        await (await duel.adas.guest(nick)).watch(duel.red.id)
    await servers.settle()
    duel.owner.wire.sent.clear()
    await duel.red.play("a")
    assert sorted(duel.owner.wire.sent) == sorted(f"tables {one.bus.name}" for one in (duel.adas, duel.bobs))


@pytest.mark.parametrize("control", [{"seconds": 6}, {"bank": 6}])
async def test_a_killed_servers_table_goes_on_with_a_move_in_flight_and_no_clock_charged(
    servers, clock, control
):
    duel = await Duel().begin(servers, **control)
    await duel.owner.kill()
    move = requests.Play(duel.red.id, duel.red.state["prompt"], "c")
    async with under_way(duel.adas, duel.ada, move):
        await servers.pass_seconds(TAKEOVER_SECONDS)
    await servers.settle()
    assert len(duel.runners) == 1
    assert duel.yellow.history == await duel.stored_moves() == ["a", "b", "c"]
    assert duel.yellow.state.get("now", 0) < 2500


async def test_a_move_that_was_stored_but_not_answered_is_answered_once_and_not_made_again(servers, clock):
    duel = await Duel().begin(servers)
    duel.owner.wire.send = lambda topic, data: None
    move = requests.Play(duel.red.id, duel.red.state["prompt"], "c")
    duel.ada.frames.clear()
    async with under_way(duel.adas, duel.ada, move):
        await servers.settle()
        assert await duel.stored_moves() == ["a", "b", "c"]
        await duel.owner.kill()
        await servers.pass_seconds(TAKEOVER_SECONDS)
    assert [frame["type"] for frame in duel.ada.frames if "id" in frame] == ["ok"]
    assert duel.red.history == await duel.stored_moves() == ["a", "b", "c"]


async def test_another_request_in_flight_is_told_that_it_may_have_happened(servers, clock):
    duel = await Duel().begin(servers)
    await duel.owner.kill()
    with pytest.RaisesGroup(pytest.RaisesExc(check=lambda refusal: refusal.code == "table_away")):
        async with under_way(duel.adas, duel.ada, requests.Say("/draw")):
            await servers.pass_seconds(4)


async def test_whoever_comes_back_during_a_takeover_ends_up_at_their_table(servers, clock, nursery):
    duel = await Duel().begin(servers)
    await duel.owner.kill()
    tabs = []

    async def come_back():
        tabs.append(await duel.bobs.guest(token=duel.ada.token))

    nursery.start_soon(come_back)
    await until(lambda: len(duel.bobs.running.conversations) == 2)
    await servers.pass_until(lambda: tabs, TAKEOVER_SECONDS)
    assert tabs[0].table.history == ["a", "b"]


async def test_a_seat_is_found_again_though_the_store_failed_right_after_it_was_taken(servers, monkeypatch):
    def fail(*_):
        raise StoreError("away")

    first, second = await servers.start(2)
    ada, bob = await first.guest("ada"), await second.guest("bob")
    monkeypatch.setattr(admitting, "_note_visit", fail)
    table = await bob.sit((await ada.open_table("four-in-a-row")).id)
    assert [(await first.guest(token=one.token)).table.id for one in (ada, bob)] == [table.id] * 2


async def test_a_server_that_was_frozen_commits_nothing_and_then_rejoins(servers, clock):
    duel = await Duel().begin(servers)
    stale = (await duel.owner.guest(token=duel.ada.token)).table
    await servers.settle()
    cut_off(duel.owner)
    await servers.pass_seconds(TAKEOVER_SECONDS)
    await duel.red.play("c")
    duel.owner.line.up = True
    duel.owner.wire.mend()
    assert stale.history == ["a", "b"]
    with pytest.RaisesGroup(pytest.RaisesExc(check=lambda refusal: refusal.code == "late")):
        async with under_way(duel.owner, stale._client, requests.Play(stale.id, stale.state["prompt"], "d")):
            await servers.pass_seconds(3)
    await duel.yellow.play("e")
    await until(lambda: len(stale.history) == 4)
    assert stale.history == await duel.stored_moves() == ["a", "b", "c", "e"]


async def test_a_server_that_wakes_drops_the_tables_that_it_has_lost_though_nobody_moves(servers, clock):
    duel = await Duel().begin(servers)
    watched = await (await duel.owner.guest("cyd")).watch(duel.red.id)
    cut_off(duel.owner)
    await servers.pass_seconds(TAKEOVER_SECONDS)
    await duel.red.play("c")
    duel.owner.line.up = True
    duel.owner.wire.mend()
    await servers.pass_until(lambda: watched.history == ["a", "b", "c"], 4)
    assert duel.owner not in duel.runners


async def test_a_server_that_is_out_of_touch_shows_no_more_ticks(servers, clock):
    lone, _ = await servers.start(2, Recorder)
    (table,) = await lone.match("recorder", await lone.guest("ada"))
    await table.hold("a")
    cut_off(lone)
    await servers.pass_seconds(3)
    shown = table.state["now"]
    await servers.pass_seconds(2)
    assert 0 < shown == table.state["now"]


async def test_a_short_freeze_costs_no_lease_and_no_time(servers, clock):
    owner, _ = await servers.start(2)
    red, _ = await owner.match("four-in-a-row", *await owner.guests("ada", "bob"), bank=60)
    owner.line.up = False
    await servers.pass_seconds(3)
    owner.line.up = True
    await servers.pass_seconds(1)
    await red.play("a")
    assert red.id in owner.parts.tables.loaded
    assert red.state.get("now", 0) < 500


async def test_a_short_silence_of_a_players_server_is_given_back(servers, clock):
    duel = await Duel().begin(servers, bank=60)
    async with duel.owner.wire.held:
        await servers.pass_seconds(3)
    await servers.settle()
    assert await duel.charged() < 1.5


async def test_a_server_that_stops_hands_its_tables_over_at_once(servers, clock):
    duel = await Duel().begin(servers, bank=60)
    await duel.owner.stop()
    await servers.pass_seconds(1)
    assert len(duel.runners) == 1
    assert await duel.charged() < 1.5


async def test_a_server_that_stops_as_it_wakes_hands_over_the_clocks_as_they_were(servers, clock):
    duel = await Duel().begin(servers, bank=60)
    duel.owner.line.up = False
    await servers.pass_seconds(4)
    duel.owner.line.up = True
    await duel.owner.stop()
    await servers.pass_seconds(1)
    assert await duel.charged() < 1.5


async def test_while_the_store_is_away_nobody_loses_a_table_or_time(servers, clock):
    duel = await Duel().begin(servers, bank=10)
    before = await servers.store.read(lambda tx: tx.leases.of_tables([duel.red.id]))
    for server in servers.running:
        server.line.up = False
    await servers.pass_seconds(20)
    with refused("store"):
        await duel.yellow._client.say("/resign")
    for server in reversed(servers.running):
        server.line.up = True
        await servers.pass_seconds(1)
    assert await servers.store.read(lambda tx: tx.leases.of_tables([duel.red.id])) == before
    assert await duel.charged() < 2.5


async def test_a_commit_that_hangs_is_charged_to_nobody(servers, clock):
    duel, release = await Duel().begin(servers, bank=60), trio.Event()
    duel.hold_commits(release)
    async with under_way(duel.adas, duel.ada, requests.Play(duel.red.id, duel.red.state["prompt"], "c")):
        await servers.pass_seconds(3)
        release.set()
    assert duel.red.history == ["a", "b", "c"]
    assert duel.red.state.get("now", 0) < 500


async def test_while_the_bus_is_away_nobodys_time_runs_out(servers, clock):
    duel = await Duel().begin(servers, seconds=2)
    for server in servers.running:
        server.wire.cut()
    await servers.pass_seconds(EXPECTED_SECONDS + 5)
    for server in servers.running:
        server.wire.mend()
    duel.ada.frames.clear()
    await servers.pass_until(lambda: any(frame.get("reset") for frame in duel.ada.frames), 3)
    assert duel.runners == [duel.owner]
    assert await duel.charged() < 1.5
    assert await duel.stored_moves() == ["a", "b", "a"]


async def test_a_lost_frame_leaves_no_wrong_picture(servers, clock):
    duel = await Duel().begin(servers)
    watcher = await duel.bobs.guest("cyd", wants="scene")
    watched = await watcher.watch(duel.red.id)
    duel.bobs.wire.topics.discard(topic := f"tables {duel.bobs.bus.name}")
    await duel.red.play("c")
    duel.bobs.wire.topics.add(topic)
    await servers.pass_seconds(1)
    await duel.yellow.play("d")
    fresh = await (await duel.owner.guest("dan", wants="scene")).watch(duel.red.id)
    await servers.settle()
    assert watched.scene and (watched.scene, watched.history) == (fresh.scene, ["a", "b", "c", "d"])


@pytest.mark.parametrize("seconds", [0, PATIENCE_SECONDS + 8])
async def test_a_player_who_hears_late_of_the_next_match_does_not_take_it_for_over(
    servers, clock, nursery, seconds
):
    first, second = await servers.start(2)
    ada, bob = await first.guest("ada"), await second.guest("bob")
    red, yellow = await first.match("four-in-a-row", ada, bob)
    await win_four(red, yellow)
    await servers.settle()
    second.clients.remove(bob)
    offered = []

    async def wait_for_turn():
        offered.append(await yellow.my_turn())

    async with second.wire.held:
        await red.start()
        await red.play("a")
        nursery.start_soon(wait_for_turn)
        await until(lambda: offered or is_working(second))
        await servers.pass_seconds(seconds)
    await servers.pass_until(lambda: offered)
    assert offered == [list("abcdefg")]


async def test_a_move_is_answered_though_its_connection_is_taken_to_another_table_meanwhile(servers, clock):
    duel, release = await Duel().begin(servers, seconds=86_400), trio.Event()
    other = await (await duel.adas.guest("cyd")).open_table("four-in-a-row")
    duel.hold_commits(release)
    async with under_way(duel.adas, duel.ada, requests.Play(duel.red.id, duel.red.state["prompt"], "c")):
        await servers.settle()
        (person,) = (one for one in duel.adas.parts.people.known.values() if one.nick == "ada")
        await duel.adas.parts.matchmaking._looking.bring(person.id, other.id)
        release.set()
    assert (duel.ada.table.id, await duel.stored_moves()) == (other.id, ["a", "b", "c"])


async def test_a_player_whose_server_has_died_is_waited_for_but_not_for_ever(servers, clock):
    duel = await Duel().begin(servers, bank=5)
    await duel.adas.kill()
    await servers.pass_seconds(EXPECTED_SECONDS)
    assert duel.yellow.outcome is None
    await servers.pass_until(lambda: duel.yellow.outcome, 12)
    assert duel.yellow.outcome.ranks == (2, 1)


async def test_the_clock_runs_on_once_the_player_is_back(servers, clock):
    duel = await Duel().begin(servers, bank=60)
    await duel.adas.kill()
    await servers.pass_seconds(TAKEOVER_SECONDS)
    duel.red = (await duel.bobs.guest(token=duel.ada.token)).table
    await servers.pass_seconds(5)
    assert 4.9 < await duel.charged() < 6.5


async def test_a_server_that_alone_lacks_the_bus_gives_up_its_tables_and_connections(servers, clock):
    duel = await Duel().begin(servers, bank=60)
    await servers.pass_seconds(4)
    stranded = await duel.owner.guest("cyd")
    duel.owner.clients.clear()
    duel.owner.wire.cut()
    await servers.pass_until(lambda: duel.runners not in ([], [duel.owner]), 10)
    assert not stranded.connected
    await servers.pass_seconds(1)
    assert await duel.charged() < 6.5
    duel.owner.wire.mend()
    await servers.pass_seconds(5)
    assert (await duel.owner.guest(token=duel.bob.token)).table.history == ["a", "b", "a"]


async def test_a_server_that_alone_lacks_the_store_sends_its_connections_to_the_others(servers, clock):
    sick, _ = await servers.start(2)
    stranded = await sick.guest("ada")
    await servers.pass_seconds(1)
    sick.clients.clear()
    sick.line.up = False
    await servers.pass_until(lambda: not stranded.connected, TAKEOVER_SECONDS)
    assert (await fetch(sick, "/healthz"))[0] == 503
    sick.line.up = True
    await servers.pass_seconds(1)
    assert (await sick.guest(token=stranded.token)).nick == "ada"


async def test_the_time_in_which_all_servers_were_down_is_nobodys(servers, clock):
    duel = await Duel().begin(servers, bank=60)
    await servers.pass_seconds(10)
    for server in servers.running:
        await server.kill()
    clock.jump(3600)
    (new,) = await servers.start(1)
    await servers.pass_seconds(TAKEOVER_SECONDS)
    await new.guest(token=duel.bob.token)
    duel.red = (await new.guest(token=duel.ada.token)).table
    assert 8.5 < await duel.charged() < 11.5


async def test_a_match_that_began_after_the_last_heartbeat_of_all_goes_on(servers, clock):
    (old,) = await servers.start(1)
    ada, bob = await old.guests("ada", "bob")
    clock.jump(0.4)
    await old.match("four-in-a-row", ada, bob, bank=60)
    await old.kill()
    (new,) = await servers.start(1)
    await servers.pass_seconds(TAKEOVER_SECONDS)
    red = (await new.guest(token=ada.token)).table
    await red.play("a")
    assert red.history == ["a"] and 0 <= red.state.get("now", 0) < 1000


async def test_an_unloaded_table_is_nobodys_and_its_time_runs_out_on_any_server(servers, clock):
    first, second = await servers.start(2, unload_after=1)
    players = await first.guests("ada", "bob")
    red, yellow = await first.match("four-in-a-row", *players, bank=20)
    await red.play("a")
    await yellow.play("b")
    for player in players:
        await first.hang_up(player)
    await servers.pass_until(lambda: not first.parts.tables.loaded)
    assert await servers.store.read(lambda tx: tx.leases.of_tables([red.id])) == {}
    await first.kill()
    await servers.pass_until(lambda: second.sql("SELECT rank FROM results ORDER BY seat") == [(2,), (1,)], 20)


async def test_a_rooms_game_outlasts_its_server(servers, clock):
    first, second = await servers.start(2)
    ada, bob = await first.guest("ada"), await second.guest("bob")
    await ada.say("/g hangman")
    await first.kill()
    await servers.pass_seconds(TAKEOVER_SECONDS)
    await bob.say("/g e")
    assert [table.row.players[1].nick for table in second.parts.tables.loaded.values()] == ["bob"]


async def test_a_second_tab_on_another_server_goes_along_and_follows_the_own_tables(servers, clock):
    first, second = await servers.start(2)
    ada, bob = await first.guests("ada", "bob")
    undecided = await second.guest(token=ada.token)
    elsewhere = await second.guest(token=ada.token, table="")
    await elsewhere.ask(requests.Follow(("mine",)))
    red, yellow = await first.match("four-in-a-row", ada, bob)
    await win_four(red, yellow)
    await servers.settle()
    assert (undecided.table.outcome, elsewhere.table) == (red.outcome, None)
    turns = [frame["table"].get("my_turn") for frame in elsewhere.frames if frame["type"] == "my_table"]
    assert turns.count(True) >= 4


async def test_all_table_work_is_offered_to_the_others_and_its_types_can_travel(servers):
    (server,) = await servers.start(1)
    procedures = server.parts.tables.procedures.values()
    sources = Path(spieltisch.server.__file__).parent.rglob("*.py")
    assert len(procedures) == sum(source.read_text().count("@table_work") for source in sources)
    for procedure in procedures:
        assert msgspec.msgpack.Decoder(procedure.arguments) and procedure.result


async def test_time_that_a_server_skips_to_catch_up_with_the_others_is_given_back(clock):
    uptime = SharedUptime(None, 0)
    clock.jump(1.5)
    assert uptime.confirm(0, asked_at=trio.current_time() - 1.5) == 0
    assert (uptime.confirm(1500, asked_at=trio.current_time()), uptime.now()) == (1500, 1500)
    clock.jump(0.5)
    assert uptime.confirm(2010, asked_at=trio.current_time()) == 0
