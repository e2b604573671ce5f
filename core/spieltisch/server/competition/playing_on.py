"""Playing on against bots from a position of a finished match.

The new match begins with the old one's inputs up to there, so its record replays like any other. It has a key
of its own for the chance to come, and with bots at the table it counts for nothing.
"""

import trio
from msgspec.structs import replace

from spieltisch.api.errors import Refusal, SpieltischError
from spieltisch.api.game import AnyGame
from spieltisch.api.text import t
from spieltisch.bots import bot_name, levels_for
from spieltisch.bus import Bus
from spieltisch.protocol import requests
from spieltisch.protocol.reviews import PlayOn
from spieltisch.referee.record import Record, replay
from spieltisch.referee.storage import StoredInput, entry_of, pack
from spieltisch.registry import Registry
from spieltisch.server.accounts.people import Link
from spieltisch.server.allowance import Allowance
from spieltisch.server.competition.history import History
from spieltisch.server.routing import answers
from spieltisch.server.tables.attendance import Attendance, new_row
from spieltisch.server.tables.bots import BotPool
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.matches import Past
from spieltisch.store.tables import Chair
from spieltisch.table.transcript import Transcript


class PlayingOn:
    def __init__(
        self,
        bus: Bus,
        registry: Registry,
        history: History,
        bots: BotPool,
        tables: Tables,
        attendance: Attendance,
    ) -> None:
        self.allowance = Allowance(bus, "playing on", 10, 30)
        """Each time, a match is copied."""
        self._registry = registry
        self._history = history
        self._bots = bots
        self._tables = tables
        self._attendance = attendance

    @answers(PlayOn)
    async def play_on(self, link: Link, wish: PlayOn) -> str:
        person = link.person
        match, record = await self._history.load(person.id, wish.match)
        game = self._registry.find_game(match.game)[0]
        levels, level = levels_for(game, self._registry.bots), wish.level or self._bots.usual_level(game)
        if len(match.players) < 2 or not levels:
            raise Refusal("no_opponents")
        if level not in levels:
            raise Refusal("unknown_bot", t("error.unknown_bot", name=level))
        if not self.allowance.take(person.id):
            raise Refusal("too_fast")
        past = await _past(game, record, wish.inputs)
        if past is None or not past.position.plays(match.seat):
            raise Refusal("no_position")

        host, seats = Chair(person.nick, person.id), list[Chair]()
        for seat in range(past.position.seats):
            nick = bot_name(chair.nick for chair in (host, *seats))
            seats.append(host if seat == match.seat else Chair(nick, bot=level))
        row = replace(new_row(game, past.position.game.options, host), seats=tuple(seats), access="link")
        async with person.moving:
            await self._attendance.check_room(person)
            table = await self._tables.create(row, link.address)
            await table.owner.run(table.begin, row, None, past)
        await self._attendance.sit(link, requests.Sit(table.id))
        return table.id


async def _past(game: type[AnyGame], record: Record, inputs: int) -> Past | None:
    """The match after so many inputs, if it had them. Everybody else gets their turn after each."""
    entries, transcript = list[bytes](), Transcript()
    try:
        for transition in replay(game, record):
            await trio.lowlevel.checkpoint()
            count = transition.position.ledger.inputs
            # A replay begins at the last migration. What came before that is kept without its log.
            entries += (pack(StoredInput(given)) for given in record.inputs[len(entries) : count - 1])
            entries.append(pack(entry_of(transition)))
            transcript.add(transition.input, None, transition.logged, transition.events)
            if count == inputs:
                return Past(replace(record.header, players=()), transition.position, entries, transcript)
    except SpieltischError as error:
        raise Refusal("no_replay", message=str(error)) from error
    return None
