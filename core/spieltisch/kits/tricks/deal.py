"""One deal as it lies on the table, and the list of those before it."""

from collections.abc import Collection, Container, Iterator
from typing import Final

from msgspec import Struct

from spieltisch.api.secret import Secret
from spieltisch.api.text import Text, t
from spieltisch.kits.cards import Cards
from spieltisch.kits.tricks.order import eyes

PLAY: Final = "play"
SCORED: Final = "scored"


class Trick(Struct, frozen=True):
    seats: tuple[int, ...] = ()
    """All who play to it, the leader first."""
    cards: tuple[str, ...] = ()
    winner: int | None = None

    def laid(self) -> Iterator[tuple[int, str]]:
        return zip(self.seats, self.cards, strict=False)


class Line(Struct, frozen=True):
    """One line of an explanation: its parts are joined by commas, and the figure stands beside them."""

    parts: tuple[Text, ...]
    figure: str = ""

    @property
    def words(self) -> Text:
        return t("tricks.parts", parts=list(self.parts))


def line(key: str, figure: int | str = "", /, **args: object) -> Line:
    return Line((t(key, **args),), str(figure))


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


class Entry(Struct, frozen=True):
    """A deal in the list."""

    title: Text
    points: dict[int, int]
    """By seat. One who is left out scores nothing."""
    carry: tuple[int, ...] = ()
    """What the game hands on to its next deal, such as the Bock games still to come."""


class Result(Struct, frozen=True):
    entry: Entry
    verdict: Text
    lines: tuple[Line, ...] = ()


def settle(players: Collection[int], party: Collection[int], value: int) -> dict[int, int]:
    """Each of the others pays the value, and the party shares it. So a lone player gets it threefold."""
    share = value * (len(players) - len(party)) // len(party)
    return {seat: share if seat in party else -value for seat in players}


class Deal(Struct, frozen=True, kw_only=True):
    """What the state of every trick-taking game holds."""

    players: tuple[int, ...]
    """Forehand first. A dealer who sits out is not among them."""
    hands: tuple[Cards, ...]
    turn: int
    phase: str
    """`play`, `scored`, or one of the game's own before them."""
    trick: Trick = Trick()
    tricks: tuple[Trick, ...] = ()
    said: dict[int, Text] = {}
    """Each seat's last word while the contract is found, and then about ending the deal early."""
    picked: Secret[tuple[str, ...]] | None = None
    """The draft of a seat that has to put cards away, each by its name in the hand."""
    entries: tuple[Entry, ...] = ()
    result: Result | None = None
    """Of the deal that was scored last."""
    gone: tuple[int, ...] = ()

    @property
    def carry(self) -> tuple[int, ...]:
        return self.entries[-1].carry if self.entries else ()

    def starting_with(self, seat: int) -> tuple[int, ...]:
        place = self.players.index(seat)
        return self.players[place:] + self.players[:place]

    def after(self, seat: int) -> int:
        return self.starting_with(seat)[1]

    def plays(self) -> list[tuple[int, str]]:
        """Every card that was played, in order, with its seat."""
        plays: list[tuple[int, str]] = []
        for trick in (*self.tricks, self.trick):
            plays += zip(trick.seats, trick.cards, strict=False)
        return plays

    def played_by(self, seat: int) -> tuple[str, ...]:
        tricks = (*self.tricks, self.trick)
        return tuple(
            [one.cards[one.seats.index(seat)] for one in tricks if seat in one.seats[: len(one.cards)]]
        )

    def has_played(self, seat: int, since: int = 0) -> bool:
        """Whether the seat has played a card, leaving out the deal's first `since` cards."""
        return any(player == seat for player, _ in self.plays()[since:])

    def held(self, seat: int) -> tuple[str, ...]:
        """The cards with which the seat began to play, as far as the viewer knows them."""
        return self.hands[seat].faces.get(()) + self.played_by(seat)

    def taken(self, party: Container[int]) -> list[Trick]:
        return [trick for trick in self.tricks if trick.winner in party]

    def eyes_of(self, party: Container[int]) -> int:
        return sum(eyes(trick.cards) for trick in self.taken(party))
