"""The stock and the discards, the phases that are laid, and one's own in the making."""

from msgspec.structs import replace

from spieltisch import Text, t
from spieltisch.kits.cards import CardIds
from spieltisch.kits.drafts import LAY, Draft, lay_move
from spieltisch.kits.melds import Meld, MeldKind
from spieltisch.kits.numbered import colour_of, plain_card, spoken
from spieltisch.kits.sheet import score_sheet, totals
from spieltisch.scene import (
    Bar,
    Board,
    Button,
    Caption,
    Card,
    Fan,
    Hand,
    Mark,
    Node,
    Panel,
    Pile,
    Scene,
    Seat,
    Tone,
)
from spieltisch_games.ten_phases.phases import SKIP, complete, describe
from spieltisch_games.ten_phases.rules import SORTING, Rules, against
from spieltisch_games.ten_phases.state import State

MIDDLE, DRAFT, LAID, MARGIN = 2.6, 9.8, 4.6, 0.15
"""The widths of the boards. On a phone, the draft fills a row, and so do two phases that are laid."""
CARD, EDGE, BUTTON = 0.8, 0.7, 0.8
"""In the draft: the width of a card, the least that shows of one, and the least that a part's button has."""


class SceneBuilder:
    """One viewer's scene. Cards are named from the table to the hand, so one that is played keeps its id."""

    def __init__(self, game: Rules, view: State, me: int | None) -> None:
        self.game, self.view, self.me = game, view, me
        self.ids = CardIds()
        self.scored = view.step == "scored"
        self.playing = me == view.turn and view.step == "play"

    def scene(self) -> Scene:
        view, me, seats = self.view, self.me, self.game.seat_count
        panels: list[Panel] = [*map(self._laid, dict.fromkeys(view.owners)), self._middle()]
        if me is not None:
            panels += self._mine(me)
        panels += [*map(self._seat, range(seats)), score_sheet(view.rounds, seats)]
        return Scene(tuple(panels), self._status())

    def _card(
        self, card: str, token: str | None = None, origin: str | None = None, new: bool = False
    ) -> Card:
        node = plain_card(self.ids(card), card, token=token, origin=origin, mark="last" if new else None)
        return replace(node, face="⊘") if card == SKIP else node

    def _laid(self, seat: int) -> Board:
        view, x = self.view, MARGIN
        mover, moved, target = view.last or (seat, "", "")
        melds = [item for item, owner in zip(view.table().items(), view.owners, strict=True) if owner == seat]
        share = (LAID - MARGIN * (len(melds) + 1)) / sum(len(meld) + 1 for _, (_, meld) in melds)
        nodes: list[Node] = []
        for name, (kind, meld) in melds:
            newest = meld.index(moved) if name == target else None
            cards = tuple(
                self._card(card, origin=f"seat{mover}", new=place == newest)
                for place, card in enumerate(meld)
            )
            gist = _gist(kind, meld)
            label = t("label.meld", seat=seat, gist=gist, cards=[*map(spoken, meld)])
            width = min(share * (len(meld) + 1), 0.77 * len(meld))
            nodes.append(Fan(name, cards, x=x, w=width, h=1.1, token=name, label=label))
            nodes.append(Caption(f"{name}.gist", gist, 0.36, x=x, y=1.1, w=width, h=0.45))
            x += share * (len(meld) + 1) + MARGIN
        title = t("label.laid", seat=seat, number=view.phases[seat] + 1)
        # Nothing can be added to it before one's own phase is laid.
        minor = self.me is not None and self.me not in view.owners and not self.scored
        return Board(
            f"laid{seat}", tuple(nodes), width=LAID, height=1.55, surface="felt", title=title, minor=minor
        )

    def _middle(self) -> Board:
        view = self.view
        origin = f"seat{view.last[0]}" if view.last else "stock"
        top = tuple(self._card(card, origin=origin) for card in view.discards[-1:])
        token, label = (
            "discard" if self.playing else "take",
            t("label.discards", card=[card.label for card in top]),
        )
        stock = t("label.stock", count=view.stock.size)
        piles = (
            Pile(
                "stock",
                view.stock.size,
                (),
                "plain",
                x=0.15,
                y=0.15,
                h=1.5,
                token="draw",
                key="z",
                label=stock,
            ),
            Pile(
                "discards",
                len(top),
                top,
                "plain",
                x=1.45,
                y=0.15,
                h=1.5,
                token=token,
                key="x",
                label=label,
            ),
        )
        return Board("middle", piles, width=MIDDLE, height=1.85, surface="felt")

    def _mine(self, me: int) -> list[Panel]:
        view, hand = self.view, self.view.hands[me]
        panels: list[Panel] = []
        drafting: list[Panel] = []
        skips: list[Button] = []
        rack = hand.cards
        if me not in view.owners and not self.scored:
            draft, way = view.draft(me), complete(view.phase(me), hand.cards)
            panels.append(self._draft(me, draft))
            rack, buttons = draft.rack, draft.buttons(way)
            if self.playing and (way or draft.touched):
                mark: Mark | None = "dim" if against(view, me, draft.groups) else None
                buttons.append(
                    Button(LAY, t("label.lay"), token=" ".join(lay_move(draft.groups)), key="l", mark=mark)
                )
            drafting.append(Bar("drafting", tuple(buttons)))
        if self.playing and SKIP in rack:
            skips = [
                Button(f"skip{other}", t("label.skip", seat=other), token=f"{SKIP} seat{other + 1}")
                for other in self.game.victims(view, me)
            ]
        drawn = view.drawn.get() if view.drawn is not None else None
        newest = rack.index(drawn) if drawn in rack else None
        cards = tuple(self._card(card, card, "stock", place == newest) for place, card in enumerate(rack))
        return [*panels, Hand("hand", cards), Bar("bar", (*skips, SORTING.button(hand))), *drafting]

    def _draft(self, me: int, draft: Draft) -> Board:
        phase = self.view.phase(me)
        widths = _widths([kind.least for kind in phase], [*map(len, draft.groups)])
        nodes: list[Node] = []
        for index, (kind, part) in enumerate(zip(phase, draft.groups, strict=True)):
            name, fault, width = draft.name(index), kind.fault(part), widths[index]
            x = MARGIN + index * (widths[0] + MARGIN)
            cards = tuple(self._card(card, draft.token(card, index)) for card in part)
            taken = min(width - BUTTON, (CARD + 0.05) * len(part))
            verdict = (fault or t("label.right")) if part else describe(kind)
            tone: Tone = "ink" if not part else "red" if fault else "green"
            words, label = "+" if part or width < 2 else t("label.put"), t("label.here", part=describe(kind))
            nodes += [
                Button(
                    name,
                    words,
                    x=x + taken,
                    y=0.1,
                    w=width - taken,
                    h=1.2,
                    token=name,
                    key=str(index + 1),
                    label=label,
                ),
                *([Fan(f"{name}.cards", cards, x=x, y=0.1, w=taken - 0.05, h=1.2)] if part else []),
            ]
            if width >= 2:
                nodes.append(
                    Caption(f"{name}.verdict", verdict, 0.38, x=x, y=1.35, w=width, h=0.8, tone=tone)
                )
        number, parts = self.view.phases[me] + 1, [*map(describe, phase)]
        # Once a part holds cards, its caption says what is wrong, and no longer what is wanted.
        key = "label.your_goal" if draft.touched else "label.your_phase"
        title = t(key, number=number, last=self.game.options.phases, parts=parts)
        return Board("draft", tuple(nodes), width=DRAFT, height=2.1, title=title)

    def _seat(self, seat: int) -> Seat:
        view, hand = self.view, self.view.hands[seat]
        number = view.phases[seat] + 1
        cards: tuple[Node, ...]
        if self.scored:
            key = "label.made" if seat in view.owners else "label.missed"
            cards, text = (
                tuple(map(self._card, hand.cards)) if seat != self.me else (),
                t(key, number=number, points=view.rounds[-1][seat]),
            )
        else:
            held = Pile(f"hand{seat}", hand.size, deck="plain", label=t("label.held", count=hand.size))
            cards = (held,) if seat != self.me else ()
            text = t("label.skipped" if seat in view.skipped else "label.phase", number=number)
        score = str(totals(view.rounds, self.game.seat_count)[seat])
        token = f"seat{seat + 1}" if self.playing and seat != self.me else None
        return Seat(f"seat{seat}", cards, seat=seat, text=text, score=score, token=token)

    def _status(self) -> Text | None:
        view, me = self.view, self.view.turn
        if self.scored:
            out = not view.hands[me].size and me not in view.gone
            return t("event.out" if out else "event.dead", seat=me)
        if self.me != me:
            return None
        if view.step == "draw":
            return t("status.draw" if view.discards[-1] != SKIP else "status.stock")
        if me in view.owners:
            return t("status.discard" if view.wanted().isdisjoint(view.hands[me].cards) else "status.add")
        if not against(view, me, view.draft(me).groups):
            return t("status.lay")
        return t("status.arrange" if complete(view.phase(me), view.hands[me].cards) else "status.discard")


def _widths(wanted: list[int], held: list[int]) -> list[float]:
    """Of a phase's one or two parts: by the cards that each wants, unless one holds too many for that."""
    room = DRAFT - MARGIN * (len(wanted) + 1)
    if len(wanted) == 1:
        return [room]
    least = [BUTTON + (count and CARD + 0.05 + EDGE * (count - 1)) for count in held]
    first = min(max(room * (wanted[0] + 1) / (sum(wanted) + 2), least[0]), room - least[1])
    return [first, room - first]


def _gist(kind: MeldKind, meld: Meld) -> Text:
    """What a meld is, for when its cards are too small or too close to read."""
    if kind.shape == "flush":
        return t("gist.flush", colour=colour_of(meld[0]))
    numbers = kind.numbers(meld)
    return t(f"gist.{kind.shape}", low=numbers[0], high=numbers[-1], size=len(meld))
