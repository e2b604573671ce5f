import json
from types import SimpleNamespace

import pytest

from benchmarks.bots import beginner, command, judges
from benchmarks.bots.figures import Estimate, Figure, Wanted


@pytest.fixture
def run(monkeypatch):
    def run(measure, *arguments):
        monkeypatch.setattr(command, "import_module", lambda _: SimpleNamespace(SAMPLES=9, measure=measure))
        return command.main(["easy", *arguments])

    return run


@pytest.mark.parametrize(
    ("relation", "bound", "holds"),
    [
        ("at least", 5, True),
        ("at least", 6, False),
        ("at most", 4, False),
        ("clearly above", 3, False),
        ("clearly above", 2, True),
    ],
)
def test_it_fails_on_a_missed_target(run, capsys, relation, bound, holds):
    status = run(
        lambda size: [Figure("gain", str(size), Estimate(5, 3, 7), Wanted(relation, bound))],
        "--json",
        "--samples=4",
    )
    (figure,) = json.loads(capsys.readouterr().out)
    assert (status, figure["holds"], figure["sample"]) == (int(not holds), holds, "4")


def test_a_missing_judge_fails_and_says_how_to_get_it(run, capsys):
    assert run(lambda _: judges.library("no_such_judge", "the-judge")) == 1
    assert "pip install the-judge" in capsys.readouterr().err


def test_a_beginner_wins_and_loses_against_easy():
    assert {0, 1} <= {beginner.score_against("easy", "draughts", number) for number in range(8)}
