"""How replies and chat lines reach a person or a room, wherever they are connected."""

import secrets
import time
from itertools import count
from typing import Any

from msgspec.structs import replace

from spieltisch.api.text import t
from spieltisch.bus import Bus, ChatFrame, Frame, Message
from spieltisch.protocol.lobby import Line
from spieltisch.protocol.replies import Reply
from spieltisch.referee.masking import encode
from spieltisch.store.people import PersonRow

_RUN = secrets.token_hex(3)
_line_numbers = count()


def chat_frame(line: Line, speaker: int | None = None) -> ChatFrame:
    return ChatFrame(
        encode(replace(line, at=int(time.time()), number=f"{_RUN}{next(_line_numbers):x}")), speaker
    )


def notice(key: str, /, **args: Any) -> ChatFrame:
    return chat_frame(Line("notice", t(f"notice.{key}", **args)))


def table_notice(table_id: str, key: str, /, **args: Any) -> ChatFrame:
    return chat_frame(Line("notice", t(f"notice.{key}", **args), table=table_id))


class Channel:
    def __init__(self, bus: Bus, topic: str) -> None:
        self._bus = bus
        self._topic = topic

    def publish(self, message: Message) -> None:
        self._bus.publish(self._topic, message)

    def send(self, reply: Reply) -> None:
        self.publish(Frame(encode(reply)))

    def notify(self, key: str, /, **args: Any) -> None:
        self.publish(notice(key, **args))


class Somebody(Channel):
    """Who somebody is, which is all that a table knows of them."""

    def __init__(self, bus: Bus, row: PersonRow) -> None:
        super().__init__(bus, person_topic(row.id))
        self.id, self.nick, self.role = row.id, row.nick, row.role
        self.owner = row.owner
        """Of a bot account."""


def person_topic(person: int) -> str:
    return f"person {person}"


def room_topic(key: str) -> str:
    return f"room {key}"
