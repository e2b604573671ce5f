"""The Schafkopf table, in Bavarian cards."""

from collections.abc import Iterator

from spieltisch import Move, Text, t
from spieltisch.kits.buttons import button
from spieltisch.kits.tricks import TrickTable
from spieltisch.scene import Node
from spieltisch_games.schafkopf.contracts import PARTNER, Contract
from spieltisch_games.schafkopf.rules import Rules
from spieltisch_games.schafkopf.state import State


class SchafkopfTable(TrickTable[Rules, State]):
    def contract(self) -> list[Text]:
        view = self.view
        if view.contract is None:
            return []
        doubled = [] if view.stoss is None else [t("token.stoss" if view.retour is None else "token.retour")]
        return [view.contract.name, *doubled]

    def roles(self, seat: int) -> list[Text]:
        plays = self.view.known_parties().get(seat)
        if plays is None:
            return []
        role = "declarer" if seat == self.view.declarer else "partner" if plays else "defender"
        return [t(f"label.{role}")]

    def status(self) -> Text | None:
        view = self.view
        ace = view.bound_ace
        if self.my_turn and ace and view.trick.cards and self.game.playable(view, view.turn) == [ace]:
            return t("status.ace")
        return super().status()

    def advice(self) -> Text | None:
        if self.view.phase == "declare" and self.my_turn and not self.view.rank:
            return t("advice.call")
        return t("advice.trumps") if self.view.phase == "ask" else super().advice()

    def controls(self, offered: list[Move]) -> Iterator[Node]:
        if self.me is not None and not self.resting:
            yield from map(button, self.game.doublings(self.view, self.me))
        if self.view.phase != "declare":
            yield from (button(move, t("say." + ("_".join(move[1:]) or move[0]))) for move in offered)
            return
        # Single games open their suits and the Tout on a further click, or there would be twenty buttons.
        games = [Contract.read(move) for move in offered]
        yield from (button(contract.move, contract.name) for contract in games if contract.game == PARTNER)
        for game in dict.fromkeys(contract.game for contract in games if contract.game != PARTNER):
            yield button(("declare", game))
