"""Where the cards lie, where they may go, and how a move is taken back."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from spieltisch import Move
from spieltisch.kits.cards import ALL_RANKS, SUITS, Cards, rank_of, suit_of
from spieltisch.kits.tuples import put

COLUMNS = tuple("1234567")
FOUNDATION, WASTE = "f", "w"
DRAW: Move = ("draw",)


def height(card: str) -> int:
    """1 for an ace, 13 for a king."""
    return ALL_RANKS.index(rank_of(card)) + 1


def lies_on(card: str, host: str) -> bool:
    return (suit_of(card) in "HD") != (suit_of(host) in "HD") and height(card) + 1 == height(host)


class Column(Struct, frozen=True):
    """Both parts run from the bottom up."""

    covered: Cards
    open: tuple[str, ...]


class Layout(Struct, frozen=True):
    columns: tuple[Column, ...]
    stock: Cards
    waste: tuple[str, ...] = ()
    """The last card is on top."""
    foundations: tuple[int, ...] = (0, 0, 0, 0)
    """The height of each, in the order of `SUITS`."""

    @classmethod
    def deal(cls, deck: Sequence[str]) -> "Layout":
        cards = iter(deck)
        columns = tuple(Column(Cards.of([next(cards) for _ in range(n)]), (next(cards),)) for n in range(7))
        return cls(columns, Cards.of(cards))

    def deck(self) -> list[str]:
        """Of a fresh deal."""
        return [*(card for c in self.columns for card in c.covered.cards + c.open), *self.stock.cards]

    def foundation(self, suit: str) -> tuple[str, ...]:
        return tuple(suit + rank for rank in ALL_RANKS[: self.foundations[SUITS.index(suit)]])

    @property
    def all_open(self) -> bool:
        return not (self.stock.size or self.waste or any(column.covered.size for column in self.columns))

    def free_cards(self) -> dict[str, str]:
        """The cards that can be picked up, each with its place."""
        free = {
            card: name for name, column in zip(COLUMNS, self.columns, strict=True) for card in column.open
        }
        free |= dict.fromkeys(self.waste[-1:], WASTE)
        return free | {card: FOUNDATION for suit in SUITS for card in self.foundation(suit)[-1:]}

    def place_of(self, card: str) -> str | None:
        return self.free_cards().get(card)

    def targets(self, card: str, place: str) -> Iterator[str]:
        """Where a free card may go, the best first: home, onto a card, into a gap."""
        on_top = place == WASTE or (place != FOUNDATION and self._column(place).open[-1] == card)
        if on_top and self.foundations[SUITS.index(suit_of(card))] + 1 == height(card):
            yield FOUNDATION
        for name, column in zip(COLUMNS, self.columns, strict=True):
            if lies_on(card, column.open[-1]) if column.open else rank_of(card) == "K":
                yield name

    def moves(self) -> Iterator[Move]:
        if self.stock.size or self.waste:
            yield DRAW
        for card, place in self.free_cards().items():
            yield from ((card, target) for target in self.targets(card, place))

    def best_move(self, card: str) -> Move | None:
        """What a double tap does. It takes no card from a foundation, and no king from one gap to another."""
        place = self.place_of(card)
        if place is None or place == FOUNDATION or (target := next(self.targets(card, place), None)) is None:
            return None
        settled = place != WASTE and not self._column(place).covered.size and rank_of(card) == "K"
        return None if settled and target != FOUNDATION else (card, target)

    def after(self, move: Move, draw: int) -> tuple["Layout", str]:
        """The next layout, and the trace by which `before` finds the way back.

        A trace is `r` for turning the waste over, `d` and the number of cards drawn, or else the two
        places, the number of cards or a foundation's suit, and `+` if a card was turned up.
        """
        if move == DRAW and not self.stock.size:
            return replace(self, stock=Cards.of(self.waste), waste=()), "r"
        if move == DRAW:
            drawn, stock = self.stock.take(draw)
            return replace(self, stock=stock, waste=self.waste + drawn), f"d{len(drawn)}"
        card, target = move
        source = self.free_cards()[card]
        pile = self._pile(source, suit_of(card))
        run = pile[pile.index(card) :]
        layout = self._shifted(run, source, target)
        trace = source + target + (suit_of(card) if FOUNDATION in (source, target) else str(len(run)))
        if source in COLUMNS and not (left := layout._column(source)).open and left.covered.size:
            *covered, top = left.covered.cards
            return layout._with_column(source, Column(Cards.of(covered), (top,))), f"{trace}+"
        return layout, trace

    def before(self, trace: str) -> tuple["Layout", Move]:
        """The layout before the move that left this trace, and that move."""
        if trace == "r":
            return replace(self, stock=Cards.of(), waste=self.stock.cards), DRAW
        if trace[0] == "d":
            kept = len(self.waste) - int(trace[1])
            return replace(
                self, stock=Cards.of(self.waste[kept:] + self.stock.cards), waste=self.waste[:kept]
            ), DRAW
        source, target, what = trace[0], trace[1], trace[2:].removesuffix("+")
        layout = self
        if trace.endswith("+"):
            column = self._column(source)
            layout = self._with_column(source, Column(column.covered.plus(*column.open), ()))
        run = layout._pile(target, what)[-(int(what) if what.isdigit() else 1) :]
        return layout._shifted(run, target, source), (run[0], target)

    def _column(self, place: str) -> Column:
        return self.columns[int(place) - 1]

    def _with_column(self, place: str, column: Column) -> "Layout":
        return replace(self, columns=put(self.columns, int(place) - 1, column))

    def _pile(self, place: str, suit: str) -> tuple[str, ...]:
        if place == FOUNDATION:
            return self.foundation(suit)
        return self.waste if place == WASTE else self._column(place).open

    def _with_pile(self, place: str, suit: str, cards: tuple[str, ...]) -> "Layout":
        if place == FOUNDATION:
            return replace(self, foundations=put(self.foundations, SUITS.index(suit), len(cards)))
        if place == WASTE:
            return replace(self, waste=cards)
        return self._with_column(place, replace(self._column(place), open=cards))

    def _shifted(self, run: tuple[str, ...], source: str, target: str) -> "Layout":
        suit = suit_of(run[0])
        lifted = self._with_pile(source, suit, self._pile(source, suit)[: -len(run)])
        return lifted._with_pile(target, suit, self._pile(target, suit) + run)
