"""The messages about tournaments. docs/tournaments.md describes them.

A player is named by the number that they got on joining. Players, rounds and tables count from 1. Moments are
seconds since 1970.
"""

from typing import Annotated, Literal

from msgspec import Meta

from spieltisch.api.text import Text
from spieltisch.protocol.replies import Data, Reply
from spieltisch.protocol.requests import Name, Number, Request
from spieltisch.tournament.state import Figure, Out, Placing, TournamentPhase
from spieltisch.tournament.terms import Terms

Score = Annotated[int, Meta(ge=-(10**9), le=10**9)] | Annotated[float, Meta(ge=-(10**9), le=10**9)]


# What a client sends. Each request about one tournament is answered with a `TournamentView`, unless it says
# otherwise.


class CreateTournament(Request, frozen=True, tag="create_tournament"):
    """Its organiser does not play in it, unless they join."""

    terms: Terms


class ChangeTournament(Request, frozen=True, tag="change_tournament"):
    """Once it has begun, only its name, listing, rounds, time limit and break can change."""

    tournament: Name
    terms: Terms


class ListTournaments(Request, frozen=True, tag="tournaments"):
    """Answered with `TournamentSummary`s: the person's own, and then the listed ones, the newest first."""


class GetTournament(Request, frozen=True, tag="tournament"):
    """It needs no `hello`."""

    tournament: Name
    follow: bool = False
    """Send this connection a `TournamentChanged` at each change. It follows one tournament at most."""


class UnfollowTournament(Request, frozen=True, tag="unfollow_tournament"):
    """It needs no `hello`, and is answered with nothing."""


class GetRound(Request, frozen=True, tag="tournament_round"):
    """Answered with the round's `PairingInfo`s. It needs no `hello`."""

    tournament: Name
    round: Number


class ExportTournament(Request, frozen=True, tag="tournament_csv"):
    """Answered with the text of a CSV file. It needs no `hello`."""

    tournament: Name
    what: Literal["standings", "results"] = "standings"


class JoinTournament(Request, frozen=True, tag="join_tournament"):
    """Who comes late, or comes back, plays from the next round on."""

    tournament: Name


class LeaveTournament(Request, frozen=True, tag="leave_tournament"):
    """The results so far stay. A match that is under way is lost."""

    tournament: Name
    player: Number | None = None
    """Somebody else, whom the organiser takes out."""


class EnterBot(Request, frozen=True, tag="enter_bot"):
    """A bot that plays the whole tournament, and has a place in the standings."""

    tournament: Name
    level: Name = "normal"


class KeepApart(Request, frozen=True, tag="keep_apart"):
    """In a series or a Swiss, these two share a table only if nothing else is possible."""

    tournament: Name
    players: tuple[Number, Number]
    undo: bool = False


class StartRound(Request, frozen=True, tag="start_round"):
    """Start the first round or the next one now."""

    tournament: Name


class EndRound(Request, frozen=True, tag="end_round"):
    """End the round's matches as they stand."""

    tournament: Name


class EndTournament(Request, frozen=True, tag="end_tournament"):
    """Make the standings final. One that has not begun is deleted, and the answer is nothing."""

    tournament: Name


class CorrectResult(Request, frozen=True, tag="correct_result"):
    """Put another result in the place of a table's. Everybody sees the note, and what the result was."""

    tournament: Name
    round: Number
    table: Number
    scores: tuple[Score, ...]
    """By seat."""
    note: str
    ranks: tuple[Number, ...] = ()
    """Without them, the scores decide."""


class HandOverTournament(Request, frozen=True, tag="hand_over_tournament"):
    tournament: Name
    nick: Name


class AddTables(Request, frozen=True, tag="add_tables"):
    """More tables for a club evening, on its terms. They are run with the commands of a table's host."""

    tournament: Name
    count: Number = 1


# What the server sends.


class PlayerInfo(Data, frozen=True):
    number: int
    nick: str
    bot: str | None = None
    out: Out | Literal["beaten"] | None = None
    """Why they are not seated in the next round."""


class PairingSeat(Data, frozen=True):
    nick: str
    player: int | None = None
    """None for a bot that only fills the table."""
    bot: str | None = None
    score: int | float | None = None
    """The game's own: the final one, or the running one if spectators may know it."""
    rank: int | None = None
    earned: int | float | None = None
    """What the result adds to the figure by which the tournament is ranked."""
    forfeit: bool = False
    """They did not come, or did not play to the end."""


class PairingInfo(Data, frozen=True):
    """One table in one round. At a club evening, a table's second match belongs to round 2, and so on.

    While a duplicate round or a contest runs, it has no scores, no ranks and no `table`.
    """

    round: int
    number: int
    """Of the table. A bye has 0."""
    seats: tuple[PairingSeat, ...]
    state: Literal["waiting", "playing", "over", "bye", "void"]
    game: str = ""
    table: str | None = None
    """The id of the table, while there is one."""
    replays: int = 0
    """How often a knockout's match was drawn and played again."""
    corrected: bool = False


class NoteInfo(Data, frozen=True):
    """Something that everybody should know, such as a correction or a no-show."""

    at: int
    text: Text


class TournamentSummary(Data, frozen=True):
    id: str
    terms: Terms
    phase: TournamentPhase
    organiser: str
    players: int
    round: int = 0
    organising: bool = False
    playing: bool = False


class TournamentInfo(Data, frozen=True):
    """What is the same for everybody."""

    id: str
    terms: Terms
    phase: TournamentPhase
    organiser: str
    """Empty once their account is gone. The rounds then start by themselves."""
    now: int
    players: tuple[PlayerInfo, ...] = ()
    round: int = 0
    """The one that is played, or was played last."""
    rounds: int = 0
    """How many there will be, with the players of today."""
    pairings: tuple[PairingInfo, ...] = ()
    """Of that round. At a club evening, the latest of each table."""
    figures: tuple[Figure, ...] = ()
    """What the standings are ranked by, and then the tie-breaks in their order."""
    lowest_wins: bool = False
    """In this game, the lower score is the better one."""
    standings: tuple[Placing, ...] = ()
    due: int | None = None
    """When the next round starts, or the time of the running one is up."""
    sealed: bool = False
    """The round's tables cannot be watched, and their results are kept back, until all have finished."""
    apart: tuple[tuple[int, int], ...] = ()
    notes: tuple[NoteInfo, ...] = ()
    obstacle: Text | None = None
    """Why the next round cannot start, such as too few players."""


class Participation(Data, frozen=True):
    """What the tournament is to the receiver."""

    player: int | None = None
    table: str | None = None
    """Where their match is under way."""
    organising: bool = False
    """They may change the terms before the start, and start rounds."""
    presiding: bool = False
    """They may also do what bears on results: correct them, take players out, and end a round or all early.

    That is the organiser or an operator, and never somebody who has played in it."""


class TournamentView(Data, frozen=True):
    tournament: TournamentInfo
    you: Participation


class TournamentChanged(Reply, frozen=True, tag="tournament"):
    """Sent to those who follow it, at most about once a second. Without a `view`, it has been deleted."""

    id: str
    view: TournamentView | None = None
