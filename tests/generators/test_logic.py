"""The plain search and CP-SAT give the same answers."""

import sys
from itertools import product
from random import Random

import pytest

import spieltisch_generators
from spieltisch_generators.logic import Formula, Undecided


@pytest.fixture(params=["CP-SAT", "plain"], autouse=True)
def solver(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.delattr(spieltisch_generators, "cpsat", raising=False)
        monkeypatch.setitem(sys.modules, "spieltisch_generators.cpsat", None)


def holds(rule, true):
    met = sum(literal in true for literal in rule.literals)
    return rule.only_if not in (None, *true) or (met > 0 if rule.total is None else met == rule.total)


def test_a_formula_can_hold_just_if_some_choice_meets_all_its_rules():
    chance, literals, answers = Random(1), range(-6, 6), []
    for _ in range(400):
        formula, assumed = Formula(6), chance.sample(literals, chance.randrange(2))
        for _ in range(chance.randrange(9)):
            some, only_if = chance.choices(literals, k=chance.randint(1, 5)), chance.choice(literals)
            only_if = chance.choice([None, only_if])
            if chance.random() < 0.5:
                formula.some(some, only_if)
            else:
                formula.exactly(chance.randrange(3), some, only_if)
        choices = (true for true in product(*((n, ~n) for n in range(6))) if set(assumed) <= set(true))
        answers.append(any(all(holds(rule, true) for rule in formula.rules) for true in choices))
        assert formula.can_hold(1, assumed) == answers[-1], (formula.rules, assumed)
    assert 100 < sum(answers) < 300


def test_a_search_that_hits_its_limit_has_proven_nothing():
    formula = Formula()
    sits = [[formula.boolean() for _ in range(13)] for _ in range(14)]
    for pigeon in sits:
        formula.some(pigeon)
    for hole in zip(*sits, strict=True):
        formula.exactly(1, hole)
    with pytest.raises(Undecided):
        formula.can_hold(0.001)
