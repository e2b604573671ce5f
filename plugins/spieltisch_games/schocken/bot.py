"""A bot that wants not to have the worst throw."""

from collections import Counter
from functools import cache
from itertools import product
from math import prod

from spieltisch import Move, Sight
from spieltisch.kits.dice import reroll
from spieltisch_games.schocken.rules import State
from spieltisch_games.schocken.throws import STRAIGHT, Throw

FAIR = Throw.of((6, 4, 3))
"""From here on, a plain player lets a throw stand."""
PASSABLE = Throw.of((4, 3, 1))
"""From here on, a beginner often does."""


def choose(sight: Sight[State]) -> Move:
    view, cup = sight.view, sight.view.cups[sight.seat]
    if not cup.throws:
        return ("roll",)
    dice = cup.dice.value
    throw, ones = Throw.of(dice.values), len(dice.showing(1))
    if sight.level == "strong":
        keep = _best_keep(view, sight.seat, throw)
    elif sight.level == "normal":
        keep = None if throw >= FAIR else ones
    else:
        keep = None if throw.kind >= STRAIGHT or (throw >= PASSABLE and sight.rng.random() < 0.6) else ones
    if keep is None:
        return ("stand",)
    candidates = dict.fromkeys(cup.out + dice.showing(1) + dice.showing(6))
    return reroll(dice.other_than(list(candidates)[:keep]))


@cache
def _results(ones: int) -> dict[Throw, float]:
    """The chance of each throw, with so many ones laid out."""
    counts = Counter(Throw.of((1,) * ones + rest) for rest in product(range(1, 7), repeat=3 - ones))
    return {throw: count / counts.total() for throw, count in counts.items()}


@cache
def _plain_results(ones: int, throws: int) -> dict[Throw, float]:
    """The same for a plain player with so many throws."""
    chances = dict.fromkeys(_results(0), 0.0)
    for throw, chance in _results(ones).items():
        later = (
            {throw: 1.0} if throws == 1 or throw >= FAIR else _plain_results(throw.pips.count(1), throws - 1)
        )
        for result, share in later.items():
            chances[result] += chance * share
    return chances


@cache
def _beaten(throw: Throw, ones: int, throws: int, content: bool) -> float:
    """The chance that such a player does better. One who stopped early is taken to be `content`."""
    chances = {
        one: chance for one, chance in _plain_results(ones, throws).items() if one >= FAIR or not content
    }
    return sum(chance for one, chance in chances.items() if one > throw) / sum(chances.values())


def _keeps(throw: Throw, out: int) -> range:
    return range(out, min(2, throw.pips.count(1) + max(throw.pips.count(6) - 1, 0)) + 1)


def _best_keep(view: State, seat: int, throw: Throw) -> int | None:
    """How many ones to have outside for another throw, or None to stand."""
    before = [view.cups[other] for other in view.order[: view.done]]
    after = len(view.order) - view.done - 1

    def risk(throw: Throw, used: int) -> float:
        earlier = prod(_beaten(throw, len(cup.out), 1, cup.throws < view.limit) for cup in before)
        return earlier * _beaten(throw, 0, view.limit if before else used, False) ** after

    @cache
    def risk_of_throwing(ones: int, used: int) -> float:
        return sum(chance * best(one, ones, used + 1)[0] for one, chance in _results(ones).items())

    def best(throw: Throw, out: int, used: int) -> tuple[float, int | None]:
        keeps = _keeps(throw, out) if used < view.limit else ()
        choices = [(risk(throw, used), None), *((risk_of_throwing(ones, used), ones) for ones in keeps)]
        return min(choices, key=lambda choice: choice[0])

    return best(throw, len(view.cups[seat].out), view.cups[seat].throws)[1]
