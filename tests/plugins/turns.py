"""Moves by whoever is on turn."""

import pytest

from spieltisch import IllegalMove


def play(match, *moves):
    for move in moves:
        match.play(match.on_turn[0], move)
    return match.state


def refusal(match, move):
    """The reason in English. The match must stay as it was."""
    before = match.state
    with pytest.raises(IllegalMove) as caught:
        play(match, move)
    assert match.state == before
    return str(caught.value)
