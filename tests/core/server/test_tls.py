"""The server with a certificate of its own."""

import shutil
import ssl
import subprocess

import pytest
import trio

from spieltisch import SpieltischError
from spieltisch.server.net.tls import Certificate
from spieltisch.server.settings import Tls
from spieltisch_clients import ConnectionLost, connect
from tests.core.server.harness import until, win_four
from tests.core.server.visiting import fetch

needs_openssl = pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificates")
pytestmark = [needs_openssl, pytest.mark.one_server]


def issue(folder, name="site", locking="-nodes"):
    tls = Tls(folder / f"{name}.pem", folder / f"{name}.key")
    request = f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN={name} {locking}"
    files = ["-out", tls.certificate, "-keyout", tls.key]
    subprocess.run(
        [
            *request.split(),
            "-addext",
            "subjectAltName=IP:127.0.0.1,DNS:Games.example,DNS:*.club.example",
            *files,
        ],
        check=True,
        capture_output=True,
    )
    return tls


@pytest.fixture
async def secure(server, tmp_path, monkeypatch):
    await server.start(tls=issue(tmp_path))
    monkeypatch.setenv("SSL_CERT_FILE", str(server.settings.tls.certificate))
    server.url = f"https://127.0.0.1:{server.port}"
    return server


async def test_a_match_is_played_over_tls(secure):
    red, yellow = await secure.match("four-in-a-row", *await secure.guests("ada", "bob"))
    await win_four(red, yellow)
    assert red.outcome.ranks == (1, 2)


async def test_an_answer_ends_as_tls_wants_it(secure):
    async with await trio.open_ssl_over_tcp_stream("127.0.0.1", secure.port) as stream:
        await stream.send_all(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        assert b"".join([data async for data in stream]).endswith(b"\r\n\r\nok\n")


async def test_the_server_answers_to_the_names_in_its_certificate(secure):
    wanted = {"games.example": b"200", "skat.club.example": b"200", "club.example": b"421"}
    for name, status in wanted.items():
        async with await trio.open_ssl_over_tcp_stream("127.0.0.1", secure.port) as stream:
            await stream.send_all(
                f"GET /healthz HTTP/1.1\r\nHost: {name}\r\nConnection: close\r\n\r\n".encode()
            )
            assert b"".join([data async for data in stream]).split()[1] == status


async def test_plain_http_and_a_failed_handshake_end_only_themselves(secure, caplog):
    ada = await secure.guest("ada")
    status, answer = await fetch(secure, "/")
    assert (status, "begins with https://" in answer) == (400, True)
    distrust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    async with await trio.open_ssl_over_tcp_stream("127.0.0.1", secure.port, ssl_context=distrust) as stream:
        with pytest.raises(trio.BrokenResourceError):
            await stream.do_handshake()
    await ada.catch_up()
    assert "failed" not in caplog.text


async def test_a_reader_that_falls_behind_gets_every_byte_in_order(secure):
    await secure.start(unread_bytes=10**8)
    secure.url = f"https://127.0.0.1:{secure.port}"
    ada = await secure.guest("ada")
    for number in range(100):
        (await secure.person("ada")).notify("hosts", nick=f"{number:060000}")
    await ada.catch_up()
    numbers = [int(line.text.args["nick"][-3:]) for line in ada.lines if line.text.key == "notice.hosts"]
    assert numbers == list(range(100))


async def test_a_renewed_certificate_is_used_once_its_key_has_come_too(
    secure, tmp_path, clock, monkeypatch, caplog
):
    ada, old, new = await secure.guest("ada"), secure.settings.tls, issue(tmp_path, "new")
    monkeypatch.setenv("SSL_CERT_FILE", str(shutil.copy(new.certificate, old.certificate)))
    await secure.jump(5)
    await until(lambda: "is not the key of" in caplog.text)
    with pytest.raises(ConnectionLost, match="self-signed certificate"):
        async with connect(secure.url, "bob"):
            pass
    shutil.copy(new.key, old.key)
    await secure.jump(5)
    await secure.guest("bob")
    await ada.catch_up()


def test_files_of_no_use_are_named(tmp_path):
    site, locked = issue(tmp_path), issue(tmp_path, "locked", "-passout pass:secret")
    for chain, key, cause in [
        (site.certificate, tmp_path / "none.key", "cannot read .*none.key: No such file"),
        (site.certificate, None, "expected a certificate in .*site.pem and its key"),
        (site.key, site.certificate, "expected a certificate in .*site.key"),
        (locked.certificate, site.key, "site.key is not the key of .*locked.pem"),
        (locked.certificate, locked.key, "locked.key has a passphrase"),
    ]:
        with pytest.raises(SpieltischError, match=cause):
            Certificate(chain, key)
