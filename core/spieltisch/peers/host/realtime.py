"""A real-time match at its host. The ticks are too many to be signed, so the guests take its word."""

from collections.abc import Callable
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from spieltisch.api.errors import IllegalMove, Refusal, SpieltischError
from spieltisch.api.text import t
from spieltisch.peers.chain.documents import HOST, SignedAction
from spieltisch.peers.chain.views import write_view
from spieltisch.peers.effects import Outbox
from spieltisch.peers.host.sequencer import FAULT, Sequencer
from spieltisch.peers.journal import TicksRun
from spieltisch.peers.messages import Press, Receipt, TickView
from spieltisch.referee.inputs import Input
from spieltisch.referee.referee import Transition
from spieltisch.referee.storage import StoredInput
from spieltisch.table import commands, effects
from spieltisch.table.audience import Recipient
from spieltisch.table.clock import Clock, TimeControl
from spieltisch.table.runner import Runner
from spieltisch.table.ticks import React
from spieltisch.table.transcript import Transcript


class RealTimeMatch:
    """It drives a runner, in which every seat's bot plays."""

    def __init__(
        self,
        outbox: Outbox,
        sequencer: Sequencer,
        latest: Transition,
        key: bytes,
        react: React,
        *,
        send: Callable[[int, TickView], None],
        show: Callable[[Transition], None],
    ) -> None:
        self.wake_at: int | None = outbox.now
        self._outbox, self._sequencer, self._send, self._show = outbox, sequencer, send, show
        self._latest, self._roster = latest, sequencer.verifier.roster
        self._present: dict[int, Recipient] = {}
        self._done: set[tuple[int, int]] = set()
        bots = {seat: player.bot for seat, player in enumerate(self._roster.players) if player.bot}
        self.runner = Runner(
            latest.position, Transcript(), Clock(TimeControl()), key, outbox.now, bots=bots, react=react
        )

    def arrive(self, member: int) -> None:
        self.depart(member)
        if (seat := self._roster.members[member].seat) is not None:
            self._present[member] = Recipient("view", (seat,))
            self.tell(commands.Attach(self._present[member]))
            self._send_view(member, replace(self._latest, events=[]))

    def depart(self, member: int) -> None:
        if recipient := self._present.pop(member, None):
            self.tell(commands.Detach(recipient))

    def press(self, member: int, press: Press) -> None:
        if recipient := self._present.get(member):
            with suppress(IllegalMove):
                self.tell(commands.HoldKeys(recipient, press.keys, press.lease))

    def act(self, member: int, action: SignedAction) -> Receipt:
        if action.kind == "draw":
            return Receipt(action.serial, "illegal", t("error.not_offered"))
        if (member, action.serial) not in self._done:
            self._done.add((member, action.serial))
            given = Input(action.kind, self._roster.members[member].seat, action.move or None)
            try:
                self.tell(commands.Submit(given))
            except Refusal as refusal:
                return Receipt(action.serial, refusal.code, refusal.reason)
        return Receipt(action.serial)

    def tell(self, command: commands.Command) -> None:
        stored = None
        for effect in self.runner.handle(command, self._outbox.now):
            match effect:
                case effects.Commit(entries=entries):
                    if inputs := tuple(
                        msgspec.msgpack.decode(entry, type=StoredInput).input for entry in entries
                    ):
                        self._outbox.store(TicksRun(inputs))
                        self._sequencer.ticks += inputs
                    stored = commands.Stored(effect)
                case effects.Changed(transition):
                    self._latest = transition
                    self._show(transition)
                    for member in self._present:
                        self._send_view(member, transition)
                case effects.WakeAt(now):
                    self.wake_at = now
                case effects.Stopped(error):
                    raise SpieltischError(f"{FAULT}: {error!r}") from error
                case effects.AskBot() | effects.AskHint() | effects.Withdraw():
                    self._outbox.add(effect)
        if stored:
            # Nothing that follows from this is carried out unless the journal has taken it.
            self.tell(stored)

    def _send_view(self, member: int, transition: Transition) -> None:
        if member != HOST:
            view = write_view(transition, self._roster.members[member].seat, self.runner.clock)
            self._send(member, TickView(view))
