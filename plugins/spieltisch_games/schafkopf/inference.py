"""What a Schafkopf bot knows during play: the parties, what their words tell, and what is at stake."""

from spieltisch import Sight
from spieltisch.kits.tricks import Clue, Goal, Hands, Knowledge
from spieltisch_games.schafkopf.contracts import PARTNER, USUAL, WENZ, Contract
from spieltisch_games.schafkopf.rules import Rules
from spieltisch_games.schafkopf.scoring import BONUS, SCHNEIDER_FREE, SINGLE_GAME, TO_WIN
from spieltisch_games.schafkopf.state import State

CALLER, SOLOIST, DOUBLER, PASSER = 0.9, 2.5, 1.2, 0.8
"""The strength of their hands, in standard deviations above the mean."""


def knowledge(game: Rules, sight: Sight[State]) -> Knowledge:
    view = sight.view
    assert view.contract is not None and view.declarer is not None
    parties, ace = view.known_parties(), view.contract.ace
    chance = 1 / max(len(view.players) - len(parties), 1)
    known = Knowledge(game, sight, {seat: float(parties.get(seat, chance)) for seat in view.players})
    known.goal = _goal(game, view, view.contract, view.declarer)
    known.clues = _clues(view, view.contract, view.declarer, parties)
    if ace is None or any(card == ace for _, card in view.plays()):
        return known

    def party_of(hands: Hands) -> list[int] | None:
        holder = next(seat for seat, hand in hands.items() if ace in hand)
        fits = holder != view.declarer and parties.get(holder, True)
        return [holder, *(seat for seat, plays in parties.items() if plays)] if fits else None

    known.party_of, known.called = party_of, view.bound_ace
    return known


def _goal(game: Rules, view: State, contract: Contract, declarer: int) -> Goal:
    """The declarer's points. Of the runners it counts those that the declarer is seen to hold."""
    held, runners = contract.order.run(view.held(declarer))
    value = game.options.tariff if contract.game == PARTNER else SINGLE_GAME
    value += BONUS * runners * (held and runners >= (2 if contract.game == WENZ else 3))
    payers = 1 if contract.game == PARTNER else 3
    if contract.tout:
        return Goal.of_tricks("all", 2 * payers * value, -2 * payers * value)

    def points(made: int) -> float:
        schneider = made < SCHNEIDER_FREE or 120 - made < SCHNEIDER_FREE - game.options.free_with_30
        return payers * (value + BONUS * (schneider + (not 0 < made < 120))) * (1 if made >= TO_WIN else -1)

    return Goal(points)


def _clues(view: State, contract: Contract, declarer: int, parties: dict[int, bool]) -> list[Clue]:
    order, size, ace = contract.order, Rules.hand_size, contract.ace
    clues = [Clue.strong(declarer, order, size, CALLER if ace else SOLOIST)]
    if view.stoss is not None:
        clues.append(Clue.strong(view.stoss, order, size, DOUBLER))
    if ace:
        before = view.players[: view.players.index(declarer)]
        clues += [Clue.weak(seat, order, size, PASSER) for seat in before]
        clues.append(Clue.holds(declarer, USUAL.among(Rules.pack, ace[0])))
        others = (seat for seat, plays in parties.items() if seat == declarer or not plays)
        clues += [Clue.lacks(seat, [ace]) for seat in others]
    return clues
