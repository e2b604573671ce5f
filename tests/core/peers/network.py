"""A driver for several peers at once, with no I/O: sockets, journals, a relay and the time are simulated."""

import heapq
import random
from copy import copy
from itertools import count

from msgspec.structs import asdict

from spieltisch.bots import decide
from spieltisch.peers import effects, events
from spieltisch.peers.chain.documents import MatchTerms, write
from spieltisch.peers.chain.proof import record_of, verify
from spieltisch.peers.dialer import HostAddress
from spieltisch.peers.events import Act, Moment
from spieltisch.peers.guest import GuestPeer
from spieltisch.peers.host import HostPeer
from spieltisch.peers.journal import Begun, read_journal
from spieltisch.peers.local_server import ToClient
from spieltisch.peers.peer import PeerSettings
from spieltisch.peers.plan import TablePlan
from spieltisch.protocol import relay
from spieltisch.referee.masking import plain
from spieltisch.referee.record import Record
from spieltisch.registry import installed
from spieltisch.table import commands
from spieltisch.table.effects import AskBot, AskHint, WakeAt, Withdraw

NICKS = ("ada", "bob", "cleo", "dan", "eve", "finn", "gus", "hal", "ida", "jo", "kim", "lou")
PATIENCE = 30
LATENCY_MS = 5
THINKING_MS = 100


def with_game(game):
    """The registry of a peer who has changed a game's code."""
    registry = copy(installed())
    registry.games = registry.games | {game.id: game}
    return registry


def react(game, seat, view, level, seed):
    return decide(game, seat, view, (), level, seed)


def answer_to(asked):
    """With little time, since nobody cares who wins."""
    if isinstance(asked, AskHint):
        return plain(installed().generator(asked.kind).hint(asked.question.puzzle, asked.question.position))
    return decide(asked.game, asked.seat, asked.view, asked.events, asked.level, asked.seed, seconds=0.002)


class End:
    """One end of a socket. Its owner has `tell` and a set of `ends`."""

    def __init__(self, net, owner, name=None):
        self.net, self.owner, self.name = net, owner, name or self
        self.other, self.cut = None, False
        owner.ends[self.name] = self

    def write(self, data):
        if self.other and not self.cut:
            self.net.traffic.append(data)
            self.net.later(self.net.latency, self.other.tell, events.Received(self.other.name, data))

    def close(self):
        self.owner.ends.pop(self.name, None)
        if self.other and not self.cut:
            self.net.later(LATENCY_MS, self.other.tell, events.SocketLost(self.other.name))

    def tell(self, event):
        if self.name in self.owner.ends:
            self.owner.tell(event)


class Node:
    """One run of a peer, until it is killed."""

    def __init__(self, net, peer, journal):
        self.net, self.peer, self.machine, self.journal = net, peer, peer, journal
        self.ends, self.asking, self.answers, self.frames = {}, set(), [], []
        self.alive, self.error, self.wake_at = True, None, None
        self.writes_left = None
        """After so many more it dies, with an item stored and nobody told."""
        self.asleep_until = 0

    def tell(self, event):
        if self.net.now < self.asleep_until:
            self.net.later(self.asleep_until - self.net.now, self.tell, event)
        elif self.alive:
            for effect in self.machine.handle(event, Moment(self.net.now, self.net.wall)):
                if self.alive:
                    self._carry_out(effect)

    def _carry_out(self, effect):
        net = self.net
        match effect:
            case effects.AddToJournal(item):
                self.journal.append((net.wall, item))
                if self.writes_left is not None:
                    self.writes_left -= 1
                    if not self.writes_left:
                        self.kill()
            case effects.Dial():
                net.later(LATENCY_MS, net.connect, End(net, self, effect), effect.is_relay)
            case effects.OpenDataChannel(offer):
                net.data_channels[name := f"{offer or ''}/{len(net.data_channels)}"] = End(net, self, effect)
                net.later(LATENCY_MS, self.tell, events.Described(effect, name))
            case effects.TakeAnswer(socket, answer) if net.opens_data_channels:
                net.later(LATENCY_MS, net.pair, self.ends[socket], net.data_channels[answer])
            case effects.Write(socket, data):
                self.ends[socket].write(data)
            case effects.Close(socket):
                self.ends[socket].close()
            case WakeAt(now):
                self.wake_at = now
                if now is not None:
                    net.later(now - net.now, self._wake, now)
            case AskBot() | AskHint():
                self.asking.add(effect)
                net.later(THINKING_MS, self._answer, effect)
            case Withdraw(asked):
                self.asking.remove(asked)
            case effects.Answered():
                self.answers.append(effect)
            case ToClient():
                self.frames.append(effect)
            case effects.Finished(error):
                self.error = error and str(error)

    def _wake(self, now):
        if self.wake_at == now:
            self.wake_at = None
            self.tell(commands.Wake())

    def _answer(self, asked):
        if self.alive and asked in self.asking:
            self.tell(commands.Answer(asked, answer_to(asked)))

    @property
    def stopped(self):
        return self.peer.finished or not self.alive

    def kill(self):
        self.alive = False
        for end in list(self.ends.values()):
            end.close()


class Relay:
    """It has one channel, and small frames."""

    CHANNEL, FRAME_BYTES = 417, 1024

    def __init__(self):
        self.ends, self.host, self.callers, self.stopped = {}, None, {}, False
        self._numbers = count(1)

    def tell(self, event):
        end = self.ends[event.socket]
        caller = next((number for number, guest in self.callers.items() if guest is end), None)
        if isinstance(event, events.SocketLost):
            if end is self.host:
                self.restart()
            elif self.callers.pop(caller, None):
                self.host.write(relay.write_frame(relay.HangUp(caller)))
        elif isinstance(event, events.Received):
            self._pass_on(end, caller, relay.read_frame(event.data, self.FRAME_BYTES))

    def _pass_on(self, end, caller, frame):
        match frame:
            case relay.CallChannel() if not self.host:
                end.write(relay.write_frame(relay.Denied("no_channel", "nobody hosts")))
            case relay.OpenChannel() | relay.CallChannel():
                if isinstance(frame, relay.OpenChannel):
                    self.host = end
                else:
                    self.callers[next(self._numbers)] = end
                end.write(relay.write_frame(relay.Connected(self.CHANNEL, self.FRAME_BYTES)))
            case relay.Carry(data) if caller:
                self.host.write(relay.write_frame(relay.Carry(data, caller)))
            case relay.Carry(data, number) if number in self.callers:
                self.callers[number].write(relay.write_frame(relay.Carry(data)))
            case relay.HangUp(number) if number in self.callers:
                self.callers.pop(number).close()

    def restart(self):
        self.host, self.callers = None, {}
        for end in list(self.ends.values()):
            end.close()


class Network:
    """Ada hosts. A nick that is started again goes on from its journal. Each run is the same."""

    node_type = Node
    latency = LATENCY_MS

    def __init__(self, seed=0, wall=10**12):
        self.now, self.relay, self.rng = 0, None, random.Random(seed)
        self.nodes, self.journals, self.traffic = {}, {}, []
        self.listening = None
        """Who answers at the host's address."""
        self.data_channels, self.opens_data_channels = {}, True
        self._seed = seed
        self._wall_at_zero, self._queue, self._order = wall, [], count()

    @property
    def wall(self):
        return self._wall_at_zero + self.now

    @property
    def host(self):
        return self.nodes["ada"].peer

    @property
    def peers(self):
        return [node.peer for node in self.nodes.values()]

    def node(self, peer):
        return next(node for node in self.nodes.values() if node.peer is peer)

    # Time.

    def later(self, ms, work, *arguments):
        heapq.heappush(self._queue, (self.now + ms, next(self._order), work, arguments))

    def wait(self, condition, seconds=100):
        limit = self.now + seconds * 1000
        while not condition():
            assert self._queue, "nothing more will happen"
            self.now, _, work, arguments = heapq.heappop(self._queue)
            assert self.now <= limit, f"waited for {seconds} seconds"
            work(*arguments)

    def sleep(self, seconds):
        self.later(round(seconds * 1000), (woken := []).append, True)
        self.wait(lambda: woken, seconds + 1)

    # Sockets.

    def connect(self, end, is_relay):
        owner = self.relay if is_relay else self.listening
        if owner is None or owner.stopped:
            end.tell(events.SocketLost(end.name, "nobody listens"))
        elif end.name in end.owner.ends:
            end.other = theirs = End(self, owner)
            theirs.other = end
            theirs.tell(events.Accepted(theirs))
            end.tell(events.SocketOpened(end.name))

    def pair(self, guests, hosts):
        guests.other, hosts.other = hosts, guests
        for end in (hosts, guests):
            end.tell(events.SocketOpened(end.name))

    def cut(self, nick, *, silently=False):
        """Its connections are lost. Silently, as by a pulled cable, neither side is told."""
        for end in list(self.nodes[nick].ends.values()):
            for one in filter(None, (end, end.other)):
                one.cut = True
                if not silently:
                    self.later(0, one.tell, events.SocketLost(one.name))

    # Peers.

    def start(self, nick, make, registry=None, bot=None, patience=PATIENCE, **more):
        journal = self.journals.setdefault(
            nick, [(self.wall, write(Begun("", f"{nick} {self._seed}".encode())))]
        )
        more.setdefault("accepts_keeper", True)
        settings = PeerSettings(
            registry or installed(), self.rng.randbytes, react, nick, bot, patience, **more
        )
        node = self.nodes[nick] = self.node_type(self, make(read_journal(journal), settings), journal)
        node.tell(commands.Wake())
        return node

    def open(self, name, options=None, seats=2, seconds=0, bank=(0, 0), *, kind=HostPeer, **more):
        game, chosen = installed().choose(name, options)
        game = (more.get("registry") or installed()).games[game.id]
        terms = MatchTerms(
            game.id,
            game.version,
            asdict(chosen),
            seats,
            seconds,
            *bank,
            game.revision,
            more.pop("dealt", False),
        )
        seating = {name: more.pop(name) for name in ("seated", "waits", "bots") if name in more}
        plan = TablePlan(terms, self.relay and "relay", **seating)
        self.listening = self.start("ada", lambda *both: kind(*both, plan), **more)
        self.wait(lambda: self.host.code)
        return self.host

    def knock(self, nick, *, kind=GuestPeer, words=None, **more):
        words = words or self.host.listener.admission.words
        address = HostAddress("relay", Relay.CHANNEL) if self.relay else HostAddress("host")
        return self.start(nick, lambda *both: kind(*both, words, [address]), **more)

    def join(self, nick, **more):
        node = self.knock(nick, **more)
        self.wait(lambda: node.peer.seat is not None or node.stopped)
        return node.peer

    def fill(self, **more):
        """Seat guests until the match has begun everywhere."""
        for nick in NICKS:
            if not self.host.verifier and nick not in self.nodes:
                self.join(nick, **more)
        self.wait(lambda: all(peer.display or peer.judged for peer in self.peers))
        return self.peers

    def tell(self, nick, event):
        self.nodes[nick].tell(event)

    def kill(self, nick):
        self.nodes[nick].kill()

    def act(self, peer, kind, move=""):
        """Wait for the answer, and raise it if it is a refusal."""
        node = self.node(peer)
        node.tell(asked := Act(kind, tuple(move.split())))
        self.wait(lambda: node.answers and node.answers[-1].asked is asked)
        if refusal := node.answers[-1].refusal:
            raise refusal

    def play(self, peer, move=None):
        self.act(peer, "move", move or first_move(peer))

    def error(self, nick):
        """Once that peer has stopped."""
        self.wait(lambda: self.nodes[nick].stopped, 7200)
        return self.nodes[nick].error

    def verdicts(self, *nicks):
        """Of those peers or of all, each as anybody would find it in that peer's record."""
        found = []
        for nick in nicks or self.nodes:
            assert self.error(nick) is None
            verifier = self.nodes[nick].peer.verifier
            record = Record.from_json(record_of(verifier).to_json())
            assert verify(record, installed().games).verdict == verifier.verdict
            found.append(verifier.verdict)
        return found


def listed(peer):
    return [" ".join(move) for move in peer.display.position.offers(peer.seat).listed()]


def first_move(peer):
    return listed(peer)[0]
