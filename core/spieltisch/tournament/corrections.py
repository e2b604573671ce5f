"""Another result in the place of a table's, with a note that everybody sees."""

from collections.abc import Sequence

from msgspec.structs import replace

from spieltisch.api.outcome import Outcome, ranked
from spieltisch.tournament import knockout
from spieltisch.tournament.standings import standings
from spieltisch.tournament.state import TableResult, Tournament
from spieltisch.tournament.terms import one_line, refusal

LONGEST_NOTE = 200
MOST_CORRECTIONS = 200


def correct(
    tournament: Tournament,
    round: int,
    table: int,
    scores: Sequence[float],
    ranks: Sequence[int],
    why: str,
    at: int,
) -> Tournament:
    """Without ranks, the scores decide. In a contest for time, a score is seconds, or 0 for unsolved."""
    pairing = tournament.pairing(round, table)
    if pairing is None or pairing.state == "bye":
        raise refusal("unknown_pairing", round=round, table=table)
    if pairing.open or (tournament.sealed and round == tournament.round):
        raise refusal("round_running")
    seats = len(pairing.players)
    if len(scores) != seats or len(ranks) not in (0, seats):
        raise refusal("scores_unfit", count=seats)
    if not (why := one_line(why, LONGEST_NOTE)):
        raise refusal("needs_note")
    if sum(note.key == "corrected" for note in tournament.notes) >= MOST_CORRECTIONS:
        raise refusal("too_many_corrections", count=MOST_CORRECTIONS)

    so_far = standings(tournament)
    places = ranked(ranks) if ranks else Outcome.by_scores(scores, lowest=so_far.lowest_wins).ranks
    result = TableResult(places, tuple(scores), teams=pairing.result.teams if pairing.result else ())
    if "solved" in so_far.figures:
        result = replace(result, solved=int(scores[0] > 0), ms=max(0, int(scores[0] * 1000)))
    corrected = replace(pairing, state="over", result=result, corrected=True)
    changed = tournament.with_pairings([corrected])
    if tournament.terms.format == "knockout" and knockout.winner(corrected) != knockout.winner(pairing):
        if knockout.winner(corrected) is None:
            raise refusal("needs_winner")
        if round < tournament.round:
            raise refusal("bracket_moved_on")
    shown = {"before": _written(pairing.result), "after": _written(result)}
    return changed.noting(at, "corrected", *pairing.players, round=round, table=table, why=why, **shown)


def _written(result: TableResult | None) -> str:
    """`12 : -3 : 40`"""
    return " : ".join(str(score).removesuffix(".0") for score in result.scores) if result else "–"
