"""Ticks, keys and checkpoints, over real sockets on a mock clock."""

import pytest
import trio
from msgspec import Struct
from msgspec.structs import replace
from trio.testing import MockClock, wait_all_tasks_blocked

from spieltisch import AWAY, Match, Options, Outcome
from spieltisch.kits.arcade import RealTimeGame
from spieltisch.protocol.requests import Replay
from spieltisch.scene import Scene
from spieltisch.store import StoreError
from spieltisch.table.commands import Pause
from spieltisch_clients import connect
from spieltisch_games.paint_bombs import PaintBombs
from spieltisch_games.paint_bombs.yard import RAYS
from spieltisch_games.snake import Snake
from tests.core.server.harness import refused, until
from tests.core.server.proxy import Proxy

TICK = 0.05


class Tape(Struct, frozen=True):
    held: tuple[tuple[tuple[str, ...], ...], ...] = ()
    times: tuple[int, ...] = ()
    ballast: str = ""


class Recorder(RealTimeGame[Tape, Options]):
    """Keeps every tick's keys. `rest` changes nothing, `end` ends the match, and `heavy` makes big states."""

    id = "recorder"
    seats = (1, 3)
    keys = ("a", "b", "rest", "end", "heavy", "fault")

    def setup(self, ctx):
        return Tape()

    def tick(self, state, held, ctx):
        assert "fault" not in held[0]
        if "rest" in held[0]:
            return state
        tape = Tape((*state.held, tuple(map(tuple, held))), (*state.times, ctx.now))
        return replace(tape, ballast="x" * 400_000 * ("heavy" in held[0]))

    def bot(self, sight):
        return "b" if sight.level == "strong" else "no-such-key"

    def leave(self, state, seat, ctx):
        return state

    def outcome(self, state):
        return Outcome.won_by(0, self.seat_count) if state.held and "end" in state.held[-1][0] else None

    def scene(self, view, viewer):
        return Scene(())


@pytest.fixture
def clock():
    return MockClock()


@pytest.fixture
async def arcade(server):
    await server.start(Recorder, Snake, PaintBombs)
    return server


async def ticks(clock, count=1):
    for _ in range(count):
        # A hair more, against rounding.
        clock.jump(TICK + 1e-6)
        await wait_all_tasks_blocked(0.001)


async def begin(server, game, *nicks, **rules):
    tables = await server.match(game, *await server.guests(*nicks), **rules)
    await wait_all_tasks_blocked()
    return tables


async def stored_ticks(server):
    await server.parts.store.write(lambda db: None)
    return server.sql("SELECT count(*) - 1 FROM entries")[0][0]


def keys_of(table, seat=0):
    return [" ".join(held[seat]) for held in table.view["held"]]


async def test_a_key_counts_while_it_is_held_and_a_tap_counts_once(arcade, clock):
    [ada] = await begin(arcade, "recorder", "ada")
    await ada.hold("b")
    await ticks(clock, 2)
    await ada.hold("b", "a")
    await ada.hold("b")
    await ticks(clock, 2)
    await ada.hold()
    await ticks(clock)
    assert keys_of(ada) == ["b", "b", "b a", "b", ""]
    assert ada.view["times"] == [50, 100, 150, 200, 250]
    assert ada.state["tick"] == 50


async def test_only_a_player_holds_keys_and_only_those_of_the_game(arcade, clock):
    [ada] = await begin(arcade, "recorder", "ada")
    for key in ("c", AWAY):
        with refused("illegal"):
            await ada.hold(key)
    with refused("not_seated"):
        await (await (await arcade.guest("eve")).watch(ada.id)).hold("a")
    red, _ = await begin(arcade, "four-in-a-row", "red", "yellow")
    with refused("illegal"):
        await red.hold("a")


async def test_a_seat_without_a_connection_lets_go_and_is_away(arcade, clock):
    ada, bob = await begin(arcade, "recorder", "ada", "bob")
    await bob.hold("a")
    await ticks(clock)
    await arcade.hang_up(arcade.clients[1])
    await ticks(clock, 2)
    assert keys_of(ada, 1) == ["a", "away", "away"]


async def test_a_connection_that_falls_silent_is_away_when_its_lease_ends(arcade, clock):
    [ada] = await begin(arcade, "recorder", "ada")
    await ada.hold("a", lease=0.12)
    await ticks(clock, 3)
    await ada.hold("a", lease=1)
    await ticks(clock)
    assert keys_of(ada) == ["a", "a", "away", "a"]


async def test_ticks_are_shown_at_once_and_stored_each_second(arcade, clock):
    [ada] = await begin(arcade, "recorder", "ada")
    await ticks(clock, 19)
    assert (len(keys_of(ada)), await stored_ticks(arcade)) == (19, 0)
    await ticks(clock, 3)
    assert await stored_ticks(arcade) >= 20


async def test_a_tick_that_changes_nothing_is_neither_sent_nor_stored(arcade, clock):
    [ada] = await begin(arcade, "recorder", "ada")
    await ada.hold("rest")
    frames = len(arcade.clients[0].frames)
    await ticks(clock, 25)
    assert (len(arcade.clients[0].frames), await stored_ticks(arcade)) == (frames, 0)


async def test_the_result_is_shown_only_once_it_is_stored(arcade, clock, monkeypatch):
    def fail(*_):
        raise StoreError("the disk is full")

    [ada] = await begin(arcade, "recorder", "ada")
    await ticks(clock, 3)
    with monkeypatch.context() as disk:
        disk.setattr("spieltisch.server.tables.matches._progress", fail)
        await ada.hold("end")
        await ada.hold()
        await ticks(clock, 25)
        assert ada.outcome is None
    await ticks(clock, 20)
    assert (await ada.finished()).ranks == (1,)
    assert await stored_ticks(arcade) == 4


async def test_a_match_stands_still_when_ten_seconds_cannot_be_stored(arcade, clock, monkeypatch):
    def fail(*_):
        raise StoreError("the disk is full")

    [ada] = await begin(arcade, "recorder", "ada")
    with monkeypatch.context() as disk:
        disk.setattr("spieltisch.server.tables.matches._progress", fail)
        await ticks(clock, 230)
    assert len(keys_of(ada)) == 200
    await ticks(clock, 21)
    assert await stored_ticks(arcade) == 200
    await ticks(clock)
    assert len(keys_of(ada)) > 200


async def test_a_late_server_skips_no_tick_and_gives_up_the_time_beyond_its_backlog(arcade, clock):
    [ada] = await begin(arcade, "recorder", "ada")
    clock.jump(3)
    await ticks(clock)
    # The tick that was due, and the 0.2 seconds of backlog.
    assert len(keys_of(ada)) in (4, 5)
    await ticks(clock, 3)
    assert ada.view["times"] == list(range(50, 50 * len(keys_of(ada)) + 1, 50))
    assert len(keys_of(ada)) in (7, 8)
    figures = arcade.parts.metrics.render().decode()
    assert f"spieltisch_tick_lateness_count {len(keys_of(ada))}.0" in figures
    assert f'spieltisch_tick_lateness_bucket{{le="2.0"}} {len(keys_of(ada))}.0' not in figures


async def test_a_paused_table_does_not_tick(arcade, clock):
    [ada] = await begin(arcade, "recorder", "ada")
    await ticks(clock, 2)
    driver = arcade.parts.tables.loaded[ada.id].driver
    driver.tell(Pause(True))
    await ticks(clock, 22)
    assert (len(keys_of(ada)), await stored_ticks(arcade)) == (2, 2)
    driver.tell(Pause(False))
    await wait_all_tasks_blocked()
    await ticks(clock)
    assert ada.view["times"] == [50, 100, 150]


async def test_bots_are_asked_in_each_tick_and_one_that_fails_holds_nothing(arcade, clock):
    ada = await (await arcade.guest("ada")).open_table("recorder")
    await ada.add_bot("strong")
    await ada.add_bot("easy")
    await ada.start()
    await wait_all_tasks_blocked()
    await ticks(clock, 2)
    assert ada.view["held"] == [[[], ["b"], []]] * 2


async def test_a_fault_in_a_tick_stops_its_own_match_only(arcade, clock):
    [ada], [bob] = await begin(arcade, "recorder", "ada"), await begin(arcade, "recorder", "bob")
    await ada.hold("fault")
    await ticks(clock, 3)
    assert (ada.info.phase, len(keys_of(bob))) == ("stopped", 3)


async def test_a_served_match_with_a_departure_replays_from_its_record(arcade, clock):
    ada, bob = await begin(arcade, "recorder", "ada", "bob")
    await bob.hold("a")
    await ticks(clock, 25)
    await bob.leave()
    await ticks(clock, 2)
    await ada.hold("end")
    await ticks(clock)
    await ada.finished()
    [past] = await arcade.clients[0].past_matches()
    assert Match.replay(await arcade.clients[0].record(past.id), Recorder).view(0) == ada.view
    frames = (await arcade.clients[0].ask(Replay(past.id)))["frames"]
    assert {frame["tick"] for frame in frames} == {50}
    assert keys_of(ada, 1) == ["a"] * 25 + [""] * 3


async def test_snake_is_paused_at_its_last_checkpoint_after_a_restart(arcade, clock):
    [ada] = await begin(arcade, "snake", "ada")
    await ada.hold("up")
    await ticks(clock, 23)
    assert await stored_ticks(arcade) >= 20
    token = arcade.clients[0].token
    await arcade.start(Snake)
    table = (await arcade.guest(token=token)).table
    await wait_all_tasks_blocked()
    await ticks(clock, 2)
    assert (table.view["phase"], table.view["heading"]) == ("paused", "up")


async def distant(server, nursery, nick):
    """A client behind a proxy. It is none of the harness's, which would wait for its answers."""
    proxy = Proxy(server.port)
    url = await proxy.start(nursery)

    async def stay(task_status):
        async with connect(url, nick, reconnect=0) as client:
            task_status.started(client)
            await trio.sleep_forever()

    return proxy, await nursery.start(stay)


async def test_snake_can_be_played_with_a_round_trip_of_100_ms(arcade, clock, nursery, monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", lambda size=32: bytes(size))
    proxy, client = await distant(arcade, nursery, "ada")
    ada = await client.open_table("snake", {"level": "easy"})
    await ada.start()
    await wait_all_tasks_blocked()
    proxy.delay, seen = 0.049, None
    for _ in range(600):
        view = ada.view
        if view["rings"] == 3:
            break
        if view["body"][0] != seen:
            # It turns only once it sees the head enter the ring's row or column, so a late turn misses.
            (y, x), (ring_y, ring_x) = divmod(seen := view["body"][0], 20), divmod(view["ring"], 20)
            turn = "down" if x == ring_x else "right" if y == ring_y else view["heading"]
            nursery.start_soon(ada.hold, turn)
            await wait_all_tasks_blocked(0.001)
        await ticks(clock)
    assert (ada.view["rings"], ada.view["phase"]) == (3, "crawling")


async def test_paint_bombs_can_be_played_with_a_round_trip_of_100_ms(arcade, clock, nursery):
    proxy, client = await distant(arcade, nursery, "ada")
    ada = await client.open_table("paint-bombs")
    await (await arcade.guest("bob")).sit(ada.id)
    await ada.start()
    await wait_all_tasks_blocked()
    proxy.delay = 0.049

    async def hold(*keys, till):
        nursery.start_soon(ada.hold, *keys)
        await wait_all_tasks_blocked(0.001)
        for count in range(1, 100):
            await ticks(clock)
            if till(ada.view["painters"][0]):
                return count
        raise AssertionError(ada.view)

    await hold(till=lambda me: ada.view["time"] > 0)
    # The round trip, and the wait for the next tick.
    assert await hold("right", till=lambda me: me["along"]) <= 3
    await hold(till=lambda me: me["cell"] == me["to"])
    assert ada.view["painters"][0]["cell"] == 1
    await hold("bomb", till=lambda me: ada.view["bombs"])
    await hold("down", "left", till=lambda me: me["to"] in RAYS[0]["down"])
    await hold(till=lambda me: ada.view["splashes"])
    assert not ada.view["painters"][0]["out"]


async def test_a_stalled_client_slows_nobody_and_is_dropped_in_the_end(arcade, clock, nursery):
    proxy, client = await distant(arcade, nursery, "bob")
    ada = await (await arcade.guest("ada")).open_table("recorder")
    await client.sit(ada.id)
    await ada.start()
    await ada.hold("heavy")
    proxy.stalled = True
    for count in range(1, 61):
        await ticks(clock)
        await until(lambda count=count: len(keys_of(ada)) == count)
        if keys_of(ada, 1)[-1] == AWAY:
            break
    assert keys_of(ada, 1)[-1] == AWAY
    assert ada.view["times"] == list(range(50, 50 * count + 1, 50))
