"""Tables: who sits where, to play what."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from spieltisch.api.options import OptionValue
from spieltisch.api.roles import SeatRole, teammates
from spieltisch.store.people import FORGOTTEN

Unranked = Literal["seen", "published", "paused", "handed_over", "shared", "pack", "typed", "bot_account"]

ROOM_PREFIX = f"{'room':-<64}"
"""With a room's key after it, the id of the table at which that room plays. Nobody can go to it."""
SLOW_SECONDS = 3600
SLOW_BANK = 12 * 3600


class Chair(Struct, frozen=True, omit_defaults=True):
    nick: str
    person: int | None = None
    bot: str | None = None
    wins: int = 0
    """Matches won at this table before the current one."""
    vacant: bool = False
    """Its player has left the match, and it can be given to another. A bot may hold it meanwhile."""
    former: int | None = None
    """Who has left it, and whose nick it still shows."""
    rating: tuple[int, int, bool] | None = None
    """Before and after the match that has ended, and whether it is provisional."""
    choice: SeatRole | None = None
    """The role that it has chosen for the next match."""


class TournamentTable(Struct, frozen=True, omit_defaults=True):
    """What a table is to its tournament."""

    id: str
    number: int
    round: int = 0
    """0 at a club evening, whose tables have one match after another."""
    key: bytes | None = None
    """Secret. The chance that it shares with the other tables of its round, if it does."""


class PackPlace(Struct, frozen=True, omit_defaults=True):
    """Where a table's one player is in an offered pack."""

    name: str
    number: int
    size: int
    puzzle: str
    """Its id."""
    solved: bool = False
    """In the table's last match."""


class TableRow(Struct, frozen=True, omit_defaults=True, dict=True):
    """All that a table is, apart from its match. What each move asks of it is worked out once."""

    id: str
    game: str
    options: dict[str, OptionValue]
    host: Chair
    seats: tuple[Chair, ...] = ()
    """Who plays the next match."""
    players: tuple[Chair, ...] = ()
    """Who holds the seats of the current or the last match."""
    match: int | None = None
    matches: int = 0
    seconds: int = 0
    on_leave: Literal["forfeit", "bot", "hold"] = "forfeit"
    access: Literal["open", "link", "invitation"] = "open"
    organised: bool = False
    """Its host need not be there."""
    paused: bool = False
    rated: bool = False
    unranked: Unranked | None = None
    """Why the current match does not count for a leaderboard, though its kind does."""
    barred: tuple[int, ...] = ()
    bank: int = 0
    increment: int = 0
    lots: bool = False
    start_when_full: bool = False
    races: bool = False
    """Being quick counts in its game."""
    strangers: bool = False
    """The server has brought its players together, so it aborts a match to which one does not show up."""
    invited: tuple[Chair, ...] = ()
    draw_offers: tuple[int, ...] = ()
    """Seats of the current match."""
    rematch: tuple[int, ...] = ()
    """The people who have asked for one."""
    unseen: tuple[int, ...] = ()
    """The people who have not seen how their last match here ended."""
    tournament: TournamentTable | None = None
    pack: PackPlace | None = None
    roles: tuple[SeatRole, ...] = ()
    """Of the `players`."""

    @property
    def arranged(self) -> bool:
        """A tournament has set it up for one match. It has no host."""
        return bool(self.tournament and self.tournament.round)

    @cached_property
    def slow(self) -> bool:
        return max(self.seconds, self.increment) >= SLOW_SECONDS or self.bank >= SLOW_BANK

    @cached_property
    def in_room(self) -> bool:
        return self.id.startswith(ROOM_PREFIX)

    @cached_property
    def members(self) -> set[int]:
        """The people who have it among their tables: the seated, and the host unless it is organised."""
        chairs = self.seats if self.organised else (self.host, *self.seats)
        return {chair.person for chair in chairs if chair.person is not None}

    @property
    def awaits_players(self) -> bool:
        """Anybody may sit down, also while nobody is there."""
        return self.slow and self.access == "open" and not self.matches

    @property
    def waiting(self) -> bool:
        """Its match stands still: it is paused, or a seat is empty."""
        return self.paused or any(chair.vacant and not chair.bot for chair in self.players)

    def team_chat(self, person: int) -> tuple[int, ...]:
        """The people in this player's team chat. There is none without somebody else to talk to."""
        seats = (seat for seat, chair in enumerate(self.players) if chair.person == person)
        if not self.roles or (own := next(seats, None)) is None or not self.roles[own].chat:
            return ()
        talkers = (self.players[seat].person for seat in teammates(self.roles, own) if self.roles[seat].chat)
        people = tuple(dict.fromkeys(talker for talker in talkers if talker is not None))
        return people if len(people) > 1 else ()

    def without_match(self) -> "TableRow":
        return replace(self, match=None, players=(), roles=(), rated=False, unranked=None, paused=False)

    def is_invited(self, person: int) -> bool:
        return any(chair.person == person for chair in self.invited)

    def uninviting(self, person: int) -> "TableRow":
        return replace(self, invited=tuple(chair for chair in self.invited if chair.person != person))

    def people(self) -> dict[int, bool]:
        """Whose nicks it shows, and whether each is its host, seated or invited."""
        past = {person: False for one in self.players for person in (one.person, one.former) if person}
        chairs = (self.host, *self.seats, *self.invited)
        return past | {chair.person: not self.in_room for chair in chairs if chair.person}

    def without(self, person: int) -> "TableRow":
        """The table once that person's account is gone. A seat that was kept for them is vacant."""

        def unnamed(chair: Chair) -> Chair:
            if person not in (chair.person, chair.former):
                return chair
            vacant = chair.vacant or chair.person == person
            return replace(chair, nick=FORGOTTEN, person=None, former=None, vacant=vacant)

        return replace(
            self.uninviting(person),
            host=Chair(FORGOTTEN) if self.host.person == person else self.host,
            seats=tuple(chair for chair in self.seats if chair.person != person),
            players=tuple(map(unnamed, self.players)),
        )


class TableStore(Protocol):
    def save(self, row: TableRow) -> None:
        """It counts as a use of the table."""

    def amend(self, row: TableRow) -> None:
        """Change a stored table, without that counting as a use."""

    def load(self, table_id: str) -> TableRow | None: ...
    def of_person(self, person: int) -> list[TableRow]:
        """Those that the person hosts, sits at or is invited to, in the order in which they came to them."""

    def naming(self, person: int) -> list[TableRow]:
        """All that show the person's nick."""

    def awaiting_players(self, most: int) -> list[TableRow]:
        """The latest used first."""

    def delete(self, table_id: str) -> None:
        """Its matches stay, and its people are at no table."""

    def touch(self, table_ids: Iterable[str]) -> None:
        """Count a use of each."""

    def unused_for(self, seconds: float, most: int = 100) -> list[str]:
        """The longest unused first."""

    def due(self, uptime: int) -> list[str]:
        """Those with a match that is due by then, the earliest first."""


class TableChatStore(Protocol):
    """What was said at a slow table. A line goes with its table, and with its speaker's account."""

    def add(
        self, table_id: str, speaker: int, line: bytes, kept: int, hearers: Sequence[int] | None = None
    ) -> None:
        """Only so many of a table's latest lines are `kept`. One with `hearers` is for them alone."""

    def of_table(self, table_id: str, reader: int) -> list[tuple[int, bytes]]:
        """Speaker and line of all that this person may read, the oldest first."""
