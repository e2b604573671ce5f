"""The tables of a person, a slow table's chat, and seeks."""

from msgspec.structs import replace

from spieltisch.store.seeks import SeekRow
from spieltisch.store.tables import Chair, TableRow


def table(name, host, **fields):
    return TableRow(name, "race", {}, Chair("host", host), **fields)


def ids(rows):
    return [row.id for row in rows]


def test_a_person_has_the_tables_that_they_host_sit_at_or_are_invited_to(tx, people):
    ada, bob, *_ = people
    chair = (Chair("Ada", ada),)
    tx.tables.save(table("c", ada))
    tx.tables.save(seated := table("a", bob, seats=chair, players=chair))
    tx.tables.save(table("b", bob, invited=chair))
    tx.tables.save(table("d", bob))
    assert ids(tx.tables.of_person(ada)) == ["c", "a", "b"]
    tx.tables.save(replace(seated, seats=()))
    tx.tables.delete("c")
    assert (ids(tx.tables.of_person(ada)), sorted(ids(tx.tables.naming(ada)))) == (["b"], ["a", "b"])


def test_only_open_slow_tables_without_a_match_await_players(tx, people):
    slow = table("a", people[0], seconds=86_400)
    for change in ({}, {"id": "b"}, {"id": "c", "seconds": 60}, {"id": "d", "access": "link"}):
        tx.tables.save(replace(slow, **change))
    assert (ids(tx.tables.awaiting_players(9)), ids(tx.tables.awaiting_players(1))) == (["b", "a"], ["b"])
    tx.tables.save(replace(slow, matches=1))
    assert ids(tx.tables.awaiting_players(9)) == ["b"]


def test_a_table_keeps_its_latest_lines(tx, people):
    ada, bob, *_ = people
    for name in "ab":
        tx.tables.save(table(name, ada))
        for speaker, line in ((ada, b"1"), (bob, b"2"), (ada, b"3")):
            tx.table_chat.add(name, speaker, line, kept=2)
    tx.tables.delete("b")
    assert (tx.table_chat.of_table("a", ada), tx.table_chat.of_table("b", ada)) == (
        [(bob, b"2"), (ada, b"3")],
        [],
    )


def test_a_seek_is_stored_once_and_can_be_claimed_once(tx, people):
    ada, bob, *_ = people
    first, second = SeekRow(bob, "race", "quick", 1500, 1), SeekRow(ada, "race", "quick", 1400, 2)
    daily = first._replace(pace="daily")
    for seek in (second, first, first._replace(since=9), daily):
        tx.seeks.add(seek)
    assert tx.seeks.of_kind("race", "quick", 9) == [first, second]
    assert sorted(tx.seeks.counts()) == [("race", "daily", 1), ("race", "quick", 2)]
    assert [tx.seeks.remove(ada, "race", "quick") for _ in range(2)] == [True, False]
    assert sorted(tx.seeks.of_person(bob)) == [daily, first]
