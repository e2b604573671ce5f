"""The browser tests hold the bound against the page. These hold what is made of it."""

import pytest

from spieltisch.conformance.phone import phone_shortfalls, shortfalls
from spieltisch.scene import Board, Caption, Card, Fan, Scene, Shape, Tile
from spieltisch.texts import Phrasebook
from tests.core.conformance.sound import HighCard


def found(*nodes, width=10):
    scene = Scene((Board("board", nodes, width=width, height=4),))
    return {(one.kind, one.node) for one in shortfalls(scene, 2, Phrasebook({}))}


def cards(count):
    return tuple(Card(f"card{at}", "HA", token=f"card{at}") for at in range(count))


@pytest.mark.parametrize(
    ("node", "expected"),
    [
        (Caption("it", "Tiny, but there is room", 0.1, w=8), set()),
        (Caption("it", "Unbreakable", 0.4), {("writing", "it")}),
        (Caption("it", "It can be broken into lines", w=2, h=2), set()),
        (Caption("it", "It can be broken into lines", w=2, h=0.5), {("writing", "it")}),
        (Tile("it", "12"), set()),
        (Tile("it", "123456"), {("writing", "it")}),
        (Fan("it", cards(3), w=3, h=1.5), set()),
        (Fan("it", cards(3), w=2, h=1.5), {("target", "card0"), ("target", "card1")}),
    ],
)
def test_only_what_the_client_cannot_enlarge_falls_short(node, expected):
    assert found(node) == expected


def test_a_board_of_small_targets_pans_and_is_no_fault():
    assert found(*(Shape(f"at{x}", x=x, token=f"at{x}") for x in range(40)), width=40) == set()


def test_a_game_with_crowded_words_is_caught():
    class Crowded(HighCard):
        def table(self, view):
            return (Caption("laid", "+".join(view.laid), w=2),)

    assert phone_shortfalls(HighCard) == []
    (shortfall,) = phone_shortfalls(Crowded)
    assert str(shortfall).startswith("the writing 'laid' on the board 'table' may get as little as")
