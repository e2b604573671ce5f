"""Rooms other than the lobbies: who runs each, whom it admits, and who belongs to it."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol


class RoomRow(NamedTuple):
    key: str
    name: str
    closed: bool = False
    superuser: int | None = None
    superuser_nick: str | None = None


class RoomStore(Protocol):
    def load(self, key: str) -> RoomRow | None: ...
    def every(self) -> list[RoomRow]: ...
    def enter(self, key: str, name: str, person: int) -> None:
        """Whoever finds a room without a superuser, or makes it, is its superuser."""

    def leave(self, person: int) -> None: ...
    def set_superuser(self, key: str, person: int) -> None: ...
    def set_closed(self, key: str, closed: bool, admitted: Iterable[int]) -> None:
        """It forgets whom it has admitted before."""

    def admit(self, key: str, people: Iterable[int]) -> None:
        """A room or a person that is gone is passed over."""

    def shut_out(self, key: str, person: int) -> None: ...
    def admits(self, key: str, person: int) -> bool:
        """A room that is open, or not there yet, admits everybody."""

    def delete(self, key: str) -> None:
        """Its people are then in no room."""
