"""One table: who is at it, what they are shown, and its matches one after another."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import trio
from msgspec.structs import replace

from spieltisch.api.errors import IllegalMove, Refusal
from spieltisch.api.moves import Move
from spieltisch.api.outcome import Outcome
from spieltisch.api.roles import SeatRole
from spieltisch.api.text import t
from spieltisch.bus import ChatFrame, OwnTableFrame
from spieltisch.protocol.lists import OwnTableChanged
from spieltisch.protocol.lobby import Line
from spieltisch.protocol.replies import Phase, TableChanged, TableInfo
from spieltisch.referee.inputs import Input
from spieltisch.referee.masking import encode
from spieltisch.referee.position import Position
from spieltisch.referee.referee import DEPARTURES, Transition
from spieltisch.server.accounts.channels import Somebody, chat_frame, table_notice
from spieltisch.server.accounts.people import People
from spieltisch.server.tables import overview
from spieltisch.server.tables.driver import Driver
from spieltisch.server.tables.matches import Matches, Past
from spieltisch.server.tables.owner import Owner
from spieltisch.server.tables.visits import Present, Visit
from spieltisch.server.tables.whereabouts import Whereabouts
from spieltisch.store import Store, Transaction
from spieltisch.store.tables import Chair, TableRow
from spieltisch.table.commands import AbortNoShows, AllowUndo, DropAbsent, Pause, SeatBots
from spieltisch.table.lineup import arranged

SMALL_AUDIENCE = 40
TOLD_A_SECOND = 100
"""A larger audience learns later who has come and gone, or that would cost the square of its size."""


class Table:
    """Its row and its match change only in jobs of its `owner`, and only those await its methods."""

    def __init__(
        self,
        row: TableRow,
        owner: Owner,
        store: Store,
        matches: Matches,
        people: People,
        whereabouts: Whereabouts,
    ) -> None:
        self.row = row
        self.owner = owner
        self.store = store
        """For all that is written for it."""
        self.driver: Driver | None = None
        self.dormant: Outcome | Phase = "playing"
        """How a match without a driver stands."""
        self.stored_turns: overview.Turns | None = None
        """Of a match without a driver."""
        self.present = Present()
        self.undo_agreed: list[int] = []
        """The seat that asks to take its move back, and then those that agree."""
        self.begun: dict[int, tuple[int, Move]] = {}
        """By seat: a prompt, and the tokens that were typed for it so far."""
        self.on_change: Callable[[Table, Transition | None], None] | None = None
        self.on_announce: Callable[[], None] | None = None
        self.used_at = trio.current_time()
        self.closed = False
        self.muted = False
        """Nobody is told who comes and goes."""
        self._matches = matches
        self._people = people
        self._whereabouts = whereabouts
        self._recount_due = False
        self._told_turn: tuple[int, ...] = ()
        self._told_offers: tuple[int, ...] = ()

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
    def match_time(self) -> int:
        return self.running.runner.time(self._matches.now())

    @property
    def aborted(self) -> bool:
        return bool(self.driver and (ending := self.driver.runner.ending) and ending.aborted)

    @property
    def all_moved(self) -> bool:
        """Each seat has made a move, as far as is known. Until then, nothing is rated."""
        return self.driver is None or self.driver.runner.transcript.all_moved(len(self.row.players))

    @property
    def counts(self) -> bool:
        """A match is under way for a rating, a leaderboard or a tournament, so no host may meddle with it."""
        row = self.row
        alone = len(row.players) == 1 and row.players[0].person is not None and not row.unranked
        return self.phase in ("playing", "set_aside") and (row.rated or alone or row.arranged)

    @property
    def assists(self) -> bool:
        """Hints and take-backs are allowed."""
        game = self.driver.runner.position.game if self.driver and self.phase == "playing" else None
        return game is not None and not (self.counts or game.room or game.tick_rate)

    @property
    def bot_on_turn(self) -> bool:
        thinking = self.phase == "playing" and self.driver and not self.row.waiting
        return bool(thinking) and any(self.row.players[seat].bot for seat in self.position.on_turn)

    @property
    def roles_on_offer(self) -> tuple[SeatRole, ...]:
        choosing = self.phase not in ("playing", "set_aside") and not self.row.arranged
        return self._matches.roles_on_offer(self.row) if choosing else ()

    def is_presiding(self, person: Somebody) -> bool:
        """An operator or the table's organiser may step in, unless the match is their own."""
        in_charge = person.role == "operator" or (person.role == "organiser" and self.is_host(person.id))
        return in_charge and all(person.id not in (chair.person, chair.former) for chair in self.row.players)

    def is_host(self, person: int) -> bool:
        return self.row.host.person == person

    def is_seated(self, person: int) -> bool:
        return any(chair.person == person for chair in self.row.seats)

    def involves(self, person: int) -> bool:
        return person in self.present or person in self.row.members

    def seats_of(self, person: int) -> tuple[int, ...]:
        """The seats that the person holds in the current or last match, also those that have resigned."""
        return tuple(seat for seat, chair in enumerate(self.row.players) if chair.person == person)

    def own_seat(self, person: int) -> int:
        """The seat for which the person acts now."""
        position = self.position
        if not (held := [seat for seat in self.seats_of(person) if position.plays(seat)]):
            raise IllegalMove("not_seated")
        return next((seat for seat in held if seat in position.on_turn), held[0])

    def check_host(self, person: Somebody) -> None:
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

        await self.store.write(write)
        gone, self.row = self.row.members - row.members, row
        self.take_off_lists(gone)

    def take_off_lists(self, people: Iterable[int]) -> None:
        for person in people:
            self._people.channel(person).publish(OwnTableFrame(encode(OwnTableChanged(self.id))))

    # What people are shown.

    def info(self, viewer: Somebody | None = None) -> TableInfo:
        row, phase, position = self.row, self.phase, self.driver.runner.position if self.driver else None
        gone, want = (position.ledger.gone, position.game.wants()) if position else ((), None)
        info = replace(
            overview.public_info(row, phase, self.present, gone, self.winners(), self.roles_on_offer),
            rated=row.rated and (phase != "over" or self.all_moved),
            aborted=self.aborted,
            past_match=row.match if phase == "over" and not self.aborted else None,
            assists=self.assists,
            daily=bool(want and want.daily),
            undo_by=self.undo_agreed[0] if self.undo_agreed else None,
            undo_agreed=tuple(self.undo_agreed),
        )
        return self._for_viewer(info, viewer) if viewer else info

    def _for_viewer(self, info: TableInfo, viewer: Somebody) -> TableInfo:
        return overview.for_person(info, self.row, viewer.id, presiding=self.is_presiding(viewer))

    def info_for_list(self, person: int) -> TableInfo:
        runner = self.driver.runner if self.driver else None
        turns = overview.Turns(runner.position.on_turn, runner.clock) if runner else self.stored_turns
        return overview.for_own_list(self.info(), self.row, person, turns, self._matches.now())

    def winners(self) -> list[Chair]:
        """Of the last match. A draw is nobody's win, and neither is that of a seat that was left empty."""
        ranks = self.outcome.ranks if self.outcome and not self.aborted else ()
        if len(ranks) != 1 and len(set(ranks)) < 2:
            return []
        ranked = zip(self.row.players, ranks, strict=False)
        return [chair for chair, rank in ranked if rank == 1 and (chair.bot or not chair.vacant)]

    def publish(self, line: ChatFrame) -> None:
        for person in self.present.values():
            person.publish(line)

    def notify(self, key: str, /, **args: Any) -> None:
        self.publish(table_notice(self.id, key, **args))

    def announce(self) -> None:
        if self.closed:
            return
        self._told_offers = self.row.draw_offers
        if self.present:
            info = self.info()
            for_spectators = encode(TableChanged(info))
            for person in self.present.values():
                own = self._stands_out(person) and encode(TableChanged(self._for_viewer(info, person)))
                self.present.send(person.id, own or for_spectators)
        self._renew_own_lists()
        if self.on_announce:
            self.on_announce()

    def _renew_own_lists(self) -> None:
        """Nothing is made for somebody whose only connection looks at this table, which is the usual case."""
        for member in () if self.row.in_room else self.row.members:
            if member not in self.present or self._whereabouts.connections(member) > 1:
                frame = encode(OwnTableChanged(self.id, self.info_for_list(member)))
                self._people.channel(member).publish(OwnTableFrame(frame, unless_at=self.id))

    def _stands_out(self, person: Somebody) -> bool:
        named = self.is_host(person.id) or self.is_seated(person.id) or self.seats_of(person.id)
        return bool(named) or person.role == "operator"

    def announce_visit(self, person: Somebody) -> None:
        if self.muted:
            return
        if len(self.present) <= SMALL_AUDIENCE or self._stands_out(person):
            self.announce()
            return
        if person.id in self.present:
            self.present.send(person.id, encode(TableChanged(self.info())))
        if not self._recount_due:
            self._recount_due = True
            self.owner.nursery.start_soon(self._recount)

    async def _recount(self) -> None:
        await trio.sleep(len(self.present) / TOLD_A_SECOND)
        self._recount_due = False
        self.announce()

    def arrive(self, visit: Visit) -> bool:
        if began := not self.closed and visit.begin(partial(self._depart, visit)):
            self.present.add(visit)
            self.announce_visit(visit.person)
            self._show_match(visit)
        return began

    def _depart(self, visit: Visit) -> None:
        if self.present.has(visit):
            self._remove(visit)
            self.announce_visit(visit.person)

    def _remove(self, visit: Visit) -> None:
        self.used_at = trio.current_time()
        self.present.remove(visit)
        if self.driver:
            self.driver.detach(visit)

    def send_off(self, *people: int) -> None:
        """None of their connections looks at this table any more."""
        visits = [visit for person in people for visit in self.present.visits_of(person)]
        for visit in visits:
            self._remove(visit)
            visit.end()
        if visits:
            self.announce_visit(visits[0].person)

    def _show_match(self, visit: Visit) -> None:
        if self.driver:
            self.driver.attach(visit, self.seats_of(visit.person.id))

    def show_match(self, person: int) -> None:
        for visit in self.present.visits_of(person):
            self._show_match(visit)

    # Matches.

    async def start(self, seats: Iterable[Chair]) -> None:
        """The next match, with the seats in this order as far as nobody has chosen a role."""
        self.check_not_playing()
        seats = arranged(self.roles_on_offer, tuple(seats), lambda chair: chair.choice)
        winners = self.winners()
        counted = tuple(replace(chair, wins=overview.wins(chair, winners), choice=None) for chair in seats)
        await self.begin(replace(self.row, seats=counted))

    async def begin(
        self, row: TableRow, also: Callable[[Transaction], None] | None = None, past: Past | None = None
    ) -> None:
        if self.closed:
            raise Refusal("unknown_table")
        # Prompts go on from the last match, so that a straggler from it is late in this one.
        first_prompt = max(self.driver.runner.position.ledger.prompts) + 1 if self.driver else 0
        await self._run(await self._matches.begin(self, row, first_prompt, also, past))
        if self.row.unranked:
            self.publish(chat_frame(Line("notice", t(f"unranked.{self.row.unranked}"), table=self.id)))

    async def resume(self) -> None:
        if self.row.match is not None:
            found = await self._matches.resume(self)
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
        self._told_turn = driver.runner.position.on_turn
        if self.row.strangers:
            driver.tell(AbortNoShows())
        if self.row.slow:
            driver.tell(DropAbsent())
        self.follow_row()
        for visit in self.present.visits():
            self._show_match(visit)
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
        if given is None or given.kind in DEPARTURES or self.outcome:
            self.announce()
            self._tell_end()
        elif self.row.draw_offers != self._told_offers:
            self.announce()
        elif transition and (self.row.slow or transition.position.on_turn != self._told_turn):
            self._renew_own_lists()
        self._told_turn = transition.position.on_turn if transition else ()
        if self.on_change:
            self.on_change(self, transition)

    def _tell_end(self) -> None:
        if self.aborted and len(self.row.players) > 1:
            self.notify("aborted")
        for chair in self.row.players:
            if chair.rating and (person := self.present.get(chair.person or 0)):
                person.publish(table_notice(self.id, "rated", before=chair.rating[0], after=chair.rating[1]))

    def _ends_asking(self, given: Input | None) -> bool:
        """Whoever plays on has said no. A bot has not, unless its move cannot be taken back."""
        if not (given and self.driver and self.undo_agreed[0] in self.driver.runner.may_undo):
            return True
        return given.kind != "note" and given.seat is not None and not self.row.players[given.seat].bot

    def close(self) -> None:
        self.closed, self.on_announce = True, None
        if self.driver:
            self.driver.close()
