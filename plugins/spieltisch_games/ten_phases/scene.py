"""The stock and the discards, the phases that are laid, and one's own in the making."""

from spieltisch import Text, t
from spieltisch.kits.cards import CardIds, backs
from spieltisch.kits.drafts import LAY, Draft, line_of
from spieltisch.kits.numbered import TONES, colour_of, face_of, spoken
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
    Shape,
    Tone,
)
from spieltisch_games.ten_phases.phases import SKIP, complete, describe
from spieltisch_games.ten_phases.rules import SORTING, Rules, against
from spieltisch_games.ten_phases.state import State

WIDTH, MARGIN = 7.0, 0.2


class Table:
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
        face, tone = "⊘" if card == SKIP else face_of(card), TONES.get(colour_of(card), "black")
        mark: Mark | None = "last" if new else None
        return Card(
            self.ids(card),
            face,
            "plain",
            tone=tone,
            label=spoken(card),
            token=token,
            origin=origin,
            mark=mark,
        )

    def _laid(self, seat: int) -> Board:
        view, fans, x = self.view, [], MARGIN
        mover, moved, target = view.last or (seat, "", "")
        melds = [item for item, owner in zip(view.table().items(), view.owners, strict=True) if owner == seat]
        share = (WIDTH - MARGIN * (len(melds) + 1)) / sum(len(meld) + 1 for _, (_, meld) in melds)
        for name, (kind, meld) in melds:
            newest = meld.index(moved) if name == target else None
            cards = tuple(
                self._card(card, origin=f"seat{mover}", new=place == newest)
                for place, card in enumerate(meld)
            )
            label = t("label.meld", seat=seat, kind=t(f"kind.{kind.shape}"), cards=[*map(spoken, meld)])
            width = min(share * (len(meld) + 1), 0.84 * len(meld))
            fans.append(Fan(name, cards, x=x, y=0.12, w=width, h=1.2, token=name, label=label))
            x += share * (len(meld) + 1) + MARGIN
        title = t("label.laid", seat=seat, number=view.phases[seat] + 1)
        return Board(f"laid{seat}", tuple(fans), width=WIDTH, height=1.44, surface="felt", title=title)

    def _middle(self) -> Board:
        view, me = self.view, self.me
        origin = f"seat{view.last[0]}" if view.last else "stock"
        top = tuple(self._card(card, origin=origin) for card in view.discards[-1:])
        label = t("label.discards", card=[card.label for card in top])
        token = "discard" if self.playing else "take"
        stock = t("label.stock", count=view.stock.size)
        nodes: list[Node] = [
            Pile(
                "stock", view.stock.size, (), "plain", x=0.4, y=0.2, h=1.5, token="draw", key="z", label=stock
            ),
            Pile(
                "discards",
                len(view.discards),
                top,
                "plain",
                x=1.8,
                y=0.2,
                h=1.5,
                token=token,
                key="x",
                label=label,
            ),
        ]
        if me is not None:
            phase = t("label.your_phase", number=view.phases[me] + 1, last=self.game.options.phases)
            parts = t("label.parts", parts=[*map(describe, view.phase(me))])
            nodes.append(Caption("phase", phase, 0.36, x=3.1, y=0.3, w=3.7, h=0.5))
            nodes.append(Caption("parts", parts, 0.28, x=3.1, y=0.85, w=3.7, h=0.8))
        return Board("middle", tuple(nodes), width=WIDTH, height=1.9, surface="felt")

    def _mine(self, me: int) -> list[Panel]:
        view, hand = self.view, self.view.hands[me]
        panels: list[Panel] = []
        buttons: list[Button] = []
        rack = hand.cards
        if me not in view.owners and not self.scored:
            draft, way = view.draft(me), complete(view.phase(me), hand.cards)
            panels.append(self._draft(me, draft))
            rack, buttons = draft.rack, draft.buttons(way)
            if self.playing and (way or draft.touched):
                mark: Mark = "dim" if against(view, me, draft.groups) else "good"
                buttons.append(
                    Button(LAY, t("label.lay"), token=" ".join(line_of(draft.groups)), key="l", mark=mark)
                )
        if self.playing and SKIP in rack:
            buttons += [
                Button(f"skip{other}", t("label.skip", seat=other), token=f"{SKIP} seat{other + 1}")
                for other in self.game.victims(view, me)
            ]
        drawn = view.drawn.get() if view.drawn is not None else None
        newest = rack.index(drawn) if drawn in rack else None
        cards = tuple(self._card(card, card, "stock", place == newest) for place, card in enumerate(rack))
        return [*panels, Hand("hand", cards), Bar("bar", (*buttons, SORTING.button(hand)))]

    def _draft(self, me: int, draft: Draft) -> Board:
        phase = self.view.phase(me)
        width = (WIDTH - MARGIN) / len(phase) - MARGIN
        nodes: list[Node] = []
        for index, (kind, part) in enumerate(zip(phase, draft.groups, strict=True)):
            name, x, fault = draft.name(index), MARGIN + index * (width + MARGIN), kind.fault(part)
            cards = tuple(self._card(card, draft.token(card, index)) for card in part)
            verdict = (fault or t("label.right")) if part else describe(kind)
            tone: Tone = "pencil" if not part else "red" if fault else "green"
            label = t("label.here", part=describe(kind))
            nodes += [
                Shape(f"{name}.place", x=x, y=0.1, w=width, h=1.3, token=name, label=label),
                Fan(f"{name}.cards", cards, x=x + 0.05, y=0.15, w=width - 0.1, h=1.2),
                Caption(f"{name}.verdict", verdict, 0.28, x=x, y=1.42, w=width, h=0.4, tone=tone),
                Button(
                    name,
                    t("label.put"),
                    x=x + width / 2 - 1.3,
                    y=1.86,
                    w=2.6,
                    h=0.66,
                    token=name,
                    key=str(index + 1),
                    label=label,
                ),
            ]
        return Board("draft", tuple(nodes), width=WIDTH, height=2.66)

    def _seat(self, seat: int) -> Seat:
        view, hand = self.view, self.view.hands[seat]
        number = view.phases[seat] + 1
        if self.scored:
            key = "label.made" if seat in view.owners else "label.missed"
            cards, text = (
                tuple(map(self._card, hand.cards)) if seat != self.me else (),
                t(key, number=number, points=view.rounds[-1][seat]),
            )
        else:
            cards = backs(f"hand{seat}", hand.size, "stock", "plain") if seat != self.me else ()
            text = t(
                "label.skipped" if seat in view.skipped else "label.phase", number=number, count=hand.size
            )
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
            return t("status.draw")
        if me in view.owners:
            return t("status.discard" if view.wanted().isdisjoint(view.hands[me].cards) else "status.add")
        if not against(view, me, view.draft(me).groups):
            return t("status.lay")
        return t("status.arrange" if complete(view.phase(me), view.hands[me].cards) else "status.discard")
