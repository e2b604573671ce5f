"""The bases along the near edge of the felt, with the cards growing away from them."""

from msgspec.structs import replace

from spieltisch import Move, Text, t
from spieltisch.kits.buttons import button, buttons_for
from spieltisch.kits.cards import CardIds
from spieltisch.kits.numbered import number_of, plain_card, spoken
from spieltisch.scene import Bar, Board, Button, Hand, Node, Panel, Pile, Scene, Seat, Shape, Tile
from spieltisch_games.cheeky_rows.rules import SORTING, Rules, State, name_of
from spieltisch_games.cheeky_rows.spread import COLUMNS, places_for

LEAST_ROWS = 5
KEYS = {"draw": "z", "discard": "x", "done": "d"}


def draw(game: Rules, view: State, me: int | None) -> Scene:
    ids = CardIds()
    moves = game.moves(view, view.turn) if me == view.turn and not game.outcome(view) else []
    panels: list[Panel] = [_felt(view, me, ids)]
    for seat, pile in enumerate(view.piles):
        heap = Pile(f"pile{seat}", pile.size, deck="plain", label=t("label.pile", count=pile.size))
        token = f"give {seat + 1}" if ("give", str(seat + 1)) in moves else None
        text = t("label.left", count=view.left(seat))
        panels.append(Seat(f"seat{seat}", (heap,), seat=seat, text=text, token=token))
    if me is not None:
        hand = view.hands[me]
        cards = (plain_card(ids(card), card, token=card, origin=f"pile{me}") for card in hand.cards)
        panels += [Hand("hand", tuple(cards)), Bar("bar", (*_buttons(moves), SORTING.button(hand)))]
    return Scene(tuple(panels), _status(view, moves) if moves else None)


def _felt(view: State, me: int | None, ids: CardIds) -> Board:
    spread = view.spread
    rows = max([LEAST_ROWS, *(row + 1 for _, row in spread)])
    nodes: list[Node] = [
        Tile(
            f"base{column}",
            str(column),
            style="raised",
            fill="brown",
            x=column - 0.75,
            y=rows + 0.25,
            label=label,
        )
        for column in range(1, COLUMNS + 1)
        for label in [t("label.base", number=column)]
    ]
    for card, row in view.table:
        place = number_of(card), row
        mover = view.last[0] if view.last and view.last[1] == place else None
        nodes.append(
            replace(
                plain_card(ids(card), card, origin=None if mover is None else f"seat{mover}"),
                x=place[0] - 0.72,
                y=rows - row + 0.28,
                w=0.94,
                h=0.94,
                mark=None if mover is None else "last",
                label=t("label.card", card=spoken(card), row=row),
            )
        )
    held = view.hands[view.turn].cards if me == view.turn else ()
    for column, row in sorted({place for card in held for place in places_for(spread, card)}):
        name, label = name_of((column, row)), t("label.place", number=column, row=row)
        nodes.append(Shape(name, x=column - 0.75, y=rows - row + 0.25, token=name, label=label))
    return Board("felt", tuple(nodes), width=COLUMNS + 0.5, height=rows + 1.5, surface="felt")


def _buttons(moves: list[Move]) -> list[Button]:
    gifts = (button(move, t("label.give", seat=int(move[1]) - 1)) for move in moves if move[0] == "give")
    return [*gifts, *buttons_for({move[-1] for move in moves}, KEYS)]


def _status(view: State, moves: list[Move]) -> Text:
    if view.gifts:
        return t("status.gift", count=view.gifts)
    if view.bonus:
        return t("status.bonus", count=view.bonus)
    if view.laid:
        return t("status.more" if len(moves) > 1 else "status.done")
    return t("status.discard" if moves[0][1] == "discard" else "status.lay")
