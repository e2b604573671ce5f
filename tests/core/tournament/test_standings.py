import pytest
from msgspec.structs import replace

from spieltisch.seating import SeatedRound
from spieltisch.tournament import roster, rounds
from spieltisch.tournament.corrections import correct
from spieltisch.tournament.standings import standings
from spieltisch.tournament.state import TableResult
from tests.core.server.harness import refused
from tests.core.tournament.running import figures, opened, play_round, result, scored, seated, tables


def after(tournament, *played):
    """Each round is a mapping from a table's players to its result. With None, they have a bye."""
    for results in played:
        byes = tuple(table[0] for table, outcome in results.items() if outcome is None)
        tournament = rounds.begin_round(
            rounds.start(tournament), [SeatedRound(tuple(filter(results.get, results)), byes)], 0
        )
        tournament = rounds.end_round(scored(tournament, lambda one, known=results: known[one.players]), 0)
    return tournament


WIN, DRAW = result(1, 0), result(0, 0)


def test_swiss_ties_are_broken_by_the_opponents_points_and_then_by_those_of_the_beaten():
    done = after(
        opened(6, "swiss", rounds=2),
        {(1, 2): WIN, (3, 4): WIN, (5, 6): DRAW},
        {(1, 3): WIN, (2, 5): WIN, (4, 6): DRAW},
    )
    assert standings(done).figures == ("points", "buchholz", "sonneborn_berger", "score")
    assert list(figures(done).items()) == [
        (1, (2, 2, 2, 2)),
        (2, (1, 2.5, 0.5, 1)),
        (3, (1, 2.5, 0.5, 1)),
        (6, (1, 1, 0.5, 0)),
        (4, (0.5, 2, 0.5, 0)),
        (5, (0.5, 2, 0.5, 0)),
    ]
    assert [place.place for place in standings(done).places] == [1, 2, 2, 4, 5, 5]


def test_match_points_are_the_same_at_tables_of_three_and_four():
    done = after(
        opened(7, "series", "skat", ranking="points"),
        {(1, 2, 3): result(9, 5, 5), (4, 5, 6, 7): result(4, 3, 2, 1)},
    )
    assert {player: row[0] for player, row in figures(done).items()} == {
        1: 1, 4: 1, 5: 0.67, 6: 0.33, 2: 0.25, 3: 0.25, 7: 0,
    }  # fmt: skip


def test_where_the_lowest_score_wins_a_missed_round_is_no_advantage():
    first = after(opened(3, "series", "cambio"), {(1, 2, 3): result(5, 20, 30, lowest=True)})
    done = after(roster.join(first, 4, "P4"), {(1, 2, 3, 4): result(10, 10, 10, 3, lowest=True)})
    assert standings(done).lowest_wins
    assert [(player, row[0]) for player, row in figures(done).items()] == [(1, 15), (2, 30), (4, 33), (3, 40)]


def test_leaving_a_table_gives_the_rounds_worst_score_and_a_bye_its_average():
    results = {(1, 2, 3): result(300, 10, 20, forfeits=(0,)), (4, 5, 6): result(-60, 0, 30), (7,): None}
    scores = {player: row[:2] for player, row in figures(after(opened(7, "series", "skat"), results)).items()}
    assert scores == {
        7: (50, 0.5),
        6: (30, 1),
        3: (20, 1),
        2: (10, 0.5),
        5: (0, 0.5),
        1: (-60, 0),
        4: (-60, 0),
    }


def test_resigning_at_a_table_of_two_does_not_save_a_score():
    done = after(
        opened(4, "swiss", ranking="scores"), {(1, 2): result(40, 2, forfeits=(0,)), (3, 4): result(50, 14)}
    )
    assert [(player, row[0]) for player, row in figures(done).items()] == [(3, 50), (2, 32), (1, 14), (4, 14)]


DEALS = {(1, 2, 3): result(200, 0, -50), (4, 5, 6): result(260, 30, -50), (7, 8, 0): result(140, 0, 40)}


def test_duplicate_scores_are_measured_against_the_others_who_held_that_seat():
    done = after(opened(8, "series", "skat", duplicate=True, filler="random"), DEALS)
    assert [(player, row[0]) for player, row in figures(done).items()] == [
        (4, 90), (5, 30), (1, 0), (2, -15), (8, -15), (3, -45), (6, -45), (7, -90),
    ]  # fmt: skip


def test_duplicate_points_are_the_share_of_them_that_one_has_beaten():
    done = after(opened(8, "series", "skat", duplicate=True, filler="random", ranking="points"), DEALS)
    points = {player: row[0] for player, row in figures(done).items()}
    assert points == {4: 1, 5: 1, 1: 0.5, 2: 0.25, 8: 0.25, 3: 0.25, 6: 0.25, 7: 0}


@pytest.mark.parametrize(("duplicate", "counted"), [(True, False), (False, True)])
def test_a_sealed_round_is_not_in_the_standings(duplicate, counted):
    running = seated(opened(6, "series", "skat", duplicate=duplicate))
    running = running.with_pairings([replace(running.pairings[0], state="over", result=result(1, 2, 3))])
    assert any(any(place.figures) or place.played for place in standings(running).places) == counted


def test_a_contest_goes_by_what_was_solved_and_then_by_the_time():
    def solved(share, ms):
        return TableResult((1,), (ms // 1000,), solved=share, ms=ms)

    results = {
        (1,): solved(1, 90_000),
        (2,): solved(0.5, 10_000),
        (3,): solved(1, 60_000),
        (4,): TableResult((2,), (7,)),
    }
    done = after(opened(4, "contest", "sudoku"), results)
    assert list(figures(done).items()) == [
        (3, (1, 60_000)),
        (1, (1, 90_000)),
        (2, (0.5, 10_000)),
        (4, (0, 0)),
    ]
    assert next(iter(figures(correct(done, 1, 4, (30,), (), "on paper", 0)).items())) == (4, (1, 30_000))


def test_a_correction_changes_the_standings_and_leaves_a_note_with_both_results():
    done = after(opened(3, "series", "skat"), {(1, 2, 3): result(10, 20, 30)})
    corrected = correct(done, 1, 1, (40, 20, 30.5), (), " a\tmisdeal\x1b\u202e ", 7)
    assert list(figures(corrected)) == [1, 3, 2] and corrected.pairings[0].corrected
    assert corrected.notes[-1].args == {
        "round": 1, "table": 1, "why": "a misdeal", "before": "10 : 20 : 30", "after": "40 : 20 : 30.5",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("code", "correction"),
    [
        ("unknown_pairing", (1, 9, (1, 0), (), "why")),
        ("round_running", (2, 1, (1, 0), (), "why")),
        ("scores_unfit", (1, 1, (1, 0, 0), (), "why")),
        ("needs_note", (1, 1, (1, 0), (), " ")),
        ("text_too_long", (1, 1, (1, 0), (), "x" * 201)),
        ("needs_winner", (1, 1, (0, 0), (), "why")),
        ("bracket_moved_on", (1, 1, (0, 1), (), "why")),
    ],
)
def test_a_correction_that_cannot_be_is_refused(code, correction):
    with refused(code):
        correct(seated(play_round(opened(4, "knockout"), lambda _: WIN)), *correction, 0)


def test_a_correction_decides_who_goes_on_in_a_knockout():
    first = play_round(opened(4, "knockout"), lambda _: WIN)
    (_, loser), (winner, _) = tables(first)
    assert set(tables(seated(correct(first, 1, 1, (0, 1), (), "wrong way", 0)), 2)[0]) == {loser, winner}
