"""All that passes between people who may be connected to different servers, and that may be lost."""

from collections.abc import Callable, Collection
from typing import Any, Literal, Protocol

from msgspec import Struct


class Frame(Struct, frozen=True, tag=True):
    """For each connection of a person. On another topic than a person's, its subscribers know what it is."""

    data: bytes


class ChatFrame(Struct, frozen=True, tag=True):
    """A line, which is kept for a reload."""

    data: bytes
    speaker: int | None = None
    """Whoever ignores this person does not get it."""
    only: int | None = None
    but: tuple[int, ...] = ()


class OwnTableFrame(Struct, frozen=True, tag=True):
    """For each connection that follows the person's tables, unless it looks at this one."""

    data: bytes
    unless_at: str | None = None


class RoomChange(Struct, frozen=True, tag=True):
    """The person is in the room of this key now, or in none."""

    key: str | None


class Dismissal(Struct, frozen=True, tag=True):
    """The person's connections are to end: `only` those of one device, or all `but` those of one."""

    code: Literal["kicked", "banned", "revoked", "deleted"]
    only: str | None = None
    but: str | None = None


class LinesWanted(Struct, frozen=True, tag=True):
    """The person has come to the server `by`, and was last at the one that is `asked`."""

    asked: str
    by: str


class KeptLines(Struct, frozen=True, tag=True):
    """The answer: what the person was told last."""

    to: str
    lines: tuple[bytes, ...]


class Outdated(Struct, frozen=True, tag=True):
    """What is stored under this key has changed. The topic tells whether it is a person's or a room's."""

    key: str


class SeeksChanged(Struct, frozen=True, tag=True):
    ended: tuple[str, ...] = ()
    table: str | None = None
    """Where these have found their match."""


class Used(Struct, frozen=True, tag=True):
    """Of an allowance. What is given back counts as -1."""

    key: str
    count: int


class Tunnelled(Struct, frozen=True, tag=True):
    """Between the two ends of a websocket that one server leads through to another."""

    tunnel: str
    sender: str
    kind: Literal["open", "more", "data", "close"]
    data: bytes = b""


_ToPerson = Frame | ChatFrame | OwnTableFrame | RoomChange | Dismissal | LinesWanted | KeptLines
Message = _ToPerson | Outdated | SeeksChanged | Used | Tunnelled
Subscriber = Callable[[Message], None]
Watcher = Callable[[str, str], None]
"""It is given the name of a map and a key."""


class Bus(Protocol):
    """One server's end: topics to publish on, and maps that all servers share.

    Only `catch_up` waits. This server sees its own doings at once, and others see them soon and in order.
    """

    @property
    def name(self) -> str:
        """Of this server. It is new with each start."""

    @property
    def others(self) -> Collection[str]:
        """The servers that are heard. One that stops goes at once, and one that dies within 15 seconds."""

    @property
    def complete(self) -> bool:
        """The bus has worked for long enough that whoever is not among the `others` is gone or cut off."""

    async def catch_up(self) -> None:
        """Afterwards, no subscriber here misses what others publish, and all that they had sent has come.

        If the others are out of reach, it returns within five seconds all the same.
        """

    def on_loss(self, listener: Callable[[str], None]) -> None:
        """It is told of a server that has fallen silent, or is back after messages may have been lost.

        No message that was published after a lost one comes before that. One loss may be told twice.
        """

    def publish(self, topic: str, message: Message) -> None:
        """Give the message to the topic's subscribers. Without any, it is gone."""

    def subscribe(self, topic: str, subscriber: Subscriber) -> None: ...

    def unsubscribe(self, topic: str, subscriber: Subscriber) -> None: ...

    # Each server has its own value for a key, which goes when that server does.

    def put(self, name: str, key: str, value: Any) -> None:
        """The value is a text, a number or bytes."""

    def remove(self, name: str, key: str) -> None: ...

    def values(self, name: str, key: str) -> dict[str, Any]:
        """By server, this one's first."""

    def items(self, name: str) -> dict[str, Any]:
        """A copy with one value for each key, by preference our own. Each server's keys keep their order."""

    def watch(self, prefix: str, watcher: Watcher) -> None:
        """It is told when another server's value has changed or gone, in a map whose name begins so."""
