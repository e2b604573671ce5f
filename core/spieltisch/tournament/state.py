"""All that a tournament is. Players, rounds and tables count from 1."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from spieltisch.seating import SeatedRound
from spieltisch.tournament.terms import Terms, refusal, rounds_for

FILLER = 0
"""In the place of a player's number: a bot that only fills the table."""

TournamentPhase = Literal["open", "seating", "playing", "break", "over"]
"""People join; the next round is being seated; it is played; it has ended; the standings are final."""

Out = Literal["left", "removed", "no_show"]

Figure = Literal[
    "points", "score", "duplicate", "buchholz", "sonneborn_berger", "wins", "stage", "solved", "ms"
]
"""A column of the standings. Its texts are `tournament.figure.NAME` and `tournament.figure_help.NAME`."""


def filler_nick(seat: int) -> str:
    """No person has it, as their nicks have no spaces."""
    return f"Bot {chr(ord('A') + seat)}"


class Value(Struct, frozen=True, omit_defaults=True):
    pass


class Player(Value, frozen=True):
    number: int
    nick: str
    person: int | None = None
    """None for a bot, and once the account is deleted."""
    bot: str | None = None
    out: Out | None = None


class TableResult(Value, frozen=True):
    ranks: tuple[int, ...]
    scores: tuple[int | float, ...]
    forfeits: tuple[int, ...] = ()
    """The seats whose players did not come, or did not play to the end."""
    solved: float = 0
    """Of a puzzle: 1, or a half if the game has found a flaw in the solution."""
    ms: int = 0
    """How long the solution took."""
    teams: tuple[int, ...] = ()
    """By seat, a number for its team, if the game has teams."""


class Pairing(Value, frozen=True):
    round: int
    number: int
    """Of its table. The round's byes are numbered on from its last table."""
    players: tuple[int, ...]
    """By seat."""
    state: Literal["waiting", "playing", "over", "bye", "void"] = "waiting"
    table: str | None = None
    match: int | None = None
    result: TableResult | None = None
    replays: int = 0
    corrected: bool = False
    game: str = ""
    """At a club evening, where each table may play another."""

    @property
    def open(self) -> bool:
        return self.state in ("waiting", "playing")


class Note(Value, frozen=True):
    """The text `tournament.note.KEY`. It holds no nick, so that none outlasts its account."""

    at: int
    key: str
    args: dict[str, Any] = {}
    players: tuple[int, ...] = ()


class Placing(Value, frozen=True):
    """A line of the standings. Players who are equal in every figure share a place."""

    place: int
    player: int
    figures: tuple[int | float, ...]
    played: int = 0


class Tournament(Value, frozen=True):
    id: str
    terms: Terms
    key: bytes
    """Secret. The lots and the deals that all tables share come from it."""
    sizes: tuple[int, ...] = ()
    """That a table may have, the preferred one first."""
    organiser: int | None = None
    phase: TournamentPhase = "open"
    round: int = 0
    players: tuple[Player, ...] = ()
    """By number. Whoever has left before the start is not among them."""
    pairings: tuple[Pairing, ...] = ()
    """By round and number."""
    draw: tuple[int, ...] = ()
    """The players in the order of the lots, and after them those who came late."""
    starters: int = 0
    """How many there were at the start."""
    plan: tuple[SeatedRound, ...] = ()
    """A series' further rounds. It holds while the players stay the same."""
    tables: tuple[str, ...] = ()
    """The ids of a club evening's tables, by number."""
    apart: tuple[tuple[int, int], ...] = ()
    notes: tuple[Note, ...] = ()
    presided: tuple[int, ...] = ()
    """The people who have had a say in results, and so cannot play in it."""
    barred: tuple[int, ...] = ()
    """The people whom the organiser has removed. They stay out even once they are not among the players."""
    starts: int | None = None
    """When the next round starts by itself, in seconds since 1970."""
    began: int = 0
    """The uptime at which the round began."""
    inspected: int = 0
    """The uptime at which the server has last looked who is missing from their table."""
    cut_short: Literal["round", "tournament"] | None = None
    """What the organiser has ended. The running round's matches are still to be stopped."""
    due: int | None = None
    """The uptime at which the server has to look at it."""

    @property
    def rounds(self) -> int:
        if self.phase == "over":
            return self.round
        return rounds_for(self.terms, self.starters or len(self.active))

    @property
    def active(self) -> list[Player]:
        return [player for player in self.players if not player.out]

    @property
    def sealed(self) -> bool:
        """Nothing of the running round may be seen from outside its own table."""
        return self.phase == "playing" and self.terms.same_deals

    @property
    def ends(self) -> int | None:
        """The uptime at which the round's time is up."""
        limit = 0 if self.cut_short else self.terms.round_seconds * 1000 or None
        return self.began + limit if limit is not None and self.phase == "playing" else None

    def time_is_up(self, uptime: int) -> bool:
        return self.ends is not None and self.ends <= uptime

    @property
    def open_pairings(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.open]

    def pairing(self, round: int, number: int) -> Pairing | None:
        return next((one for one in self.pairings if (one.round, one.number) == (round, number)), None)

    def player(self, number: int) -> Player:
        for player in self.players:
            if player.number == number:
                return player
        raise refusal("unknown_player", number=number)

    def player_of(self, person: int | None) -> Player | None:
        return next((one for one in self.players if person is not None and one.person == person), None)

    def pairings_of(self, round: int) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round == round]

    def with_players(self, *changed: Player) -> "Tournament":
        players = {player.number: player for player in (*self.players, *changed)}
        return replace(self, players=tuple(players.values()))

    def with_pairings(self, changed: Iterable[Pairing]) -> "Tournament":
        pairings = {(pairing.round, pairing.number): pairing for pairing in (*self.pairings, *changed)}
        return replace(self, pairings=tuple(pairings[key] for key in sorted(pairings)))

    def noting(self, at: int, key: str, /, *players: int, **args: Any) -> "Tournament":
        return replace(self, notes=(*self.notes, Note(at, key, args, players)))
