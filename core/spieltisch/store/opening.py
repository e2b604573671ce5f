"""Opens a database with the back end that its location asks for. The other one is never loaded."""

from contextlib import AbstractAsyncContextManager, AbstractContextManager
from pathlib import Path

from spieltisch.store import BlockingStore, Store
from spieltisch.store.location import Location


def open_store(location: Location, *, alone: bool = False) -> AbstractAsyncContextManager[Store]:
    """For a server. The database is created or migrated. On a file a server is always `alone`."""
    if isinstance(location, Path):
        from spieltisch.store.sqlite import writer as sqlite

        return sqlite.open_store(location)
    from spieltisch.store.postgres import writer as postgres

    return postgres.open_store(location, alone=alone)


def open_blocking(location: Location, *, create: bool = True) -> AbstractContextManager[BlockingStore]:
    """For a command that writes. The database is migrated."""
    if isinstance(location, Path):
        from spieltisch.store.sqlite import blocking as sqlite

        return sqlite.open_blocking(location, create=create)
    from spieltisch.store.postgres import blocking as postgres

    return postgres.open_blocking(location, create=create)


def read_database(location: Location) -> AbstractContextManager[BlockingStore]:
    """For a command that only reads. The database is neither created, migrated nor changed."""
    if isinstance(location, Path):
        from spieltisch.store.sqlite import reading as sqlite

        return sqlite.read_database(location)
    from spieltisch.store.postgres import blocking as postgres

    return postgres.read_database(location)
