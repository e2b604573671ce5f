"""Plays a tournament through its pure functions, with results that a test gives."""

from importlib import import_module

from msgspec.structs import replace

from spieltisch import Outcome
from spieltisch.registry import Registry
from spieltisch.tournament import roster, rounds, seating
from spieltisch.tournament.standings import standings
from spieltisch.tournament.state import TableResult, Tournament
from spieltisch.tournament.terms import Terms, completed, table_sizes_allowed

GAMES = Registry()
for name in ("reversi", "skat", "schafkopf", "sudoku", "hangman", "cambio", "logic_grid"):
    GAMES.add(name, lambda name=name: import_module(f"spieltisch_games.{name}"))


def opened(players, format, game="reversi", seed=0, **terms):
    terms = Terms(game, format, **terms)
    kind, options = GAMES.choose(game, terms.options)
    terms = completed(terms, kind, options, ("random", "normal"))
    tournament = Tournament(
        "id", terms, bytes([seed]) * 32, table_sizes_allowed(terms, kind, options), organiser=999
    )
    for person in range(1, players + 1):
        tournament = roster.join(tournament, person, f"P{person}")
    return tournament


def seated(tournament, planner=None):
    tournament = rounds.start(tournament)
    return rounds.begin_round(tournament, seating.seat_rounds(tournament, planner), 0)


def result(*scores, lowest=False, forfeits=()):
    return TableResult(Outcome.by_scores(scores, lowest=lowest).ranks, scores, forfeits)


def scored(tournament, decide):
    """`decide` is given each open pairing, and gives its result."""
    pairings = [replace(one, state="over", result=decide(one)) for one in tournament.pairings if one.open]
    return tournament.with_pairings(pairings)


def higher_number_wins(pairing):
    return result(*pairing.players)


def play_round(tournament, decide=higher_number_wins, planner=None):
    return rounds.end_round(scored(seated(tournament, planner), decide), 0)


def play_out(tournament, decide=higher_number_wins, planner=None):
    while tournament.phase != "over":
        tournament = play_round(tournament, decide, planner)
    return tournament


def tables(tournament, round=None):
    return [one.players for one in tournament.pairings if one.state != "bye" and round in (None, one.round)]


def byes(tournament):
    return [one.players[0] for one in tournament.pairings if one.state == "bye"]


def figures(tournament):
    """By player, the best first."""
    return {place.player: place.figures for place in standings(tournament).places}
