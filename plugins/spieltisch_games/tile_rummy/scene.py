"""The melds in rows on a mat, and the rack below. The seat on turn sees its draft instead."""

from collections import Counter

from spieltisch import Text, t
from spieltisch.kits.caching import cached
from spieltisch.kits.cards import CardIds
from spieltisch.kits.drafts import Draft, lay_move
from spieltisch.kits.melds import Meld
from spieltisch.kits.numbered import TONES, colour_of, face_of, spoken
from spieltisch.scene import (
    Bar,
    Board,
    Button,
    Caption,
    Hand,
    Mark,
    Node,
    Panel,
    Row,
    Scene,
    Seat,
    Sheet,
    Tile,
)
from spieltisch_games.tile_rummy.melding import OPENING, fault, points, worth
from spieltisch_games.tile_rummy.places import Place, lay_out
from spieltisch_games.tile_rummy.rules import SORTING, Rules, State, against

MARGIN = 0.05
TILE, PITCH = 1.3, 1.5
VERDICT = 4
"""The columns for the words beside a meld that is wrong."""


class SceneBuilder:
    """One viewer's scene. Tiles are named from the table to the rack, so one that is laid keeps its id."""

    def __init__(self, game: Rules, view: State, me: int | None) -> None:
        self.view, self.me = view, me
        self.over = game.is_over(view)
        self.draft = view.draft() if me == view.turn and not self.over else None
        self.ids = CardIds()
        self.melds = self.draft.groups if self.draft else view.table
        self.mat = lay_out(view.table, self.melds)
        self.origin = f"seat{view.last[0]}" if view.last else None
        self.touched = self.draft is not None and self.draft.touched
        self.fresh = Counter(view.draft().laid if self.touched else view.last[1] if view.last else ())

    def scene(self) -> Scene:
        view, me, draft = self.view, self.me, self.draft
        panels: list[Panel] = [self._board()]
        if me is not None:
            rack = draft.rack if draft else view.hands[me].cards
            newest = rack.index(drawn) if (drawn := view.drawn[me].value) in rack else None
            tiles = [
                _in_rack(self.ids(tile), tile, usable=draft is not None, newest=place == newest)
                for place, tile in enumerate(rack)
            ]
            panels.append(Hand("hand", tuple(tiles)))
        always, drafting = self._controls()
        panels += [
            Bar("bar", tuple(always)),
            Bar("drafting", tuple(drafting)),
            *map(self._seat, range(len(view.hands))),
        ]
        if self.over:
            panels.append(self._racks())
        return Scene(tuple(panels), self._status(draft) if draft else None)

    def _board(self) -> Board:
        columns, rows, places = self.mat
        nodes = [
            node for index, meld in enumerate(self.melds) for node in self._meld(index, meld, places[index])
        ]
        if not nodes:
            hint = t("label.empty", least=OPENING)
            nodes.append(Caption("empty", hint, 0.55, x=1, y=2.5, w=columns - 2, h=2, mark="dim"))
        return Board("mat", tuple(nodes), width=columns + 2 * MARGIN, height=rows * PITCH, surface="felt")

    def _meld(self, index: int, meld: Meld, room: Place) -> list[Node]:
        mat: list[Node] = []
        draft = self.draft if self.draft and index >= self.draft.locked else None
        wrong = fault(meld)
        width = min(len(meld), room.width - 1)
        x, y = MARGIN + room.column, (PITCH - TILE) / 2 + room.row * PITCH
        step = width / len(meld)
        changed = meld not in self.view.table if self.touched else index in self.view.changed
        origin = self.origin if changed else None
        for place, tile in enumerate(meld):
            if changed:
                self.fresh[tile] -= 1
            mark: Mark | None = "wrong" if wrong else "last" if changed and self.fresh[tile] >= 0 else None
            token = draft.token(tile, index) if draft else None
            mat.append(
                Tile(
                    self.ids(tile), face_of(tile), style="raised", x=x + place * step, y=y, w=step, h=TILE,
                    tone=TONES[colour_of(tile)], token=token, mark=mark, origin=origin,
                    label=_in_meld(tile, index),
                )
            )  # fmt: skip
        if draft:
            name, label = draft.name(index), t("label.add", number=index + 1, tiles=[*map(spoken, meld)])
            mat.append(Tile(name, "+", x=x + width, y=y, h=TILE, token=name, label=label))
        if wrong and room.width - width - 1 >= VERDICT:
            mat.append(
                Caption(
                    f"verdict{index}",
                    wrong,
                    0.5,
                    "left",
                    x=x + width + 1,
                    y=y,
                    w=room.width - width - 1,
                    h=TILE,
                )
            )
        return mat

    def _controls(self) -> tuple[list[Node], list[Button]]:
        """What stands beside the prompt, and the row below it."""
        view, draft = self.view, self.draft
        sort = [] if self.me is None else [SORTING.button(view.hands[self.me])]
        if draft is None:
            return [Caption("bag", t("label.bag", count=view.bag.size))], sort
        idle = t(f"label.{view.idle_move}", count=view.bag.size)
        buttons = draft.buttons(view.suggestion())
        if not draft.touched:
            # Laying nothing draws. With it on this button, no client adds another one for `lay`.
            draw = Button("bag", idle, token=" ".join(lay_move(())), hold=view.idle_move, key="z")
            return [draw], [*buttons, *sort]
        mark: Mark | None = "dim" if against(view, draft.groups) else None
        done = Button("done", t("label.done"), token=" ".join(lay_move(draft.groups)), key="d", mark=mark)
        give_up = Button("bag", idle, ask=t(f"status.ask_{view.idle_move}"), token=view.idle_move)
        return [give_up], [*buttons, done, *sort]

    def _seat(self, seat: int) -> Seat:
        hand = self.view.hands[seat]
        if self.over:
            text = t("label.left", points=points(hand.cards)) if hand.size else None
            return Seat(f"seat{seat}", seat=seat, text=text)
        text = t("label.tiles") if seat in self.view.opened else t("label.closed", least=OPENING)
        return Seat(f"seat{seat}", seat=seat, score=str(hand.size), text=text)

    def _racks(self) -> Sheet:
        rows = (
            Row(
                f"rack{seat}", (t("sheet.seat", seat=seat), t("label.rack", tiles=[*map(spoken, hand.cards)]))
            )
            for seat, hand in enumerate(self.view.hands)
            if hand.size
        )
        return Sheet("racks", tuple(rows), title=t("label.racks"))

    def _status(self, draft: Draft) -> Text:
        view = self.view
        if draft.touched and not against(view, draft.groups):
            return t("status.ready")
        if view.turn not in view.opened:
            count = sum(map(worth, draft.groups[draft.locked :]))
            if count < OPENING:
                return t("status.opening" if draft.touched else "status.open", count=count, least=OPENING)
        if not draft.touched:
            return t("status.play")
        wrong = sum(fault(meld) is not None for meld in draft.groups)
        return t("status.wrong", count=wrong) if wrong else t("refusal.none_laid")


@cached
def _in_rack(name: str, tile: str, *, usable: bool, newest: bool) -> Tile:
    return Tile(
        name, face_of(tile), style="raised", h=TILE, tone=TONES[colour_of(tile)], label=spoken(tile),
        token=tile if usable else None, mark="last" if newest else None, origin="bag",
    )  # fmt: skip


@cached
def _in_meld(tile: str, index: int) -> Text:
    return t("label.tile", tile=spoken(tile), number=index + 1)
