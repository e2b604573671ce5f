"""Which names the server answers to, and which pages may connect."""

import socket

import pytest

from spieltisch.server.settings import Settings
from tests.core.server.visiting import fetch, upgrade


@pytest.fixture(autouse=True)
def machine(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Attic")
    monkeypatch.setattr(socket, "getfqdn", lambda: "attic.office.example")


async def served(server, names, **headers):
    return [name for name in names if (await fetch(server, "/healthz", host=name, **headers))[0] == 200]


async def test_the_server_answers_to_its_own_names_and_to_addresses(server):
    await server.start()
    names = "localhost LOCALHOST.:80 a.localhost 192.168.1.7:8765 [::1]:1 attic attic.local Attic.fritz.box"
    names = [*names.split(), "attic.lan", "attic.home.arpa", "attic.office.example"]
    assert await served(server, names) == names


async def test_a_name_that_a_stranger_can_point_at_the_server_is_refused(server):
    await server.start()
    names = "other.test attic.other.test attic.com attic.local.other.test localhost.other.test 127.0.0.1.test"
    assert await served(server, [*names.split(), "xlocalhost", "localhost@other.test"]) == []
    assert await served(server, ["other.test"], x_forwarded_for="203.0.113.9") == []
    status, answer = await upgrade(server, host="other.test", origin="http://other.test")
    assert (status, "`hosts`" in answer) == (421, True)


async def test_the_operator_can_name_more(server):
    await server.start(hosts=("Games.example", "*.club.example"))
    names = ["games.example:1", "skat.club.example"]
    assert await served(server, [*names, "a.games.example", "club.example"]) == names


@pytest.mark.parametrize("name", ["https://games.example", "games.example:80", "*", "", "bücher.example"])
def test_what_is_no_name_stops_the_start(tmp_path, name):
    with pytest.raises(ValueError, match="is no name like"):
        Settings(tmp_path, hosts=(name,))


async def test_a_configured_proxy_may_pass_on_any_name_but_a_browser_beside_it_may_not(server):
    await server.start(proxies=("127.0.0.1",))
    direct = f"other.test:{server.port}"
    assert await served(server, ["games.example", direct]) == ["games.example"]
    assert await served(server, [direct], x_forwarded_for="203.0.113.9") == [direct]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 101),
        ({"x_forwarded_for": "203.0.113.9"}, 101),
        ({"x_forwarded_port": "8443"}, 101),
        ({"x_forwarded_port": "443"}, 403),
        ({"sec_fetch_site": "same-site"}, 403),
        ({"host": "localhost:443"}, 403),
        ({"host": "127.0.0.1"}, 403),
    ],
)
async def test_a_proxy_on_another_port_may_drop_that_from_the_host(server, headers, status):
    assert (await upgrade(server, origin="https://localhost:8443", **headers))[0] == status


async def test_a_page_on_another_port_gets_no_websocket_from_a_server_on_port_80(server, monkeypatch):
    monkeypatch.setattr("spieltisch.server.net.stream.Stream.own_port", 80)
    await server.start(proxies=("127.0.0.1",))
    assert (await upgrade(server, origin="http://localhost:8000"))[0] == 403
    assert (await upgrade(server, origin="http://localhost"))[0] == 101


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
async def test_listening_on_all_of_ipv6_includes_ipv4(server):
    await server.start(host="::")
    assert (await fetch(server, "/healthz"))[0] == 200
