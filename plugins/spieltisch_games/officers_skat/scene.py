"""Two rows of piles on either side, with the trick beside them."""

from collections.abc import Iterator

from spieltisch import Move, Text, t
from spieltisch.kits.tricks.table import Table, button
from spieltisch.scene import Board, Caption, Node
from spieltisch_games.officers_skat.rules import ROW, Rules, State

WIDTH, HEIGHT = 6.5, 7.5
PITCH = 1.125
_ROWS = {True: (4.25, 5.875), False: (2.25, 0.625)}
"""Where the first and the second row lie, on the viewer's side and opposite."""
_PLAYED = {True: (5.125, 4.25), False: (5.125, 2.25)}


class OfficersTable(Table[Rules, State]):
    def contract(self) -> list[Text]:
        view = self.view
        words = view.contract.words if view.contract else []
        return [*words, t("skat.bid", bid=view.auction.bid)] if view.auction.bid else words

    def roles(self, seat: int) -> list[Text]:
        return [t("skat.declarer")] if seat == self.view.declarer else []

    def status(self) -> Text | None:
        if self.view.phase == "bid" and self.my_turn:
            return self.view.auction.status()
        return super().status()

    def advice(self) -> Text | None:
        bids_eyes = self.view.phase == "bid" and self.game.options.scoring == "bidding_eyes"
        return t("advice.eyes") if bids_eyes else None

    def controls(self, offered: list[Move]) -> Iterator[Node]:
        if offered and self.view.phase == "bid":
            yield from self.view.auction.buttons(offered)
        else:
            yield from (button(move, t(f"skat.button.{move[1]}")) for move in offered)

    def felt(self) -> Board:
        if self.view.phase == "scored":
            return self.result_board(WIDTH, HEIGHT)
        near = {seat: seat == (self.me or 0) for seat in self.view.players}
        nodes: list[Node] = [self.heading(WIDTH)]
        for seat, is_near in near.items():
            nodes += self._stacks(seat, is_near)
            x, y = _PLAYED[is_near]
            nick, name_y = t("sheet.seat", seat=seat), y + 1.75 if is_near else y - 0.75
            nodes.append(Caption(f"nick{seat}", nick, 0.24, x=x - 0.375, y=name_y, w=1.75, h=0.5))
            if said := self.view.said.get(seat):
                nodes.append(
                    Caption(f"said{seat}", said, 0.32, x=x - 0.375, y=y, w=1.75, h=1.5, tone="yellow")
                )
        nodes += self.trick_cards({seat: _PLAYED[is_near] for seat, is_near in near.items()})
        return Board("felt", tuple(nodes), width=WIDTH, height=HEIGHT, surface="felt")

    def _stacks(self, seat: int, is_near: bool) -> Iterator[Node]:
        for place, stack in enumerate(self.view.stacks[seat]):
            x, y = 0.25 + place % ROW * PITCH, _ROWS[is_near][place // ROW]
            covered = f"beneath.{seat}.{place}"
            if stack.beneath is not None:
                yield self.card(covered, None, x=x + 0.06, y=y + 0.06, h=1.5, origin="heading")
            if stack.top:
                key = "tricks.laid" if stack.beneath is None else "label.covering"
                label = t(key, seat=seat, card=self.game.card_name(stack.top))
                token = stack.top if seat == self.me else None
                yield self.card(
                    f"{seat}.{stack.top}",
                    stack.top,
                    x=x,
                    y=y,
                    h=1.5,
                    token=token,
                    label=label,
                    origin=covered,
                )
