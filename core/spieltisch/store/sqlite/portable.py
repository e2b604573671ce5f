"""Runs the SQL of `store.sql` on SQLite, which has no arrays."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache

from spieltisch.store.sql.queries import Several
from spieltisch.store.sqlite import sqlite3

sqlite3.register_adapter(Several, json.dumps)


@lru_cache(maxsize=1024)
def _translated(statement: str) -> str:
    return re.sub(r"= ANY\((\?\d*)\)", r"IN (SELECT value FROM json_each(\1))", statement)


class Portable:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    def execute(self, statement: str, values: Sequence[object] = (), /) -> sqlite3.Cursor:
        return self._execute(_translated(statement), values)
