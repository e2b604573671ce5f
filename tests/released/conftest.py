"""Programs that follow the docs of an earlier release keep working. The examples are read from those docs."""

import os

import pytest

from tests.released.release import COMMITS, NoHistory, Release


@pytest.fixture(scope="session", params=COMMITS)
def release(request, tmp_path_factory):
    try:
        return Release(request.param, tmp_path_factory.mktemp("release"))
    except NoHistory as missing:
        pytest.skip(str(missing))


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder on the path of every process that the test starts."""
    (folder := tmp_path / "site").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    return folder
