"""What a Skat bot knows during play: the cards, what the bidding tells, and what is at stake."""

from spieltisch import Sight
from spieltisch.kits.cards import SUIT_NAMES, deck
from spieltisch.kits.matadors import BASES, BIDS, NULL, ORDERS, Contract
from spieltisch.kits.tricks import Clue, Goal, Knowledge, of_rank
from spieltisch_games.skat.rules import Rules
from spieltisch_games.skat.scoring import BONUS, DEFENDERS_BONUS
from spieltisch_games.skat.state import State

DECLARER, HAND_PLAYER, NO_BIDDER = 1.5, 2.3, 1.0
"""The strength of their hands, in standard deviations above the mean."""
_LOW = {card: (3.5 - ORDERS[NULL].power[card]) / 4 for card in deck()}


def knowledge(game: Rules, sight: Sight[State]) -> Knowledge:
    view = sight.view
    attack = {seat: float(seat == view.declarer) for seat in view.players}
    known = Knowledge(game, sight, attack, aside=view.skat.faces.get(()))
    if view.contract and view.declarer is not None:
        known.goal = _goal(view, view.contract, view.declarer)
        known.clues = _clues(view, view.contract, view.declarer)
    return known


def _goal(view: State, contract: Contract, declarer: int) -> Goal:
    """A defender cannot count the matadors, and trusts that the game is worth its bid."""
    if contract.game == NULL or contract.promises("schwarz"):
        return Goal.of_tricks("none" if contract.game == NULL else "all")
    base, bid = BASES[contract.game], view.auction.bid
    covering, needed = contract.covering(bid), 90 if contract.promises("schneider") else 61
    plain = max(covering, 2 * base)
    if view.hands[declarer].faces.known:
        plain = contract.value(view.held(declarer) + view.skat.faces.get(()))

    def points(made: int) -> float:
        value = plain + base * (not 30 < made < 90)
        if made >= needed and value >= bid:
            return value + BONUS
        return -2 * max(value, covering) - BONUS - DEFENDERS_BONUS[3]

    return Goal(points)


def _clues(view: State, contract: Contract, declarer: int) -> list[Clue]:
    if contract.game == NULL:
        return [Clue(declarer, _LOW, 1.0)]
    clues = [Clue.strong(declarer, contract.order, 10, HAND_PLAYER if contract.hand else DECLARER)]
    if not contract.hand:
        clues += [Clue.lacks(None, contract.order.trumps, 2.0), Clue.lacks(None, of_rank("A"), 1.3)]
    if view.auction.bid == BIDS[0]:
        defenders = (seat for seat in view.players if seat != declarer)
        clues += [
            Clue.weak(seat, ORDERS[suit], 10, NO_BIDDER) for seat in defenders for suit in SUIT_NAMES.values()
        ]
    return clues
