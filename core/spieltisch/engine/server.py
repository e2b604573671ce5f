"""Answers one page in the server's protocol. Only the table that it looks at is in memory and runs."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import asdict

from spieltisch.api.errors import Refusal
from spieltisch.engine import playing
from spieltisch.engine.driver import Job
from spieltisch.engine.messages import decode_request
from spieltisch.engine.storage import (
    DevicePlayer,
    DeviceRow,
    StoredTable,
    TakenOver,
    delete_idle_tables,
    delete_table,
    read_progress,
)
from spieltisch.engine.table import DeviceTable
from spieltisch.engine.worker import Worker
from spieltisch.protocol import requests
from spieltisch.protocol.answers import error_frame, ok_frame
from spieltisch.protocol.codec import id_of_unread
from spieltisch.protocol.nicks import clean_nick
from spieltisch.protocol.replies import TableChanged
from spieltisch.protocol.requests import Request, RequestId
from spieltisch.referee.masking import encode
from spieltisch.table.clock import TimeControl
from spieltisch.table.levels import locked_levels

log = logging.getLogger(__name__)


def start(worker: Worker) -> Callable[[bytes], None]:
    return DeviceServer(worker).receive


class DeviceServer:
    """The page answers by itself what needs no rules: hello, the catalogue, and the list of tables."""

    def __init__(self, worker: Worker) -> None:
        self.table: DeviceTable | None = None
        self._worker = worker
        self._nick = "player"
        self._hidden = False
        self._turn = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    def receive(self, frame: bytes) -> None:
        self._enqueue(partial(self._answer, frame), id_of_unread(frame))

    def _enqueue(self, job: Job, request: RequestId = None) -> None:
        task = asyncio.ensure_future(self._run(job, request))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _run(self, job: Job, request: RequestId) -> None:
        async with self._turn:
            try:
                await job()
            except Refusal as refusal:
                self._refuse(refusal, request)
            except Exception:
                log.exception("a request has failed")
                self._refuse(Refusal("internal"), request)
            if self.table:
                self.table.announce()

    def _refuse(self, refusal: Refusal, request: RequestId) -> None:
        # The page words the reason itself, and English plurals would need Babel.
        self._worker.send(error_frame(refusal, request, lambda game: {}))
        if isinstance(refusal, TakenOver):
            self._drop_table()

    async def _answer(self, frame: bytes) -> None:
        request = decode_request(frame)
        result = await self._result(request)
        if not isinstance(request, requests.Play):
            if self.table:
                self.table.announce()
            self._worker.send(ok_frame(request.id, result))

    async def _result(self, request: Request) -> object:
        match request:
            case requests.Rename(nick):
                if self.table:
                    await playing.rename(self.table, self._nick, clean_nick(nick))
                self._nick = clean_nick(nick)
            case requests.Visibility(hidden):
                self._hidden = hidden
                if self.table:
                    await self.table.hide(hidden)
            case requests.Open():
                return await self._open(request)
            case requests.LockedLevels(name, chosen):
                game, options = self._worker.registry.choose(name, chosen)
                return locked_levels(game, options, (await read_progress(self._worker, game.id)).boards)
            case requests.Sit(table) | requests.Watch(table):
                await self._look_at(table)
            case requests.LookAway():
                await self._close_table()
                self._drop_table()
            case requests.Leave(table):
                await self._leave(table)
            case requests.Say("/end") if self.table:
                await self._leave(self.table.row.id)
            case _ if self.table and getattr(request, "table", None) in (None, self.table.row.id):
                return await playing.answer(self.table, self._worker.registry, request)
            case _:
                raise Refusal("no_table") if hasattr(request, "table") else playing.needs_server()
        return None

    async def _open(self, wish: requests.Open) -> str:
        await self._worker.load_game(wish.game)
        game, options = self._worker.registry.choose(wish.game, wish.options)
        control = TimeControl.wished(game, wish.seconds, wish.bank, wish.increment)
        # Ids sort by age, and so does the page's list.
        table_id = f"{int(time.time()):x}{secrets.token_hex(2)}"
        row = DeviceRow(
            table_id, game.id, asdict(options), control, (DevicePlayer(self._nick),), lots=wish.lots
        )
        await self._close_table()
        await delete_idle_tables(self._worker)
        table = await self._show(row, await StoredTable.create(self._worker, row))
        await table.save(row)
        return row.id

    async def _look_at(self, table_id: str) -> None:
        if self.table and self.table.row.id == table_id:
            return
        stored = StoredTable(self._worker, table_id)
        row = await stored.take_over()
        await self._worker.load_game(row.game)
        self._worker.registry.find_game(row.game)
        await self._close_table()
        await (await self._show(row, stored)).resume()

    async def _show(self, row: DeviceRow, stored: StoredTable) -> DeviceTable:
        self.table = DeviceTable(row, stored, self._worker, self._enqueue)
        await self.table.hide(self._hidden)
        return self.table

    async def _leave(self, table_id: str) -> None:
        await delete_table(self._worker, table_id)
        if self.table and self.table.row.id == table_id:
            self._drop_table()

    async def _close_table(self) -> None:
        table, self.table = self.table, None
        # Each move was stored before it was shown. At worst, some seconds or ticks are given back.
        with suppress(Refusal):
            if table:
                await table.close()

    def _drop_table(self) -> None:
        if self.table and self.table.driver:
            self.table.driver.close()
        self.table = None
        self._worker.send(encode(TableChanged()))
