"""What each released version has stored opens whole, and goes on. Mend the code here, never the files."""

import json
import shutil

import pytest
import trio

from spieltisch_clients import connect
from tests.serving import RunningServer
from tests.stored.club import with_teams
from tests.stored.evening import spieltisch


@pytest.fixture
def server(request, tmp_path):
    """It runs on a stored database, and has the `notes` of what people saw there."""
    folder, way = request.param
    # The tables would be deleted for their age.
    (tmp_path / "spieltisch.toml").write_text("expire_after = 100_000")
    server = RunningServer(tmp_path, ["--config", tmp_path / "spieltisch.toml"], env=with_teams(tmp_path))
    server.notes = json.loads((folder / "evening.json").read_text("utf-8"))
    shutil.copy(folder / "spieltisch.sqlite", server.database)
    if way != "as_it_is":
        spieltisch("db", "copy", server.database, url := request.getfixturevalue("postgres").database())
        server.database = url
    if way == "there_and_back":
        spieltisch("db", "copy", server.database, back := tmp_path / "back.db")
        server.database = back
    try:
        server.start()
        yield server
    finally:
        server.kill()


@pytest.fixture
def come_back(server, nursery):
    """Gives the client of a nick, which stays connected."""

    async def stay(token, task_status):
        async with connect(server.url, token=token) as client:
            task_status.started(client)
            await trio.sleep_forever()

    return lambda nick: nursery.start(stay, server.notes["tokens"][nick])
