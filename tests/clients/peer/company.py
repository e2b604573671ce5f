"""Peers in one process, joined by streams in memory, on trio's mock clock."""

from contextlib import asynccontextmanager, closing
from copy import copy
from functools import partial

import trio
import trio.testing
from msgspec.structs import asdict

from spieltisch.api.errors import SpieltischError
from spieltisch.bots import decide
from spieltisch.chain.documents import Terms
from spieltisch.chain.proof import record_of, verify
from spieltisch.referee.record import Record
from spieltisch.registry import installed
from spieltisch_clients.peer import relayed
from spieltisch_clients.peer.door import Ways
from spieltisch_clients.peer.guest import GuestPeer
from spieltisch_clients.peer.host import HostPeer
from spieltisch_clients.peer.journal import Journal
from spieltisch_clients.peer.line import Lost
from spieltisch_clients.peer.peer import Setting
from spieltisch_clients.terminal.launch import first_error

NICKS = ("ada", "bob", "cleo", "dan", "eve", "finn")
PATIENCE = 30


class Thinkers:
    """In this process, and with little time, since nobody cares who wins."""

    async def decide(self, game, seat, view, events, level, seed):
        await trio.sleep(0.1)
        return decide(game, seat, view, events, level, seed, seconds=0.002)

    def react(self, game, seat, view, level, seed):
        return decide(game, seat, view, (), level, seed)

    async def hint(self, kind, question):
        return installed().generator(kind).hint(question.puzzle, question.position)


def with_game(game):
    """The registry of a peer who has changed a game's code."""
    registry = copy(installed())
    registry.games = registry.games | {game.id: game}
    return registry


class Company:
    def __init__(self, nursery, folder, ways=None):
        """With `ways` they meet at that relay."""
        self.nursery, self.folder, self.ways = nursery, folder, ways
        self.host, self.peers, self.errors = None, {}, {}
        self.impostor = None
        self._scopes, self._stopped = {}, {}

    async def open(self, name, options=None, seats=2, seconds=0, *, kind=HostPeer, seated=True, **setting):
        game, chosen = installed().choose(name, options)
        game = setting.get("registry", installed()).games[game.id]
        terms = Terms(game.id, game.version, asdict(chosen), seats, seconds)
        self.host = self._start("ada", lambda *both: kind(*both, terms, self.ways or Ways(), seated), setting)
        await self.host.until(lambda: self.host.code)
        return self.host

    async def join(self, nick, *, kind=GuestPeer, words=None, **setting):
        words = words or self.host.door.words
        dial = partial(relayed.call, self.ways.relay, self.host.door.channel) if self.ways else self.dial
        guest = self._start(nick, lambda *both: kind(*both, words, [dial]), setting)
        await guest.until(lambda: guest.seat is not None or nick in self.errors)
        return guest

    async def fill(self, **setting):
        """Seat guests until the match has begun everywhere."""
        for nick in NICKS:
            if not self.host.witness and nick not in self.peers:
                await self.join(nick, **setting)
        await self.wait(lambda: all(peer.table or peer.ended.is_set() for peer in self.peers.values()))
        return list(self.peers.values())

    def _start(self, nick, make, setting):
        journal = Journal.open(self.folder / nick, "the same command")
        setting = {"registry": installed(), "thinkers": Thinkers(), "patience": PATIENCE, **setting}
        peer = self.peers[nick] = make(journal, Setting(nick=nick, **setting))
        self._scopes[nick], self._stopped[nick] = trio.CancelScope(), trio.Event()
        self.nursery.start_soon(self._run, nick, peer)
        return peer

    async def _run(self, nick, peer):
        try:
            with closing(peer.journal), self._scopes[nick]:
                await peer.run()
        except* SpieltischError as group:
            self.errors[nick] = str(first_error(group))
        self._stopped[nick].set()
        peer._changed.set()

    async def kill(self, nick):
        self._scopes[nick].cancel()
        await self.stopped(nick)

    async def stopped(self, nick):
        with trio.fail_after(7200):
            await self._stopped[nick].wait()

    @asynccontextmanager
    async def dial(self):
        if self._stopped["ada"].is_set() and not self.impostor:
            raise Lost("nobody listens")
        ours, theirs = trio.testing.memory_stream_pair()

        async def serve(attend):
            async with theirs:
                await attend(theirs)

        nursery = self.nursery if self.impostor else self.host.nursery
        nursery.start_soon(serve, self.impostor or self.host.door.serve)
        async with ours:
            yield ours

    async def wait(self, condition):
        with trio.fail_after(100):
            while True:
                if condition():
                    return
                await trio.sleep(0.05)

    async def verdicts(self, *nicks):
        """Of those peers or of all, each as anybody would find it in that peer's record."""
        found = []
        for nick in nicks or self.peers:
            await self.stopped(nick)
            assert nick not in self.errors, self.errors
            witness = self.peers[nick].witness
            record = Record.from_json(record_of(witness).to_json())
            assert verify(record, installed().games).verdict == witness.verdict
            found.append(witness.verdict)
        return found


async def play(peer, move):
    await peer.act("move", tuple(move.split()))
