"""A tournament's course: from the lots, through each round, to its end. `at` is in seconds since 1970."""

import hashlib
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from spieltisch.api.errors import Refusal
from spieltisch.referee.chance import KEY_BYTES, KeyedChance
from spieltisch.seating import SeatedRound
from spieltisch.tournament import knockout, roster
from spieltisch.tournament.state import FILLER, Pairing, TableResult, Tournament
from spieltisch.tournament.terms import LONGEST_BREAK, Terms, fewest_players, most_rounds, refusal

BREAK_WITHOUT_ORGANISER = 60


def obstacle(tournament: Tournament) -> Refusal | None:
    """Why the next round cannot be played by those who are there."""
    terms, players = tournament.terms, len(tournament.active)
    if terms.format == "knockout":
        players = len(knockout.still_in(tournament))
    if players < (fewest := fewest_players(terms, tournament.sizes)):
        if terms.format == "contest" or (terms.seats == 2 and not terms.duplicate) or fewest == 2:
            return refusal("too_few_players", count=players, fewest=fewest)
        code = "too_few_for_duplicate" if terms.duplicate else "too_few_for_tables"
        return refusal(code, count=players, fewest=fewest, seats=terms.seats)
    if all(player.bot for player in tournament.active):
        return refusal("only_bots")
    return None if tournament.draw else _too_many_rounds(terms, players)


def _too_many_rounds(terms: Terms, players: int) -> Refusal | None:
    if terms.rounds <= (most := most_rounds(terms, players)):
        return None
    code = "swiss_rounds" if terms.format == "swiss" else "unplayable_rounds"
    return refusal(code, asked=terms.rounds, players=players, count=most)


def start(tournament: Tournament) -> Tournament:
    """Have the next round seated. Before the first, the lots are drawn."""
    if tournament.phase not in ("open", "break"):
        raise refusal("tournament_over" if tournament.phase == "over" else "round_running")
    if objection := obstacle(tournament):
        raise objection
    if not tournament.draw:
        players = tuple(tournament.active)
        lots = KeyedChance(tournament.key, "lots").shuffle([str(player.number) for player in players])
        for player in set(tournament.players) - set(players):
            tournament = roster.forget(tournament, player.number)
        tournament = replace(tournament, draw=tuple(map(int, lots)), starters=len(players))
    return replace(tournament, phase="seating", starts=None)


def start_by_itself(tournament: Tournament, at: int) -> Tournament:
    """The time for the next round has come, and nobody is there to be told what is in the way."""
    if (objection := obstacle(tournament)) and objection.code in ("swiss_rounds", "unplayable_rounds"):
        most = most_rounds(tournament.terms, len(tournament.active))
        tournament = replace(tournament, terms=replace(tournament.terms, rounds=most))
        tournament = tournament.noting(at, "rounds", count=most)
    if not obstacle(tournament):
        return start(tournament)
    if tournament.phase == "open":
        return _put_off(tournament, at)
    return finish(tournament.noting(at, "too_few"))


def _put_off(tournament: Tournament, at: int) -> Tournament:
    terms, notes = (
        replace(tournament.terms, starts=None),
        (note for note in tournament.notes if note.key != "put_off"),
    )
    return replace(tournament, starts=None, terms=terms, notes=tuple(notes)).noting(at, "put_off")


def begin_round(tournament: Tournament, seated: Sequence[SeatedRound], uptime: int) -> Tournament:
    """With the first of these rounds. The others are kept as the plan."""
    number, out = tournament.round + 1, {player.number for player in tournament.players if player.out}
    pairings = []
    for table, players in enumerate(seated[0].tables, 1):
        pairing = Pairing(number, table, tuple(max(player, FILLER) for player in players))
        # Only a round robin still seats those who have gone. Their opponents win without playing.
        gone = tuple(seat for seat, player in enumerate(players) if player in out)
        pairings.append(
            replace(pairing, state="over", result=TableResult((1, 1), (0, 0), gone)) if gone else pairing
        )
    byes = (player for player in seated[0].byes if player not in out)
    pairings += [Pairing(number, table, (bye,), "bye") for table, bye in enumerate(byes, len(pairings) + 1)]
    begun = replace(tournament, phase="playing", round=number, plan=tuple(seated[1:]))
    return replace(begun, began=uptime, inspected=uptime).with_pairings(pairings)


def deal_key(tournament: Tournament) -> bytes:
    """The chance that the tables of the running round share."""
    return hashlib.blake2b(
        f"deals/{tournament.round}".encode(), key=tournament.key, digest_size=KEY_BYTES
    ).digest()


def break_draws(tournament: Tournament, at: int, time_is_up: bool) -> Tournament:
    """A knockout's drawn match is played again with the seats swapped. In the end the lot decides."""
    for pairing in tournament.pairings_of(tournament.round) if tournament.terms.format == "knockout" else ():
        if not knockout.is_drawn(pairing):
            continue
        if pairing.result and pairing.replays < knockout.MOST_REPLAYS and not time_is_up:
            again = replace(pairing, players=pairing.players[::-1], replays=pairing.replays + 1)
            decided = replace(again, state="waiting", match=None, result=None)
        else:
            seat = KeyedChance(tournament.key, f"lot/{pairing.round}/{pairing.number}").below(2)
            result = TableResult((1 + seat, 2 - seat), pairing.result.scores if pairing.result else (0, 0))
            decided = replace(pairing, state="over", result=result)
            tournament = tournament.noting(
                at, "lot", pairing.players[seat], round=pairing.round, table=pairing.number
            )
        tournament = tournament.with_pairings([decided])
    return tournament


def end_round(tournament: Tournament, at: int) -> Tournament:
    """All its tables have finished."""
    decided = tournament.terms.format == "knockout" and len(knockout.still_in(tournament)) < 2
    if decided or tournament.round >= tournament.rounds or tournament.cut_short == "tournament":
        return finish(tournament)
    return schedule(replace(tournament, phase="break", cut_short=None), at)


def schedule(tournament: Tournament, at: int) -> Tournament:
    """Even a round that is started by hand starts in the end, or a loser could put it off for ever."""
    pause = tournament.terms.break_seconds
    if pause is None:
        pause = LONGEST_BREAK if tournament.organiser is not None else BREAK_WITHOUT_ORGANISER
    return replace(tournament, starts=at + pause)


def finish(tournament: Tournament) -> Tournament:
    return replace(tournament, phase="over", starts=None, plan=(), cut_short=None)


def cut_short(tournament: Tournament, what: Literal["round", "tournament"], at: int) -> Tournament:
    """The organiser ends it before its time."""
    if tournament.phase == "over":
        raise refusal("tournament_over")
    if tournament.phase != "playing" and what == "round":
        raise refusal("no_round")
    if tournament.cut_short in (what, "tournament"):
        return tournament
    tournament = tournament.noting(at, f"{what}_ended", round=tournament.round)
    return replace(tournament, cut_short=what) if tournament.phase == "playing" else finish(tournament)


def advance(tournament: Tournament, uptime: int, at: int) -> Tournament:
    """What follows from the results so far and from the time, without anybody's doing."""
    if tournament.terms.format == "evening":
        return finish(tournament) if tournament.organiser is None else tournament
    if tournament.phase == "playing":
        tournament = break_draws(tournament, at, tournament.time_is_up(uptime))
        if not tournament.open_pairings:
            tournament = end_round(tournament, at)
    if tournament.phase == "seating" and obstacle(tournament):
        # People have left since the round was started.
        undone = replace(tournament, phase="open", draw=(), starters=0)
        return finish(tournament.noting(at, "too_few")) if tournament.round else _put_off(undone, at)
    if tournament.starts is None:
        return tournament
    if (
        tournament.phase == "break"
        and tournament.organiser is None
        and tournament.terms.break_seconds is None
    ):
        tournament = replace(tournament, starts=min(tournament.starts, at + BREAK_WITHOUT_ORGANISER))
    return start_by_itself(tournament, at) if tournament.starts and tournament.starts <= at else tournament


def change_terms(tournament: Tournament, terms: Terms, sizes: tuple[int, ...], at: int) -> Tournament:
    before = tournament.terms
    if tournament.phase == "over":
        raise refusal("tournament_over")
    if tournament.phase == "open" and terms.format != "evening":
        if len(tournament.players) > (most := roster.most_players(terms)):
            raise refusal("tournament_full", count=most)
        return replace(tournament, terms=terms, sizes=sizes, starts=terms.starts)
    free = ("name", "listed", "rounds", "round_seconds", "break_seconds")
    if replace(terms, **{name: getattr(before, name) for name in free}) != before:
        raise refusal("terms_fixed")
    changed = replace(tournament, terms=terms)
    if changed.rounds != tournament.rounds:
        if objection := _too_many_rounds(terms, tournament.starters):
            raise objection
        if changed.rounds < tournament.round + (tournament.phase != "playing"):
            raise refusal("rounds_played", count=tournament.round)
        changed = replace(changed, plan=()).noting(at, "rounds", count=changed.rounds)
    rescheduled = tournament.phase == "break" and terms.break_seconds != before.break_seconds
    return schedule(changed, at) if rescheduled else changed
