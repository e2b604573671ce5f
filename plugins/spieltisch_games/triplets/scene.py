"""The covered cards in the middle, and a mat for each seat with the two ends of its hand."""

from collections.abc import Iterator
from math import ceil
from typing import Any

from spieltisch import Piece, Text, t
from spieltisch.scene import Board, Caption, Card, Hand, Node, Panel, Scene, Seat, Tone
from spieltisch_games.triplets.rules import Rules, State, connected, reachable

TONES: tuple[Tone, ...] = ("black", "red", "blue", "green")
"""By a number's distance from a multiple of seven, so that connected numbers share a tone."""
WIDTH = 4.5


def draw(game: Rules, view: State, me: int | None) -> Scene:
    faces = {piece.id: piece.face.value for piece in (*view.shown, *(one.piece for one in view.missed))}
    tokens = {} if view.missed else {piece.id: move for move, piece in reversed(reachable(view).items())}

    def card(piece: Piece, label: Text, own: bool = False, **place: Any) -> Card:
        face, move = piece.face.value if own else faces.get(piece.id), tokens.get(piece.id)
        if piece.id in faces:
            return _card(f"card{piece.id}", face, mark="wrong" if view.missed else "good", **place)
        token = " ".join(move) if move else None
        return _card(f"card{piece.id}", face, token=token, label=None if own else label, **place)

    columns = 3 if len(view.table) != 8 else 4
    middle = (
        card(
            piece,
            t("label.table", place=at + 1),
            x=0.25 + at % columns * 1.1,
            y=0.25 + at // columns * 1.6,
            h=1.5,
        )
        for at, piece in enumerate(view.table)
        if piece
    )
    width, height = columns * 1.1 + 0.4, ceil(len(view.table) / columns) * 1.6 + 0.4
    panels: list[Panel] = [Board("middle", tuple(middle), width=width, height=height, surface="felt")]
    for seat, hand in enumerate(view.hands):
        panels.append(_seat(game, view, seat))
        if seat == me:
            cards = (card(piece, t("label.inner"), own=True) for piece in hand)
            panels.append(Hand("hand", tuple(cards)))
            continue
        nodes: list[Node] = []
        for piece, x in _spread(hand, set(faces) | set(tokens)):
            end = tokens[piece.id][0] if piece.id in tokens else "inner"
            nodes.append(card(piece, t(f"label.{end}", seat=seat), x=x, y=0.25, h=1.5))
        box: dict[str, Any] = {"y": 1.76, "w": 2.1, "h": 0.52}
        nodes.append(Caption(f"low{seat}", t("end.low"), 0.42, align="left", x=0.2, **box))
        nodes.append(Caption(f"high{seat}", t("end.high"), 0.42, align="right", x=WIDTH - 2.3, **box))
        title = t("sheet.seat", seat=seat)
        panels.append(Board(f"mat{seat}", tuple(nodes), width=WIDTH, height=2.3, surface="felt", title=title))
    return Scene(tuple(panels), None if game.outcome(view) else _status(view, me))


def _card(name: str, face: str | None, **fields: Any) -> Card:
    tone = None if face is None else TONES[min(int(face) % 7, -int(face) % 7)]
    return Card(name, face, "plain", tone=tone, **fields)


def _spread(hand: tuple[Piece, ...], exposed: set[int]) -> Iterator[tuple[Piece, float]]:
    """The cards with their places, in the order of drawing. Those that matter get room, and lie on top."""
    last = len(hand) - 1
    wide = [piece.id in exposed or index in (0, last) for index, piece in enumerate(hand)]
    gaps = [8 if wide[index if index < last / 2 else index + 1] else 1 for index in range(last)]
    for index in sorted(range(len(hand)), key=lambda index: (wide[index], -min(index, last - index))):
        yield hand[index], round(0.25 + (WIDTH - 1.5) * sum(gaps[:index]) / max(sum(gaps), 1), 2)


def _seat(game: Rules, view: State, seat: int) -> Seat:
    trios = view.trios[seat]
    cards = tuple(_card(f"trio{number}", str(number), origin="middle") for number in trios)
    text = t("label.of_three" if game.options.mode == "simple" else "label.trios", count=len(trios))
    taken = {number for all_of_one in view.trios for number in all_of_one}
    needs = [n for n in range(1, 13) if n not in taken and any(connected(n, own) for own in trios)]
    if game.options.mode == "spicy" and needs and not game.win(trios):
        text = t("label.needs", numbers=needs)
    return Seat(f"seat{seat}", cards, seat=seat, text=text)


def _status(view: State, me: int | None) -> Text | None:
    if view.missed:
        first, *_, last = (glimpse.piece.face.value for glimpse in view.missed)
        return t("status.missed", number=first, other=last)
    if len(view.shown) == 3:
        return t("event.trio", seat=view.turn, number=view.shown[0].face.value)
    if me != view.turn:
        return t("status.seeks", seat=view.turn, number=view.shown[0].face.value) if view.shown else None
    if view.shown:
        return t("status.more", number=view.shown[0].face.value, count=3 - len(view.shown))
    return t("status.first")
