"""Begins a match in the store, takes a stored one up again, and stores how it goes on."""

import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple, Protocol

import msgspec
from msgspec.structs import replace

from spieltisch.api.game import AnyGame
from spieltisch.api.outcome import Outcome
from spieltisch.generator import Puzzle
from spieltisch.packs.choosing import ids_of
from spieltisch.referee import referee
from spieltisch.referee.chance import KEY_BYTES, KeyedChance
from spieltisch.referee.inputs import Input
from spieltisch.referee.position import Position
from spieltisch.referee.storage import StoredInput, entry_of, pack, restore
from spieltisch.registry import Registry
from spieltisch.server.tables.bots import BotPool
from spieltisch.server.tables.driver import Driver
from spieltisch.server.tables.owner import Owner
from spieltisch.server.tables.uptime import Uptime
from spieltisch.store import Store, StoreError, Transaction
from spieltisch.store.matches import Progress, StoredMatch
from spieltisch.store.tables import TableRow, Unranked
from spieltisch.table.clock import Clock, TimeControl
from spieltisch.table.effects import Commit, Ending
from spieltisch.table.runner import Runner, commit_of
from spieltisch.table.transcript import Transcript

log = logging.getLogger(__name__)


class Dealt(NamedTuple):
    game: AnyGame
    """With the options that its lone player is admitted to."""
    puzzles: list[Puzzle]
    boards: str
    """What goes before the name of a feat's leaderboard."""
    unranked: Unranked | None


class Dealer(Protocol):
    async def deal(self, game: AnyGame, players: list[int]) -> Dealt: ...


class Scorer(Protocol):
    def settle(self, tx: Transaction, match: int, ending: Ending) -> None: ...

    def vacate(self, tx: Transaction, match: int, seat: int, seats: int) -> None:
        """Its player has left, and the seat goes on without them."""


class Matches:
    def __init__(
        self,
        store: Store,
        registry: Registry,
        uptime: Uptime,
        bots: BotPool,
        dealer: Dealer,
        scorer: Scorer,
        on_tick: Callable[[float], None],
    ) -> None:
        self._store = store
        self._registry = registry
        self._uptime = uptime
        self._bots = bots
        self._dealer = dealer
        self._scorer = scorer
        self._on_tick = on_tick

    async def begin(self, row: TableRow, owner: Owner, first_prompt: int) -> tuple[TableRow, Driver]:
        """Store a new match for the table's seats, and the table that names it."""
        game = referee.seat_game(*self._registry.choose(row.game, row.options), len(row.seats))
        humans = [chair.person for chair in row.seats if chair.person is not None]
        game, dealt, boards, unranked = await self._dealer.deal(game, humans)
        key, header = secrets.token_bytes(KEY_BYTES), referee.header_of(game, dealt)
        first, transcript = referee.begin(game, header, KeyedChance(key, 0), first_prompt), Transcript()
        clock = Clock.start(_time_control(row), first.position, self._uptime.now())
        commit = commit_of(first.position, clock, [pack(entry_of(first))], transcript.ending(first))
        transcript.add(first.input, None, first.logged, first.events)
        competing = len(set(humans)) == len(row.seats) and not game.room
        begun = replace(
            row,
            players=row.seats,
            matches=row.matches + 1,
            rated=competing and len(humans) > 1 and not unranked,
            unranked=unranked if competing else None,
            paused=False,
        )

        def write(tx: Transaction) -> int:
            match = tx.matches.create(
                row.id, header, key, rated=begun.rated, boards=None if unranked else boards
            )
            tx.matches.set_uptime(clock.zero)
            for seat, chair in enumerate(() if game.room else row.seats):
                tx.results.seat(match, seat, chair)
            if dealt:
                tx.deals.remember(ids_of(dealt), [*humans, *tx.people.at_table(row.id)])
            self._write(match, commit, tx)
            tx.tables.save(replace(begun, match=match))
            return match

        match = await self._store.write(write)
        return replace(begun, match=match), self._drive(match, owner, first.position, transcript, clock, key)

    async def resume(
        self, row: TableRow, owner: Owner
    ) -> Driver | Outcome | Literal["set_aside", "discarded"]:
        """The table's match. If its rules are not installed: its outcome, or that it is set aside."""
        match = row.match
        assert match is not None

        def read(tx: Transaction) -> tuple[StoredMatch, Transcript] | None:
            # Here, as a long match would hold up the event loop.
            return (stored, Transcript(stored.entries)) if (stored := tx.matches.load(match)) else None

        if (found := await self._store.read(read)) is None:
            return "discarded"
        stored, transcript = found
        clock = msgspec.msgpack.decode(stored.clock, type=Clock) if stored.clock else None
        try:
            position, migration = restored(self._registry, stored)
            clock = clock or Clock.start(_time_control(row), position, self._uptime.now())
            commit = commit_of(position, clock, [pack(StoredInput(migration))] if migration else [])
        except (Exception, SystemExit) as error:
            log.warning("match %d cannot go on: %s", match, error)
            if clock and not (stored.outcome or clock.paused):
                # Its rules have been missing since this server started, which is nobody's time.
                with suppress(StoreError):
                    paused = pack(clock.pause(self._uptime.started))
                    await self._store.write(lambda tx: tx.matches.stop_clock(match, paused))
            return stored.outcome or "set_aside"
        if (migration or not stored.clock) and not stored.outcome:
            await self._commit(match, replace(commit, ending=_ending_of(position, transcript)))
        return self._drive(match, owner, position, transcript, clock, stored.key)

    def _drive(
        self, match: int, owner: Owner, position: Position, transcript: Transcript, clock: Clock, key: bytes
    ) -> Driver:
        bots, now = self._bots, self._uptime.now()
        runner = Runner(
            position, transcript, clock, key, now, bots={}, react=bots.react, bot_pause=bots.pause
        )
        return Driver(runner, owner, self._uptime, bots, partial(self._commit, match), self._on_tick)

    def _commit(self, match: int, commit: Commit) -> Awaitable[None]:
        if commit.ending is None:
            return self._store.append(_progress(match, commit))
        return self._store.write(partial(self._write, match, commit))

    def _write(self, match: int, commit: Commit, tx: Transaction) -> None:
        tx.matches.append(_progress(match, commit))
        if commit.ending is not None:
            self._scorer.settle(tx, match, commit.ending)


def _progress(match: int, commit: Commit) -> Progress:
    return Progress(match, commit.number, commit.entries, commit.snapshot, commit.clock, commit.due)


def _time_control(row: TableRow) -> TimeControl:
    return TimeControl(row.seconds, row.bank, row.increment)


def _ending_of(position: Position, transcript: Transcript) -> Ending | None:
    """New rules may find that a match is over."""
    all_moved = transcript.all_moved(position.seats)
    return Ending(position.outcome, None, all_moved, aborted=False) if position.outcome else None


def restored(registry: Registry, stored: StoredMatch) -> tuple[Position, Input | None]:
    """As `restore`, under the installed rules."""
    game: AnyGame = referee.game_of(registry.find_game(stored.header.game)[0], stored.header)
    return restore(game, stored.snapshot)
