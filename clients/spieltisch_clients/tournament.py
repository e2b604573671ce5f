"""A tournament as one client sees it."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Literal, Protocol

import msgspec

from spieltisch.api.errors import Refusal
from spieltisch.protocol import tournaments as messages
from spieltisch.protocol.requests import Request
from spieltisch.protocol.tournaments import PairingInfo, Participation, TournamentInfo, TournamentView
from spieltisch_clients.table import Table


class _ClientCalls(Protocol):
    """What a tournament needs of the client that follows it."""

    table: Table | None

    async def ask(self, request: Request) -> Any: ...
    async def wait_for(self, condition: Callable[[], object]) -> None: ...
    async def watch(self, table_id: str) -> Table: ...


class Tournament:
    """Its fields follow the server until the client follows another. A player is named by their number."""

    info: TournamentInfo
    you: Participation

    def __init__(self, client: _ClientCalls, view: Any) -> None:
        self._client = client
        self.deleted = False
        self.take_view(view)

    def take_view(self, view: Any) -> None:
        if view is None:
            self.deleted = True
        else:
            taken = msgspec.convert(view, TournamentView)
            self.info, self.you = taken.tournament, taken.you

    async def follow_again(self, ask: Callable[[Request], Awaitable[Any]]) -> None:
        """On a new connection."""
        try:
            self.take_view(await ask(messages.GetTournament(self.id, follow=True)))
        except Refusal as refusal:
            if refusal.code != "unknown_tournament":
                raise
            self.deleted = True

    @property
    def id(self) -> str:
        return self.info.id

    @property
    def over(self) -> bool:
        return self.deleted or self.info.phase == "over"

    def number_of(self, nick: str) -> int:
        return {player.nick: player.number for player in self.info.players}[nick]

    async def _ask(self, request: Request) -> None:
        self.take_view(await self._client.ask(request))

    async def refresh(self) -> None:
        """Changes are sent about once a second. This asks at once."""
        await self._ask(messages.GetTournament(self.id))

    async def round(self, number: int) -> list[PairingInfo]:
        return msgspec.convert(await self._client.ask(messages.GetRound(self.id, number)), list[PairingInfo])

    async def csv(self, what: Literal["standings", "results"] = "standings") -> str:
        return str(await self._client.ask(messages.ExportTournament(self.id, what)))

    async def finished(self) -> TournamentInfo:
        await self._client.wait_for(lambda: self.over)
        return self.info

    # A player's.

    async def join(self) -> None:
        await self._ask(messages.JoinTournament(self.id))

    async def leave(self) -> None:
        await self._ask(messages.LeaveTournament(self.id))

    async def next_table(self) -> Table | None:
        """Wait for the person's next match, and look at it. None once they have no more to play."""
        while True:
            await self.refresh()
            own = next((one for one in self.info.players if one.number == self.you.player), None)
            if self.over or own is None or own.out:
                return None
            if wanted := self.you.table:
                table = self._client.table
                return table if table and table.id == wanted else await self._client.watch(wanted)
            await self._news()

    async def _news(self) -> None:
        info, table = self.info, self._client.table
        await self._client.wait_for(
            lambda: self.over or self.info is not info or self._client.table is not table
        )

    # The organiser's.

    async def change(self, **terms: Any) -> None:
        """These fields of `Terms`."""
        await self._ask(messages.ChangeTournament(self.id, msgspec.structs.replace(self.info.terms, **terms)))

    async def enter_bot(self, level: str = "normal") -> None:
        await self._ask(messages.EnterBot(self.id, level))

    async def keep_apart(self, one: int, other: int, *, undo: bool = False) -> None:
        await self._ask(messages.KeepApart(self.id, (one, other), undo))

    async def remove(self, player: int) -> None:
        await self._ask(messages.LeaveTournament(self.id, player))

    async def start_round(self) -> None:
        """It returns while the round is being seated."""
        await self._ask(messages.StartRound(self.id))

    async def end_round(self) -> None:
        await self._ask(messages.EndRound(self.id))

    async def end(self) -> None:
        await self._ask(messages.EndTournament(self.id))

    async def correct(
        self, round: int, table: int, scores: Sequence[float], note: str, *, ranks: Sequence[int] = ()
    ) -> None:
        await self._ask(messages.CorrectResult(self.id, round, table, tuple(scores), note, tuple(ranks)))

    async def hand_over(self, nick: str) -> None:
        await self._ask(messages.HandOverTournament(self.id, nick))

    async def add_tables(self, count: int = 1) -> None:
        await self._ask(messages.AddTables(self.id, count))
