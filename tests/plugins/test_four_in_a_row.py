import pytest

from spieltisch import IllegalMove, Match


def played(moves, game="four-in-a-row"):
    match = Match.new(game, seed=1)
    for move in moves:
        match.play(match.on_turn[0], move)
    return match


@pytest.mark.parametrize("moves", ["abababa", "aabbccd", "abbccdcdgdd", "gffeededadd"])
def test_four_upwards_across_or_on_a_slant_win(moves):
    assert played(moves[:-1]).outcome is None
    assert played(moves).outcome.ranks == (1, 2)


def test_a_row_does_not_wrap_round_the_edge():
    # Red has f2, g2, a1 and b1, which follow each other when the cells are read line by line.
    assert played("afbgfdg").outcome is None


@pytest.mark.parametrize(("game", "rows"), [("four-in-a-row", 6), ("reihfall", 7)])
def test_a_full_column_takes_no_disc(game, rows):
    assert "a" in played("a" * (rows - 1), game).moves((rows - 1) % 2)
    with pytest.raises(IllegalMove, match="full"):
        played("a" * (rows + 1), game)


def test_a_full_frame_is_a_draw():
    assert played("abababbababa" + "cdcdcddcdcdc" + "efefeffefefe" + "gggggg").outcome.ranks == (1, 1)


@pytest.mark.parametrize(("moves", "best"), [("gfgfgf", "g"), ("gagbg", "g")])
def test_the_timeout_move_wins_or_blocks(moves, best):
    match = played(moves)
    match.timeout(match.on_turn[0])
    assert match.history(None)[-1] == best
