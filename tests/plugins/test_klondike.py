"""SPIELTISCH_DEALS names a file from `pack export`, whose winning lines are replayed instead of a few."""

import json
import os
import random
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from spieltisch import Feat, Match, Secret
from spieltisch.kits.cards import Cards
from spieltisch.referee.storage import pack
from spieltisch_games.klondike.layout import Column, Layout
from spieltisch_games.klondike.rules import Way
from tests.plugins.puzzle_tables import all_that_reaches, feat, nodes, play, refusal, starter


def dealt(puzzle):
    return Match.new("klondike", options={"draw": puzzle["draw"], "level": puzzle["level"]}, puzzles=[puzzle])


def table(*columns, stock="D2", waste="", home=(0, 0, 0, 0), draw=1):
    """A column is `covered cards / open cards`, or only open ones. `home` counts C, S, H and D."""
    match = dealt(starter("klondike")[0] | {"draw": draw})
    parts = [column.rpartition("/") for column in (*columns, *[""] * (7 - len(columns)))]
    laid = tuple(Column(Cards.of(covered.split()), tuple(shown.split())) for covered, _, shown in parts)
    match.state = replace(
        match.state, layout=Layout(laid, Cards.of(stock.split()), tuple(waste.split()), home)
    )
    return match


def columns(match):
    return [" ".join(column["open"]) for column in match.view(0)["layout"]["columns"]]


def covered(match):
    layout = match.state.layout
    return {*layout.stock.cards, *(card for column in layout.columns for card in column.covered.cards)}


def named(data):
    return set(re.findall(r"\b[CSHD][A2-9TJQK]\b", repr(data)))


def test_deal_has_seven_columns_with_one_open_card_each_and_24_in_stock():
    puzzle = starter("klondike")[0]
    match = dealt(puzzle)
    assert columns(match) == [puzzle["deck"][place] for place in (0, 2, 5, 9, 14, 20, 27)]
    assert match.state.layout.stock.cards == tuple(puzzle["deck"][28:])


def test_column_runs_down_in_alternating_colours_and_a_run_moves_as_one():
    match = table("H9 S8", "ST", "DT", "CJ")
    assert refusal(match, "H9 3") == refusal(match, "H9 4") == "refusal.column"
    match.play(0, "H9 2")
    assert columns(match)[:2] == ["", "ST H9 S8"]


def test_only_a_king_fills_a_gap():
    match = table("C2 / SK", "HQ")
    assert refusal(match, "HQ 3") == "refusal.gap"
    match.play(0, "SK 3")
    assert columns(match)[:3] == ["C2", "HQ", "SK"]


def test_foundation_takes_single_cards_from_the_ace_up_and_gives_them_back():
    match = table("SA", "S2 HA", "D2")
    assert refusal(match, "D2 f") == "refusal.foundation"
    match.play(0, "SA f")
    assert refusal(match, "S2 f") == "refusal.foundation"
    play(match, "HA f", "SA 3")
    assert columns(match)[:3] == ["", "S2", "D2 SA"]


@pytest.mark.parametrize(("draw", "tops"), [(1, "C5 C6 C7 C8 - C5"), (3, "C7 C8 - C7 C8 -")])
def test_stock_gives_one_or_three_and_turns_over_without_limit(draw, tops):
    match, seen = table(stock="C5 C6 C7 C8", draw=draw), []
    for _ in range(6):
        match.play(0, "draw")
        seen.append((match.view(0)["layout"]["waste"] or ["-"])[-1])
    assert seen == tops.split()


def test_only_the_top_of_the_waste_is_free():
    assert refusal(table(waste="SA HA", draw=3), "SA f") == "refusal.not_free"


def test_double_tap_prefers_the_foundation_and_then_a_column():
    match = table("SA", "H2", "C3", "SK", "D9 / HK")
    doubles = [nodes(match)[card].double for card in ("SA", "H2", "C3", "SK", "HK")]
    assert doubles == ["SA f", "H2 3", None, None, "HK 6"]


def test_card_alone_or_onto_a_card_is_understood():
    play(match := table("SA", "H2", "C3"), "sa", "H2 C3")
    assert match.history(0) == ["SA f", "H2 3"]


def test_rest_goes_home_by_itself_once_all_is_open_and_the_stock_is_gone():
    match = table("CK HQ", "HK", "SK", stock="DK", home=(12, 12, 11, 12))
    match.wait(90)
    match.play(0, "draw")
    assert not match.outcome
    match.play(0, "DK 4")
    assert len(match.last.steps) == 5 and match.state.layout.foundations == (13,) * 4
    assert (match.outcome.ranks, feat(match)) == ((1,), Feat("easy 1", 90_000))


def test_a_hint_leaves_the_time_unranked_also_when_its_move_is_undone():
    puzzle = starter("klondike")[0]
    match, line = dealt(puzzle), iter(puzzle["solution"])
    for move in ("hint", puzzle["solution"][0], "undo"):
        match.play(0, move)
    while not match.outcome:
        match.play(0, next(line))
    assert (match.outcome.ranks, feat(match)) == ((1,), None)


@pytest.mark.parametrize("index", [0, 48])
def test_undo_retraces_every_move(index):
    match, rng, before = dealt(starter("klondike")[index]), random.Random(1), []
    for _ in range(150):
        before.append(match.state.layout)
        match.play(0, rng.choice([move for move in match.moves(0) if move not in ("undo", "hint")]))
    while before:
        match.play(0, "undo")
        assert match.state.layout == before.pop()
    assert refusal(match, "undo") == "refusal.undo"


def test_undo_covers_a_card_again_for_good():
    play(match := table("C7 / SA", stock="D5 D6"), "SA f", "draw")
    assert {"C7", "D5"} <= named(all_that_reaches(match, 0))
    play(match, "undo", "undo")
    assert named(all_that_reaches(match, 0)) == {"SA"}


def test_covered_card_is_refused_like_any_other_that_is_not_free():
    match = table("HA / S5", stock="SA")
    assert {refusal(match, f"{card} f") for card in ("HA", "SA", "DA", "XX")} == {"refusal.not_free"}


def test_no_frame_names_a_card_that_was_never_open():
    match, rng = dealt(starter("klondike")[50]), random.Random(2)
    unseen = covered(match)
    for _ in range(80):
        match.play(0, rng.choice(match.moves(0)))
        unseen &= covered(match)
        assert not named([all_that_reaches(match, viewer) for viewer in (0, None)]) & unseen
    assert unseen and {"hint", "undo"} <= set(match.history(0))


def test_frames_do_not_tell_whether_the_player_is_on_the_winning_line():
    one, other = table("SA"), table("SA")
    one.state = replace(one.state, way=Secret(Way(0, "SA f,draw")))
    for match in (one, other):
        match.play(0, "SA f")
    assert all_that_reaches(one, 0) == all_that_reaches(other, 0)


@pytest.mark.parametrize("index", [3, 85])
def test_following_the_hints_wins_after_any_play(index):
    match, rng = dealt(starter("klondike")[index]), random.Random(index)
    for _ in range(40):
        match.play(0, rng.choice([move for move in match.moves(0) if move != "hint"]))
    while not match.outcome:
        match.play(0, "hint")
        match.play(0, match.view(0).get("hint") or "back")
        assert len(match.inputs) < 600
    assert len(pack(match.state)) < 1500


def test_hint_offers_the_way_back_to_just_before_the_fatal_move():
    for puzzle in starter("klondike")[80:]:
        match, rng = dealt(puzzle), random.Random(0)
        for _ in range(40):
            match.play(0, rng.choice([move for move in match.moves(0) if move not in ("undo", "hint")]))
        assert refusal(match, "back") == "refusal.back"
        match.play(0, "hint")
        if 1 < (count := match.state.way_back) < 39:
            break
    else:
        pytest.fail("random play has spoilt no deal")
    fatal = match.history(0)[40 - count]
    play(match, "back", "hint")
    assert len(match.state.trail) == 40 - count and match.state.hint
    play(match, fatal, "hint")
    assert match.state.way_back == 1


def test_stored_winning_lines_replay_through_the_game():
    exported = os.environ.get("SPIELTISCH_DEALS")
    deals = map(json.loads, Path(exported).read_text().splitlines()) if exported else starter("klondike")[::8]
    won = 0
    for puzzle in deals:
        match, line = dealt(puzzle), iter(puzzle["solution"])
        while not match.outcome:
            match.play(0, next(line))
        won += match.outcome.ranks == (1,) and match.state.layout.foundations == (13,) * 4
    assert won == (len(Path(exported).read_text().splitlines()) if exported else 12)
