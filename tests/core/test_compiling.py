"""numba's cache over an upgrade, and who waits for the compiler."""

import os
import subprocess
import sys

import pytest

PRICE = """
from spieltisch.compiling.jit import compiled
from shop.rate import RATE

@compiled
def price(count):
    return RATE * count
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
