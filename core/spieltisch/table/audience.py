"""Turns a transition into one frame for each viewer, and encodes once for those who see the same."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import is_
from typing import Literal, NamedTuple

from msgspec import Raw, Struct
from msgspec.structs import replace

from spieltisch.api.text import Text
from spieltisch.protocol.replies import State, StepInfo, wire_offers
from spieltisch.protocol.requests import RequestId
from spieltisch.referee.chronicle import Chronicle, heard, spelled
from spieltisch.referee.masking import encode
from spieltisch.referee.patch import difference
from spieltisch.referee.position import Position, Views
from spieltisch.referee.referee import Transition
from spieltisch.scene import Scene

EVENTS_ON_ARRIVAL = 200

Wants = Literal["scene", "view"]


@dataclass(eq=False, slots=True)
class Onlooker:
    """One connection at a match. `send` must not wait."""

    send: Callable[[bytes], None]
    wants: Wants
    seats: tuple[int, ...] = ()
    """None for a spectator. One who holds several is shown whichever is on turn."""
    seat: int | None = None
    scene: Scene | None = None

    def take_seat(self, position: Position) -> int | None:
        if self.seat not in position.on_turn:
            held = self.seats[0] if self.seat is None and self.seats else self.seat
            self.seat = next((seat for seat in position.on_turn if seat in self.seats), held)
        return self.seat


class Timing(Struct, frozen=True):
    now: int
    deadlines: tuple[int, ...]


def greet(onlooker: Onlooker, position: Position, chronicle: Chronicle, timing: Timing) -> None:
    """Send all that a newcomer needs."""
    seat, seats = onlooker.take_seat(position), position.seats
    state = replace(
        _standing(position, seat, timing),
        reset=True,
        events=tuple(heard(chronicle.events, seat, seats, fleeting=False)[-EVENTS_ON_ARRIVAL:]),
        history=tuple((move.seat, str(move)) for move in chronicle.history(seat, seats)),
    )
    if onlooker.wants == "view":
        state = replace(state, view=position.view(seat))
    else:
        onlooker.scene = position.scene(seat)
        state = replace(state, scene=difference(None, onlooker.scene))
    onlooker.send(encode(state))


def _standing(position: Position, seat: int | None, timing: Timing) -> State:
    tick = round(1000 / position.game.tick_rate) if position.game.tick_rate else 0
    if seat is None:
        return State(
            now=timing.now,
            tick=tick,
            on_turn=position.on_turn,
            deadlines=timing.deadlines,
            outcome=position.outcome,
        )
    return State(
        seat=seat,
        prompt=position.ledger.prompts[seat],
        now=timing.now,
        tick=tick,
        on_turn=position.on_turn,
        deadlines=timing.deadlines,
        offers=wire_offers(position.offers(seat)),
        notes=wire_offers(position.notes(seat)),
        outcome=position.outcome,
    )


class _Told(NamedTuple):
    events: tuple[Text, ...]
    flashes: tuple[Text, ...]
    history: tuple[tuple[int, str], ...]


class Broadcast:
    """The frames of one transition. It lives for one call, so its caches may go by identity."""

    def __init__(self, transition: Transition, timing: Timing) -> None:
        position = transition.position
        self._transition = transition
        self._timing = timing
        self._steps = [
            (Views(position.game, step.state, position.seats), step.seconds) for step in transition.steps
        ]
        self._patches: dict[tuple[int, int], tuple[Raw, Scene | None]] = {}
        self._frames: dict[tuple[int | None, Wants, int, RequestId], tuple[bytes, Scene | None]] = {}
        self._told_to_all: _Told | None = None

    def send(self, onlooker: Onlooker, answering: RequestId = None) -> None:
        position, given = self._transition.position, self._transition.input
        if given.kind == "note" and given.seat not in onlooker.seats:
            return
        seat = onlooker.take_seat(position)
        key = seat, onlooker.wants, id(onlooker.scene), answering
        if key not in self._frames:
            self._frames[key] = encode(self._state(onlooker, seat, answering)), onlooker.scene
        if onlooker.wants == "scene":
            onlooker.scene = position.scene(seat)
        onlooker.send(self._frames[key][0])

    def _state(self, onlooker: Onlooker, seat: int | None, answering: RequestId) -> State:
        position, told = self._transition.position, self._told_to_all or self._tell(seat)
        steps, scene, view = [], None, None
        if onlooker.wants == "view":
            view = position.view(seat)
        else:
            shown = onlooker.scene
            for views, seconds in self._steps:
                steps.append(StepInfo(self._patch(shown, shown := views.scene(seat)), round(seconds * 1000)))
            scene = self._patch(shown, position.scene(seat))
        return replace(
            _standing(position, seat, self._timing),
            id=answering,
            steps=tuple(steps),
            scene=scene,
            view=view,
            events=told.events,
            flashes=told.flashes,
            history=told.history,
        )

    def _tell(self, seat: int | None) -> _Told:
        events, logged = self._transition.events, self._transition.logged
        mover, seats = self._transition.input.seat, self._transition.position.seats
        history = ((mover, spelled(logged, seat, seats)),) if logged and mover is not None else ()
        lasting = tuple(heard(events, seat, seats, fleeting=False))
        if len(lasting) < len(events):
            return _Told(lasting, tuple(heard(events, seat, seats, fleeting=True)), history)
        told = _Told(lasting, (), history)
        # The mask gives back the very same text only if there is no secret in it.
        unmasked = all(map(is_, lasting, [event.text.value for event in events]))
        for_all = all(event.text.audience is None for event in events)
        if unmasked and for_all and all(isinstance(token, str) for token in logged):
            self._told_to_all = told
        return told

    def _patch(self, old: Scene | None, new: Scene) -> Raw:
        # The old scene is kept with its patch, so that its id cannot be given to another.
        key = id(old), id(new)
        if key not in self._patches:
            self._patches[key] = Raw(encode(difference(old, new))), old
        return self._patches[key][0]
