"""The client library comes back by itself."""

from spieltisch.store import StoreError
from tests.core.server.harness import until


async def test_a_client_that_comes_back_while_the_database_is_away_keeps_trying(server, monkeypatch):
    ada = await server.guest("ada", reconnect=600)

    async def away(job):
        raise StoreError("the database is away")

    with monkeypatch.context() as patch:
        patch.setattr(server.parts.store, "read", away)
        for person in server.parts.people.known.values():
            person.links[0].hang_up()
        await until(lambda: any(frame.get("code") == "store" for frame in ada.frames))
    assert await ada.my_tables() == []
