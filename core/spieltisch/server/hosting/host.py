"""Runs one match: applies each input, has it stored, and only then shows it."""

import hashlib
import logging
import math
from collections.abc import Awaitable, Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from typing import Any, Protocol

import trio

from spieltisch.api.errors import IllegalMove, Refusal
from spieltisch.api.game import AnyGame, Question
from spieltisch.api.moves import Move
from spieltisch.api.text import Text, t
from spieltisch.protocol.replies import Ok
from spieltisch.protocol.requests import RequestId
from spieltisch.referee.caution import timeout_move
from spieltisch.referee.chance import KeyedChance
from spieltisch.referee.chronicle import Chronicle
from spieltisch.referee.inputs import Input
from spieltisch.referee.legality import resolve
from spieltisch.referee.masking import encode, plain
from spieltisch.referee.position import Position
from spieltisch.referee.referee import Transition, advance
from spieltisch.referee.storage import Entry, entry_of, pack, snapshot_of, told_by
from spieltisch.server.hosting.audience import Broadcast, Onlooker, Timing, greet
from spieltisch.server.hosting.errands import Errand, Errands
from spieltisch.server.hosting.guard import Guard
from spieltisch.store.database import StoreError

log = logging.getLogger(__name__)

RETRY_SECONDS = 2.0
MOST_BOT_NOTES = 200
"""In one turn. A bot that drafts for longer gets its timeout move."""


class Log(Protocol):
    def append(
        self, number: int, entries: Sequence[bytes], snapshot: bytes, position: Position
    ) -> Awaitable[None]:
        """Keep all of these entries, of which the first has `number`, or none and raise `StoreError`.

        A server's log cannot be cancelled, so what is stored is always shown.
        """


class Thinkers(Protocol):
    async def decide(
        self, game: AnyGame, seat: int, view: Any, events: Sequence[Text], level: str, seed: bytes
    ) -> Move: ...

    def react(self, game: AnyGame, seat: int, view: Any, level: str, seed: bytes) -> Move:
        """The keys that a bot holds in one tick."""

    async def hint(self, kind: str, question: Question) -> Any: ...


@dataclass(frozen=True)
class Surroundings:
    nursery: trio.Nursery
    thinkers: Thinkers
    bot_pause: float = 0.7
    """The least time that a bot takes, so that people can follow it."""
    on_tick: Callable[[float], None] = lambda _: None
    """Is told how many ticks late each tick was sent."""


class Host:
    def __init__(
        self,
        position: Position,
        entries: Iterable[Entry],
        key: bytes,
        match_log: Log,
        surroundings: Surroundings,
        *,
        bots: Mapping[int, str],
        move_seconds: int = 0,
        paused: bool = False,
        now: int = 0,
        on_change: Callable[[Transition | None], None] = lambda _: None,
    ) -> None:
        """Go on from `position`, to which `entries` have led.

        `on_change` is called with each stored transition, and with None when a fault stops the match.
        """
        self.position = position
        self.stopped = False
        self.paused = paused
        self.onlookers: dict[Onlooker, None] = {}
        self._key = key
        self._log = match_log
        self._surroundings = surroundings
        self._bots = dict(bots)
        self._move_ms = move_seconds * 1000
        self._on_change = on_change
        self._lock = trio.Lock()
        self._errands = Errands(surroundings.nursery)
        self._chronicle = Chronicle()
        self._move_ids: set[tuple[int | None, str | None]] = set()
        for entry in entries:
            self._chronicle.add(entry.input.seat, *told_by(entry))
            self._move_ids.add((entry.input.seat, entry.move_id))
        # Unless told, match time goes on from the last input, so downtime is charged to no clock.
        self._paused_at = max(now, position.ledger.now)
        self._zero = trio.current_time() - self._paused_at / 1000
        self._settled = position.ledger.now
        self._deadlines: dict[tuple[int, int], int] = {}
        self._reacted: dict[int, int] = {}
        # By seat, the first prompt since its own last move.
        self._unanswered = dict(enumerate(position.ledger.prompts))
        with self.guard():
            self._plan()

    @property
    def now(self) -> int:
        if self.position.outcome:
            return self.position.ledger.now
        return self._paused_at if self.paused else round((trio.current_time() - self._zero) * 1000)

    def attach(self, onlooker: Onlooker) -> None:
        self.onlookers[onlooker] = None
        with self.guard():
            greet(onlooker, self.position, self._chronicle, self._timing())

    def detach(self, onlooker: Onlooker) -> None:
        self.onlookers.pop(onlooker, None)

    def close(self) -> None:
        self.paused = True
        self.onlookers.clear()
        self._errands.cancel()

    async def suspend(self) -> None:
        """Close once the input under way is shown, and store whatever was shown before it was stored."""
        async with self._lock:
            self.close()

    def seat_bots(self, bots: Mapping[int, str]) -> None:
        self._bots = dict(bots)
        with self.guard():
            self._plan()

    def pause(self, paused: bool) -> None:
        """Stop match time, with its clocks and bots, or let it run on."""
        self._paused_at = self.now
        self._zero = trio.current_time() - self._paused_at / 1000
        self.paused = paused
        with self.guard():
            self._plan()
            for onlooker in self.onlookers:
                greet(onlooker, self.position, self._chronicle, self._timing())

    async def play(
        self, onlooker: Onlooker, request: RequestId, prompt: int, move: Move, lag: int = 0
    ) -> None:
        """Make a player's move and answer it, even if the caller is cancelled meanwhile.

        `lag` is the caller's own measure of the round trip, in ms.
        """
        move_id = None if request is None else str(request)
        try:
            # Waiting for a free lock would still cost a round of the event loop.
            self._lock.acquire_nowait()
        except trio.WouldBlock:
            with trio.CancelScope(shield=True):
                await self._lock.acquire()
        try:
            seat = onlooker.seat
            if seat is None:
                raise IllegalMove("not_seated")
            if move_id is not None and not self._move_ids.isdisjoint(zip(onlooker.seats, repeat(move_id))):
                onlooker.send(encode(Ok(request)))
                return
            if self.paused:
                raise IllegalMove("paused")
            if not self.position.outcome and self._is_late(seat, prompt, move):
                raise IllegalMove("late")
            await self._apply(Input("move", seat, move, self.now, lag=lag), move_id, (onlooker, request))
        finally:
            self._lock.release()

    def _is_late(self, seat: int, prompt: int, move: Move) -> bool:
        """Notes and optional moves outlast a change of turn, but not a move of their own seat."""
        latest = self.position.ledger.prompts[seat]
        if self._unanswered.get(seat, latest) <= prompt < latest:
            with self.guard(), suppress(IllegalMove):
                move, is_note = resolve(self.position, seat, move)
                return not (is_note or move in self.position.optional(seat))
        return prompt != latest

    def hold(self, onlooker: Onlooker, keys: Sequence[str], lease: float = math.inf) -> None:
        """Take the keys that a player holds down from now on, for at most `lease` seconds."""
        raise IllegalMove("illegal", t("error.not_offered"), "the game does not run in real time")

    async def submit(self, given: Input) -> None:
        """Apply something that comes from outside, such as a departure."""
        async with self._lock:
            await self._apply(Input(given.kind, given.seat, given.move, self.now, given.data))

    async def _apply(
        self, given: Input, move_id: str | None = None, asker: tuple[Onlooker, RequestId] | None = None
    ) -> None:
        number = self.position.ledger.inputs
        if not self.stopped:
            with self.guard(IllegalMove):
                transition = advance(self.position, given, KeyedChance(self._key, number))
                entry, snapshot = pack(entry_of(transition, move_id)), pack(snapshot_of(transition.position))
        if not self.stopped:
            await self._store(entry, snapshot, transition.position)
            with self.guard():
                self._adopt(transition, move_id, asker)
        if self.stopped:
            raise Refusal("stopped")

    def _store(self, entry: bytes, snapshot: bytes, position: Position) -> Awaitable[None]:
        return self._log.append(position.ledger.inputs - 1, [entry], snapshot, position)

    def _adopt(
        self, transition: Transition, move_id: str | None, asker: tuple[Onlooker, RequestId] | None
    ) -> None:
        given = transition.input
        self.position = transition.position
        self._chronicle.add(given.seat, transition.logged, transition.events)
        self._move_ids.add((given.seat, move_id))
        if given.kind in ("move", "timeout") and given.seat is not None:
            self._unanswered[given.seat] = self.position.ledger.prompts[given.seat]
        if transition.steps:
            self._settled = max(self._settled, given.at) + round(
                sum(step.seconds for step in transition.steps) * 1000
            )
        self._plan()
        self._on_change(transition)
        broadcast = Broadcast(transition, self._timing())
        mover, request = asker or (None, None)
        for onlooker in self.onlookers:
            broadcast.send(onlooker, request if onlooker is mover else None)

    def guard(self, *passing: type[Exception]) -> AbstractContextManager[None]:
        """A plugin's exception stops its own match and nothing else."""
        return Guard(self._fail, passing)

    def _fail(self, error: BaseException) -> None:
        log.error("a match of %s is stopped by a fault in the game", self.position.game.id, exc_info=error)
        self._stop()

    def _stop(self) -> None:
        if not self.stopped:
            self.stopped = True
            self._errands.cancel()
            self._on_change(None)

    def _timing(self) -> Timing:
        return Timing(self.now, tuple(self._deadlines.values()))

    # What happens without anybody asking: bots, timeouts, alarms and hints.

    def _plan(self) -> None:
        self._errands.keep(self._wanted_errands(), self.guard, after=self._plan)

    def _wanted_errands(self) -> dict[Hashable, Errand]:
        position = self.position
        if self._move_ms:
            prompts = [(seat, position.ledger.prompts[seat]) for seat in position.on_turn]
            self._deadlines = {turn: self._deadlines.get(turn) or self._deadline(turn[0]) for turn in prompts}
        errands: dict[Hashable, Errand] = {}
        if not (position.outcome or self.stopped or self.paused):
            for seat, level in self._bots.items():
                if seat in position.on_turn:
                    turn = seat, position.ledger.prompts[seat]
                    errands["bot", *turn] = partial(self._move_bot, *turn)
                moment = position.reaction(seat, level)
                if moment is not None and moment != self._reacted.get(seat):
                    errands["react", seat, moment] = partial(self._react, seat, moment)
            self._add_duties(errands)
        return errands

    def _add_duties(self, errands: dict[Hashable, Errand]) -> None:
        """The referee's own errands, which need the whole state."""
        game, state = self.position.game, self.position.state
        for turn in self._deadlines:
            if turn[0] not in self._bots:
                errands["timeout", *turn] = partial(self._time_out, *turn)
        if (alarm := game.alarm(state)) is not None:
            errands["alarm", alarm] = partial(self._ring, alarm)
        if (question := game.question(state)) is not None:
            errands["hint", pack(question)] = partial(self._fetch_hint, question)

    def _deadline(self, seat: int) -> int:
        share = self.position.game.clock_share(self.position.view(seat), seat)
        running = [deadline for (other, _), deadline in self._deadlines.items() if other == seat]
        if share is None and running:
            return running[0]
        return max(self.now, self._settled) + round(self._move_ms * (share or 1))

    async def _wait_until(self, moment: int) -> None:
        await trio.sleep_until(self._zero + moment / 1000)

    async def _consult_bot(self, seat: int, occasion: str) -> Move:
        """Its move or note. One that fails gives the empty move."""
        position, level = self.position, self._bots[seat]
        seed = hashlib.blake2b(f"bot/{seat}/{occasion}".encode(), key=self._key).digest()
        events = [] if level == "random" else self._chronicle.told(seat, position.seats)
        try:
            move = await self._surroundings.thinkers.decide(
                position.game, seat, position.view(seat), events, level, seed
            )
            if move and move not in position.offers(seat) and move not in position.notes(seat):
                raise ValueError(f"it chose {move!r}, which is not offered")
        except Exception as error:
            log.warning(
                "the bot %r of %s failed, so on turn its timeout move is made: %r",
                level,
                position.game.id,
                error,
            )
            return ()
        return move

    async def _move_bot(self, seat: int, prompt: int) -> None:
        began, pause, move = max(self.now, self._settled), self._surroundings.bot_pause, Move()

        def note() -> Input | None:
            return Input("note", seat, move, self.now) if move in self.position.notes(seat) else None

        def choice() -> Input:
            # Another seat's simultaneous move may have spoilt the choice.
            chosen = move if move in self.position.offers(seat) else timeout_move(self.position, seat)
            return Input("move" if chosen else "timeout", seat, chosen, self.now)

        with self.guard():
            pause *= self.position.game.bot_pace(self.position.view(seat), seat, self._bots[seat])
            # Nobody sees a note, so it needs no pause.
            for drafted in range(MOST_BOT_NOTES):
                move = await self._consult_bot(seat, f"{prompt}/{drafted}")
                if move in self.position.offers(seat) or not note():
                    break
                await self._see_to(note)
        await self._wait_until(began + round(pause * 1000))
        await self._see_to(choice)

    async def _react(self, seat: int, moment: int) -> None:
        # It thinks first, so that a busy machine does not make it slower than its game wants.
        move = await self._consult_bot(seat, f"at/{moment}")
        await self._wait_until(max(moment, self._settled))

        def choice() -> Input | None:
            self._reacted[seat] = moment
            return Input("move", seat, move, self.now) if move in self.position.optional(seat) else None

        await self._see_to(choice)

    async def _time_out(self, seat: int, prompt: int) -> None:
        await self._wait_until(self._deadlines[seat, prompt])
        await self._see_to(lambda: Input("timeout", seat, at=self.now))

    async def _ring(self, alarm: int) -> None:
        await self._wait_until(alarm)
        await self._see_to(lambda: Input("wake", at=max(self.now, alarm)))

    async def _fetch_hint(self, question: Question) -> None:
        game = self.position.game
        try:
            want = game.wants()
            answer = plain(await self._surroundings.thinkers.hint(want.kind, question)) if want else None
        except Exception as error:
            log.warning("a hint for %s failed: %r", game.id, error)
            answer = None
        await self._see_to(lambda: Input("hint", at=self.now, data=answer))

    async def _see_to(self, make: Callable[[], Input | None]) -> None:
        """Apply an errand's input. An errand that was overtaken is cancelled before it gets here."""
        try:
            async with self._lock:
                await trio.lowlevel.checkpoint_if_cancelled()
                if given := make():
                    await self._apply(given)
        except StoreError as error:
            log.warning("%s; trying again", error)
            await trio.sleep(RETRY_SECONDS)
        except Exception:
            if not self.stopped:
                log.exception("a match of %s is stopped by a fault in the game", self.position.game.id)
                self._stop()
