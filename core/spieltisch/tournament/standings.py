"""The standings: what the rounds add up to, ranked by one figure and then by the tie-breaks."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby, permutations
from typing import NamedTuple

from spieltisch.api.outcome import ranked
from spieltisch.tournament import knockout
from spieltisch.tournament.earnings import Earned, against, at_table, earnings, lowest_wins
from spieltisch.tournament.state import FILLER, Figure, Pairing, Placing, Tournament

_Totals = defaultdict[int, defaultdict[str, Fraction]]


class Standings(NamedTuple):
    figures: tuple[Figure, ...]
    places: tuple[Placing, ...]
    lowest_wins: bool
    earned: dict[tuple[int, int, int], int | float]
    """By round, table and seat: what that result adds to the first figure."""


def standings(tournament: Tournament) -> Standings:
    """Without the running round, while that is sealed."""
    hidden = tournament.round if tournament.sealed else None
    pairings = [pairing for pairing in tournament.pairings if pairing.round != hidden]
    lowest = lowest_wins(pairing.result for pairing in pairings if pairing.result)
    figures, totals = _figures(tournament, pairings), _Totals(lambda: defaultdict(Fraction))
    first = figures[0] if figures[0] in Earned._fields else "points"
    shown = {}
    for _, grouped in groupby(pairings, lambda pairing: pairing.round):
        of_round = list(grouped)
        for player, earned, where in _earned_in(tournament, of_round, lowest):
            for name, value in earned._asdict().items():
                if value:
                    totals[player][name] += value
            if where:
                shown[where] = _plain(getattr(earned, first))
    if "sonneborn_berger" in figures:
        _add_opponents(totals, pairings)
    for player, stage in knockout.stages(tournament).items() if "stage" in figures else ():
        totals[player]["stage"] = Fraction(stage)

    played = Counter(player for pairing in pairings if pairing.result for player in pairing.players)
    signs = [1 if name == "ms" or (name == "score" and lowest) else -1 for name in figures]
    numbers = [player.number for player in tournament.players]
    rows = [[totals[player][name] for name in figures] for player in numbers]
    keys = [tuple(float(sign * value) for sign, value in zip(signs, row, strict=True)) for row in rows]
    places = (
        Placing(place, player, tuple(map(_plain, row)), played[player])
        for place, player, row in sorted(zip(ranked(keys), numbers, rows, strict=True))
    )
    return Standings(figures, tuple(places), lowest, shown)


def _figures(tournament: Tournament, pairings: Sequence[Pairing]) -> tuple[Figure, ...]:
    terms = tournament.terms
    if terms.format == "knockout":
        return ("stage",)
    if terms.format == "contest":
        results = [pairing.result for pairing in pairings if pairing.result]
        for_points = any(any(result.scores) for result in results) and not any(one.solved for one in results)
        return ("score",) if for_points else ("solved", "ms")
    if terms.duplicate:
        return (
            ("duplicate", "points", "score")
            if terms.ranking == "scores"
            else ("points", "duplicate", "score")
        )
    if terms.ranking == "scores":
        return "score", "points", "wins"
    if terms.format == "swiss":
        return "points", "buchholz", "sonneborn_berger", "score"
    if terms.format == "round_robin":
        return "points", "sonneborn_berger", "wins", "score"
    return "points", "wins", "score"


def _earned_in(
    tournament: Tournament, pairings: Sequence[Pairing], lowest: bool
) -> list[tuple[int, Earned, tuple[int, int, int] | None]]:
    """Player, gain, and the round, table and seat if they had one."""
    seats = [
        (one, seat, player) for one in pairings for seat, player in enumerate(one.players) if player != FILLER
    ]
    if tournament.terms.format == "evening":
        # Its tables keep no common rounds, so there is nothing to miss.
        return [
            (player, at_table(one.result, seat), (one.round, one.number, seat))
            for one, seat, player in seats
            if one.result
        ]
    where = {player: (one.round, one.number, seat) for one, seat, player in seats}
    return [
        (player, gain, where.get(player)) for player, gain in earnings(tournament, pairings, lowest).items()
    ]


def _add_opponents(totals: _Totals, pairings: Sequence[Pairing]) -> None:
    for pairing in pairings:
        if pairing.result:
            for (seat, player), (other, opponent) in permutations(enumerate(pairing.players), 2):
                points = totals[opponent]["points"]
                totals[player]["buchholz"] += points
                totals[player]["sonneborn_berger"] += points * against(pairing.result, seat, other)


def _plain(value: Fraction | int) -> int | float:
    return int(value) if value.denominator == 1 else round(float(value), 2)
