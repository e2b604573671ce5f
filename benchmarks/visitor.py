"""One connection to Spieltisch, which speaks docs/protocol.md."""

import random
import secrets
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct, msgpack

from benchmarks.wire import BenchmarkError, Wire

FRONT_PAGE = ("mine", "tables", "seeks")
"""The lists that a browser follows there."""
EARLY_ENDINGS = ("concede", "claim", "continue", "finish")
"""Random players leave them out. They would cut most deals short, and 0.1.0 lacks them."""


class Message(Struct):
    """The fields that a driver needs. Scenes and views are skipped."""

    type: str
    id: str | None = None
    result: Any = None
    code: str = ""
    message: str = ""
    prompt: int = 0
    seat: int | None = None
    on_turn: tuple[int, ...] = ()
    offers: tuple[str | dict[str, Any], ...] = ()
    outcome: dict[str, Any] | None = None


class Refused(BenchmarkError):
    def __init__(self, answer: Message) -> None:
        super().__init__(f"the server refused a request: {answer.message} ({answer.code})")
        self.code = answer.code


_decode = msgpack.Decoder(Message).decode


class Visitor(Wire):
    def __init__(self, browser: bool) -> None:
        super().__init__(browser)
        self.table = ""
        self.state = Message("state")
        self.states = 0
        self._answer: Message | None = None
        # Ids are as long as the client library's.
        self._prefix = secrets.token_urlsafe(6)
        self._asked = 0

    @classmethod
    async def arrive(cls, port: int, wants: str = "scene", browser: bool = True, **who: str) -> "Visitor":
        visitor = cls(browser)
        await visitor.connect(port, "/ws")
        await visitor.ask("hello", protocol=1, wants=wants, **who)
        return visitor

    def heard(self, message: bytes) -> None:
        decoded = _decode(message)
        if decoded.type == "state":
            self.state = decoded
            self.states += 1
        if decoded.id is not None:
            self._answer = decoded

    async def ask(self, kind: str, **fields: Any) -> Any:
        self._asked += 1
        self._answer = None
        self.send(msgpack.encode({"type": kind, "id": f"{self._prefix}{self._asked:x}", **fields}))
        while self._answer is None:
            await self.news()
        if self._answer.type == "error":
            raise Refused(self._answer)
        return self._answer.result

    async def play(self, move: str) -> None:
        await self.ask("move", table=self.table, prompt=self.state.prompt, move=move)

    @property
    def on_turn(self) -> bool:
        return self.state.seat in self.state.on_turn

    async def play_at_random(self, rng: random.Random) -> bool:
        """False if the game's own alarm has come first."""
        offer = rng.choice([offer for offer in self.state.offers if offer not in EARLY_ENDINGS])
        states = self.states
        try:
            await self.play(offer if isinstance(offer, str) else offer["example"])
        except Refused as refusal:
            if refusal.code not in ("late", "over") and self.states == states:
                raise
            return False
        return True

    async def shown(self, states: int) -> None:
        """Wait until so many states have come in all."""
        while self.states < states:
            await self.news()


async def seat_at_table(players: Sequence[Visitor], game: str) -> None:
    """The first opens a table, and the others sit down."""
    table = await players[0].ask("open", game=game)
    for player in players:
        player.table = table
        if player is not players[0]:
            await player.ask("sit", table=table)


async def begin_match(port: Callable[[], int], name: str, game: str, seats: int) -> list[Visitor]:
    """Its players, who have all been shown its beginning. `port` is asked for each."""
    players = [await Visitor.arrive(port(), nick=f"{name}s{seat}") for seat in range(seats)]
    await seat_at_table(players, game)
    await players[0].ask("start", table=players[0].table)
    for player in players:
        await player.shown(1)
    return players
