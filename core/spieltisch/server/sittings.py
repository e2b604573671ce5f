"""Begins a match in the store, and takes a stored one up again."""

import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec.structs import replace
from sqlite_utils import Database

from spieltisch.api.errors import Refusal
from spieltisch.api.game import AnyGame, Want
from spieltisch.api.outcome import Outcome
from spieltisch.api.text import Text
from spieltisch.generator import Generator, Puzzle
from spieltisch.match import starter_puzzles
from spieltisch.packs.stock import Stock
from spieltisch.referee import referee
from spieltisch.referee.chance import KEY_BYTES, KeyedChance
from spieltisch.referee.inputs import Input
from spieltisch.referee.position import Position
from spieltisch.referee.storage import Entry, as_data, entry_of, pack, restore, snapshot_of
from spieltisch.registry import Registry
from spieltisch.server.catalogue import Catalogue
from spieltisch.server.hosting.host import Surroundings
from spieltisch.store import dailies, feats, matches, puzzles, results, tables
from spieltisch.store.tables import Plan
from spieltisch.store.writer import Store

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class House:
    """All that a table uses of the server."""

    store: Store
    registry: Registry
    catalogue: Catalogue
    stock: Stock
    surroundings: Surroundings


@dataclass(frozen=True)
class StoredLog:
    store: Store
    match: int

    def append(
        self, number: int, entries: Sequence[bytes], snapshot: bytes, position: Position
    ) -> Awaitable[None]:
        return self.store.write(self.job(number, entries, snapshot, position))

    def job(
        self, number: int, entries: Sequence[bytes], snapshot: bytes, position: Position
    ) -> Callable[[Database], None]:
        progress, outcome = matches.Progress(self.match, number, entries, snapshot), position.outcome
        if outcome is None:
            return progress
        # A match that was broken off is no feat, whatever its state.
        alone = position.seats == 1 and not position.ledger.gone
        feat = position.game.feat(position.state) if alone else None

        def write(db: Database) -> None:
            progress(db)
            results.settle(db, self.match, outcome, feat)

        return write


class Sitting(NamedTuple):
    """What a `Host` goes on from."""

    position: Position
    entries: list[Entry]
    key: bytes
    log: StoredLog


async def begin(house: House, plan: Plan, first_prompt: int = 0) -> tuple[Plan, Sitting]:
    """Store a new match for the plan's seats, and the plan that names it."""
    game = referee.seat_game(*house.registry.choose(plan.game, plan.options), len(plan.seats))
    humans = [chair.person for chair in plan.seats if chair.person is not None]
    if len(plan.seats) == len(humans) == 1:
        admitted = game.admit(await house.store.read(lambda db: feats.boards_of(db, humans[0], game.id)))
        if isinstance(admitted, Text):
            raise Refusal("locked", admitted).of_game(game.id)
        game = type(game)(admitted, 1)
    key = secrets.token_bytes(KEY_BYTES)
    dealt, boards = await _deal(house, want, humans, key) if (want := game.wants()) else ([], "")
    header = referee.header_of(game, dealt)
    first = referee.begin(game, header, KeyedChance(key, 0), first_prompt)
    entry, snapshot = entry_of(first), pack(snapshot_of(first.position))
    rated = len(set(humans)) == len(plan.seats) > 1 and not game.room

    def write(db: Database) -> tuple[Plan, StoredLog]:
        match_log = StoredLog(
            house.store, matches.create(db, plan.id, header, key, rated=rated, boards=boards)
        )
        for seat, chair in enumerate(() if game.room else plan.seats):
            results.seat(db, match_log.match, seat, chair)
        match_log.job(0, [pack(entry)], snapshot, first.position)(db)
        begun = replace(
            plan,
            players=plan.seats,
            match=match_log.match,
            matches=plan.matches + 1,
            rated=rated,
            paused=False,
        )
        tables.save(db, begun)
        return begun, match_log

    begun, match_log = await house.store.write(write)
    return begun, Sitting(first.position, [replace(entry, events=as_data(entry.events))], key, match_log)


async def _deal(house: House, want: Want, people: list[int], key: bytes) -> tuple[list[Puzzle], str | None]:
    """The puzzles, and what goes before the name of their leaderboard. With None they are not ranked."""
    generator = house.registry.generator(want.kind)
    if want.number is not None:
        return starter_puzzles(generator, want, key), ""
    try:
        if want.daily:
            return await _deal_daily(house, generator, want, people)
        return await house.store.write(lambda db: puzzles.deal(db, generator, want, people)), ""
    finally:
        # Also when nothing fitted, so that there is something on the next try.
        house.stock.note(want, [puzzles.CALENDAR] if want.daily else people)


async def _deal_daily(
    house: House, generator: Generator[Any], want: Want, people: list[int]
) -> tuple[list[Puzzle], str | None]:
    day = dailies.today()
    dealt, first_try = await house.store.write(
        lambda db: dailies.take(db, day, want, people, lambda whom: puzzles.deal(db, generator, want, whom))
    )
    return dealt, f"{day} " if first_try else None


def restored(registry: Registry, stored: matches.StoredMatch) -> tuple[Position, Input | None]:
    """As `restore`, under the installed rules."""
    game: AnyGame = referee.game_of(registry.find_game(stored.header.game)[0], stored.header)
    return restore(game, stored.snapshot)


async def resume(house: House, match: int) -> Sitting | Outcome | None:
    """The stored match. If its rules are not installed: its outcome or, while it is set aside, None."""
    stored = await house.store.read(lambda db: matches.load(db, match))
    try:
        position, migration = restored(house.registry, stored)
    except Exception as error:
        log.warning("match %d cannot go on: %s", match, error)
        return stored.outcome
    match_log = StoredLog(house.store, match)
    if migration and not stored.outcome:
        await match_log.append(
            position.ledger.inputs - 1, [pack(Entry(migration))], pack(snapshot_of(position)), position
        )
    return Sitting(position, stored.entries, stored.key, match_log)
