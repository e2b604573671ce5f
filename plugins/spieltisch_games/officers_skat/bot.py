"""A player of officers' Skat: it weighs what lies open on both sides, and counts the rest."""

from spieltisch import Appraisal, Move, Sight
from spieltisch.kits.cards import rank_of
from spieltisch.kits.matadors import BASES, GRAND, NULL, ORDERS, Contract, null_card
from spieltisch.kits.tricks import TRUMP, Goal, Knowledge, Order, appraise_card, card_to_win, reconsider
from spieltisch_games.officers_skat.rules import Rules, State

WORTH_A_BID = 14
"""The lead in eyes from which a game is won twice as often as it is lost, as the list demands."""
TIMIDITY = 6
"""The further eyes that `easy` wants."""


def choose(game: Rules, sight: Sight[State]) -> str | Move:
    view, seat = sight.view, sight.seat
    if seat != view.turn:
        return ()
    if view.phase == "play":
        return _card(game, sight)
    mine, theirs = game.within_reach(view, seat), view.open_cards(view.after(seat))
    leads = {name: _lead(ORDERS[name], mine, theirs) - 4 * (name == GRAND) for name in BASES}
    best = max(leads, key=leads.__getitem__)
    if view.phase == "declare":
        return "declare", best
    spare = leads[best] - WORTH_A_BID - TIMIDITY * (sight.level == "easy")
    if game.options.scoring == "bidding_eyes":
        return view.auction.up_to(round(60 + spare), game.bids)
    # The unseen cards may cut any run of matadors short, but not one that is held.
    value = Contract(best).value(mine) if "CJ" in mine else 2 * BASES[best]
    return view.auction.up_to(value if spare >= 0 else 0, game.bids)


def _lead(order: Order, mine: tuple[str, ...], theirs: tuple[str, ...]) -> float:
    """By about how many eyes this seat should pass 60."""

    def worth(card: str) -> float:
        if order.suit[card] == TRUMP:
            return 11 - 0.4 * order.trumps.index(card)
        return {"A": 7, "T": 4, "K": 1}.get(rank_of(card), 0)

    average = sum(map(worth, order.suit)) / len(order.suit)
    return sum(worth(card) - average for card in mine) - sum(worth(card) - average for card in theirs)


def appraise(game: Rules, sight: Sight[State], played: Move) -> Appraisal | None:
    return appraise_card(knowledge(game, sight), sight, played) if sight.view.phase == "play" else None


def _card(game: Rules, sight: Sight[State]) -> str:
    known, declarer = knowledge(game, sight), sight.view.declarer
    assert declarer is not None
    if sight.view.kind == NULL:
        return reconsider(known, sight, null_card(known, declarer))
    return card_to_win(known, sight)


def knowledge(game: Rules, sight: Sight[State]) -> Knowledge:
    view = sight.view
    attack = {seat: float(seat == view.declarer) for seat in view.players}
    known = Knowledge(game, sight, attack, open_cards={seat: view.open_cards(seat) for seat in view.players})
    known.covering = [
        stack.top for row in view.stacks for stack in row if stack.top and stack.beneath is not None
    ]
    if view.kind == NULL:
        known.goal = Goal.of_tricks("none")
    elif game.options.scoring == "eyes":
        known.goal = Goal(lambda made: made - 60)
    elif game.options.scoring == "bidding_eyes":
        bid = view.auction.bid
        known.goal = Goal(lambda made: made - 60 if made >= bid else -60)
    return known
