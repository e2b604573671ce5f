import logging
import os
from unittest import mock

import pytest


@pytest.fixture(autouse=True)
def own_process(tmp_path):
    """No test may reach the database of whoever runs it, or leave a command's settings to the next test."""
    logger = logging.getLogger("spieltisch")
    level = logger.level
    with mock.patch.dict(os.environ, SPIELTISCH_DB=str(tmp_path / "default.db")):
        yield
    logger.setLevel(level)
