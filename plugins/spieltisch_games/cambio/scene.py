"""The stock and the discards, and a mat with the covered cards of each seat."""

from math import ceil

from spieltisch import Text, t
from spieltisch.kits.glimpses import faces_shown
from spieltisch.kits.sheet import score_sheet, totals
from spieltisch.kits.turns import seats_after
from spieltisch.scene import Bar, Board, Button, Caption, Card, Node, Panel, Pile, Scene, Seat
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
HEIGHT = 3.5


def draw(game: Rules, view: State, me: int | None) -> Scene:
    on_turn = me is not None and me in game.on_turn(view) and view.phase != "scored"
    due = [move for move in offers.due(view, me) if move in KEYS] if on_turn and me is not None else []
    # A click on a card is a snap for as long as one may snap.
    tokens = {move[2]: " ".join(move) for move in offers.snaps(view, me)} if me is not None else {}
    if on_turn and view.task in ("place", "give", "power"):
        tokens = {place: place for place in view.places(*view.present)}
    seats = seats_after(-1 if me is None else me, game.seat_count, view.gone)
    mats = [_mat(view, seat, me, tokens) for seat in seats]
    scores = totals(view.rounds, game.seat_count)
    panels: list[Panel] = [*mats[:-1], _middle(view, "draw" in due, "discard" in due), mats[-1]]
    for seat in range(game.seat_count):
        text = t("label.knocked") if seat == view.knocker else t("label.cards", count=len(view.places(seat)))
        panels.append(Seat(f"seat{seat}", seat=seat, text=text, score=str(scores[seat])))
    if me is not None:
        buttons = (
            Button(f"do.{word}", t(f"token.{word}"), token=word, key=KEYS[word])
            for word in KEYS
            if word in due
        )
        panels.append(Bar("bar", tuple(buttons)))
    panels.append(score_sheet(view.rounds, game.seat_count))
    return Scene(tuple(panels), _status(game, view, me, on_turn))


def _middle(view: State, drawing: bool, discarding: bool) -> Board:
    top = tuple(Card(f"card{card.id}", card.face, origin="stock") for card in view.discards[-2:])
    stock, discards = t("label.stock", count=view.stock.size), t("label.discards")
    nodes: list[Node] = [
        Pile("stock", view.stock.size, x=0.25, y=0.2, h=1.5, token="draw" if drawing else None, label=stock),
        Pile(
            "discards",
            len(view.discards),
            top,
            x=1.5,
            y=0.2,
            h=1.5,
            token="discard" if discarding else None,
            label=t("label.top", card=top[-1].face) if top else discards,
        ),
    ]
    if view.drawn:
        nodes.append(
            Card(f"card{view.drawn.id}", view.drawn.face.get(), x=0.9, y=1.85, h=1.5, origin="stock")
        )
    elif view.race:
        nodes.append(Caption("snap", t("label.snap"), 0.55, y=2.1, w=2.75, h=1, tone="yellow"))
    return Board("middle", tuple(nodes), width=2.75, height=HEIGHT, surface="felt", title=t("label.middle"))


def _mat(view: State, seat: int, me: int | None, tokens: dict[str, str]) -> Board:
    layout, faces = view.layouts[seat], faces_shown(view.glimpses)
    looked_at = {one.piece.id for one in view.glimpses}
    claimed = {claim.token for claim in view.race.claims if claim.seat == me} if view.race else set()
    nodes = []
    for index, card in enumerate(layout):
        if card is None:
            continue
        # The first four make a square, and each further pair a column beside it.
        row, column = divmod(index, 2) if index < 4 else divmod(index, 2)[::-1]
        place, face = place_name(seat, index), faces.get(card.id, card.face.get())
        raised = card.id in looked_at or place in claimed
        nodes.append(
            Card(
                f"card{card.id}",
                face,
                x=0.2 + 1.1 * column,
                y=0.2 + 1.6 * row,
                h=1.5,
                token=tokens.get(place),
                origin="stock",
                mark="raised" if raised else "last" if place in view.chosen else None,
                label=t("label.place", seat=seat, place=place, card=face),
            )
        )
    title = t(
        "label.frozen" if seat == view.knocker else "label.mat", seat=seat, letter=place_name(seat, 0)[0]
    )
    if view.phase == "scored":
        title = t("label.result", seat=seat, points=view.rounds[-1][seat])
    width = 0.3 + 1.1 * ceil(len(layout) / 2)
    return Board(f"mat{seat}", tuple(nodes), width=width, height=HEIGHT, surface="felt", title=title)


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
