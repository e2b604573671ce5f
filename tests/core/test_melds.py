import pytest

from spieltisch.kits.cards import Cards
from spieltisch.kits.drafts import lay_move, layout_of
from spieltisch.kits.melds import MeldKind, likeliest
from spieltisch.kits.sorting import Sorting

RUN, GROUP = MeldKind("run", 3, 13, "same"), MeldKind("set", 3, 13, "different")


@pytest.mark.parametrize(
    ("pieces", "arranged", "worth"),
    [
        ("R10 R8 R9", "R8 R9 R10", 27),
        ("W R6 R4", "R4 W R6", 15),
        ("W R5 R4", "R4 R5 W", 15),
        ("W W R11 R12", "W R11 R12 W", 46),
        ("W R9 R4", "R4 W R9", 0),
    ],
)
def test_a_run_orders_itself_and_its_jokers_find_their_place(pieces, arranged, worth):
    assert (RUN.arrange(pieces.split()), RUN.worth(pieces.split())) == (tuple(arranged.split()), worth)


def test_a_gap_that_a_joker_fills_is_not_called_missing():
    assert RUN.fault(["R4", "W", "R8"]).args["numbers"] == (6, 7)


@pytest.mark.parametrize(
    ("pieces", "kind"),
    [("R5 W W", RUN), ("R13 W W", GROUP), ("R5 B5", GROUP), ("R5 R6", RUN), ("R5 B5 G6", GROUP)],
)
def test_pieces_are_read_as_the_kind_that_suits_them_best(pieces, kind):
    assert likeliest((RUN, GROUP), pieces.split()) == kind


def test_a_line_and_its_layout():
    line = ("lay", "R1", "R2", "/", "W", "done")
    assert lay_move((("R1", "R2"), (), ("W",))) == line
    assert layout_of(line) == (("R1", "R2"), ("W",))


def test_a_sorted_hand_keeps_its_order_as_it_grows():
    sorting, hand = Sorting("number", "colour"), Cards.of(["W", "B2", "R10", "R3"], 0)
    assert sorting.add(sorting.sort(hand, "number"), ["B4"]).cards == ("B2", "R3", "B4", "R10", "W")
    assert sorting.add(sorting.sort(hand, "colour"), ["B4"]).cards == ("R3", "R10", "B2", "B4", "W")
