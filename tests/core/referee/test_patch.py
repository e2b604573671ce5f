import random

import pytest

from spieltisch import Match
from spieltisch.referee.masking import plain
from spieltisch.referee.patch import PanelPatch, difference
from spieltisch.scene import Board, Disc, Scene
from spieltisch_clients.scenes import patched


def test_a_panel_that_changes_its_own_fields_does_not_send_its_nodes_again():
    discs = Disc("a"), Disc("b")
    old = Scene((Board("sea", discs, width=2, height=1, minor=True),))
    new = Scene((Board("sea", discs, width=2, height=1),))
    patch = difference(old, new)
    assert patch.panels == (PanelPatch("sea", head=Board("sea", width=2, height=1)),)
    assert patched(plain(old), plain(patch)) == plain(new)


@pytest.mark.parametrize("game", ["sea-battle", "mills", "skat", "tile-rummy", "five-dice"])
def test_patches_lead_from_each_scene_to_the_next(game):
    match, rng = Match.new(game, seed=1), random.Random(1)
    scene = match.scene(0)
    shown = plain(scene)
    for _ in range(40):
        if match.outcome:
            break
        seat = match.on_turn[0]
        match.play(seat, rng.choice(match.moves(seat)))
        shown = patched(shown, plain(difference(scene, scene := match.scene(0))))
        assert shown == plain(scene)
