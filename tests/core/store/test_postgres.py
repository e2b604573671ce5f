"""What only PostgreSQL has: several servers, and a network between them and the database."""

import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
import trio

from spieltisch.store import OutcomeUnknown, StoreError
from spieltisch.store.opening import open_blocking, open_store, read_database
from spieltisch.store.postgres import connection, migrating
from spieltisch.store.scopes import DEALS, HEARTBEATS, OWN_TABLE, rankings_of
from spieltisch.urls import SecretUrl
from tests.core.server.harness import until
from tests.core.store.direct import run_sql
from tests.core.store.test_transactions import create, progress, stored

LOCKS = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND database ="
SKAT = rankings_of("skat")


@pytest.fixture
def url(postgres_url):
    return SecretUrl(postgres_url)


def count_up(tx):
    tx.house_rules.put("count", str(count(tx) + 1))


def count(tx):
    return int(tx.house_rules.every().get("count", 0))


async def succeeds(job, *arguments):
    try:
        await job(*arguments)
    except StoreError:
        return False
    return True


@pytest.mark.parametrize(
    "scopes",
    [(None, None), (DEALS, DEALS), (None, OWN_TABLE), (DEALS | SKAT, SKAT | HEARTBEATS)],
    ids=["no scopes", "the same", "one has none", "overlapping"],
)
async def test_writes_of_several_servers_that_may_share_something_each_run_as_if_alone(url, scopes):
    async def work(store, scope):
        for _ in range(10):
            await store.write(count_up, scope)

    async with open_store(url) as one, open_store(url) as other:
        async with trio.open_nursery() as nursery:
            for store, scope in [*zip((one, other), scopes, strict=True)] * 3:
                nursery.start_soon(work, store, scope)
        assert await one.read(count) == 60


async def test_groups_that_name_their_scopes_in_opposite_orders_do_not_deadlock(url):
    async with open_store(url) as one, open_store(url) as other:
        for _ in range(20):
            async with trio.open_nursery() as nursery:
                for store, scopes in ((one, (DEALS, SKAT, HEARTBEATS)), (other, (HEARTBEATS, SKAT, DEALS))):
                    for scope in scopes:
                        nursery.start_soon(store.write, count_up if scope == SKAT else count, scope)
        assert await one.read(count) == 40


@pytest.mark.parametrize("scopes", [(OWN_TABLE, OWN_TABLE), (SKAT, rankings_of("reversi") | DEALS)])
async def test_writes_whose_scopes_share_nothing_run_side_by_side(url, scopes):
    both_under_way = threading.Barrier(2, timeout=30)

    def meet(name, tx):
        both_under_way.wait()
        tx.house_rules.put(name, "")

    async with open_store(url) as one, open_store(url) as other:
        async with trio.open_nursery() as nursery:
            for store, name, scope in zip((one, other), "ab", scopes, strict=True):
                nursery.start_soon(store.write, partial(meet, name), scope)
        assert await one.read(lambda tx: tx.house_rules.every()) == {"a": "", "b": ""}


async def test_a_server_that_hangs_in_a_write_holds_up_no_move_and_loses_its_turn(url):
    hanging, thawed, order = threading.Event(), threading.Event(), []

    def hang(tx):
        count_up(tx)
        hanging.set()
        thawed.wait(60)
        count_up(tx)

    async def attempt(name, job, *arguments):
        order.append((name, await succeeds(job, *arguments)))

    async with open_store(url) as frozen, open_store(url) as other:
        match = await other.write(create)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(attempt, "frozen", frozen.write, hang)
            await until(hanging.is_set)
            nursery.start_soon(attempt, "write", other.write, count_up)
            await trio.testing.wait_all_tasks_blocked()
            await attempt("move", other.append, progress(match, 0, "a"))
            await until(lambda: len(order) == 2)
            thawed.set()
        assert order == [("move", True), ("write", True), ("frozen", False)]
        assert await frozen.write(count) == 1


async def test_a_write_sees_the_moves_that_were_given_before_it(url):
    async with open_store(url) as store, trio.open_nursery() as nursery:
        match = await store.write(create)
        nursery.start_soon(store.append, progress(match, 0, "a"))
        await trio.testing.wait_all_tasks_blocked()
        assert await store.write(stored(match)) == ("a", "a")


async def test_a_statement_that_is_refused_spoils_no_other_job(url):
    def twice(tx):
        tx.people.add("Ada", "ada")
        tx.people.add("Ada", "ada")

    def hushed(tx):
        with pytest.raises(StoreError):
            twice(tx)

    done = {}

    async def attempt(number, run, job):
        done[number] = await succeeds(run, job)

    async with open_store(url) as store:
        writes = [(store.write, job) for job in (count_up, twice, count_up, hushed, count_up)]
        reads = [(store.read, job) for job in (count, count_up, count)]
        async with trio.open_nursery() as nursery:
            for number, (run, job) in enumerate(writes + reads):
                nursery.start_soon(attempt, number, run, job)
        assert {number for number in done if not done[number]} == {1, 3, 6}
        assert await store.read(lambda tx: (count(tx), tx.people.by_nick("ada"))) == (3, None)


async def test_the_answer_to_a_commit_may_be_lost(cable):
    async with open_store(cable.url) as store:
        match, kept = await store.write(create), 0
        for arrives in ("at once", "never", "late", "never"):
            cable.at_commit = arrives
            assert await succeeds(store.write, count_up) == (arrives != "never")
            cable.at_commit = arrives
            assert await succeeds(store.append, progress(match, kept, "a")) == (arrives != "never")
            kept += arrives != "never"
            assert (await store.read(count), await store.read(stored(match))) == (kept, ("a" * kept, "a"))
    with open_blocking(cable.url) as command:
        cable.at_commit = "late"
        with command.write() as tx:
            count_up(tx)
        assert (cable.at_commit, count(command)) == (None, 3)


async def test_a_job_in_doubt_waits_for_the_database_while_later_ones_are_refused(cable):
    async with open_store(cable.url) as store:
        cable.at_commit, cable.stays_down = "at once", True
        async with trio.open_nursery() as nursery:
            nursery.start_soon(store.write, count_up)
            await until(lambda: not cable.up)
            assert not await succeeds(store.write, count_up) and not await succeeds(store.read, count)
            assert nursery.child_tasks
            cable.up = True
        assert await store.write(count) == 1


async def test_a_job_in_doubt_does_not_keep_a_server_from_stopping(cable):
    async def write(store):
        with pytest.raises(OutcomeUnknown, match="may or may not be stored"):
            await store.write(count_up)

    with trio.CancelScope() as server:
        async with open_store(cable.url) as store, trio.open_nursery() as nursery:
            cable.at_commit, cable.stays_down = "never", True
            nursery.start_soon(write, store)
            await until(lambda: not cable.up)
            server.cancel()


async def test_a_database_that_is_frozen_is_given_up(cable, monkeypatch):
    async with open_store(cable.url) as store:
        with monkeypatch.context() as patched:
            patched.setattr(connection, "ANSWER_SECONDS", 0.1)
            cable.silent = True
            with pytest.raises(StoreError, match="timeout"):
                await store.write(count_up)
        cable.silent = False
        for _ in range(100):
            if await succeeds(store.write, count_up):
                break
            await trio.sleep(0.2)
        assert await store.read(count) == 1


async def test_jobs_fail_while_the_database_is_away_and_go_on_after_its_crash(postgres, url):
    async with open_store(url) as store:
        match = await store.write(create)
        jobs = (store.read, count), (store.write, count_up), (store.append, progress(match, 0, "a"))
        postgres.kill()
        try:
            for run, job in jobs:
                with pytest.raises(
                    StoreError, match=r"cannot open the database postgresql://spieltisch:\*\*\*@"
                ):
                    await run(job)
        finally:
            postgres.start()
        assert [await succeeds(*job) for job in jobs] == [True] * 3
        postgres.restart()
        assert [await succeeds(*job) for job in jobs] == [True] * 3
        assert await store.read(count) == 2


async def test_a_server_without_a_bus_shares_its_database_with_none(url):
    async with open_store(url, alone=True):
        with pytest.raises(StoreError, match=r"another server is running.*--bus"):
            async with open_store(url):
                pass
    async with open_store(url):
        with pytest.raises(StoreError, match="another server is running"):
            async with open_store(url, alone=True):
                pass


def test_migrations_run_once_however_many_start(postgres):
    url, together = SecretUrl(postgres.database()), threading.Barrier(3)

    def start(_):
        together.wait()
        with open_blocking(url) as db, db.write() as tx:
            count_up(tx)

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(start, range(3)))
    assert run_sql(url, "SELECT ms, value FROM uptime, house_rules") == [(0, "3")]


async def test_a_migration_waits_for_older_servers_and_then_shuts_them_out(url, tmp_path, monkeypatch):
    (later := tmp_path / "later.sql").write_text("CREATE TABLE later (a bigint)")
    newer = migrating.MIGRATIONS | {"999-later.sql": later}
    with monkeypatch.context() as patched:
        async with open_store(url):
            patched.setattr(migrating, "MIGRATIONS", newer)
            with pytest.raises(StoreError, match="an older server is running"), open_blocking(url):
                pass
        with pytest.raises(StoreError, match="of an older Spieltisch"), read_database(url):
            pass
        await until(
            lambda: not run_sql(url, f"{LOCKS} (SELECT oid FROM pg_database WHERE datname = ?)", url.name)
        )
        with open_blocking(url):
            assert run_sql(url, "SELECT * FROM later") == []
    with pytest.raises(StoreError, match="a newer Spieltisch"):
        async with open_store(url):
            pass


def test_a_database_that_is_not_ours_is_left_alone(postgres):
    url = SecretUrl(postgres.database())
    with pytest.raises(StoreError, match="is empty"), open_blocking(url, create=False):
        pass
    run_sql(url, "CREATE TABLE invoices (a bigint)")
    with pytest.raises(StoreError, match="not a Spieltisch database"), open_blocking(url):
        pass


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("spieltisch:{}@127.0.0.1:{port}/postgres", "authentication failed"),
        ("127.0.0.1:{port}/postgres?user=spieltisch&password={}", "authentication failed"),
        ("spieltisch:{}%zz@127.0.0.1:{port}/postgres", "percent-encoded"),
        ("spieltisch:{}@[::1/postgres", "IPv6"),
    ],
)
def test_no_traceback_shows_a_password(postgres, address, cause):
    secret = "sesame"
    url = SecretUrl("postgresql://" + address.format(secret, port=postgres.port))
    with pytest.raises(StoreError, match=cause) as caught, open_blocking(url):
        pass
    assert secret not in "".join(traceback.format_exception(caught.value))
