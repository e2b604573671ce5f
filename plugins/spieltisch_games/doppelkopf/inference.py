"""What a Doppelkopf bot knows during play: the parties, what their words tell, and what is at stake."""

from spieltisch import Sight
from spieltisch.kits.tricks import Clue, Goal, Hands, Knowledge, Order
from spieltisch_games.doppelkopf.parties import known_parties
from spieltisch_games.doppelkopf.rules import Rules
from spieltisch_games.doppelkopf.scoring import HALF, KONTRA, RE, STEP
from spieltisch_games.doppelkopf.state import DENIALS, FOX, OLD_LADY, SOLOS, State

SOLOIST, ANNOUNCER = 2.6, 1.2
"""The strength of their hands, in standard deviations above the mean."""


def knowledge(game: Rules, sight: Sight[State]) -> Knowledge:
    view = sight.view
    parties = known_parties(view)
    unplaced = [seat for seat in view.players if seat not in parties]
    chance = (2 - sum(parties.values())) / max(len(unplaced), 1)
    if view.clarifying_trick is None:
        # Until the wedding is settled, each wants the trick for themselves.
        parties.setdefault(sight.seat, False)
        chance = 0.7
    known = Knowledge(game, sight, {seat: float(parties.get(seat, chance)) for seat in view.players})
    shown = {seat for seat, card in view.plays() if card == OLD_LADY}

    def party_of(hands: Hands) -> list[int] | None:
        re = [seat for seat in view.players if seat in shown or OLD_LADY in hands[seat]]
        return re if all((seat in re) == is_re for seat, is_re in parties.items()) else None

    if view.kind == "normal":
        known.party_of = party_of
    known.goal, known.clues = goal(view), _clues(view, known.order, parties)
    return known


def goal(view: State) -> Goal:
    """Re's points for each of its seats. A party without eyes is taken to have no trick."""
    levels = {re: view.level(re) for re in (RE, KONTRA)}
    announced = sum(1 if said.level else 2 for said in view.announcements)
    alone = view.declarer is not None and view.partner is None
    limits = [max(HALF - STEP * level, 1) for level in range(1, len(DENIALS) + 1)]

    def wins(re: bool, made: int) -> bool:
        if levels[re] > 0:
            return 2 * HALF - made < limits[levels[re] - 1]
        if levels[not re] > 0:
            return made >= limits[levels[not re] - 1]
        return made > HALF or (made == HALF and re == (levels[KONTRA] > levels[RE]))

    def score(re: bool, made: int) -> int:
        total = 0 if wins(not re, 2 * HALF - made) else sum(2 * HALF - made < limit for limit in limits)
        total += sum(made >= HALF - STEP * level for level in range(levels[not re]))
        return total + wins(re, made) * (1 + announced + (not re and not alone))

    return Goal(lambda made: score(RE, made) - score(KONTRA, 2 * HALF - made), prize=None if alone else FOX)


def _clues(view: State, order: Order, parties: dict[int, bool]) -> list[Clue]:
    size = Rules.hand_size
    clues = [Clue.strong(said.seat, order, size, ANNOUNCER) for said in view.announcements if not said.level]
    if view.kind == "normal":
        for seat in view.players:
            # Who has both queens nearly always declares the wedding.
            clues.append(Clue.lacks(seat, [OLD_LADY], 2.0, but=1))
            if seat in parties:
                clues.append((Clue.holds if parties[seat] else Clue.lacks)(seat, [OLD_LADY]))
    elif view.kind == "wedding":
        clues += [Clue.lacks(seat, [OLD_LADY]) for seat in view.players if seat != view.declarer]
    elif view.declarer is not None:
        strength = (Clue.strong, SOLOIST) if view.kind in SOLOS else (Clue.weak, -2.0)
        clues.append(strength[0](view.declarer, order, size, strength[1]))
    return clues
