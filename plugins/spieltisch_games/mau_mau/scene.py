"""The stock and the discards on the felt, with one's own hand below."""

from spieltisch import Text, t
from spieltisch.kits.caching import cached, latest_parts
from spieltisch.kits.cards import CardIds, backs, by_suit
from spieltisch.kits.sheet import score_sheet, totals
from spieltisch.scene import Board, Caption, Card, Hand, Node, Panel, Pile, Scene, Seat
from spieltisch_games.mau_mau.rules import Rules, State

SUIT_SIGNS = {"C": "♣", "S": "♠", "H": "♥", "D": "♦"}
SHOWN_DISCARDS = 3


def draw(game: Rules, view: State, me: int | None) -> Scene:
    made, scored = latest_parts(game).made, game.options.rounds > 1
    middle = view.stock.size, view.discards, view.laid_by, view.wish, view.owed
    panels: list[Panel] = [made("middle", _middle, *middle)]
    scores = made("totals", totals, view.rounds, game.seat_count) if scored else None
    for seat, hand in enumerate(view.hands):
        place = view.out.index(seat) + 1 if seat in view.out else None
        panels.append(_seat(seat, hand.size, place, scores[seat] if scores else None, seat == me))
    if me is not None:
        cards = view.hands[me].cards
        twins = list(filter(cards.__contains__, view.discards[-SHOWN_DISCARDS:]))
        panels.append(made(("hand", me), _hand, cards, twins))
    if scored:
        panels.append(made("sheet", score_sheet, view.rounds, game.seat_count))
    return Scene(tuple(panels), _status(game, view, me))


def _middle(stock: int, discards: tuple[str, ...], laid_by: int | None, wish: str | None, owed: int) -> Board:
    ids, origin = CardIds(), "stock" if laid_by is None else f"seat{laid_by}"
    # The top card is named first: it takes the id under which it lay in the hand, and glides from there.
    shown = [Card(ids(card), card, origin=origin) for card in reversed(discards[-SHOWN_DISCARDS:])]
    stock_label, top_label = t("label.stock", count=stock), t("label.top", card=discards[-1])
    nodes: list[Node] = [
        Pile("stock", stock, x=1.0, y=0.45, h=1.5, token="draw", key="z", label=stock_label),
        Pile("discards", len(discards), tuple(reversed(shown)), x=2.6, y=0.45, h=1.5, label=top_label),
    ]
    if wish:
        label = t("label.wish", suit=wish)
        nodes.append(Caption("wish", SUIT_SIGNS[wish], 0.7, x=3.7, y=0.7, w=0.8, h=0.8, label=label))
        nodes.append(Caption("wished", t("label.suit", suit=wish), 0.18, x=3.65, y=1.45, w=0.9, h=0.3))
    if owed:
        nodes.append(Caption("owed", f"+{owed}", 0.45, x=0.05, y=0.8, w=0.9, h=0.8, tone="yellow"))
    return Board("middle", tuple(nodes), width=4.6, height=2.4, surface="felt")


def _hand(cards: tuple[str, ...], twins: list[str]) -> Hand:
    """Its cards' `twins` among the shown discards have the first ids."""
    held = by_suit(cards)
    names = list(map(CardIds(), (*twins, *held)))[len(twins) :]
    return Hand("hand", tuple(map(_in_hand, names, held)))


@cached
def _in_hand(name: str, card: str) -> Card:
    return Card(name, card, token=card, origin="stock")


@cached
def _seat(seat: int, size: int, place: int | None, score: int | None, own: bool) -> Seat:
    if place:
        text = t("label.place", number=place)
    else:
        text = t("label.mau") if size == 1 else t("label.cards", count=size)
    cards = () if own else backs(f"hand{seat}", size, "stock")
    return Seat(f"seat{seat}", cards, seat=seat, text=text, score=None if score is None else str(score))


def _status(game: Rules, view: State, me: int | None) -> Text | None:
    if view.phase == "scored":
        return t("status.scored", seat=view.out[0]) if view.out else None
    if me != view.turn:
        return t("label.wish", suit=view.wish) if view.wish else None
    if view.phase == "wish":
        return t("status.wish")
    fits = bool(game.playable(view, view.turn))
    if view.owed:
        return t("status.seven" if fits else "status.owed", count=view.owed)
    if view.phase == "play":
        return t("status.play" if fits else "status.draw")
    if view.phase == "eight":
        return t("status.eight" if fits else "status.skipped")
    return t("status.may" if fits else "status.pass")
