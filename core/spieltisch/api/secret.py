"""Values that only some seats may know."""

from collections.abc import Iterable
from typing import Any, Final, Generic, TypeVar, cast

T_co = TypeVar("T_co", covariant=True)
D = TypeVar("D")

Audience = int | Iterable[int] | None
"""One seat, several seats, `NOBODY` or `EVERYONE`."""

NOBODY: Final = ()
EVERYONE: Final = None

_WITHHELD: Final[Any] = object()


class Withheld(LookupError):
    """The code read a secret from a view whose viewer may not know it."""


def seats_of(audience: Audience) -> frozenset[int] | None:
    if audience is None:
        return None
    return frozenset((audience,) if isinstance(audience, int) else audience)


# Neither a Struct nor a dataclass: msgspec would encode those without asking.
class Secret(Generic[T_co]):
    """A value with an audience.

    A view has the same shape as the state, but each secret that is not for the viewer has lost its
    value. Spectators see a secret that every seat may see, unless it is `private`.
    """

    __slots__ = ("_closed", "_open", "_value", "audience", "private")

    def __init__(self, value: T_co, to: Audience = NOBODY, *, private: bool = False) -> None:
        self._value = value
        self.audience = seats_of(to)
        self.private = private
        self._closed: Masked[Any] | None = None
        self._open: Masked[Any] | None = None

    @property
    def known(self) -> bool:
        return self._value is not _WITHHELD

    @property
    def value(self) -> T_co:
        if self._value is _WITHHELD:
            raise Withheld("this viewer may not know the value of the secret")
        return self._value

    def get(self, default: D = None) -> T_co | D:  # type: ignore[assignment]
        """The value, or `default` where the viewer may not know it."""
        return default if self._value is _WITHHELD else self._value

    def holding(self, value: D) -> "Secret[D]":
        """Another value for the same audience."""
        return Secret(value, self.audience, private=self.private)

    def shown_to(self, audience: Audience) -> "Secret[T_co]":
        """The same value for another audience."""
        return Secret(self.value, audience)

    def is_for(self, seat: int | None, seats: int) -> bool:
        """Whether that seat, or with None a spectator at a table of `seats`, may know the value."""
        if self.audience is None:
            return True
        if seat is None:
            return not self.private and bool(self.audience) and self.audience.issuperset(range(seats))
        return seat in self.audience

    def masked(self, value: object = _WITHHELD) -> "Masked[Any]":
        """For the referee: this secret as it stands in a view, with the masked value or with none."""
        if value is _WITHHELD:
            if self._closed is None:
                self._closed = Masked(value, self.audience, private=self.private)
            return self._closed
        if self._open is None or self._open._value is not value:
            self._open = Masked(value, self.audience, private=self.private)
        return self._open

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Secret)
            and self.audience == other.audience
            and self.private == other.private
            and cast(bool, self._value == other._value)
        )

    def __hash__(self) -> int:
        return hash((self._value, self.audience))

    def __bool__(self) -> bool:
        raise TypeError("a Secret has no truth value: ask for .known, .value or `is None`")

    def __repr__(self) -> str:
        # No value, so that neither a log nor a careless f-string gives it away.
        return f"Secret(to={'EVERYONE' if self.audience is None else sorted(self.audience)})"

    def __reduce__(self) -> tuple[Any, ...]:
        value = (self._value,) if self.known else ()
        return _unpickle, (type(self), self.audience, self.private, *value)


class Masked(Secret[T_co]):
    """A secret that has passed the mask. Only these can be encoded for a viewer."""

    __slots__ = ()


def _unpickle(
    kind: type[Secret[Any]], audience: Audience, private: bool, value: object = _WITHHELD
) -> Secret[Any]:
    return kind(value, audience, private=private)
