"""Skat against XSkat: our bot at a table with two of its players, and a third of them with the same cards."""

from random import Random

from benchmarks.bots.figures import Figure, Wanted, mean, percentage
from benchmarks.bots.tricks import AHEAD, FIRST_DEAL, Level, Player, scores
from benchmarks.bots.xskat import XSkat, scores_of_program

SAMPLES = 1500
CHECKED = 300
"""The deals that XSkat's own program plays too."""


def seed_of(deal: int) -> int:
    return Random(deal).getrandbits(30)


def played(deal: int, level: str | None) -> list[float]:
    """The scores. The level's seat moves on from deal to deal."""
    xskat = XSkat(seed_of(deal))
    players: list[Player] = [xskat] * 3
    if level:
        players[deal % 3] = Level(level, deal)
    return [*scores(xskat.match, players)]


def measure(samples: int) -> list[Figure]:
    deals, sample = range(FIRST_DEAL, FIRST_DEAL + samples), f"{samples} deals"
    theirs = {deal: played(deal, None) for deal in deals}
    same = [theirs[deal] == scores_of_program(seed_of(deal)) for deal in deals[:CHECKED]]
    what = "Skat: deals that XSkat scores at our table as in its own program, %"
    figures = [Figure(what, f"{len(same)} deals", percentage(sum(same), len(same)), Wanted("at least", 99))]
    for level, wanted in (("strong", AHEAD), ("normal", None)):
        gains, leads = [], []
        for deal in deals:
            changes = [ours - before for ours, before in zip(played(deal, level), theirs[deal], strict=True)]
            gains.append(changes.pop(deal % 3))
            leads.append(gains[-1] - sum(changes) / 2)
        figures += [
            Figure(f"Skat: `{level}` beyond XSkat, points a deal", sample, mean(gains), wanted),
            Figure(f"Skat: `{level}`'s lead over the two XSkats at its table", sample, mean(leads), wanted),
        ]
    return figures
