import json
import os
import subprocess
import sys

import pytest

from spieltisch import Game, Options, hookimpl
from spieltisch.registry import Registry
from tests.core.toys import Race, Tally, plugin


def spieltisch(*arguments, **env):
    command = [sys.executable, "-m", "spieltisch", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | env)


class Unfinished(Game[Tally, Options]):
    id, seats = "unfinished", (1, 1)


class Shouting(Race):
    id = "Loud Game"


class Thief(Race):
    id, aliases = "thief", {"race": {}}


class Failing:
    @hookimpl
    def spieltisch_games(self):
        raise RuntimeError("no games today")


@pytest.mark.parametrize(
    ("load", "cause"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (sys.exit, "SystemExit"),
        (Failing, "no games today"),
        (plugin(Unfinished), "it lacks apply"),
        (plugin(Shouting), "lower-case"),
        (plugin(Thief), "'race' is in use by first-dist"),
        (plugin(type("Slow", (Race,), {"id": "slow", "minutes": 2.5})), "`minutes` is wrong: Expected `int`"),
        (plugin(type("Odd", (Race,), {"id": "odd", "category": "bluff"})), "it can be board, cards"),
        (plugin("race"), "not a subclass"),
    ],
)
def test_a_bad_plugin_is_named_in_a_warning_and_the_rest_load(load, cause, caplog):
    registry = Registry()
    registry.add("first", plugin(Race), "first-dist")
    registry.add("bad", load, "bad-dist")
    registry.add("last", plugin(type("Last", (Race,), {"id": "last"})))
    assert list(registry.games) == ["race", "last"]
    assert "plugin 'bad' from bad-dist" in caplog.text and cause in caplog.text


def test_the_lists_name_each_distribution_and_survive_a_broken_one(tmp_path):
    (tmp_path / "oops-2.dist-info").mkdir()
    (tmp_path / "oops-2.dist-info/METADATA").write_text("Name: oops\nVersion: 2\n")
    (tmp_path / "oops-2.dist-info/entry_points.txt").write_text("[spieltisch]\nbroken = no_such_module\n")
    done = spieltisch("games", "--json", PYTHONPATH=str(tmp_path))
    game = next(game for game in json.loads(done.stdout) if game["id"] == "four-in-a-row")
    assert (game["aliases"], game["seats"], game["distribution"]) == (["reihfall"], [2, 2], "spieltisch")
    assert game["options"] == [{"name": "rows", "default": 6, "choices": [6, 7]}]
    assert "warning: plugin 'broken' from oops" in done.stderr
    listed = spieltisch("plugins", PYTHONPATH=str(tmp_path), COLUMNS="200").stdout
    assert "game mau-mau" in listed and "oops 2" in listed


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("nope", "No such command"),
        ("pack generate sudoku --pack m", "--count"),
        ("arena x --seed a", "--seed"),
    ],
)
def test_a_misused_command_fails_with_one_line(line, cause):
    done = spieltisch(*line.split())
    (said,) = done.stderr.splitlines()
    assert (done.returncode, said.startswith("error: "), cause in said) == (2, True, True)
