import random
from collections import Counter
from itertools import combinations

import pytest

from spieltisch import IllegalMove, Match, Secret
from spieltisch_games.sea_battle.bot import aim
from spieltisch_games.sea_battle.fleet import Ship
from spieltisch_games.sea_battle.rules import Sea, State

# a1 to e1, a3 to d3, a5 to c5, a7 to c7, and h8 with h9.
FLEET = (Ship(0, 0, 5), Ship(0, 2, 4), Ship(0, 4, 3), Ship(0, 6, 3), Ship(7, 7, 2, True))
DECKS = "a1 b1 c1 d1 e1 a3 b3 c3 d3 a5 b5 c5 a7 b7 c7 h8 h9"


def battle(shots=None):
    match = Match.new("sea-battle", seed=1)
    seas = tuple(Sea(Secret(FLEET, seat)) for seat in (0, 1))
    match.state = State(seas, (0, 1) if shots is None else ())
    for shot in (shots or "").split():
        match.play(match.on_turn[0], shot)
    return match


def fleet(match, seat=0):
    return match.state.seas[seat].fleet.value


def apart(ships):
    places = [[divmod(cell, 10) for cell in ship.cells] for ship in ships]
    return all(ship.inside for ship in ships) and all(
        max(abs(y - v), abs(x - u)) > 1
        for one, other in combinations(places, 2)
        for y, x in one
        for v, u in other
    )


@pytest.mark.parametrize(
    ("name", "lengths"), [("classic", {5: 1, 4: 1, 3: 2, 2: 1}), ("large", {5: 1, 4: 2, 3: 3, 2: 4})]
)
def test_fleet_is_whole_and_apart_after_any_notes(name, lengths):
    match, rng = Match.new("sea-battle", options={"fleet": name}, seed=3), random.Random(3)
    for _ in range(120):
        assert Counter(ship.length for ship in fleet(match)) == lengths and apart(fleet(match))
        notes = match.position.notes(0)
        match.play(0, notes.patterns[0].sample(rng) if rng.random() < 0.5 else notes.sample(rng))


@pytest.mark.parametrize("note", ["move c3 g5", "c3 g5"])
def test_dragged_ship_follows_the_part_that_is_held(note):
    match = battle()
    match.play(0, note)
    assert fleet(match)[1] == Ship(4, 4, 4)


def test_ship_dragged_over_the_edge_stops_there():
    match = battle()
    match.play(0, "move a3 j3")
    assert fleet(match)[1] == Ship(6, 2, 4)


def test_ships_must_not_touch_at_a_corner():
    with pytest.raises(IllegalMove, match="must not touch"):
        battle().play(0, "move h8 d8")


def test_tapped_ship_turns_about_the_tapped_part():
    match = battle()
    match.play(0, "h9 turn")
    assert fleet(match)[4] == Ship(6, 8, 2)


def test_ship_without_room_turns_at_the_nearest_place():
    match = battle()
    match.play(0, "turn e1")
    assert fleet(match)[0] == Ship(5, 0, 5, True)


def test_tap_on_a_ship_has_only_one_meaning():
    match = battle()
    assert match.scene(0).eager and [note for note in match.notes(0) if note.startswith("h9")] == ["h9 turn"]


def test_draft_is_unseen_and_uses_no_turn():
    match = battle()
    before = match.view(1), match.view(None), match.scene(1)
    match.play(0, "random")
    assert fleet(match) != FLEET
    assert (match.view(1), match.view(None), match.scene(1)) == before
    assert (match.on_turn, match.history(1)) == ([0, 1], [])


def test_both_place_at_once_and_ready_settles_the_fleet():
    match = battle()
    match.play(1, "ready")
    assert (match.on_turn, match.notes(1)) == ([0], [])
    match.play(0, "ready")
    assert len(match.moves(0)) == 100


def test_placing_has_double_time_and_a_timeout_sends_the_draft():
    match = battle()
    assert match.game.clock_share(match.state, 0) == 2 * match.game.clock_share(battle("").state, 0)
    match.play(0, "h9 turn")
    match.timeout(0)
    assert (match.on_turn, fleet(match)) == ([1], (*FLEET[:4], Ship(6, 8, 2)))


def test_hit_shoots_again_and_water_ends_the_turn():
    assert (battle("a1").on_turn, battle("a1 j1").on_turn) == ([0], [1])


def test_hit_does_not_tell_which_ship():
    match = battle("h8")
    assert match.view(0)["seas"][1]["fleet"] is None and not match.state.seas[1].sunk
    assert len(match.moves(0)) == 99


def test_sunk_ship_has_the_water_around_it_marked():
    match = battle("h8 h9")
    assert len(match.moves(0)) == 100 - 3 * 4
    with pytest.raises(IllegalMove, match="already know"):
        match.play(0, "g7")


def test_sinking_the_last_ship_wins_and_shows_both_fleets():
    match = battle(f"j1 {DECKS}")
    assert (match.outcome.ranks, match.outcome.scores) == ((2, 1), (0, 5))
    assert all(sea["fleet"] for sea in match.view(None)["seas"])


def test_timeout_shoots_at_a_free_cell():
    match = battle("a1 b1")
    match.timeout(0)
    assert match.state.seas[1].marks.count(".") == 97


def test_leaver_loses():
    match = battle("h8 h9")
    match.leave(0)
    assert match.outcome.ranks == (2, 1)


@pytest.mark.parametrize(("shots", "large"), [("a1", "sea1"), ("j1", "sea0")])
def test_players_see_large_the_sea_they_fire_at_and_spectators_the_one_under_fire(shots, large):
    for viewer, sea in ((0, "sea1"), (1, "sea0"), (None, large)):
        assert [board.id for board in battle(shots).scene(viewer).panels[:2] if not board.minor] == [sea]


@pytest.mark.parametrize(
    ("level", "cells"),
    [("easy", {"a3", "d3", "b2", "c2", "b4", "c4"}), ("normal", {"a3", "d3"}), ("strong", {"d3"})],
)
def test_bots_follow_up_hits_by_level(level, cells):
    sea = battle("b3 c3").position.view(0).seas[1]
    assert {aim(sea, (5, 4, 3, 3, 2), level, random.Random(seed)) for seed in range(30)} == cells
