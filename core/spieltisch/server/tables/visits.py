"""The connections that look at a table, as the table knows them. They may be another server's."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from operator import attrgetter

from spieltisch.protocol.requests import Wants
from spieltisch.server.accounts.channels import Somebody

_is_hidden = attrgetter("hidden")


class Visit:
    """One connection at one table."""

    __slots__ = ("__weakref__", "hidden", "number", "person", "send", "show", "table_id", "wants")

    number: int
    """Among those of the connection's server."""
    table_id: str
    person: Somebody
    wants: Wants
    hidden: bool
    send: Callable[[bytes], None]
    show: Callable[[bytes], None]
    """As `send`, for the states of a match."""

    def begin(self, depart: Callable[[], None]) -> bool:
        """The table admits it, and `depart` takes it off again. False if it is no longer wanted."""
        raise NotImplementedError

    def end(self) -> None:
        """The table has sent it off."""
        raise NotImplementedError

    def interrupt(self) -> None:
        """It has lost touch with the table, which may have gone to another server."""
        raise NotImplementedError

    async def catch_up(self) -> None:
        """Until all that it has sent so far has come, or it has lost touch."""


class Present(dict[int, Somebody]):
    """Whoever has a connection that looks at the table."""

    __slots__ = ("_visits",)

    def __init__(self) -> None:
        self._visits: dict[int, list[Visit]] = {}

    def visits(self) -> Iterator[Visit]:
        return chain.from_iterable(self._visits.values())

    def visits_of(self, person: int) -> Sequence[Visit]:
        return self._visits.get(person, ())

    def has(self, visit: Visit) -> bool:
        return visit in self._visits.get(visit.person.id, ())

    def is_looking(self, person: int) -> bool:
        """Whether one of the person's connections here is in sight."""
        return not all(map(_is_hidden, self._visits.get(person, ())))

    def add(self, visit: Visit) -> None:
        self[visit.person.id] = visit.person
        if not self.has(visit):
            self._visits.setdefault(visit.person.id, []).append(visit)

    def remove(self, visit: Visit) -> None:
        person = visit.person.id
        self._visits[person].remove(visit)
        if not self._visits[person]:
            del self._visits[person], self[person]

    def send(self, person: int, frame: bytes) -> None:
        for visit in self._visits.get(person, ()):
            visit.send(frame)
