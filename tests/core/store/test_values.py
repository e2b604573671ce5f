"""Values on which databases tend to differ."""

import pytest

from spieltisch.api.outcome import Outcome
from spieltisch.referee.inputs import Header
from spieltisch.store.packs import PuzzleRow
from spieltisch.store.rankings import RatingRow
from spieltisch.store.sql import results
from spieltisch.store.tables import Chair

TEXTS = ["", "\0", "\0a", "\1", "\1\1", "\1\2", " a", '"{a,b}"', "%?$1\\", "B", "NULL", "_", "a", "ä", "😀"]


def finish(tx, *scores):
    match = tx.matches.create("t", Header("race", 1, {}, len(scores)), b"", rated=False, boards=None)
    for seat in range(len(scores)):
        tx.results.seat(match, seat, Chair("Kim", bot="easy"))
    tx.results.settle(match, Outcome((1,) * len(scores), scores))
    return match


def test_any_text_is_kept_as_it_is_and_sorted_by_its_bytes(tx):
    for text in reversed(TEXTS):
        tx.house_rules.put(text, text)
    assert list(tx.house_rules.every().items()) == [(text, text) for text in TEXTS]


def test_a_text_finds_only_itself(tx):
    ada = tx.people.add("Ada", "ada")
    assert [tx.people.by_nick(key) for key in ("ada", "ADA", "ada ", "ada\0", "a_a")] == [ada, *[None] * 4]
    tx.deals.remember(['"{a,b}"', "NULL"], [ada.id])
    assert [text for text in TEXTS if tx.deals.any_had([text], [ada.id])] == ['"{a,b}"', "NULL"]


@pytest.mark.parametrize("score", [0, -3, 2**62 + 1, 0.1 + 0.2, -1e-300, 1e300])
def test_a_score_keeps_its_kind_and_all_its_digits(tx, score):
    finish(tx, score)
    (row,) = tx.results.rows(None, None, None, None)
    assert repr(row.score) == repr(score)


def test_numbers_have_64_bits(tx, people):
    pack, row = tx.packs.create("p", "k", "imported"), PuzzleRow("ab", "easy", 2**63 - 1, 1, "{}")
    tx.packs.add(pack, [row])
    assert tx.packs.page(pack, 1, 2**62) == [(1, row)]
    tx.ratings.count_match("race", people[0], rating := RatingRow(0.1 + 0.2, 25 / 3, -17))
    assert tx.ratings.load("race", people[0]) == rating
    assert tx.people.by_id(2**63 - 1) is None


def test_results_go_on_across_their_pages(tx, monkeypatch):
    monkeypatch.setattr(results, "_PAGE", 2)
    matches = [finish(tx, 1, 2, 3) for _ in range(3)]
    found = [(row.match, row.seat) for row in tx.results.rows(None, "race", None, None)]
    assert found == [(match, seat) for match in matches for seat in range(3)]
