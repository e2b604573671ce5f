"""The events and moves of a match so far, and what each viewer may know of them."""

from collections.abc import Iterable

from spieltisch.api.context import Event
from spieltisch.api.text import Text
from spieltisch.referee.masking import mask, plain
from spieltisch.referee.referee import Logged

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
) -> list[Text]:
    """The masked events that are for this viewer: all of them, or only the fleeting or the lasting ones."""
    texts = []
    for event in events:
        if isinstance(event, Text):
            if not fleeting:
                texts.append(mask(event, seat, seats))
        elif fleeting in (None, event.fleeting) and event.text.is_for(seat, seats):
            texts.append(mask(event.text.value, seat, seats))
    return texts


def spelled(logged: Logged, seat: int | None, seats: int) -> str:
    return " ".join(
        [token if isinstance(token, str) else mask(token, seat, seats).get(HIDDEN_TOKEN) for token in logged]
    )


class Chronicle:
    def __init__(self) -> None:
        self.events: list[Event | Text] = []
        """A lasting event for everyone is kept as its text alone, in half the memory."""
        self.moves: list[tuple[int, Logged]] = []

    def add(self, seat: int | None, logged: Logged, events: Iterable[Event]) -> None:
        for event in events:
            self.events.append(
                event.text.value if event.text.audience is None and not event.fleeting else event
            )
        if logged and seat is not None:
            self.moves.append((seat, logged))

    def history(self, seat: int | None, seats: int) -> list[Played]:
        return [Played(spelled(logged, seat, seats), mover) for mover, logged in self.moves]

    def told(self, seat: int | None, seats: int, *, fleeting: bool | None = None) -> list[Text]:
        """As `heard`, with plain arguments. A bot remembers the fleeting events too; the log does not."""
        return [Text(key, args) for key, args in plain(heard(self.events, seat, seats, fleeting=fleeting))]
