"""Who is Re, as far as a viewer can tell, and what each party may still announce."""

from spieltisch_games.doppelkopf.state import DENIALS, OLD_LADY, Announcement, State

CARDS_FOR_RE = 11


def known_parties(view: State) -> dict[int, bool]:
    """Whether each seat is Re. Those whom the viewer cannot place are left out."""
    if view.kind != "normal":
        settled = view.clarifying_trick is not None and bool(view.trick.seats)
        return {
            seat: seat in (view.declarer, view.partner)
            for seat in view.players
            if settled or seat == view.declarer
        }
    if not view.trick.seats:
        return {}
    parties = {said.seat: said.re for said in view.announcements}
    with_lady = [trick for trick in (*view.tricks, view.trick) if OLD_LADY in trick.cards]
    laid_by = [seat for trick in with_lady for seat, card in trick.laid() if card == OLD_LADY]
    ladies = {}
    for seat in view.players:
        hand = view.hands[seat].faces.get()
        ladies[seat] = laid_by.count(seat) + (hand or ()).count(OLD_LADY)
        if ladies[seat] or hand is not None or not view.hands[seat].size:
            parties[seat] = ladies[seat] > 0
    unplaced = [seat for seat in view.players if seat not in parties]
    if sum(max(ladies[seat], re) for seat, re in parties.items()) == 2:
        return parties | dict.fromkeys(unplaced, False)
    if len(unplaced) == 1 and not any(parties.values()):
        return parties | dict.fromkeys(unplaced, True)
    return parties


def next_announcement(view: State, seat: int) -> Announcement | None:
    """What the seat may announce now. Denials are made one after the other."""
    if view.phase != "play" or seat not in view.players or view.clarifying_trick is None:
        return None
    # How many cards the seat has played beyond those that Re or Kontra allows.
    overdue = CARDS_FOR_RE - (view.clarifying_trick - 1) - view.hands[seat].size
    if overdue > len(DENIALS) + 1:
        return None
    re = known_parties(view)[seat]
    level, theirs = view.level(re) + 1, view.level(not re)
    if level == 0:
        return Announcement(seat, re, 0, late=overdue > 0) if overdue <= theirs + 1 else None
    barred = level > len(DENIALS) or view.replied_late(re)
    return None if barred or overdue > level else Announcement(seat, re, level)
