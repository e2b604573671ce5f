"""The store over one connection: a command's, or that of one of the server's threads."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlite_utils import Database

from spieltisch.store import BlockingStore, Transaction
from spieltisch.store.sqlite import calls, matches, packs, people, rankings, reviews, rooms, seeks, tables
from spieltisch.store.sqlite.database import open_database, transaction
from spieltisch.store.sqlite.tournaments import SqliteTournaments


class SqliteBlockingStore(BlockingStore):
    def __init__(self, sql: Database) -> None:
        self.sql = sql
        self.people = people.SqlitePeople(sql.conn)
        self.tokens = people.SqliteTokens(sql.conn)
        self.browsers = people.SqliteBrowsers(sql.conn)
        self.subscriptions = calls.SqliteSubscriptions(sql.conn)
        self.calls = calls.SqliteCalls(sql.conn)
        self.house_rules = people.SqliteHouseRules(sql.conn)
        self.rooms = rooms.SqliteRooms(sql.conn)
        self.tables = tables.SqliteTables(sql.conn)
        self.table_chat = tables.SqliteTableChat(sql.conn)
        self.seeks = seeks.SqliteSeeks(sql.conn)
        self.matches = matches.SqliteMatches(sql.conn)
        self.results = matches.SqliteResults(sql.conn)
        self.reviews = reviews.SqliteReviews(sql.conn)
        self.ratings = rankings.SqliteRatings(sql.conn)
        self.feats = rankings.SqliteFeats(sql.conn)
        self.tournaments = SqliteTournaments(sql.conn)
        self.packs = packs.SqlitePacks(sql.conn)
        self.deals = packs.SqliteDeals(sql.conn)

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        with transaction(self.sql):
            yield self


@contextmanager
def open_blocking(path: Path, *, create: bool = True) -> Iterator[BlockingStore]:
    with open_database(path, create=create) as sql:
        yield SqliteBlockingStore(sql)
