import socket

import pytest

from spieltisch_clients import connect


@pytest.mark.one_server
async def test_the_client_library_reaches_a_server_by_its_ipv6_address(server):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    await server.start(host="::1")
    async with connect(f"http://[::1]:{server.port}", "ada") as ada:
        assert ada.nick == "ada"
