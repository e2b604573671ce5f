"""Conditions, ranges, codings and malformed requests, as RFC 9110, 9112 and 6455 want them answered."""

from email.utils import parsedate_to_datetime

import pytest

from tests.core.server.test_wire import UPGRADE, exchange
from tests.core.server.visiting import fetch, header, upgrade
from tests.faults.wire import frame

TEXT = "0123456789" * 20


@pytest.fixture
async def ask(server, web_root):
    """Asks for a file. `TAG` in a header stands for its entity tag."""
    (web_root / "a.js").write_text(TEXT)
    tag = header((await fetch(server, "/a.js"))[1], "etag")

    async def ask(method="GET", **headers):
        filled = {name: value.replace("TAG", tag) for name, value in headers.items()}
        return await fetch(server, "/a.js", method, **filled)

    return ask


async def test_every_answer_has_a_date(server, ask):
    for _, answer in (await ask(), await ask("POST"), await upgrade(server), await ask(host="a b")):
        assert parsedate_to_datetime(header(answer, "date")).year >= 2025


@pytest.mark.parametrize("tags", ["TAG", "W/TAG", '"a,b", TAG, W/"c"', "*"])
async def test_a_file_that_the_browser_has_is_not_sent_again(ask, tags):
    status, answer = await ask(if_none_match=tags, range="bytes=0-1")
    assert (status, header(answer, "content-length"), header(answer, "vary")) == (
        304,
        None,
        "accept-encoding",
    )


async def test_a_condition_that_fails_is_heeded(ask):
    assert (await ask(if_none_match='"other"'))[0] == 200
    assert [(await ask(if_match=tags))[0] for tags in ("TAG", "*", "W/TAG", '"a"')] == [200, 200, 412, 412]


@pytest.mark.parametrize(
    ("accepted", "coding"),
    [
        ("br, GZIP", "gzip"),
        ("*", "gzip"),
        ("gzip; q=0.1", "gzip"),
        ("gzip;q=0", None),
        ("*, gzip;q=0.000", None),
        ("gzip;q=0.5, identity", None),
        ("notgzip", None),
        ("", None),
    ],
)
async def test_a_file_is_compressed_only_for_whoever_wants_that(ask, accepted, coding):
    _, answer = await ask(accept_encoding=accepted)
    assert header(answer, "content-encoding") == coding
    assert (header(answer, "etag") == header((await ask())[1], "etag")) == (coding is None)


@pytest.mark.parametrize(
    ("wish", "first", "last"),
    [("0-1", 0, 1), ("195-", 195, 199), ("-3", 197, 199), ("-999", 0, 199), ("190-" + "9" * 30, 190, 199)],
)
async def test_a_range_gets_those_bytes_of_the_plain_file(ask, wish, first, last):
    status, answer = await ask(range=f"bytes={wish}", if_range="TAG", accept_encoding="gzip")
    assert (status, header(answer, "content-range")) == (206, f"bytes {first}-{last}/200")
    assert answer.partition("\r\n\r\n")[2] == TEXT[first : last + 1]


@pytest.mark.parametrize("wish", ["200-", "300-400"])
async def test_a_range_beyond_the_file_is_told_its_size(ask, wish):
    status, answer = await ask(range=f"bytes={wish}")
    assert (status, header(answer, "content-range")) == (416, "bytes */200")


@pytest.mark.parametrize(
    "headers",
    [
        *({"range": wish} for wish in ("bytes=5-1", "bytes=x", "bytes=-0", "lines=0-1", "bytes=0-1,5-6")),
        *({"if_range": old} for old in ('"other"', "W/TAG", "Sun, 01 Mar 2026 18:30:02 GMT")),
        {"method": "HEAD"},
    ],
    ids=str,
)
async def test_a_range_that_does_not_apply_gets_the_whole_file(ask, headers):
    status, answer = await ask(**{"range": "bytes=0-1", **headers})
    assert (status, header(answer, "content-length"), header(answer, "accept-ranges")) == (
        200,
        "200",
        "bytes",
    )


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("GET http://localhost/healthz?a HTTP/1.1", 200),
        ("GET http://other.test/healthz HTTP/1.1", 421),
        ("GET http://a@localhost/healthz HTTP/1.1", 400),
        ("GET healthz HTTP/1.1", 400),
        ("GET /healthz HTTP/2.0", 505),
        ("BREW /healthz HTTP/1.1", 501),
        ("DELETE /healthz HTTP/1.1", 405),
    ],
)
async def test_a_request_line_gets_its_status(server, line, status):
    answer = await exchange(server, f"{line}\r\nHost: localhost\r\n\r\n".encode())
    assert int(answer.split()[1]) == status


async def test_a_body_is_never_taken_for_a_request_and_the_client_is_told_of_the_end(server):
    body = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n" * 2000
    head = b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % len(body)
    answer = (await exchange(server, head + body)).decode()
    assert (answer.count("HTTP/1.1 "), header(answer, "connection")) == (1, "close")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"connection": "keep-alive, Upgrade", "upgrade": "WebSocket"}, 101),
        ({"sec_websocket_version": "8"}, 400),
        ({"sec_websocket_key": "c2hvcnQ="}, 400),
        ({"sec_websocket_key": "\x01ü"}, 400),
        ({"sec_websocket_extensions": ";;"}, 400),
        ({"connection": "keep-alive"}, 426),
        ({"method": "POST"}, 405),
    ],
    ids=str,
)
async def test_a_handshake_that_fails_is_answered_with_the_version_that_works(server, headers, status):
    found, answer = await upgrade(server, **headers)
    assert (found, header(answer, "sec-websocket-version")) == (status, None if status == 101 else "13")


async def test_a_message_in_one_packet_with_the_handshake_is_answered(server):
    assert b"bad_frame" in await exchange(server, UPGRADE + b"Host: localhost\r\n\r\n" + frame(b"\xc1"))
