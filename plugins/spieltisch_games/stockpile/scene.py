"""The building piles in the middle, and each player's pile and discards on a mat of their own."""

from functools import cache

from msgspec.structs import replace

from spieltisch import Text, t
from spieltisch.kits.cards import CardIds, backs
from spieltisch.kits.numbered import JOKER, number_of, spoken
from spieltisch.kits.turns import seats_after
from spieltisch.scene import Bar, Board, Caption, Card, Fan, Hand, Mark, Node, Panel, Pile, Scene, Seat, Tone
from spieltisch_games.stockpile.rules import BUILDS, DISCARDS, PILE, SORTING, State

WIDTH = 6.5
COLUMNS = (1.75, 2.9, 4.05, 5.2)
SHOWN_DISCARDS = 4


def draw(view: State, me: int | None) -> Scene:
    seats = len(view.players)
    others = seats_after(-1 if me is None else me, seats, (*view.gone, me))
    panels: list[Panel] = [*(_mat(view, seat, me) for seat in others), _middle(view, me)]
    for seat, player in enumerate(view.players):
        cards = () if seat == me else backs(f"hand{seat}", player.hand.size, "stock", "plain")
        panels.append(Seat(f"seat{seat}", cards, seat=seat, text=t("label.left", count=player.pile)))
    if me is not None:
        ids, hand = CardIds(), view.players[me].hand
        held = tuple(_card(f"hand.{ids(card)}", card, "stock", token=card) for card in hand.cards)
        panels += [_mat(view, me, me), Hand("hand", held), Bar("bar", (SORTING.button(hand),))]
    return Scene(tuple(panels), _status(view, me))


@cache
def _tone(card: str) -> Tone:
    bands: tuple[Tone, ...] = ("blue", "green", "red")
    return "purple" if card == JOKER else bands[(number_of(card) - 1) // 4]


def _card(
    name: str, card: str, origin: str | None = None, mark: Mark | None = None, token: str | None = None
) -> Card:
    return Card(
        name, card, "plain", tone=_tone(card), label=spoken(card), origin=origin, mark=mark, token=token
    )


def _arrival(
    view: State, me: int | None, target: str, owner: int | None = None
) -> tuple[str | None, Mark | None]:
    """Where the top card of a pile has just come from, and its mark."""
    if view.last is None or view.last[2] != target or owner not in (None, view.last[0]):
        return None, None
    seat, source, _ = view.last
    if source == PILE or source in DISCARDS:
        return f"{source}.{seat}", "last"
    return "hand" if seat == me else f"seat{seat}", "last"


def _middle(view: State, me: int | None) -> Board:
    size = view.stock.size
    nodes: list[Node] = [
        Pile("stock", size, (), "plain", x=0.3, y=0.2, h=1.5, label=t("label.stock", count=size))
    ]
    for name, x, heap in zip(BUILDS, COLUMNS, view.builds, strict=True):
        height, cards = len(heap), []
        if heap:
            top = _card(f"{name}.{height}", heap[-1], *_arrival(view, me, name))
            cards.append(replace(top, face=f"{height} W") if heap[-1] == JOKER else top)
        label = t("label.build", place=name[1], number=height + 1)
        nodes.append(
            Pile(name, len(cards), tuple(cards), "plain", x=x, y=0.2, h=1.5, token=name, label=label)
        )
        if not heap:
            nodes.append(Caption(f"{name}.start", "1", 0.5, x=x, y=0.45, mark="dim"))
    return Board("middle", tuple(nodes), width=WIDTH, height=1.9, surface="felt")


def _mat(view: State, seat: int, me: int | None) -> Board:
    player, mine = view.players[seat], seat == me
    top = (_card(f"top{seat}.{player.pile}", player.top),) if player.top else ()
    label = t("label.pile", count=player.pile, card=[card.label for card in top])
    token = PILE if mine else None
    nodes: list[Node] = [
        Pile(f"{PILE}.{seat}", player.pile, top, "plain", x=0.3, y=0.15, h=1.5, token=token, label=label)
    ]
    depth = 2.6 if mine else 1.9
    for name, x, heap in zip(DISCARDS, COLUMNS, player.discards, strict=True):
        node, token = f"{name}.{seat}", name if mine else None
        label = t("label.discards", place=name[1], count=len(heap), cards=[*map(spoken, reversed(heap))])
        if not heap:
            label = t("label.free", place=name[1])
            nodes.append(Pile(node, 0, (), "plain", x=x, y=0.15, h=1.5, token=token, label=label))
            continue
        under = list(enumerate(heap[:-1]))[-(SHOWN_DISCARDS - 1 if mine else 1) :]
        cards = [_card(f"{node}.{place}", card) for place, card in under]
        cards.append(_card(f"{node}.{len(heap) - 1}", heap[-1], *_arrival(view, me, name, seat)))
        height = min(depth, 1.51 + 0.36 * len(under))
        nodes.append(Fan(node, tuple(cards), x=x, y=0.15, h=height, token=token, label=label))
    title = t("label.yours") if mine else t("label.mat", seat=seat)
    return Board(
        f"mat{seat}",
        tuple(nodes),
        width=WIDTH,
        height=depth + 0.3,
        surface="felt",
        title=title,
        minor=not mine,
    )


def _status(view: State, me: int | None) -> Text | None:
    if me != view.turn:
        return None
    return t("status.play" if view.players[view.turn].hand.size else "status.pass")
