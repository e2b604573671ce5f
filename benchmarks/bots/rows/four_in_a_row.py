"""How often the strong bot keeps the value of the game, by a perfect solver."""

import random
import time
from collections.abc import Iterator
from itertools import count, islice

from benchmarks.bots import judges
from benchmarks.bots.figures import Figure, Wanted, exactly, mean, percentage
from spieltisch import Match
from spieltisch.bots import decide

SAMPLES = 1000
COLUMNS = "abcdefg"
FIRST_MOVE = 9
SLIPS = 0.25
"""How often the matches that supply the positions have a random move in place of a perfect one."""


def measure(samples: int) -> list[Figure]:
    kept, seconds = 0, []
    for number, (match, keeping) in enumerate(islice(positions(), samples)):
        (seat,) = match.on_turn
        if not number:
            match.suggest(seat)  # So that compiling is not timed.
        began = time.process_time()
        (column,) = decide(match.game, seat, match.position.view(seat), (), "strong", number)
        seconds.append(time.process_time() - began)
        kept += column in keeping
    sample = f"{samples:,} positions"
    return [
        Figure(
            "Four in a row: moves that keep the value, %",
            sample,
            percentage(kept, samples),
            Wanted("at least", 98),
        ),
        Figure("Four in a row: seconds a move", sample, mean(seconds)),
        Figure("Four in a row: seconds for the slowest move", sample, exactly(max(seconds))),
    ]


def positions() -> Iterator[tuple[Match, set[str]]]:
    """Those in which a move can lose the value, with the moves that keep it. No bot of ours has a say."""
    bitbully = judges.library("bitbully", "bitbully")
    solver = bitbully.BitBully()
    for seed in count():
        match, board, rng = Match.new("four-in-a-row", 2, seed=seed), bitbully.Board(), random.Random(seed)
        while not match.outcome:
            scores = dict(sorted(solver.score_all_moves(board).items()))
            values = {COLUMNS[x]: (score > 0) - (score < 0) for x, score in scores.items()}
            keeping = {column for column, value in values.items() if value == max(values.values())}
            if board.count_tokens() + 1 >= FIRST_MOVE and len(keeping) < len(values):
                yield match, keeping
            perfect = [x for x, score in scores.items() if score == max(scores.values())]
            x = rng.choice(list(scores) if rng.random() < SLIPS else perfect)
            board.play(x)
            match.play(match.on_turn[0], COLUMNS[x])
