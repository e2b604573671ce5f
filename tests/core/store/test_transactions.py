import pytest
import trio

from spieltisch.referee.inputs import Header, Input
from spieltisch.referee.storage import StoredInput, pack
from spieltisch.store.matches import Progress


def create(tx):
    return tx.matches.create("t", Header("race", 1, {}, 2), b"", rated=False, boards=None)


def progress(match, number, *move_ids):
    entries = [pack(StoredInput(Input("move"), move_id)) for move_id in move_ids]
    return Progress(match, number, entries, pack(move_ids[-1]), b"clock", None)


def stored(match):
    def read(tx):
        found = tx.matches.load(match)
        return "".join(entry.move_id for entry in found.entries), found.snapshot

    return read


async def test_what_is_written_is_read_at_once_and_after_reopening(back_end):
    async with back_end.open_store() as store:
        ada = await store.write(lambda tx: tx.people.add("Ada", "ada"))
        assert await store.read(lambda tx: tx.people.by_id(ada.id)) == ada
    with back_end.open_blocking() as blocking:
        assert blocking.people.by_id(ada.id) == ada


async def test_a_job_that_raises_leaves_nothing_and_spares_those_beside_it(back_end):
    async def write(name):
        def job(tx):
            tx.house_rules.put(name, "")
            return 1 / (name != "b")

        if name == "b":
            with pytest.raises(ZeroDivisionError):
                await store.write(job)
        else:
            await store.write(job)

    async with back_end.open_store() as store:
        async with trio.open_nursery() as nursery:
            for name in "abc":
                nursery.start_soon(write, name)
        assert await store.read(lambda tx: tx.house_rules.every()) == {"a": "", "c": ""}


async def test_writes_run_in_the_order_of_their_calls_and_each_sees_the_one_before(back_end):
    called = []

    async def write(letter):
        called.append(letter)
        await store.write(lambda tx: tx.house_rules.put("x", tx.house_rules.every().get("x", "") + letter))

    async with back_end.open_store() as store:
        async with trio.open_nursery() as nursery:
            for letter in "abcdefghijklmnop":
                nursery.start_soon(write, letter)
        assert await store.read(lambda tx: tx.house_rules.every()) == {"x": "".join(called)}


async def test_whoever_is_cancelled_still_learns_that_it_was_stored(back_end):
    async with back_end.open_store() as store:
        with trio.CancelScope() as scope:
            scope.cancel()
            await store.write(lambda tx: tx.house_rules.put("a", "b"))
        assert not scope.cancelled_caught
        assert await store.read(lambda tx: tx.house_rules.every()) == {"a": "b"}


async def test_a_read_sees_one_moment(back_end):
    def read(tx):
        before = tx.house_rules.every()
        with back_end.open_blocking() as other, other.write() as theirs:
            theirs.house_rules.put("a", "b")
        return before, tx.house_rules.every()

    async with back_end.open_store() as store:
        assert await store.read(read) == ({}, {})
        assert await store.read(lambda tx: tx.house_rules.every()) == {"a": "b"}


def test_a_commands_write_is_seen_whole_or_not_at_all(back_end):
    with back_end.open_blocking() as store, back_end.open_blocking() as other:
        with pytest.raises(KeyboardInterrupt), store.write() as tx:
            tx.house_rules.put("undone", "")
            raise KeyboardInterrupt
        with store.write() as tx:
            tx.house_rules.put("kept", "")
            assert other.house_rules.every() == {}
        assert other.house_rules.every() == {"kept": ""}


async def test_a_commit_may_repeat_the_entries_of_an_earlier_one(back_end):
    async with back_end.open_store() as store:
        match = await store.write(create)
        await store.append(progress(match, 0, "a", "b"))
        await store.append(progress(match, 1, "B", "c"))
        assert await store.read(stored(match)) == ("aBc", "c")
        await store.write(lambda tx: tx.matches.append(progress(match, 3, "d"), progress(match, 3, "D", "e")))
        assert await store.read(stored(match)) == ("aBcDe", "e")


async def test_of_many_moves_at_once_only_that_of_a_discarded_match_fails(back_end):
    failed = []

    async def append(match):
        try:
            await store.append(progress(match, 0, "a", str(match)))
        except Exception:
            failed.append(match)

    async with back_end.open_store() as store:
        gone, *others = await store.write(lambda tx: [create(tx) for _ in range(50)])
        await store.write(lambda tx: tx.matches.discard(gone))
        async with trio.open_nursery() as nursery:
            for match in (gone, *others):
                nursery.start_soon(append, match)
        assert failed == [gone]
        assert [await store.read(stored(one)) for one in others] == [(f"a{one}", str(one)) for one in others]
