from spieltisch.store import Transaction
from spieltisch.store.matches import MatchStore
from spieltisch.store.sql import (
    calls,
    leases,
    packs,
    people,
    rankings,
    reviews,
    rooms,
    seeks,
    tables,
    tournaments,
)
from spieltisch.store.sql.queries import SqlConnection
from spieltisch.store.sql.results import SqlResults


class SqlTransaction(Transaction):
    """All parts, over one connection. Each back end has its own quickest way to store moves."""

    def __init__(self, connection: SqlConnection, matches: MatchStore) -> None:
        self.people = people.SqlPeople(connection)
        self.tokens = people.SqlTokens(connection)
        self.browsers = people.SqlBrowsers(connection)
        self.subscriptions = calls.SqlSubscriptions(connection)
        self.calls = calls.SqlCalls(connection)
        self.house_rules = people.SqlHouseRules(connection)
        self.rooms = rooms.SqlRooms(connection)
        self.tables = tables.SqlTables(connection)
        self.table_chat = tables.SqlTableChat(connection)
        self.leases = leases.SqlLeases(connection)
        self.seeks = seeks.SqlSeeks(connection)
        self.matches = matches
        self.results = SqlResults(connection)
        self.ratings = rankings.SqlRatings(connection)
        self.feats = rankings.SqlFeats(connection)
        self.tournaments = tournaments.SqlTournaments(connection)
        self.packs = packs.SqlPacks(connection)
        self.deals = packs.SqlDeals(connection)
        self.reviews = reviews.SqlReviews(connection)
