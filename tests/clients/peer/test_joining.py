"""The code, the versions, and what a guest is sent."""

from contextlib import suppress

import msgpack
import pytest
import trio

from spieltisch.api.errors import SpieltischError
from spieltisch.referee.masking import map_secrets
from spieltisch.registry import installed
from spieltisch_clients.peer import handshake
from spieltisch_clients.peer.codes import Code, new_words
from spieltisch_clients.peer.direct import Address
from spieltisch_clients.peer.guest import GuestPeer
from spieltisch_clients.peer.line import Line, Lost
from tests.clients.peer.company import with_game


@pytest.mark.parametrize(
    "typed", ["417-plum-river-oak", " 417 Plum  RIVER oak\r\n", "code: 417–plum–river–oak"]
)
def test_a_code_is_read_as_people_type_it(typed):
    assert Code.read(typed) == Code(417, "plum-river-oak")


@pytest.mark.parametrize("typed", ["", "417", "417-plum-river", "a-b-c-d"])
def test_what_is_no_code_is_refused_before_it_costs_a_try(typed):
    with pytest.raises(SpieltischError, match="3 words"):
        Code.read(typed)


def test_new_words_read_back():
    assert Code.read(words := new_words()) == Code(None, words)


@pytest.mark.parametrize(
    ("typed", "address"),
    [("4000", (None, 4000)), (":0", (None, 0)), ("[::1]:80", ("::1", 80)), ("tcp://Den:7/", ("den", 7))],
)
def test_addresses(typed, address):
    assert Address.read(typed) == address


async def test_a_wrong_code_lets_nobody_in_and_the_right_one_still_does(company, clock):
    host = await company.open("ludo")
    await company.join("eve", words="a-b-c")
    assert "the code is wrong" in company.errors["eve"]
    assert host.status.nicks == ("ada",)
    await company.join("bob")
    assert host.witness


async def test_three_wrong_codes_retire_it_even_across_a_restart(company, clock):
    words = (await company.open("ludo")).code
    await company.join("eve", words="a-b-c")
    await company.join("dan", words="a-b-d")
    await company.kill("ada")
    assert (await company.open("ludo")).code == words
    await company.join("finn", words="a-b-e")
    await company.join("bob", words=words)
    await company.stopped("ada")
    assert "mistyped 3 times" in company.errors["ada"]
    assert "bob" in company.errors
    assert company.host.witness is None


async def test_guesses_at_the_same_moment_get_three_answers_in_all(company, clock):
    host = await company.open("ludo")
    answers = []

    async def guess(number):
        async with company.dial() as stream:
            try:
                await handshake.knock(Line(stream), host.identity, f"a-b-{number}", lambda: None)
            except handshake.TurnedAway as refusal:
                answers.append(refusal.why)

    async with trio.open_nursery() as nursery:
        for number in range(6):
            nursery.start_soon(guess, number)
    assert sorted(answers) == ["retired"] * 3 + ["wrong_code"] * 3


async def test_a_full_table_retires_the_code(company, clock):
    await company.open("ludo")
    await company.fill()
    await company.join("eve")
    assert "no longer valid" in company.errors["eve"]


async def test_nobody_comes_back_who_was_never_there(company, clock):
    host = await company.open("ludo")
    async with company.dial() as stream:
        with pytest.raises(handshake.TurnedAway, match="does not know"):
            await handshake.knock(Line(stream), host.identity, None, lambda: None)


async def test_a_guest_lets_a_false_host_test_three_guesses_at_most(company, clock):
    host = await company.open("ludo", seats=3)
    await company.join("bob")
    await company.kill("ada")
    proofs = []

    async def listen_in(stream):
        line = Line(stream)
        written = line.write_frame

        async def write_no_verdict(frame):
            if b"wrong_code" in frame:
                proofs.append(frame)
                raise Lost("it hangs up, and tries the next guess")
            await written(frame)

        line.write_frame = write_no_verdict
        lock = handshake.Lock("a-b-c", lambda: True, lambda: None)
        with suppress(Lost):
            await handshake.answer(line, host.identity, lock, ())

    company.impostor = listen_in
    await company.stopped("bob")
    assert len(proofs) == 3
    assert "has not shown" in company.errors["bob"]


async def test_another_rules_version_names_what_to_install(company, clock):
    newer = type("Newer", (installed().games["ludo"],), {"version": 99})
    await company.open("ludo", registry=with_game(newer))
    await company.join("bob")
    assert "version 99 of ludo" in company.errors["bob"]
    assert f"install spieltisch {installed().plugin_of('ludo').version}" in company.errors["bob"]


async def test_a_missing_game_names_what_to_install(company, clock):
    registry = with_game(installed().games["ludo"])
    del registry.games["ludo"]
    await company.open("ludo")
    await company.join("bob", registry=registry)
    assert "it is not installed here; install spieltisch" in company.errors["bob"]


async def test_another_protocol_names_what_to_install(company, clock):
    await company.open("ludo")
    async with company.dial() as stream:
        await (line := Line(stream)).write_frame(msgpack.packb({"type": "knock", "protocol": 2, "new": 1}))
        with pytest.raises(handshake.TurnedAway, match=r"install spieltisch \d"):
            await handshake._next(line, handshake.Turned)


@pytest.mark.parametrize("noise", [b"GET / HTTP/1.1\r\n\r\n", b"\0\0\0\1\xc1", b"\xff" * 64, b"\0\0\0\0"])
async def test_noise_at_the_door_costs_no_try(company, clock, noise):
    host = await company.open("ludo")
    async with company.dial() as stream:
        await stream.send_all(noise)
        assert await stream.receive_some() == b""
    assert host.door.failures == 0


async def test_a_guest_receives_no_card_that_it_may_not_see_before_the_audit(company, clock):
    """All that comes over Bob's line is searched for the names of the cards that he has never been due."""
    received, due = [], set()

    class Listening(GuestPeer):
        def _receive(self, data):
            received.append(msgpack.unpackb(data, strict_map_key=False))
            super()._receive(data)

    host = await company.open("skat", seats=3)
    await company.join("bob", kind=Listening)
    peers = await company.fill()
    for _ in range(3):
        mover = peers[host.table.position.on_turn[0]]
        offered = mover.table.position.offers(mover.seat).listed()
        await mover.act("move", next((move for move in offered if move[0] != "pass"), offered[0]))
        await trio.sleep(1)

    cards, hidden = set(), set()

    def sort(secret):
        (due if secret.is_for(1, 3) else hidden).update(secret.value)
        return secret

    map_secrets(host.table.position.state, sort)
    for message in received:
        cards |= strings_in(message)
    assert (len(due), len(hidden)) == (10, 22)
    assert due <= cards
    assert not hidden & cards
    assert not any(host.identity.derive("seed") in msgpack.packb(message) for message in received)


def strings_in(data):
    """Also in the documents that travel as bytes."""
    if isinstance(data, bytes):
        with suppress(ValueError, TypeError):
            return strings_in(msgpack.unpackb(data, strict_map_key=False))
    if isinstance(data, dict | list):
        return set().union(*map(strings_in, data.items() if isinstance(data, dict) else data))
    if isinstance(data, tuple):
        return strings_in(list(data))
    return set(data.split()) if isinstance(data, str) else set()
