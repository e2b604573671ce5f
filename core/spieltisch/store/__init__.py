"""SQLite: the schema, the queries, and the thread that commits for the server."""
