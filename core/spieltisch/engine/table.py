"""The table that a page looks at: its seats, and its matches one after another."""

import logging
import random
import secrets
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from spieltisch.api.errors import IllegalMove, Refusal
from spieltisch.api.game import AnyGame
from spieltisch.api.roles import SeatRole
from spieltisch.api.text import Text
from spieltisch.engine import dealing
from spieltisch.engine.bots import Bots
from spieltisch.engine.driver import Job, RunnerDriver, now
from spieltisch.engine.messages import Handover
from spieltisch.engine.screen import Screen
from spieltisch.engine.storage import (
    Changes,
    DevicePlayer,
    DeviceRow,
    MatchStart,
    StoredTable,
    progress_change,
    read_progress,
)
from spieltisch.engine.worker import Worker
from spieltisch.generator import Puzzle
from spieltisch.protocol.replies import Phase, SeatInfo, TableChanged, TableInfo
from spieltisch.referee import referee
from spieltisch.referee.chance import KEY_BYTES, KeyedChance
from spieltisch.referee.masking import encode
from spieltisch.referee.position import Position
from spieltisch.referee.storage import OtherRules, StoredInput, entry_of, pack, restore
from spieltisch.table import commands, lineup
from spieltisch.table.clock import Clock
from spieltisch.table.commits import commit_of
from spieltisch.table.effects import Commit, Ending
from spieltisch.table.runner import Runner
from spieltisch.table.transcript import Transcript

log = logging.getLogger(__name__)


class DeviceTable:
    """It is the `DriverOwner` of its driver."""

    def __init__(
        self, row: DeviceRow, stored: StoredTable, worker: Worker, enqueue: Callable[[Job], None]
    ) -> None:
        self.row = row
        self.screen = Screen("scene")
        self.driver: RunnerDriver | None = None
        self.bots = Bots(worker.registry)
        self.enqueue = enqueue
        self._stored, self._worker = stored, worker
        self._hidden = False
        self._told: tuple[TableInfo | None, Handover] = None, Handover()

    @property
    def game(self) -> type[AnyGame]:
        return self._worker.registry.find_game(self.row.game)[0]

    @property
    def phase(self) -> Phase:
        if self.driver is None:
            return "set_aside" if self.row.matches else "open"
        runner = self.driver.runner
        return "over" if runner.position.outcome else "stopped" if runner.stopped else "playing"

    @property
    def running(self) -> RunnerDriver:
        if self.driver is None or self.phase != "playing":
            raise IllegalMove("not_started" if self.phase == "open" else self.phase)
        return self.driver

    @property
    def own_seat(self) -> int:
        """That of whoever has the device."""
        if (seat := self.screen.seat) is None or not self.running.runner.position.plays(seat):
            raise IllegalMove("not_seated")
        return seat

    def roles_on_offer(self, row: DeviceRow) -> tuple[SeatRole, ...]:
        return lineup.roles_on_offer(self.game, row.options, len(row.seats))

    def check_not_playing(self) -> None:
        if self.phase in ("playing", "set_aside"):
            raise Refusal("under_way" if self.phase == "playing" else "set_aside")

    async def save(self, row: DeviceRow) -> None:
        await self._stored.write(self._row_changes(row, self.phase))
        self.row = row

    def _row_changes(self, row: DeviceRow, phase: Phase) -> Changes:
        listed = replace(self._info(row, phase), my_turn=phase == "playing")
        return self._stored.row(row) | self._stored.listing(listed)

    # What the page is shown.

    def _info(self, row: DeviceRow, phase: Phase) -> TableInfo:
        position = self.driver.runner.position if self.driver and row.matches == self.row.matches else None
        gone = position.ledger.gone if position else ()
        held, roles = dict(enumerate(row.roles)), self.roles_on_offer(row) if phase != "playing" else ()
        players = tuple(_seat_info(one, held.get(seat), seat in gone) for seat, one in enumerate(row.players))
        choices = lineup.granted(roles, [player.choice for player in row.seats])
        seats = players if phase == "playing" else tuple(map(_seat_info, row.seats, choices))
        people = [seat for seat, player in enumerate(seats) if not player.bot]
        return TableInfo(
            row.id,
            row.game,
            row.options,
            phase,
            seats[people[0]].nick,
            seats,
            players,
            matches=row.matches,
            seat=self.screen.seat if self.screen.seat in people else people[0],
            hosting=True,
            seconds=row.control.seconds,
            bank=row.control.bank,
            increment=row.control.increment,
            lots=row.lots,
            paused=phase == "playing" and row.paused,
            aborted=row.aborted,
            assists=phase == "playing" and not (self.game.room or self.game.tick_rate),
            roles=roles,
        )

    def announce(self) -> None:
        """Tell the page what has changed about the table."""
        info, handover = self._info(self.row, self.phase), Handover()
        if self.driver and self.phase == "playing":
            position = self.driver.runner.position
            handover = Handover(self.screen.next_seat(position), self.screen.is_covered(position))
        if info != self._told[0]:
            self._worker.send(encode(TableChanged(info)))
        if handover != self._told[1]:
            self._worker.send(encode(handover))
        self._told = info, handover

    def show(self, frame: bytes) -> None:
        self.announce()
        self._worker.send(frame)

    async def show_seat(self, seat: int | None) -> None:
        driver = self.running
        if not self.screen.has_cover or seat not in (None, *self.screen.seats):
            raise IllegalMove("not_seated")
        self.screen.seat = seat
        await self.keep_time()
        await driver.run(commands.Attach(self.screen))

    async def hide(self, hidden: bool) -> None:
        self._hidden = hidden
        await self.keep_time()

    async def keep_time(self) -> None:
        """A match stands still while nobody can see it."""
        if driver := self.driver:
            covered = self.screen.is_covered(driver.runner.position)
            await driver.run(commands.Pause(self.row.paused or self._hidden or covered))

    async def close(self) -> None:
        """With all that was shown stored, and the time that has passed."""
        if driver := self.driver:
            try:
                await driver.run(commands.Detach(self.screen))
                await driver.run(commands.Pause(True))
                await driver.run(commands.Save())
            finally:
                driver.close()

    # Matches.

    async def begin(self, seats: tuple[DevicePlayer, ...]) -> None:
        self.check_not_playing()
        if self.row.lots and not self.row.matches:
            seats = tuple(random.sample(seats, len(seats)))
        seats = lineup.arranged(self.roles_on_offer(self.row), seats, lambda player: player.choice)
        seats = tuple(replace(player, choice=None) for player in seats)
        progress = await read_progress(self._worker, self.row.game)
        game = referee.seat_game(*self._worker.registry.choose(self.row.game, self.row.options), len(seats))
        if len(seats) == 1:
            if isinstance(admitted := game.admit(progress.boards), Text):
                raise Refusal("locked", admitted).of_game(game.id)
            game = type(game)(admitted, 1)
        game.hints = self.bots.can_hint(game)
        dealt: list[Puzzle] = []
        if want := game.wants():
            generator, packed = (
                self._worker.registry.generator(want.kind),
                await self._worker.puzzles(want.kind),
            )
            dealt = dealing.deal(generator, want, packed, progress.had)
        start = MatchStart(referee.header_of(game, dealt), secrets.token_bytes(KEY_BYTES))
        # Prompts go on from the last match, so that a straggler from it is late in this one.
        prompt = max(self.driver.runner.position.ledger.prompts) + 1 if self.driver else 0
        first = referee.begin(game, start.header, KeyedChance(start.key, 0), prompt)
        clock, entry = Clock.start(self.row.control, first.position, now()), entry_of(first)
        row = replace(self.row, seats=seats, players=seats, matches=self.row.matches + 1)
        row = replace(row, paused=False, aborted=False, roles=tuple(game.seat_roles()))
        await self._stored.write(
            self._stored.start(start)
            | self._stored.commit(commit_of(first.position, clock, [pack(entry)]), 0, has_cover=False)
            | self._row_changes(row, "over" if first.position.outcome else "playing")
            | progress_change(game.id, replace(progress, had=dealing.remembering(progress.had, dealt)))
        )
        self.row, transcript = row, Transcript()
        transcript.add(first.input, None, first.logged, first.events)
        await self._run(first.position, transcript, clock, start.key, has_cover=False)

    async def resume(self) -> None:
        """A match whose rules have changed, with no migration, is set aside whole."""
        if not self.row.matches:
            return
        start, state, entries = self._stored.found_match()
        game = referee.game_of(self.game, start.header)
        game.hints = self.bots.can_hint(game)
        try:
            position, migration = restore(game, msgspec.msgpack.decode(state.snapshot))
        except OtherRules as error:
            log.warning("the match cannot go on: %s", error)
            return
        clock = msgspec.msgpack.decode(state.clock, type=Clock).set_to(state.time, now())
        if migration:
            commit = commit_of(position, clock, [pack(StoredInput(migration))])
            await self._stored.write(self._stored.commit(commit, state.time, state.has_cover))
        await self._run(position, Transcript(entries), clock, start.key, state.has_cover)

    async def _run(
        self, position: Position, transcript: Transcript, clock: Clock, key: bytes, has_cover: bool
    ) -> None:
        if self.driver:
            self.driver.close()
        players = list(enumerate(self.row.players))
        bots = {seat: player.bot for seat, player in players if player.bot}
        self.screen = Screen(
            "scene", tuple(seat for seat, _ in players if seat not in bots), has_cover=has_cover
        )
        self.screen.take_seat(position)
        runner = Runner(position, transcript, clock, key, now(), bots=bots, react=self.bots.react)
        driver = self.driver = RunnerDriver(runner, self.bots, self)
        if not (position.game.room or position.game.tick_rate):
            await driver.run(commands.AllowUndo())
        await self.keep_time()
        await driver.run(commands.Attach(self.screen))
        self.enqueue(lambda: driver.run(commands.Wake()))

    async def store(self, commit: Commit) -> None:
        assert self.driver
        row, ending = self.row, commit.ending
        changes = self._stored.commit(commit, self.driver.runner.time(now()), self.screen.has_cover)
        if ending:
            row = _after(row, ending)
            changes |= self._row_changes(row, "over")
        if ending and ending.feat:
            progress = await read_progress(self._worker, row.game)
            boards = tuple(dict.fromkeys((*progress.boards, ending.feat.board)))
            changes |= progress_change(row.game, replace(progress, boards=boards))
        await self._stored.write(changes)
        self.row = row


def _seat_info(player: DevicePlayer, role: SeatRole | None, gone: bool = False) -> SeatInfo:
    return SeatInfo(player.nick, player.bot, online=True, gone=gone, wins=player.wins, role=role)


def _after(row: DeviceRow, ending: Ending) -> DeviceRow:
    """A draw is nobody's win."""
    ranks = ending.outcome.ranks
    decided = not ending.aborted and (len(ranks) == 1 or len(set(ranks)) > 1)
    seats = tuple(
        replace(player, wins=player.wins + (decided and rank == 1))
        for player, rank in zip(row.players, ranks, strict=True)
    )
    return replace(row, seats=seats, players=seats, aborted=ending.aborted)
