"""What a host and a guest have in common: a log, a witness of it, a table that shows it, and a player."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

import msgspec
import trio

from spieltisch.api.errors import IllegalMove
from spieltisch.api.moves import Move
from spieltisch.chain.documents import HOST, Deed, Document, Link, Signed, Terms, write
from spieltisch.chain.keys import Identity
from spieltisch.chain.witness import Witness
from spieltisch.protocol.lobby import Line
from spieltisch.protocol.nicks import inert
from spieltisch.referee.inputs import Input
from spieltisch.referee.legality import resolve
from spieltisch.referee.referee import Transition
from spieltisch.referee.storage import Entry, as_data, entry_of
from spieltisch.registry import Registry
from spieltisch.server.hosting.host import Host, Surroundings, Thinkers
from spieltisch_clients.peer.journal import Did, Journal
from spieltisch_clients.peer.messages import Said, Settled, Status
from spieltisch_clients.peer.table import PeerTable

BOT_PAUSE = 0.7
DEEDS_AT_ONCE = 16
LINES_KEPT = 100
WATCH_SECONDS = 0.5


@dataclass(frozen=True)
class Setting:
    registry: Registry
    thinkers: Thinkers
    nick: str
    bot: str | None = None
    patience: float = 600
    """The seconds after which a match is abandoned while somebody is awaited."""


@dataclass
class Unsettled:
    deed: Signed
    answered: trio.Event = field(default_factory=trio.Event)
    answer: Settled | None = None


class Peer(ABC):
    member = HOST
    nursery: trio.Nursery

    def __init__(self, journal: Journal, setting: Setting) -> None:
        self.journal, self.setting = journal, setting
        self.identity = Identity(journal.begun.secret)
        self.terms: Terms | None = None
        self.code = ""
        """At the host, until the table is full."""
        self.witness: Witness | None = None
        self.table: Host | None = None
        self.status = Status()
        self.lines: deque[Line] = deque(maxlen=LINES_KEPT)
        self.watchers: list[Callable[[], None]] = []
        """Each is called when anything but the table's state has changed."""
        self.on_end: Callable[[], None] = lambda: None
        self.ended = trio.Event()
        self.unsettled: dict[int, Unsettled] = {}
        self._changed = trio.Event()
        self._serial = 0
        self._line_numbers = count(1)
        self._past: list[Entry] = []
        self._latest: Transition | None = None

    @property
    def seat(self) -> int | None:
        return self.witness.roster.members[self.member].seat if self.witness else self.status.place

    @abstractmethod
    async def run(self) -> None:
        """Play until there is a verdict, and the others have had their chance to hear of it."""

    @abstractmethod
    def say(self, text: str) -> None: ...

    @abstractmethod
    def press(self, keys: Sequence[str], lease: float) -> None: ...

    @abstractmethod
    def _hand_in(self, deed: Signed) -> None:
        """Bring the own player's deed to the host, which answers through `settle`."""

    def changed(self) -> None:
        for watcher in list(self.watchers):
            watcher()
        self._changed.set()
        self._changed = trio.Event()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._changed.wait()

    def hear(self, said: Said) -> None:
        number = f"{id(self):x}.{next(self._line_numbers)}"
        self.lines.append(Line("table", inert(said.text), inert(said.nick), number=number))
        self.changed()

    # The own player.

    async def submit(self, given: Input) -> None:
        await self.act("move", given.move or ())

    async def act(self, kind: Literal["move", "resign", "draw"], move: Move = ()) -> None:
        witness, table, seat = self.witness, self.table, self.seat
        if not (witness and table):
            raise IllegalMove("not_started")
        if witness.verdict or table.position.outcome:
            raise IllegalMove("over")
        if seat is None or not table.position.plays(seat):
            raise IllegalMove("not_seated")
        if kind == "move":
            # To sign a move that the rules do not offer would be cheating.
            move, _ = resolve(table.position, seat, move)
        if len(self.unsettled) >= DEEDS_AT_ONCE:
            raise IllegalMove("too_fast")
        self._serial += 1
        shown = witness.umpire.shown_to(self.member) if witness.umpire else self._shown()
        deed = self.sign(Deed(kind, self._serial, table.position.ledger.inputs, shown, move))
        self.journal.add(Did(deed))
        unsettled = self.unsettled[self._serial] = Unsettled(deed)
        self._hand_in(deed)
        await unsettled.answered.wait()
        if (answer := unsettled.answer) is None:
            raise IllegalMove("over")
        if answer.code:
            raise IllegalMove(answer.code, answer.reason)

    def _shown(self) -> bytes:
        return self.witness.sight[1] if self.witness and self.witness.sight else bytes(32)

    def settle(self, answer: Settled) -> None:
        if unsettled := self.unsettled.pop(answer.serial, None):
            unsettled.answer = answer
            unsettled.answered.set()

    def sign(self, document: Document | bytes) -> Signed:
        assert self.witness
        body = document if isinstance(document, bytes) else write(document)
        return Signed(self.member, body, self.identity.sign(self.witness.roster.id, body))

    def next_link(self, witness: Witness) -> Signed:
        return self.sign(Link(witness.count, self.identity.link(witness.drawn + 1)))

    def _recall(self, deed: Signed) -> None:
        """From the journal. The last deed may not have reached the host, and does no harm if it has."""
        self._serial = msgspec.msgpack.decode(deed.body, type=Deed).serial
        self.unsettled = {self._serial: Unsettled(deed)}

    # The table.

    def _show(self, transition: Transition) -> None:
        if isinstance(self.table, PeerTable):
            self.table.take(transition)
        else:
            self._past.append(msgspec.convert(as_data(entry_of(transition)), Entry))
            self._latest = transition

    def _lay_table(self) -> None:
        """Once there is something to show, and the journal has been read."""
        if self.witness and self._latest and not self.table:
            everybody_is_a_bot = all(player.bot for player in self.witness.roster.players)
            surroundings = Surroundings(
                self.nursery, self.setting.thinkers, 0 if everybody_is_a_bot else BOT_PAUSE
            )
            self.table = self._new_table(self.witness, self._latest, self._past, surroundings)
            self._past, self._latest = [], None
            self.changed()

    def _new_table(
        self, witness: Witness, latest: Transition, past: list[Entry], surroundings: Surroundings
    ) -> Host:
        seat, level = self.seat, self.setting.bot
        return PeerTable(
            latest.position,
            past,
            self.identity.derive("bots"),
            surroundings,
            chain=self,
            witness=witness,
            bots={seat: level} if level and seat is not None and not witness.game.tick_rate else {},
            orders=self.member == HOST,
        )

    def _set_status(self, status: Status) -> None:
        """The table stands still while anybody is away."""
        self.status = status
        if self.table and not self.ended.is_set() and self.table.paused != bool(status.away):
            self.table.pause(bool(status.away))
        self.changed()

    def _end(self) -> None:
        if self.ended.is_set():
            return
        self.on_end()
        if self.table and not self.table.position.outcome:
            self.table.pause(True)
        for unsettled in self.unsettled.values():
            unsettled.answered.set()
        self.unsettled.clear()
        self.ended.set()
        self.changed()
