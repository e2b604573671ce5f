"""The table of a trick-taking game: the trick on the felt, the last trick, the result and the list."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, Generic, TypeVar

from spieltisch.api.moves import Move, Offers
from spieltisch.api.text import Text, t
from spieltisch.kits.sheet import head_row
from spieltisch.kits.tricks.deal import PLAY, SCORED, Deal, Result, Trick, signed
from spieltisch.kits.tricks.order import TRUMP
from spieltisch.kits.tricks.rules import TrickGame
from spieltisch.scene import (
    Bar,
    Board,
    Button,
    Caption,
    Card,
    Hand,
    Mark,
    Node,
    Panel,
    Row,
    Scene,
    Seat,
    Sheet,
)

G = TypeVar("G", bound=TrickGame[Any, Any])
D = TypeVar("D", bound=Deal)

Places = dict[int, tuple[float, float]]

WIDTH, HEIGHT = 6.0, 4.5
_PLACES = {
    3: ((2.5, 2.5), (1.0, 1.0), (4.0, 1.0)),
    4: ((2.5, 2.5), (1.0, 1.5), (2.5, 0.5), (4.0, 1.5)),
}
"""Where each player's card lies, clockwise from the viewer's."""


class TrickTable(Generic[G, D]):
    """One scene for one viewer. A game overrides the parts that it has something to say about.

    Before play, the status line is the game's text `status.PHASE` for the seat on turn, and
    `waiting.PHASE` for the others.
    """

    def __init__(self, game: G, view: D, me: int | None) -> None:
        self.game = game
        self.view = view
        self.me = me
        self.order = game.order(view)
        self.resting = view.phase == SCORED or view.trick.winner is not None
        self.my_turn = me == view.turn and not self.resting
        self._totals = [str(total).replace("-", "−") for total in game.totals(view)]
        plays, shown = view.plays(), len(view.trick.cards) + len(view.players)
        self._named = Counter(plays[:-shown])
        self._played = [self.name(seat, card) for seat, card in plays[-shown:]]

    # What a game adds.

    def contract(self) -> list[Text]:
        """What is being played, for the heading."""
        return []

    def roles(self, seat: int) -> list[Text]:
        """What the viewer knows of a seat's part in this deal."""
        return []

    def middle(self) -> Iterable[Node]:
        """What lies on the felt besides the trick."""
        return ()

    def controls(self, offered: list[Move]) -> Iterable[Node]:
        """Buttons for the viewer's calls. A token that has none gets one from the client."""
        return ()

    def advice(self) -> Text | None:
        """A line of help under the buttons. During the first trick it names the trumps."""
        if self.view.phase != PLAY or self.view.tricks:
            return None
        names = self.game.trump_names(self.order)
        return t("tricks.trumps", names=names) if names else t("tricks.no_trumps")

    # The scene.

    def scene(self) -> Scene:
        seats = map(self._seat, range(self.game.seat_count))
        boards = (self.felt(), *self._open_hands(), *self.last_trick())
        return Scene((*boards, *seats, *self._own(), *self._sheets()), self.status())

    def name(self, seat: int, card: str) -> str:
        # A card is named after its owner too, so that it never trades places with its twin in another hand.
        copy = self._named[seat, card] = self._named.get((seat, card), 0) + 1
        return f"{seat}.{card}" if copy == 1 else f"{seat}.{card}.{copy}"

    def card(self, name: str, face: str | None, **more: Any) -> Card:
        return Card(name, face, self.game.card_art, **more)

    def nick(self, seat: int) -> Text:
        roles = self.roles(seat)
        return t("tricks.role", seat=seat, roles=roles) if roles else t("sheet.seat", seat=seat)

    def status(self) -> Text | None:
        view = self.view
        if view.phase == SCORED:
            return view.result.verdict if view.result else None
        if view.trick.winner is not None:
            return t("event.tricks.taken", seat=view.trick.winner)
        if view.phase != PLAY:
            return t(f"{'status' if self.my_turn else 'waiting'}.{view.phase}", seat=view.turn)
        if not self.my_turn:
            return t("tricks.status.waiting", seat=view.turn)
        if not view.trick.cards:
            return t("tricks.status.lead")
        led = self.order.suit[view.trick.cards[0]]
        if not self.order.among(self.game.within_reach(view, view.turn), led):
            return t("tricks.status.free")
        if led == TRUMP:
            return t("tricks.status.trump")
        return t("tricks.status.follow", suit=self.game.suit_name(led))

    def heading(self, width: float) -> Caption:
        number = len(self.view.entries) + (self.view.phase != SCORED)
        deal = t("tricks.deal", number=number, deals=self.game.options.deals)
        contract = self.contract()
        words = t("tricks.heading", deal=deal, contract=contract) if contract else deal
        return Caption("heading", words, 0.28, w=width, h=0.5)

    def felt(self) -> Board:
        if self.view.phase == SCORED:
            return self.result_board(WIDTH, HEIGHT)
        nodes = (self.heading(WIDTH), *self.middle(), *self._around())
        return Board("felt", nodes, width=WIDTH, height=HEIGHT, surface="felt")

    def _around(self) -> Iterator[Node]:
        view = self.view
        anchor = self.me if self.me is not None and self.me in view.players else min(view.players)
        places = dict(zip(view.starting_with(anchor), _PLACES[len(view.players)], strict=True))
        for seat, (x, y) in places.items():
            nick = self.nick(seat)
            if y < 1:
                yield Caption(f"nick{seat}", nick, 0.28, "left", x=x + 1.1, y=y, w=2.4, h=0.5)
            else:
                yield Caption(f"nick{seat}", nick, 0.28, x=x - 1, y=y + 1.5, w=3, h=0.5)
            if said := view.said.get(seat):
                box: dict[str, Any] = {"x": x - 0.5, "y": y + 1, "w": 2, "h": 0.5}
                if y < 1:
                    box |= {"x": x + 1.1, "y": y + 0.5, "w": 2.4, "align": "left"}
                label = t("event.tricks.said", seat=seat, words=said)
                yield Caption(f"said{seat}", said, 0.36, tone="yellow", label=label, **box)
        yield from self.trick_cards(places)

    def trick_cards(self, places: Places) -> Iterator[Card]:
        trick = self.view.trick
        names = self._played[len(self._played) - len(trick.cards) :]
        return self._laid(trick, names, places)

    def _laid(self, trick: Trick, names: list[str], places: Places, width: float = 1) -> Iterator[Card]:
        for name, (seat, face) in zip(names, trick.laid(), strict=True):
            x, y = places[seat]
            label = t("tricks.laid", seat=seat, card=self.game.card_name(face))
            mark: Mark | None = "good" if seat == trick.winner else None
            if trick.winner is None and name == names[-1]:
                mark = "last"
            art, origin = self.game.card_art, f"seat{seat}"
            yield Card(
                name, face, art, x=x, y=y, w=width, h=1.5 * width, origin=origin, label=label, mark=mark
            )

    def last_cards(self, x: float = 0, y: float = 0, width: float = 1) -> Iterator[Card]:
        """The last trick in a row, in the order in which it was played."""
        for last in self.view.tricks[-1:]:
            places = {seat: (x + place * width, y) for place, seat in enumerate(last.seats)}
            yield from self._laid(last, self._played[: len(places)], places, width)

    def last_trick(self) -> Iterator[Board]:
        if cards := tuple(self.last_cards()):
            title = t("tricks.last_trick", seat=self.view.tricks[-1].winner)
            yield Board("last", cards, width=len(cards), height=1.5, surface="none", title=title, minor=True)

    def _open_hands(self) -> Iterator[Board]:
        for seat, hand in enumerate(self.view.hands):
            if seat != self.me and hand.faces.known and hand.size and self.view.phase == PLAY:
                cards = (
                    self.card(self.name(seat, card), card, x=place / 2, h=1.5)
                    for place, card in enumerate(self.order.sorted(hand.cards))
                )
                title = t("tricks.open_hand", seat=seat)
                yield Board(f"open{seat}", tuple(cards), width=WIDTH, height=1.5, surface="none", title=title)

    def _seat(self, seat: int) -> Seat:
        view = self.view
        if seat not in view.players:
            text = None if seat in view.gone else t("tricks.sits_out")
        elif view.trick.seats:
            text = t("tricks.count", count=len(view.taken((seat,))))
        else:
            text = t("tricks.forehand") if seat == view.players[0] else None
        return Seat(f"seat{seat}", seat=seat, score=self._totals[seat], text=text)

    def _own(self) -> Iterator[Panel]:
        game, view, me = self.game, self.view, self.me
        if me is None or me not in view.players:
            return
        calls = Offers(game.calls(view, me) if self.my_turn and view.phase != PLAY else ())
        controls = list(self.controls(calls.plain))
        picked = view.picked.get(()) if view.picked is not None else ()
        for pattern in calls.patterns:
            verb = pattern.example[0]
            token = " ".join((verb, *(name.partition(".")[0] for name in picked)))
            controls.append(Button("put_away", t(f"token.{verb}"), token=token))
        if controls:
            yield Bar("calls", tuple(controls))
        if advice := self.advice():
            yield Bar("advice", (Caption("advice.text", advice),))
        if game.hand_size or view.hands[me].size:
            yield Hand("hand", tuple(self._hand(me, picked if calls.patterns else None)))

    def _hand(self, me: int, picked: tuple[str, ...] | None) -> Iterator[Card]:
        for card in self.order.sorted(self.view.hands[me].cards):
            name = self.name(me, card)
            if picked is None:
                yield _in_hand(name, card, self.game.card_art)
            else:
                own = name.partition(".")[2]
                mark = "raised" if own in picked else None
                yield self.card(name, card, token=f"pick {own}", mark=mark, origin="felt")

    def result_board(self, width: float, height: float) -> Board:
        """The felt, cleared for the explanation of the deal."""
        result = self.view.result
        assert result is not None
        nodes = [
            self.heading(width),
            Caption("verdict", result.verdict, 0.3, y=0.5, w=width, h=0.5, tone="yellow"),
        ]
        # A long line takes two rows.
        rows = [2 if len(line.parts) > 3 else 1 for line in result.lines]
        pitch, y = min(0.5, (height - 1.25) / max(sum(rows), 1)), 1.0
        size = min(0.26, pitch * 0.8)
        for number, (line, count) in enumerate(zip(result.lines, rows, strict=True)):
            box: dict[str, Any] = {"y": round(y, 3), "h": round(pitch * count, 3)}
            room = width - (1.5 if line.figure else 0.5)
            nodes.append(Caption(f"line{number}", line.words, size, "left", x=0.25, w=room, **box))
            if line.figure:
                nodes.append(Caption(f"figure{number}", line.figure, size, "right", x=width - 1.25, **box))
            y += pitch * count
        return Board("felt", tuple(nodes), width=width, height=height, surface="felt")

    def _sheets(self) -> Iterator[Sheet]:
        view, seats = self.view, range(self.game.seat_count)
        rows = [head_row(len(seats), t("tricks.game"))]
        for number, entry in enumerate(view.entries, 1):
            points = (signed(entry.points[seat]) if seat in entry.points else "" for seat in seats)
            rows.append(Row(f"list.{number}", (t("tricks.entry", number=number, title=entry.title), *points)))
        rows.append(Row("list.total", (t("sheet.total"), *self._totals), "total"))
        yield Sheet("list", tuple(rows), title=t("tricks.list"), under=bool(view.entries))
        if view.result and view.result.lines:
            yield _explanation(view.result, len(view.entries))


@lru_cache(maxsize=1024)
def _in_hand(name: str, face: str, art: str) -> Card:
    return Card(name, face, art, token=face, origin="felt")


def _explanation(result: Result, number: int) -> Sheet:
    verdict = Row("result.verdict", (result.verdict, ""))
    rows = (Row(f"result.{place}", (line.words, line.figure)) for place, line in enumerate(result.lines))
    return Sheet("result", (verdict, *rows), title=t("tricks.result", number=number))
