"""Every installed game, at 80 by 24."""

import random

import pytest

from spieltisch import Match
from spieltisch.registry import installed
from spieltisch_clients.terminal.snapshot import draw_match, look_at, play_at_random


def reachable(match, seat, look):
    """The first tokens of what is lit, on the screen or once the cursor has scrolled there, and clickable."""
    canvas, tokens = draw_match(match, seat, look, 80, 24), set()
    for hit in [hit for hit in canvas.hits if hit.lit]:
        shown = canvas if hit.shown.w and hit.shown.h else draw_match(match, seat, look, 80, 24, hit.id)
        token = hit.node.get("token", "") if hit.node else hit.id.removeprefix("spare ")
        for place in shown.hit(hit.id).shown.places():
            top = shown.hit_at(*place)
            if top.id == hit.id or (top.node and top.node.get("token") == token):
                tokens.update(token.split()[:1])
                break
    for hit in canvas.hits if not look.selection.chosen else ():
        tokens.update(hit.node[name].split()[0] for name in ("double", "hold") if name in (hit.node or ()))
    return tokens


@pytest.mark.parametrize("crowded", [False, True], ids=["fewest", "most"])
@pytest.mark.parametrize("game", installed().games.values(), ids=lambda game: game.id)
def test_every_token_that_can_come_next_can_be_clicked(game, crowded):
    match, rng = Match.new(game, min(game.seats[crowded], 12), seed=int(crowded)), random.Random(1)
    for moves in (0, 5, 14):
        play_at_random(match, moves, rng)
        seat = match.on_turn[0] if match.on_turn else 0
        look = look_at(match, seat)
        selection = look.selection
        for _ in range(3):
            lit = [node for node in selection.nodes if selection.is_lit(node)]
            wanted = set(selection.offers.after(selection.path).next)
            narrowed = selection.sticky or any(getattr(one, "reach", 0) for one in match.scene(seat).panels)
            if narrowed and selection.chosen and lit:
                wanted = {node["token"].split()[0] for node in lit}
            assert wanted - reachable(match, seat, look) == set()
            if lit:
                selection.press(rng.choice(lit))
            elif selection.spare_tokens:
                selection.press_spare(selection.spare_tokens[0])
            if not selection.chosen:
                break
