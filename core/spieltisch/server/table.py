"""One table of the server: who is at it, what they are shown, and its matches one after another."""

import math
from collections.abc import Callable, Iterable
from itertools import islice

import trio
from msgspec.structs import replace
from sqlite_utils import Database

from spieltisch.api.errors import IllegalMove, Refusal
from spieltisch.api.moves import Move
from spieltisch.api.outcome import Outcome
from spieltisch.protocol.replies import Phase, SeatInfo, TableChanged, TableInfo
from spieltisch.referee.masking import encode
from spieltisch.referee.referee import Transition
from spieltisch.server import sittings
from spieltisch.server.hosting.audience import Onlooker
from spieltisch.server.hosting.host import Host
from spieltisch.server.hosting.ticking import host_for
from spieltisch.server.people import Link, Person
from spieltisch.server.sittings import House, Sitting
from spieltisch.store import tables
from spieltisch.store.tables import Chair, Plan

NAMED_SPECTATORS = 20
SMALL_AUDIENCE = 40
TOLD_A_SECOND = 100
"""A larger audience learns later who has come and gone, or that would cost the square of its size."""

_Winners = list[tuple[int | None, str]]


def _wins(chair: Chair, winners: _Winners) -> int:
    return chair.wins + ((chair.person, chair.nick) in winners)


class Table:
    """Whoever changes the plan holds `lock`."""

    def __init__(self, plan: Plan, house: House) -> None:
        self.plan = plan
        self.house = house
        self.lock = trio.Lock()
        self.present: dict[int, Person] = {}
        self.invited: dict[int, Person] = {}
        self.draw_offers: set[int] = set()
        self.begun: dict[int, tuple[int, Move]] = {}
        """By seat: a prompt, and the tokens that were typed for it so far."""
        self.used_at = trio.current_time()
        self.host: Host | None = None
        self.dissolved = False
        self._ended: Outcome | None = None
        self._recount_due = False

    @property
    def id(self) -> str:
        return self.plan.id

    @property
    def outcome(self) -> Outcome | None:
        return self.host.position.outcome if self.host else self._ended

    @property
    def phase(self) -> Phase:
        if self.plan.match is None:
            return "open"
        if self.outcome:
            return "over"
        return "set_aside" if self.host is None else "stopped" if self.host.stopped else "playing"

    @property
    def running(self) -> Host:
        if self.host is None or self.phase != "playing":
            raise IllegalMove("not_started" if self.phase == "open" else self.phase)
        return self.host

    @property
    def most_seats(self) -> int:
        return self.house.registry.find_game(self.plan.game)[0].seats[1]

    def seats_of(self, person: int) -> tuple[int, ...]:
        """The seats that the person holds in the current or last match, also those that have resigned."""
        return tuple(seat for seat, chair in enumerate(self.plan.players) if chair.person == person)

    def is_seated(self, person: int) -> bool:
        return any(chair.person == person for chair in self.plan.seats)

    def check_host(self, person: Person) -> None:
        if self.plan.host.person != person.id:
            raise Refusal("not_host")

    def check_not_playing(self) -> None:
        if self.phase == "playing":
            raise Refusal("under_way")
        if self.phase == "set_aside":
            raise Refusal("set_aside")

    def check_room(self, invitee: int | None = None) -> None:
        """That there is a seat, beside those which are kept for the invited."""
        self.check_not_playing()
        if len(self.plan.seats) + len(self.invited.keys() - {invitee}) >= self.most_seats:
            raise Refusal("table_full")

    async def save(self, plan: Plan, also: Callable[[Database], None] = lambda db: None) -> None:
        if self.dissolved:
            raise Refusal("unknown_table")

        def write(db: Database) -> None:
            tables.save(db, plan)
            also(db)

        await self.house.store.write(write)
        self.plan = plan

    # What people are shown.

    def info(self, viewer: Person | None = None) -> TableInfo:
        plan, phase = self.plan, self.phase
        gone = self.host.position.ledger.gone if self.host else ()
        winners = self._winners()
        players = tuple(
            self._seat_info(chair, winners, seat in gone) for seat, chair in enumerate(plan.players)
        )
        seats = (
            players if phase == "playing" else tuple(self._seat_info(chair, winners) for chair in plan.seats)
        )
        seated = {chair.person for chair in plan.seats if chair.person in self.present}
        spectators = (person.nick for person in self.present.values() if person.id not in seated)
        info = TableInfo(
            id=plan.id,
            game=plan.game,
            options=plan.options,
            phase=phase,
            host=plan.host.nick,
            seats=seats,
            players=players,
            watchers=len(self.present) - len(seated),
            spectators=tuple(islice(spectators, NAMED_SPECTATORS)),
            matches=plan.matches,
            access=plan.access,
            on_leave=plan.on_leave,
            seconds=plan.seconds,
            paused=phase == "playing" and self.host is not None and self.host.paused,
            rated=plan.rated,
            invited=tuple(person.nick for person in self.invited.values()),
            draw_offers=tuple(sorted(self.draw_offers)),
        )
        return self._for_viewer(info, viewer) if viewer else info

    def _for_viewer(self, info: TableInfo, viewer: Person) -> TableInfo:
        chairs = self.plan.players if info.phase == "playing" else self.plan.seats
        seat = next((seat for seat, chair in enumerate(chairs) if chair.person == viewer.id), None)
        return replace(info, seat=seat, hosting=self.plan.host.person == viewer.id)

    def _seat_info(self, chair: Chair, winners: _Winners, gone: bool = False) -> SeatInfo:
        online = chair.bot is not None or chair.person in self.present
        return SeatInfo(chair.nick, chair.bot, online, gone, chair.vacant, _wins(chair, winners))

    def _winners(self) -> _Winners:
        """Of the last match. A draw is nobody's win."""
        ranks = self.outcome.ranks if self.outcome else ()
        if len(ranks) != 1 and len(set(ranks)) < 2:
            return []
        ranked = zip(self.plan.players, ranks, strict=False)
        return [(player.person, player.nick) for player, rank in ranked if rank == 1]

    def announce(self) -> None:
        info, named = self.info(), self._named()
        for_spectators = encode(TableChanged(info))
        for person in self.present.values():
            if person.id in named:
                person.send(TableChanged(self._for_viewer(info, person)))
            else:
                person.send_frame(for_spectators)

    def _named(self) -> set[int | None]:
        return {chair.person for chair in (self.plan.host, *self.plan.seats, *self.plan.players)}

    def _announce_visit(self, person: Person) -> None:
        if len(self.present) <= SMALL_AUDIENCE or person.id in self._named():
            self.announce()
            return
        if person.id in self.present:
            person.send(TableChanged(self.info()))
        if not self._recount_due:
            self._recount_due = True
            self.house.surroundings.nursery.start_soon(self._recount)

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
        for link in links:
            self._hide_match(link)
        if not person.links or person.table_id != self.id:
            self.present.pop(person.id, None)
            self.used_at = trio.current_time()
            self._announce_visit(person)

    def _show_match(self, person: Person, links: Iterable[Link]) -> None:
        for link in links:
            self._hide_match(link)
            if self.host:
                link.onlooker = Onlooker(link.show, link.wants, self.seats_of(person.id))
                self.host.attach(link.onlooker)

    def _hide_match(self, link: Link) -> None:
        if self.host and link.onlooker:
            self.host.detach(link.onlooker)
        link.onlooker = None

    # Matches.

    async def start(self) -> None:
        self.check_not_playing()
        if self.dissolved:
            raise Refusal("unknown_table")
        winners = self._winners()
        seats = tuple(replace(chair, wins=_wins(chair, winners)) for chair in self.plan.seats)
        # Prompts go on from the last match, so that a straggler from it is late in this one.
        first_prompt = max(self.host.position.ledger.prompts) + 1 if self.host else 0
        self.plan, sitting = await sittings.begin(self.house, replace(self.plan, seats=seats), first_prompt)
        self._run(sitting)

    async def resume(self, now: int = 0) -> None:
        found = None if self.plan.match is None else await sittings.resume(self.house, self.plan.match)
        if isinstance(found, Sitting):
            self._run(found, now)
        else:
            self._ended = found

    def _run(self, sitting: Sitting, now: int = 0) -> None:
        self.close()
        self.draw_offers.clear()
        self.host = host_for(sitting.position.game)(
            *sitting,
            self.house.surroundings,
            bots=self._bots(),
            move_seconds=self.plan.seconds,
            paused=self._waiting(),
            now=now,
            on_change=self._changed,
        )
        self.announce()
        for person in self.present.values():
            self._show_match(person, person.links)

    def _bots(self) -> dict[int, str]:
        return {
            seat: chair.bot
            for seat, chair in enumerate(self.plan.players)
            if chair.bot and chair.person is None
        }

    def _waiting(self) -> bool:
        return self.plan.paused or any(chair.vacant and not chair.bot for chair in self.plan.players)

    def follow_plan(self) -> None:
        """Let the match know who holds its seats now, and whether it is paused."""
        if self.host:
            self.host.seat_bots(self._bots())
            if self.host.paused != self._waiting():
                self.host.pause(self._waiting())
        self.announce()

    def _changed(self, transition: Transition | None) -> None:
        given = transition.input if transition else None
        declined = given is not None and given.kind == "move" and given.seat not in self.draw_offers
        news = given is None or given.kind in ("leave", "resign") or (declined and bool(self.draw_offers))
        if news or self.outcome:
            self.draw_offers.clear()
            self.announce()

    def hosting(self, link: Link) -> tuple[Host, Onlooker]:
        """The match, and that connection's place at it."""
        if self.host is None or link.onlooker is None:
            raise IllegalMove("not_started" if self.phase == "open" else self.phase)
        return self.host, link.onlooker

    def hold(self, link: Link, keys: Move, lease_ms: int) -> None:
        host = self.running
        if link.onlooker:
            host.hold(link.onlooker, keys, lease_ms / 1000 or math.inf)

    def close(self) -> None:
        if self.host:
            self.host.close()
