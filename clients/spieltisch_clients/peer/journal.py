"""A peer's log on disk. Whatever it signs or passes on is in here first."""

import secrets
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from spieltisch.api.errors import SpieltischError
from spieltisch.chain.documents import Document, Item, Signed, Terms, write
from spieltisch.referee.inputs import Input
from spieltisch.store.sqlite import connect, sqlite3

JOURNAL_FORMAT = 1
RESUMED_WITHIN = 7 * 86_400
PEEK_SECONDS = 0.3
"""A peer that starts at the same moment holds a journal for less than this, to see whose it is."""


class Begun(Document, frozen=True, tag="begun"):
    command: str
    """The same command goes on with this match."""
    secret: bytes


class Hosting(Document, frozen=True, tag="hosting"):
    terms: Terms
    words: str
    puzzles: tuple[dict[str, Any], ...] = ()


class Channel(Document, frozen=True, tag="channel"):
    number: int


class Mistyped(Document, frozen=True, tag="mistyped"):
    pass


class Visiting(Document, frozen=True, tag="visiting"):
    host_key: bytes


class Did(Document, frozen=True, tag="did"):
    deed: Signed


class Sealed(Document, frozen=True, tag="sealed"):
    act: bytes


class Ticked(Document, frozen=True, tag="ticked"):
    inputs: tuple[Input, ...]


Note = Begun | Hosting | Channel | Mistyped | Visiting | Did | Sealed | Ticked | Item


class Journal:
    """SQLite's lock works on every system and ends with the process, so a free journal has lost its peer."""

    def __init__(self, path: Path, patience: float) -> None:
        self.path = path
        self._failure: SpieltischError | None = None
        self._db = connect(path, patience)
        self._db.isolation_level = None
        try:
            # With one connection alone, no checkpoint can race with a commit, whatever SQLite's version.
            self._db.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                "BEGIN EXCLUSIVE; CREATE TABLE IF NOT EXISTS notes (at REAL, note BLOB); COMMIT"
            )
            (found,) = self._db.execute("PRAGMA user_version").fetchone()
            if found > JOURNAL_FORMAT:
                raise sqlite3.DatabaseError("it was written by a newer Spieltisch")
            if not found:
                self._db.execute(f"PRAGMA user_version = {JOURNAL_FORMAT}")
        except sqlite3.Error:
            self._db.close()
            raise

    @classmethod
    def open(cls, folder: Path, command: str, *, new: bool = False) -> "Journal":
        """The latest unfinished match of that command that no peer is running, or else a new one."""
        folder.mkdir(parents=True, exist_ok=True)
        for path in () if new else sorted(folder.glob("*.db"), reverse=True):
            with suppress(sqlite3.Error, SpieltischError), ExitStack() as unwanted:
                journal = unwanted.enter_context(closing(cls(path, PEEK_SECONDS)))
                (latest,) = journal._db.execute("SELECT max(at) FROM notes").fetchone()
                if latest and time.time() - latest < RESUMED_WITHIN and journal.begun.command == command:
                    unwanted.pop_all()
                    return journal
        path = folder / f"{time.time_ns()}-{secrets.token_hex(4)}.db"
        # It holds the peer's keys.
        path.touch(0o600)
        with _explained(path):
            journal = cls(path, patience=30)
        journal.add(Begun(command, secrets.token_bytes(32)))
        return journal

    @property
    def begun(self) -> Begun:
        with _explained(self.path):
            (first,) = self._db.execute("SELECT note FROM notes ORDER BY rowid LIMIT 1").fetchone()
            return msgspec.msgpack.decode(first, type=Begun)

    def notes(self) -> Iterator[tuple[float, Note]]:
        """Each with the time at which it was added."""
        with _explained(self.path):
            for at, data in self._db.execute("SELECT at, note FROM notes ORDER BY rowid").fetchall():
                yield at, msgspec.msgpack.decode(data, type=Note)

    def add(self, note: Note) -> None:
        self.check()
        try:
            with _explained(self.path):
                self._db.execute("INSERT INTO notes VALUES (?, ?)", (time.time(), write(note)))
        except SpieltischError as error:
            self._failure = error
            raise

    def check(self) -> None:
        """After a failed write the peer knows more than its journal, so it must stop and start again."""
        if self._failure:
            raise self._failure

    def close(self) -> None:
        self._db.close()

    def discard(self) -> None:
        self.close()
        self.path.unlink(missing_ok=True)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, msgspec.DecodeError) as error:
        raise SpieltischError(f"the match's log {path} cannot be used: {error}") from None
