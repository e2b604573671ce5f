"""The store in PostgreSQL, which several servers can share. It needs the extra `scale`."""

from importlib.util import find_spec

from spieltisch.store import StoreError

if not find_spec("psycopg"):
    raise StoreError("PostgreSQL needs the extra `scale`; run: pip install 'spieltisch[scale]'")
