"""A game's leaderboards: its ratings, and the feats of lone players."""

import datetime
import re
from collections.abc import Callable, Mapping
from typing import TypeVar

import trio
from msgspec.structs import replace

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.bus import Bus
from spieltisch.packs import dailies
from spieltisch.protocol import requests
from spieltisch.protocol.lobby import Leaderboard, Standing
from spieltisch.registry import Registry
from spieltisch.server.accounts import house_rules
from spieltisch.server.accounts.people import Link, Person
from spieltisch.server.allowance import Allowance
from spieltisch.server.routing import answers
from spieltisch.store import Store, Transaction
from spieltisch.table.levels import locked_levels
from spieltisch.texts import texts_of

T = TypeVar("T")

BOARD_SIZE = 20
DAYS_LISTED = 366
PUBLIC_READS = 120
"""From one address that has not signed in, at once. After that, two a second."""


class LeaderboardReader:
    def __init__(self, store: Store, bus: Bus, registry: Registry) -> None:
        self._store = store
        self._registry = registry
        self._public_reads = Allowance(bus, "boards", PUBLIC_READS, 0.5)
        self._public_turn = trio.CapacityLimiter(1)
        """Strangers take turns, so that the reads of players come between theirs."""

    def tidy(self) -> None:
        self._public_reads.tidy()

    @answers(requests.Leaderboards, before_hello=True)
    async def boards(self, link: Link, request: requests.Leaderboards) -> list[Leaderboard]:
        viewer, game = link.signed_in, self._registry.find_game(request.game)[0]
        texts, day = texts_of(game, "en"), None if request.day is None else _checked(request.day)

        def read(tx: Transaction) -> list[Leaderboard]:
            def feats(day: str | None) -> list[Leaderboard]:
                return _feat_boards(tx, game.id, day, viewer, texts)

            if day:
                return feats(day)
            # Yesterday's are there for whoever has just finished its puzzle, or wonders how they fared.
            yesterdays = [board for board in feats(dailies.yesterday()) if board.own] if viewer else []
            return [
                _rating_board(tx, game.id, viewer),
                *(_titled("board.daily", board) for board in feats(dailies.today())),
                *(_titled("board.yesterday", board) for board in yesterdays),
                *feats(None),
            ]

        return [board for board in await self._read(link, read) if board.top or board.own]

    @answers(requests.BoardDays, before_hello=True)
    async def days(self, link: Link, request: requests.BoardDays) -> list[str]:
        game = self._registry.find_game(request.game)[0]
        return await self._read(link, lambda tx: tx.feats.days(game.id, DAYS_LISTED))

    @answers(requests.LockedLevels, before_hello=True)
    async def locked(self, link: Link, request: requests.LockedLevels) -> list[int]:
        person, (game, options) = link.signed_in, self._registry.choose(request.game, request.options)
        boards = await self._store.read(lambda tx: tx.feats.boards_of(person.id, game.id)) if person else ()
        return locked_levels(game, options, boards)

    async def _read(self, link: Link, job: Callable[[Transaction], T]) -> T:
        def if_public(tx: Transaction) -> T:
            house_rules.check_public(tx)
            return job(tx)

        if link.signed_in:
            return await self._store.read(job)
        if not self._public_reads.take(link.address):
            raise Refusal("too_fast")
        async with self._public_turn:
            return await self._store.read(if_public)


def _checked(day: str) -> str:
    try:
        return datetime.date.fromisoformat(day).isoformat()
    except ValueError:
        raise Refusal("bad_date") from None


def _titled(key: str, board: Leaderboard) -> Leaderboard:
    return replace(board, title=t(key, board=board.title))


def _rating_board(tx: Transaction, game: str, viewer: Person | None) -> Leaderboard:
    mine = None
    if viewer and (own := tx.ratings.own(game, viewer.id)):
        mine = Standing(viewer.nick, *own, provisional=not own[1])
    return Leaderboard("rating", t("board.rating"), "rating", _placed(tx.ratings.top(game, BOARD_SIZE)), mine)


def _feat_boards(
    tx: Transaction, game: str, day: str | None, viewer: Person | None, texts: Mapping[str, str]
) -> list[Leaderboard]:
    """Those of a day's puzzles, or with None the lasting ones."""
    boards = []
    for name, unit in sorted(tx.feats.boards(game, day), key=lambda found: _in_order(found[0])):
        kind, _, number = name.removeprefix(f"{day} ").partition(" ")
        title = t(f"board.{kind}" if f"board.{kind}" in texts else f"level.{kind}", number=number)
        sign, mine = 1 if unit == "ms" else -1, None
        top = _placed([(nick, sign * cost, 0) for nick, cost in tx.feats.top(game, name, BOARD_SIZE)])
        if viewer and (best := tx.feats.own(game, name, viewer.id)):
            mine = Standing(viewer.nick, sign * best[0], best[1])
        boards.append(Leaderboard(name, title, unit, top, mine))
    return boards


def _in_order(board: str) -> list[tuple[int, str]]:
    """Plain levels first, then each sort of them. Levels go from easy to hard, and numbers by their value."""
    levels = ("easy", "medium", "hard", "expert", "master")
    words = [
        (int(word) if word.isdigit() else levels.index(word) + 1 if word in levels else 0, word)
        for word in re.split("[ -]", board)
    ]
    return [(not board.endswith(levels), ""), *words]


def _placed(rows: list[tuple[str, int, int]]) -> tuple[Standing, ...]:
    values = [value for _, value, _ in rows]
    return tuple(Standing(nick, value, values.index(value) + 1, played) for nick, value, played in rows)
