import random

import pytest
from msgspec.structs import replace

from spieltisch import Match
from spieltisch.bots import decide
from spieltisch.kits.cards import Cards
from spieltisch.testing import check_game
from spieltisch_games.tile_rummy.melding import fault
from spieltisch_games.tile_rummy.rebuilding import Rebuilding
from tests.plugins.turns import play, refusal

TILES = [f"{colour}{number}" for colour in "RBGY" for number in range(1, 14)] * 2 + ["W"] * 2


def melds(text):
    return tuple(tuple(meld.split()) for meld in text.split("/") if meld)


def table(hand, laid="", opened=True, others=("B1 B2",), bag="Y1 Y2"):
    match = Match.new("tile-rummy", 1 + len(others), seed=1)
    hands = tuple(Cards.of(tiles.split(), seat) for seat, tiles in enumerate((hand, *others)))
    match.state = replace(
        match.state, hands=hands, table=melds(laid), opened=(0,) * opened, bag=Cards.of(bag.split())
    )
    return match


def test_fourteen_tiles_each_from_106():
    state = Match.new("tile-rummy", 4).state
    assert ([hand.size for hand in state.hands], state.bag.size) == ([14] * 4, 50)


@pytest.mark.parametrize("meld", ["R7 B7 G7", "R7 B7 G7 Y7", "B4 B5 B6", "B4 W B6", "W R12 R13", "R1 W W"])
def test_groups_and_runs(meld):
    assert play(table(f"{meld} Y9"), f"lay {meld}").table == melds(meld)


@pytest.mark.parametrize(
    ("meld", "reason"),
    [
        ("R7 B7", "Needs 1 more"),
        ("R7 R7 B7", "Twice red"),
        ("R7 B7 G7 Y7 W", "4 at most"),
        ("B4 R5 B6", "Colours must match"),
        ("B4 B5 B7", "The 6 is missing"),
        ("B12 B13 B1", "Missing: 2, 3"),
    ],
)
def test_what_is_no_meld(meld, reason):
    assert reason in refusal(table(meld), f"lay {meld}")


def test_the_opening_needs_thirty_points_together():
    assert "yours has 29" in refusal(
        table("R2 R3 R4 R5 B5 G5 Y5 R5", opened=False), "lay R2 R3 R4 / R5 B5 G5 Y5"
    )
    assert play(table("R4 R5 R6 B5 G5 Y5 Y1", opened=False), "lay R4 R5 R6 / B5 G5 Y5").opened == (0,)


def test_a_joker_opens_with_the_number_that_it_stands_for():
    assert "yours has 27" in refusal(table("R8 R9 W", opened=False), "lay R8 R9 W")
    assert play(table("R9 R10 W Y1", opened=False), "lay W R9 R10").table == melds("R9 R10 W")


def test_the_table_is_out_of_bounds_in_the_opening():
    match = table("R10 B10 G10 B7", "B4 B5 B6", opened=False)
    for move in ("lay B4 B5 B6 B7 / R10 B10 G10", "B7 m1", "B4@1 new"):
        assert "Until you have opened" in refusal(match, move)


def test_a_draft_rebuilds_the_table_in_private_until_done():
    match = table("R4 G4 Y9", "B4 B5 B6 B7")
    before = match.view(1), match.scene(1), match.scene(None)
    play(match, "R4 B4@1 new")
    assert "Needs 1 more" in refusal(match, "done")
    assert [node.text for node in match.scene(0).panels[0].nodes if node.mark == "wrong"] == ["4", "4"]
    assert (match.view(1), match.scene(1), match.scene(None)) == before
    assert play(match, "G4 m2", "done").table == melds("B5 B6 B7/R4 B4 G4")
    assert len(match.history(1)) == 1


def test_a_reset_and_a_timeout_drop_the_draft():
    match = table("B7 Y9", "B4 B5 B6")
    assert not play(match, "B7 m1", "reset").draft().touched
    play(match, "B7 m1")
    match.timeout(0)
    assert (match.state.table, set(match.state.hands[0].cards)) == (melds("B4 B5 B6"), {"B7", "Y9", "Y1"})


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("lay B5 B6 B7 B8", "blue 4 of the table is missing"),
        ("lay B4 B5 B6 B7 B8 B9", "do not hold that blue 9"),
        ("lay B4 B5 B6 B7 B8 / B6 B7 B8", "do not hold that blue 6"),
        ("lay B4 B5 B6 B7 B14", "has no B14"),
        ("lay B7 B6 B5 B4", "at least one tile"),
        ("B4@1 hand", "cannot take it into your hand"),
    ],
)
def test_no_tile_is_lost_added_or_taken_back(move, reason):
    assert reason in refusal(table("B8 Y9", "B4 B5 B6 B7"), move)


def test_a_tile_of_ones_own_can_go_back_but_not_its_twin_as_well():
    match = table("B4 Y9", "B4 B5 B6")
    play(match, "B4 new")
    assert "cannot take it" in refusal(match, "B4@1 B4@2 hand")
    assert play(match, "B4@2 hand").draft().rack == ("B4", "Y9")


def test_a_joker_that_is_set_free_must_be_used_in_the_same_turn():
    match = table("B5 R9 G9 Y1", "B4 W B6")
    assert "joker of the table" in refusal(match, "lay B4 B5 B6")
    assert play(match, "lay B4 B5 B6 / R9 G9 W").hands[0].cards == ("Y1",)


def test_the_winner_gains_what_the_others_hold_with_thirty_for_a_joker():
    match = table("R1 R2 R3", others=("B13 W", "G2"))
    play(match, "lay R1 R2 R3")
    assert (match.outcome.ranks, match.outcome.scores) == ((1, 3, 2), (45, -43, -2))


def test_with_an_empty_bag_one_passes_and_once_all_have_the_lowest_rack_wins():
    match = table("R9", bag="Y1")
    assert "so you draw" in refusal(match, "pass")
    play(match, "draw")
    assert "bag is empty" in refusal(match, "draw")
    play(match, "pass", "pass")
    assert (match.outcome.ranks, match.outcome.scores) == ((2, 1), (-10, 10))


def test_the_tiles_of_a_leaver_go_back_into_the_bag():
    match = table("R9 R1", others=("B1", "B2"))
    match.leave(0)
    assert (match.on_turn, match.state.bag.size, match.outcome) == ([1], 4, None)


def test_melds_stay_where_they_are_while_others_are_built():
    def lying():
        mat = match.scene(0).panels[0]
        places = {node.token.partition("@")[0]: (node.x, node.y) for node in mat.nodes if node.token}
        return mat.width, mat.height, [places[tile] for tile in ("R1", "G7", "G9", "Y11")]

    match = table("R4 R5 B9", "R1 R2 R3/B4 B5 B6/G7 G8 G9/Y11 Y12 Y13")
    before = lying()
    for note in ("R4 m1", "B9 new", "B4@2 B5@2 B6@2 m5"):
        match.play(0, note)
        assert lying() == before


def bot_move(match, level, seconds=None):
    return decide(match.game, 0, match.position.view(0), [], level, 1, seconds)


@pytest.mark.parametrize(
    ("hand", "laid"),
    [
        ("B6", "B4 B5 B6 B7 B8"),
        ("Y1 Y2", "R1 R2 R3/B1 B2 B3/G1 G2 G3"),
        ("B5 R9 G9", "B4 W B6"),
    ],
)
def test_the_bot_rebuilds_the_table_to_go_out_unless_it_is_easy(hand, laid):
    for level, rank in (("easy", None), ("normal", 1), ("strong", 1)):
        match = table(hand, laid)
        play(match, bot_move(match, level))
        assert (match.outcome and match.outcome.ranks[0]) == rank


def test_the_search_keeps_every_tile_and_makes_only_melds():
    rng, found = random.Random(1), 0
    for _ in range(25):
        hand = [*rng.sample(TILES[:-2], 40), "W", "W"]
        layout = Rebuilding((), hand, "RBGY", lambda tile: 1).search(42, 500, lambda: False) or ()
        tiles = [tile for meld in layout for tile in meld]
        assert not any(map(fault, layout)) and all(tiles.count(tile) <= hand.count(tile) for tile in tiles)
        found += bool(layout)
    assert found > 20


def test_the_search_stops_when_time_is_up():
    hand = random.Random(2).sample(TILES, 60)
    patient, hurried = (Rebuilding((), hand, "RBGY", lambda tile: 1) for _ in range(2))
    patient.search(60, 3000, lambda: False)
    hurried.search(60, 3000, lambda: True)
    assert len(hurried.seen) <= 256 < len(patient.seen) <= 3000


def every_tile_is_there(game, state):
    heaps = [state.bag.cards, *state.table, *(hand.cards for hand in state.hands)]
    assert sorted(tile for heap in heaps for tile in heap) == sorted(TILES)
    assert not any(map(fault, state.table))


def test_conforms():
    check_game("tile-rummy", 5, invariant=every_tile_is_there, seconds=1)
