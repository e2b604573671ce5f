"""Changes to a table's plan: seats, bots, hosting and its rules."""

import logging
from collections.abc import Callable
from itertools import count

from msgspec.structs import replace
from sqlite_utils import Database

from spieltisch.api.errors import IllegalMove, Refusal
from spieltisch.api.text import t
from spieltisch.kits.tuples import put
from spieltisch.protocol.requests import Configure
from spieltisch.referee.inputs import Input, Kind
from spieltisch.server.catalogue import OWN_SEAT
from spieltisch.server.people import Person, notify
from spieltisch.server.table import Table
from spieltisch.store import people, results
from spieltisch.store.tables import Chair, Plan

log = logging.getLogger(__name__)

BOT_NAMES = ("Robin", "Kim", "Toni", "Alex", "Charlie", "Luca", "Mika", "Sam", "Noa", "Jo", "Eli", "Kai")


async def enter(table: Table, person: Person, *, sit: bool) -> None:
    async with table.lock:
        plan = table.plan
        if sit and not table.is_seated(person.id):
            table.check_room(person.id)
            plan = replace(plan, seats=(*plan.seats, Chair(person.nick, person.id)))
        await table.save(plan, lambda db: people.place(db, [person.id], plan.id))
        person.table_id = plan.id
        table.arrive(person, person.links)


async def give_up_seats(table: Table, person: int, *, kicked: bool = False) -> bool:
    """Take a person off the table, and tell whether that is the end of the table."""
    async with table.lock:
        hosting = table.plan.host.person == person and not table.plan.organised
        match, held = table.plan.match, table.seats_of(person)
        was_playing = table.phase == "playing"
        if was_playing and held and match is not None:
            if kicked:
                # Or a host could win a rating by removing the opponent.
                await table.save(replace(table.plan, rated=False), lambda db: results.unrate(db, match))
            for seat in held:
                await _vacate(table, match, seat, "abort" if hosting else "leave")
        elif was_playing and hosting:
            await _submit(table, Input("abort"))
        plan = table.plan
        seats = tuple(chair for chair in plan.seats if chair.person != person)
        players = tuple(
            replace(chair, person=None, former=person) if chair.person == person else chair
            for chair in plan.players
        )
        barred = (*plan.barred, person) if kicked else plan.barred
        await table.save(
            replace(plan, seats=seats, players=players, barred=barred),
            lambda db: people.place(db, [person], None),
        )
        if table.plan != plan or held:
            table.follow_plan()
        return hosting or (
            was_playing and table.phase == "over" and bool(held) and not plan.organised and _broken_off(table)
        )


def _broken_off(table: Table) -> bool:
    return table.host is not None and table.host.position.game.outcome(table.host.position.state) is None


async def _vacate(table: Table, match: int, seat: int, kind: Kind) -> None:
    plan = table.plan
    if table.phase != "playing" or not table.running.position.plays(seat):
        return
    levels = table.house.catalogue.bots(type(table.running.position.game))
    if kind == "abort" or plan.on_leave == "forfeit" or not levels:
        await _submit(table, Input(kind, seat))
        return
    leaver = plan.players[seat]
    level = ("normal" if "normal" in levels else "random") if plan.on_leave == "bot" else None
    held = Chair(leaver.nick, vacant=True, former=leaver.person)
    stand_in = Chair(_bot_name(plan), bot=level, vacant=True) if level else held

    def record(db: Database) -> None:
        results.vacate(db, match, seat, len(plan.players))
        if level:
            results.seat(db, match, seat, stand_in)

    await table.save(replace(plan, players=put(plan.players, seat, stand_in), rated=False), record)
    notify(table.present.values(), "taken_over" if level else "held", nick=leaver.nick, bot=stand_in.nick)


async def _submit(table: Table, given: Input) -> None:
    try:
        await table.running.submit(given)
    except Refusal as refusal:
        # The match may have ended or failed in the meantime, and nobody is kept at a table.
        log.debug("a departure changed nothing: %s", refusal)


def vacant_seat(table: Table) -> int:
    seat = next((seat for seat, chair in enumerate(table.plan.players) if chair.vacant), None)
    if seat is None or table.phase != "playing":
        raise Refusal("no_vacancy")
    return seat


async def take_over(table: Table, person: Person) -> None:
    """Give a seat that was left in mid-match to this person."""
    async with table.lock:
        plan, seat, chair = table.plan, vacant_seat(table), Chair(person.nick, person.id)
        match = plan.match
        assert match is not None

        def record(db: Database) -> None:
            results.vacate(db, match, seat, len(plan.players))
            results.seat(db, match, seat, chair)
            people.place(db, [person.id], plan.id)

        await table.save(
            replace(plan, players=put(plan.players, seat, chair), seats=(*plan.seats, chair)), record
        )
        person.table_id = plan.id
        table.follow_plan()
        table.arrive(person, person.links)


async def rename(table: Table, person: int, nick: str) -> None:
    def renamed(chair: Chair) -> Chair:
        return replace(chair, nick=nick) if chair.person == person and not chair.bot else chair

    async with table.lock:
        plan = table.plan
        seats, players = tuple(map(renamed, plan.seats)), tuple(map(renamed, plan.players))
        plan = replace(plan, seats=seats, players=players, host=renamed(plan.host))
        if plan != table.plan:
            await table.save(plan)
            table.announce()


async def _as_host(table: Table, host: Person, change: Callable[[Plan], Plan]) -> None:
    async with table.lock:
        table.check_host(host)
        await table.save(change(table.plan))
        table.follow_plan()


def _bot_name(plan: Plan) -> str:
    taken = {chair.nick for chair in (*plan.seats, *plan.players)}
    names = (f"{name}{number if number > 1 else ''}" for number in count(1) for name in BOT_NAMES)
    return next(name for name in names if name not in taken)


async def add_bot(table: Table, host: Person, level: str) -> None:
    def change(plan: Plan) -> Plan:
        table.check_room()
        if level not in table.house.catalogue.bots(table.house.registry.find_game(plan.game)[0]):
            raise Refusal("unknown_bot", t("error.unknown_bot", name=level))
        return replace(
            plan, seats=(*plan.seats, Chair(_bot_name(plan), host.id if level == OWN_SEAT else None, level))
        )

    await _as_host(table, host, change)


async def remove_bot(table: Table, host: Person, seat: int) -> None:
    def change(plan: Plan) -> Plan:
        table.check_not_playing()
        if not (0 <= seat < len(plan.seats) and plan.seats[seat].bot):
            raise Refusal("no_bot")
        return replace(plan, seats=plan.seats[:seat] + plan.seats[seat + 1 :])

    await _as_host(table, host, change)


async def configure(table: Table, host: Person, wish: Configure) -> None:
    def change(plan: Plan) -> Plan:
        if wish.seconds is not None or wish.on_leave:
            table.check_not_playing()
        seconds = plan.seconds if wish.seconds is None else wish.seconds
        return replace(
            plan, seconds=seconds, on_leave=wish.on_leave or plan.on_leave, access=wish.access or plan.access
        )

    await _as_host(table, host, change)


async def hand_over(table: Table, host: Person, heir: Person) -> None:
    def change(plan: Plan) -> Plan:
        if heir.table_id != plan.id:
            raise Refusal("not_here", t("error.not_here", nick=heir.nick))
        return replace(plan, host=Chair(heir.nick, heir.id), organised=False)

    await _as_host(table, host, change)
    notify(table.present.values(), "hosts", nick=heir.nick)


async def pause(table: Table, host: Person, paused: bool) -> None:
    def change(plan: Plan) -> Plan:
        game = table.running.position.game
        # A player could otherwise think with a stopped clock, or put off a defeat for ever.
        if paused and table.seats_of(host.id) and (plan.rated or game.seat_count == 1):
            raise Refusal("no_pause")
        return replace(plan, paused=paused)

    await _as_host(table, host, change)
    notify(table.present.values(), "paused" if paused else "resumed", nick=host.nick)


def own_seat(table: Table, person: Person) -> int:
    position = table.running.position
    held = [seat for seat in table.seats_of(person.id) if position.plays(seat)]
    if not held:
        raise IllegalMove("not_seated")
    return next((seat for seat in held if seat in position.on_turn), held[0])


async def offer_draw(table: Table, person: Person) -> None:
    """The match is drawn once all who still play have offered it. A move by anyone else declines."""
    seat, position = own_seat(table, person), table.running.position
    playing = {other for other in range(position.seats) if position.plays(other)}
    if len(playing) < 2 or any(table.plan.players[other].person is None for other in playing):
        raise Refusal("no_draw")
    if table.draw_offers | {seat} >= playing:
        await table.running.submit(Input("draw"))
    elif seat not in table.draw_offers:
        table.draw_offers.add(seat)
        notify(table.present.values(), "draw_offered", nick=person.nick)
        table.announce()
