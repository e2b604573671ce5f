"""numba's cache over an upgrade, and who waits for the compiler."""

import os
import subprocess
import sys
from threading import Event
from types import SimpleNamespace

import pytest

from spieltisch.compiling import CompiledCode, loading
from spieltisch.server.offline.sources import Sources

PRICE = """
from spieltisch.compiling.jit import compiled
from shop.rate import RATE

@compiled
def price(count):
    return RATE * count

def warm_up():
    price(1)
"""
ASK = "from shop.compiled import price; print(price(1), sum(price.stats.cache_hits.values()))"


@pytest.fixture
def package(tmp_path):
    (copy := tmp_path / "shop").mkdir()
    (copy / "__init__.py").write_text("from spieltisch.compiling import *; CODE = CompiledCode('shop')")
    (copy / "compiled.py").write_text(PRICE)
    (copy / "rate.py").write_text("RATE = 1")
    return copy


def run(package, program):
    env = os.environ | {"NUMBA_CACHE_DIR": ""}
    command = [sys.executable, "-B", "-c", program]
    return subprocess.check_output(command, cwd=package.parent, env=env, text=True).split()


@pytest.mark.long
def test_code_is_cached_until_any_file_of_the_package_changes(package):
    assert [run(package, ASK), run(package, ASK)] == [["1", "0"], ["1", "1"]]
    (package / "rate.py").write_text("RATE = 2")
    assert run(package, ASK) == ["2", "0"]
    assert len(list(package.rglob("*.nbc"))) == 1


def test_a_process_that_an_upgrade_overtakes_leaves_no_cache(package):
    upgrade = "import shop.rate as r; print('RATE = 2', file=open(r.__file__, 'w'))"
    assert run(package, f"{upgrade}; {ASK}") == ["1", "0"]
    assert not list(package.rglob("*.nbc"))


@pytest.fixture
def slow(monkeypatch):
    """Code that compiles until `done` is set. `runs` counts the attempts."""

    def warm_up():
        slow.runs += 1
        assert slow.done.wait(60)

    slow = SimpleNamespace(runs=0, done=Event(), warm_up=warm_up, __path__=[])
    monkeypatch.setitem(sys.modules, "slow", slow)
    monkeypatch.setitem(sys.modules, "slow.compiled", slow)
    monkeypatch.setattr(loading, "PATIENCE", 0)
    return slow


def test_a_live_table_does_not_wait_for_the_compiler(slow):
    code, live = CompiledCode("slow"), SimpleNamespace(live=True)
    assert [code.is_ready(live), code.is_ready(live)] == [False, False]
    slow.done.set()
    code._loader.join()
    assert (code.is_ready(live), slow.runs) == (True, 1)


def test_all_others_wait_for_it_once(slow):
    slow.done.set()
    code = CompiledCode("slow")
    assert (code.is_ready(SimpleNamespace(live=False)), code.is_ready(), slow.runs) == (True, True, 1)


def test_without_numba_the_code_is_never_ready(slow, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    assert (CompiledCode("slow").is_ready(), slow.runs) == (False, 0)


def test_loading_every_game_imports_neither_numba_nor_numpy(tmp_path):
    program = "import sys, spieltisch.registry as r; print(len(r.installed().games), *sys.modules)"
    games, *modules = run(tmp_path / "any", program)
    assert int(games) > 30
    assert not {"numba", "numpy"} & set(modules)


def test_no_browser_is_sent_compiled_code():
    files = Sources(["spieltisch_games.four_in_a_row"]).files("spieltisch_games.four_in_a_row")
    assert "spieltisch_games/four_in_a_row/bot.py" in files
    assert not [name for name in files if "/compiled/" in name]


def test_code_is_not_ready_in_a_process_that_numba_has_reached_too_late(slow, monkeypatch):
    monkeypatch.setattr("spieltisch.compiling.jit.COMPILES", False)
    slow.done.set()
    assert (CompiledCode("slow").is_ready(), slow.runs) == (False, 0)
