"""What a player does at a table: moves, typed and half made ones too, keys, resigning, claims and draws."""

import math

import trio
from msgspec.structs import replace

from spieltisch.api.errors import IllegalMove, Refusal
from spieltisch.api.moves import Move
from spieltisch.api.text import t
from spieltisch.protocol import requests
from spieltisch.protocol.answers import ok_frame
from spieltisch.protocol.replies import Picked
from spieltisch.referee.inputs import Input
from spieltisch.referee.legality import resolve
from spieltisch.referee.masking import encode
from spieltisch.referee.position import Position
from spieltisch.server.accounts.channels import Somebody
from spieltisch.server.accounts.people import Link
from spieltisch.server.routing import answers, table_work
from spieltisch.server.tables.directory import Tables
from spieltisch.server.tables.looking import RETRY_SECONDS, Looking
from spieltisch.server.tables.owner import Interrupted
from spieltisch.server.tables.table import Table
from spieltisch.server.tables.visits import Visit
from spieltisch.store import StoreError

CLAIM_HOURS = 72
"""How long a match without a clock waits for a move before the others can claim it."""


class Playing:
    def __init__(self, tables: Tables, looking: Looking) -> None:
        self._tables = tables
        self._looking = looking

    async def play(self, link: Link, request: requests.Play, lag: int) -> bool:
        """The state that shows the move is its answer. It tells whether the game credits a lag.

        A move with an id counts once however often it comes. So one that may have been made is sent again
        until the table tells, and is never refused in doubt.
        """
        in_doubt = False
        while True:
            visit = self._looking.visit_of(link, request.table)
            try:
                if visit.returned is not None:
                    visit = await self._looking.wait_for_return(visit)
                credits_lag = await self._tables.call(request.table, self._play, visit, request, lag)
                if self._looking.visits.get(link) is not visit:
                    # It was taken to another table meanwhile, and so misses that state.
                    link.send(ok_frame(request.id))
                return credits_lag
            except Interrupted:
                visit.interrupt()
                if not (in_doubt := request.id is not None):
                    raise
            except StoreError:
                if not in_doubt:
                    raise
                await trio.sleep(RETRY_SECONDS)

    @table_work
    async def _play(self, table: Table, visit: Visit, request: requests.Play, lag: int) -> bool:
        if not table.present.has(visit):
            raise Interrupted
        driver = table.driver or table.running
        await driver.play(visit, request, lag)
        return bool(driver.runner.position.game.lag_credit)

    @answers(requests.Hold)
    async def hold(self, link: Link, request: requests.Hold) -> None:
        await self._tables.call(
            request.table, self._hold, self._looking.visit_of(link, request.table), request
        )

    @table_work
    async def _hold(self, table: Table, visit: Visit, request: requests.Hold) -> None:
        table.running.hold(visit, request)

    @answers(requests.Pick)
    async def pick(self, link: Link, request: requests.Pick) -> None:
        self._looking.visit_of(link, request.table)
        await self._tables.call(request.table, self._pick, link.person, request.tokens)

    @table_work
    async def _pick(self, table: Table, person: Somebody, tokens: Move) -> None:
        with table.running.guard():
            _show_pick(table, person, tokens)

    # The rest is for `Tables.run` and `Tables.ask`.

    @table_work
    async def type_move(self, table: Table, person: Somebody, typed: Move) -> None:
        """Tokens that only begin one wait for the next line, or are dropped if repeated."""
        position, seat = table.position, table.own_seat(person.id)
        if table.row.waiting:
            raise IllegalMove("paused")
        prompt = position.ledger.prompts[seat]
        at, begun = table.begun.pop(seat, (prompt, ()))
        begun = begun if at == prompt else ()

        def keep(tokens: Move) -> None:
            table.begun[seat] = prompt, tokens
            _show_pick(table, person, tokens)
            person.notify("picked" if tokens else "put_down", move=" ".join(tokens))

        if begun == typed:
            return keep(())
        if begun and _begins_a_move(position, seat, begun + typed):
            return keep(begun + typed)
        refusals = []
        for move in dict.fromkeys((begun + typed, typed)):
            try:
                return await table.running.submit(Input("move", seat, move))
            except IllegalMove as refusal:
                refusals.append(refusal)
        if _begins_a_move(position, seat, typed):
            return keep(typed)
        table.begun[seat] = prompt, begun
        raise refusals[0]

    @table_work
    def is_played_by(self, table: Table, person: int) -> bool:
        return table.phase == "playing" and bool(table.seats_of(person))

    @table_work
    def accepts(self, table: Table, person: int, typed: Move) -> bool:
        """Whether that is a move for the person now."""
        try:
            with table.running.guard():
                resolve(table.position, table.own_seat(person), typed)
        except IllegalMove:
            return False
        return True

    @table_work
    async def resign(self, table: Table, person: int) -> None:
        if table.row.arranged and table.row.on_leave == "bot":
            # It would cut the series short for the others.
            raise Refusal("no_resigning")
        await table.running.submit(Input("resign", table.own_seat(person)))

    @table_work
    async def claim(self, table: Table, person: int) -> None:
        """Whoever has kept a rated match without a clock waiting for days is out of time."""
        seat, row, driver = table.own_seat(person), table.row, table.running
        awaited = table.position.on_turn
        if not row.rated or row.arranged or row.seconds or row.bank or row.waiting or seat in awaited:
            raise Refusal("no_claim")
        waited = (table.match_time - driver.runner.transcript.played_at) / 3_600_000
        if waited < CLAIM_HOURS:
            raise Refusal("early_claim", t("error.early_claim", count=math.ceil(CLAIM_HOURS - waited)))
        for late in awaited:
            if table.phase == "playing" and late in table.position.on_turn:
                await driver.submit(Input("time_forfeit", late))

    @table_work
    async def offer_draw(self, table: Table, person: Somebody) -> None:
        """The match is drawn once all who still play have offered it. A move by anyone else declines."""
        seat, position = table.own_seat(person.id), table.position
        playing = set(filter(position.plays, range(position.seats)))
        if len(playing) < 2 or any(table.row.players[other].person is None for other in playing):
            raise Refusal("no_draw")
        offers = {*table.row.draw_offers, seat}
        if offers >= playing:
            await table.running.submit(Input("draw"))
        elif seat not in table.row.draw_offers:
            await table.save(replace(table.row, draw_offers=tuple(sorted(offers))))
            table.notify("draw_offered", nick=person.nick)
            table.announce()


def _begins_a_move(position: Position, seat: int, tokens: Move) -> bool:
    typed, count = [token.lower() for token in tokens], len(tokens)
    return any(
        len(move) > count and [token.lower() for token in move[:count]] == typed
        for move in position.offers(seat).plain
    )


def _show_pick(table: Table, person: Somebody, tokens: Move) -> None:
    """Tell the table what the seat on turn has picked up, in a game that shows this."""
    position, seat = table.position, table.own_seat(person.id)
    if position.game.open_picks and seat in position.on_turn and _begins_a_move(position, seat, tokens):
        for other in table.present:
            if other != person.id:
                table.present.send(other, encode(Picked(tuple(map(str.lower, tokens)))))
