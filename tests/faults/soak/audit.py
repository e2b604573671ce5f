"""Holds a database against the ledger. Each function yields what is wrong, in words."""

from collections import Counter, defaultdict
from contextlib import closing

from msgspec.msgpack import decode
from sqlite_utils import Database

from spieltisch.api.errors import SpieltischError
from spieltisch.referee.record import RECORD_FORMAT, Record, replay
from spieltisch.referee.referee import game_of
from spieltisch.referee.storage import as_data, restore
from spieltisch.registry import installed
from spieltisch.store.sqlite import sqlite3
from spieltisch.store.sqlite.matches import SqliteMatches
from spieltisch.table.clock import Clock

ROOM_PREFIX = f"{'room':-<64}"
LAST_INPUTS = 4


def audit(path, ledger, *, replaying=False):
    """It only reads, and sees one moment of the database, so the server may be running."""
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, timeout=60)) as connection:
            db = Database(connection, execute_plugins=False)
            connection.execute("BEGIN")
            if damage := list(_integrity(db)):
                return damage
            by_table = defaultdict(list)
            for match, table in db.execute("SELECT id, table_id FROM matches ORDER BY id").fetchall():
                by_table[table].append(SqliteMatches(connection).load(match))
    except sqlite3.DatabaseError as error:
        return [f"integrity: {error}"]
    findings = [*_moves(by_table, ledger), *_typed_moves(by_table, ledger), *_results(by_table, ledger)]
    return [*_stalled(by_table, ledger), *findings, *(_snapshots(by_table) if replaying else ())]


def _integrity(db):
    yield from (f"integrity: {text}" for (text,) in db.execute("PRAGMA integrity_check") if text != "ok")
    yield from (f"integrity: a dangling row {row}" for row in db.execute("PRAGMA foreign_key_check"))


def _stalled(by_table, ledger):
    for table in sorted(ledger.stalled & by_table.keys()):
        match = by_table[table][-1]
        game = game_of(installed().find_game(match.header.game)[0], match.header)
        position = restore(game, match.snapshot)[0]
        lines = [
            f"stalled: the store has match {len(by_table[table])} at {table}, with {position.outcome=},",
            f"{position.on_turn=}, {position.ledger.prompts=}, {decode(match.clock, type=Clock)}, after:",
            *(f"  {entry.input} id={entry.move_id}" for entry in match.entries[-LAST_INPUTS:]),
        ]
        yield "\n    ".join(lines)


def _moves(by_table, ledger):
    places = defaultdict(list)
    for table, stored in by_table.items():
        for place, entry in enumerate(entry for match in stored for entry in match.entries):
            if entry.move_id is not None:
                places[table, entry.input.seat, entry.move_id].append((place, entry.input.move))
    yield from (f"doubled: {key} is stored {len(at)} times" for key, at in places.items() if len(at) > 1)
    latest = {}
    for answered in ledger.acknowledged:
        if not (found := places.get(answered[:3])):
            yield f"lost: {answered}"
            continue
        place, move = found[0]
        if sorted(" ".join(move).lower().split()) != sorted(answered.move.lower().split()):
            yield f"altered: {answered} is stored as {move}"
        if place < latest.get(answered[:2], 0):
            yield f"out of order: {answered}"
        latest[answered[:2]] = place
    yield from (f"refused but stored: {answered}" for answered in ledger.refused if answered[:3] in places)


def _typed_moves(by_table, ledger):
    stored = Counter(
        (table.removeprefix(ROOM_PREFIX), " ".join(entry.input.move).lower())
        for table, played in by_table.items()
        if table.startswith(ROOM_PREFIX)
        for match in played
        for entry in match.entries
        if entry.input.kind == "move"
    )
    yield from (f"lost: {key} in a room" for key in ledger.typed_and_acknowledged - stored)
    # The move with which a room game begins is the server's own, and was never typed.
    yield from (f"doubled: {key} in a room" for key, count in stored.items() if 0 < ledger.typed[key] < count)


def _results(by_table, ledger):
    for (table, number), ranks in ledger.results.items():
        outcomes = [match.outcome and tuple(match.outcome.ranks) for match in by_table.get(table, ())]
        if outcomes[number - 1 : number] != [ranks]:
            yield f"result lost: match {number} at {table} was shown to end {ranks}"


def _snapshots(by_table):
    """A match goes on from its snapshot, so that must be where its stored inputs lead."""
    for table, played in by_table.items():
        for match in played:
            record = Record(RECORD_FORMAT, match.header, tuple(entry.input for entry in match.entries))
            try:
                for transition in replay(installed().find_game(match.header.game)[0], record):
                    reached = transition.position
                kept = restore(reached.game, match.snapshot)[0]
            except SpieltischError as error:
                yield f"diverged: {match.header.game} at {table}: {error}"
                continue
            if (as_data(reached.state), reached.ledger.inputs) != (as_data(kept.state), kept.ledger.inputs):
                yield f"diverged: the inputs of {match.header.game} at {table} do not lead to its snapshot"
