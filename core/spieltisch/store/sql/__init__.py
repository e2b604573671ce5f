"""The parts of the store, in SQL that both SQLite and PostgreSQL understand.

- Values go in as `?` or `?1`, and a list as `column = ANY(?)` with `Several`.
- A flag is a boolean: write `TRUE`, not `1`. SQLite gives it back as a number.
- An upsert names its key, and puts the table's name before a column of the old row.
- Rows come in no order but that of `ORDER BY`. Texts are sorted by their bytes.
- Only some tables have a `rowid` in PostgreSQL, so an insert into those names its columns.
- With PostgreSQL each statement is a round trip, during which other servers may wait to write.
"""
