"""Runs one match: applies each input, has it stored, and only then shows it."""

from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from spieltisch.api.errors import IllegalMove, Refusal
from spieltisch.api.text import t
from spieltisch.protocol.replies import Ok
from spieltisch.referee.duplicate import advance_keyed
from spieltisch.referee.inputs import Input
from spieltisch.referee.masking import encode
from spieltisch.referee.position import Position
from spieltisch.referee.referee import Transition
from spieltisch.referee.storage import entry_of, pack
from spieltisch.referee.undo import UndoTrail
from spieltisch.table import commands
from spieltisch.table.audience import Broadcast, Recipient, Timing, greeting
from spieltisch.table.clock import Clock
from spieltisch.table.commands import Command, MakeMove
from spieltisch.table.commits import CHECKPOINT_MS, Checkpoints, commit_of
from spieltisch.table.effects import AskBot, Changed, Commit, Effect, Ending, Send, Stopped, Ticked, WakeAt
from spieltisch.table.prompts import Prompts
from spieltisch.table.schedule import Schedule
from spieltisch.table.strictness import Strictness
from spieltisch.table.ticks import React, Ticks
from spieltisch.table.transcript import Transcript

RETRY_MS = 2000
BACKLOG_MS = 200
"""A late real-time match catches up on so much. Beyond it, match time is slowed down instead."""
UNSAVED_MS = 10_000
"""A real-time match stands still while so much of it waits for the store."""


class _Pending(NamedTuple):
    """An input that is applied, and is shown once its commit is stored."""

    commit: Commit
    transition: Transition
    clock: Clock
    play: MakeMove | None
    retimed: bool = False
    """The clock was stopped or set since, so the commit has an older one."""


class Runner:
    """A driver gives `handle` each command with its time in milliseconds, and carries out the effects."""

    def __init__(
        self,
        position: Position,
        transcript: Transcript,
        clock: Clock,
        key: bytes,
        now: int,
        *,
        bots: Mapping[int, str],
        react: React,
        bot_pause: float = 0.7,
    ) -> None:
        """Go on from `position`. `key` is the match's chance, and `bot_pause` the least that a bot takes."""
        self.position = position
        self.transcript = transcript
        self.clock = clock
        self.stopped = False
        self.ending: Ending | None = None
        """How the match has ended, if that was under this runner."""
        self.recipients: dict[Recipient, None] = {}
        self._key = key
        self._schedule = Schedule(transcript.chronicle, key, bots, bot_pause)
        self._ticks = Ticks(position, key, react) if position.game.tick_rate else None
        self._effects: list[Effect] = []
        self._pending: _Pending | None = None
        self._checkpoints = Checkpoints()
        self._last_tick: Input | None = None
        """It has ended the match, and was not stored. It is tried again, so nobody gets a second life."""
        self._retry_at = 0
        self._stalled_at: int | None = None
        """While the store refuses inputs, match time stands still here, as nobody can move."""
        self._wake_at: int | None = None
        self._can_show = True
        self._prompts = Prompts(position)
        self._trail: UndoTrail | None = None
        self._paused, self._waiting = clock.paused, False
        self._strictness = Strictness()
        if self._ticks:
            self.clock = clock.set_to(position.ledger.now, now)
        elif clock.time(now) < position.ledger.now and not position.outcome:
            # After a crash, the driver's time may be a little behind that of the last input.
            self.clock, self._checkpoints.due = clock.set_to(position.ledger.now, now), now

    def time(self, now: int) -> int:
        return self.position.ledger.now if self.position.outcome else self.clock.time(now)

    @property
    def may_undo(self) -> Container[int | None]:
        return self._trail.seats if self._trail else ()

    def question_for(self, seat: int, level: str) -> AskBot:
        """What a bot is to be asked for a hint."""
        return self._schedule.ask(self.position, seat, f"hint/{self.position.ledger.inputs}", level)

    def handle(self, command: Command, now: int) -> list[Effect]:
        """What is to be done about this command. Those of a player may raise a `Refusal`."""
        effects = self._effects
        if self._stalled_at is not None:
            self.clock = self.clock.set_to(self._stalled_at, now)
        try:
            self._dispatch(command, now)
        except (Exception, SystemExit) as error:
            if isinstance(error, Refusal) and isinstance(command, commands.OfPlayer):
                raise
            # Drawing a scene that has hung once would hang again for each newcomer.
            self._can_show = self._can_show and not isinstance(command, commands.Attach | commands.Stored)
            self._stop(error, now)
        if not self._pending and (wake_at := self._next_wake()) != self._wake_at:
            self._wake_at = wake_at
            effects.append(WakeAt(wake_at))
        self._effects = []
        return effects

    def _dispatch(self, command: Command, now: int) -> None:
        match command:
            case MakeMove():
                self._play(command, now)
            case commands.Stored():
                self._stored(command.commit, now)
            case commands.NotStored(commit):
                self._not_stored(commit, now)
            case commands.Submit(given):
                self._check_running()
                self._propose(self._advance(replace(given, at=self.time(now))))
            case commands.TakeBack(seat):
                self._check_running()
                self._propose((self._trail or UndoTrail()).take_back(self.position, seat, self.time(now)))
            case commands.AllowUndo():
                self._trail = self._trail or UndoTrail()
            case commands.AbortNoShows():
                self._strictness.aborts_no_shows = True
            case commands.DropAbsent():
                self._strictness.drops_absent = True
            case commands.Wake():
                self._wake(now)
            case commands.Answer(asked, answer):
                self._schedule.answer(self.position, asked, answer)
            case commands.HoldKeys(recipient, keys, lease):
                if self._ticks is None:
                    raise IllegalMove("illegal", t("error.not_offered"), "the game does not run in real time")
                self._ticks.hold(self.position, recipient, keys, now + lease if lease else None)
            case commands.Attach(recipient):
                self.recipients[recipient] = None
                self._greet(recipient, now)
            case commands.Detach(recipient):
                self.recipients.pop(recipient, None)
                if self._ticks:
                    self._ticks.release(recipient, self.recipients, now)
            case commands.SeatBots(bots):
                self._schedule.bots = dict(bots)
                self._reschedule(now)
            case commands.Fail(error):
                self._stop(error, now)
            case commands.Pause(paused):
                self._paused = paused
                self._stop_or_start_clock(now, shown=True)
            case commands.Wait(waiting):
                self._waiting = waiting
                self._stop_or_start_clock(now, shown=self._has_deadline)
            case commands.GiveBack(ms) if self._active and self._stalled_at is None:
                self._retime(lambda clock, least: clock.set_to(max(least, clock.time(now) - ms), now), now)
                if self._has_deadline and not self._pending:
                    self._greet_all(now)
            case commands.Save() if self._checkpoints.owed:
                self._effects.append(self._checkpoints.take(self.position, self.clock, background=False))

    # The way of an input.

    def _play(self, play: MakeMove, now: int) -> None:
        recipient, seat = play.recipient, play.recipient.seat
        if seat is None:
            raise IllegalMove("not_seated")
        if play.request is not None and self.transcript.knows(recipient.seats, str(play.request)):
            self._effects.append(Send(recipient, encode(Ok(play.request))))
            return
        self._check_running()
        if self._paused and not self.position.outcome:
            raise IllegalMove("paused")
        if not self.position.outcome and self._prompts.is_overtaken(
            self.position, seat, play.prompt, play.move
        ):
            raise IllegalMove("late")
        self._propose(self._advance(Input("move", seat, play.move, self.time(now), lag=play.lag)), play)

    def _check_running(self) -> None:
        if self.stopped or self._last_tick:
            raise Refusal("stopped" if self.stopped else "store")

    def _advance(self, given: Input) -> Transition:
        position, seat = self.position, given.seat
        transition = advance_keyed(position, given, self._key)
        again = given.kind == "timeout" and seat == self.transcript.timed_out
        if again and seat is not None and position.game.clock_share(position.view(seat), seat) is None:
            # One clock covers the whole turn, and it has been said that it ran out.
            return replace(transition, events=transition.events[1:])
        return transition

    def _propose(self, transition: Transition, play: MakeMove | None = None) -> None:
        assert self._pending is None, "the last commit has not been answered"
        given, after = transition.input, transition.position
        if given.seat not in self._schedule.bots:
            self.transcript.check_room_for(given)
            if self.clock.banks and given.kind == "move" and given.seat in self.clock.late(given.at):
                raise IllegalMove("late")
        clock, move_id = self.clock.charge(transition), _id_of(play)
        entries = [*self._checkpoints.entries, pack(entry_of(transition, move_id))]
        commit = commit_of(
            after, clock, entries, self.transcript.ending(transition), given, self.position.on_turn
        )
        self._pending = _Pending(commit, transition, clock, play)
        self._effects.append(commit)

    def _stored(self, commit: Commit, now: int) -> None:
        self._stalled_at = None
        self._checkpoints.stored(commit, self.position)
        if not commit.background and (pending := self._pending):
            self._pending = self._last_tick = None
            self._checkpoints.due = now + CHECKPOINT_MS if pending.retimed and not commit.ending else None
            self.ending = commit.ending
            self._show(pending.transition, pending.clock, pending.play, now)

    def _not_stored(self, commit: Commit, now: int) -> None:
        if commit.background or self._pending is None:
            self._checkpoints.not_stored(now)
            return
        given, self._pending = self._pending.transition.input, None
        self._retry_at = now + RETRY_MS
        if given.kind == "tick":
            self._last_tick = Input("tick", at=given.at, data=given.data)
        elif not self._ticks:
            # A checkpoint finds out when the store is back.
            self._stalled_at, self._checkpoints.due = given.at, self._retry_at
        self._reschedule(now)

    def _show(self, transition: Transition, clock: Clock, play: MakeMove | None, now: int) -> None:
        if self._trail:
            self._trail.add(self.position, transition)
        given, self.position = transition.input, transition.position
        # A fault may have stopped the match, and its clock, while the input was being stored.
        self.clock = clock.pause(now) if self.stopped else clock
        self.transcript.add(given, _id_of(play), transition.logged, transition.events)
        self._prompts.add(transition)
        self._effects.append(Changed(transition))
        self._reschedule(now)
        if given.kind == "undo":
            self._greet_all(now)
            return
        broadcast = Broadcast(transition, self._timing(now))
        for recipient in self.recipients:
            answering = play.request if play and recipient is play.recipient else None
            if frame := broadcast.frame(recipient, answering):
                self._effects.append(Send(recipient, frame))

    def _greet(self, recipient: Recipient, now: int) -> None:
        if self._can_show:
            frame = greeting(recipient, self.position, self.transcript.chronicle, self._timing(now))
            self._effects.append(Send(recipient, frame))

    def _greet_all(self, now: int) -> None:
        for recipient in self.recipients:
            self._greet(recipient, now)

    def _timing(self, now: int) -> Timing:
        time, clock = self.time(now), self.clock
        deadlines, banks = (clock.deadlines, clock.left(time)) if clock.turns or clock.banks else ((), ())
        return Timing(time, deadlines, banks, self.may_undo)

    # What time brings.

    @property
    def _active(self) -> bool:
        return self.clock.paused_at is None and not (self.position.outcome or self.stopped)

    def _reschedule(self, now: int) -> None:
        schedule = self._schedule
        self._effects += (
            schedule.update(self.position, self.clock, self.time(now)) if self._active else schedule.clear()
        )

    def _next_wake(self) -> int | None:
        wake_at = None
        if self._active:
            time = self._schedule.next_time(self.clock)
            if self._ticks:
                time = self._ticks.due if time is None else min(time, self._ticks.due)
            if time is not None:
                wake_at = max(self.clock.zero + time, self._retry_at)
        if (save_at := self._checkpoints.next_time) is None:
            return wake_at
        return save_at if wake_at is None else min(wake_at, save_at)

    def _wake(self, now: int) -> None:
        self._wake_at = None
        if (save_at := self._checkpoints.next_time) is not None and save_at <= now:
            self._effects.append(self._checkpoints.take(self.position, self.clock, background=True))
        self._reschedule(now)
        if not self._active or now < self._retry_at:
            return
        time = self.time(now)
        if given := self._last_tick or self._schedule.take_due(self.position, self.clock, time):
            if given.kind == "timeout":
                given = self._strictness.follow_up(given, self.transcript, self._schedule.bots)
            self._propose(self._advance(given))
        elif self._ticks and self._ticks.due <= time:
            ticked = Ticked(self.clock.zero + self._ticks.due)
            self._tick(self._ticks, now)
            self._effects.append(ticked)

    def _tick(self, ticks: Ticks, now: int) -> None:
        """Unless it ends the match, a tick is shown before it is stored. One without a change is dropped."""
        if self.time(now) - ticks.due > BACKLOG_MS:
            self.clock = self.clock.set_to(ticks.due + BACKLOG_MS, now)
        if len(self._checkpoints.entries) * ticks.period >= UNSAVED_MS:
            ticks.skip()
            return
        transition = self._advance(ticks.take(self.position, self._schedule.bots, self.recipients, now))
        told = transition.events or transition.steps or transition.input.chance
        if transition.position.outcome:
            self._propose(transition)
        elif told or transition.position.state != self.position.state:
            self._checkpoints.add(pack(entry_of(transition)), now)
            self._show(transition, self.clock.charge(transition), None, now)

    @property
    def _has_deadline(self) -> bool:
        return self.clock.first_of(self.position.game.alarm(self.position.state)) is not None

    def _stop_or_start_clock(self, now: int, *, shown: bool) -> None:
        stands = self._paused or self._waiting
        if stands != self.clock.paused and not (self.stopped or self.position.outcome):
            self._retime(lambda clock, _: clock.pause(now) if stands else clock.resume(now), now)
            if shown:
                self._greet_all(now)

    def _retime(self, change: Callable[[Clock, int], Clock], now: int) -> None:
        """`change` is given a clock, and the time of the last input that it has been charged for."""
        self.clock, self._checkpoints.due = change(self.clock, self.position.ledger.now), now
        if pending := self._pending:
            clock = change(pending.clock, pending.transition.position.ledger.now)
            self._pending = pending._replace(clock=clock, retimed=True)
        self._reschedule(now)

    def _stop(self, error: BaseException, now: int) -> None:
        """A plugin's fault stops its own match and nothing else. Nobody is charged for the standstill."""
        if not self.stopped:
            self.stopped, self.clock = True, self.clock.pause(now)
            self._checkpoints.due = None if self.position.outcome else now
            self._effects += [*self._schedule.clear(), Stopped(error)]


def _id_of(play: MakeMove | None) -> str | None:
    return None if play is None or play.request is None else str(play.request)
