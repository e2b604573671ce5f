"""The host's connections to the guests of a match. They last through its rematches."""

from collections.abc import Iterable, Iterator

from spieltisch.peers.chain.documents import Document
from spieltisch.peers.connection import SealedConnection
from spieltisch.peers.effects import Outbox


class GuestConnections:
    """By the guest's number among the members. Iterating gives the guests who are connected."""

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._connections: dict[int, SealedConnection] = {}

    def __iter__(self) -> Iterator[int]:
        return iter(self._connections)

    @property
    def direct(self) -> list[int]:
        return sorted(guest for guest, connection in self._connections.items() if not connection.is_relayed)

    def guest_on(self, connection: SealedConnection) -> int | None:
        return next((guest for guest, held in self._connections.items() if held is connection), None)

    def silences(self, guests: Iterable[int]) -> dict[int, int]:
        """For each of these who is connected, the milliseconds since it was last heard."""
        now, connections = self._outbox.now, self._connections
        return {guest: now - connections[guest].heard_at for guest in guests if guest in connections}

    def add(self, guest: int, connection: SealedConnection) -> None:
        if earlier := self._connections.get(guest):
            earlier.drop()
        self._connections[guest] = connection

    def take_lost(self) -> list[int]:
        lost = [guest for guest, connection in self._connections.items() if connection.lost]
        for guest in lost:
            del self._connections[guest]
        return lost

    def send(self, guest: int, message: Document) -> None:
        """One who is away catches up when it is back."""
        if connection := self._connections.get(guest):
            connection.send(message)
