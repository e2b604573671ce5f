"""What can befall the connection to a real Valkey."""

import signal
import ssl
import time

import pytest
import trio
from trio.testing import MockClock

from spieltisch.api.errors import SpieltischError
from spieltisch.bus import Frame
from spieltisch.bus import valkey as wire
from spieltisch.bus.opening import open_bus
from spieltisch.server.configuration import load
from tests.core.server.test_tls import issue, needs_openssl


@pytest.fixture
def clock():
    return MockClock()


async def tick_until(clock, condition):
    """It gives the seconds that have passed."""
    started = trio.current_time()
    while not condition():
        assert trio.current_time() - started < 60
        clock.jump(0.1)
        await trio.to_thread.run_sync(time.sleep, 0.005)
    return trio.current_time() - started


async def test_after_a_restart_all_subscribe_and_announce_themselves_again(valkey, clock, caplog):
    async with open_bus(valkey.url, "") as first, open_bus(valkey.url, "") as second:
        first.subscribe("topic", (got := []).append)
        first.on_loss((losses := []).append)
        second.put("map", "gone", 1)
        await tick_until(clock, lambda: first.items("map") and first.complete)
        valkey.kill()
        await first.catch_up()
        await second.catch_up()
        second.remove("map", "gone")
        second.put("map", "new", 2)
        second.publish("topic", Frame(b"lost"))
        first.publish("topic", Frame(b"local"))
        assert not first.complete
        valkey.start()
        await tick_until(clock, lambda: losses)
        second.publish("topic", Frame(b"again"))
        await second.catch_up()
        await first.catch_up()
        assert (got, first.items("map"), losses[0]) == (
            [Frame(b"local"), Frame(b"again")],
            {"new": 2},
            second.name,
        )
    assert "is away" in caplog.text and valkey.password not in caplog.text


@pytest.mark.parametrize("flood", [0, 40])
async def test_a_frozen_valkey_holds_nobody_up_and_fills_no_memory(
    valkey, clock, nursery, monkeypatch, flood
):
    monkeypatch.setattr(wire, "MOST_QUEUED_BYTES", 2**20)
    async with open_bus(valkey.url, "") as bus:
        await tick_until(clock, lambda: bus.complete)
        valkey.process.send_signal(signal.SIGSTOP)
        for _ in range(flood):
            bus.publish("topic", Frame(bytes(2**15)))
        done = trio.Event()

        async def wait():
            await bus.catch_up()
            done.set()

        nursery.start_soon(wait)
        assert await tick_until(clock, done.is_set) < (1 if flood else 5.5)
        valkey.process.send_signal(signal.SIGCONT)
        await tick_until(clock, lambda: bus.complete)


async def test_servers_may_start_before_their_valkey(valkey, clock):
    valkey.kill()
    async with open_bus(valkey.url, "") as first, open_bus(valkey.url, "") as second:
        valkey.start()
        await tick_until(clock, lambda: first.others and second.others)


async def test_installations_on_one_valkey_do_not_hear_each_other(valkey_url):
    async with (
        open_bus(valkey_url, "club") as ours,
        open_bus(valkey_url, "school") as theirs,
        open_bus(f"{valkey_url}/1", "club") as copy,
        open_bus(f"{valkey_url}/0", "club") as second,
    ):
        ours.subscribe("topic", (got := []).append)
        await ours.catch_up()
        for bus in (theirs, copy, second):
            bus.publish("topic", Frame(bus.name.encode()))
            await bus.catch_up()
        await ours.catch_up()
        assert (got, list(ours.others)) == ([Frame(second.name.encode())], [second.name])


async def refusal_of(url):
    with pytest.RaisesGroup(SpieltischError, flatten_subgroups=True) as caught:
        async with open_bus(url, ""):
            pass
    error = caught.value
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    return str(error)


async def test_a_wrong_or_missing_password_is_an_error_that_does_not_show_it(valkey):
    wrong = await refusal_of(valkey.url.replace(valkey.password, "hush"))
    assert "invalid username-password pair" in wrong and "hush" not in wrong
    assert "authenticated" in await refusal_of(valkey.url.replace(f":{valkey.password}@", ""))


@needs_openssl
async def test_over_tls_the_certificate_is_checked(valkey, nursery, tmp_path, monkeypatch):
    tls, context = issue(tmp_path), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tls.certificate, tls.key)

    async def pour(source, sink):
        async for data in source:
            await sink.send_all(data)

    async def unwrap(outer):
        try:
            async with (
                await trio.open_tcp_stream(valkey.host, valkey.port) as inner,
                trio.open_nursery() as both,
            ):
                both.start_soon(pour, inner, outer)
                await pour(outer, inner)
                both.cancel_scope.cancel()
        except* trio.BrokenResourceError:
            pass

    listeners = await trio.open_ssl_over_tcp_listeners(0, context, host="127.0.0.1")
    nursery.start_soon(trio.serve_listeners, unwrap, listeners)
    url = f"valkeys://:{valkey.password}@127.0.0.1:{listeners[0].transport_listener.socket.getsockname()[1]}"
    assert "certificate verify failed" in await refusal_of(url)
    monkeypatch.setenv("SSL_CERT_FILE", str(tls.certificate))
    async with open_bus(url, "") as secure, open_bus(valkey.url, "") as plain:
        await plain.catch_up()
        await secure.catch_up()
        assert list(secure.others) == [plain.name]


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("valkey://:hush@127.0.0.1", "share a PostgreSQL database"),
        ("valkeys://ada:hu%2Fsh@[::1]:6380/2", "share a PostgreSQL database"),
        ("127.0.0.1:6379", "expected a URL like valkey://"),
        ("valkey://:hush/hush@127.0.0.1", "write / as %2F"),
        ("valkey://127.0.0.1:99999", "expected a URL"),
    ],
)
def test_a_bus_needs_its_url_and_postgresql(url, cause):
    with pytest.raises(SpieltischError, match=cause) as caught:
        load(bus=url)
    assert "hush" not in str(caught.value)
