"""The Skat table: the skat in the middle, the bidding, and its line of help."""

from collections.abc import Iterator
from itertools import groupby

from spieltisch import Move, Text, t
from spieltisch.kits.buttons import button
from spieltisch.kits.caching import cached
from spieltisch.kits.matadors import NULL, Contract
from spieltisch.kits.tricks import TrickTable
from spieltisch.scene import Node
from spieltisch_games.skat import appraisal
from spieltisch_games.skat.rules import Rules
from spieltisch_games.skat.state import State


class SkatTable(TrickTable[Rules, State]):
    def contract(self) -> list[Text]:
        view = self.view
        words = view.contract.words if view.contract else [t("ramsch")] if view.trick.seats else []
        if view.auction.bid:
            words.append(t("matadors.bid", bid=view.auction.bid))
        if view.kontra is not None:
            words.append(t("token.re" if view.re else "token.kontra"))
        if view.bock_games and view.phase != "scored":
            words.append(t("bock", number=min(view.bock_games, self.game.options.deals - len(view.entries))))
        return words

    def roles(self, seat: int) -> list[Text]:
        if seat == self.view.declarer:
            return [t("matadors.declarer")]
        return [t("token.kontra")] if seat == self.view.kontra else []

    def middle(self) -> Iterator[Node]:
        view = self.view
        if view.phase == "play":
            return
        faces = view.skat.faces.get((None,) * view.skat.size)
        for place, face in enumerate(faces):
            token = f"swap {face}" if face else "take" if view.phase == "take" and self.my_turn else None
            name = f"{self.me}.{face}" if face else f"skat.{place}"
            label = None if face else t("label.skat")
            yield self.card(name, face, x=2.2 + place * 0.8, y=1.3, w=0.8, h=1.2, token=token, label=label)

    def status(self) -> Text | None:
        view = self.view
        if view.phase == "bid" and self.my_turn:
            return view.auction.status()
        return super().status()

    def controls(self, offered: list[Move]) -> Iterator[Node]:
        view = self.view
        if offered and view.phase == "bid":
            yield from view.auction.buttons(offered)
        elif offered and view.phase == "take":
            # The plainest of each game. Its announcements follow as further buttons.
            hand_games = [Contract.read(move) for move in offered if move != ("take",)]
            for _, (contract, *_) in groupby(hand_games, lambda contract: contract.game):
                value = contract.value(view.hands[view.turn].cards)
                key = "button.hand_ouvert" if contract.ouvert else "button.hand"
                yield button(contract.move, t(key, game=t(f"button.short.{contract.game}"), value=value))
            yield button("take")
        elif offered:
            cards = view.hands[view.turn].cards + view.skat.cards
            for contract in map(Contract.read, offered):
                key = "button.ouvert" if contract.ouvert else "button.game"
                name = t(f"matadors.button.{contract.game}")
                yield button(contract.move, t(key, game=name, value=contract.value(cards)))
        elif self.me is not None and not self.resting:
            yield from map(button, self.game.doublings(view, self.me))

    def advice(self) -> Text | None:
        view, me = self.view, self.me
        if view.phase == "declare" and self.my_turn:
            return t("advice.swap")
        if me is None or view.phase not in ("bid", "take") or me not in view.auction.seats:
            return super().advice()
        return _advice(view.hands[me].cards, me == view.players[0])


# A hand stays the same through the whole auction.
@cached
def _advice(cards: tuple[str, ...], leads: bool) -> Text:
    sound = appraisal.suggestion(cards, leads=leads)
    best = sound or appraisal.prospects(cards, leads=leads)[0]
    counted = t("matadors.game.null") if best.contract.game == NULL else best.contract.count(cards)[1].words
    return t("advice.sound" if sound else "advice.weak", game=counted, value=best.value)
