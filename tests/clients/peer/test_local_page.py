"""The page at which a person sits at a peer's table."""

from types import SimpleNamespace

from spieltisch_clients.peer.desk import Desk
from tests.core.server.harness import registry_of
from tests.core.server.visiting import fetch, header


async def test_it_answers_to_no_strangers_name_and_leaves_no_cookie(nursery):
    url = await Desk(SimpleNamespace(setting=SimpleNamespace(registry=registry_of()))).open(nursery)
    desk = SimpleNamespace(port=int(url.rpartition(":")[2]))
    assert (await fetch(desk, "/healthz", host=f"other.test:{desk.port}"))[0] == 421
    status, answer = await fetch(desk, "/token", "PUT", authorization="Bearer a")
    assert (status, header(answer, "set-cookie")) == (204, None)
