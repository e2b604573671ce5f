"""Tables: who sits where, to play what."""

from collections.abc import Iterable, Iterator
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from spieltisch.api.options import OptionValue
from spieltisch.store.people import FORGOTTEN

Unranked = Literal["seen", "published", "paused", "handed_over"]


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


class TableRow(Struct, frozen=True, omit_defaults=True):
    """All that a table is, apart from its match."""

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

    @property
    def waiting(self) -> bool:
        """Its match stands still: it is paused, or a seat is empty."""
        return self.paused or any(chair.vacant and not chair.bot for chair in self.players)

    def without_match(self) -> "TableRow":
        return replace(self, match=None, players=(), rated=False, unranked=None, paused=False)

    def names(self, person: int) -> bool:
        """Whether it shows that person's nick."""
        return any(person in (one.person, one.former) for one in (self.host, *self.seats, *self.players))

    def without(self, person: int) -> "TableRow":
        """The table once that person's account is gone. A seat that was kept for them is vacant."""

        def unnamed(chair: Chair) -> Chair:
            if person not in (chair.person, chair.former):
                return chair
            vacant = chair.vacant or chair.person == person
            return replace(chair, nick=FORGOTTEN, person=None, former=None, vacant=vacant)

        return replace(
            self,
            host=replace(self.host, nick=FORGOTTEN) if self.host.person == person else self.host,
            seats=tuple(chair for chair in self.seats if chair.person != person),
            players=tuple(map(unnamed, self.players)),
        )


class TableStore(Protocol):
    def save(self, row: TableRow) -> None:
        """It counts as a use of the table."""

    def amend(self, row: TableRow) -> None:
        """Change a stored table, without that counting as a use."""

    def load(self, table_id: str) -> TableRow | None: ...
    def every(self) -> Iterator[TableRow]: ...
    def delete(self, table_id: str) -> None:
        """Its matches stay, and its people are at no table."""

    def touch(self, table_ids: Iterable[str]) -> None:
        """Count a use of each."""

    def unused_for(self, seconds: float, most: int = 100) -> list[str]:
        """The longest unused first."""

    def due(self, uptime: int) -> list[str]:
        """Those with a match that is due by then, the earliest first."""
