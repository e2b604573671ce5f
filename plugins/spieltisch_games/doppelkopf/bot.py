"""A Doppelkopf player: it weighs its hand and guesses its partner. The shared tactics play the cards."""

from collections.abc import Sequence

from spieltisch import Move, Sight
from spieltisch.kits.cards import SUITS, rank_of
from spieltisch.kits.tricks import TRUMP, Hands, Knowledge, Order, card_to_win, eyes
from spieltisch.kits.tuples import without
from spieltisch_games.doppelkopf.parties import known_parties, next_announcement
from spieltisch_games.doppelkopf.rules import POVERTY, Rules
from spieltisch_games.doppelkopf.state import OLD_LADY, SOLOS, USUAL, State

SOLO = 8.0
"""The tricks that a hand should promise before it plays alone."""
OWED_SOLO = 6.6
ANNOUNCEMENT = 5.4
DENIAL = 1.5
"""The further tricks for each denial."""


def tricks_in(order: Order, cards: Sequence[str]) -> float:
    """About how many tricks the cards take."""
    trumps, all_trumps = order.among(order.sorted(cards), TRUMP), 2 * len(order.trumps)
    share = len(trumps) / all_trumps if all_trumps else 0.5
    total = 0.0
    for mine_above, card in enumerate(trumps):
        theirs_above = max(2 * order.trumps.index(card) - mine_above, 0)
        total += max(1 - 0.11 * theirs_above, min(share * 1.7, 0.8))
    few_trumps = len(order.trumps) <= len(SUITS)
    for suit in SUITS:
        ranks = [rank_of(card) for card in order.sorted(order.among(cards, suit))]
        aces = ranks.count("A")
        if few_trumps:
            # A side suit runs only once the trumps are drawn.
            tens = ranks.count("T")
            length = 0.7 * (len(ranks) - aces - tens) if len(ranks) > 4 else 0
            run = aces + tens + length if aces == 2 else aces
            total += run * min(share * 1.75, 0.9)
        else:
            total += (0.75 if len(ranks) < 4 else 0.4) * min(aces, 1.3) - 0.1 * (len(ranks) - aces)
    return total


def choose(game: Rules, sight: Sight[State]) -> str | Move:
    view, seat = sight.view, sight.seat
    if seat != view.turn:
        return ()
    if view.phase != "play":
        return call(game, view, seat)
    if sight.level != "easy" and (said := next_announcement(view, seat)):
        alone = view.declarer == seat and view.partner is None
        needed = (
            (SOLO + 1.2 if alone else ANNOUNCEMENT)
            + DENIAL * said.level
            + 0.6 * (view.level(not said.re) >= 0)
        )
        if tricks_in(game.order(view), view.held(seat)) >= needed:
            return said.word
    return card_to_win(_knowledge(game, sight), sight)


def call(game: Rules, view: State, seat: int) -> str | Move:
    hand = USUAL.sorted(view.hands[seat].cards)
    trumps = USUAL.among(hand, TRUMP)
    plain = without(tuple(hand), trumps)
    match view.phase:
        case "offer":
            return ("offer", *[*trumps, *sorted(plain, key=lambda card: eyes([card]))][:POVERTY])
        case "take":
            return "take" if tricks_in(USUAL, hand) >= 4.8 else "pass"
        case "return":
            # Short suits go first, so that they can be trumped, and aces last.
            spare = sorted(
                plain, key=lambda card: (rank_of(card) == "A", len(USUAL.among(plain, card[0])), card)
            )
            return ("return", *[*spare, *reversed(trumps)][:POVERTY])
    solo = max(SOLOS, key=lambda name: tricks_in(SOLOS[name], hand))
    wish = None
    if tricks_in(SOLOS[solo], hand) >= (OWED_SOLO if game.owes_solo(view, seat) else SOLO):
        wish = solo
    elif hand.count(OLD_LADY) == 2:
        wish = "wedding"
    elif game.options.poverty and len(trumps) <= POVERTY:
        wish = "poverty"
    if view.phase == "reserve":
        return "reservation" if wish else "healthy"
    return "declare", wish if wish and game.called_up(view) is None else solo


def _knowledge(game: Rules, sight: Sight[State]) -> Knowledge:
    view = sight.view
    parties = known_parties(view)
    unplaced = [seat for seat in view.players if seat not in parties]
    chance = (2 - sum(parties.values())) / max(len(unplaced), 1)
    if view.clarifying_trick is None:
        # Until the wedding is settled, each wants the trick for themselves.
        parties.setdefault(sight.seat, False)
        chance = 0.7
    known = Knowledge(game, sight, {seat: float(parties.get(seat, chance)) for seat in view.players})

    def party_of(hands: Hands) -> list[int] | None:
        re = [seat for seat in view.players if OLD_LADY in (*hands[seat], *view.played_by(seat))]
        return re if all((seat in re) == is_re for seat, is_re in parties.items()) else None

    if view.kind == "normal":
        known.party_of = party_of
    return known
