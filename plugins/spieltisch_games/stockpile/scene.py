"""The building piles in the middle, and each player's pile and discards on a mat of their own."""

from msgspec.structs import replace

from spieltisch import Text, t
from spieltisch.kits.caching import cached
from spieltisch.kits.cards import CardIds, backs
from spieltisch.kits.numbered import JOKER, number_of, plain_card, spoken
from spieltisch.kits.turns import seats_after
from spieltisch.scene import Bar, Board, Caption, Card, Fan, Hand, Mark, Node, Panel, Pile, Scene, Seat, Tone
from spieltisch_games.stockpile.rules import BUILDS, DISCARDS, PILE, SORTING, State, fits

WIDTH = 6.5
COLUMNS = (1.75, 2.9, 4.05, 5.2)
EDGE = 0.36
"""What shows of a discard under another."""
MOST_MATS = 2
"""With more opponents, their top cards go on their name plates, so that one's own stay large."""


def draw(view: State, me: int | None) -> Scene:
    around = seats_after(-1 if me is None else me, len(view.players), view.gone)
    others = [seat for seat in around if seat != me]
    crowded = me is not None and len(others) > MOST_MATS
    panels: list[Panel] = [*(_mat(view, seat, me) for seat in others if not crowded), _middle(view, me)]
    for seat, player in enumerate(view.players):
        nodes: tuple[Node, ...] = (
            () if seat == me else backs(f"hand{seat}", player.hand.size, "stock", "plain")
        )
        if crowded and seat in others:
            nodes = _tops(view, seat)
        panels.append(Seat(f"seat{seat}", nodes, seat=seat, text=t("label.left", count=player.pile)))
    if me is not None:
        ids, hand = CardIds(), view.players[me].hand
        held = tuple(_card(f"hand.{ids(card)}", card, "stock", token=card) for card in hand.cards)
        panels += [_mat(view, me, me), Hand("hand", held), Bar("bar", (SORTING.button(hand),))]
    return Scene(tuple(panels), _status(view, me))


@cached
def _tone(card: str) -> Tone:
    bands: tuple[Tone, ...] = ("blue", "green", "red")
    return "purple" if card == JOKER else bands[(number_of(card) - 1) // 4]


def _card(
    name: str, card: str, origin: str | None = None, mark: Mark | None = None, token: str | None = None
) -> Card:
    return plain_card(name, card, _tone(card), origin=origin, mark=mark, token=token)


def _arrival(
    view: State, me: int | None, target: str, owner: int | None = None
) -> tuple[str | None, Mark | None]:
    """Where the top card of a pile has just come from, and its mark."""
    if view.last is None or view.last[2] != target or owner not in (None, view.last[0]):
        return None, None
    seat, source, _ = view.last
    # A name plate shows no empty discard pile.
    shown = source in DISCARDS and (seat == me or view.players[seat].discards[DISCARDS.index(source)])
    if source == PILE or shown:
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
    return Board("middle", tuple(nodes), width=WIDTH, height=1.9, surface="felt", title=t("label.middle"))


def _mat(view: State, seat: int, me: int | None) -> Board:
    mine = seat == me
    title = t("label.yours") if mine else t("label.mat", seat=seat)
    shown = 3 if mine else 2
    nodes, height = _piles(view, seat, me, shown), 1.45 + EDGE * shown
    return Board(f"mat{seat}", nodes, width=WIDTH, height=height, surface="felt", title=title, minor=not mine)


def _tops(view: State, seat: int) -> tuple[Node, ...]:
    """For a name plate, which has room only for the top cards. That of the pile comes first."""
    pile, *heaps = _piles(view, seat, None, shown=1)
    tops = (heap for heap in heaps if isinstance(heap, Pile) and heap.count)
    return (pile, *(replace(heap, cards=(replace(heap.cards[0], mark=None),)) for heap in tops))


def _piles(view: State, seat: int, me: int | None, shown: int) -> tuple[Node, ...]:
    """A seat's pile and its four discard piles, with so many cards of each."""
    player, mine = view.players[seat], seat == me
    top = (_card(f"top{seat}.{player.pile}", player.top),) if player.top else ()
    label = t("label.pile", count=player.pile, card=[card.label for card in top])
    count, token = player.pile if shown > 1 else len(top), PILE if mine else None
    nodes: list[Node] = [
        Pile(f"{PILE}.{seat}", count, top, "plain", x=0.3, y=0.15, h=1.5, token=token, label=label)
    ]
    for name, x, heap in zip(DISCARDS, COLUMNS, player.discards, strict=True):
        node, token = f"{name}.{seat}", name if mine else None
        key = "label.discards" if heap else "label.free"
        label = t(key, place=name[1], cards=[*map(spoken, reversed(heap))])
        arrival = _arrival(view, me, name, seat)
        cards = tuple(
            _card(f"{node}.{place}", card, *(arrival if place == len(heap) - 1 else (None, None)))
            for place, card in list(enumerate(heap))[-shown:]
        )
        if len(cards) > 1:
            height = 1.5 + EDGE * (len(cards) - 1)
            nodes.append(Fan(node, cards, x=x, y=0.15, h=height, token=token, label=label))
        else:
            nodes.append(Pile(node, len(cards), cards, "plain", x=x, y=0.15, h=1.5, token=token, label=label))
    return tuple(nodes)


def _status(view: State, me: int | None) -> Text | None:
    if me != view.turn:
        return None
    player = view.players[view.turn]
    if not player.hand.size:
        return t("status.pass")
    can_build = any(fits(card, len(heap)) for card in player.sources().values() for heap in view.builds)
    return t("status.play" if can_build else "status.discard")
