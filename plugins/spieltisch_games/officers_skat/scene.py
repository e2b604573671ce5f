"""Two rows of piles on either side, with the trick beside them."""

from collections.abc import Iterator
from typing import Any

from spieltisch import Move, Text, t
from spieltisch.kits.buttons import button
from spieltisch.kits.cards import backs
from spieltisch.kits.tricks import TRUMP, TrickTable, eyes, in_rows
from spieltisch.scene import Board, Caption, Fan, Node, Path, Shape, Tone
from spieltisch_games.officers_skat.rules import ROW, Rules, State

WIDTH, HEIGHT = 6.8, 7.8
PITCH = 1.1
MIDDLE = 4.4
_ROWS = {True: (4.5, 6.1), False: (2.8, 1.2)}
"""Where the first and the second row lie, on the viewer's side and opposite."""
_PLAYED = {True: (5.15, 4.5), False: (5.15, 2.8)}
_STAR = 0.42
_CARD, _PEEK = 0.88, 0.16
"""The width of a card on a pile, and how far the covered one looks out from under it."""


def _beside(name: str, words: Text, size: float, y: float, tone: Tone | None = None) -> Caption:
    return Caption(name, words, size, x=4.6, y=y, w=2.1, h=0.6, tone=tone)


class OfficersTable(TrickTable[Rules, State]):
    def contract(self) -> list[Text]:
        view = self.view
        words = view.contract.words if view.contract else []
        return [*words, t("matadors.bid", bid=view.auction.bid)] if view.auction.bid else words

    def roles(self, seat: int) -> list[Text]:
        return [t("matadors.declarer")] if seat == self.view.declarer else []

    def taken(self, seat: int) -> Text:
        return t("label.eyes", count=self.view.eyes_of([seat]))

    def status(self) -> Text | None:
        view, trick = self.view, self.view.trick
        if view.phase == "bid" and self.my_turn:
            return view.auction.status()
        if view.phase == "play" and trick.winner is not None:
            return t(f"status.taken.{self._why_taken()}", seat=trick.winner, count=eyes(trick.cards))
        if view.phase == "play" and self.my_turn and not trick.cards:
            return t("status.lead_harlekin" if self.game.options.harlekin else "status.lead")
        return super().status()

    def _why_taken(self) -> str:
        led, answered = (self.order.suit[card] for card in self.view.trick.cards)
        return "higher" if led == answered else "trump" if TRUMP in (led, answered) else "led"

    def advice(self) -> Text | None:
        view = self.view
        if view.phase == "bid":
            return t("advice.eyes" if self.game.options.scoring == "bidding_eyes" else "advice.values")
        if view.phase == "declare":
            return t("advice.declare")
        if not self.order.trumps:
            return t("advice.null", seat=view.declarer)
        return t("advice.play", names=self.game.trump_names(self.order))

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
        divide = Path("divide", ((0.2, MIDDLE), (WIDTH - 0.2, MIDDLE)), width=0.03, dashed=True, tone="white")
        nodes: list[Node] = [self.heading(WIDTH), *self.advice_line(WIDTH), divide]
        for seat, is_near in near.items():
            nodes += self._stacks(seat, is_near)
            y = _PLAYED[is_near][1]
            if not (is_near and view.phase != "play" and self.my_turn):
                nodes.append(_beside(f"nick{seat}", self.nick(seat), 0.27, y + (1.5 if is_near else -0.6)))
            if said := view.said.get(seat):
                nodes.append(_beside(f"said{seat}", said, 0.4, y + 0.5, "yellow"))
            if not is_near and (hand := backs(f"hand{seat}", view.hands[seat].size)):
                label = t("label.hand", seat=seat, count=len(hand))
                nodes.append(Fan("far_hand", hand, x=5, y=1.2, w=1.25, h=1, label=label))
        nodes += self.trick_cards({seat: _PLAYED[is_near] for seat, is_near in near.items()})
        if view.tricks:
            title = Caption("last", t("label.last_trick"), 0.26, x=4.6, y=6.55, w=2.1, h=0.32)
            nodes += [title, *self.last_cards(5.1, 6.87, 0.55)]
        nodes += in_rows(self.call_buttons(), HEIGHT - 0.2, WIDTH)
        # In the last trick, the one card that is left may lie in either row.
        free_row = _ROWS[True][any(stack.top for stack in view.stacks[self.me or 0][:ROW])]
        nodes += in_rows(list(self.ending_buttons().values()), free_row + 1, 4.7)
        return Board("felt", tuple(nodes), width=WIDTH, height=HEIGHT, surface="felt")

    def _stacks(self, seat: int, is_near: bool) -> Iterator[Node]:
        for place, stack in enumerate(self.view.stacks[seat]):
            x, y = 0.2 + place % ROW * PITCH, _ROWS[is_near][place // ROW]
            if stack.top:
                name, covers = f"stack.{seat}.{place}", stack.beneath is not None
                key = "label.covering" if covers else "tricks.laid"
                label = t(key, seat=seat, card=self.game.card_name(stack.top))
                token = stack.top if seat == self.me else None
                if covers:
                    yield self.card(name, None, x=x + _PEEK, y=y, w=_CARD, h=1.5 * _CARD)
                box: dict[str, Any] = {"x": x, "y": y, "w": _CARD, "h": 1.5 * _CARD}
                yield self.card(
                    f"{seat}.{stack.top}", stack.top, origin=name, token=token, label=label, **box
                )
                if self.view.contract and self.order.suit[stack.top] == TRUMP:
                    yield Shape(
                        f"trump.{stack.top}",
                        "star",
                        x=x + _CARD - _STAR / 2,
                        y=y - _STAR / 4,
                        w=_STAR,
                        h=_STAR,
                        tone="orange",
                    )
