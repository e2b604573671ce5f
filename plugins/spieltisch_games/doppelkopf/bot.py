"""A Doppelkopf player: it weighs its hand for solos and announcements. The shared tactics play the cards."""

from collections.abc import Sequence
from operator import itemgetter

from msgspec.structs import replace

from spieltisch import Appraisal, Move, Sight
from spieltisch.kits.cards import SUITS, rank_of
from spieltisch.kits.tricks import (
    TRUMP,
    Order,
    appraise_card,
    can_foresee,
    card_to_win,
    eyes,
    foresee,
    imagine,
)
from spieltisch.kits.tuples import put, without
from spieltisch_games.doppelkopf.inference import goal, knowledge
from spieltisch_games.doppelkopf.parties import next_announcement
from spieltisch_games.doppelkopf.rules import POVERTY, Rules
from spieltisch_games.doppelkopf.state import OLD_LADY, SOLOS, USUAL, Announcement, State

SOLO = 8.0
"""The tricks that a hand should promise before it plays alone."""
OWED_SOLO = 6.6
ANNOUNCEMENT = 5.4
DENIAL = 1.5
"""The further tricks for each denial."""
TIMIDITY = 1.0
"""The further tricks that `easy` wants for a solo."""
HOPEFUL_SOLO = 6.0
"""The tricks from which `strong` has a solo played out."""
SOLO_EDGE = 4
"""See `Goal.with_edge`."""
WORTH_A_WORD, WORTH_A_SOLO = 0.6, 1.0
"""The points that an announcement or a solo must add, since they also tell the others something."""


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
    if view.phase in ("reserve", "declare"):
        return _wish(game, view, seat, *_solo(game, sight))
    if view.phase != "play":
        return call(game, view, seat)
    if sight.level != "easy" and (said := next_announcement(view, seat)) and _dares(game, sight, said):
        return said.word
    return card_to_win(knowledge(game, sight), sight)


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
    return _wish(game, view, seat, *_solo_by_count(game, view, seat))


def _wish(game: Rules, view: State, seat: int, solo: str, sound: bool) -> str | Move:
    hand, wish = view.hands[seat].cards, None
    if sound:
        wish = solo
    elif hand.count(OLD_LADY) == 2:
        wish = "wedding"
    elif game.options.poverty and len(USUAL.among(hand, TRUMP)) <= POVERTY:
        wish = "poverty"
    if view.phase == "reserve":
        return "reservation" if wish else "healthy"
    return "declare", wish if wish and game.called_up(view) is None else solo


def appraise(game: Rules, sight: Sight[State], played: Move) -> Appraisal | None:
    settled = sight.view.phase == "play" and sight.view.clarifying_trick is not None
    return appraise_card(knowledge(game, sight), sight, played) if settled else None


def _dares(game: Rules, sight: Sight[State], said: Announcement) -> bool:
    view, seat = sight.view, sight.seat
    if not can_foresee(sight):
        alone = view.declarer == seat and view.partner is None
        needed = (SOLO + 1.2 if alone else ANNOUNCEMENT) + DENIAL * said.level
        return tricks_in(game.order(view), view.held(seat)) >= needed + 0.6 * (view.level(not said.re) >= 0)
    # It waits for the last moment, at which it knows most.
    hand = view.hands[seat]
    if next_announcement(replace(view, hands=put(view.hands, seat, hand.minus(hand.cards[0]))), seat):
        return False
    ahead = foresee(knowledge(game, sight), sight)
    raised = goal(replace(view, announcements=(*view.announcements, said)))
    return ahead is not None and ahead.points(goal=raised) - ahead.points() >= WORTH_A_WORD


def _solo(game: Rules, sight: Sight[State]) -> tuple[str, bool]:
    """The best solo, and whether it is worth playing."""
    view, seat = sight.view, sight.seat
    name, sound = _solo_by_count(game, view, seat, TIMIDITY * (sight.level == "easy"))
    hopeful = [name for name in SOLOS if tricks_in(SOLOS[name], view.hands[seat].cards) >= HOPEFUL_SOLO]
    if not (hopeful and can_foresee(sight)):
        return name, sound

    def points(kind: str) -> float:
        declared = replace(view, kind=kind, declarer=seat if kind in SOLOS else None)
        leader = seat if kind in SOLOS and game.owes_solo(view, seat) else view.players[0]
        imagined = imagine(sight, game.lead(declared, leader))
        known = knowledge(game, imagined)
        ahead = foresee(known, imagined, effort=0.5)
        return ahead.points(goal=known.goal.with_edge(SOLO_EDGE * (kind in SOLOS))) if ahead else 0

    threefold, name = max((3 * points(name), name) for name in hopeful)
    return name, threefold > (-2 if game.owes_solo(view, seat) else points("normal") + WORTH_A_SOLO)


def _solo_by_count(game: Rules, view: State, seat: int, caution: float = 0) -> tuple[str, bool]:
    tricks, name = max(
        ((tricks_in(order, view.hands[seat].cards), name) for name, order in SOLOS.items()), key=itemgetter(0)
    )
    return name, tricks >= (OWED_SOLO if game.owes_solo(view, seat) else SOLO) + caution
