"""The Doppelkopf table: who has shown which party, and what has been announced."""

from collections.abc import Iterator

from spieltisch import Move, Text, t
from spieltisch.kits.buttons import button
from spieltisch.kits.caching import cached
from spieltisch.kits.tricks import TrickTable
from spieltisch.scene import Node
from spieltisch_games.doppelkopf.parties import known_parties, next_announcement
from spieltisch_games.doppelkopf.rules import Rules
from spieltisch_games.doppelkopf.scoring import name
from spieltisch_games.doppelkopf.state import Announcement, State

_PARTIES = {re: t(f"party.{name(re)}") for re in (True, False)}


class DoppelkopfTable(TrickTable[Rules, State]):
    def __init__(self, game: Rules, view: State, me: int | None) -> None:
        super().__init__(game, view, me)
        self.parties = known_parties(view)

    def contract(self) -> list[Text]:
        view = self.view
        words = [t(f"kind.{view.kind}")] if view.declarer is not None or view.trick.seats else []
        latest = {said.re: said for said in view.announcements}
        return words + [_announced(latest[re]) for re in (True, False) if re in latest]

    def roles(self, seat: int) -> list[Text]:
        roles = [_PARTIES[self.parties[seat]]] if seat in self.parties else []
        if self.view.phase in ("reserve", "declare") and self.game.owes_solo(self.view, seat):
            roles.append(t("label.owes"))
        return roles

    def middle(self) -> Iterator[Node]:
        for place in range(self.view.offer.size):
            yield self.card(
                f"offer.{place}", None, x=2.25 + place / 4, y=2.0, h=1.5, origin=f"seat{self.view.declarer}"
            )

    def controls(self, offered: list[Move]) -> Iterator[Node]:
        for move in offered:
            withdraws = move == ("healthy",) and self.view.phase == "declare"
            yield button(move, t("label.withdraw") if withdraws else None)
        if self.me is not None and not self.resting and (said := next_announcement(self.view, self.me)):
            yield _announce(said.word)

    def advice(self) -> Text | None:
        view = self.view
        if view.kind == "wedding" and view.clarifying_trick is None:
            return t("advice.wedding")
        return super().advice()


@cached
def _announced(said: Announcement) -> Text:
    return t("label.denied" if said.level else "label.announced", party=name(said.re), word=said.word)


@cached
def _announce(word: str) -> Node:
    return button(word, t("label.announce", word=word))
