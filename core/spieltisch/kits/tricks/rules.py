"""What all trick-taking games do alike: deal in rotation, follow suit, take tricks and keep the list."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, repeat
from typing import Annotated, ClassVar, Final, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from spieltisch.api.context import Context
from spieltisch.api.game import Game
from spieltisch.api.moves import Move, Offer, Offers, tokens
from spieltisch.api.options import Options
from spieltisch.api.outcome import Outcome
from spieltisch.api.secret import EVERYONE, Secret
from spieltisch.api.text import Text, t
from spieltisch.kits.cards import CardIds, Cards, rank_of, suit_of
from spieltisch.kits.tricks.deal import PLAY, SCORED, Deal, Entry, Result, Trick
from spieltisch.kits.tricks.order import TRUMP, Order, of_rank
from spieltisch.kits.tuples import put, without
from spieltisch.kits.turns import seats_after

TRICK_SECONDS = 1.2
RESULT_SECONDS = 2.0
LINE_SECONDS = 0.9
LONGEST_RESULT_SECONDS = 9.0

NO: Final = "no"
SUGGEST: Final = "suggest"

DealCount = Annotated[int, Meta(ge=1, le=48)]


class Deals(Options, frozen=True):
    deals: DealCount = 8


D = TypeVar("D", bound=Deal)
DealsT = TypeVar("DealsT", bound=Deals)


class TrickGame(Game[D, DealsT]):
    """A list of deals. The least number of seats play each of them; a further seat deals and sits out."""

    category = "tricks"
    revision = 1
    pack: ClassVar[tuple[str, ...]]
    hand_size: ClassVar[int]
    card_art: ClassVar[str] = "french"
    """The `deck` of the scene's cards, which also names the cards and suits."""
    announcements: ClassVar[tuple[str, ...]] = ()
    """The words that may be said out of turn. `why_not_call` says why one comes too early or too late."""
    words_last: ClassVar[bool] = False
    """What is said during play stands for the rest of the deal, and not just of the trick."""

    # What each game gives.

    @abstractmethod
    def open_deal(self, deal: Deal, rest: Cards, ctx: Context) -> D:
        """The game's own state for hands that were just dealt. `rest` is what is left of the pack."""

    @abstractmethod
    def order(self, view: D) -> Order:
        """The ranking under the contract, or the usual one while there is none."""

    @abstractmethod
    def calls(self, view: D, seat: int) -> Iterable[Offer]:
        """The moves before the first card."""

    @abstractmethod
    def call(self, state: D, seat: int, move: Move, ctx: Context) -> D:
        """The state after any move but a card."""

    @abstractmethod
    def reckon(self, state: D) -> Result:
        """What the played deal is worth, and why."""

    # What a game may change.

    def within_reach(self, view: D, seat: int) -> Sequence[str]:
        """The cards from which the seat plays."""
        return view.hands[seat].cards

    def give_up(self, state: D, seat: int, card: str, ctx: Context) -> D:
        """The state in which the seat no longer has the card."""
        return replace(state, hands=put(state.hands, seat, state.hands[seat].minus(card)))

    def duty(self, view: D, seat: int, card: str) -> Text | None:
        """A reason, beyond following suit, why the card cannot be played."""
        return None

    def after_trick(self, state: D, ctx: Context) -> D:
        return state

    def is_decided(self, state: D) -> bool:
        """Whether the deal ends with the last trick although cards are left."""
        return False

    def turned_up(self, state: D, ctx: Context) -> D:
        """Only for `reckon`: the state with those cards open to all that the result will name."""
        return state

    def reckoner(self, view: D) -> int:
        """Between peers: the seat whose view is enough to `reckon` a deal that ends with cards in hand."""
        return view.turn

    def why_not_call(self, view: D, seat: int, move: Move) -> Text | None:
        """The reason against any move but a card. The tokens come in lower case."""
        return None

    def timeout_call(self, view: D, seat: int) -> str | Move | None:
        """The timeout move before play. In play it is the lowest card."""
        return None

    def to_pick(self, view: D) -> int:
        """How many cards the seat on turn has to put away now."""
        return 0

    def to_confirm(self, view: D, seat: int) -> Iterable[str]:
        """Offered moves of one word that a single click must not make."""
        return ()

    # Dealing and the list.

    def setup(self, ctx: Context) -> D:
        return self._deal(-1, None, ctx)

    def _deal(self, dealer: int, last: D | None, ctx: Context) -> D:
        entries, result, gone = (last.entries, last.result, last.gone) if last else ((), None, ())
        players = tuple(seats_after(dealer, self.seat_count, gone)[: self.seats[0]])
        hands, rest = [Cards.of((), seat) for seat in range(self.seat_count)], Cards.shuffled(self.pack, ctx)
        for seat in players:
            cards, rest = rest.take(self.hand_size)
            hands[seat] = Cards.of(cards, seat)
        ctx.say("tricks.dealt", number=len(entries) + 1, seat=players[0])
        deal = Deal(
            players=players,
            hands=tuple(hands),
            turn=players[0],
            phase="",
            entries=entries,
            result=result,
            gone=gone,
        )
        return self.open_deal(deal, rest, ctx)

    def pass_in(self, state: D, ctx: Context, carry: tuple[int, ...] = ()) -> D:
        """Nobody plays, and the deal counts."""
        entry = Entry(t("tricks.passed_in"), {}, carry)
        return self.end_deal(state, Result(entry, t("tricks.nobody_plays")), ctx)

    def end_deal(self, state: D, result: Result, ctx: Context) -> D:
        """The deal ends with this result, and the next one is dealt."""
        state = replace(state, phase=SCORED, result=result, entries=(*state.entries, result.entry))
        ctx.say("tricks.verdict", verdict=result.verdict)
        for explained in result.lines:
            key = "tricks.line" if explained.figure else "tricks.verdict"
            ctx.say(key, verdict=explained.words, figure=explained.figure)
        if len(state.entries) == self.options.deals:
            return state
        ctx.show(state, min(RESULT_SECONDS + LINE_SECONDS * len(result.lines), LONGEST_RESULT_SECONDS))
        return self._deal(state.players[0], state, ctx)

    def totals(self, view: D) -> list[int]:
        points = [entry.points for entry in view.entries]
        return [sum(map(dict.get, points, repeat(seat), repeat(0))) for seat in range(self.seat_count)]

    def outcome(self, state: D) -> Outcome | None:
        return self.standing(state) if len(state.entries) == self.options.deals else None

    def standing(self, state: D) -> Outcome:
        return Outcome.by_scores(self.totals(state), gone=state.gone)

    def leave(self, state: D, seat: int, ctx: Context) -> D | None:
        """A table with a seat to spare goes on. A deal in which the leaver held cards is dealt again."""
        if self.seat_count - len(state.gone) <= self.seats[0]:
            return None
        state = replace(state, gone=(*state.gone, seat))
        return self._deal(state.players[0] - 1, state, ctx) if seat in state.players else state

    # Moves.

    def moves(self, view: D, seat: int) -> Iterable[Offer]:
        return self.playable(view, seat) if view.phase == PLAY else self.calls(view, seat)

    def playable(self, view: D, seat: int) -> list[str]:
        order = self.order(view)
        cards = order.following(self.within_reach(view, seat), view.trick.cards)
        return [card for card in order.sorted(set(cards)) if self.duty(view, seat, card) is None]

    def timeout_move(self, view: D, seat: int) -> str | Move | None:
        if view.phase == PLAY:
            return self.order(view).lowest(self.playable(view, seat))
        return self.timeout_call(view, seat)

    def why_not(self, view: D, seat: int, move: Move) -> Text | None:
        card = " ".join(move).upper()
        if card not in self.pack:
            return self.why_not_call(view, seat, tuple(token.lower() for token in move))
        if view.turn != seat:
            return t("error.not_your_turn")
        if view.phase != PLAY:
            return t("tricks.refusal.too_early")
        order, hand = self.order(view), self.within_reach(view, seat)
        if card not in hand:
            return t("tricks.refusal.not_held")
        if card in order.following(hand, view.trick.cards):
            return self.duty(view, seat, card)
        led = order.suit[view.trick.cards[0]]
        if led == TRUMP:
            return t("tricks.refusal.trump")
        return t("tricks.refusal.follow", suit=self.suit_name(led))

    def why_wait(self, view: D, seat: int, move: Move) -> Text | None:
        return self.why_not(view, seat, move) if move[0].lower() in self.announcements else None

    def suit_name(self, suit: str) -> Text:
        return t(f"{'suit' if self.card_art == 'french' else self.card_art + '_suit'}.{suit}")

    def card_name(self, card: str) -> Text:
        return t(f"{'card' if self.card_art == 'french' else self.card_art}.{card}")

    def trump_names(self, order: Order) -> list[Text]:
        """From the top, as one would say them: the ten of hearts, queens, jacks, diamonds."""

        def family(card: str) -> str:
            return rank_of(card) if set(of_rank(rank_of(card))) <= set(order.trumps) else suit_of(card)

        names = []
        for key, (first, *others) in groupby(order.trumps, family):
            if key == rank_of(first):
                names.append(t(f"tricks.{self.card_art}_rank.{key}"))
            else:
                names.append(self.suit_name(key) if others else self.card_name(first))
        return names

    def apply(self, state: D, seat: int, move: Move, ctx: Context) -> D:
        if state.phase == PLAY and move[0] in self.pack:
            return self._play(state, seat, move[0], ctx)
        return self.call(state, seat, move, ctx)

    def speak(self, state: D, seat: int, words: Text, ctx: Context) -> D:
        """The seat says something for all to hear."""
        ctx.say("tricks.said", seat=seat, words=words)
        return replace(state, said={**state.said, seat: words})

    def lay_open(self, state: D, seat: int) -> D:
        """All see the seat's hand. It is sorted first, or its order would tell which cards came last."""
        hand = state.hands[seat].reworked(sorted) if self.revision else state.hands[seat]
        return replace(state, hands=put(state.hands, seat, hand.shown_to(EVERYONE)))

    def lead(self, state: D, seat: int) -> D:
        """Play begins, or goes on, with this seat's lead."""
        return replace(state, phase=PLAY, turn=seat, trick=Trick(state.starting_with(seat)), said={})

    def _play(self, state: D, seat: int, card: str, ctx: Context, seconds: float = TRICK_SECONDS) -> D:
        ctx.say("tricks.played", seat=seat, card=self.card_name(card))
        state = self.give_up(state, seat, card, ctx)
        trick = replace(state.trick, cards=(*state.trick.cards, card))
        if len(trick.cards) < len(trick.seats):
            return replace(state, trick=trick, turn=trick.seats[len(trick.cards)])
        winner = trick.seats[self.order(state).best(trick.cards)]
        trick = replace(trick, winner=winner)
        ctx.say("tricks.taken", seat=winner)
        ctx.show(replace(state, trick=trick), seconds)
        taken = self.lead(replace(state, tricks=(*state.tricks, trick)), winner)
        state = self.after_trick(replace(taken, said=state.said) if self.words_last else taken, ctx)
        if self.within_reach(state, winner) and not self.is_decided(state):
            return state
        return self.end_deal(state, self.reckoned(state, self.reckon, ctx), ctx)

    def reckoned(self, state: D, reckon: Callable[[D], Result], ctx: Context) -> Result:
        """`reckon(state)`, without opening any hand between peers."""
        return ctx.ask(self.reckoner(state), reckon, self.turned_up(state, ctx))

    # Notes forgive a slip of the finger. Cards to put away are first picked in private. And a client asks
    # before it sends a move that could go on, so a move to confirm gets the note "no" as its sequel.

    def notes(self, view: D, seat: int) -> Iterable[Offer]:
        notes: list[Move] = [(word, NO) for word in self.to_confirm(view, seat)]
        if view.turn == seat and self.to_pick(view):
            notes += [("pick", name) for name in map(CardIds(), view.hands[seat].cards)]
            notes += [(pattern.example[0], SUGGEST) for pattern in Offers(self.calls(view, seat)).patterns]
        return notes

    def apply_note(self, state: D, seat: int, move: Move, ctx: Context) -> D:
        if move[1] == NO:
            return state
        assert state.picked is not None
        if move[1] == SUGGEST:
            suggested = self.timeout_call(state, seat) or Offers(self.calls(state, seat)).listed()[0]
            picked = tuple(map(CardIds(), tokens(suggested)[1:]))
        elif move[1] in state.picked.value:
            picked = without(state.picked.value, move[1:])
        else:
            picked = (*state.picked.value, move[1])[-self.to_pick(state) :]
        return replace(state, picked=state.picked.holding(picked))

    def ask_to_pick(self, state: D, seat: int, phase: str) -> D:
        return replace(state, phase=phase, turn=seat, picked=Secret((), seat, private=True))

    def put_away(self, state: D, seat: int, move: Move, ctx: Context) -> D:
        """The seat's hand without the cards that the move names after its first token."""
        ctx.log_as(move[0], *(Secret(card, seat) for card in move[1:]))
        return replace(state, hands=put(state.hands, seat, state.hands[seat].minus(*move[1:])), picked=None)
