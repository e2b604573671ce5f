import pytest

from spieltisch import Bot, IllegalMove, Match, SpieltischError
from spieltisch.registry import installed
from tests.core.bots.toys import GuessWithRedeal, Nim


@pytest.mark.parametrize("game", ["reversi", "mau-mau", "ludo", "sea-battle"])
def test_a_suggestion_repeats_changes_nothing_and_can_be_played(game):
    match = Match.new(game, seed=1)
    for _ in range(4):
        seat, before = match.on_turn[0], (match.state, len(match.inputs))
        move = match.suggest(seat, "easy")
        assert (match.suggest(seat, "easy"), match.state, len(match.inputs)) == (move, *before)
        match.play(seat, move)


def test_it_is_the_strong_bots_unless_told():
    assert (
        Match.new(type("Told", (Nim,), {"bot": lambda _, sight: str(1 + (sight.level == "strong"))})).suggest(
            0
        )
        == "2"
    )


def test_it_does_not_depend_on_what_the_seat_cannot_see():
    matches = [Match.new(GuessWithRedeal, seed=1, fixed=[hidden]) for hidden in ("red", "blue")]
    assert [match.suggest(0, "normal") for match in matches] == ["red", "red"]


def test_only_a_seat_on_turn_gets_one():
    match = Match.new(Nim)
    with pytest.raises(IllegalMove, match="Not your turn"):
        match.suggest(1)
    with pytest.raises(ValueError, match="no seat 2"):
        match.suggest(2)
    while not match.outcome:
        match.play(match.on_turn[0], "1")
    with pytest.raises(IllegalMove) as refused:
        match.suggest(0)
    assert refused.value.code == "over"


def test_a_plugin_suggests_only_in_its_own_games(monkeypatch):
    class Three(Bot):
        def plays(self, game):
            return game is Nim

        def choose(self, game, sight):
            return "3"

    monkeypatch.setitem(installed().bots, "three", Three())
    assert Match.new(Nim).suggest(0, "three") == "3"
    with pytest.raises(SpieltischError, match="three does not play reversi"):
        Match.new("reversi").suggest(0, "three")
    with pytest.raises(SpieltischError, match="there is no bot 'four'"):
        Match.new(Nim).suggest(0, "four")
