"""Damaged links, codes and URLs. Nothing here opens a connection."""

import base64
import os
import re
from urllib.parse import urlsplit

import pytest

from spieltisch import SpieltischError
from spieltisch.bus.valkey import ValkeyWire
from spieltisch.peers.codes import Code
from spieltisch.peers.table_link import TableLink
from spieltisch.server import configuration
from spieltisch.server.accounts.push import keys
from spieltisch.server.accounts.push.services import allowed_service
from spieltisch.server.settings import Push
from spieltisch.store.location import database_location
from spieltisch.urls import SecretUrl
from spieltisch_clients.peer.network import Address
from spieltisch_clients.terminal.arguments import _read_url
from tests.faults.fuzzing import cases, fuzz, mistype

CASES = 300
PUNCTUATION = "@:/?#[]%&=.\\ -"
PASSWORD = "sesame"


def damaged(rng, *sound):
    """Half of the time, only the signs that give an address its shape are touched."""
    text = rng.choice(sound)
    if rng.random() < 0.5:
        return mistype(rng, text)
    for _ in range(rng.randint(1, 3)):
        at = rng.choice([sign.start() for sign in re.finditer(r"\b", text)] or [0])
        text = text[:at] + rng.choice(["", *PUNCTUATION]) + text[at + rng.randint(0, 1) :]
    return text


def test_a_damaged_link_is_refused_or_reads_back_the_same():
    def attempt(rng):
        link = TableLink.read(
            damaged(
                rng,
                "https://games.example.org/peers.html#/p/skat/417-plum-river-oak",
                "<https://example.org/games/peers.html#/p/ludo/7-a-b-c?relay=wss://[::1]:8765>",
            )
        )
        assert TableLink.read(str(link)).through(link.relay) == link
        assert urlsplit(link.relay).hostname and link.relay.isprintable()

    fuzz("link", CASES, attempt)


def test_a_damaged_code_is_refused_or_reads_back_the_same():
    def attempt(rng):
        code = Code.read(damaged(rng, "417-plum-river-oak", "Code: Plum river oak"))
        assert Code.read(str(code)) == code

    fuzz("code", CASES, attempt)


def test_a_damaged_address_of_a_peer_is_refused_or_can_be_dialled():
    def attempt(rng):
        address = Address.read(damaged(rng, "192.168.1.20:4000", "4000", "tcp://[::1]:4000", "host.local:80"))
        assert Address.read(str(address)) == address
        # The resolver begins with this.
        assert b"\0" not in (address.host or "").encode("idna")

    fuzz("address", CASES, attempt)


def test_a_damaged_invitation_is_refused_or_names_a_server():
    def attempt(rng):
        server, table = _read_url(damaged(rng, "https://games.example.org/t/k3x9", "ws://[::1]:8765"))
        assert _read_url(server) == (server, None) and table != ""

    fuzz("invitation", CASES, attempt)


@pytest.mark.parametrize(
    "sound",
    [f"postgresql://ada:{PASSWORD}@db:5432/games?sslmode=require", f"postgres:///games?password={PASSWORD}"],
)
def test_a_damaged_url_of_a_database_never_shows_its_password(sound):
    head, _, tail = sound.partition(PASSWORD)

    def attempt(rng):
        typed = rng.choice(
            [head + damaged(rng, f"{PASSWORD}-{PASSWORD}") + tail, f"{damaged(rng, '~ada/')}{sound}"]
        )
        try:
            location = database_location(typed)
        except SpieltischError as error:
            assert PASSWORD not in str(error)
            raise
        assert PASSWORD not in f"{location} {location.name} {location.scrub(typed.strip())}"

    fuzz("database", CASES, attempt)


def test_a_damaged_path_of_a_database_is_refused_or_names_a_file():
    def attempt(rng):
        # No argument or variable can hold a NUL.
        typed = damaged(rng, "~/games.db", "postgresql://ada:x@db/games").replace("\0", "")
        assert isinstance(location := database_location(typed), SecretUrl) or os.fsencode(location)

    fuzz("path", CASES, attempt)


def test_a_damaged_url_of_a_bus_is_refused_or_can_be_dialled():
    def attempt(rng):
        typed = damaged(rng, f"valkey://:{PASSWORD}@bus.local:6379/2", f"valkeys://ada:{PASSWORD}@[::1]")
        try:
            bus = configuration.load(db="postgresql:///games", bus=typed).bus
        except SpieltischError as error:
            assert PASSWORD not in str(error)
            raise
        if bus:
            wire = ValkeyWire(SecretUrl(bus), "mark")
            assert wire._greeting() and wire._address.hostname.encode("idna") and wire._address.port != 0

    fuzz("bus", CASES, attempt)


def test_a_damaged_push_address_leads_to_no_other_host():
    settings, taken = Push(services=("https://push.example.org",)), 0
    for label, rng in cases("endpoint", CASES):
        endpoint = damaged(rng, "https://fcm.googleapis.com/fcm/send/a:b", "https://push.example.org/a?b=c")
        if origin := allowed_service(endpoint, settings):
            taken += 1
            assert urlsplit(endpoint).netloc in ("fcm.googleapis.com", "push.example.org"), label
            assert endpoint.startswith(f"{origin}/"), label
    assert taken


def test_damaged_push_keys_are_refused_unless_a_message_can_be_sealed_with_them():
    from pywebpush import WebPusher

    sound = {
        "p256dh": keys.public_key(bytes(range(32))),
        "auth": base64.urlsafe_b64encode(bytes(16)).decode(),
    }
    taken = 0
    for label, rng in cases("keys", CASES):
        field = rng.choice(list(sound))
        given = sound | {field: damaged(rng, sound[field], sound[field].rstrip("="))}
        if keys.are_browser_keys(**given):
            taken += 1
            assert WebPusher({"endpoint": "https://push.example.org/", "keys": given}).encode(b"hello"), label
    assert taken
