import subprocess
import sys
from statistics import mean

import pytest

from spieltisch.generator import CannotGenerate, PuzzleFault
from spieltisch_generators.klondike import KlondikeGenerator, KlondikeOptions
from spieltisch_generators.klondike.board import deal
from spieltisch_generators.klondike.cards import NUMBERS
from spieltisch_generators.klondike.dealer import POSITIONS
from spieltisch_generators.klondike.grade import wins
from spieltisch_generators.klondike.line import clicks, shorten
from spieltisch_generators.klondike.search import GaveUp, quick_search
from spieltisch_generators.klondike.table import KlondikePosition

KLONDIKE = KlondikeGenerator()
STARTER = list(KLONDIKE.starter())
RANKS = "A23456789TJQK"


def board_of(puzzle):
    return deal([NUMBERS[card] for card in puzzle["deck"]])


def test_a_seed_gives_the_same_deal_as_when_the_starter_was_made():
    plan = [(level, options) for level, options, count in KLONDIKE.starter_plan for _ in range(count)]
    for stored, (level, options) in zip(STARTER, plan, strict=True):
        KLONDIKE.verify(stored)
        assert KLONDIKE.generate(stored["seed"], level, KlondikeOptions(**options)).items() <= stored.items()
    assert len({(puzzle["draw"], puzzle["level"]) for puzzle in STARTER}) == 6


@pytest.mark.parametrize("draw", [1, 3])
def test_a_greedy_player_wins_less_often_from_level_to_level(draw):
    easy, medium, hard = (
        [wins(board_of(p), draw) for p in STARTER if (p["draw"], p["level"]) == (draw, level)]
        for level in ("easy", "medium", "hard")
    )
    assert min(easy) > max(medium)
    assert min(medium) > max(hard)


@pytest.mark.parametrize("draw", [1, 3])
def test_shortening_saves_a_tenth_of_the_clicks_and_never_adds_one(draw):
    saved = []
    for puzzle in STARTER:
        if (puzzle["draw"], puzzle["level"]) == (draw, "easy"):
            board = board_of(puzzle)
            plan = quick_search(board, draw, 100_000)
            short = clicks(board, shorten(board, plan, draw), draw)
            KlondikePosition.deal(puzzle["deck"], draw).win(short)
            saved.append(1 - len(short) / len(clicks(board, plan, draw)))
    assert min(saved) >= 0
    assert mean(saved) > 0.1


@pytest.mark.parametrize(("draw", "seeds"), [(1, range(10)), (3, [0, 3])])
def test_the_schedule_wins_deals_on_which_the_quick_search_gives_up(draw, seeds):
    for seed in seeds:
        puzzle = KLONDIKE.generate(seed, "hard", KlondikeOptions(draw, stubborn=True))
        KLONDIKE.verify(puzzle)
        with pytest.raises(GaveUp):
            quick_search(board_of(puzzle), draw, POSITIONS)


@pytest.mark.parametrize(
    ("draw", "depth", "moves", "level"),
    [(1, 3, 0, "easy"), (3, 4, 0, "medium"), (1, 0, 6, "hard"), (3, 0, 3, "hard"), (3, 4, 6, "easy")],
)
def test_a_deal_is_built_to_order(draw, depth, moves, level):
    options = KlondikeOptions(draw, depth, moves)
    puzzle = KLONDIKE.generate(1, level, options)
    KLONDIKE.verify(puzzle)
    assert puzzle == KLONDIKE.generate(1, level, options)
    assert (puzzle["draw"], puzzle["level"]) == (draw, level)
    columns = [column.covered + column.open for column in KlondikePosition.deal(puzzle["deck"], draw).columns]
    if depth:
        assert sum(card[1] == "A" for column in columns for card in column[:-depth]) == 4
    shown = [(card[0] in "HD", RANKS.index(card[1])) for *_, card in columns]
    assert sum(rank == 0 or (not red, rank + 1) in shown for red, rank in shown) >= moves
    assert KLONDIKE.fits(puzzle, options)
    assert not KLONDIKE.fits(puzzle, KlondikeOptions(4 - draw, depth, moves))
    assert not KLONDIKE.fits(STARTER[0] | {"draw": draw}, options)


@pytest.mark.parametrize(
    ("level", "options", "reason"),
    [
        ("hard", {"ace_depth": 5}, "room for only 3"),
        ("easy", {"stubborn": True}, "are hard"),
        ("hard", {"stubborn": True, "ace_depth": 1}, "by chance"),
        ("expert", {}, "no level"),
    ],
)
def test_an_impossible_request_is_refused_with_its_reason(level, options, reason):
    with pytest.raises(CannotGenerate, match=reason):
        KLONDIKE.check(level, KlondikeOptions(**options))


@pytest.mark.parametrize("draw", [1, 3])
def test_an_ungraded_deal_is_won_by_its_line(draw):
    for seed in range(30):
        puzzle = KLONDIKE.ungraded(seed, KlondikeOptions(draw))
        assert puzzle.keys() == {"draw", "deck", "solution"}
        KlondikePosition.deal(puzzle["deck"], draw).win(puzzle["solution"])


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"level": "hard"}, "is easy"),
        ({"draw": 3}, "of the solution"),
        ({"solution": STARTER[0]["solution"][:-1]}, "leaves 1 of"),
        ({"solution": ["draw"] * 1001}, "1000"),
        ({"deck": STARTER[0]["deck"][::-1]}, "of the solution"),
        ({"deck": ["CA"] * 52}, "each of the 52"),
    ],
)
def test_a_planted_fault_is_named(change, reason):
    with pytest.raises(PuzzleFault, match=reason):
        KLONDIKE.verify(STARTER[0] | change)


@pytest.mark.parametrize("name", ["level", "draw", "deck", "solution"])
def test_any_json_in_any_field_is_a_fault(name):
    for junk in (None, True, 1.0, 10**30, "\ud800", {}, [], [None], [[]], [""], ["\ud800"], ["CA f f"]):
        with pytest.raises(PuzzleFault):
            KLONDIKE.verify(STARTER[0] | {name: junk})
    with pytest.raises(PuzzleFault):
        KLONDIKE.verify({key: value for key, value in STARTER[0].items() if key != name})


def test_a_deal_with_its_colours_exchanged_is_a_copy():
    puzzle = STARTER[0]

    def renamed(suits):
        return puzzle | {"deck": [suits["CSHD".index(suit)] + rank for suit, rank in puzzle["deck"]]}

    assert KLONDIKE.identity(renamed("DHCS")) == KLONDIKE.identity(puzzle)
    assert KLONDIKE.identity(renamed("CHSD")) != KLONDIKE.identity(puzzle)


def test_only_the_solution_shows_the_covered_cards():
    puzzle = STARTER[0]
    plain, solved = (KLONDIKE.show(puzzle, "de", solution) for solution in (False, True))
    assert [place for place, card in enumerate(puzzle["deck"]) if card in plain] == [0, 2, 5, 9, 14, 20, 27]
    assert all(card in solved for card in puzzle["deck"])


def test_serving_and_replaying_load_no_solver():
    program = """if True:
        import sys
        from spieltisch_generators.klondike import KlondikeGenerator, KlondikeOptions, KlondikePosition
        klondike = KlondikeGenerator()
        [deal] = klondike.serve(p for p in klondike.starter() if klondike.fits(p, KlondikeOptions(3)))
        KlondikePosition.deal(deal["deck"], 3).win(deal["solution"])
        assert not {"numba", "numpy", "ortools"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", program], check=True)
