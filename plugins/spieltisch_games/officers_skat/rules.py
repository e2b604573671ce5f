"""The rules of officers' Skat."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from spieltisch import Context, Move, Secret, Text, t
from spieltisch.kits.cards import Cards, deck
from spieltisch.kits.matadors import BASES, BIDS, GRAND, NULL, ORDERS, Auction, Contract, reckon
from spieltisch.kits.tricks import Deal, DealCount, Deals, EarlyEndGame, Entry, Order, Result, line, signed
from spieltisch.kits.tuples import put

ROW = 4
EYE_BIDS = tuple(range(61, 121))


class HouseRules(Deals, frozen=True):
    deals: DealCount = 6
    scoring: Literal["value", "eyes", "bidding", "bidding_eyes"] = "value"
    harlekin: bool = False


class Stack(Struct, frozen=True):
    top: str | None
    beneath: Secret[str] | None = None


class State(Deal, frozen=True, kw_only=True):
    """The phases before play are `bid` and `declare`. The hands are empty except in Harlekin."""

    stacks: tuple[tuple[Stack, ...], ...]
    stock: Cards
    """The second half of the pack, until the game is named."""
    auction: Auction
    declarer: int | None = None
    contract: Contract | None = None

    @property
    def kind(self) -> str | None:
        return self.contract.game if self.contract else None

    def open_cards(self, seat: int) -> tuple[str, ...]:
        return tuple(stack.top for stack in self.stacks[seat] if stack.top)

    def cards_of(self, seat: int) -> tuple[str, ...]:
        """All that the viewer knows to be the seat's, played or not."""
        beneath = (stack.beneath.get() for stack in self.stacks[seat] if stack.beneath is not None)
        return (*self.held(seat), *self.open_cards(seat), *filter(None, beneath))


class Rules(EarlyEndGame[State, HouseRules]):
    pack = deck()
    hand_size = 0
    trick_count = 16

    @property
    def bids(self) -> Sequence[int]:
        return {"bidding": BIDS, "bidding_eyes": EYE_BIDS}.get(self.options.scoring, ())

    def open_deal(self, deal: Deal, rest: Cards, ctx: Context) -> State:
        state = self._lay_row(
            State(**asdict(deal), stacks=((), ()), stock=rest, auction=Auction(deal.players))
        )
        if self.bids:
            return replace(state, phase="bid", turn=deal.players[1])
        return replace(state, phase="declare", declarer=deal.players[0])

    def _lay_row(self, state: State) -> State:
        """For each player four covered cards, or four for the hand, and then four open ones."""
        hands, stacks, stock = state.hands, state.stacks, state.stock
        for seat in state.players:
            hidden, stock = stock.take(ROW)
            tops, stock = stock.take(ROW)
            if self.options.harlekin:
                hands = put(hands, seat, hands[seat].plus(*hidden))
                row = [Stack(top) for top in tops]
            else:
                row = [Stack(top, Secret(card)) for top, card in zip(tops, hidden, strict=True)]
            stacks = put(stacks, seat, (*stacks[seat], *row))
        return replace(state, hands=hands, stacks=stacks, stock=stock)

    def order(self, view: State) -> Order:
        return view.contract.order if view.contract else ORDERS[GRAND]

    # Naming the game.

    def calls(self, view: State, seat: int) -> list[Move]:
        if view.phase == "bid":
            return view.auction.moves(self.bids)
        null = self.options.scoring == "bidding" and view.auction.bid <= Contract(NULL).value(())
        return [("declare", game) for game in (*BASES, *([NULL] if null else []))]

    def why_not_call(self, view: State, seat: int, move: Move) -> Text | None:
        if view.phase == "bid":
            return view.auction.why_not(move, self.bids)
        if view.phase != "declare" or move != ("declare", NULL):
            return None
        if self.options.scoring != "bidding":
            return t("refusal.no_null")
        return t("matadors.refusal.null", value=Contract(NULL).value(()), bid=view.auction.bid)

    def call(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        if move[0] == "declare":
            contract = Contract.read(move)
            ctx.say("declared", seat=seat, contract=contract.words)
            return self.lead(self._lay_row(replace(state, contract=contract)), state.players[0])
        auction = state.auction.after(move)
        state = replace(self.speak(state, seat, state.auction.spoken(move), ctx), auction=auction)
        if auction.turn is not None:
            return replace(state, turn=auction.turn)
        if auction.winner is None and self.options.scoring == "bidding":
            return self.pass_in(state, ctx)
        declarer = state.players[0] if auction.winner is None else auction.winner
        return replace(state, phase="declare", turn=declarer, declarer=declarer)

    # Play.

    def within_reach(self, view: State, seat: int) -> tuple[str, ...]:
        return view.hands[seat].cards + view.open_cards(seat)

    def give_up(self, state: State, seat: int, card: str, ctx: Context) -> State:
        for place, stack in enumerate(state.stacks[seat]):
            if stack.top == card:
                turned = None if stack.beneath is None else stack.beneath.value
                if turned:
                    ctx.say("turned", seat=seat, card=turned)
                return replace(
                    state, stacks=put(state.stacks, seat, put(state.stacks[seat], place, Stack(turned)))
                )
        return super().give_up(state, seat, card, ctx)

    def is_decided(self, state: State) -> bool:
        return state.kind == NULL and state.tricks[-1].winner == state.declarer

    def timeout_call(self, view: State, seat: int) -> str | Move:
        if view.phase == "declare":
            cards = self.within_reach(view, seat)
            return "declare", max(BASES, key=lambda game: sum(card in ORDERS[game].trumps for card in cards))
        return "pass"

    # The four ways of scoring.

    def reckon(self, state: State) -> Result:
        contract, seat = state.contract, state.declarer
        assert contract is not None and seat is not None
        if self.options.scoring in ("eyes", "bidding_eyes"):
            return _by_eyes(state, seat, contract)
        tricks = len(state.taken([seat]))
        played = reckon(
            contract,
            seat,
            state.cards_of(seat),
            eyes=state.eyes_of([seat]),
            tricks=tricks,
            conceded=len(state.tricks) - tricks,
            bid=state.auction.bid,
        )
        score = played.value if played.won else -2 * played.value
        doubled = () if played.won else (line("matadors.lost_double", signed(score)),)
        entry = Entry(t("list.valued", game=contract.game, value=played.value), {seat: score})
        return Result(entry, played.verdict, played.lines + doubled)


def _by_eyes(state: State, seat: int, contract: Contract) -> Result:
    other, made, bid = state.after(seat), state.eyes_of([seat]), state.auction.bid
    points = {seat: made, other: 120 - made}
    lines = [line("line.eyes", taken, seat=player) for player, taken in points.items()]
    if made < bid:
        points = {seat: 0, other: 120}
        lines.append(line("line.missed", 120, bid=bid, seat=other))
    elif bid:
        lines.append(line("line.made", bid=bid))
    verdict = t(
        f"matadors.verdict.{'won' if made >= max(bid, 61) else 'lost'}",
        seat=seat,
        eyes=made,
        others=120 - made,
    )
    return Result(Entry(t(f"matadors.game.{contract.game}"), points), verdict, tuple(lines))
