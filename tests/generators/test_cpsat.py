import pytest
from ortools.sat.python import cp_model

from spieltisch_generators import cpsat


def pigeons(count, holes):
    model = cp_model.CpModel()
    sits = [[model.new_bool_var("") for _ in range(holes)] for _ in range(count)]
    for pigeon in sits:
        model.add_bool_or(pigeon)
    for hole in zip(*sits, strict=True):
        model.add_at_most_one(hole)
    return model, sits


def test_a_solution_can_be_read_from_the_solver():
    model, sits = pigeons(3, 3)
    found = cpsat.solve(model, 1)
    assert [sum(map(found.value, pigeon)) for pigeon in sits] == [1, 1, 1]


def test_none_means_proven_impossible():
    assert cpsat.solve(pigeons(4, 3)[0], 1) is None


def test_a_run_that_hits_its_limit_has_proven_nothing():
    with pytest.raises(cpsat.Undecided):
        cpsat.solve(pigeons(14, 13)[0], 0.001)
