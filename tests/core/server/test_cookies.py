"""The browser's id and the guest's token, as a browser keeps them."""

import pytest

from spieltisch.server.accounts.people import Link
from tests.core.server.visiting import fetch, header, upgrade

OWN = {"host": "localhost:81", "origin": "http://localhost:81"}


def cookie_of(answer):
    pair, *attributes = header(answer, "set-cookie").split("; ")
    return pair, set(attributes)


@pytest.fixture
def browsers(monkeypatch):
    seen = []

    def note(*fields):
        seen.append((link := Link(*fields)).browser)
        return link

    monkeypatch.setattr("spieltisch.server.session.Link", note)
    return seen


async def test_a_browser_has_one_id_from_its_first_connection_on(server, browsers):
    pair, attributes = cookie_of((await upgrade(server, **OWN))[1])
    assert attributes >= {"HttpOnly", "SameSite=Lax", f"Max-Age={400 * 86400}"}
    await upgrade(server, **OWN, cookie=f'other={{"a b"; {pair}')
    await upgrade(server, **OWN)
    assert browsers[0] == browsers[1] == pair.partition("=")[2] != browsers[2]


async def test_a_program_has_no_browser_id(server, browsers):
    assert header((await upgrade(server))[1], "set-cookie") is None
    assert browsers == [""]


async def test_a_token_is_kept_given_back_and_forgotten(server):
    assert (await fetch(server, "/token", **OWN))[0] == 204
    pair, attributes = cookie_of(
        (await fetch(server, "/token", "PUT", **OWN, authorization="Bearer a-b_c"))[1]
    )
    assert attributes >= {"HttpOnly", "SameSite=Strict", "Path=/token", f"Max-Age={400 * 86400}"}
    assert "Secure" not in attributes
    status, answer = await fetch(server, "/token", host=OWN["host"], cookie=pair)
    assert (status, header(answer, "cache-control"), answer.endswith("\r\n\r\na-b_c")) == (
        200,
        "no-store",
        True,
    )
    cleared, attributes = cookie_of((await fetch(server, "/token", "DELETE", **OWN))[1])
    assert (cleared, attributes >= {"Max-Age=0", "Path=/token"}) == (pair.removesuffix("a-b_c"), True)


@pytest.mark.parametrize("sign", [{"origin": "https://localhost"}, {"x_forwarded_proto": "https"}])
async def test_behind_a_proxy_with_https_the_cookie_is_secure(server, sign):
    assert (
        "Secure" in cookie_of((await fetch(server, "/token", "PUT", authorization="Bearer a", **sign))[1])[1]
    )


@pytest.mark.parametrize(
    "given", ["", "Bearer", "Basic abc", "Bearer a; Domain=example", "Bearer " + "a" * 513]
)
async def test_only_a_token_is_kept(server, given):
    status, answer = await fetch(server, "/token", "PUT", authorization=given)
    assert (status, header(answer, "set-cookie")) == (400, None)


@pytest.mark.parametrize("method", ["GET", "PUT", "DELETE"])
@pytest.mark.parametrize("sign", [{"origin": "http://localhost:82"}, {"sec_fetch_site": "same-site"}])
async def test_the_token_is_for_the_servers_own_page(server, method, sign):
    assert (await fetch(server, "/token", method, host=OWN["host"], authorization="Bearer a", **sign))[
        0
    ] == 403


async def test_servers_on_two_ports_of_one_host_have_cookies_of_their_own(server):
    names = set()
    for host in ("localhost:81", "localhost:82"):
        kept = await fetch(server, "/token", "PUT", host=host, authorization="Bearer a")
        for _, answer in (kept, await upgrade(server, host=host, origin=f"http://{host}")):
            names.add(cookie_of(answer)[0].partition("=")[0])
    assert len(names) == 4


async def test_the_page_brings_the_id_that_the_first_connection_has(server, web_root, browsers):
    (web_root / "index.html").write_text("page")
    pair, _ = cookie_of((await fetch(server, "/", host=OWN["host"]))[1])
    assert header((await fetch(server, "/", host=OWN["host"], cookie=pair))[1], "set-cookie") is None
    await upgrade(server, **OWN, cookie=pair)
    assert browsers == [pair.partition("=")[2]]
