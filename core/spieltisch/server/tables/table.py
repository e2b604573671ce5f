"""One table: who is at it, what they are shown, and its matches one after another."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

import trio
from msgspec.structs import replace

from spieltisch.api.errors import IllegalMove, Refusal
from spieltisch.api.moves import Move
from spieltisch.api.outcome import Outcome
from spieltisch.api.text import t
from spieltisch.bus import Frame, Message
from spieltisch.protocol.lobby import Line
from spieltisch.protocol.replies import Phase, SeatInfo, TableChanged, TableInfo
from spieltisch.referee.inputs import Input
from spieltisch.referee.masking import encode
from spieltisch.referee.position import Position
from spieltisch.referee.referee import DEPARTURES, Transition
from spieltisch.server.accounts.channels import chat_frame, notice
from spieltisch.server.accounts.people import Link, Person
from spieltisch.server.tables.driver import Driver
from spieltisch.server.tables.matches import Matches
from spieltisch.server.tables.owner import Owner
from spieltisch.store import Store, Transaction
from spieltisch.store.tables import Chair, TableRow
from spieltisch.table.commands import AllowUndo, Pause, SeatBots

NAMED_SPECTATORS = 20
SMALL_AUDIENCE = 40
TOLD_A_SECOND = 100
"""A larger audience learns later who has come and gone, or that would cost the square of its size."""


class Table:
    """Its row and its match change only in jobs of its `owner`, and only those await its methods."""

    def __init__(self, row: TableRow, owner: Owner, store: Store, matches: Matches) -> None:
        self.row = row
        self.owner = owner
        self.driver: Driver | None = None
        self.dormant: Outcome | Phase = "playing"
        """How a match without a driver stands."""
        self.present: dict[int, Person] = {}
        self.invited: dict[int, str] = {}
        self.draw_offers: set[int] = set()
        self.undo_agreed: list[int] = []
        """The seat that asks to take its move back, and then those that agree."""
        self.begun: dict[int, tuple[int, Move]] = {}
        """By seat: a prompt, and the tokens that were typed for it so far."""
        self.on_change: Callable[[Table, Transition | None], None] | None = None
        self.used_at = trio.current_time()
        self.closed = False
        self._store = store
        self._matches = matches
        self._recount_due = False

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def outcome(self) -> Outcome | None:
        if self.driver:
            return self.driver.runner.position.outcome
        return self.dormant if isinstance(self.dormant, Outcome) else None

    @property
    def phase(self) -> Phase:
        if self.row.match is None:
            return "open"
        if self.driver is None:
            return "over" if isinstance(self.dormant, Outcome) else self.dormant
        return "over" if self.outcome else "stopped" if self.driver.runner.stopped else "playing"

    @property
    def running(self) -> Driver:
        if self.driver is None or self.phase != "playing":
            raise IllegalMove("not_started" if self.phase == "open" else self.phase)
        return self.driver

    @property
    def position(self) -> Position:
        """Of the match that is being played."""
        return self.running.runner.position

    @property
    def aborted(self) -> bool:
        return bool(self.driver and (ending := self.driver.runner.ending) and ending.aborted)

    @property
    def all_moved(self) -> bool:
        """Each seat has made a move, as far as is known. Until then, nothing is rated."""
        return self.driver is None or self.driver.runner.transcript.all_moved(len(self.row.players))

    @property
    def counts(self) -> bool:
        """A match is under way for a rating or a leaderboard, so no host may meddle with it."""
        row = self.row
        alone = len(row.players) == 1 and row.players[0].person is not None and not row.unranked
        return self.phase in ("playing", "set_aside") and (row.rated or alone)

    @property
    def assists(self) -> bool:
        """Hints and take-backs are allowed."""
        game = self.driver.runner.position.game if self.driver and self.phase == "playing" else None
        return game is not None and not (self.counts or game.room or game.tick_rate)

    def is_presiding(self, person: Person) -> bool:
        """An operator or the table's organiser may step in, unless the match is their own."""
        in_charge = person.role == "operator" or (person.role == "organiser" and self.is_host(person.id))
        return in_charge and all(person.id not in (chair.person, chair.former) for chair in self.row.players)

    def is_host(self, person: int) -> bool:
        return self.row.host.person == person

    def is_seated(self, person: int) -> bool:
        return any(chair.person == person for chair in self.row.seats)

    def seats_of(self, person: int) -> tuple[int, ...]:
        """The seats that the person holds in the current or last match, also those that have resigned."""
        return tuple(seat for seat, chair in enumerate(self.row.players) if chair.person == person)

    def own_seat(self, person: int) -> int:
        """The seat for which the person acts now."""
        position = self.position
        if not (held := [seat for seat in self.seats_of(person) if position.plays(seat)]):
            raise IllegalMove("not_seated")
        return next((seat for seat in held if seat in position.on_turn), held[0])

    def check_host(self, person: Person) -> None:
        if not self.is_host(person.id):
            raise Refusal("not_host")

    def check_not_playing(self) -> None:
        if self.phase in ("playing", "set_aside"):
            raise Refusal("under_way" if self.phase == "playing" else "set_aside")

    async def save(self, row: TableRow, also: Callable[[Transaction], None] = lambda tx: None) -> None:
        if self.closed:
            raise Refusal("unknown_table")

        def write(tx: Transaction) -> None:
            also(tx)
            tx.tables.save(row)

        await self._store.write(write)
        self.row = row

    # What people are shown.

    def info(self, viewer: Person | None = None) -> TableInfo:
        row, phase, runner = self.row, self.phase, self.driver.runner if self.driver else None
        gone, winners = runner.position.ledger.gone if runner else (), self.winners()
        players = tuple(
            self._seat_info(chair, winners, seat in gone) for seat, chair in enumerate(row.players)
        )
        seats = (
            players if phase == "playing" else tuple(self._seat_info(chair, winners) for chair in row.seats)
        )
        seated = {chair.person for chair in row.seats if chair.person in self.present}
        spectators = (person.nick for person in self.present.values() if person.id not in seated)
        want = self.driver.runner.position.game.wants() if self.driver else None
        info = TableInfo(
            id=row.id,
            game=row.game,
            options=row.options,
            phase=phase,
            host=row.host.nick,
            seats=seats,
            players=players,
            watchers=len(self.present) - len(seated),
            spectators=tuple(islice(spectators, NAMED_SPECTATORS)),
            matches=row.matches,
            access=row.access,
            on_leave=row.on_leave,
            seconds=row.seconds,
            bank=row.bank,
            increment=row.increment,
            paused=phase == "playing" and row.waiting,
            rated=row.rated and (phase != "over" or self.all_moved),
            unranked=t(f"unranked.{row.unranked}") if row.unranked else None,
            aborted=self.aborted,
            assists=self.assists,
            daily=bool(want and want.daily),
            undo_by=self.undo_agreed[0] if self.undo_agreed else None,
            undo_agreed=tuple(self.undo_agreed),
            invited=tuple(self.invited.values()),
            draw_offers=tuple(sorted(self.draw_offers)),
        )
        return self._for_viewer(info, viewer) if viewer else info

    def _for_viewer(self, info: TableInfo, viewer: Person) -> TableInfo:
        chairs = self.row.players if info.phase == "playing" else self.row.seats
        seat = next((seat for seat, chair in enumerate(chairs) if chair.person == viewer.id), None)
        return replace(info, seat=seat, hosting=self.is_host(viewer.id), presiding=self.is_presiding(viewer))

    def _seat_info(self, chair: Chair, winners: list[Chair], gone: bool = False) -> SeatInfo:
        online = chair.bot is not None or chair.person in self.present
        return SeatInfo(chair.nick, chair.bot, online, gone, chair.vacant, _wins(chair, winners))

    def winners(self) -> list[Chair]:
        """Of the last match. A draw is nobody's win, and neither is that of a seat that was left empty."""
        ranks = self.outcome.ranks if self.outcome and not self.aborted else ()
        if len(ranks) != 1 and len(set(ranks)) < 2:
            return []
        ranked = zip(self.row.players, ranks, strict=False)
        return [chair for chair, rank in ranked if rank == 1 and (chair.bot or not chair.vacant)]

    def publish(self, message: Message) -> None:
        for person in self.present.values():
            person.publish(message)

    def notify(self, key: str, /, **args: Any) -> None:
        self.publish(notice(key, **args))

    def announce(self) -> None:
        if self.present:
            info = self.info()
            for_spectators = Frame(encode(TableChanged(info)))
            for person in self.present.values():
                if self._stands_out(person):
                    person.send(TableChanged(self._for_viewer(info, person)))
                else:
                    person.publish(for_spectators)

    def _stands_out(self, person: Person) -> bool:
        named = self.is_host(person.id) or self.is_seated(person.id) or self.seats_of(person.id)
        return bool(named) or person.role == "operator"

    def _announce_visit(self, person: Person) -> None:
        if len(self.present) <= SMALL_AUDIENCE or self._stands_out(person):
            self.announce()
            return
        if person.id in self.present:
            person.send(TableChanged(self.info()))
        if not self._recount_due:
            self._recount_due = True
            self.owner.nursery.start_soon(self._recount)

    async def _recount(self) -> None:
        await trio.sleep(len(self.present) / TOLD_A_SECOND)
        self._recount_due = False
        self.announce()

    def arrive(self, person: Person, links: Iterable[Link]) -> None:
        if person.links:
            self.present[person.id] = person
        self._announce_visit(person)
        self._show_match(person, links)

    def depart(self, person: Person, links: Iterable[Link]) -> None:
        if self.driver:
            for link in links:
                self.driver.detach(link)
        if not person.links or person.table_id != self.id:
            self.present.pop(person.id, None)
            self.used_at = trio.current_time()
            self._announce_visit(person)

    def _show_match(self, person: Person, links: Iterable[Link]) -> None:
        if self.driver:
            for link in links:
                self.driver.attach(link, self.seats_of(person.id))

    # Matches.

    async def start(self) -> None:
        self.check_not_playing()
        winners = self.winners()
        await self.begin(
            replace(self.row, seats=tuple(replace(one, wins=_wins(one, winners)) for one in self.row.seats))
        )

    async def begin(self, row: TableRow) -> None:
        if self.closed:
            raise Refusal("unknown_table")
        # Prompts go on from the last match, so that a straggler from it is late in this one.
        first_prompt = max(self.driver.runner.position.ledger.prompts) + 1 if self.driver else 0
        self.row, driver = await self._matches.begin(row, self.owner, first_prompt)
        await self._run(driver)
        if self.row.unranked:
            self.publish(chat_frame(Line("notice", t(f"unranked.{self.row.unranked}"))))

    async def resume(self) -> None:
        if self.row.match is not None:
            found = await self._matches.resume(self.row, self.owner)
            if isinstance(found, Driver):
                await self._run(found)
            elif found == "discarded":
                self.row = self.row.without_match()
            else:
                self.dormant = found

    async def _run(self, driver: Driver) -> None:
        if self.driver:
            self.driver.close()
        self.driver, driver.on_change = driver, self._changed
        self.draw_offers.clear()
        self.follow_row()
        for person in self.present.values():
            self._show_match(person, person.links)
        await driver.wake()

    def follow_row(self) -> None:
        """Let everybody and the match know who holds the seats now, and whether it is paused."""
        if self.driver:
            players = enumerate(self.row.players)
            self.driver.tell(Pause(self.row.waiting))
            if self.assists:
                self.driver.tell(AllowUndo())
            self.driver.tell(
                SeatBots({seat: one.bot for seat, one in players if one.bot and one.person is None})
            )
        self.announce()

    def _changed(self, transition: Transition | None) -> None:
        given = transition.input if transition else None
        if self.undo_agreed and self._ends_asking(given):
            self.undo_agreed = []
            self.announce()
        declined = given is not None and given.kind == "move" and given.seat not in self.draw_offers
        if given is None or given.kind in DEPARTURES or (declined and self.draw_offers) or self.outcome:
            self.draw_offers.clear()
            self.announce()
            if self.aborted and len(self.row.players) > 1:
                self.notify("aborted")
        if self.on_change:
            self.on_change(self, transition)

    def _ends_asking(self, given: Input | None) -> bool:
        """Whoever plays on has said no. A bot has not, unless its move cannot be taken back."""
        if not (given and self.driver and self.undo_agreed[0] in self.driver.runner.may_undo):
            return True
        return given.kind != "note" and given.seat is not None and not self.row.players[given.seat].bot

    def close(self) -> None:
        self.closed = True
        if self.driver:
            self.driver.close()


def _wins(chair: Chair, winners: list[Chair]) -> int:
    return chair.wins + any((one.person, one.nick) == (chair.person, chair.nick) for one in winners)
