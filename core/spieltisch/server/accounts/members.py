"""Who is in which room just now. Each server tells of those who are connected to it."""

import time
from collections.abc import Callable

from spieltisch.bus import Bus

_MAP = "members "


def put(bus: Bus, room: str, person: int, nick: str) -> None:
    """A new nick or another tab does not cost the person their place in the order."""
    known = bus.values(_MAP + room, str(person)).values()
    since = min((value.partition(" ")[0] for value in known), default=time.time_ns())
    bus.put(_MAP + room, str(person), f"{since} {nick}")


def remove(bus: Bus, room: str, person: int) -> None:
    bus.remove(_MAP + room, str(person))


def count(bus: Bus, room: str) -> int:
    return len(bus.items(_MAP + room))


def of(bus: Bus, room: str) -> dict[int, str]:
    """Their nicks, in the order of their coming."""
    found = sorted(bus.items(_MAP + room).items(), key=lambda member: member[1].partition(" ")[0])
    return {int(person): value.partition(" ")[2] for person, value in found}


def watch(bus: Bus, watcher: Callable[[str, int], None]) -> None:
    """It is given the room and the person who has come, gone or got a new nick on another server."""
    bus.watch(_MAP, lambda name, person: watcher(name.removeprefix(_MAP), int(person)))
