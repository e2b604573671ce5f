"""The two back ends have one schema. A migration of one needs its like in the other."""

from collections import defaultdict

TYPES = {"bigint": "INTEGER", "boolean": "INTEGER", "double precision": "REAL", "numeric": "NUMERIC"}
TYPES |= {"bytea": "BLOB", "text C": "TEXT"}
ON_DELETE = {"a": "NO ACTION", "c": "CASCADE", "n": "SET NULL"}


def default(text):
    return text and {"false": "0", "true": "1"}.get(text, text.removesuffix("::text"))


def facts_of_sqlite(db):
    for table in db.tables:
        key = sorted((column.is_pk, column.name) for column in table.columns if column.is_pk)
        for _, name, kind, required, given, in_key, computed in db.execute(
            f"PRAGMA table_xinfo({table.name})"
        ):
            yield table.name, ("column", name, kind, bool(required or in_key), given, bool(computed))
        # Later inserts without names rely on it.
        yield table.name, ("order", *(row[1] for row in db.execute(f"PRAGMA table_xinfo({table.name})")))
        if key:
            yield table.name, ("index", True, False, *(name for _, name in key))
        for index in table.indexes:
            yield table.name, ("index", bool(index.unique), bool(index.partial), *filter(None, index.columns))
        for _, _, other, column, _, _, on_delete, _ in db.execute(f"PRAGMA foreign_key_list({table.name})"):
            yield table.name, ("reference", column, other, on_delete)
        for trigger in table.triggers:
            yield table.name, ("trigger", trigger.name)


def facts_of_postgresql(connection):
    order = defaultdict(list)
    for table, name, kind, required, given, computed in connection.execute(
        """SELECT table_name, column_name, concat_ws(' ', data_type, collation_name), is_nullable = 'NO',
        column_default, is_generated != 'NEVER' FROM information_schema.columns
        WHERE table_schema = 'public' AND column_name != 'rowid' ORDER BY ordinal_position"""
    ):
        yield table, ("column", name, TYPES.get(kind, kind), required, default(given), computed)
        order[table].append(name)
    yield from ((table, ("order", *names)) for table, names in order.items())
    for table, unique, partial, columns in connection.execute(
        """SELECT relname, indisunique, indpred IS NOT NULL, array(
            SELECT attname FROM unnest(indkey) WITH ORDINALITY AS keys (number, place)
            JOIN pg_attribute ON attrelid = indrelid AND attnum = number ORDER BY place
        ) FROM pg_index JOIN pg_class ON oid = indrelid WHERE relnamespace = 'public'::regnamespace"""
    ):
        if not (unique and columns == ["rowid"]):
            yield table, ("index", unique, partial, *(name for name in columns if name != "rowid"))
    for table, column, other, on_delete in connection.execute(
        """SELECT conrelid::regclass, attname, confrelid::regclass, confdeltype FROM pg_constraint
        JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1] WHERE contype = 'f'"""
    ):
        yield table, ("reference", column, other, ON_DELETE[on_delete])
    triggers = "SELECT tgrelid::regclass, tgname FROM pg_trigger WHERE NOT tgisinternal AND tgenabled = 'O'"
    yield from ((table, ("trigger", name)) for table, name in connection.execute(triggers))


def shared(facts):
    return {(table, *fact) for table, fact in facts if not table.startswith(("_", "sqlite_"))}


def test_tables_columns_indexes_references_and_triggers_are_the_same(shared_sqlite, shared_postgresql):
    in_sqlite = shared(facts_of_sqlite(shared_sqlite.sql))
    assert {fact[1] for fact in in_sqlite} == {"column", "order", "index", "reference", "trigger"}
    assert shared(facts_of_postgresql(shared_postgresql.connection)) == in_sqlite
