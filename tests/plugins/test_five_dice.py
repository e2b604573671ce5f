import re
from itertools import product

import pytest
from msgspec.structs import replace

from spieltisch import IllegalMove, Match
from spieltisch.arena import Contest, play_matches
from spieltisch.conformance.scenes import nodes_of
from spieltisch.review import decisions, judge, mistakes
from spieltisch_games.five_dice import FiveDice, bot
from spieltisch_games.five_dice.compiled.outlook import outlook
from spieltisch_games.five_dice.compiled.solitaire import situation, solve
from spieltisch_games.five_dice.scoring import ROWS, Column

# Each lower row as a pattern over the sorted dice, with its points. None stands for all pips.
LOWER = {
    "three-alike": (r"(.)\1\1", None),
    "four-alike": (r"(.)\1\1\1", None),
    "full-house": (r"(.)\1\1(?!\1)(.)\2|(.)\3(?!\3)(.)\4\4", 25),
    "small-straight": (r"1+2+3+4|2+3+4+5|3+4+5+6", 30),
    "large-straight": (r"12345|23456", 40),
    "five-alike": (r"(.)\1{4}", 50),
    "chance": (r"", None),
}
ROLLS = list(product(range(1, 7), repeat=5))


def table(roll):
    digits = "".join(map(str, sorted(roll)))
    upper = [sum(die for die in roll if die == face) for face in range(1, 7)]
    return upper + [
        (points or sum(roll)) if re.search(form, digits) else 0 for form, points in LOWER.values()
    ]


def column(**entries):
    return Column(tuple(entries.get(row.replace("-", "_")) for row in ROWS))


def thrown(dice, *columns, game="five-dice", seats=1, **options):
    match = Match.new(game, seats, {"columns": len(columns) or 1, **options}, 1, fixed=map(int, dice))
    if columns:
        first, *others = match.state.players
        match.state = replace(match.state, players=(replace(first, columns=columns), *others))
    match.play(0, "roll")
    return match


def own(match):
    return match.state.players[0]


def node(match, name, seat=0):
    return next(node for node in nodes_of(match.scene(seat)) if node.id == name)


def test_the_table_has_the_known_number_of_rolls_for_each_row():
    hits = [sum(map(bool, row)) for row in zip(*map(table, ROLLS), strict=True)]
    assert hits[6:] == [1656, 156, 300, 1200, 240, 6, 7776]


@pytest.mark.parametrize("further", ["joker", "hundred"])
def test_every_roll_scores_as_the_table_says(further):
    game = Match.new("five-dice", options={"further": further}).game
    upper = dict.fromkeys(ROWS[:6], 0)
    sheets = column(), column(five_alike=0, **upper), column(five_alike=50), column(five_alike=50, **upper)
    for roll in ROLLS:
        plain, five = table(roll), len(set(roll)) == 1
        extra = five * {"joker": 50, "hundred": 100}[further]
        joker = [*plain[:8], 25, 30, 40, *plain[11:]] if five and further == "joker" else plain
        expected = (plain, 0), (plain, 0), (plain, extra), (joker, extra)
        for sheet, (points, bonus) in zip(sheets, expected, strict=True):
            assert game.worth([sheet], 0, roll) == (tuple(points), bonus)


def test_a_turn_has_three_throws_of_the_dice_that_are_named():
    match = thrown("12345" + "66" + "6")
    match.play(0, "AB")
    match.play(0, "roll d")
    assert own(match).dice.values == (6, 6, 3, 6, 5)
    with pytest.raises(IllegalMove, match="third throw"):
        match.play(0, "a")


def test_the_first_throw_takes_all_dice_and_comes_before_any_entry():
    match = Match.new("xürfel", fixed=[6] * 5)
    with pytest.raises(IllegalMove, match="Throw the dice first"):
        match.play(0, "chance")
    match.play(0, "ab")
    assert own(match).dice.values == (6,) * 5


def test_a_double_tap_moves_all_dice_of_a_number_out_and_back():
    match = thrown("32343")
    for token in ("roll b d again", "roll a b c d e again"):
        match.play(0, node(match, "die.c").token)
        match.play(0, node(match, "die.c").double)
        assert node(match, "do.roll").token == token


def test_marks_are_private_and_in_the_chat_rules_name_the_dice_to_throw():
    match = thrown("123456", game="xürfel", seats=2)
    seen = match.view(1), match.scene(None)
    match.play(0, "mark a")
    assert (match.view(1), match.scene(None)) == seen
    match.play(0, "roll")
    assert own(match).dice.values == (6, 2, 3, 4, 5)


@pytest.mark.parametrize(("sixes", "total", "line"), [("66611", 63 + 35, "35"), ("66111", 57, "(−6)")])
def test_the_bonus_needs_63_and_its_line_shows_the_lead(sixes, total, line):
    match = thrown(sixes, column(ones=3, twos=6, threes=9, fours=12, fives=15))
    match.play(0, "6er")
    assert (own(match).total, node(match, "bonus.0.0").text) == (total, line)


def test_a_joker_earns_the_straight_and_fifty():
    match = thrown("44444", column(five_alike=50, fours=8))
    match.play(0, "large-straight")
    assert own(match).total == 58 + 40 + 50


@pytest.mark.parametrize(("second", "extra"), [(50, 100), (0, 0), (None, 0)])
def test_the_hundred_needs_the_fifty_in_every_column(second, extra):
    match = thrown("22222", column(five_alike=50), column(five_alike=second), game="xuerfel")
    match.play(0, "2er 1")
    assert own(match).columns[0].total == 60 + extra


def test_a_wide_sheet_shows_one_player_at_a_time_and_ones_own_after_a_throw():
    def shown(seat):
        cells = node(match, "row.bonus", seat).cells[1:]
        return [int(cell.id.split(".")[1]) for cell in cells]

    match = Match.new("five-dice", 3, {"columns": 2}, 1)
    assert shown(0) == [0, 0, 1, 1, 2, 2]
    match = Match.new("five-dice", 3, {"columns": 3}, 1)
    assert (shown(0), shown(1), shown(None)) == ([0, 0, 0], [1, 1, 1], [0, 0, 0])
    for seat in (0, 1):
        match.play(seat, node(match, "page", seat).token)
    assert (shown(0), shown(1)) == ([1, 1, 1], [2, 2, 2])
    match.play(0, "roll")
    assert (shown(0), shown(1)) == ([0, 0, 0], [2, 2, 2])
    assert "sheet 2" not in match.notes(0) and "sheet 2" in match.notes(1)


def test_a_box_is_filled_once():
    with pytest.raises(IllegalMove, match="filled already"):
        thrown("12345", column(chance=9)).play(0, "ch")


def test_the_chat_rules_strike_in_two_steps():
    match = thrown("12345", game="xürfel")
    match.play(0, "fh")
    assert own(match).columns == (column(),)
    match.play(0, "s")
    assert own(match).columns == (column(full_house=0),)


def test_in_the_chat_rules_anothers_box_stands_for_ones_own():
    match = thrown("12345", game="xürfel", seats=2)
    match.play(0, node(match, "box.1.10.0").token)
    assert own(match).total == 40


def test_all_at_once_the_next_round_waits_for_the_last_entry():
    match = Match.new("five-dice", 3, {"order": "together"}, 1)
    for seat, waiting in ((2, [0, 1]), (0, [1]), (1, [0, 1, 2])):
        match.play(seat, "roll")
        match.play(seat, "chance")
        assert match.on_turn == waiting


def test_a_timeout_enters_the_best_row():
    match = thrown("23456", seats=2)
    match.timeout(0)
    assert (own(match).total, match.on_turn) == (40, [1])


def test_a_timeout_counts_the_bonus():
    match = thrown("11256", column(twos=6, threes=9, fours=12, fives=10, sixes=24))
    match.timeout(0)
    assert own(match).total == 63 + 35


def test_the_others_fill_their_sheets_when_one_leaves():
    match = Match.new("five-dice", 2, seed=1)
    match.leave(0)
    for row in ROWS:
        match.play(1, "roll")
        match.play(1, row)
    assert match.outcome.ranks == (2, 1)


def test_the_strong_bot_fills_two_columns_well():
    (result,) = play_matches(
        Contest(FiveDice, ("strong", "random"), {"columns": 2, "confirm_strike": True}), 1
    )
    assert result.scores[0] > 350 > result.scores[1]


def only_free(*rows, **entries):
    return column(**{row.replace("-", "_"): 0 for row in ROWS} | dict.fromkeys(rows) | entries)


@pytest.mark.parametrize(
    ("row", "mean"), [("chance", 70 / 3), ("five_alike", 50 * 2_783_176 / 6**10), ("ones", 5 * 91 / 216)]
)
def test_optimal_play_of_a_last_row_gives_what_can_be_worked_out_by_hand(row, mean):
    fives, free, upper = situation(only_free(row))
    assert solve(Match.new("five-dice").game, free)[fives, free, upper] == pytest.approx(mean)


@pytest.mark.parametrize("further", ["joker", "hundred"])
def test_the_data_file_agrees_with_the_rules(further):
    late = only_free("twos", "sixes", "large_straight", five_alike=50, fours=16, fives=20)
    table = solve(Match.new("five-dice", 1, {"further": further}).game, situation(late)[1])
    assert outlook(further, late) == pytest.approx(late.total + table[situation(late)], abs=0.2)


@pytest.mark.parametrize("has_table", [True, False])
def test_the_strong_bot_secures_the_bonus_with_its_table_and_without(has_table, monkeypatch):
    monkeypatch.setattr(bot, "HAS_TABLE", has_table)
    match = thrown("22266", only_free("twos", "full_house", fours=16, fives=20, sixes=18, threes=3))
    match.state = replace(match.state, players=(replace(own(match), throws=3),))
    assert [match.suggest(0, level) for level in ("strong", "easy")] == ["twos", "full-house"]


def test_the_easy_bot_does_not_chase_a_face_that_it_cannot_use():
    assert thrown("23455", only_free("large_straight")).suggest(0, "easy") == "roll d again"


@pytest.mark.parametrize("blunder", ["ones", "roll e a again"])
def test_the_review_marks_a_planted_blunder(blunder):
    match = Match.new("five-dice", 1, seed=1, fixed=[2, 3, 4, 5, 6])
    match.play(0, "roll")
    match.play(0, blunder)
    while match.state.round < 4:
        match.play(0, match.suggest(0))
    (mistake,) = mistakes(map(judge, decisions(FiveDice, match.record(), 0)))
    assert (mistake.inputs, mistake.better, mistake.blunder) == (2, ("large-straight",), True)
