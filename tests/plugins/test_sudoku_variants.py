from functools import cache
from itertools import product

import msgspec
import pytest

from spieltisch import Match, Refusal, Want
from spieltisch.bots import decide
from spieltisch.server.competition.leaderboards import _in_order
from spieltisch.texts import texts_of
from spieltisch_games.sudoku import Sudoku, solving
from spieltisch_games.sudoku.layout import DIGITS
from spieltisch_games.sudoku.state import RACE_MINUTES, Choices
from tests.plugins.puzzle_tables import feat, nodes, play, refusal, say, starter

SORTS = list(product((4, 6, 9, 16), ("classic", "x", "jigsaw", "killer")))
SOLUTION = "1234341243212143"
"""Its diagonals hold each digit once too."""
REGIONS = [0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3]
CAGES = [
    {"sum": sum(int(SOLUTION[cell]) for cell in cells), "cells": cells}
    for cells in ([0, 1], [2, 3], [4, 8], [5, 6, 10], [7, 11], [9, 13], [12], [14, 15])
]


@cache
def starters(size, variant):
    return [one for one in starter("sudoku") if (one["size"], one["variant"]) == (size, variant)]


def match_of(puzzle, seats=1, **options):
    options |= {name: puzzle[name] for name in ("size", "variant", "level")}
    return Match.new("sudoku", seats, options, puzzles=[puzzle])


def small(variant, givens="." * 16, seats=1, **options):
    lines = {"jigsaw": {"regions": REGIONS}, "killer": {"cages": CAGES}}.get(variant, {})
    grids = {"givens": givens, "solution": SOLUTION}
    return match_of({"size": 4, "variant": variant, "level": "easy", **grids, **lines}, seats, **options)


def bots_move(match):
    return decide(match.game, 0, match.position.view(0), [], "strong", 1)


def test_plain_sudoku_is_the_classic_one_with_the_daily_puzzle_and_state_that_it_always_had():
    match = Match.new("sudoku", options={"daily": True})
    assert match.game.wants() == Want("sudoku", "easy", daily=True)
    assert len(match.state.givens) == 81 and match.state.special is msgspec.UNSET


def test_levels_on_offer_are_those_of_the_starter_packs():
    for (size, variant), level in product(SORTS, RACE_MINUTES):
        objection = Sudoku(Choices(level, size=size, variant=variant), 1).seat_objection()
        assert (objection is None) == any(one["level"] == level for one in starters(size, variant))
    with pytest.raises(Refusal) as refused:
        Match.new("sudoku", options={"size": 6, "level": "hard"})
    assert refused.value.reason.args["level"].key == "level.medium"


def test_each_sort_has_leaderboards_of_its_own():
    boards = set()
    for size, variant in SORTS:
        puzzle = starters(size, variant)[-1]
        match = match_of(puzzle | {"givens": "." + puzzle["solution"][1:]})
        play(match, f"a1 {puzzle['solution'][0].lower()}")
        boards.add(board := feat(match).board)
        assert board == puzzle["level"] or f"board.{board.split()[0]}" in texts_of(Sudoku, "de")
    assert len(boards) == len(SORTS)


def test_classic_leaderboards_come_first_and_a_variants_go_by_level():
    boards = [
        "easy",
        "master",
        "killer-easy 4",
        "killer-easy 16",
        "killer-medium 9",
        "killer-hard 9",
        "x-easy 9",
    ]
    assert sorted(sorted(boards), key=_in_order) == boards


@pytest.mark.parametrize(
    ("variant", "written", "peer"), [("x", "a1 1", "d4"), ("jigsaw", "c1 3", "b2"), ("killer", "b2 4", "c3")]
)
def test_digit_leaves_the_notes_of_its_diagonal_region_or_cage(variant, written, peer):
    note = f"{peer} note {written[-1]}"
    play(match := small(variant), note, written)
    assert nodes(match)[peer].small == "" and refusal(match, note) == "refusal.taken"
    play(classic := small("classic"), note, written)
    assert written[-1] in nodes(classic)[peer].small


def test_completed_diagonal_scores_like_any_unit():
    play(match := small("x", ".....4....2....3", 2, mode="turns"), "a1 1")
    assert [player.score for player in match.state.players] == [3, 0]


def test_sheet_shows_and_says_its_diagonals_regions_and_cages():
    crossed, jigsaw, killer = small("x"), small("jigsaw"), small("killer")
    assert "d1.diagonal" in nodes(crossed) and "c1.diagonal" not in nodes(crossed)
    assert list(nodes(jigsaw)["ruling"].regions) == REGIONS
    assert nodes(killer)["ruling"].cages[4:8] == (2, 3, 3, 4)
    assert [nodes(killer)[cell].corner for cell in ("b2", "c2")] == ["7", ""]
    assert say(killer, nodes(killer)["c2"].label) == "c2: empty, in a cage of 7 on b2, c2, c3"


def test_hint_of_a_sum_tells_and_shows_what_is_left():
    play(match := small("killer"), "hint")
    status = (
        "Cage sum: the cage with a1, b1 adds up to 3, without a repeat. That leaves 1/2 on a1, 1/2 on b1."
    )
    assert say(match, match.scene(0).status) == status and nodes(match)["a1"].small == "1 2"


def test_sixteen_notes_close_ranks_while_they_are_few():
    puzzle = starters(16, "classic")[0]
    play(match := match_of(puzzle | {"givens": "." * 256}), "p16 note g", "p16 note 2")
    assert nodes(match)["p16"].small == "2G"
    play(match, *(f"p16 note {digit}" for digit in "3456789A"))
    assert nodes(match)["p16"].small == " 23456789A     G"


@pytest.mark.parametrize(("size", "variant"), [(6, "killer"), (9, "x"), (9, "jigsaw"), (16, "classic")])
def test_hints_lead_on_in_words_of_both_languages(size, variant):
    puzzle = starters(size, variant)[0 if size == 16 else -1]
    match = match_of(puzzle)
    names = match.state.layout.grid.names
    for _ in range(10 if size == 16 else 60):
        match.play(0, "hint")
        step = match.state.hint[0]
        for language in ("en", "de"):
            words = say(match, match.scene(0).status, language)
            assert not {"?", "{"} & set(words) and all(names[cell] in words for cell in step.cells)
        if not step.removed:
            assert f" {DIGITS[step.digits[0] - 1]} " in words
            match.play(0, f"{names[step.cells[0]]} {DIGITS[step.digits[0] - 1]}")
        if match.outcome:
            break
    assert match.state.players[0].cells and not match.state.players[0].mistakes


@pytest.mark.parametrize(
    ("size", "variant"), [(6, "classic"), (9, "x"), (9, "jigsaw"), (9, "killer"), (16, "x")]
)
def test_strong_bot_works_a_variant_out(size, variant):
    match = match_of(starters(size, variant)[-1], 2)
    for _ in range(8):
        match.play(0, bots_move(match))
    assert len(match.state.players[0].cells) == 8


def test_bot_whose_search_gives_up_writes_what_is_certain_and_learns_from_mistakes(monkeypatch):
    monkeypatch.setattr(solving, "MOST_LOOKS", 0)
    monkeypatch.setattr(solving, "_solution", solving._solution.__wrapped__)
    match = match_of(starters(6, "jigsaw")[-1], 2)
    while not match.outcome:
        match.play(0, bots_move(match))
        if match.state.players[0].rests_until:
            match.wait(45)
    assert "." not in match.state.sheets[0].value.grid and match.state.players[0].mistakes < 4
