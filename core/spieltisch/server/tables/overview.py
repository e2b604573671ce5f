"""What people are told of a table: its `TableInfo`, for anybody, for one person, and for their own list."""

from collections.abc import Mapping
from itertools import islice, repeat
from typing import NamedTuple

from msgspec.structs import replace

from spieltisch.api.roles import SeatRole
from spieltisch.api.text import t
from spieltisch.protocol.replies import PackInfo, Phase, RatingChange, SeatInfo, TableInfo
from spieltisch.server.accounts.channels import Somebody
from spieltisch.store.tables import Chair, TableRow
from spieltisch.table.clock import Clock
from spieltisch.table.lineup import granted

NAMED_SPECTATORS = 20


class Turns(NamedTuple):
    on_turn: tuple[int, ...]
    clock: Clock


def public_info(
    row: TableRow,
    phase: Phase,
    present: Mapping[int, Somebody],
    gone: tuple[int, ...],
    winners: list[Chair],
    roles: tuple[SeatRole, ...],
) -> TableInfo:
    """All that the row tells. `gone` are the seats that are out of the match, and `roles` can be chosen."""

    def seat_info(chair: Chair, role: SeatRole | None, is_gone: bool = False) -> SeatInfo:
        online = chair.bot is not None or chair.person in present
        return SeatInfo(chair.nick, chair.bot, online, is_gone, chair.vacant, wins(chair, winners), role)

    held = dict(enumerate(row.roles))
    players = tuple(seat_info(chair, held.get(seat), seat in gone) for seat, chair in enumerate(row.players))
    choices = granted(roles, [chair.choice for chair in row.seats]) if roles else repeat(None)
    seated = {chair.person for chair in row.seats if chair.person in present}
    spectators = (person.nick for person in present.values() if person.id not in seated)
    return TableInfo(
        id=row.id,
        game=row.game,
        options=row.options,
        phase=phase,
        host=row.host.nick,
        seats=players if phase == "playing" else tuple(map(seat_info, row.seats, choices)),
        players=players,
        watchers=len(present) - len(seated),
        spectators=tuple(islice(spectators, NAMED_SPECTATORS)),
        matches=row.matches,
        access=row.access,
        on_leave=row.on_leave,
        seconds=row.seconds,
        bank=row.bank,
        increment=row.increment,
        paused=phase == "playing" and row.waiting,
        unranked=t(f"unranked.{row.unranked}") if row.unranked else None,
        invited=tuple(chair.nick for chair in row.invited),
        draw_offers=row.draw_offers,
        slow=row.slow,
        unsuited=row.slow and row.races,
        organised=row.organised,
        lots=row.lots,
        start_when_full=row.start_when_full,
        rematch=tuple(place for place, chair in enumerate(row.seats) if chair.person in row.rematch),
        tournament=row.tournament.id if row.tournament else None,
        number=row.tournament.number if row.tournament else None,
        pack=PackInfo(row.pack.name, row.pack.number, row.pack.size, row.pack.solved) if row.pack else None,
        roles=roles,
    )


def for_person(info: TableInfo, row: TableRow, person: int, *, presiding: bool = False) -> TableInfo:
    chairs = row.players if info.phase == "playing" else row.seats
    seat = next((seat for seat, chair in enumerate(chairs) if chair.person == person), None)
    rating = next((chair.rating for chair in row.players if chair.person == person), None)
    change = RatingChange(*rating) if rating else None
    return replace(
        info,
        seat=seat,
        hosting=row.host.person == person,
        presiding=presiding,
        rating=change,
        team_chat=info.phase == "playing" and bool(row.team_chat(person)),
    )


def for_own_list(info: TableInfo, row: TableRow, person: int, turns: Turns | None, now: int) -> TableInfo:
    info, my_turn, ms_left = for_person(info, row, person), False, None
    if turns and info.phase == "playing":
        own = {seat for seat in turns.on_turn if row.players[seat].person == person}
        deadlines = [turn.deadline for turn in turns.clock.turns if turn.seat in own or not own]
        my_turn = bool(own) and not info.paused
        ms_left = max(0, min(deadlines) - turns.clock.time(now)) if deadlines else None
    company = any(chair.person not in (None, person) for chair in row.seats)
    unseen = person in row.unseen
    # A puzzle or a bot is in no hurry, unless a clock runs.
    awaited = my_turn and (company or ms_left is not None)
    asked = bool(row.rematch) and person not in row.rematch
    to_start = info.phase == "open" and info.hosting and company and not (row.invited or row.start_when_full)
    waits = unseen or awaited or asked or to_start
    return replace(info, waits=waits, my_turn=my_turn, ms_left=ms_left, unseen_end=unseen)


def urgency(info: TableInfo) -> tuple[bool, bool, float]:
    """The order of one's own tables."""
    return not info.waits, not info.my_turn, float("inf") if info.ms_left is None else info.ms_left


def wins(chair: Chair, winners: list[Chair]) -> int:
    return chair.wins + any((one.person, one.nick) == (chair.person, chair.nick) for one in winners)
