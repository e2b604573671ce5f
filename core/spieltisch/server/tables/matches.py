"""Begins a match in the store, takes a stored one up again, and stores how it goes on."""

import logging
import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple, Protocol

import msgspec
from msgspec.structs import asdict, replace

from spieltisch.api.game import AnyGame
from spieltisch.api.options import describe
from spieltisch.api.outcome import Outcome
from spieltisch.api.roles import SeatRole, teams_of
from spieltisch.generator import Puzzle
from spieltisch.packs.choosing import ids_of
from spieltisch.protocol.nicks import is_bot_nick
from spieltisch.referee import referee
from spieltisch.referee.chance import KEY_BYTES, KeyedChance
from spieltisch.referee.duplicate import begin_duplicate
from spieltisch.referee.inputs import Header, Input
from spieltisch.referee.position import Position
from spieltisch.referee.referee import Transition
from spieltisch.referee.storage import StoredInput, entry_of, pack, restore
from spieltisch.registry import Registry
from spieltisch.server.tables.bots import BotPool
from spieltisch.server.tables.calls import Calls, calls_of, not_looking
from spieltisch.server.tables.driver import Driver
from spieltisch.server.tables.news import Newsfeed
from spieltisch.server.tables.owner import Owner
from spieltisch.server.tables.uptime import Uptime
from spieltisch.server.tables.visits import Present
from spieltisch.server.tables.worker_queue import Asker
from spieltisch.store import Store, StoreError, Transaction
from spieltisch.store.matches import Progress, StoredMatch
from spieltisch.store.scopes import DEALS, OWN_TABLE, Scope, rankings_of
from spieltisch.store.tables import PackPlace, TableRow, Unranked
from spieltisch.table.clock import Clock, TimeControl
from spieltisch.table.commits import commit_of
from spieltisch.table.effects import Commit, Ending
from spieltisch.table.lineup import roles_on_offer
from spieltisch.table.runner import Runner
from spieltisch.table.transcript import Transcript

log = logging.getLogger(__name__)


class Dealt(NamedTuple):
    game: AnyGame
    """With the options that its lone player is admitted to."""
    puzzles: list[Puzzle]
    boards: str
    """What goes before the name of a feat's leaderboard."""
    unranked: Unranked | None


class Past(NamedTuple):
    """All of a match up to the position from which it goes on at a table."""

    header: Header
    position: Position
    entries: list[bytes]
    transcript: Transcript
    ending: Ending | None = None
    given: Input | None = None
    """The input that has just led there."""

    @classmethod
    def of_new_match(cls, header: Header, first: Transition) -> "Past":
        transcript = Transcript()
        ending = transcript.ending(first)
        transcript.add(first.input, None, first.logged, first.events)
        return cls(header, first.position, [pack(entry_of(first))], transcript, ending, first.input)


class Dealer(Protocol):
    async def deal(self, game: AnyGame, players: list[int]) -> Dealt: ...
    async def deal_alike(self, game: AnyGame, tournament: str, round: int) -> Dealt:
        """The same for each table of that round."""

    async def deal_in_order(self, place: PackPlace, player: int) -> tuple[Dealt, PackPlace]:
        """That puzzle of the pack or, once it is solved, the one after it."""


class Reporter(Protocol):
    """Hears how the matches of a tournament's tables begin and end."""

    def report_start(self, tx: Transaction, row: TableRow) -> None: ...
    def report(self, tx: Transaction, row: TableRow, ending: Ending) -> None: ...
    def reported(self, tournament: str) -> None:
        """That is stored now."""


class Scorer(Protocol):
    def settle(
        self, tx: Transaction, match: int, ending: Ending, teams: Sequence[int]
    ) -> Mapping[int, tuple[int, int, bool]]:
        """It gives the `Chair.rating` of each person who was rated. `teams` is as from `teams_of`."""

    def vacate(self, tx: Transaction, match: int, seat: int, seats: int, teams: Sequence[int]) -> None:
        """Its player has left, and the seat goes on without them."""


class Holder(Protocol):
    """The table whose match it is. A commit may change its row."""

    row: TableRow
    owner: Owner
    store: Store
    present: Present


class Matches:
    def __init__(
        self,
        registry: Registry,
        uptime: Uptime,
        bots: BotPool,
        dealer: Dealer,
        scorer: Scorer,
        reporter: Reporter,
        news: Newsfeed,
        on_tick: Callable[[float], None],
    ) -> None:
        self._registry = registry
        self._uptime = uptime
        self._bots = bots
        self._dealer = dealer
        self._scorer = scorer
        self._reporter = reporter
        self._news = news
        self._on_tick = on_tick

    def now(self) -> int:
        return self._uptime.now()

    def has_rules(self, row: TableRow) -> bool:
        return self._registry.knows(row.game)

    def roles_on_offer(self, row: TableRow) -> tuple[SeatRole, ...]:
        game = self._registry.games.get(row.game)
        return roles_on_offer(game, row.options, len(row.seats)) if game else ()

    async def begin(
        self,
        table: Holder,
        row: TableRow,
        first_prompt: int,
        also: Callable[[Transaction], None] | None,
        past: Past | None = None,
    ) -> Driver:
        """Store a new match for the row's seats, and give the table the row that names it."""
        humans = [chair.person for chair in row.seats if chair.person is not None]
        if past:
            key, (game, dealt, boards, unranked) = _new_key(), Dealt(past.position.game, [], "", None)
        else:
            row, key, (game, dealt, boards, unranked), past = await self._deal(row, humans, first_prompt)
        header, position, entries, transcript, ending, given = past
        clock = Clock.start(_time_control(row), position, self._uptime.now())
        commit = commit_of(position, clock, entries, ending, given)
        if any(is_bot_nick(chair.nick) for chair in row.seats):
            unranked = unranked or "bot_account"
        competing = len(set(humans)) == len(row.seats) and not game.room
        begun = replace(
            row,
            players=row.seats,
            roles=tuple(game.seat_roles()),
            matches=row.matches + 1,
            rated=competing and len(humans) > 1 and not unranked,
            unranked=unranked if competing else None,
            paused=False,
            invited=(),
            draw_offers=(),
            rematch=(),
            unseen=(),
        )
        record = self._recorder(
            begun, table.present, commit, calls_of(begun, commit, table.present, self.now)
        )
        watching = [*humans, *table.present]

        def write(tx: Transaction) -> TableRow:
            if also:
                also(tx)
            match = tx.matches.create(
                row.id, header, key, rated=begun.rated, boards=None if unranked else boards
            )
            self._uptime.save_with(tx, clock.zero + position.ledger.now)
            for seat, chair in enumerate(() if game.room else row.seats):
                tx.results.seat(match, seat, chair)
            if dealt:
                tx.deals.remember(ids_of(dealt), [*watching, *tx.people.at_table(row.id)])
            tx.tables.save(replace(begun, match=match))
            if row.arranged:
                self._reporter.report_start(tx, replace(begun, match=match))
            return record(match, tx)

        scope = None if also else _scope(begun, header.game, commit, deals=bool(dealt))
        table.row = await table.store.write(write, scope)
        self._news.tell(table.row)
        if commit.ending:
            self._news.tell(table.row, commit.ending)
        return self._drive(table, header.game, position, transcript, clock, key)

    async def _deal(
        self, row: TableRow, humans: list[int], first_prompt: int
    ) -> tuple[TableRow, bytes, Dealt, Past]:
        """With the match's key. A pack may change the row, by moving on to its next puzzle."""
        game = referee.seat_game(*self._registry.choose(row.game, row.options), len(row.seats))
        if row.tournament and (key := row.tournament.key):
            dealt = await self._dealer.deal_alike(game, row.tournament.id, row.tournament.round)
            header = referee.header_of(dealt.game, dealt.puzzles)
            return row, key, dealt, Past.of_new_match(header, begin_duplicate(dealt.game, header, key))
        if row.pack:
            dealt, place = await self._dealer.deal_in_order(row.pack, humans[0])
            row = replace(row, game=dealt.game.id, options=asdict(dealt.game.options), pack=place)
        else:
            dealt = await self._dealer.deal(game, humans)
        if not row.tournament and _has_typed_option(dealt.game):
            dealt = dealt._replace(unranked="typed")
        key, header = _new_key(), referee.header_of(dealt.game, dealt.puzzles)
        first = referee.begin(dealt.game, header, KeyedChance(key, 0), first_prompt)
        return row, key, dealt, Past.of_new_match(header, first)

    async def resume(self, table: Holder) -> Driver | Outcome | Literal["set_aside", "discarded"]:
        """The table's match. If its rules are not installed: its outcome, or that it is set aside."""
        row, match = table.row, table.row.match
        assert match is not None

        def read(tx: Transaction) -> tuple[StoredMatch, Transcript] | None:
            # Here, as a long match would hold up the event loop.
            return (stored, Transcript(stored.entries)) if (stored := tx.matches.load(match)) else None

        if (found := await table.store.read(read)) is None:
            return "discarded"
        stored, transcript = found
        clock = msgspec.msgpack.decode(stored.clock, type=Clock) if stored.clock else None
        try:
            position, migration = restored(self._registry, stored)
            clock = clock or Clock.start(_time_control(row), position, self._uptime.now())
            commit = commit_of(position, clock, [pack(StoredInput(migration))] if migration else [])
        except (Exception, SystemExit) as error:
            log.warning("match %d cannot go on: %s", match, error)
            if clock and not (stored.outcome or clock.paused):
                # Its rules have been missing since this server started, which is nobody's time.
                with suppress(StoreError):
                    paused = pack(clock.pause(self._uptime.started))
                    await table.store.write(lambda tx: tx.matches.stop_clock(match, paused))
            return stored.outcome or "set_aside"
        if (migration or not stored.clock) and not stored.outcome:
            commit = replace(commit, ending=_ending_of(position, transcript))
            await self._commit(table, match, stored.header.game, commit)
        return self._drive(table, stored.header.game, position, transcript, clock, stored.key)

    def _drive(
        self, table: Holder, game: str, position: Position, transcript: Transcript, clock: Clock, key: bytes
    ) -> Driver:
        bots, now = self._bots, self._uptime.now()
        runner = Runner(
            position, transcript, clock, key, now, bots={}, react=bots.react, bot_pause=bots.pause
        )
        assert table.row.match is not None
        commit = partial(self._commit, table, table.row.match, game)
        answer = partial(bots.answer, asker=Asker(table.row.host.person, table.row.id))
        return Driver(runner, table.owner, self._uptime, answer, commit, self._on_tick)

    def _commit(self, table: Holder, match: int, game: str, commit: Commit) -> Awaitable[None]:
        """`game` is the id under which the match was begun, and is rated."""
        row = table.row
        calls = calls_of(row, commit, table.present, self.now)
        if calls or row.draw_offers or commit.ending:
            return self._write(table, match, commit, calls, _scope(row, game, commit))
        return table.store.append(_progress(match, commit))

    async def _write(
        self, table: Holder, match: int, commit: Commit, calls: Calls | None, scope: Scope | None
    ) -> None:
        before = table.row
        record = self._recorder(before, table.present, commit, calls)
        after = await table.store.write(partial(record, match), scope)
        # A checkpoint is no job of the table's owner, who may have saved another row meanwhile.
        if after != before:
            table.row = after
        if commit.ending:
            self._news.tell(after, commit.ending)
        if commit.ending and before.tournament:
            self._reporter.reported(before.tournament.id)

    def _recorder(
        self, row: TableRow, present: Present, commit: Commit, calls: Calls | None
    ) -> Callable[[int, Transaction], TableRow]:
        """The job that stores a commit of a match with all that follows from it, and gives the new row."""
        unseen = tuple(not_looking(row, present)) if commit.ending and not row.in_room else ()

        def record(match: int, tx: Transaction) -> TableRow:
            before = after = replace(row, match=match)
            progress = _progress(match, commit)
            if row.slow and any(row.players[seat].bot for seat in commit.on_turn):
                # Nobody may come for days, so after a restart the server must load the table itself.
                progress.due = None if row.waiting else 0
            tx.matches.append(progress)
            if commit.ending:
                ratings = self._scorer.settle(tx, match, commit.ending, teams_of(row.roles))
                players = tuple(replace(one, rating=ratings.get(one.person or 0)) for one in row.players)
                after = replace(after, players=players, unseen=unseen)
                if row.pack and (solver := _solver(row, commit.ending)):
                    tx.deals.mark_solved(row.pack.puzzle, solver)
                    after = replace(after, pack=replace(row.pack, solved=True))
                if row.tournament:
                    self._reporter.report(tx, before, commit.ending)
            if commit.ending or _declines_draw(row, commit.given):
                after = replace(after, draw_offers=())
            if after != before:
                tx.tables.save(after)
            if calls:
                calls.store(tx)
            return after

        return record


def _scope(row: TableRow, game: str, commit: Commit, *, deals: bool = False) -> Scope | None:
    """Of the write that stores a commit. A tournament hears of it too, and no scope covers that."""
    if row.tournament:
        return None
    ranking = rankings_of(game) if commit.ending else OWN_TABLE
    return ranking | DEALS if deals or (commit.ending and row.pack) else ranking


def _solver(row: TableRow, ending: Ending) -> int | None:
    """The lone player, if they have won."""
    return row.players[0].person if ending.outcome.ranks == (1,) and not ending.aborted else None


def _declines_draw(row: TableRow, given: Input | None) -> bool:
    if given is None:
        return False
    return given.kind in referee.DEPARTURES or (given.kind == "move" and given.seat not in row.draw_offers)


def _progress(match: int, commit: Commit) -> Progress:
    return Progress(
        match, commit.number, commit.entries, commit.snapshot, commit.clock, commit.due, commit.on_turn
    )


def _has_typed_option(game: AnyGame) -> bool:
    """A text that the game does not offer itself, such as a start position, may decide the match."""
    return any(
        getattr(game.options, option.name)
        not in (option.default, *(preset.get(option.name) for preset in game.aliases.values()))
        for option in describe(game.options_type)
        if option.longest is not None
    )


def _new_key() -> bytes:
    return secrets.token_bytes(KEY_BYTES)


def _time_control(row: TableRow) -> TimeControl:
    return TimeControl(row.seconds, row.bank, row.increment)


def _ending_of(position: Position, transcript: Transcript) -> Ending | None:
    """New rules may find that a match is over."""
    all_moved = transcript.all_moved(position.seats)
    return Ending(position.outcome, None, all_moved, aborted=False) if position.outcome else None


def restored(registry: Registry, stored: StoredMatch) -> tuple[Position, Input | None]:
    """As `restore`, under the installed rules."""
    game: AnyGame = referee.game_of(registry.find_game(stored.header.game)[0], stored.header)
    return restore(game, stored.snapshot)
