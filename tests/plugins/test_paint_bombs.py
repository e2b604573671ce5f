import pytest
from msgspec.structs import replace

from spieltisch import AWAY, Match
from spieltisch.bots import decide
from spieltisch.referee.record import Record, replay
from spieltisch_games.paint_bombs.yard import Bomb, Painter


def at(x, y):
    return 13 * y + x


def yard(things=None, bombs=(), me=(0, 0), seats=2, **gear):
    """A round under way, with nothing but the blocks and these things. Seat 1 is at the bottom right."""
    match = Match.new("paint-bombs", seats, seed=1)
    cells = list(match.state.cells.replace("w", "."))
    for place, sign in (things or {}).items():
        cells[at(*place)] = sign
    painters = (Painter(at(*me), at(*me), **gear), *match.state.painters[1:])
    bombs = tuple(Bomb(at(x, y), 1, 2, due) for x, y, due in bombs)
    match.state = replace(match.state, cells="".join(cells), painters=painters, bombs=bombs, time=0)
    return match


def hold(match, ticks, *keys):
    for _ in range(ticks):
        match.tick(keys, *[[]] * (match.seats - 1))
    return match.state.painters[0]


def wet(match):
    return {cell for splash in match.state.splashes for cell in splash.cells}


def let_bot_play(match, ticks, level="strong"):
    for _ in range(ticks):
        hold(match, 1, *decide(match.game, 0, match.state, (), level, len(match.inputs)))
    return match.state.painters[0]


def test_the_yard_is_13_by_11_and_nobody_moves_during_the_countdown():
    match = Match.new("paint-bombs", 4, seed=1)
    assert (len(match.state.cells), match.state.cells.count("#"), match.game.tick_rate) == (143, 30, 20)
    assert (hold(match, 60, "right", "bomb").to, match.state.bombs) == (0, ())


def test_a_tap_is_one_cell_and_a_held_key_runs_four_a_second():
    match = yard()
    hold(match, 1, "right")
    assert hold(match, 10).cell == at(1, 0)
    assert hold(match, 20, "right").cell == at(5, 0)


def test_two_held_keys_take_the_next_corner():
    assert hold(yard(me=(1, 0)), 10, "right", "down").cell == at(2, 1)


@pytest.mark.parametrize("match", [lambda: yard({(1, 0): "w"}), lambda: yard(bombs=[(1, 0, 99)])])
def test_walls_and_bombs_bar_the_way(match):
    assert hold(match(), 10, "right").spot == at(0, 0)


def test_a_bomb_bursts_after_a_good_two_seconds_in_four_directions_and_hits_its_owner_too():
    match = yard(me=(4, 4))
    hold(match, 1, "bomb")
    assert not hold(match, 44).out
    assert hold(match, 1).out
    assert wet(match) == {at(4 + n, 4) for n in range(-2, 3)} | {at(4, 4 + n) for n in range(-2, 3)}
    assert match.state.wins == (0, 1)


def test_blocks_stop_paint_for_good_and_a_paper_wall_once():
    match = yard({(6, 4): "w", (7, 4): "w"}, bombs=[(5, 4, 1)])
    hold(match, 1)
    assert wet(match) == {at(x, 4) for x in (3, 4, 5, 6)}
    cells = match.state.cells
    assert (cells[at(6, 4)] != "w", cells[at(7, 4)], cells[at(5, 3)]) == (True, "w", "#")


def test_paint_bursts_other_bombs_at_once():
    match = yard(bombs=[(6, 6, 99), (6, 4, 99), (4, 4, 1), (10, 0, 99)])
    hold(match, 1)
    assert [bomb.cell for bomb in match.state.bombs] == [at(10, 0)]
    assert at(6, 8) in wet(match)


def test_walls_sometimes_hide_each_of_the_five_pick_ups():
    found = set()
    for throw in range(1, 31):
        match = yard({(6, 4): "w"}, bombs=[(5, 4, 1)])
        match._fixed = [throw]
        hold(match, 1)
        found.add(match.state.cells[at(6, 4)])
    assert found == set("pbrku.")


@pytest.mark.parametrize(("things", "bombs"), [({}, 1), ({(1, 0): "p"}, 2)])
def test_a_pot_allows_one_more_bomb_at_a_time(things, bombs):
    match = yard(things)
    hold(match, 30, "right", "bomb")
    assert len(match.state.bombs) == bombs


def test_a_bottle_reaches_one_cell_further():
    match = yard({(1, 0): "b"})
    hold(match, 5, "right")
    hold(match, 46, "bomb")
    assert wet(match) == {at(x, 0) for x in range(5)}


def test_skates_are_faster():
    assert hold(yard(skates=4), 15, "right").cell == at(5, 0)


@pytest.mark.parametrize(("sign", "name", "most"), [("p", "bombs", 6), ("b", "reach", 7), ("r", "skates", 4)])
def test_pots_bottles_and_skates_add_up_to_a_limit(sign, name, most):
    assert getattr(hold(yard({(x, 0): sign for x in range(1, 9)}), 45, "right"), name) == most


def test_a_shoe_kicks_a_bomb_as_far_as_the_next_obstacle():
    match = yard({(1, 0): "k", (7, 0): "w"}, bombs=[(2, 0, 99)])
    hold(match, 6, "right")
    hold(match, 20)
    assert match.state.bombs[0].cell == at(6, 0)


def test_an_umbrella_takes_one_splash():
    match = yard({(0, 0): "u"}, bombs=[(2, 0, 2), (0, 2, 30)])
    me = hold(match, 29)
    assert (me.out, me.umbrella) == (False, False)
    assert hold(match, 1).out


def test_when_time_is_up_paint_flows_in_from_the_edge():
    match = yard(me=(2, 0), umbrella=True)
    match.state = replace(match.state, time=90 * 20 - 1)
    assert not hold(match, 10).out
    assert match.state.cells.startswith("~~.")
    assert hold(match, 1).out


def test_if_the_last_two_are_splashed_together_nobody_wins_the_round():
    match = yard(me=(10, 10), bombs=[(11, 10, 1)])
    hold(match, 51)
    assert (match.state.wins, match.state.round) == ((0, 0), 2)


@pytest.mark.parametrize(("wins", "over"), [(1, False), (2, True)])
def test_the_third_round_wins_the_match(wins, over):
    match = yard(bombs=[(11, 10, 1)])
    match.state = replace(match.state, wins=(wins, 2))
    hold(match, 51)
    assert (match.outcome and match.outcome.ranks) == ((1, 2) if over else None)


def test_three_rounds_without_a_bomb_end_the_match():
    match = yard()
    match.state = replace(match.state, time=90 * 20 - 1, idle_rounds=3)
    hold(match, 51)
    assert match.outcome.reason.key == "outcome.idle"


def test_the_others_play_on_without_a_leaver_and_wait_while_all_are_away():
    match = yard(seats=3)
    match.leave(2)
    before = match.state
    match.tick([AWAY], [AWAY], [])
    assert (match.state, match.outcome, before.painters[2].out) == (before, None, True)


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
def test_a_bot_flees_a_bomb(level):
    match = yard(me=(4, 4), bombs=[(5, 4, 45)])
    assert not let_bot_play(match, 55, level).out


def test_a_bot_collects_a_pick_up():
    assert let_bot_play(yard({(0, 3): "u"}), 25).umbrella


def test_a_bot_digs_through_to_a_rival_and_splashes_them():
    match = yard({(x, 6): "w" for x in range(13)})
    let_bot_play(match, 600)
    assert match.state.wins == (1, 0)


def test_a_recorded_match_of_four_replays_tick_for_tick():
    match = Match.new("paint-bombs", 4, {"wins": 1}, seed=3)
    states = [match.state]
    while not match.outcome:
        match.tick(
            *(
                decide(match.game, seat, match.state, (), "normal", 4 * len(states) + seat)
                for seat in range(4)
            )
        )
        states.append(match.state)
    record = Record.from_json(match.record().to_json())
    assert [one.position.state for one in replay(type(match.game), record)] == states
    assert len(states) > 300
