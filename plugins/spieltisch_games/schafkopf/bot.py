"""A Schafkopf player: it plays what its trumps will bear, and leaves the cards to the shared tactics."""

from collections.abc import Sequence

from spieltisch import Move, Sight
from spieltisch.kits.cards import SUITS, rank_of
from spieltisch.kits.tricks import TRUMP, Hands, Knowledge, Order, card_to_win
from spieltisch_games.schafkopf.contracts import BIDS, FARBWENZ, PARTNER, SOLO, WENZ, Contract, contracts
from spieltisch_games.schafkopf.rules import Rules
from spieltisch_games.schafkopf.state import State

NEEDED = {PARTNER: 2.75, FARBWENZ: 5.4, WENZ: 5.2, SOLO: 5.35}
"""The tricks that a hand should promise for each game."""
STOSS, RETOUR = 4.4, 1.6


def tricks_in(order: Order, cards: Sequence[str]) -> float:
    """About how many tricks the cards take."""
    trumps = order.among(order.sorted(cards), TRUMP)
    share = len(trumps) / len(order.trumps)
    total = 0.0
    for mine_above, card in enumerate(trumps):
        total += max(1 - 0.17 * (order.trumps.index(card) - mine_above), min(share * 1.6, 0.75))
    for suit in SUITS:
        ranks = [rank_of(card) for card in order.among(cards, suit)]
        if "A" in ranks:
            run = 1 + ("T" in ranks) * (0.9 + 0.7 * (len(ranks) - 2)) * (share >= 0.4)
            total += run * min(0.4 + share, 0.9)
        else:
            total -= 0.1 * bool(ranks)
    return total


def margin(contract: Contract, hand: Sequence[str]) -> float:
    order = contract.order
    if contract.tout:
        held, runners = order.run(hand)
        trumps = len(order.among(hand, TRUMP))
        sure = held and runners >= min(len(order.trumps) - trumps, 4) and runners > 1
        return 9 if sure and all(order.suit[card] == TRUMP or rank_of(card) == "A" for card in hand) else -9
    spare = tricks_in(order, hand) - NEEDED[contract.game]
    if contract.ace:
        # The shorter the called suit, the less likely the ace is to be trumped.
        return spare - 0.2 * (len(order.among(hand, contract.ace[0])) - 1)
    return spare


def choose(game: Rules, sight: Sight[State]) -> str | Move:
    view, seat = sight.view, sight.seat
    if seat != view.turn:
        return ()
    if view.contract is None:
        return call(game, view, seat)
    cards = view.held(seat)
    if sight.level != "easy":
        if ("stoss",) in sight.moves and tricks_in(view.contract.order, cards) >= STOSS:
            return "stoss"
        if ("retour",) in sight.moves and margin(view.contract, cards) >= RETOUR:
            return "retour"
    return card_to_win(_knowledge(game, sight), sight)


def call(game: Rules, view: State, seat: int) -> str | Move:
    hand = view.hands[seat].cards
    least = game.least_rank(view, seat)
    if view.phase == "ask":
        # Behind a seat that wants to play, only a single game has a chance.
        least = int(bool(view.willing))
    margins = {contract: margin(contract, hand) for contract in contracts(hand, least)}
    sound = [contract for contract, spare in margins.items() if spare >= 0]
    best = max(sound or margins, key=lambda c: (bool(sound) and c.game != PARTNER, margins[c]), default=None)
    if view.phase == "ask":
        return "play" if sound else "pass"
    if best is None or (view.phase == "bid" and view.declarer is not None and not sound):
        return "pass"
    return ("bid", *BIDS[best.rank]) if view.phase == "bid" else best.move


def _knowledge(game: Rules, sight: Sight[State]) -> Knowledge:
    view = sight.view
    assert view.contract is not None
    parties, ace = view.known_parties(), view.contract.ace
    chance = 1 / max(len(view.players) - len(parties), 1)
    known = Knowledge(game, sight, {seat: float(parties.get(seat, chance)) for seat in view.players})
    if ace is None or any(card == ace for _, card in view.plays()):
        return known

    def party_of(hands: Hands) -> list[int] | None:
        holder = next(seat for seat, hand in hands.items() if ace in hand)
        fits = holder != view.declarer and parties.get(holder, True)
        return [holder, *(seat for seat, plays in parties.items() if plays)] if fits else None

    known.party_of, known.called = party_of, view.bound_ace
    return known
