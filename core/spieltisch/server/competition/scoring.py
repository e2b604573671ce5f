"""What the end of a match brings to ratings and leaderboards, in the transaction of its last input."""

from msgspec.structs import replace
from sqlite_utils import Database

from spieltisch.server.competition.ratings import rate
from spieltisch.store import feats, matches, results
from spieltisch.table.effects import Ending


class Scoring:
    def settle(self, db: Database, match: int, ending: Ending) -> None:
        if ending.aborted:
            matches.discard(db, match)
            return
        if not ending.all_moved:
            results.unrate(db, match)
        results.settle(db, match, ending.outcome)
        (game, rated, boards), holders = results.stakes(db, match), results.holders(db, match)
        if rated:
            rate(db, game, [(person, ending.outcome.ranks[seat]) for seat, person in holders])
        if (feat := ending.feat) and holders:
            counted = replace(feat, ranked=feat.ranked and boards is not None)
            feats.record(db, holders[0][1], game, (boards or "") + feat.board, counted)

    def vacate(self, db: Database, match: int, seat: int, seats: int) -> None:
        """The leaver has lost to all the others, and the rest of the match is not rated."""
        game, rated, _ = results.stakes(db, match)
        if rated:
            rate(db, game, [(person, 1 + (held == seat)) for held, person in results.holders(db, match)])
        results.vacate(db, match, seat, seats)
        results.unrate(db, match)
