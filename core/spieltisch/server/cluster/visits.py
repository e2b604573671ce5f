"""Visits across one pipe: stand-ins for the other server's connections, and ours at its tables."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from spieltisch.bus import Bus
from spieltisch.server.accounts.channels import Somebody
from spieltisch.server.cluster.messages import Departure, Sent, VisitChange
from spieltisch.server.cluster.pipes import Pipe
from spieltisch.server.tables.visits import Visit
from spieltisch.store.people import PersonRow


class StandIn(Visit):
    """Another server's connection at one of our tables."""

    __slots__ = ("_crossing",)

    def __init__(self, crossing: "Crossing", number: int, table_id: str) -> None:
        self.number, self.table_id = number, table_id
        self.send = partial(_pass_on, crossing.pipe, number, False)
        self.show = partial(_pass_on, crossing.pipe, number, True)
        self._crossing = crossing

    def begin(self, depart: Callable[[], None]) -> bool:
        if usable := self._crossing.pipe.usable:
            self._crossing.keep(self, depart)
            self._crossing.pipe.send(VisitChange(self.number, "begin"))
        return usable

    def end(self) -> None:
        self._crossing.drop(self.number)
        self._crossing.pipe.send(VisitChange(self.number, "end"))

    def interrupt(self) -> None:
        self._crossing.drop(self.number)
        self._crossing.pipe.send(VisitChange(self.number, "interrupt"))

    async def catch_up(self) -> None:
        await self._crossing.echo()


def _pass_on(pipe: Pipe, number: int, is_state: bool, frame: bytes) -> None:
    pipe.send(Sent(number, frame, is_state))


class Crossing:
    """`encode` and `decode` are msgspec's hooks for the arguments of a procedure."""

    def __init__(self, bus: Bus, pipe: Pipe, echo: Callable[[], Awaitable[None]]) -> None:
        self.pipe = pipe
        self.echo = echo
        self.stand_ins: dict[int, StandIn] = {}
        self._departures: dict[int, Callable[[], None]] = {}
        """Each refers to its stand-in and its table. Kept by the stand-in, it would keep both in a cycle."""
        self._bus = bus
        self._people = WeakValueDictionary[int, Somebody]()
        self._named = WeakValueDictionary[int, Visit]()
        """Ours that the other server has been told of."""
        self._admitted: dict[int, Visit] = {}

    def keep(self, stand_in: StandIn, depart: Callable[[], None]) -> None:
        self.stand_ins[stand_in.number], self._departures[stand_in.number] = stand_in, depart

    def drop(self, number: int) -> Callable[[], None]:
        """It gives what tells the stand-in's table that it has gone."""
        self.stand_ins.pop(number, None)
        return self._departures.pop(number, lambda: None)

    def encode(self, value: object) -> object:
        if isinstance(value, Somebody):
            return value.id, value.nick, value.role, value.owner
        assert isinstance(value, Visit), f"a {type(value)} cannot go to another server"
        if value.number not in self._admitted:
            self._named[value.number] = value
        return value.number, value.table_id, value.person, value.wants, value.hidden

    def decode(self, kind: type, value: Any) -> object:
        """Whatever is known here already is brought up to date."""
        if kind is Somebody:
            return self._somebody(*value)
        number, table_id, person, wants, hidden = value
        visit = self.stand_ins.get(number) or StandIn(self, number, table_id)
        visit.person, visit.wants, visit.hidden = self._somebody(*person), wants, hidden
        return visit

    def _somebody(self, person: int, nick: str, role: Any, owner: int | None) -> Somebody:
        if (known := self._people.get(person)) is None:
            known = self._people[person] = Somebody(self._bus, PersonRow(person, nick, owner=owner))
        known.nick, known.role = nick, role
        return known

    def receive(self, item: Sent | VisitChange | Departure) -> None:
        match item:
            case Sent(number, frame, is_state) if visit := self._admitted.get(number):
                (visit.show if is_state else visit.send)(frame)
            case VisitChange(number, "begin"):
                if (visit := self._named.get(number)) and visit.begin(partial(self._depart, number)):
                    self._admitted[number] = visit
                else:
                    self._depart(number)
            case VisitChange(number, change) if visit := self._admitted.get(number):
                (visit.end if change == "end" else visit.interrupt)()
            case Departure(number):
                self.drop(number)()

    def _depart(self, number: int) -> None:
        self._admitted.pop(number, None)
        self.pipe.send(Departure(number))

    def break_off(self) -> None:
        while self.stand_ins:
            self.drop(next(reversed(self.stand_ins)))()
        while self._admitted:
            self._admitted.popitem()[1].interrupt()
