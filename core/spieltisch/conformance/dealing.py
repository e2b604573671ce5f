"""Follows a match on opaque pieces, as peers without a keeper play it, with an oracle for their cryptography.

The match must be the true referee's, and nothing may be opened to anybody whom a server would not show it.
"""

import random
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from spieltisch.api.game import AnyGame
from spieltisch.api.opaque import Label, Opaque, Unopened, choices_of, is_piece, label_of, owner_of
from spieltisch.api.secret import Secret
from spieltisch.conformance.faults import Fault, spell, who
from spieltisch.conformance.players import Players
from spieltisch.conformance.setups import has_preset, manner_of, set_up
from spieltisch.conformance.twins import redo, told
from spieltisch.referee.chance import FixedChance
from spieltisch.referee.inputs import Header
from spieltisch.referee.masking import encode, mask
from spieltisch.referee.opaque.knowledge import OpaqueKnowledge
from spieltisch.referee.opaque.needs import MOST_PIECES, Need, Needing, Opening, Shuffle
from spieltisch.referee.opaque.referee import OpaqueReferee, Ruling
from spieltisch.referee.opaque.telling import Vocabulary
from spieltisch.referee.opaque.walking import opaques
from spieltisch.referee.position import Position
from spieltisch.referee.referee import Transition

_CORE = Path(__file__).parent.parent
_TRIAL_MATCHES, _TRIAL_INPUTS = 13, 120
_OTHER_RESULTS = 6
_HOW = "Let the seat that knows it work it out, by `ctx.ask`, `ctx.privately` or `Cards.reworked`"


class DealingCheck:
    def __init__(self, game: AnyGame, header: Header) -> None:
        seats = range(game.seat_count)
        self._knowledge = OpaqueKnowledge(len(seats), seats, self._own_chance)
        self._referee, self._header = OpaqueReferee(game, self._knowledge), header
        self._vocabulary = Vocabulary(game.state_type)
        self._true: Transition
        self._lost: set[int] = set()
        """The seats that have left, and tell nothing any more."""
        self._locked: set[Label] = set()
        """The pieces that they have left behind."""
        self._faces: set[str] = set()
        self._places: dict[Label, int] = {}
        """Of this input's dice, among its chance results."""

    def follow(self, before: Position | None, true: Transition) -> None:
        given, referee, self._true = true.input, self._referee, true
        self._places.clear()
        if before is None:
            steps: Needing[Ruling | None] = referee.begin()
        else:
            unsaid = replace(given, kind="move" if given.kind == "note" else given.kind, move=None, chance=())
            steps = referee.advance(unsaid, lambda _: given.move)
        try:
            ruling, openings = self._rule(steps)
        except (Exception, Unopened) as error:
            raise Fault.of(error, f"`{spell(given)}` on opaque pieces", "dealing") from None
        if not true.position.outcome:
            self._check_openings(before, openings)
        self._compare(ruling)
        referee.accept(ruling)
        if leavers := set(true.position.ledger.gone) - self._lost:
            self._lost |= leavers
            held = (one for one in opaques(referee.position.state) if owner_of(one) in leavers)
            self._locked.update(label_of(one) for one in held if is_piece(one))

    def _rule(self, steps: Needing[Ruling | None]) -> tuple[Ruling | None, list[Opening]]:
        openings: list[Opening] = []
        try:
            while True:
                need = next(steps)
                self._learn_chance()
                self._meet(need)
                openings += () if isinstance(need, Shuffle) else need
        except StopIteration as done:
            self._learn_chance()
            return done.value, openings

    # The oracle.

    def _own_chance(self, seat: int, label: Label, drawn: int) -> FixedChance:
        return FixedChance(self._true.input.chance[drawn:])

    def _learn_chance(self) -> None:
        if trouble := self._knowledge.trouble:
            raise trouble
        results = zip(self._referee.chance, self._true.input.chance, strict=False)
        for place, (drawn, result) in enumerate(results):
            if type(drawn) is Opaque:
                self._places[label_of(drawn)] = place
            pairs = zip(drawn, result, strict=True) if isinstance(result, list) else [(drawn, result)]
            self._knowledge.values.update((label_of(one), face) for one, face in pairs if type(one) is Opaque)
            self._faces.update(result if isinstance(result, list) else ())

    def _meet(self, need: Need) -> None:
        if isinstance(need, Shuffle):
            if len(need.items) > MOST_PIECES:
                raise Fault("dealing", f"peers can shuffle {MOST_PIECES} pieces, and not {len(need.items)}")
            for item in opaques(need.items):
                self._told(item)
            return
        for opaque, to, reason, _ in need:
            value = self._told(opaque)
            if to is None:
                self._knowledge.publish(opaque, value)
            if reason == "move" and self._true.input.kind != "note":
                self._check_said(value)

    def _told(self, opaque: Opaque) -> Any:
        """The value as it arrives at the others."""
        value, owner = self._knowledge.values[label_of(opaque)], owner_of(opaque)
        if owner in self._lost and not (label_of(opaque) in self._locked and value in self._faces):
            raise Fault("dealing", f"the rules need what only {who(owner)} knows, after it has left")
        data = msgspec.msgpack.decode(msgspec.msgpack.encode(self._vocabulary.spell(value)))
        return self._vocabulary.read(data)

    # What must hold.

    def _check_said(self, said: object) -> None:
        if said != tuple(None if isinstance(token, Secret) else token for token in self._true.logged):
            raise Fault(
                "dealing",
                f"the mover of `{spell(self._true.input)}` cannot tell how the move is logged. "
                "Call `ctx.log_as` before anything is opened or asked",
            )

    def _check_openings(self, before: Position | None, openings: list[Opening]) -> None:
        true, opened = self._true, Counter[tuple[int | None, bytes]]()
        for opening in openings:
            opaque, to, reason, _ = opening
            if reason not in ("read", "handed", "revealed") or (reason == "revealed" and choices_of(opaque)):
                continue
            value = self._knowledge.values[label_of(opaque)]
            for viewer in (None,) if to is None else sorted(to):
                if choices_of(opaque):
                    shown = self._shows_result(before, opaque, viewer)
                else:
                    opened[viewer, (data := encode(value))] += 1
                    seen = told(true, viewer), mask(true.logged, viewer, true.position.seats)
                    shown = encode(seen).count(data) >= opened[viewer, data]
                if not shown:
                    raise _too_much(opening, value, viewer)

    def _shows_result(self, before: Position | None, die: Opaque, viewer: int | None) -> bool:
        """Whether the viewer would be shown something else for each other result of the die."""
        true, value = self._true, self._knowledge.values[label_of(die)]
        if (place := self._places.get(label_of(die))) is None:
            return encode(value) in encode(told(true, viewer))
        for other in [one for one in choices_of(die)[: _OTHER_RESULTS + 1] if one != value]:
            chance = (*true.input.chance[:place], other, *true.input.chance[place + 1 :])
            with suppress(Exception):
                twin = redo(before, true.position, self._header, replace(true.input, chance=chance))
                if told(twin, viewer) == told(true, viewer):
                    return False
        return True

    def _compare(self, ruling: Ruling | None) -> None:
        true, knowledge = self._true, self._knowledge
        if ruling is None:
            raise Fault("dealing", f"on opaque pieces, `{spell(true.input)}` is refused")
        public, seat = ruling.public, true.position.ledger.inputs % true.position.seats
        events = ruling.own.events if true.input.kind == "note" else public.events
        state, steps, events = knowledge.known_here((public.position.state, public.steps, events))
        pairs = {
            "state": (state, true.position.state),
            "view": (knowledge.view(seat, public.position.state), true.position.view(seat)),
            "steps": (steps, true.steps),
            "events": (events, true.events),
            "turns or result": (public.position.ledger, true.position.ledger),
        }
        if differing := [name for name, (ours, theirs) in pairs.items() if ours != theirs]:
            raise Fault(
                "dealing",
                f"on opaque pieces, `{spell(true.input)}` gives other {' and '.join(differing)}. The rules "
                "test a hidden value by `is` or by its type, or a note changes what is not `private`",
                "differs",
            )


def _too_much(opening: Opening, value: object, viewer: int | None) -> Fault:
    frames = [(Path(code.co_filename), line, code.co_name) for code, line in opening.stack]
    own = [frame for frame in frames if _CORE not in frame[0].parents] or frames
    places = [f"  at {path}:{line} in {name}" for path, line, name in own[:3]][::-1]
    to = "everyone" if viewer is None else who(viewer)
    head = f"between peers this opens {value!r} to {to}, and a server would not show it. {_HOW}"
    return Fault("dealing", "\n".join((head, *places)), "".join(places[-1:]))


@cache
def trial_fault(game: type[AnyGame]) -> Fault | None:
    """What a few short matches find. They are the same on every machine."""
    for number in range(_TRIAL_MATCHES):
        rng = random.Random(number)
        try:
            if (match := set_up(game, number, f"dealing/{number}", rng)) is None:
                continue
            check = DealingCheck(match.game, match.header)
            players = Players(match, manner_of(number), has_preset(number), rng)
            check.follow(None, match.last)
            while len(match.inputs) < _TRIAL_INPUTS and not match.outcome and (given := players.next_input()):
                before = match.position
                match.submit(given)
                check.follow(before, match.last)
        except (Exception, Unopened) as error:
            return Fault.of(error, "a trial on opaque pieces", "dealing")
    return None
