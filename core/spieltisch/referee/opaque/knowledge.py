"""Who has been shown which opaque value, and the values that are known at one peer."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from spieltisch.api.context import Chance
from spieltisch.api.opaque import REWORKER, Label, Opaque, Unopened, label_of, owner_of
from spieltisch.api.secret import Secret
from spieltisch.referee.masking import map_secrets, mask
from spieltisch.referee.opaque.needs import Need, Shuffle
from spieltisch.referee.opaque.walking import Seats, opaques, substituted

T = TypeVar("T")

OwnChance = Callable[[int, Label, int], Chance]
"""A seat's own chance for that label. It is also told how many results the input has had so far."""


class OpaqueKnowledge:
    """All but `values` and `trouble` is the same at every peer."""

    def __init__(self, seats: int, own: Collection[int], own_chance: OwnChance) -> None:
        self.seats = seats
        self.own = own
        """The seats that are played here. The audit has them all."""
        self.own_chance = own_chance
        self.values: dict[Label, Any] = {}
        self.trouble: BaseException | None = None
        """Why an own seat lacks a value that it should have. Only a cheat or a game's fault can cause it."""
        self.shuffled: set[Label] = set()
        self._public: dict[Label, Any] = {}
        self._shown: dict[Label, frozenset[int]] = {}

    def lacking(self, opaque: Opaque, to: Seats) -> Seats:
        """Those of the audience who have yet to be shown the value."""
        if (label := label_of(opaque)) in self._public:
            return frozenset()
        return None if to is None else to - self._shown.get(label, frozenset()) - {owner_of(opaque)}

    def publish(self, opaque: Opaque, value: Any) -> None:
        self._public[label_of(opaque)] = value

    def note_met(self, need: Need) -> None:
        if isinstance(need, Shuffle):
            self.shuffled.add(need.label)
            return
        for opaque, to, *_ in need:
            self._shown[label_of(opaque)] = self._shown.get(label_of(opaque), frozenset()).union(to or ())

    def opened(self, value: T) -> T:
        """With what is open to all in its place."""
        public = self._public
        return substituted(value, lambda one: public.get(label_of(one), one)) if public else value

    def known_to(self, seat: int, value: T) -> T:
        """With what an own seat knows in its place. What other own seats know makes no difference."""

        def known(opaque: Opaque) -> Any:
            return opaque if self.lacking(opaque, frozenset((seat,))) else self._value(opaque)

        return substituted(value, known)

    def view(self, seat: int, value: T) -> T:
        """As a server would show it to an own seat."""
        return mask(self.known_to(seat, value), seat, self.seats)

    def known_here(self, value: T) -> T:
        """With all that is known here in its place, and each secret withheld that is not."""
        return map_secrets(substituted(value, self._value), _withheld_if_opaque)

    def _value(self, opaque: Opaque) -> Any:
        label = label_of(opaque)
        return self._public[label] if label in self._public else self.values.get(label, opaque)

    @contextmanager
    def in_private(self) -> Iterator[None]:
        """For what only this peer works out. A failure must not keep it from following the others."""
        token = REWORKER.set(None)
        try:
            yield
        except (Exception, Unopened) as error:
            self.trouble = self.trouble or error
        finally:
            REWORKER.reset(token)

    def learn(self, opaques: Sequence[Opaque], values: Sequence[Any]) -> None:
        self.values.update(zip(map(label_of, opaques), values, strict=True))

    def keep(self, labels: Collection[Label]) -> None:
        """Forget all else, once an input is done."""
        self.values = {label: value for label, value in self.values.items() if label in labels}
        self._shown = {label: seats for label, seats in self._shown.items() if label in labels}
        self._public.clear()
        self.shuffled.clear()


def _withheld_if_opaque(secret: Secret[Any]) -> Secret[Any]:
    if not opaques(secret):
        return secret
    inner = map_secrets(secret.value, _withheld_if_opaque)
    return secret.masked() if opaques(inner) else secret.holding(inner)
