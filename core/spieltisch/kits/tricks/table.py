"""The table of a trick-taking game: the trick on the felt, the last trick, the result and the list."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Generic, TypeVar

from spieltisch.api.moves import Move, Offers
from spieltisch.api.text import Text, t
from spieltisch.kits.buttons import button
from spieltisch.kits.caching import cached
from spieltisch.kits.sheet import head_row
from spieltisch.kits.tricks import places as at
from spieltisch.kits.tricks.deal import PLAY, SCORED, Deal, Result, Trick, signed
from spieltisch.kits.tricks.endings import CLAIM, CONCEDE, CONTINUE, FINISH, EarlyEndGame, has_said
from spieltisch.kits.tricks.order import TRUMP
from spieltisch.kits.tricks.rules import SUGGEST, TrickGame
from spieltisch.scene import (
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
        """Buttons for the viewer's calls, on the felt. A token that has none gets one from the client."""
        return ()

    def advice(self) -> Text | None:
        """A line of help under the heading. During play it names the trumps."""
        if self.view.phase != PLAY:
            return None
        names = self.game.trump_names(self.order)
        return t("tricks.trumps", names=names) if names else t("tricks.no_trumps")

    def taken(self, seat: int) -> Text:
        """What a seat's plate says during play."""
        return t("tricks.count", count=len(self.view.taken((seat,))))

    # The scene.

    def scene(self) -> Scene:
        seats = map(self._seat, range(self.game.seat_count))
        return Scene((self.felt(), *self.last_trick(), *seats, *self._own(), *self._sheets()), self.status())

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
        if question := self._question():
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
        deal = t("tricks.deal", number=number, deals=self.game.options.deals)
        contract = self.contract()
        words = t("tricks.heading", deal=deal, contract=contract) if contract else deal
        return Caption("heading", words, 0.28, y=0.06, w=width, h=0.38)

    def felt(self) -> Board:
        if self.view.phase == SCORED:
            return self.result_board(at.WIDTH, at.HEIGHT)
        buttons = self._buttons()
        help_or_hands = tuple(self._open_hands()) or self.advice_line(at.WIDTH)
        nodes = (
            self.heading(at.WIDTH),
            *help_or_hands,
            *self.middle(),
            *self._around(bool(buttons)),
            *buttons,
        )
        return Board("felt", nodes, width=at.WIDTH, height=at.HEIGHT, surface="felt")

    def advice_line(self, width: float) -> tuple[Caption, ...]:
        box: dict[str, Any] = {"y": at.ADVICE_TOP, "w": width - 2 * at.MARGIN, "h": at.ADVICE_HEIGHT}
        return (Caption("advice", advice, 0.26, x=at.MARGIN, **box),) if (advice := self.advice()) else ()

    def _around(self, has_buttons: bool) -> Iterator[Node]:
        view = self.view
        anchor = self.me if self.me is not None and self.me in view.players else min(view.players)
        seating = at.SEATINGS[len(view.players)]
        places = dict(zip(view.starting_with(anchor), seating.places, strict=True))
        for seat, place in places.items():
            if view.phase == PLAY:
                yield from self._name_and_word(seat, *place.words, one_line=seat == anchor)
            elif not (seat == anchor and has_buttons):
                yield from self._name_and_word(seat, *place.words_before_play)
        if view.tricks:
            x, y = seating.last_trick
            title = t("tricks.last_trick", seat=view.tricks[-1].winner)
            yield Caption("last", title, 0.24, x=x, y=y, w=at.WORDS_WIDTH, h=at.WORDS_HEIGHT)
            x += (at.WORDS_WIDTH - at.LAST_CARD_WIDTH * len(places)) / 2
            yield from self.last_cards(x, y + at.WORDS_HEIGHT, at.LAST_CARD_WIDTH)
        yield from self.trick_cards({seat: place.card for seat, place in places.items()}, seating.card_width)

    def _name_and_word(self, seat: int, x: float, y: float, *, one_line: bool = False) -> Iterator[Caption]:
        said = self.view.said.get(seat)
        # Without a word, a long name has its room too.
        height = at.WORDS_HEIGHT * (1 if said or one_line else 2)
        if one_line:
            x, width = x - at.WORDS_WIDTH / 2, 2 * at.WORDS_WIDTH
        else:
            width = at.WORDS_WIDTH
        if not (said and one_line):
            words = t("sheet.seat", seat=seat) if said and self.view.phase == PLAY else self.nick(seat)
            yield Caption(f"nick{seat}", words, 0.26, x=x, y=y, w=width, h=height)
            y += height
        if said:
            label = t("event.tricks.said", seat=seat, words=said)
            yield Caption(f"said{seat}", said, 0.3, x=x, y=y, w=width, h=height, tone="yellow", label=label)

    def _buttons(self) -> list[Node]:
        bottom = at.HEIGHT - at.MARGIN
        if self.view.phase != PLAY:
            return list(at.in_rows(self.call_buttons(), bottom, at.WIDTH))
        # Each kind keeps its place: giving up on the left, and what the game adds on the right.
        endings = self.ending_buttons()
        slots: tuple[list[Node], ...] = (
            [endings[word] for word in (CONCEDE,) if word in endings],
            [endings[word] for word in (CLAIM, CONTINUE) if word in endings],
            [*self.call_buttons(), *(endings[word] for word in (FINISH,) if word in endings)],
        )
        pitch = (at.WIDTH - 2 * at.MARGIN + at.BUTTON_GAP) / len(slots)
        return [
            at.as_button(
                node,
                at.MARGIN + column * pitch,
                bottom - at.BUTTON_HEIGHT - row * (at.BUTTON_HEIGHT + at.BUTTON_GAP),
                pitch - at.BUTTON_GAP,
            )
            for column, nodes in enumerate(slots)
            for row, node in enumerate(nodes)
        ]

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
        return {
            word: button(word, t(f"tricks.button.{word}")) for word in self.game.endings(self.view, self.me)
        }

    @cached_property
    def _calls(self) -> Offers:
        due = self.my_turn and self.view.phase != PLAY
        return Offers(self.game.calls(self.view, self.view.turn) if due else ())

    @property
    def _picked(self) -> tuple[str, ...]:
        return self.view.picked.get(()) if self.view.picked is not None else ()

    def trick_cards(self, places: Places, width: float = 1) -> Iterator[Card]:
        trick = self.view.trick
        names = self._played[len(self._played) - len(trick.cards) :]
        return self._laid(trick, names, places, width)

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
        """Boards beside the felt, for a game whose own felt has no room for the last trick."""
        return iter(())

    def _open_hands(self) -> Iterator[Card]:
        view = self.view
        cards = [
            (seat, card)
            for seat, hand in enumerate(view.hands)
            if seat != self.me and hand.faces.known and view.phase == PLAY
            for card in self.order.sorted(hand.cards)
        ]
        width = at.ADVICE_HEIGHT / 1.5
        pitch = min(width, (at.WIDTH - 2 * at.MARGIN) / max(len(cards), 1))
        for place, (seat, card) in enumerate(cards):
            x = round(at.WIDTH / 2 + (place - len(cards) / 2) * pitch, 3)
            label = t("tricks.laid", seat=t("tricks.open_hand", seat=seat), card=self.game.card_name(card))
            yield self.card(
                self.name(seat, card), card, x=x, y=at.ADVICE_TOP, w=width, h=at.ADVICE_HEIGHT, label=label
            )

    def _seat(self, seat: int) -> Seat:
        view = self.view
        if seat not in view.players:
            text = None if seat in view.gone else t("tricks.sits_out")
        elif view.trick.seats:
            text = self.taken(seat)
        else:
            text = t("tricks.forehand") if seat == view.players[0] else None
        return Seat(f"seat{seat}", seat=seat, score=self._totals[seat], text=text)

    def _own(self) -> Iterator[Panel]:
        game, view, me = self.game, self.view, self.me
        if me is None or me not in view.players or len(view.entries) == game.options.deals:
            return
        if game.hand_size or view.hands[me].size:
            yield Hand("hand", tuple(self._hand(me, self._picked if self._calls.patterns else None)))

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


@cached
def _in_hand(name: str, face: str, art: str) -> Card:
    return Card(name, face, art, token=face, origin="felt")


def _explanation(result: Result, number: int) -> Sheet:
    verdict = Row("result.verdict", (result.verdict, ""))
    rows = (Row(f"result.{place}", (line.words, line.figure)) for place, line in enumerate(result.lines))
    return Sheet("result", (verdict, *rows), title=t("tricks.result", number=number))
