"""The context of one run of the rules on opaque pieces. It gathers what the run needs."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from traceback import walk_stack, walk_tb
from typing import Any, TypeVar

from spieltisch.api.context import Context, Piece
from spieltisch.api.opaque import REWORKER, Label, Opaque, Unopened, is_piece, label_of
from spieltisch.api.secret import Secret
from spieltisch.referee.chance import FixedChance
from spieltisch.referee.masking import mask
from spieltisch.referee.opaque.knowledge import OpaqueKnowledge
from spieltisch.referee.opaque.needs import Need, Opening, Reason, Shuffle, Stack
from spieltisch.referee.opaque.walking import Seats, audiences, opaques

T = TypeVar("T")

_FRAMES = 12


class _Stop(BaseException):
    """The run cannot go on until its needs are met."""


class OpaqueContext(Context):
    """Each call gets the next label. The rules are pure, so a later run gives the same ones again."""

    __slots__ = ("_calls", "_knowledge", "_number", "_openings", "_shuffle", "_unready")

    def __init__(self, knowledge: OpaqueKnowledge, number: int, *, now: int = 0, pieces: int = 0) -> None:
        super().__init__(FixedChance(()), now=now, pieces=pieces)
        self._knowledge, self._number, self._calls = knowledge, number, 0
        self._openings: dict[Label, Opening] = {}
        self._shuffle: Shuffle | None = None
        self._unready: set[Label] = set()
        """Values that their owner cannot work out until it has been shown something."""

    def run(self, rules: Callable[["OpaqueContext"], T]) -> T | None:
        """What the rules give, which counts only if there is no `need`."""
        token = REWORKER.set(self)
        try:
            return rules(self)
        except Unopened as read:
            frames = [(frame.f_code, line) for frame, line in walk_tb(read.__traceback__)]
            self._open(read.opaque, None, "read", tuple(reversed(frames)))
        except _Stop:
            pass
        finally:
            REWORKER.reset(token)
        return None

    @property
    def need(self) -> Need | None:
        ready = [opening for label, opening in self._openings.items() if label not in self._unready]
        return ready or self._shuffle

    def show_where_they_stand(self, value: object) -> None:
        for opaque, to in audiences(value, self._knowledge.seats):
            self._open(opaque, to, "shown")

    # Chance.

    def roll(self, sides: int = 6) -> int:
        die: int = self._drawn(Opaque(self._next(), choices=range(1, sides + 1)))
        return die

    def pick(self, names: Sequence[str]) -> str:
        name: str = self._drawn(Opaque(self._next(), choices=tuple(self.reveal(names))))
        return name

    def shuffle(self, names: Iterable[str]) -> tuple[Piece, ...]:
        label, items = self._next(), tuple(names)
        pieces = tuple(Opaque((*label, place), is_piece=True) for place in range(len(items)))
        faces = self._drawn(list(pieces))
        if items and label not in self._knowledge.shuffled:
            self.reveal([item for item in opaques(items) if not is_piece(item)])
            self._shuffle = Shuffle(label, items, pieces)
            raise _Stop
        first, self.pieces = self.pieces, self.pieces + len(faces)
        return tuple(Piece(number, Secret(face)) for number, face in enumerate(faces, first))

    def _drawn(self, result: Any) -> Any:
        self.chance.append(result := self._knowledge.opened(result))
        return result

    # What a seat works out.

    def ask_each(self, rule: Callable[[Any], T], values: Mapping[int, Any]) -> dict[int, T]:
        answers: dict[int, Any] = {}
        for seat, value in values.items():
            label, (seen,) = self._next(), self._seen_by(seat, (value,))
            if opaques(seen):
                answer = Opaque(label, seat)
                self._work_out(seat, (answer,), lambda known: (rule(known),), (seen,))
                answers[seat] = self._knowledge.opened(answer)
            else:
                answers[seat] = _in_the_open(rule, seen)
        return self._opened_to_all(answers, "answer")

    def ask(self, seat: int, rule: Callable[[Any], T], value: Any) -> T:
        return self.ask_each(rule, {seat: value})[seat]

    def privately(self, seat: int, make: Callable[..., T], *values: Any) -> T:
        knowledge, label, seen = self._knowledge, self._next(), self._seen_by(seat, values)
        made: Any = Opaque(label, seat)
        if not self._hand(seat, seen):
            raise _Stop
        if seat in knowledge.own:
            own = Context(knowledge.own_chance(seat, label, len(self.chance)), now=self.now)
            with knowledge.in_private():
                knowledge.learn((made,), (make(own, *knowledge.known_to(seat, seen)),))
            self.chance += own.chance
        return knowledge.opened(made)  # type: ignore[no-any-return]

    def rework(
        self, seat: int, rule: Callable[..., Any], values: tuple[Any, ...], size: int
    ) -> tuple[Any, ...]:
        """Every piece gets a new label, so nobody can follow one through a hand."""
        label = self._next()
        if not opaques(seen := self._seen_by(seat, values)):
            return _in_the_open(lambda: tuple(rule(*seen)))
        pieces = tuple(Opaque((*label, place), seat, is_piece=True) for place in range(size))
        self._work_out(seat, pieces, rule, seen)
        return self._knowledge.opened(pieces)

    def reveal(self, value: T) -> T:
        return self._opened_to_all(value, "revealed")

    def _seen_by(self, seat: int, values: tuple[Any, ...]) -> tuple[Any, ...]:
        return mask(values, seat, self._knowledge.seats)

    def _work_out(
        self, seat: int, results: Sequence[Opaque], rule: Callable[..., Any], values: tuple[Any, ...]
    ) -> None:
        knowledge = self._knowledge
        if not self._hand(seat, values):
            self._unready.update(map(label_of, results))
        elif seat in knowledge.own and results and label_of(results[0]) not in knowledge.values:
            with knowledge.in_private():
                knowledge.learn(results, tuple(rule(*knowledge.known_to(seat, values))))

    def _hand(self, seat: int, values: tuple[Any, ...]) -> bool:
        """Whether the seat knows them all. If not, they are opened to it."""
        to, found = frozenset((seat,)), opaques(values)
        lacking = [opaque for opaque in found if self._knowledge.lacking(opaque, to)]
        for opaque in lacking:
            self._open(opaque, to, "handed", _stack())
        return not lacking and self._unready.isdisjoint(map(label_of, found))

    # Openings.

    def _opened_to_all(self, value: T, reason: Reason) -> T:
        if not (covered := opaques(value)):
            return value
        stack = _stack()
        for opaque in covered:
            self._open(opaque, None, reason, stack)
        raise _Stop

    def _open(self, opaque: Opaque, to: Seats, reason: Reason, stack: Stack = ()) -> None:
        earlier, to = self._openings.get(label_of(opaque)), self._knowledge.lacking(opaque, to)
        if to is not None and earlier:
            # The earlier reason stands: what a view shows is added last, and needs none.
            merged = None if earlier.to is None else earlier.to | to
            self._openings[label_of(opaque)] = earlier._replace(to=merged)
        elif to is None or to:
            self._openings[label_of(opaque)] = Opening(opaque, to, reason, stack)

    def _next(self) -> Label:
        self._calls += 1
        return self._number, self._calls


def _in_the_open(rule: Callable[..., T], *values: Any) -> T:
    """Every peer works it out for itself. It takes no label, as it would take none at a single seat."""
    token = REWORKER.set(None)
    try:
        return rule(*values)
    finally:
        REWORKER.reset(token)


def _stack() -> Stack:
    return tuple((frame.f_code, line) for frame, line in islice(walk_stack(sys._getframe(1)), _FRAMES))
