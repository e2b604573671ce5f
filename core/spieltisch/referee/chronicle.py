"""The events and moves of a match so far, and what each viewer may know of them."""

import sys
from collections.abc import Iterable, Iterator
from itertools import islice

from spieltisch.api.context import Event
from spieltisch.api.text import Text
from spieltisch.referee.inputs import Input
from spieltisch.referee.masking import mask, plain
from spieltisch.referee.referee import Logged
from spieltisch.referee.undo import Undone

HIDDEN_TOKEN = "?"


class Played(str):
    """A move of the history as text, such as `discard ? ?`, which also knows its `seat`."""

    seat: int

    def __new__(cls, text: str, seat: int = 0) -> "Played":
        played = super().__new__(cls, text)
        played.seat = seat
        return played


def heard(
    events: Iterable[Event | Text], seat: int | None, seats: int, *, fleeting: bool | None = None
) -> Iterator[Text]:
    """The masked events that are for this viewer: all of them, or only the fleeting or the lasting ones."""
    for event in events:
        if isinstance(event, Text):
            if not fleeting:
                yield mask(event, seat, seats)
        elif fleeting in (None, event.fleeting) and event.text.is_for(seat, seats):
            yield mask(event.text.value, seat, seats)


def in_the_open(logged: Logged) -> str | None:
    """The move as text, unless it has secrets."""
    try:
        return " ".join(logged)  # type: ignore[arg-type]
    except TypeError:
        return None


def spelled(logged: Logged, seat: int | None, seats: int) -> str:
    return " ".join(
        [token if isinstance(token, str) else mask(token, seat, seats).get(HIDDEN_TOKEN) for token in logged]
    )


class Chronicle:
    def __init__(self) -> None:
        self.events: list[Event | Text] = []
        """A lasting event for everyone is kept as its text alone, in half the memory."""
        self._moves: list[tuple[int, str]] = []
        """Each with its seat. One that has secrets is spelled anew for each viewer."""
        self._secret_moves: dict[int, Logged] = {}

    def add(self, given: Input, logged: Logged, events: Iterable[Event]) -> None:
        if given.kind == "undo":
            del self._moves[max(0, len(self._moves) - Undone.of(given).moves) :]
            self._secret_moves = {
                at: move for at, move in self._secret_moves.items() if at < len(self._moves)
            }
        for event in events:
            self.events.append(
                event.text.value if event.text.audience is None and not event.fleeting else event
            )
        if logged and (seat := given.seat) is not None:
            if (text := in_the_open(logged)) is None:
                self._secret_moves[len(self._moves)] = logged
            self._moves.append((seat, sys.intern(text or "")))

    def spelled(self, seat: int | None, seats: int) -> tuple[tuple[int, str], ...]:
        """Each move with its seat. Only those with secrets cost any work."""
        moves = self._moves.copy()
        for number, logged in self._secret_moves.items():
            moves[number] = moves[number][0], spelled(logged, seat, seats)
        return tuple(moves)

    def history(self, seat: int | None, seats: int) -> list[Played]:
        return [Played(move, mover) for mover, move in self.spelled(seat, seats)]

    def latest(self, seat: int | None, seats: int, count: int) -> tuple[Text, ...]:
        """The end of the viewer's log."""
        backwards = heard(reversed(self.events), seat, seats, fleeting=False)
        return tuple(islice(backwards, count))[::-1]

    def told(
        self,
        seat: int | None,
        seats: int,
        *,
        fleeting: bool | None = None,
        start: int = 0,
        stop: int | None = None,
    ) -> list[Text]:
        """As `heard`, with plain arguments. A bot remembers the fleeting events too; the log does not."""
        texts = list(heard(self.events[start:stop], seat, seats, fleeting=fleeting))
        return [Text(key, args) for key, args in plain(texts)]
