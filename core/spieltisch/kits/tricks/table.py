"""The table of a trick-taking game: the trick on the felt, the last trick, the result and the list."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any, Generic, TypeVar

from spieltisch.api.moves import Move, Offers
from spieltisch.api.text import Text, t
from spieltisch.kits.buttons import button
from spieltisch.kits.caching import cached, latest_parts
from spieltisch.kits.tricks import places as at
from spieltisch.kits.tricks.captions import (
    buttons_in_play,
    ending_button,
    heading,
    last_trick_title,
    names_and_words,
    plain_nick,
)
from spieltisch.kits.tricks.deal import PLAY, SCORED, Deal, Trick
from spieltisch.kits.tricks.endings import CLAIM, CONCEDE, EarlyEndGame, has_said
from spieltisch.kits.tricks.order import TRUMP, Order
from spieltisch.kits.tricks.played import in_tricks, node_id, with_trick
from spieltisch.kits.tricks.rules import SUGGEST, TrickGame
from spieltisch.kits.tricks.sheets import plates, sheets
from spieltisch.scene import Board, Button, Caption, Card, Hand, Mark, Node, Scene

G = TypeVar("G", bound=TrickGame[Any, Any])
D = TypeVar("D", bound=Deal)

Places = dict[int, tuple[float, float]]

_NO_CALLS = Offers()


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
        self._made = latest_parts(game).made
        before = self._made("tricks", in_tricks, view.tricks)
        copies, self._played, self._tricks = self._made("trick", with_trick, before, view.trick)
        self._named = copies.copy()
        self._calls = (
            Offers(game.calls(view, view.turn)) if self.my_turn and view.phase != PLAY else _NO_CALLS
        )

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
        """Buttons for the viewer's calls, on the felt. A token that has none gets one from the client."""
        return ()

    def advice(self) -> Text | None:
        """A line of help under the heading. During play it names the trumps."""
        if self.view.phase != PLAY:
            return None
        names = self._made("trumps", self.game.trump_names, self.order)
        return t("tricks.trumps", names=names) if names else t("tricks.no_trumps")

    def taken(self, seat: int) -> Text:
        """What a seat's plate says during play."""
        return _trick_count(self._tricks.get(seat, 0))

    # The scene.

    def scene(self) -> Scene:
        view, totals = self.view, self.game.totals(self.view)
        taken = list(map(self.taken, view.players)) if view.trick.seats else None
        seats = self._made("plates", plates, totals, view.players, view.gone, taken)
        lists = self._made("sheets", sheets, view.entries, totals, view.result)
        return Scene((self.felt(), *self.last_trick(), *seats, *self._own(), *lists), self.status())

    def name(self, seat: int, card: str) -> str:
        return node_id(self._named, seat, card)

    def card(self, name: str, face: str | None, **more: Any) -> Card:
        return Card(name, face, self.game.card_art, **more)

    def nick(self, seat: int) -> Text:
        roles = self.roles(seat)
        return t("tricks.role", seat=seat, roles=roles) if roles else plain_nick(seat)

    def status(self) -> Text | None:
        view = self.view
        if view.phase == SCORED:
            return view.result.verdict if view.result else None
        if view.trick.winner is not None:
            return t("event.tricks.taken", seat=view.trick.winner)
        if view.phase != PLAY:
            return t(f"{'status' if self.my_turn else 'waiting'}.{view.phase}", seat=view.turn)
        if view.said and (question := self._question()):
            return question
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

    def _question(self) -> Text | None:
        game, view = self.game, self.view
        if isinstance(game, EarlyEndGame) and self.me is not None and game.is_asked(view, self.me):
            for word in (CLAIM, CONCEDE):
                if seats := [seat for seat in view.players if has_said(view, seat, word)]:
                    return t(f"tricks.status.{word}", seat=seats[0])
        return None

    def heading(self, width: float) -> Caption:
        number = len(self.view.entries) + (self.view.phase != SCORED)
        return self._made("heading", heading, number, self.game.options.deals, self.contract(), width)

    def felt(self) -> Board:
        if self.view.phase == SCORED:
            return self.result_board(at.WIDTH, at.HEIGHT)
        view, buttons = self.view, self._buttons()
        seats = view.starting_with(self.me if self.me in view.players else min(view.players))
        help_or_hands = self._open_hands() or self.advice_line(at.WIDTH)
        nodes = (
            self.heading(at.WIDTH),
            *help_or_hands,
            *self.middle(),
            *self._names(seats, bool(buttons)),
            *buttons,
            # Last, as a patch can add nodes at the end without naming all the others.
            *self._tricks_in_sight(seats),
        )
        return Board("felt", nodes, width=at.WIDTH, height=at.HEIGHT, surface="felt")

    def advice_line(self, width: float) -> tuple[Caption, ...]:
        if not (advice := self.advice()):
            return ()
        width -= 2 * at.MARGIN
        return (Caption("advice", advice, 0.26, x=at.MARGIN, y=at.ADVICE_TOP, w=width, h=at.ADVICE_HEIGHT),)

    def _names(self, seats: tuple[int, ...], has_buttons: bool) -> list[Caption]:
        """`seats` go clockwise from the nearest."""
        sources = seats, list(map(self.nick, seats)), self.view.said, self.view.phase == PLAY, has_buttons
        return self._made(("names", self.me), names_and_words, *sources)

    def _tricks_in_sight(self, seats: tuple[int, ...]) -> list[Node]:
        view, layout, nodes = self.view, at.FELT_LAYOUTS[len(seats)], list[Node]()
        if view.tricks:
            x, y = layout.last_trick
            nodes.append(last_trick_title(view.tricks[-1].winner, x, y))
            x += (at.WORDS_WIDTH - at.LAST_CARD_WIDTH * len(seats)) / 2
            nodes += self.last_cards(x, y + at.WORDS_HEIGHT, at.LAST_CARD_WIDTH)
        if view.trick.cards:
            places = {seat: place.card for seat, place in zip(seats, layout.places, strict=True)}
            nodes += self.trick_cards(places, layout.card_width)
        return nodes

    def _buttons(self) -> list[Node]:
        calls = self.call_buttons()
        if self.view.phase != PLAY:
            return list(at.in_rows(calls, at.HEIGHT - at.MARGIN, at.WIDTH))
        if not ((endings := self.ending_buttons()) or calls):
            return []
        return self._made(("buttons", self.me), buttons_in_play, calls, endings)

    def call_buttons(self) -> list[Node]:
        """The game's `controls`, and the button for cards that are to be put away."""
        if self.me not in self.view.players:
            return []
        buttons = list(self.controls(self._calls.plain))
        for pattern in self._calls.patterns:
            verb = pattern.example[0]
            if len(self._picked) < self.game.to_pick(self.view):
                buttons.append(button((verb, SUGGEST), t("tricks.button.suggest")))
            else:
                token = " ".join((verb, *(name.partition(".")[0] for name in self._picked)))
                buttons.append(Button("put_away", t(f"token.{verb}"), token=token))
        return buttons

    def ending_buttons(self) -> dict[str, Button]:
        if not isinstance(self.game, EarlyEndGame) or self.me is None:
            return {}
        return {word: ending_button(word) for word in self.game.endings(self.view, self.me)}

    @property
    def _picked(self) -> tuple[str, ...]:
        return self.view.picked.get(()) if self.view.picked is not None else ()

    def trick_cards(self, places: Places, width: float = 1) -> Iterator[Card]:
        trick = self.view.trick
        names = self._played[len(self._played) - len(trick.cards) :]
        for name, seat, face in zip(names, trick.seats, trick.cards, strict=False):
            mark: Mark | None = "good" if seat == trick.winner else None
            if trick.winner is None and name == names[-1]:
                mark = "last"
            yield self._made((self.me, seat), self._laid, name, seat, face, *places[seat], width, mark)

    def _laid(
        self, name: str, seat: int, face: str, x: float, y: float, width: float, mark: Mark | None
    ) -> Card:
        label = t("tricks.laid", seat=seat, card=self.game.card_name(face))
        art, origin = self.game.card_art, f"seat{seat}"
        return Card(name, face, art, x=x, y=y, w=width, h=1.5 * width, origin=origin, label=label, mark=mark)

    def last_cards(self, x: float = 0, y: float = 0, width: float = 1) -> Iterator[Card]:
        """The last trick in a row, in the order in which it was played."""
        if not self.view.tricks:
            return iter(())
        last = self.view.tricks[-1]
        return iter(self._made("last", self._in_a_row, last, self._played[: len(last.seats)], x, y, width))

    def _in_a_row(self, trick: Trick, names: list[str], x: float, y: float, width: float) -> list[Card]:
        return [
            self._laid(
                name, seat, face, x + place * width, y, width, "good" if seat == trick.winner else None
            )
            for place, (name, (seat, face)) in enumerate(zip(names, trick.laid(), strict=True))
        ]

    def last_trick(self) -> Iterator[Board]:
        """Boards beside the felt, for a game whose own felt has no room for the last trick."""
        return iter(())

    def _open_hands(self) -> list[Card]:
        cards = [
            (seat, card)
            for seat, hand in enumerate(self.view.hands if self.view.phase == PLAY else ())
            if seat != self.me and hand.faces.known
            for card in self.order.sorted(hand.cards)
        ]
        if not cards:
            return []
        width, nodes = at.ADVICE_HEIGHT / 1.5, []
        pitch = min(width, (at.WIDTH - 2 * at.MARGIN) / len(cards))
        for place, (seat, card) in enumerate(cards):
            x = round(at.WIDTH / 2 + (place - len(cards) / 2) * pitch, 3)
            label = t("tricks.laid", seat=t("tricks.open_hand", seat=seat), card=self.game.card_name(card))
            name = self.name(seat, card)
            nodes.append(
                self.card(name, card, x=x, y=at.ADVICE_TOP, w=width, h=at.ADVICE_HEIGHT, label=label)
            )
        return nodes

    def _own(self) -> tuple[Hand, ...]:
        game, view, me = self.game, self.view, self.me
        if me is None or me not in view.players or len(view.entries) == game.options.deals:
            return ()
        cards, picked = view.hands[me].cards, self._picked if self._calls.patterns else None
        if not (game.hand_size or cards):
            return ()
        named = list(map(self._named.get, zip(repeat(me), cards), repeat(0)))
        return (self._made(("hand", me), self._hand, me, cards, named, self.order, picked),)

    def _hand(
        self, me: int, cards: Sequence[str], named: list[int], order: Order, picked: tuple[str, ...] | None
    ) -> Hand:
        """`named` says for each card how many of its copies have a name already."""
        copies, nodes = dict(zip(zip(repeat(me), cards), named, strict=True)), []
        for card in order.sorted(cards):
            name = node_id(copies, me, card)
            if picked is None:
                nodes.append(_in_hand(name, card, self.game.card_art))
            else:
                own = name.partition(".")[2]
                mark = "raised" if own in picked else None
                nodes.append(self.card(name, card, token=f"pick {own}", mark=mark, origin="felt"))
        return Hand("hand", tuple(nodes))

    def result_board(self, width: float, height: float) -> Board:
        """The felt, cleared for the explanation of the deal."""
        result = self.view.result
        assert result is not None
        nodes = [
            self.heading(width),
            Caption("verdict", result.verdict, 0.3, x=0.15, y=0.45, w=width - 0.3, h=0.75, tone="yellow"),
        ]
        # A long line takes two rows.
        rows = [2 if len(line.parts) > 3 else 1 for line in result.lines]
        pitch, y = min(0.5, (height - 1.45) / max(sum(rows), 1)), 1.2
        size = min(0.26, pitch * 0.8)
        for number, (line, count) in enumerate(zip(result.lines, rows, strict=True)):
            box: dict[str, Any] = {"y": round(y, 3), "h": round(pitch * count, 3)}
            room = width - (1.5 if line.figure else 0.5)
            nodes.append(Caption(f"line{number}", line.words, size, "left", x=0.25, w=room, **box))
            if line.figure:
                nodes.append(Caption(f"figure{number}", line.figure, size, "right", x=width - 1.25, **box))
            y += pitch * count
        return Board("felt", tuple(nodes), width=width, height=height, surface="felt")


@cached
def _in_hand(name: str, face: str, art: str) -> Card:
    return Card(name, face, art, token=face, origin="felt")


@cached
def _trick_count(count: int) -> Text:
    return t("tricks.count", count=count)
