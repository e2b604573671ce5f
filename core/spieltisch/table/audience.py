"""Turns a transition into one frame for each viewer, and encodes once for those who see the same."""

from collections.abc import Container
from dataclasses import dataclass

from msgspec import Raw, Struct
from msgspec.structs import replace

from spieltisch.api.text import Text
from spieltisch.protocol.replies import State, StepInfo, wire_offers
from spieltisch.protocol.requests import RequestId, Wants
from spieltisch.referee.chronicle import Chronicle, heard, in_the_open, spelled
from spieltisch.referee.masking import encode, mask
from spieltisch.referee.patch import difference
from spieltisch.referee.position import NO_OFFERS, Position, Views
from spieltisch.referee.referee import Transition
from spieltisch.referee.typed_views import encode_typed
from spieltisch.scene import Scene

EVENTS_ON_ARRIVAL = 200


@dataclass(eq=False, slots=True)
class Recipient:
    """One connection at a match, and what it was last shown."""

    wants: Wants
    seats: tuple[int, ...] = ()
    """None for a spectator. One who holds several is shown whichever is on turn."""
    seat: int | None = None
    scene: Scene | None = None

    def take_seat(self, position: Position) -> int | None:
        if self.seats != (self.seat,) and self.seat not in position.on_turn:
            held = self.seats[0] if self.seat is None and self.seats else self.seat
            self.seat = next((seat for seat in position.on_turn if seat in self.seats), held)
        return self.seat


class Timing(Struct, frozen=True):
    now: int
    deadlines: tuple[int, ...] = ()
    banks: tuple[int, ...] = ()
    may_undo: Container[int | None] = ()
    """The seats for whose last move it is not too late."""


def greeting(recipient: Recipient, position: Position, chronicle: Chronicle, timing: Timing) -> bytes:
    """All that a newcomer needs."""
    seat, seats = recipient.take_seat(position), position.seats
    events, history = chronicle.latest(seat, seats, EVENTS_ON_ARRIVAL), chronicle.spelled(seat, seats)
    scene = view = None
    if recipient.wants == "view":
        view = position.view(seat)
    elif recipient.wants == "sight":
        view = encode_typed(position.view(seat))
        if seat is not None:
            events = tuple(heard(chronicle.events, seat, seats))
    else:
        recipient.scene = position.scene(seat)
        scene = difference(None, recipient.scene)
    state = replace(_public(position, timing, events, (), history), reset=True, view=view, scene=scene)
    return encode(_for_seat(state, position, seat, timing, None))


def _public(
    position: Position,
    timing: Timing,
    events: tuple[Text, ...],
    flashes: tuple[Text, ...],
    history: tuple[tuple[int, str], ...],
) -> State:
    """The part of a state that does not depend on its viewer's seat."""
    rate = position.game.tick_rate
    return State(
        now=timing.now,
        tick=round(1000 / rate) if rate else 0,
        on_turn=position.on_turn,
        deadlines=timing.deadlines,
        events=events,
        flashes=flashes,
        history=history,
        outcome=position.outcome,
        banks=timing.banks,
    )


def _for_seat(
    state: State, position: Position, seat: int | None, timing: Timing, answering: RequestId
) -> State:
    if seat is None:
        return replace(state, id=answering, can_undo=seat in timing.may_undo)
    offers, notes = position.offers(seat), position.notes(seat)
    return replace(
        state,
        id=answering,
        seat=seat,
        prompt=position.ledger.prompts[seat],
        offers=() if offers is NO_OFFERS else wire_offers(offers),
        notes=() if notes is NO_OFFERS else wire_offers(notes),
        can_undo=seat in timing.may_undo,
    )


class Broadcast:
    """The frames of one transition. It lives for one call, so its caches may go by identity."""

    __slots__ = ("_frames", "_patches", "_steps", "_timing", "_told_to_all", "_transition")

    def __init__(self, transition: Transition, timing: Timing) -> None:
        position = transition.position
        self._transition = transition
        self._timing = timing
        self._steps: list[tuple[Views, int]] = []
        for step in transition.steps:
            views = Views(position.game, step.state, position.seats, position)
            self._steps.append((views, round(step.seconds * 1000)))
        self._patches: dict[tuple[int, int], tuple[Raw, Scene | None]] = {}
        self._frames: dict[tuple[int | None, Wants, int, RequestId], tuple[bytes, Scene | None]] = {}
        self._told_to_all: State | None = None

    def frame(self, recipient: Recipient, answering: RequestId = None) -> bytes | None:
        """None if this recipient is not to know that anything has happened."""
        position, given = self._transition.position, self._transition.input
        if given.kind == "note" and given.seat not in recipient.seats:
            return None
        seat, wants, shown = recipient.take_seat(position), recipient.wants, recipient.scene
        scene = position.scene(seat) if wants == "scene" else None
        key = seat, wants, id(shown), answering
        if (frame := self._frames.get(key)) is None:
            state = self._told_to_all or self._tell(seat)
            if scene is None:
                state = self._with_view(state, seat, wants)
            elif self._steps:
                state = self._with_steps(state, seat, shown, scene)
            else:
                state = replace(state, scene=self._patch(shown, scene))
            state = _for_seat(state, position, seat, self._timing, answering)
            frame = self._frames[key] = encode(state), shown
        recipient.scene = scene
        return frame[0]

    def _with_view(self, state: State, seat: int | None, wants: Wants) -> State:
        position = self._transition.position
        if wants == "view":
            return replace(state, view=position.view(seat))
        events = tuple(heard(self._transition.events, seat, position.seats))
        return replace(state, events=events, flashes=(), view=encode_typed(position.view(seat)))

    def _with_steps(self, state: State, seat: int | None, shown: Scene | None, scene: Scene) -> State:
        steps = []
        for views, ms in self._steps:
            steps.append(StepInfo(self._patch(shown, shown := views.scene(seat)), ms))
        return replace(state, steps=tuple(steps), scene=self._patch(shown, scene))

    def _tell(self, seat: int | None) -> State:
        transition = self._transition
        logged, mover, seats = transition.logged, transition.input.seat, transition.position.seats
        alike = (move := in_the_open(logged)) is not None
        history = ((mover, move or spelled(logged, seat, seats)),) if logged and mover is not None else ()
        lasting: list[Text] = []
        fleeting: list[Text] = []
        for event in transition.events:
            alike = alike and event.text.audience is None
            if alike or event.text.is_for(seat, seats):
                masked = mask(text := event.text.value, seat, seats)
                (fleeting if event.fleeting else lasting).append(masked)
                # The mask gives back the very same text only if there is no secret in it.
                alike = alike and masked is text
        told = _public(transition.position, self._timing, tuple(lasting), tuple(fleeting), history)
        if alike:
            self._told_to_all = told
        return told

    def _patch(self, old: Scene | None, new: Scene) -> Raw:
        # The old scene is kept with its patch, so that its id cannot be given to another.
        key = id(old), id(new)
        if (patch := self._patches.get(key)) is None:
            patch = self._patches[key] = Raw(encode(difference(old, new))), old
        return patch[0]
