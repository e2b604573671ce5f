"""The rules of Klondike, click by click. They judge every line, so they share no code with the solvers."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from spieltisch.generator import PuzzleFault

RANKS = "A23456789TJQK"
PACK = frozenset(suit + rank for suit in "CSHD" for rank in RANKS)
TARGETS = frozenset("1234567f")


class Column(Struct):
    """Both parts run from the bottom up."""

    covered: list[str]
    open: list[str]


class KlondikePosition(Struct):
    """A whole position. The cards that it does not list are on the foundations."""

    draw: Literal[1, 3]
    columns: list[Column]
    stock: list[str]
    """In drawing order."""
    waste: list[str]
    """The last card is on top."""

    @classmethod
    def deal(cls, deck: list[str], draw: Literal[1, 3]) -> "KlondikePosition":
        if len(deck) != len(PACK) or set(deck) != PACK:
            raise PuzzleFault("the deck must hold each of the 52 cards once")
        cards = iter(deck)
        columns = [Column([next(cards) for _ in range(n)], [next(cards)]) for n in range(7)]
        return cls(draw, columns, list(cards), [])

    def cards(self) -> list[str]:
        return [*self.stock, *self.waste, *(card for c in self.columns for card in c.covered + c.open)]

    def check(self) -> None:
        """Raise `PuzzleFault` unless play can lead to such a position."""
        cards = self.cards()
        left = set(cards)
        if len(left) < len(cards) or not left <= PACK:
            raise PuzzleFault("a card is unknown or listed twice")
        for card in sorted(left):
            if (higher := _next(card)) and higher not in left:
                raise PuzzleFault(f"{higher} is missing, but cannot be on its foundation yet")
        if len(self.columns) != 7 or len(self.stock) + len(self.waste) > 24:
            raise PuzzleFault("there are seven columns, and at most 24 cards in stock and waste")
        for number, column in enumerate(self.columns, 1):
            if len(column.covered) > (6 if column.open else 0):
                raise PuzzleFault(f"column {number} has too many covered cards")
            if not all(map(_lies_on, column.open[1:], column.open)):
                raise PuzzleFault(f"the open cards of column {number} are not a run")

    def play(self, move: str) -> None:
        """Make the move, or raise `PuzzleFault` and leave the table as it is."""
        if move == "draw":
            return self._draw()
        card, _, target = move.partition(" ")
        if card not in PACK or target not in TARGETS:
            raise PuzzleFault("this is not a move")
        source = self._source(card)
        run = source[source.index(card) :]
        if target == "f":
            if len(run) > 1 or self._lowest(card[0]) != card:
                raise PuzzleFault(f"{card} does not fit on its foundation")
        else:
            onto = self.columns[int(target) - 1].open
            if not (_lies_on(card, onto[-1]) if onto else card[1] == "K"):
                raise PuzzleFault(f"{card} does not fit on column {target}")
            onto += run
        del source[-len(run) :]
        for column in self.columns:
            if column.covered and not column.open:
                column.open.append(column.covered.pop())
        return None

    def win(self, line: Iterable[str]) -> None:
        """Play the line, and raise `PuzzleFault` unless it clears the table."""
        for number, move in enumerate(line, 1):
            try:
                self.play(move)
            except PuzzleFault as fault:
                raise PuzzleFault(f"move {number} of the solution ({move[:12]!r}): {fault}") from None
        if left := len(self.cards()):
            raise PuzzleFault(f"the solution leaves {left} of the cards on the table")

    def _draw(self) -> None:
        if self.stock:
            self.waste += self.stock[: self.draw]
            del self.stock[: self.draw]
        elif self.waste:
            self.stock, self.waste = self.waste, []
        else:
            raise PuzzleFault("there is nothing to draw")

    def _source(self, card: str) -> list[str]:
        """The pile from which the card can be lifted."""
        if self.waste[-1:] == [card]:
            return self.waste
        for column in self.columns:
            if card in column.open:
                return column.open
        left = self.cards()
        if card not in left and _next(card) in [*left, None]:
            return [card]  # the top of its foundation
        raise PuzzleFault(f"{card} is not free")

    def _lowest(self, suit: str) -> str | None:
        left = set(self.cards())
        return next((suit + rank for rank in RANKS if suit + rank in left), None)


def _next(card: str) -> str | None:
    """The card that follows on its foundation."""
    return None if card[1] == "K" else card[0] + RANKS[RANKS.index(card[1]) + 1]


def _lies_on(card: str, host: str) -> bool:
    return (card[0] in "HD") != (host[0] in "HD") and RANKS.index(card[1]) + 1 == RANKS.index(host[1])
