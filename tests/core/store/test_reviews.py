"""Reviews, which wait in the store for any server."""

import pytest

from spieltisch.referee.inputs import Header
from spieltisch.store.reviews import ReviewRow


@pytest.fixture
def match(tx):
    return tx.matches.create("t", Header("race", 1, {}, 2), b"key", rated=False, boards=None)


def test_reviews_take_turns_by_the_time_at_which_they_are_due(tx, people, match):
    tx.reviews.ask(match, 0, people[0], 100.5)
    tx.reviews.ask(match, 1, people[1], 101)
    assert (tx.reviews.next_due(100), tx.reviews.next_due(200)) == (None, ReviewRow(match, 0))
    tx.reviews.save(begun := ReviewRow(match, 0, "running", 3, 9, b"abc"), 150)
    assert tx.reviews.next_due(200) == ReviewRow(match, 1)
    tx.reviews.save(ReviewRow(match, 1, "done"), 150)
    assert (tx.reviews.next_due(149), tx.reviews.next_due(150)) == (None, begun)


def test_asking_again_and_a_slower_server_lose_nothing(tx, people, match):
    tx.reviews.ask(match, 0, people[0], 100)
    tx.reviews.save(begun := ReviewRow(match, 0, "running", 3, 9, b"abc"), 100)
    tx.reviews.ask(match, 0, people[1], 110)
    tx.reviews.save(ReviewRow(match, 0, "failed", 2, 9, b"ab"), 120)
    assert tx.reviews.get(match, 0) == begun
    tx.reviews.save(done := begun._replace(phase="done", judged=9), 130)
    tx.reviews.save(done._replace(phase="running"), 140)
    assert (tx.reviews.get(match, 0), tx.reviews.get(match, 1)) == (done, None)
    assert [tx.reviews.count_asked(people[0], 99), tx.reviews.count_asked(people[0], 100)] == [1, 0]
    assert tx.reviews.count_asked(people[1], 0) == 0


def test_a_failed_review_goes_on_where_it_stopped(tx, people, match):
    tx.reviews.ask(match, 0, people[0], 100)
    tx.reviews.save(failed := ReviewRow(match, 0, "failed", 3, 9, b"abc"), 500)
    tx.reviews.ask(match, 0, people[0], 200)
    assert tx.reviews.next_due(200) == failed._replace(phase="running")


def test_a_review_goes_with_its_match(tx, people, match):
    tx.reviews.ask(match, 0, people[0], 100)
    tx.matches.discard(match)
    assert tx.reviews.get(match, 0) is None
