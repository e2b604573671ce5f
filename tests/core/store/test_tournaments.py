import pytest
from msgspec.structs import replace

from spieltisch.seating import SeatedRound
from spieltisch.store.people import FORGOTTEN
from spieltisch.store.tournaments import Excerpt
from spieltisch.tournament.state import Note, Pairing, Player, TableResult, Tournament
from spieltisch.tournament.terms import Terms


@pytest.fixture
def cup(tx, people):
    """Ada organises it, and Bob, Cyd and a bot play."""
    players = Player(1, "Bob", people[1]), Player(2, "Cyd", people[2]), Player(3, "Bot 1", bot="easy")
    tournament = Tournament("cup", Terms("skat", "series"), b"key", (3, 4), people[0], players=players)
    tx.tournaments.save(tournament)
    return tournament


def change(tx, tournament_id, **fields):
    before = tx.tournaments.load(tournament_id)
    tx.tournaments.save(after := replace(before, **fields), before)
    return after


def test_a_tournament_comes_back_as_it_was_saved(tx, cup):
    assert tx.tournaments.load("cup") == cup and tx.tournaments.load("other") is None
    result = TableResult((1, 2, 2), (1.5, -3, -3), (1,))
    changed = change(
        tx,
        "cup",
        players=(replace(cup.players[0], out="no_show"), cup.players[2]),
        pairings=(Pairing(1, 1, (1, 0, 3), "over", "t", 7, result), Pairing(1, 2, (2,), "bye")),
        plan=(SeatedRound(((1, -1, 3),), (2,)),),
        notes=(Note(5, "lot", {"round": 1}, (1,)),),
        due=9,
    )
    assert tx.tournaments.load("cup") == changed
    changed = change(tx, "cup", pairings=(replace(changed.pairings[0], corrected=True), changed.pairings[1]))
    assert tx.tournaments.load("cup") == changed
    tx.tournaments.delete("cup")
    assert tx.tournaments.load("cup") is None


def test_an_excerpt_is_loaded_and_saved_without_the_rest(tx, cup):
    pairings = Pairing(1, 1, (1, 2)), Pairing(2, 1, (3, 0, 1)), Pairing(2, 2, (2,), "bye")
    whole = change(tx, "cup", pairings=pairings)
    assert tx.tournaments.load("cup", Excerpt(2)) == replace(whole, pairings=pairings[1:])
    table = tx.tournaments.load("cup", Excerpt(2, 1))
    assert table == replace(whole, pairings=pairings[1:2], players=cup.players[::2])
    assert tx.tournaments.load("cup", Excerpt(3, 1)) == replace(whole, pairings=(), players=())

    def void(before):
        gone = before.with_players(replace(cup.players[0], out="no_show"))
        return gone.with_pairings([replace(pairings[1], state="void")])

    tx.tournaments.save(void(table), table)
    assert tx.tournaments.load("cup") == void(whole)


def test_players_have_their_nick_of_today_and_a_banned_one_is_out(tx, cup, people):
    tx.people.rename(people[1], "Rob", "rob")
    tx.people.set_banned(people[2], True)
    assert [(one.nick, one.out) for one in tx.tournaments.load("cup").players] == [
        ("Rob", None), ("Cyd", "removed"), ("Bot 1", None),
    ]  # fmt: skip


@pytest.mark.parametrize("who", [0, 1], ids=["organiser", "player"])
def test_a_deleted_account_leaves_no_nick_and_makes_its_tournament_due(tx, cup, people, who):
    tx.people.delete(people[who])
    left = replace(cup, organiser=None) if who == 0 else cup.with_players(Player(1, FORGOTTEN, out="left"))
    assert tx.tournaments.load("cup") == replace(left, due=0)
    assert tx.tournaments.due(0, 0) == ["cup"]


def test_a_tournament_is_due_by_uptime_or_by_the_time_of_day(tx, cup):
    assert tx.tournaments.due(10**9, 10**12) == []
    change(tx, "cup", due=500, starts=1000)
    assert [tx.tournaments.due(*when) for when in ((499, 999), (500, 0), (0, 1000), (500, 1000))] == [
        [],
        *[["cup"]] * 3,
    ]


def test_lists_have_the_unfinished_first_and_then_the_newest(tx, cup, people):
    ada, bob, _, dan = people
    tx.tournaments.save(replace(cup, id="done", phase="over"))
    tx.tournaments.save(replace(cup, id="hidden", terms=replace(cup.terms, listed=False), players=()))
    tx.tournaments.save(replace(cup, id="dans", organiser=dan, players=()))

    def ids(found):
        return [one.tournament.id for one in found]

    assert ids(tx.tournaments.of_person(ada, 9)) == ["hidden", "cup", "done"]
    assert ids(tx.tournaments.listed(dan, 9)) == ["cup", "done"] and ids(tx.tournaments.listed(bob, 9)) == [
        "dans"
    ]
    assert [one[1:] for one in tx.tournaments.of_person(bob, 1)] == [("Ada", 3, True)]
    assert tx.tournaments.unfinished_of(ada) == ["hidden", "cup"]


def test_only_the_running_round_of_a_duplicate_is_sealed(tx, cup):
    pairings = Pairing(1, 1, (1,), match=4), Pairing(2, 1, (1,), "over", match=5), Pairing(2, 2, (2,))
    change(tx, "cup", phase="playing", round=2, pairings=pairings)
    assert tx.tournaments.sealed_matches() == set()
    change(tx, "cup", terms=replace(cup.terms, duplicate=True))
    assert tx.tournaments.sealed_matches() == {5}
    change(tx, "cup", phase="break")
    assert tx.tournaments.sealed_matches() == set()


def test_only_a_tournament_that_nobody_will_start_expires(tx, cup):
    tx.tournaments.save(replace(cup, id="timed", starts=5))
    tx.tournaments.save(replace(cup, id="begun", phase="break"))
    tx.tournaments.delete_unstarted(60)
    assert tx.tournaments.load("cup")
    tx.tournaments.delete_unstarted(-1)
    assert [name for name in ("cup", "timed", "begun") if tx.tournaments.load(name)] == ["timed", "begun"]
