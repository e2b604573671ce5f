"""A Skat player: it bids what its cards will bear, and leaves the play to the shared tactics."""

from spieltisch import Appraisal, Move, Sight
from spieltisch.kits.matadors import BASES, BIDS, NULL, null_card
from spieltisch.kits.tricks import TRUMP, appraise_card, can_foresee, card_to_duck, card_to_win, reconsider
from spieltisch_games.skat import appraisal, planning
from spieltisch_games.skat.inference import knowledge
from spieltisch_games.skat.rules import Rules, contracts
from spieltisch_games.skat.state import State

SURE = 2.0
"""The margin at which a hand needs no skat, and answers a Kontra."""


def choose(game: Rules, sight: Sight[State]) -> str | Move:
    view, seat = sight.view, sight.seat
    if seat != view.turn:
        return ()
    if view.phase != "play" and can_foresee(sight):
        return planning.call(game, sight)
    hand, bid, leads = view.hands[seat].cards, view.auction.bid, seat == view.players[0]
    match view.phase:
        case "bid":
            best = appraisal.suggestion(hand, leads=leads, timid=sight.level == "easy")
            return view.auction.up_to(_limit(best, hand) if best else 0, BIDS)
        case "take":
            plain = [contract for contract in contracts(bid, hand=True) if not contract.announced]
            chosen = max(plain, key=lambda contract: appraisal.appeal(contract, hand, (), bid, leads=leads))
            sure = appraisal.margin(chosen.game, hand, leads=leads) >= SURE and chosen.value(hand) >= bid
            return chosen.move if sure and chosen.game != NULL else "take"
        case "discard":
            open_to_it = list(contracts(bid, hand=False))
            return ("discard", *appraisal.best_discard(hand, open_to_it, bid, leads=leads))
        case "declare":
            return max(
                contracts(bid, hand=False),
                key=lambda contract: appraisal.appeal(contract, hand, view.skat.cards, bid, leads=leads),
            ).move
    return _doubling(sight) or _card(game, sight)


def _limit(best: appraisal.Prospect, hand: tuple[str, ...]) -> int:
    """A jack in the skat would cut a long run of missing matadors short, so it bids "without 2" at most."""
    if best.contract.game == NULL or "CJ" in hand:
        return best.value
    return min(best.value, 3 * BASES[best.contract.game])


def _doubling(sight: Sight[State]) -> str | None:
    view = sight.view
    if view.contract is None or view.contract.game == NULL:
        return None
    cards = view.held(sight.seat)
    if ("re",) in sight.moves:
        return "re" if appraisal.margin(view.contract.game, cards, leads=False) >= SURE else None
    order = view.contract.order
    long = len(order.among(cards, TRUMP)) >= len(order.trumps) * 0.45
    strong = appraisal.margin(view.contract.game, cards, leads=False) > -1
    return "kontra" if ("kontra",) in sight.moves and long and strong else None


def _card(game: Rules, sight: Sight[State]) -> str:
    view, known = sight.view, knowledge(game, sight)
    if view.contract is None or view.declarer is None:
        return card_to_duck(known)
    if view.contract.game == NULL:
        return reconsider(known, sight, null_card(known, view.declarer))
    return card_to_win(known, sight)


def appraise(game: Rules, sight: Sight[State], played: Move) -> Appraisal | None:
    return appraise_card(knowledge(game, sight), sight, played) if sight.view.contract else None
