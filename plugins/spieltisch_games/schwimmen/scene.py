"""The three open cards on the felt with one's own hand below, or every hand once the round is over."""

from collections.abc import Iterator, Sequence

from spieltisch import Text, t
from spieltisch.kits.buttons import buttons_for
from spieltisch.kits.cards import by_suit, rank_of, suit_of
from spieltisch.kits.sheet import head_row
from spieltisch.scene import (
    Bar,
    Board,
    Caption,
    Card,
    Hand,
    Node,
    Panel,
    Pile,
    Row,
    Scene,
    Seat,
    Sheet,
)
from spieltisch_games.schwimmen.rules import PIPS, Rules, State, spelled, three_aces

KEYS = {"keep": "b", "change": "t", "all": "a", "pass": "p", "close": "s", "renew": "t"}


def draw(game: Rules, view: State, me: int | None) -> Scene:
    panels: list[Panel] = [_seat(view, seat) for seat in range(game.seat_count)]
    if view.results:
        panels.append(_sheet(view, game.seat_count))
    if view.phase == "scored":
        panels += _showdown(game, view)
        return Scene(tuple(panels), None if game.outcome(view) else _verdict(game, view))
    swapping = me == view.turn and view.phase == "play"
    panels.append(_middle(view, swapping))
    if me is not None and me in view.afloat:
        hand = by_suit(view.hands[me].cards)
        cards = (Card(card, card, token=card if swapping else None, origin="stock") for card in hand)
        panels.append(Hand("hand", tuple(cards), title=_worth(game, hand)))
        panels.append(Bar("bar", buttons_for([*game.moves(view, me)] if me == view.turn else (), KEYS)))
    return Scene(tuple(panels), _status(game, view, me))


def _worth(game: Rules, hand: Sequence[str]) -> Text:
    """What a hand counts, and why."""
    points = game.points(hand)
    if len({rank_of(card) for card in hand}) == 1:
        return t("label.alike", points=spelled(points))
    suits = {
        suit: [PIPS[rank_of(card)] for card in hand if suit_of(card) == suit] for suit in map(suit_of, hand)
    }
    suit = next(suit for suit, pips in suits.items() if sum(pips) == points)
    terms = " + ".join(map(str, suits[suit]))
    return t("label.worth", suit=suit, sum=f"{terms} = {points}" if suits[suit][1:] else terms)


def _middle(view: State, swapping: bool) -> Board:
    label = t("label.stock", count=view.stock.size)
    nodes: list[Node] = [Pile("stock", view.stock.size, x=0.25, y=0.5, w=0.66, h=1, label=label)]
    # Cards that a player has laid come from that player's plate, which is the one before the turn.
    giver = max(view.afloat, key=lambda seat: (seat - view.turn) % len(view.lives))
    for index, card in enumerate(view.middle.faces.get((None,) * 3)):
        laid = card in view.laid
        nodes.append(
            Card(
                card or f"packet.{index}",
                card,
                x=1.25 + 1.1 * index,
                y=0.25,
                h=1.5,
                token=card if swapping else None,
                mark="last" if laid else None,
                origin=f"seat{giver}" if laid else "stock",
            )
        )
    nodes.append(Caption("values", t("label.values"), 0.24, x=0.15, y=1.82, w=4.5, h=0.45))
    return Board("middle", tuple(nodes), width=4.8, height=2.4, surface="felt")


def _showdown(game: Rules, view: State) -> Iterator[Board]:
    result = view.results[-1]
    for seat, points in enumerate(result.points):
        if points is not None:
            lost, hand = seat in result.losers, by_suit(view.hands[seat].cards)
            words, cards = _worth(game, hand), enumerate(hand)
            nodes = (
                *(
                    Card(card, card, x=0.25 + index, y=0.25, h=1.5, origin=f"seat{seat}")
                    for index, card in cards
                ),
                Caption(f"points{seat}", words, 0.4, y=1.8, w=3.5, h=0.6, tone="yellow" if lost else None),
            )
            title = t("label.loser" if lost else "sheet.seat", seat=seat)
            yield Board(f"shown{seat}", nodes, width=3.5, height=2.5, surface="felt", title=title)


def _seat(view: State, seat: int) -> Seat:
    lives = view.lives[seat]
    text = t("label.sunk") if lives < 0 else t("label.lives", count=lives) if lives else t("label.swims")
    if seat == view.closer and view.phase == "play":
        text = t("label.closed")
    return Seat(f"seat{seat}", seat=seat, text=text)


def _sheet(view: State, seats: int) -> Sheet:
    rows = [head_row(seats)]
    for number, result in enumerate(view.results, 1):
        cells = (
            spelled(points) + " ✗" * (seat in result.losers) if points else ""
            for seat, points in enumerate(result.points)
        )
        rows.append(Row(f"sheet.{number}", (str(number), *cells)))
    return Sheet("sheet", tuple(rows), title=t("sheet.title"))


def _verdict(game: Rules, view: State) -> Text:
    losers = view.results[-1].losers
    if not losers:
        return t("event.replayed")
    if game.options.aces == "fire" and any(three_aces(view.hands[seat].cards) for seat in view.afloat):
        return t("event.fire")
    if len(losers) == 1 and view.lives[losers[0]] <= 0:
        return t("status.sinks" if view.lives[losers[0]] else "status.swims", seats=losers)
    return t("status.lost", seats=losers, count=len(losers))


def _status(game: Rules, view: State, me: int | None) -> Text | None:
    if view.closer is not None:
        return t("status.last" if me == view.turn else "status.closed", seat=view.closer)
    if me != view.turn:
        return None
    if view.phase == "choose":
        return t("status.choose")
    return t("status.may_close" if game.may_close(view) else "status.play")
