"""What an outcome is worth to a seat."""

from spieltisch.api.outcome import Outcome

WON = 0.9
"""A win that is not shared is worth at least this."""


def worth_of(outcome: Outcome, seat: int, margin: float | None = None) -> float:
    """From 0 to 1: nine tenths for the share of the others who are beaten, and a tenth for the margin."""
    ranks, mine = outcome.ranks, outcome.ranks[seat]
    if len(ranks) == 1:
        place, lead = float(mine == 1), outcome.scores[0]
    else:
        place = (sum(rank > mine for rank in ranks) + (ranks.count(mine) - 1) / 2) / (len(ranks) - 1)
        # Only the ranks tell whether a high score is a good one.
        score = outcome.scores[seat]
        gaps = zip(ranks, outcome.scores, strict=True)
        lead = sum(abs(score - other) * ((rank > mine) - (rank < mine)) for rank, other in gaps)
    if margin is None:
        margin = 0.5 + 0.5 * lead / (abs(lead) + 30)
    return WON * place + (1 - WON) * margin


def wins(outcome: Outcome | None, seat: int) -> bool:
    """Whether the seat is first, and not only in a draw of all."""
    return outcome is not None and outcome.ranks[seat] == 1 < max(outcome.ranks)


def loses(outcome: Outcome | None, seat: int) -> bool:
    return outcome is not None and outcome.ranks[seat] > 1
