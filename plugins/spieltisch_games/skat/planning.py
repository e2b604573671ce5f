"""How `strong` bids, discards and declares: rules of thumb propose, and the solver plays each plan out."""

from collections.abc import Sequence
from itertools import combinations
from math import inf
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from spieltisch import Move, Sight
from spieltisch.kits.cards import Cards
from spieltisch.kits.matadors import BIDS, NULL, Auction, Contract
from spieltisch.kits.tricks import TRUMP, eyes, foresee, imagine
from spieltisch.kits.tuples import put, without
from spieltisch_games.skat import appraisal
from spieltisch_games.skat.inference import knowledge
from spieltisch_games.skat.rules import Rules, contracts
from spieltisch_games.skat.state import State

ROUNDS = 3
"""Before a bid, each unseen card is tried in so many skats, unless the case is clear sooner."""
CLEAR = 45
"""The points to expect, won or lost, from which it is clear."""
DISCARDS = 7
"""How many are tried for each contract."""
HOPELESS = -1.0
"""The margin below which a game is not tried."""
EDGE, CARE = 7, 2
"""See `Goal.with_edge`. The second is what a careful discard adds to a plain one."""
DOUBT = 5
"""The points by which a hand game must beat taking the skat, which is the harder to judge."""
WORTH_A_BID = 5
"""What a game must promise, since a defender scores too."""


class Plan(NamedTuple):
    contract: Contract
    kept: tuple[str, ...]
    skat: tuple[str, ...] = ()


def call(game: Rules, sight: Sight[State]) -> str | Move:
    view = sight.view
    auction, hand = view.auction, view.hands[sight.seat].cards
    if view.phase == "bid":
        bid = auction.bid if auction.answer_due else next((b for b in BIDS if b > auction.bid), auction.bid)
        planner = _Planner(game, sight, bid)
        sound = planner.with_skat(1) > WORTH_A_BID or planner.from_hand()[0] > WORTH_A_BID
        return auction.up_to(bid * sound, BIDS)
    planner = _Planner(game, sight, auction.bid)
    if view.phase == "take":
        points, move = planner.from_hand()
        return move if points > planner.with_skat(2) + DOUBT else "take"
    if view.phase == "discard":
        return ("discard", *planner.best(planner.discards(hand)).skat)
    plans = [Plan(contract, hand, view.skat.cards) for contract in contracts(auction.bid, hand=False)]
    return planner.best(sorted(plans, key=planner.appeal)[-3:]).contract.move


class _Planner:
    """Weighs plans for a seat that has won the bidding at this bid."""

    def __init__(self, game: Rules, sight: Sight[State], bid: int) -> None:
        self.game, self.sight, self.bid = game, sight, bid
        self.hand = sight.view.hands[sight.seat].cards
        self.leads = sight.seat == sight.view.players[0]

    def appeal(self, plan: Plan) -> float:
        return appraisal.appeal(*plan, self.bid, leads=self.leads)

    def points(self, plan: Plan, effort: float, draw: int = 0, edge: int = EDGE) -> float:
        """Defenders who see all hands beat nearly every null, so its rule of thumb is the better judge."""
        if plan.contract.game == NULL:
            return self.appeal(plan)
        view, seat = self.sight.view, self.sight.seat
        declared = replace(
            view,
            auction=Auction((seat,), self.bid),
            contract=plan.contract,
            hands=put(view.hands, seat, view.hands[seat].holding(plan.kept)),
            skat=Cards.of(plan.skat, seat) if plan.skat else view.skat,
        )
        sight = imagine(self.sight, self.game.lead(declared, view.players[0]), draw)
        known = knowledge(self.game, sight)
        ahead = foresee(known, sight, effort=effort)
        return ahead.points(goal=known.goal.with_edge(edge)) if ahead else self.appeal(plan)

    def best(self, plans: Sequence[Plan]) -> Plan:
        """After a short look at all, a longer one at the best."""
        if len(plans) > 4:
            plans = sorted(plans, key=lambda plan: self.points(plan, 0.15))[-4:]
        return max(plans, key=lambda plan: self.points(plan, 0.6, 1))

    def from_hand(self) -> tuple[float, Move]:
        """The best game without the skat, if the cards can bear one."""
        plain = (contract for contract in contracts(self.bid, hand=True) if contract.announced is None)
        sound = (each for each in plain if appraisal.margin(each.game, self.hand, leads=self.leads) >= 0.5)
        return max(
            ((self.points(Plan(each, self.hand), 0.4), each.move) for each in sound), default=(-inf, ())
        )

    def with_skat(self, tries: int) -> float:
        """The points to expect from taking it. With each skat, so many contracts are played out."""
        prospects = appraisal.prospects(self.hand, leads=self.leads)
        games = [prospect.contract.game for prospect in prospects if prospect.margin > HOPELESS]
        hopeful = [contract for contract in contracts(self.bid, hand=False) if contract.game in games]
        if not hopeful:
            return -inf
        unseen = list(without(self.game.pack, self.hand))
        rng = imagine(self.sight, self.sight.view).rng
        points: list[float] = []
        for _ in range(ROUNDS):
            rng.shuffle(unseen)
            for skat in zip(unseen[::2], unseen[1::2], strict=True):
                plans = sorted((_plain_discard(game, self.hand + skat) for game in hopeful), key=self.appeal)
                points.append(
                    max(self.points(plan, 0.025, len(points), EDGE + CARE) for plan in plans[-tries:])
                )
            if tries == 1 and abs(fmean(points)) > CLEAR:
                break
        return fmean(points)

    def discards(self, cards: tuple[str, ...]) -> list[Plan]:
        """The likeliest for each of the three likeliest contracts."""
        offered = (_plain_discard(contract, cards) for contract in contracts(self.bid, hand=False))
        plans: list[Plan] = []
        for contract, *_ in sorted(offered, key=self.appeal)[-3:]:
            spare = [card for card in cards if card not in contract.order.trumps[:4]]
            each = (Plan(contract, without(cards, skat), skat) for skat in combinations(spare, 2))
            plans += sorted(each, key=self.appeal)[-DISCARDS:]
        return plans


def _plain_discard(contract: Contract, cards: tuple[str, ...]) -> Plan:
    """From short suits without an ace, the fat cards first. For a null, from high and short suits."""
    order = contract.order

    def use(card: str) -> float:
        suit = order.among(cards, order.suit[card])
        if contract.game == NULL:
            return 2 * sum(order.beats(card, other) for other in suit) - order.power[card]
        if order.suit[card] == TRUMP or card[1] == "A":
            return 20 + order.power[card]
        guarded = card[0] + "A" in suit
        return len(suit) + (1.5 + eyes([card]) / 2 if guarded else -eyes([card]) / 8)

    skat = tuple(sorted(cards, key=use)[:2])
    return Plan(contract, without(cards, skat), skat)
