import json
from pathlib import Path

import pytest

from spieltisch import Match
from spieltisch_games.reversi.rules import State
from tests.plugins.boards import assert_refused, perft, play

RECORDS = Path(__file__).resolve().parents[3] / "shared" / "records" / "reversi.jsonl"


def position(black, white, turn=0):
    match = Match.new("reversi")
    owners = dict.fromkeys(black.split(), "0") | dict.fromkeys(white.split(), "1")
    match.state = State("".join(owners.get(name, ".") for name in match.game.grid.names), turn)
    return match


def discs(match, seat):
    return {
        name
        for name, owner in zip(match.game.grid.names, match.state.cells, strict=True)
        if owner == str(seat)
    }


def test_known_move_counts():
    assert perft("reversi", 6) == [4, 12, 56, 244, 1396, 8200]


def test_black_begins_from_the_crossed_start():
    match = Match.new("reversi")
    assert (discs(match, 0), discs(match, 1)) == ({"e4", "d5"}, {"d4", "e5"})
    assert match.moves(0) == ["d3", "c4", "f5", "e6"]


def test_words_choose_the_large_board_and_the_parallel_start():
    game = Match.new("farbduell").game
    match = Match.new("farbduell", options={**game.option_word("g"), **game.option_word("p")})
    assert (discs(match, 0), discs(match, 1)) == ({"f5", "f6"}, {"e5", "e6"})
    assert match.moves(0) == ["d4", "d5", "d6", "d7"]
    assert_refused(match, "j10", "turns_nothing")
    assert_refused(match, "k1", "no_cell")


def test_every_enclosed_line_turns_but_none_with_a_gap():
    match = position("a1 d1 d8 h4", "b2 c3 d2 d3 d5 d6 e4 f4 g4")
    play(match, "d4")
    assert discs(match, 1) == {"d5", "d6"}


def test_a_line_does_not_wrap_round_the_edge():
    assert position("g1 a8", "h1 b8").moves(0) == ["c8"]


def test_passing_is_refused_while_there_is_a_move():
    match = Match.new("reversi")
    assert_refused(match, "p", "can_move")
    assert_refused(match, "d4", "taken")


def test_a_seat_without_a_move_must_pass():
    match = position("b1", "a1")
    assert match.moves(0) == ["pass"]
    play(match, "p")
    assert match.moves(1) == ["c1"]


def test_the_match_ends_once_neither_can_move_and_more_discs_win():
    match = position("a1", "b1 h8")
    play(match, "c1")
    assert (match.outcome.ranks, match.outcome.scores) == ((1, 2), (3, 1))


def test_equal_counts_draw():
    match = position("a1", "b1 f8 g8 h8")
    play(match, "c1")
    assert match.outcome.ranks == (1, 1)


@pytest.mark.skipif(not RECORDS.exists(), reason="the tournament records are not beside the project")
def test_tournament_games_replay_to_their_disc_counts():
    games = [json.loads(line) for line in RECORDS.read_text().splitlines()]
    assert len(games) == 300
    for game in games:
        match = Match.new("reversi")
        play(match, *game["moves"].split())
        assert list(match.outcome.scores) == game["discs"], game["moves"]
