"""How many connections each person has on which server, and whether any is in sight."""

from collections.abc import Collection

from spieltisch.bus import Bus
from spieltisch.server.accounts.people import Person

_TABS = "tabs"
"""By person, the number of connections. It is negative if all are hidden."""


class Whereabouts:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    def note(self, person: Person) -> None:
        """A connection has come or gone, or is hidden or shown."""
        if count := len(person.links):
            hidden = all(link.hidden for link in person.links)
            self._bus.put(_TABS, str(person.id), -count if hidden else count)
        else:
            self._bus.remove(_TABS, str(person.id))

    def connections(self, person: int) -> int:
        return sum(map(abs, self._bus.values(_TABS, str(person)).values()))

    def is_looking(self, person: int) -> bool:
        return any(count > 0 for count in self._bus.values(_TABS, str(person)).values())

    def other_servers(self, person: int) -> Collection[str]:
        return self._bus.values(_TABS, str(person)).keys() - {self._bus.name}
