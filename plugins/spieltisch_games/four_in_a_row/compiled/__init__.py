"""The strong bot's search."""

from spieltisch_games.four_in_a_row.compiled import boards, proving, sampling


def warm_up() -> None:
    sampling.sample(0, 0, boards.BOTTOM, sampling.new_tree(), 1, 0)
    proving.prove(0, 0, boards.BOTTOM, 0, proving.new_table(), 1)
