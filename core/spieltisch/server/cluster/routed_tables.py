"""Work at a table is done by the server that has its lease, which may be another."""

import math
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar, TypeVarTuple, cast

import msgspec
import trio
from msgspec import Raw

from spieltisch.api.errors import Refusal
from spieltisch.server.cluster.leased_tables import LeasedTables, lease_of
from spieltisch.server.cluster.messages import Manner
from spieltisch.server.cluster.procedures import Procedure
from spieltisch.server.cluster.remote import NotHere
from spieltisch.server.tables.owner import PATIENCE_SECONDS, Interrupted, Unreachable
from spieltisch.server.tables.table import Table
from spieltisch.store import StoreError

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

LOOK_AGAIN_SECONDS = 2.0

_decode_answers = msgspec.msgpack.Decoder(dict[str, Raw]).decode


class RoutedTables(LeasedTables):
    procedures: dict[Callable[..., Any], Procedure]

    async def call(
        self, table_id: str, work: Callable[[Table, *Arguments], Awaitable[T]], *arguments: *Arguments
    ) -> T:
        return cast(T, await self._route("call", table_id, self.procedures[work], arguments))

    async def run(
        self, table_id: str, job: Callable[[Table, *Arguments], Awaitable[T]], *arguments: *Arguments
    ) -> T:
        return cast(T, await self._route("run", table_id, self.procedures[job], arguments))

    async def _route(
        self, manner: Manner, table_id: str, procedure: Procedure, arguments: tuple[Any, ...]
    ) -> object:
        given_up_at = math.inf
        for attempt in count():
            changed = self._remotes.changed
            with suppress(NotHere):
                if table_id not in self._elsewhere:
                    return await self.perform(manner, [table_id], procedure.method, arguments)
            if not self.taking:
                break
            pause = LOOK_AGAIN_SECONDS
            if remote := self._remotes.reach(self._elsewhere[table_id]):
                with suppress(NotHere):
                    return procedure.result.decode(
                        await remote.request(manner, procedure, [table_id], arguments)
                    )
                # It has moved, or is about to.
                pause = min(pause, attempt / 10)
            given_up_at = min(given_up_at, trio.current_time() + PATIENCE_SECONDS)
            with trio.CancelScope(shield=True, deadline=min(given_up_at, trio.current_time() + pause)):
                await changed.wait()
            self._elsewhere.pop(table_id, None)
            if trio.current_time() >= given_up_at:
                break
        raise Unreachable

    async def perform(
        self, manner: Manner, table_ids: list[str], work: Callable[..., Any], arguments: tuple[Any, ...]
    ) -> object:
        """On this server."""
        if manner == "plain":
            return await work(*arguments)
        if manner == "ask":
            return await super().ask(table_ids, work, *arguments)
        (table_id,) = table_ids
        if (loading := self._loading.get(table_id)) is not None:
            # Or each of a crowd that comes at once would look for it in the store, one after another.
            await loading.wait()
            if table_id in self._elsewhere:
                raise NotHere
        if not self.taking or (table := await self.load(table_id)) is None:
            raise Refusal("unknown_table") if self.taking and table_id not in self._elsewhere else NotHere
        try:
            result = await (
                table.owner.run(work, table, *arguments) if manner == "run" else work(table, *arguments)
            )
        except (Refusal, StoreError):
            if not lease_of(table).lost:
                raise
        if lease_of(table).lost:
            raise Interrupted
        return result

    async def ask(
        self, table_ids: Collection[str], question: Callable[[Table, *Arguments], T], *arguments: *Arguments
    ) -> dict[str, T]:
        procedure, answers = self.procedures[question], dict[str, T]()
        by_server = defaultdict[str, list[str]](list)
        for table_id, lease in (await self._leases_of_others(table_ids)).items():
            by_server[lease.server].append(table_id)
        for server, theirs in by_server.items():
            if remote := self._remotes.reach(server):
                with suppress(Interrupted):
                    told = _decode_answers(await remote.request("ask", procedure, theirs, arguments))
                    answers |= {name: procedure.result.decode(answer) for name, answer in told.items()}
        return answers | await super().ask(table_ids, question, *arguments)
