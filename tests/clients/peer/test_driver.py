"""The trio driver of a peer, on loopback."""

import secrets
from types import SimpleNamespace

import pytest
import trio

from spieltisch.api.errors import SpieltischError
from spieltisch.peers.chain.documents import MatchTerms, write
from spieltisch.peers.dialer import HostAddress
from spieltisch.peers.guest import GuestPeer
from spieltisch.peers.host import HostPeer
from spieltisch.peers.journal import Begun
from spieltisch.peers.peer import PeerSettings
from spieltisch.peers.plan import TablePlan
from spieltisch.registry import installed
from spieltisch.server.tables.bots import BotPool
from spieltisch_clients.peer.driver import PeerDriver
from spieltisch_clients.peer.network import Address
from tests.core.server.visiting import fetch, header


def driver_of(kind, nick, *arguments, store=lambda item: None, address=None):
    bots = BotPool(installed())
    settings = PeerSettings(installed(), secrets.token_bytes, bots.react, nick)
    return PeerDriver(
        kind([(0, Begun("", secrets.token_bytes(32)))], settings, *arguments), store, bots, address, bool
    )


def host_driver(**more):
    return driver_of(HostPeer, "ada", TablePlan(MatchTerms("four-in-a-row", 1, {}, 2)), **more)


async def test_its_page_answers_to_no_strangers_name_and_leaves_no_cookie(nursery):
    url, _ = await host_driver().serve_clients(nursery)
    page = SimpleNamespace(port=int(url.rpartition(":")[2]))
    assert (await fetch(page, "/healthz", host=f"other.test:{page.port}"))[0] == 421
    status, answer = await fetch(page, "/token", "PUT", authorization="Bearer a")
    assert (status, header(answer, "set-cookie")) == (204, None)


async def test_what_the_journal_has_not_taken_is_never_sent(nursery):
    stored = []

    def store(item):
        if b"proposed" in item:
            raise SpieltischError("the disk is full")
        stored.append(item)

    async def run_host():
        with pytest.raises(SpieltischError, match="disk is full"):
            await host.run()

    host = host_driver(store=store, address=Address("127.0.0.1", 0))
    with trio.fail_after(60):
        async with trio.open_nursery() as hosting:
            hosting.start_soon(run_host)
            await host.until(lambda: host.peer.code)
            guest = driver_of(GuestPeer, "bob", host.peer.code, [HostAddress(str(host.address))])
            nursery.start_soon(guest.run)
        await guest.until(lambda: guest.peer.verifier and guest.peer.status.away)
    assert list(map(write, guest.peer.verifier.items)) == stored[-1:]
