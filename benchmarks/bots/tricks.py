"""Compares two players of a trick-taking game: each gets the same cards, in the same seat and company."""

from collections.abc import Callable, Sequence
from time import process_time

from benchmarks.bots.figures import Figure, Wanted, exactly, mean
from spieltisch import Match, Move
from spieltisch.bots import decide

FIRST_DEAL = 1_000_000
"""The seed of the first deal that is measured. The bots were tuned on lower ones."""
AHEAD = Wanted("clearly above", 0)
WEAK_DEALS = 400

Player = Callable[[Match, int], Move | str]


class Level:
    """One of our bots. It keeps the processor time of each of its moves."""

    def __init__(self, name: str, seed: int, seconds: list[float] | None = None) -> None:
        self.name, self.seed, self.seconds = name, seed, [] if seconds is None else seconds

    def __call__(self, match: Match, seat: int) -> Move:
        start, seed = process_time(), self.seed * 1000 + len(match.inputs)
        move = decide(match.game, seat, match.position.view(seat), (), self.name, seed)
        self.seconds.append(process_time() - start)
        return move


def scores(match: Match, players: Sequence[Player]) -> Sequence[float]:
    while not match.outcome:
        (seat,) = match.on_turn
        match.play(seat, players[seat](match, seat))
    return match.outcome.scores


def among_normal(game: str, level: str, deal: int, seconds: list[float] | None = None) -> float:
    """The level's score in one deal. Its seat moves on from deal to deal."""
    match = Match.new(game, options={"deals": 1}, seed=deal)
    players, seat = [Level("normal", deal)] * match.seats, deal % match.seats
    players[seat] = Level(level, deal, seconds)
    return scores(match, players)[seat]


def against_normal(game: str, title: str, samples: int) -> list[Figure]:
    deals = range(FIRST_DEAL, FIRST_DEAL + samples)
    usual = [among_normal(game, "normal", deal) for deal in deals]
    among_normal(game, "strong", 0)  # Compiling and loading are not timed.
    seconds: list[float] = []

    def gain(level: str, count: int, wanted: Wanted | None, seconds: list[float] | None = None) -> Figure:
        gains = [among_normal(game, level, deals[n], seconds) - usual[n] for n in range(count)]
        return Figure(
            f"{title}: `{level}` beyond `normal`, points a deal", f"{count} deals", mean(gains), wanted
        )

    strong = gain("strong", samples, AHEAD, seconds)
    return [
        strong,
        Figure(f"{title}: `strong`, CPU seconds a deal", strong.sample, exactly(sum(seconds) / samples)),
        Figure(f"{title}: its slowest move", strong.sample, exactly(max(seconds)), Wanted("at most", 1)),
        gain("easy", min(samples, WEAK_DEALS), None),
    ]
