"""The way by which a command writes a file: whole or not at all, and never over a database or an input."""

import os
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from spieltisch.api.errors import SpieltischError
from spieltisch.paths import expanded

SIDE_ENDINGS = ("-wal", "-shm", "-journal", "-lock")

_SQLITE_HEADER = b"SQLite format 3\0"


def check_output(path: Path, database: Path | None = None, *, over_backup: bool = False) -> None:
    """Refuse a path that must not be written.

    `database` is the command's own, which need not exist. With `over_backup`, the caller has found that the
    file is a backup which may go.
    """
    if database:
        if _same(path, database):
            raise SpieltischError(f"{path} is the database itself")
        if any(_same(path, side) for side in side_files(database)):
            raise SpieltischError(f"{path} belongs to the database itself")
    if (configuration := os.environ.get("SPIELTISCH_CONFIG")) and _same(path, expanded(configuration)):
        raise SpieltischError(f"{path} is the configuration")
    if _is_database(path) and not over_backup:
        raise SpieltischError(f"{path} is a database, and is not replaced; choose another name")
    check_side_file(path)
    if path.exists() and not os.access(path, os.W_OK):
        raise SpieltischError(f"cannot write {path}: Permission denied")


def check_side_file(path: Path) -> None:
    """Refuse a name that SQLite or the server uses beside any database."""
    for name in (path, _real(path)):
        stem, dash, ending = name.name.rpartition("-")
        # Even one that is not there yet: SQLite would take it for its own, or delete it.
        if stem and dash + ending.lower() in SIDE_ENDINGS and _is_database(owner := name.parent / stem):
            raise SpieltischError(f"{path} belongs to the database {owner}")


def side_files(database: Path, endings: Sequence[str] = SIDE_ENDINGS) -> list[Path]:
    return [Path(f"{_real(database)}{ending}") for ending in endings]


@contextmanager
def drafting(
    path: Path, database: Path | None = None, *, private: bool = False, over_backup: bool = False
) -> Iterator[Path]:
    """An empty file that takes the place of `path` once the block has filled it and it is on the disk."""
    check_output(path, database, over_backup=over_backup)
    if path.exists() and not path.is_file():
        raise SpieltischError(f"cannot write {path}: it is not a regular file")
    target = _real(path)
    draft = target.with_name(f".spieltisch-{secrets.token_hex(6)}.part")
    try:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
    except OSError as error:
        raise SpieltischError(f"cannot write {path}: {error.strerror}") from None
    try:
        if target.exists() and not private:
            shutil.copymode(target, draft)
        yield draft
        _sync(draft, os.O_RDWR)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    # Windows and some file systems cannot sync a folder.
    with suppress(OSError):
        _sync(target.parent, os.O_RDONLY)


@contextmanager
def writing(path: Path, database: Path | None = None) -> Iterator[BinaryIO]:
    """The open draft of `path`. A device or a pipe is written to directly."""
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
    else:
        with drafting(path, database) as draft, draft.open("wb") as file:
            yield file


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _same(one: Path, other: Path) -> bool:
    return _real(one) == _real(other) or (one.exists() and other.exists() and one.samefile(other))


def _is_database(path: Path) -> bool:
    # Closing a file drops the process's POSIX locks on it, so the command's own database is ruled out first.
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
