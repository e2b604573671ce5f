"""What each player gets for one round. Fractions keep the sums exact, so that equal players tie."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from spieltisch.tournament.state import FILLER, Pairing, TableResult, Tournament

ZERO, HALF, ONE = Fraction(0), Fraction(1, 2), Fraction(1)


class Earned(NamedTuple):
    points: Fraction = ZERO
    score: Fraction = ZERO
    duplicate: Fraction = ZERO
    """By how much the score is better than the average of the others who held that seat."""
    wins: int = 0
    solved: Fraction = ZERO
    ms: int = 0


def lowest_wins(results: Iterable[TableResult]) -> bool:
    """Whether the lower score is the better one. A game does not declare that, but its ranks show it."""
    evidence = 0
    for result in results:
        stayed = [seat for seat in range(len(result.ranks)) if seat not in result.forfeits]
        for one, other in combinations(stayed, 2):
            agreement = (result.ranks[one] - result.ranks[other]) * (
                result.scores[one] - result.scores[other]
            )
            evidence += (agreement > 0) - (agreement < 0)
    return evidence > 0


def against(result: TableResult, seat: int, other: int) -> Fraction:
    """1 for a win over that seat, and a half for a tie. Whoever has forfeited has lost to all."""
    if seat in result.forfeits:
        return ZERO
    if other in result.forfeits or result.ranks[seat] < result.ranks[other]:
        return ONE
    return HALF if result.ranks[seat] == result.ranks[other] else ZERO


def at_table(result: TableResult, seat: int) -> Earned:
    """The points are the share of its opponents that a seat beat, so a table's size does not matter."""
    teams = result.teams or range(len(result.ranks))
    shares = [against(result, seat, other) for other, team in enumerate(teams) if team != teams[seat]]
    points = _mean(shares) if shares else Fraction(result.ranks[seat] == 1 and not result.forfeits)
    score = Fraction(str(result.scores[seat]))
    return Earned(points, score, wins=int(points == 1), solved=Fraction(result.solved), ms=result.ms)


def earnings(tournament: Tournament, pairings: Sequence[Pairing], lowest: bool) -> dict[int, Earned]:
    """By player, for the round of these pairings. Nobody gains by staying away, or by leaving a table."""
    sign = -1 if lowest else 1
    played = {(one.number, seat): at_table(result, seat) for one, result, seat in _seats_played_out(pairings)}
    if tournament.terms.duplicate and tournament.terms.format != "contest":
        played = _compared(played, sign)
    scores = [earned.score for earned in played.values()]
    average = Earned(HALF, _mean(scores))
    worst = Earned(
        score=sign * min((sign * score for score in scores), default=ZERO),
        duplicate=min((earned.duplicate for earned in played.values()), default=ZERO),
    )
    if tournament.terms.format == "contest":
        worst = Earned()
    walkover = average._replace(points=ONE, wins=1)

    # While a round runs, its worst and its average are not known, and only what was played counts.
    finished = not any(pairing.open for pairing in pairings)
    earned = dict.fromkeys((player.number for player in tournament.players), worst) if finished else {}
    for pairing in pairings:
        for seat, player in enumerate(pairing.players):
            if pairing.result and seat in pairing.result.forfeits:
                continue
            if (pairing.number, seat) in played:
                earned[player] = played[pairing.number, seat]
            elif pairing.result:
                earned[player] = walkover
            elif pairing.state == "bye" and finished:
                earned[player] = average._replace(points=_bye_points(tournament))
            elif pairing.state == "void" and finished:
                earned[player] = average
    earned.pop(FILLER, None)
    return earned


def _seats_played_out(pairings: Iterable[Pairing]) -> Iterator[tuple[Pairing, TableResult, int]]:
    """A forfeit ends a match of two. At a larger table a bot plays on, so its scores mean something."""
    for pairing in pairings:
        if (result := pairing.result) and (len(pairing.players) > 2 or not result.forfeits):
            yield from ((pairing, result, seat) for seat in range(len(pairing.players)))


def _compared(played: dict[tuple[int, int], Earned], sign: int) -> dict[tuple[int, int], Earned]:
    """Each against the others who held the same seat, in place of those at the same table."""
    by_seat = defaultdict[int, list[Fraction]](list)
    for (_, seat), earned in played.items():
        by_seat[seat].append(sign * earned.score)
    totals = {seat: sum(scores, ZERO) for seat, scores in by_seat.items()}
    # How many a score beats, with a half for each tie, is the mean of its first and last place from below.
    first, last = dict[tuple[int, Fraction], int](), dict[tuple[int, Fraction], int]()
    for seat, scores in by_seat.items():
        for place, score in enumerate(sorted(scores)):
            first.setdefault((seat, score), place)
            last[seat, score] = place

    def compared(seat: int, earned: Earned) -> Earned:
        own, others = sign * earned.score, len(by_seat[seat]) - 1
        if not others:
            return earned._replace(points=HALF)
        points = Fraction(first[seat, own] + last[seat, own], 2 * others)
        return earned._replace(points=points, duplicate=own - (totals[seat] - own) / others)

    return {(table, seat): compared(seat, earned) for (table, seat), earned in played.items()}


def _bye_points(tournament: Tournament) -> Fraction:
    match tournament.terms.format:
        case "series":
            return HALF
        case "round_robin":
            # Everybody has one. Once a late arrival has the free place, it was the game against them.
            return ZERO if len(tournament.draw) % 2 else ONE
    return HALF if tournament.terms.duplicate else ONE


def _mean(values: Sequence[Fraction]) -> Fraction:
    return sum(values, ZERO) / len(values) if values else ZERO
