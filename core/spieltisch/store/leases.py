"""Which of several servers runs which table. All times are the uptime, so no wall clock matters."""

from collections.abc import Collection
from typing import NamedTuple, Protocol


class Lease(NamedTuple):
    number: int
    server: str
    lapsed_at: int | None
    """If its server is not alive: the time of that one's last beat."""


class LeaseStore(Protocol):
    def installation(self) -> str:
        """A random id by which this database's servers know each other on a bus. The first call stores it."""

    def beat(self, server: str, lasting: int, *, on_bus: bool) -> None:
        """The server is alive for so many milliseconds from now. With 0, its leases lapse at once.

        That does not count as a beat, since the server may have stood still until now.
        """

    def servers(self) -> dict[str, bool]:
        """Those that are alive, and whether each reached the bus at its last beat."""

    def take(self, table_id: str, server: str) -> int | None:
        """The number of a new lease, higher than any before. The table need not be stored yet.

        None if this server is not alive, or another that is alive has a lease on the table.
        """

    def of_tables(self, table_ids: Collection[str]) -> dict[str, Lease]: ...

    def is_held(self, number: int) -> bool:
        """A lease that has lapsed is held until another is taken on its table."""

    def held_by(self, server: str) -> set[int]: ...

    def lapsed(self, most: int) -> list[str]:
        """The tables of such leases."""

    def release(self, numbers: Collection[int]) -> None: ...

    def forget_servers(self, *, every: bool = False) -> None:
        """Those that are not alive and hold nothing, or `every` one with its leases."""
