"""Bidding for the game: one seat names values, another holds them, and whoever stays meets the next."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from spieltisch.api.moves import Move
from spieltisch.api.text import Text, t
from spieltisch.kits.buttons import button
from spieltisch.scene import Button


class Auction(Struct, frozen=True):
    seats: tuple[int, ...]
    """Who has not passed, forehand first. The second bids, and the first holds."""
    bid: int = 0
    answer_due: bool = False

    @property
    def turn(self) -> int | None:
        """None once it is over. Forehand alone is still asked if nothing has been bid."""
        if len(self.seats) > 1:
            return self.seats[0 if self.answer_due else 1]
        return self.seats[0] if self.seats and not self.bid else None

    @property
    def winner(self) -> int | None:
        return self.seats[0] if len(self.seats) == 1 and self.bid else None

    def moves(self, values: Sequence[int]) -> list[Move]:
        if self.answer_due:
            return [("hold",), ("pass",)]
        return [*(("bid", str(value)) for value in values if value > self.bid), ("pass",)]

    def after(self, move: Move) -> "Auction":
        if move[0] == "pass":
            return Auction(tuple(seat for seat in self.seats if seat != self.turn), self.bid)
        if move[0] == "hold":
            return replace(self, answer_due=False)
        return Auction(self.seats, int(move[1]), len(self.seats) > 1)

    def spoken(self, move: Move) -> Text:
        return t(f"matadors.say.{move[0]}", bid=int(move[1]) if move[0] == "bid" else self.bid)

    def why_not(self, move: Move, values: Sequence[int]) -> Text | None:
        if self.answer_due:
            return t("matadors.refusal.answer", bid=self.bid)
        if move[0] == "hold":
            return t("matadors.refusal.nothing_to_hold")
        higher = [value for value in values if value > self.bid]
        return t("matadors.refusal.bid", bid=higher[0]) if move[0] == "bid" and higher else None

    def up_to(self, limit: int, values: Sequence[int]) -> Move:
        """The move of a seat that goes step by step as far as the limit."""
        if self.answer_due:
            return ("hold",) if self.bid <= limit else ("pass",)
        return next((("bid", str(value)) for value in values if self.bid < value <= limit), ("pass",))

    def status(self) -> Text:
        """For the seat on turn."""
        if self.answer_due:
            return t("matadors.status.hold", seat=self.seats[1], bid=self.bid)
        return t("matadors.status.bid" if len(self.seats) > 1 else "matadors.status.last", seat=self.seats[0])

    def buttons(self, offered: Sequence[Move]) -> Iterator[Button]:
        """The next value has a button of its own. The higher ones open from another."""
        if offered[0] != ("pass",):
            yield button(offered[0], self.spoken(offered[0]))
        yield button("pass", t("matadors.say.pass"))
        if len(offered) > 2:
            yield button("bid", t("matadors.jump"))
