"""Who seeks an opponent."""

from typing import Literal, NamedTuple, Protocol

Pace = Literal["quick", "relaxed", "daily"]


class SeekKey(NamedTuple):
    """A person seeks a game at a pace only once."""

    person: int
    game: str
    pace: Pace


class SeekRow(NamedTuple):
    person: int
    game: str
    """Its id, or an alias that sets options."""
    pace: Pace
    rating: int
    since: int
    """An uptime."""

    @property
    def key(self) -> SeekKey:
        return SeekKey(self.person, self.game, self.pace)


class SeekStore(Protocol):
    """A seek goes with its person's account. Those of banned people are left out of all lists."""

    def add(self, row: SeekRow) -> None:
        """If the person seeks that game at that pace already, nothing changes."""

    def remove(self, person: int, game: str, pace: Pace) -> bool:
        """Whether there was such a seek."""

    def of_person(self, person: int) -> list[SeekRow]: ...
    def of_kind(self, game: str, pace: Pace, most: int) -> list[SeekRow]:
        """The oldest first."""

    def counts(self) -> list[tuple[str, Pace, int]]:
        """Game, pace, and how many seek them."""
