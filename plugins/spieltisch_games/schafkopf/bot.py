"""A Schafkopf player: it plays what its trumps will bear, and leaves the cards to the shared tactics."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from spieltisch import Appraisal, Move, Sight
from spieltisch.kits.cards import SUITS, rank_of
from spieltisch.kits.tricks import TRUMP, Order, appraise_card, can_foresee, card_to_win, foresee, imagine
from spieltisch_games.schafkopf.contracts import BIDS, FARBWENZ, PARTNER, SOLO, WENZ, Contract, contracts
from spieltisch_games.schafkopf.inference import knowledge
from spieltisch_games.schafkopf.rules import Rules
from spieltisch_games.schafkopf.state import State

NEEDED = {PARTNER: 2.75, FARBWENZ: 5.4, WENZ: 5.2, SOLO: 5.35}
"""The tricks that a hand should promise for each game."""
STOSS, RETOUR = 4.4, 1.6
TIMIDITY = 0.5
"""The further tricks that `easy` wants."""
HOPELESS = -1.4
"""The margin below which `strong` does not have a game played out."""
SOLO_EDGE = 3
"""See `Goal.with_edge`."""
WORTH_A_CALL, WORTH_A_SOLO = 0, 10
"""The points that a game must promise."""
DOUBLING_CHANCE = 0.8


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
        if can_foresee(sight):
            return _call(game, view, seat, partial(_foreseen, game, sight))
        return call(game, view, seat, TIMIDITY * (sight.level == "easy"))
    known = knowledge(game, sight)
    for word in game.doublings(view, seat) if sight.level != "easy" else ():
        if ahead := foresee(known, sight, effort=0.5):
            dares = ahead.chance() >= DOUBLING_CHANCE
        elif word == "stoss":
            dares = tricks_in(known.order, view.held(seat)) >= STOSS
        else:
            dares = margin(view.contract, view.held(seat)) >= RETOUR
        if dares:
            return word
    return card_to_win(known, sight)


def appraise(game: Rules, sight: Sight[State], played: Move) -> Appraisal | None:
    return appraise_card(knowledge(game, sight), sight, played) if sight.view.contract else None


def call(game: Rules, view: State, seat: int, caution: float = 0) -> str | Move:
    """By rules of thumb."""

    def worth(contract: Contract) -> float:
        spare = margin(contract, view.hands[seat].cards) - caution
        # A sound single game pays more than any partner game.
        return spare + 100 * (spare >= 0 and contract.game != PARTNER)

    return _call(game, view, seat, worth)


def _call(game: Rules, view: State, seat: int, worth: Callable[[Contract], float]) -> str | Move:
    """From a worth of 0 on, a contract is sound."""
    least = game.least_rank(view, seat)
    if view.phase == "ask":
        # Behind a seat that wants to play, only a single game has a chance.
        least = int(bool(view.willing))
    worths = {contract: worth(contract) for contract in contracts(view.hands[seat].cards, least)}
    best = max(worths, key=worths.__getitem__, default=None)
    sound = best is not None and worths[best] >= 0
    if view.phase == "ask":
        return "play" if sound else "pass"
    if best is None or (view.phase == "bid" and view.declarer is not None and not sound):
        return "pass"
    return ("bid", *BIDS[best.rank]) if view.phase == "bid" else best.move


def _foreseen(game: Rules, sight: Sight[State], contract: Contract) -> float:
    """The points to expect, beyond those of passing."""
    view, seat = sight.view, sight.seat
    spare = margin(contract, view.hands[seat].cards)
    imagined = imagine(sight, game.lead(replace(view, contract=contract, declarer=seat), view.players[0]))
    if spare >= HOPELESS and (ahead := foresee(known := knowledge(game, imagined), imagined, effort=0.6)):
        edge, worth = (0, WORTH_A_CALL) if contract.ace else (SOLO_EDGE, WORTH_A_SOLO)
        return ahead.points(goal=known.goal.with_edge(edge)) - worth
    return spare - 1000
