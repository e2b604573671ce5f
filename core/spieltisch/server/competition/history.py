"""Finished matches: a person's list, their records, and results as CSV."""

from itertools import islice

import trio
from msgspec.structs import replace

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.bus import Bus
from spieltisch.packs import dailies
from spieltisch.protocol import requests
from spieltisch.protocol.lobby import PastMatch
from spieltisch.protocol.nicks import nick_key
from spieltisch.referee.record import RECORD_FORMAT, Record
from spieltisch.registry import Registry
from spieltisch.server.accounts.accounts import Accounts
from spieltisch.server.accounts.people import Link
from spieltisch.server.allowance import Allowance
from spieltisch.server.competition.results_csv import csv_lines, period
from spieltisch.server.routing import answers
from spieltisch.store import Store, Transaction

PAGE = 30
MOST_RESULTS = 20_000


class History:
    def __init__(self, store: Store, bus: Bus, registry: Registry, accounts: Accounts) -> None:
        self._store = store
        self._registry = registry
        self._accounts = accounts
        self._long_reads = Allowance(bus, "long reads", 60, 1)
        self._reading = trio.CapacityLimiter(1)
        """Long reads take turns, so that the short ones of everybody else come between them."""

    def tidy(self) -> None:
        self._long_reads.tidy()

    def _count_long_read(self, person: int) -> None:
        if not self._long_reads.take(person):
            raise Refusal("too_fast")

    @answers(requests.PastMatches)
    async def past(self, link: Link, request: requests.PastMatches) -> list[PastMatch]:
        return await self._store.read(lambda tx: _past(tx, link.person.id, request.before or 2**62, PAGE))

    async def load(self, person: int, match: int) -> tuple[PastMatch, Record]:
        def read(tx: Transaction) -> tuple[PastMatch, Record]:
            own = own_match(tx, person, match)
            return own, record_of(tx, match, own.players)

        self._count_long_read(person)
        async with self._reading:
            return await self._store.read(read)

    @answers(requests.GetRecord)
    async def record(self, link: Link, request: requests.GetRecord) -> str:
        _, record = await self.load(link.person.id, request.match)
        return await trio.to_thread.run_sync(record.to_json, limiter=self._reading)

    @answers(requests.Results)
    async def results(self, link: Link, wish: requests.Results) -> str:
        asker, game = link.person.id, self._registry.find_game(wish.game)[0].id if wish.game else None
        anyones = await self._accounts.has_role(link.person, "organiser")

        def read(tx: Transaction) -> str:
            player = None if anyones else asker
            if wish.player:
                row = tx.people.by_nick(nick_key(wish.player))
                if not anyones and (row is None or row.id != asker):
                    raise Refusal("not_organiser")
                if row is None:
                    raise Refusal("unknown_nick", t("error.unknown_nick", nick=wish.player))
                player = row.id
            found = tx.results.rows(player, game, *period(wish.since, wish.until))
            sealed = tx.tournaments.sealed_matches()
            rows = list(islice((row for row in found if row.match not in sealed), MOST_RESULTS + 1))
            if len(rows) > MOST_RESULTS:
                raise Refusal("too_many_results", t("error.too_many_results", count=MOST_RESULTS))
            return "".join(csv_lines(rows))

        self._count_long_read(asker)
        async with self._reading:
            return await self._store.read(read)


def own_match(tx: Transaction, person: int, match: int) -> PastMatch:
    """A finished match that the person has played, and whose secrets can help nobody any more."""
    found = _past(tx, person, match + 1, 1)
    if not (found and found[0].id == match):
        raise Refusal("no_record")
    if match in tx.tournaments.sealed_matches():
        raise Refusal("sealed")
    if dailies.in_play(tx, found[0].game, tx.matches.puzzles_of(match)):
        raise Refusal("daily_running")
    return found[0]


def record_of(tx: Transaction, match: int, players: tuple[str, ...] = ()) -> Record:
    """It holds every secret."""
    if (stored := tx.matches.load(match)) is None:
        raise Refusal("no_record")
    inputs = tuple(entry.input for entry in stored.entries)
    return Record(RECORD_FORMAT, replace(stored.header, players=players), inputs, stored.outcome)


def _past(tx: Transaction, person: int, before: int, count: int) -> list[PastMatch]:
    return [
        PastMatch(
            id=own.match,
            game=own.header.game,
            options=own.header.options,
            players=own.players,
            seat=own.seat,
            ended=int(own.ended),
            outcome=own.outcome,
            rank=own.rank,
            left=own.left,
        )
        for own in tx.results.of_person(person, before, count)
    ]
