"""A peer's journal on disk: an SQLite file for each unfinished match."""

import secrets
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from spieltisch.api.errors import SpieltischError
from spieltisch.peers.chain.documents import write
from spieltisch.peers.journal import JOURNAL_FORMAT, RESUMED_WITHIN, Begun, Journal, begun_of, read_journal
from spieltisch.store.sqlite import connect, sqlite3

PEEK_SECONDS = 0.3
"""A peer that starts at the same moment holds a journal for less than this, to see whose it is."""

_ROWS = """
    SELECT CAST(ifnull(at, 0) * 1000 AS INTEGER), CAST(ifnull(note, '') AS BLOB)
    FROM notes ORDER BY rowid LIMIT ?
"""
"""In a damaged file, a column may hold a value of any type."""
_DAMAGE = (sqlite3.Error, UnicodeDecodeError)
"""SQLite's complaint may quote damaged bytes, which Python then fails to decode."""


class JournalFile:
    """SQLite's lock works on every system and ends with the process, so a free journal has lost its peer."""

    def __init__(self, path: Path, patience: float) -> None:
        self.path = path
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
        except _DAMAGE:
            self._db.close()
            raise

    @classmethod
    def open(cls, folder: Path, command: str, *, new: bool = False) -> "JournalFile":
        """The latest unfinished match of that command that no peer is running, or else a new one."""
        folder.mkdir(parents=True, exist_ok=True)
        for path in () if new else sorted(folder.glob("*.db"), reverse=True):
            with suppress(*_DAMAGE, SpieltischError), ExitStack() as unwanted:
                journal = unwanted.enter_context(closing(cls(path, PEEK_SECONDS)))
                (latest,) = journal._db.execute("SELECT max(CAST(at AS REAL)) FROM notes").fetchone()
                recent = latest and time.time() - latest < RESUMED_WITHIN
                if recent and begun_of(journal.read(1)).command == command:
                    journal.mark()
                    unwanted.pop_all()
                    return journal
        path = folder / f"{time.time_ns()}-{secrets.token_hex(4)}.db"
        # It holds the peer's keys.
        path.touch(0o600)
        with _explained(path):
            journal = cls(path, patience=30)
            journal.mark()
        journal.add(write(Begun(command, secrets.token_bytes(32))))
        return journal

    def mark(self) -> None:
        """An older Spieltisch cannot read all that may be added from here on."""
        self._db.execute(f"PRAGMA user_version = {JOURNAL_FORMAT}")

    def read(self, most: int = -1) -> Journal:
        with _explained(self.path):
            rows = self._db.execute(_ROWS, (most,))
            return read_journal(rows)

    def add(self, item: bytes) -> None:
        with _explained(self.path):
            self._db.execute("INSERT INTO notes VALUES (?, ?)", (time.time(), item))

    def close(self) -> None:
        self._db.close()

    def discard(self) -> None:
        self.close()
        self.path.unlink(missing_ok=True)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise SpieltischError(f"the match's journal {path} cannot be used: {error}") from None
