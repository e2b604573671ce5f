"""A bot whose level is how many cards it can keep in mind."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from spieltisch import Move, Sight
from spieltisch.kits.glimpses import recall
from spieltisch_games.triplets.rules import DECK, Rules, State, reachable

MEMORY = {"easy": 4, "normal": 9, "strong": None}


def choose(game: Rules, sight: Sight[State]) -> Move:
    view = sight.view
    known = recall(sight.events, MEMORY[sight.level])
    known |= {piece.id: piece.face.value for piece in (*view.hands[sight.seat], *view.shown)}
    reach = reachable(view)
    unknown = [move for move, piece in reach.items() if piece.id not in known]
    sight.rng.shuffle(unknown)
    if view.shown:
        wanted = view.shown[0].face.value
        if sure := known_cards(view, known, wanted):
            return sure[0]
        if sight.level != "easy":
            unknown.sort(key=lambda move: -_likelihood(view, known, move, wanted))
        return unknown[0] if unknown else sight.rng.choice(list(reach))
    leads = {face: known_cards(view, known, face) for face in sorted(set(known.values()))}
    if whole := [face for face, moves in leads.items() if len(moves) == 3]:
        return leads[max(whole, key=lambda face: bool(game.win((*view.trios[sight.seat], int(face)))))][0]
    # What lies behind the end of a hand shows only when that end is matched, so pairs must be tried too.
    pairs = [moves[0] for moves in leads.values() if len(moves) == 2]
    if pairs and (not unknown or sight.rng.random() < 0.4):
        return sight.rng.choice(pairs)
    return unknown[0] if unknown and sight.rng.random() < 0.9 else sight.rng.choice(list(reach))


def known_cards(view: State, known: Mapping[int, str], face: str) -> list[Move]:
    """The moves that turn up this number, one after another, as far as it is known where it lies."""
    for move, piece in reachable(view).items():
        if known.get(piece.id) == face:
            return [move, *known_cards(replace(view, shown=(*view.shown, piece)), known, face)]
    return []


def _likelihood(view: State, known: Mapping[int, str], move: Move, wanted: str) -> float:
    """Roughly how likely an unknown card is the wanted number, given that hands are sorted."""
    unseen = Counter(map(int, DECK)) - Counter(map(int, known.values()))
    for trios in view.trios:
        for number in trios:
            del unseen[number]
    target, total = int(wanted), max(unseen.total(), 1)
    if move[0] == "table":
        return unseen[target] / total
    hand, sign = view.hands[int(move[1]) - 1], 1 if move[0] == "low" else -1
    seen = [int(known[piece.id]) for piece in hand if piece.id in known]
    shown = {piece.id for piece in view.shown}
    if any(sign * int(known[one.id]) < sign * target for one in hand if one.id in known.keys() - shown):
        return 0
    beyond = sum(copies for number, copies in unseen.items() if sign * number > sign * target)
    cards = len(hand) - len(seen)
    return ((beyond + unseen[target]) / total) ** cards - (beyond / total) ** cards
