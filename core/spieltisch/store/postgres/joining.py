"""What each connection of a server makes sure of, also when it is made anew."""

import secrets
import time

from spieltisch.store import StoreError
from spieltisch.store.postgres.connection import Connection
from spieltisch.store.postgres.locks import RUNNING, SERVING
from spieltisch.store.postgres.migrating import require_current

_STRANGERS = f"""SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE datname = current_database() AND locktype = 'advisory'
    AND classid = {SERVING} AND objid::bigint != ?"""
_PAUSES = (0, 0.25, 0.75)
"""The connections of a server that has just stopped may take a moment to end."""


def new_circle(alone: bool) -> int:
    return 1 + secrets.randbits(30) if alone else 0


def join(circle: int, connection: Connection) -> None:
    """The schema stays as it is while the connection lasts, and only servers of this circle run beside it.

    Without a bus, two servers would each go on from their own idea of a match.
    """
    connection.script(
        f"SELECT pg_advisory_lock_shared({RUNNING}), pg_advisory_lock_shared({SERVING}, {circle})"
    )
    require_current(connection)
    for pause in _PAUSES:
        time.sleep(pause)
        if not connection.execute(_STRANGERS, [circle]).fetchall():
            return
    raise StoreError(f"another server is running on {connection.url}; to share it, all need the same --bus")
