"""How a beginner fares against the easy bot, in the board games for two."""

from benchmarks.bots import beginner
from benchmarks.bots.figures import Figure, Wanted, mean

SAMPLES = 100


def measure(samples: int) -> list[Figure]:
    return [
        Figure(
            f"A beginner's score against `easy` at {game}, %",
            f"{samples:,} matches",
            mean([100 * beginner.score_against("easy", game, number) for number in range(samples)]),
            Wanted("at least", 30),
        )
        for game in beginner.PIECES
    ]
