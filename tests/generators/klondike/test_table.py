import pytest

from spieltisch.generator import PuzzleFault
from spieltisch_generators.klondike.table import Column, KlondikePosition


def table(*columns, stock="", waste="", draw=1):
    """A column is written as `covered | open`."""
    piles = [column.rpartition("|") for column in [*columns, *[""] * 7][:7]]
    return KlondikePosition(
        draw, [Column(down.split(), up.split()) for down, _, up in piles], stock.split(), waste.split()
    )


def test_the_deck_lists_the_columns_from_the_bottom_up_and_then_the_stock():
    deck = [suit + rank for suit in "CSHD" for rank in "A23456789TJQK"]
    dealt = KlondikePosition.deal(deck, 1)
    assert dealt.columns[:3] == [Column([], ["CA"]), Column(["C2"], ["C3"]), Column(["C4", "C5"], ["C6"])]
    dealt.play("draw")
    assert dealt.waste == ["H3"]


def test_a_run_moves_whole_and_the_card_below_turns_up():
    game = table("D2 | H9 C8", "ST")
    game.play("H9 2")
    assert game == table("D2", "ST H9 C8")


def test_draw_three_turns_up_what_is_left_and_then_turns_the_stock_over():
    game = table(stock="CK SK HK DK", draw=3)
    for top in ("HK", "DK"):
        game.play("draw")
        assert game.waste[-1] == top
    game.play("draw")
    assert game == table(stock="CK SK HK DK", draw=3)


def test_the_top_of_a_foundation_may_come_back():
    game = table("SK", "HK")
    game.play("HQ 1")
    assert game == table("SK HQ", "HK")


@pytest.mark.parametrize(
    ("game", "move"),
    [
        (table("H9", "DT"), "H9 2"),
        (table("H9", "SJ"), "H9 2"),
        (table("HQ"), "HQ 2"),
        (table("H9 | C2", "ST"), "H9 2"),
        (table("ST", waste="H9 C2"), "H9 1"),
        (table("ST", stock="H9"), "H9 1"),
        (table("HK", "HQ"), "HK f"),
        (table("HK SQ", "SK"), "HK f"),
        (table("SQ", "HK", "SK"), "HJ 1"),
        (table("HK"), "HQ f"),
        (table("HK"), "HK 1"),
        (table("HK"), "HK 8"),
        (table("HK"), "draw"),
    ],
)
def test_an_illegal_move_is_a_fault_and_changes_nothing(game, move):
    before = repr(game)
    with pytest.raises(PuzzleFault):
        game.play(move)
    assert repr(game) == before
