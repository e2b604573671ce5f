import gc
import logging
import os
from unittest import mock

import pytest

pytest_plugins = ["tests.service_fixtures"]

SLOWEST = {"test_install.py", "test_offline.py", "test_peer_links.py", "test_slow_matches.py"}


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="Also run the tests that are marked `long`.")
    parser.addoption("--servers", type=int, help="Spread the clients of the `server` fixture over so many.")


def pytest_collection_modifyitems(config, items):
    """The slowest tests begin, so that no core waits for one of them at the end."""
    if not config.getoption("long"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]
    items.sort(key=lambda item: item.path.name not in SLOWEST)


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests spend their time waiting for a process or a disk."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """The modules and the tests stay for good, so no collection of garbage need look at them."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def own_process(tmp_path):
    """No test may reach the database of whoever runs it, or leave a command's settings to the next test."""
    logger = logging.getLogger("spieltisch")
    level = logger.level
    with mock.patch.dict(os.environ, SPIELTISCH_DB=str(tmp_path / "default.db")):
        yield
    logger.setLevel(level)
