import pytest
import trio

from spieltisch.store import LeaseLost, StoreError
from spieltisch.store.leases import Lease
from spieltisch.store.matches import Progress
from spieltisch.store.opening import open_blocking
from spieltisch.urls import SecretUrl
from tests.core.store.test_matches import HEADER


@pytest.fixture
def leases(tx):
    """The servers a and b have beaten at 1000, and are alive until 6000."""
    tx.matches.set_uptime(1000)
    tx.leases.beat("a", 5000, on_bus=True)
    tx.leases.beat("b", 5000, on_bus=False)
    return tx.leases


def outlive_a(tx):
    tx.matches.set_uptime(6000)
    tx.leases.beat("b", 5000, on_bus=True)


def test_an_installation_keeps_its_id(tx):
    assert len(first := tx.leases.installation()) == 16
    assert tx.leases.installation() == first


def test_a_server_is_alive_until_the_uptime_has_passed_its_beat_by_so_long(tx, leases):
    tx.matches.set_uptime(5999)
    assert leases.servers() == {"a": True, "b": False}
    outlive_a(tx)
    assert leases.servers() == {"b": True}
    leases.beat("a", 5000, on_bus=False)
    assert leases.servers() == {"a": False, "b": True}


def test_a_table_has_one_lease_until_that_lapses_and_the_next_has_a_higher_number(tx, leases):
    first = leases.take("t", "a")
    assert leases.take("t", "b") is None
    assert (leases.of_tables(["t", "u"]), leases.lapsed(9)) == ({"t": Lease(first, "a", None)}, [])
    outlive_a(tx)
    assert (leases.of_tables(["t"]), leases.lapsed(9)) == ({"t": Lease(first, "a", 1000)}, ["t"])
    assert leases.is_held(first)
    second = leases.take("t", "b")
    assert second > first
    assert (leases.is_held(first), leases.held_by("a"), leases.held_by("b")) == (False, set(), {second})


def test_a_server_that_is_not_alive_takes_nothing_and_disturbs_nothing(tx, leases):
    own = leases.take("t", "a")
    outlive_a(tx)
    assert [leases.take("t", "a"), leases.take("u", "a"), leases.take("t", "stranger")] == [None] * 3
    assert leases.is_held(own)


def test_no_number_is_given_twice_and_releasing_an_old_one_does_nothing(leases):
    first = leases.take("t", "a")
    second = leases.take("t", "a")
    leases.release([first])
    assert leases.held_by("a") == {second}
    leases.release([second])
    assert first < second < leases.take("t", "b")


def test_a_last_beat_lets_the_leases_lapse_at_once(leases):
    leases.take("t", "a")
    leases.beat("a", 0, on_bus=True)
    assert leases.take("t", "b")


def test_a_dead_server_is_forgotten_only_once_it_holds_nothing(tx, leases):
    leases.take("t", "a")
    outlive_a(tx)
    leases.forget_servers()
    assert leases.lapsed(9) == ["t"]
    leases.forget_servers(every=True)
    assert (leases.servers(), leases.of_tables(["t"])) == ({}, {})


async def test_a_move_under_a_lost_lease_fails_alone(back_end):
    def prepare(tx):
        tx.leases.beat("a", 5000, on_bus=True)
        lost, _, kept = (tx.leases.take(table, "a") for table in "ttu")
        return [
            (tx.matches.create(table, HEADER, b"key", rated=False, boards=None), lease)
            for table, lease in (("t", lost), ("u", kept))
        ]

    async def move(match, lease):
        try:
            await store.append(Progress(match, 0, [b"entry"], b"snapshot", b"clock", None, (0,), lease=lease))
        except LeaseLost:
            refused.append(match)

    async with back_end.open_store() as store:
        moves, refused = await store.write_urgently(prepare), []
        async with trio.open_nursery() as nursery:
            for match, lease in moves:
                nursery.start_soon(move, match, lease)
        stored = await store.read(lambda tx: [tx.matches.turns_of(match) for match, _ in moves])
    assert (refused, stored) == ([moves[0][0]], [None, ((0,), b"clock")])


def test_a_lease_is_not_taken_while_a_move_under_it_waits_for_its_commit(postgres_url):
    with open_blocking(SecretUrl(postgres_url)) as mover, open_blocking(SecretUrl(postgres_url)) as taker:
        with taker.write() as tx:
            tx.leases.beat("a", 5000, on_bus=True)
            lease = tx.leases.take("t", "a")
            match = tx.matches.create("t", HEADER, b"key", rated=False, boards=None)
        mover.begin()
        mover.matches.append(Progress(match, 0, [b"entry"], b"snapshot", b"clock", None, lease=lease))
        taker.connection.script("SET lock_timeout = 20")
        with pytest.raises(StoreError, match="lock"), taker.write() as tx:
            tx.leases.take("t", "a")
