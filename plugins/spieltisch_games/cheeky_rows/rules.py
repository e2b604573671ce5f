"""The rules of Cheeky Rows."""

import re
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from spieltisch import Context, Game, Move, Options, Outcome, Text, t
from spieltisch.kits.cards import Cards
from spieltisch.kits.numbered import number_of, numbered, spoken
from spieltisch.kits.sorting import Sorting
from spieltisch.kits.tuples import put
from spieltisch.kits.turns import next_seat, seats_after
from spieltisch_games.cheeky_rows.spread import COLUMNS, Place, against, makes_row, places_for, swept

DECK = numbered(COLUMNS, 3)
HAND, GIFTS = 5, 2
SORTING = Sorting("number", "colour")


class State(Struct, frozen=True):
    hands: tuple[Cards, ...]
    piles: tuple[Cards, ...]
    table: tuple[tuple[str, int], ...] = ()
    """Each card with its row, in the order in which they were laid."""
    out: int = 0
    """How many cards have left the game."""
    turn: int = 0
    laid: int = 0
    """In this turn."""
    bonus: int = 0
    """The cards that may be drawn before the next one is laid."""
    gifts: int = 0
    """The cards that may still be given away."""
    last: tuple[int, Place] | None = None
    gone: tuple[int, ...] = ()

    @property
    def spread(self) -> dict[Place, str]:
        return {(number_of(card), row): card for card, row in self.table}

    def left(self, seat: int) -> int:
        return self.hands[seat].size + self.piles[seat].size


def name_of(place: Place) -> str:
    return f"{place[0]}:{place[1]}"


def place_of(name: str) -> Place | None:
    found = re.fullmatch(r"([1-8]):([1-9][0-9]?)", name)
    return (int(found[1]), int(found[2])) if found else None


class Rules(Game[State, Options]):
    def setup(self, ctx: Context) -> State:
        shares, _ = Cards.shuffled(DECK, ctx).deal([len(DECK) // self.seat_count] * self.seat_count)
        hands = tuple(SORTING.sort(share.holding(share.cards[:HAND])) for share in shares)
        return State(hands, tuple(Cards.of(share.cards[HAND:]) for share in shares))

    def moves(self, view: State, seat: int) -> list[Move]:
        if view.gifts:
            others = seats_after(seat, self.seat_count, (seat, *view.gone))
            return [*(("give", str(other + 1)) for other in others), ("done",)]
        spread, cards = view.spread, dict.fromkeys(view.hands[seat].cards)
        lays: list[Move] = [(card, name_of(place)) for card in cards for place in places_for(spread, card)]
        if view.laid:
            return [*lays, *[("draw",)] * bool(view.bonus), ("done",)]
        return lays or [(card, "discard") for card in cards]

    def why_not(self, view: State, seat: int, move: Move) -> Text | None:
        card, target = move[0].upper(), move[-1].lower()
        if view.gifts:
            return t("refusal.gift")
        if target in ("done", "discard"):
            if view.laid or not any(places_for(view.spread, held) for held in view.hands[seat].cards):
                return t("refusal.no_discard" if view.laid else "refusal.must_discard")
            return t("refusal.must_lay")
        if target == "draw":
            return t("refusal.no_bonus")
        if card not in view.hands[seat].cards:
            return t("refusal.not_held" if card in DECK else "refusal.card_first")
        place = place_of(target) if len(move) == 2 else None
        reason = against(view.spread, card, place) if place else "no_place"
        return t(f"refusal.{reason}", number=number_of(card))

    def apply(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        match move:
            case ("done",):
                return self._end_turn(state) if state.gifts else self._stop(state, ctx)
            case ("draw",):
                ctx.say("drew", seat=seat)
                return replace(_draw(state, 1), bonus=min(state.bonus, state.piles[seat].size) - 1)
            case ("give", number):
                return self._give(state, int(number) - 1, ctx)
        card, place = move[0], place_of(move[1])
        state = replace(state, hands=put(state.hands, seat, state.hands[seat].minus(card)))
        if place:
            return self._lay(state, card, place, ctx)
        ctx.say("discarded", seat=seat, card=spoken(card))
        return self._end_turn(replace(state, out=state.out + 1))

    def _lay(self, state: State, card: str, place: Place, ctx: Context) -> State:
        seat = state.turn
        ctx.say("laid", seat=seat, card=spoken(card), row=place[1])
        state = replace(
            state, table=(*state.table, (card, place[1])), laid=state.laid + 1, last=(seat, place)
        )
        spread = state.spread
        row, cleared = makes_row(spread, place), swept(spread, place[0])
        if row:
            ctx.say("row", seat=seat)
        if cleared:
            ctx.say("swept", number=place[0], count=len(cleared))
            ctx.show(state, 1)
            table = tuple((card, place[1]) for place, card in spread.items() if place not in cleared)
            state = replace(state, table=table, out=state.out + len(cleared))
        state = replace(state, bonus=min(row + bool(cleared), state.piles[seat].size))
        return state if state.hands[seat].size or state.bonus else self._stop(state, ctx)

    def _stop(self, state: State, ctx: Context) -> State:
        pile = state.piles[state.turn].size
        if state.hands[state.turn].size or state.laid < HAND or not pile:
            return self._end_turn(state)
        ctx.say("cheeky", seat=state.turn)
        return replace(state, bonus=0, gifts=min(GIFTS, pile))

    def _give(self, state: State, other: int, ctx: Context) -> State:
        ctx.say("gave", seat=state.turn, other=other)
        gift, pile = state.piles[state.turn].take(1)
        piles = put(put(state.piles, state.turn, pile), other, state.piles[other].plus(*gift))
        state = replace(state, piles=piles, gifts=state.gifts - 1)
        return state if state.gifts else self._end_turn(state)

    def _end_turn(self, state: State) -> State:
        state = _draw(state, HAND - min(HAND, state.hands[state.turn].size))
        return replace(
            state, turn=next_seat(state.turn, self.seat_count, state.gone), laid=0, bonus=0, gifts=0
        )

    def notes(self, view: State, seat: int) -> Iterable[Move]:
        return SORTING.notes

    def apply_note(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        return replace(state, hands=put(state.hands, seat, SORTING.sort(state.hands[seat], move[1])))

    def outcome(self, state: State) -> Outcome | None:
        return None if all(map(state.left, range(self.seat_count))) else self.standing(state)

    def standing(self, state: State) -> Outcome:
        left = tuple(map(state.left, range(self.seat_count)))
        return Outcome.by_scores(left, lowest=True, gone=state.gone)

    def leave(self, state: State, seat: int, ctx: Context) -> State | None:
        if self.seat_count - len(state.gone) <= 2:
            return None
        state = replace(state, gone=(*state.gone, seat))
        return self._end_turn(state) if state.turn == seat else state


def _draw(state: State, count: int) -> State:
    seat = state.turn
    cards, pile = state.piles[seat].take(count)
    hand = SORTING.add(state.hands[seat], cards)
    return replace(state, hands=put(state.hands, seat, hand), piles=put(state.piles, seat, pile))
