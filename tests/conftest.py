import pytest


@pytest.fixture(autouse=True)
def own_database(tmp_path, monkeypatch):
    """No test may reach the database of whoever runs it."""
    monkeypatch.setenv("SPIELTISCH_DB", str(tmp_path / "default.db"))
