"""The stock and the discards on the felt, with one's own hand below."""

from spieltisch import Text, t
from spieltisch.kits.cards import CardIds, backs, by_suit
from spieltisch.kits.sheet import score_sheet, totals
from spieltisch.scene import Board, Caption, Card, Hand, Node, Panel, Pile, Scene, Seat
from spieltisch_games.mau_mau.rules import Rules, State

SUIT_SIGNS = {"C": "♣", "S": "♠", "H": "♥", "D": "♦"}
SHOWN_DISCARDS = 3


def draw(game: Rules, view: State, me: int | None) -> Scene:
    ids = CardIds()
    panels: list[Panel] = [
        _middle(view, ids),
        *(_seat(game, view, seat, me) for seat in range(game.seat_count)),
    ]
    if me is not None:
        cards = by_suit(view.hands[me].cards)
        panels.append(
            Hand("hand", tuple(Card(ids(card), card, token=card, origin="stock") for card in cards))
        )
    if game.options.rounds > 1:
        panels.append(score_sheet(view.rounds, game.seat_count))
    return Scene(tuple(panels), _status(game, view, me))


def _middle(view: State, ids: CardIds) -> Board:
    origin = "stock" if view.laid_by is None else f"seat{view.laid_by}"
    # The top card is named first: it takes the id under which it lay in the hand, and glides from there.
    shown = [(ids(card), card) for card in reversed(view.discards[-SHOWN_DISCARDS:])]
    discards = tuple(Card(name, card, origin=origin) for name, card in reversed(shown))
    stock_label = t("label.stock", count=view.stock.size)
    nodes: list[Node] = [
        Pile("stock", view.stock.size, x=1.0, y=0.45, h=1.5, token="draw", key="z", label=stock_label),
        Pile(
            "discards",
            len(view.discards),
            discards,
            x=2.6,
            y=0.45,
            h=1.5,
            label=t("label.top", card=view.top),
        ),
    ]
    if view.wish:
        label = t("label.wish", suit=view.wish)
        nodes.append(Caption("wish", SUIT_SIGNS[view.wish], 0.7, x=3.7, y=0.7, w=0.8, h=0.8, label=label))
        nodes.append(Caption("wished", t("label.suit", suit=view.wish), 0.18, x=3.65, y=1.45, w=0.9, h=0.3))
    if view.owed:
        nodes.append(Caption("owed", f"+{view.owed}", 0.45, x=0.05, y=0.8, w=0.9, h=0.8, tone="yellow"))
    return Board("middle", tuple(nodes), width=4.6, height=2.4, surface="felt")


def _seat(game: Rules, view: State, seat: int, me: int | None) -> Seat:
    size = view.hands[seat].size
    if seat in view.out:
        text = t("label.place", number=view.out.index(seat) + 1)
    else:
        text = t("label.mau") if size == 1 else t("label.cards", count=size)
    score = str(totals(view.rounds, game.seat_count)[seat]) if game.options.rounds > 1 else None
    cards = () if seat == me else backs(f"hand{seat}", size, "stock")
    return Seat(f"seat{seat}", cards, seat=seat, text=text, score=score)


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
