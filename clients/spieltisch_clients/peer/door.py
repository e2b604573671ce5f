"""Where guests come in: the code, its tries, and the seats until the table is full."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

import trio

from spieltisch.api.errors import Refusal
from spieltisch.chain.documents import Member
from spieltisch.chain.keys import Identity
from spieltisch.protocol.nicks import clean_nick, nick_key, numbered
from spieltisch.protocol.relay import OpenChannel
from spieltisch_clients.peer import direct, handshake, relayed
from spieltisch_clients.peer.direct import Address
from spieltisch_clients.peer.handshake import TRIES, Lock, Met, TurnedAway
from spieltisch_clients.peer.journal import Channel, Journal, Mistyped
from spieltisch_clients.peer.line import Line, Lost

HANDSHAKES_AT_ONCE = 32
RETRY_SECONDS = 1.5


@dataclass(frozen=True)
class Ways:
    """How a host can be reached."""

    listen: Address | None = None
    relay: str | None = None


class Door:
    def __init__(
        self, words: str, identity: Identity, journal: Journal, admit: Callable[[Line, Met], Awaitable[None]]
    ) -> None:
        self.words = words
        self.channel: int | None = None
        self.address: Address | None = None
        self.failures = 0
        self.full = False
        self.known: set[bytes] = set()
        self._identity, self._journal, self._admit = identity, journal, admit
        self._lock = Lock(words, lambda: not self.full and self.failures < TRIES, self._count_failure)
        self._handshakes = 0

    async def open(self, ways: Ways, nursery: trio.Nursery) -> None:
        if ways.listen:
            listeners = await direct.listen(ways.listen)
            self.address = Address(ways.listen.host, listeners[0].socket.getsockname()[1])
            await nursery.start(trio.serve_listeners, self.serve, listeners)
        if ways.relay:
            await nursery.start(self._stay_at_relay, ways.relay)

    async def serve(self, stream: trio.abc.Stream) -> None:
        if self._handshakes >= HANDSHAKES_AT_ONCE:
            return
        line, met = Line(stream), None
        self._handshakes += 1
        try:
            with trio.move_on_after(handshake.SECONDS), suppress(Lost, TurnedAway):
                met = await handshake.answer(line, self._identity, self._lock, self.known)
        finally:
            self._handshakes -= 1
        if met:
            await self._admit(line, met)

    def _count_failure(self) -> None:
        self._journal.add(Mistyped())
        self.failures += 1

    async def _stay_at_relay(self, url: str, task_status: trio.TaskStatus[None]) -> None:
        """Only a relay that has never given a channel is an error. Any other is tried until it is back."""

        def keep(number: int) -> None:
            if self.channel is None:
                self._journal.add(Channel(number))
                self.channel = number
                task_status.started()

        if self.channel:
            task_status.started()
        while True:
            try:
                await relayed.keep_channel(
                    url, OpenChannel(self._identity.derive("claim"), self.channel), keep, self.serve
                )
            except* Lost:
                if self.channel is None:
                    raise
            await trio.sleep(RETRY_SECONDS)


def free_nick(wished: str, members: list[Member]) -> str:
    try:
        nick = clean_nick(wished)
    except Refusal:
        nick = "guest"
    taken = {nick_key(member.nick) for member in members}
    candidates = (nick, *(numbered(nick, number) for number in range(2, len(members) + 3)))
    return next(candidate for candidate in candidates if nick_key(candidate) not in taken)
