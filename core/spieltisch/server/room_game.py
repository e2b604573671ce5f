"""A game that is played in a room's chat. Whoever moves gets a seat."""

from collections.abc import Callable, Iterable

import trio
from msgspec.structs import asdict, replace

from spieltisch.api.errors import IllegalMove, Refusal
from spieltisch.api.game import AnyGame
from spieltisch.api.moves import Move
from spieltisch.api.options import Options
from spieltisch.api.text import Text
from spieltisch.protocol.lobby import Line
from spieltisch.referee import referee
from spieltisch.referee.chance import KeyedChance
from spieltisch.referee.chronicle import heard
from spieltisch.referee.inputs import Input
from spieltisch.referee.legality import resolve
from spieltisch.referee.position import Position
from spieltisch.referee.referee import Transition
from spieltisch.server import sittings
from spieltisch.server.hosting.host import Host
from spieltisch.server.people import Person, deliver
from spieltisch.server.sittings import House, Sitting
from spieltisch.store import tables
from spieltisch.store.tables import Chair, Plan

_TRIAL = KeyedChance(bytes(32), "trial")


class RoomGame:
    """Its plan is stored like a table's, under an id that is too long for any request to name."""

    def __init__(
        self,
        house: House,
        room_key: str,
        audience: Callable[[], Iterable[Person]],
        on_turnover: Callable[[], None],
    ) -> None:
        self._house = house
        self._id = f"{'room':-<64}{room_key}"
        self._audience = audience
        self._on_turnover = on_turnover
        self._lock = trio.Lock()
        self._plan: Plan | None = None
        self._host: Host | None = None

    @property
    def game(self) -> str | None:
        """The id of the game that is under way."""
        host = self._host
        return host.position.game.id if host and not (host.stopped or host.position.outcome) else None

    async def resume(self) -> None:
        async with self._lock:
            plan = await self._house.store.read(lambda db: tables.load(db, self._id))
            found = await sittings.resume(self._house, plan.match) if plan and plan.match else None
            if plan and isinstance(found, Sitting):
                self._run(plan, found)

    async def start(self, person: Person, game: type[AnyGame], options: Options, first: Move) -> None:
        """What the starter typed beyond the options is their first move. Else it is the first one listed."""
        async with self._lock:
            if self.game:
                raise Refusal("room_busy")
            instance = referee.seat_game(game, options, 1)
            trial = referee.begin(instance, referee.header_of(instance), _TRIAL).position
            first = first or next(iter(trial.offers(0).listed()), ())
            if first:
                resolve(trial, 0, first)
            chair = Chair(person.nick, person.id)
            host = self._run(
                *await sittings.begin(self._house, Plan(self._id, game.id, asdict(options), chair, (chair,)))
            )
            self._on_turnover()
            if first:
                await host.submit(Input("move", 0, first))

    def accepts(self, person: Person, move: Move) -> bool:
        try:
            self._seat_for(person, move)
        except IllegalMove:
            return False
        return True

    async def play(self, person: Person, move: Move) -> None:
        async with self._lock:
            seat, position = self._seat_for(person, move)
            assert self._host and self._plan
            if seat >= len(self._plan.players):
                plan = replace(self._plan, players=(*self._plan.players, Chair(person.nick, person.id)))
                await self._house.store.write(lambda db: tables.save(db, plan))
                self._plan = plan
            while self._host.position.seats < position.seats:
                await self._host.submit(Input("join"))
            await self._host.submit(Input("move", seat, move))

    def _seat_for(self, person: Person, move: Move) -> tuple[int, Position]:
        """The person's seat, and the position with that seat. A refused move earns none."""
        if not (self.game and self._host and self._plan):
            raise IllegalMove("not_started")
        holders = [chair.person for chair in self._plan.players]
        seat, position = [*holders, person.id].index(person.id), self._host.position
        with self._host.guard(IllegalMove):
            while position.seats <= seat:
                position = referee.advance(position, Input("join"), _TRIAL).position
            resolve(position, seat, move)
            return seat, position
        raise IllegalMove("stopped")

    async def forget(self, person: int) -> None:
        """In memory. The stored plan is among the tables'."""
        async with self._lock:
            self._plan = self._plan and tables.without(self._plan, person)

    def started_by(self, person: Person) -> bool:
        return self.game is not None and self._plan is not None and self._plan.host.person == person.id

    async def abort(self) -> None:
        """The starter leaves first, so that the game can end in its own words."""
        async with self._lock:
            for given in (Input("leave", 0), Input("abort")):
                if self.game and self._host:
                    await self._host.submit(given)

    def show(self, person: Person) -> None:
        """Tell somebody who comes in how the game stands."""
        if self.game and self._host:
            with self._host.guard():
                if status := self._host.position.scene(None).status:
                    deliver(self._line(status), [person])

    def close(self) -> None:
        if self._host:
            self._host.close()

    def _run(self, plan: Plan, sitting: Sitting) -> Host:
        self.close()
        self._plan = plan
        self._host = Host(*sitting, self._house.surroundings, bots={}, on_change=self._tell)
        return self._host

    def _line(self, text: Text | str) -> Line:
        assert self._plan
        return Line(
            "game", text, game=self._plan.game, players=tuple(chair.nick for chair in self._plan.players)
        )

    def _tell(self, transition: Transition | None) -> None:
        if transition and self._plan:
            seats = {chair.person: seat for seat, chair in enumerate(self._plan.players)}
            outcome = transition.position.outcome
            closing = [outcome.reason] if outcome and outcome.reason else []
            for person in self._audience():
                texts = heard(transition.events, seats.get(person.id), transition.position.seats)
                for text in (*texts, *closing):
                    deliver(self._line(text), [person])
        if self.game is None:
            self._on_turnover()
