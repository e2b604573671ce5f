"""Two rows of piles on either side, with the trick beside them."""

from collections.abc import Iterator

from spieltisch import Move, Text, t
from spieltisch.kits.buttons import button
from spieltisch.kits.cards import backs
from spieltisch.kits.tricks import TrickTable
from spieltisch.scene import Board, Caption, Fan, Node, Pile, Tone
from spieltisch_games.officers_skat.rules import ROW, Rules, State

WIDTH, HEIGHT = 6.5, 7.5
PITCH = 1.125
_ROWS = {True: (4.25, 5.875), False: (2.25, 0.625)}
"""Where the first and the second row lie, on the viewer's side and opposite."""
_PLAYED = {True: (5.125, 4.0), False: (5.125, 2.25)}


def _beside(name: str, words: Text, size: float, y: float, tone: Tone | None = None) -> Caption:
    return Caption(name, words, size, x=4.75, y=y, w=1.75, h=0.5, tone=tone)


class OfficersTable(TrickTable[Rules, State]):
    def contract(self) -> list[Text]:
        view = self.view
        words = view.contract.words if view.contract else []
        return [*words, t("matadors.bid", bid=view.auction.bid)] if view.auction.bid else words

    def roles(self, seat: int) -> list[Text]:
        return [t("matadors.declarer")] if seat == self.view.declarer else []

    def last_trick(self) -> Iterator[Board]:
        """It lies on the felt, where a board of its own would make the piles too small on a phone."""
        return iter(())

    def status(self) -> Text | None:
        if self.view.phase == "bid" and self.my_turn:
            return self.view.auction.status()
        return super().status()

    def advice(self) -> Text | None:
        """Only while bidding: the piles need the room, and the heading names the trumps."""
        bids_eyes = self.view.phase == "bid" and self.game.options.scoring == "bidding_eyes"
        return t("advice.eyes") if bids_eyes else None

    def controls(self, offered: list[Move]) -> Iterator[Node]:
        if offered and self.view.phase == "bid":
            yield from self.view.auction.buttons(offered)
        else:
            yield from (button(move, t(f"matadors.button.{move[1]}")) for move in offered)

    def felt(self) -> Board:
        view = self.view
        if view.phase == "scored":
            return self.result_board(WIDTH, HEIGHT)
        near = {seat: seat == (self.me or 0) for seat in view.players}
        nodes: list[Node] = [self.heading(WIDTH)]
        for seat, is_near in near.items():
            nodes += self._stacks(seat, is_near)
            y = _PLAYED[is_near][1]
            nodes.append(_beside(f"nick{seat}", self.nick(seat), 0.24, y + (1.5 if is_near else -0.5)))
            if said := view.said.get(seat):
                nodes.append(_beside(f"said{seat}", said, 0.4, y + 0.5, "yellow"))
            if not is_near and (hand := backs(f"hand{seat}", view.hands[seat].size)):
                label = t("label.hand", seat=seat, count=len(hand))
                nodes.append(Fan("far_hand", hand, x=5, y=0.5, w=1.25, h=1, label=label))
        nodes += self.trick_cards({seat: _PLAYED[is_near] for seat, is_near in near.items()})
        if view.tricks:
            nodes += [_beside("last", t("label.last_trick"), 0.2, 6), *self.last_cards(5, 6.5, 0.6)]
        return Board("felt", tuple(nodes), width=WIDTH, height=HEIGHT, surface="felt")

    def _stacks(self, seat: int, is_near: bool) -> Iterator[Node]:
        for place, stack in enumerate(self.view.stacks[seat]):
            x, y = 0.25 + place % ROW * PITCH, _ROWS[is_near][place // ROW]
            if stack.top:
                name, covers = f"stack.{seat}.{place}", stack.beneath is not None
                key = "label.covering" if covers else "tricks.laid"
                label = t(key, seat=seat, card=self.game.card_name(stack.top))
                top = self.card(f"{seat}.{stack.top}", stack.top, origin=name)
                token = stack.top if seat == self.me else None
                yield Pile(name, 1 + covers, (top,), x=x, y=y, h=1.5, token=token, label=label)
