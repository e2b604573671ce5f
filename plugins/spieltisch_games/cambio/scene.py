"""The covered cards of the others on one board. On a second, the stock, the discards and one's own cards."""

from collections.abc import Iterator
from itertools import accumulate
from math import ceil

from spieltisch import Text, t
from spieltisch.kits.buttons import buttons_for
from spieltisch.kits.glimpses import faces_shown
from spieltisch.kits.sheet import score_sheet, totals
from spieltisch.kits.turns import seats_after
from spieltisch.scene import Bar, Board, Caption, Card, Node, Panel, Pile, Scene, Seat
from spieltisch_games.cambio import offers
from spieltisch_games.cambio.rules import Rules
from spieltisch_games.cambio.state import State, place_name

KEYS = {
    "look": "l",
    "done": "d",
    "draw": "z",
    "discard": "x",
    "knock": "k",
    "skip": "n",
    "swap": "s",
    "pass": "n",
}
HEIGHT = 3.75
PILES_WIDTH = 3.25


def draw(game: Rules, view: State, me: int | None) -> Scene:
    on_turn = me is not None and me in game.on_turn(view) and view.phase != "scored"
    due = [move for move in offers.due(view, me) if move in KEYS] if on_turn and me is not None else []
    # A click on a card is a snap for as long as one may snap.
    tokens = {move[2]: " ".join(move) for move in offers.snaps(view, me)} if me is not None else {}
    if on_turn and view.task in ("place", "give", "power"):
        tokens = {place: place for place in view.places(*view.present)}
    near, width = list(_piles(view, "draw" in due, "discard" in due)), PILES_WIDTH
    if me is not None and me in view.present:
        near += _layout(view, me, me, tokens, PILES_WIDTH, 0)
        width += _width(view, me)
    panels: list[Panel] = [
        _others(view, me, tokens),
        Board("near", tuple(near), width=width, height=HEIGHT, surface="felt"),
        score_sheet(view.rounds, game.seat_count),
    ]
    for seat, score in enumerate(totals(view.rounds, game.seat_count)):
        text = t("label.knocked") if seat == view.knocker else t("label.cards", count=len(view.places(seat)))
        panels.append(Seat(f"seat{seat}", seat=seat, text=text, score=str(score)))
    if me is not None:
        panels.append(Bar("bar", buttons_for(due, KEYS)))
    return Scene(tuple(panels), _status(game, view, me, on_turn))


def _piles(view: State, drawing: bool, discarding: bool) -> Iterator[Node]:
    label = t("label.stock", count=view.stock.size)
    yield Pile(
        "stock", view.stock.size, x=0.25, y=0.25, h=1.5, token="draw" if drawing else None, label=label
    )
    top = tuple(Card(f"card{card.id}", card.face, origin="stock") for card in view.discards[-2:])
    label, token = (
        t("label.top", card=top[-1].face) if top else t("label.discards"),
        "discard" if discarding else None,
    )
    yield Pile("discards", len(view.discards), top, x=1.5, y=0.25, h=1.5, token=token, label=label)
    if view.drawn:
        yield Card(f"card{view.drawn.id}", view.drawn.face.get(), x=0.875, y=2.1, h=1.5, origin="stock")
    elif view.race:
        yield Caption("snap", t("label.snap"), 0.55, y=2.25, w=2.75, h=1, tone="yellow")


def _others(view: State, me: int | None, tokens: dict[str, str]) -> Board:
    seats = [
        seat for seat in seats_after(-1 if me is None else me, len(view.layouts), view.gone) if seat != me
    ]
    rows = ceil(len(seats) / 4)
    columns = ceil(len(seats) / rows)
    widths = (max(_width(view, seat) for seat in seats[column::columns]) for column in range(columns))
    lefts = [0, *accumulate(widths)]
    nodes = (
        node
        for index, seat in enumerate(seats)
        for node in _layout(view, seat, me, tokens, lefts[index % columns], index // columns * HEIGHT)
    )
    return Board("others", tuple(nodes), width=lefts[-1], height=rows * HEIGHT, surface="felt")


def _width(view: State, seat: int) -> float:
    return 0.4 + 1.05 * ceil(len(view.layouts[seat]) / 2)


def _layout(
    view: State, seat: int, me: int | None, tokens: dict[str, str], x: float, y: float
) -> Iterator[Node]:
    title = t(
        "label.frozen" if seat == view.knocker else "label.mat", seat=seat, letter=place_name(seat, 0)[0]
    )
    if view.phase == "scored":
        title = t("label.result", seat=seat, points=view.rounds[-1][seat])
    yield Caption(f"name{seat}", title, 0.38, x=x - 0.1, y=y, w=_width(view, seat) + 0.2, h=0.5)
    faces, looked_at = faces_shown(view.glimpses), {one.piece.id for one in view.glimpses}
    claimed = {claim.token for claim in view.race.claims if claim.seat == me} if view.race else set()
    for index, card in enumerate(view.layouts[seat]):
        if card is None:
            continue
        # The first four make a square, and each further pair a column beside it.
        row, column = divmod(index, 2) if index < 4 else divmod(index, 2)[::-1]
        place, face = place_name(seat, index), faces.get(card.id, card.face.get())
        raised = card.id in looked_at or place in claimed
        yield Card(
            f"card{card.id}",
            face,
            x=x + 0.225 + 1.05 * column,
            y=y + 0.55 + 1.55 * row,
            h=1.5,
            token=tokens.get(place),
            origin="stock",
            mark="raised" if raised else "last" if place in view.chosen else None,
            label=t("label.place", seat=seat, place=place, card=face),
        )


def _status(game: Rules, view: State, me: int | None, on_turn: bool) -> Text | None:
    if view.phase == "scored":
        return None if game.outcome(view) else t("status.scored", number=len(view.rounds))
    if on_turn and me is not None:
        return offers.advice(view, me)
    if me is not None and offers.snaps(view, me):
        return t("status.snap", card=view.discards[-1].face)
    if view.race and view.knocker is None:
        return t("status.race")
    return None if view.knocker is None else t("event.knock", seat=view.knocker)
