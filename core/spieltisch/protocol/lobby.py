"""What the server sends about the lobby: rooms, chat, accounts and past matches."""

from typing import Literal

from spieltisch.api.options import OptionValue
from spieltisch.api.outcome import Outcome
from spieltisch.api.text import Text, Words
from spieltisch.protocol.replies import Data, EncodedPatch, Reply

Role = Literal["player", "organiser", "operator"]


class AboutServer(Data, frozen=True):
    needs_invitation: bool = False
    no_guests: bool = False
    no_spectators: bool = False
    imprint: str = ""
    privacy: str = ""
    organisers_only: bool = False
    """Nobody else may set up a tournament."""


class Me(Reply, frozen=True, tag="me"):
    nick: str
    role: Role
    registered: bool = False
    ignored: tuple[str, ...] = ()


class RoomInfo(Data, frozen=True):
    name: str
    size: int
    closed: bool = False
    superuser: str | None = None
    people: tuple[str, ...] = ()
    game: str | None = None


class RoomChanged(Reply, frozen=True, tag="room"):
    room: RoomInfo | None = None


class Line(Reply, frozen=True, tag="line"):
    """A person's words are a plain string, and the server's are a text."""

    kind: Literal["room", "table", "team", "private", "notice", "game"]
    text: Words
    nick: str | None = None
    to: str | None = None
    room: str | None = None
    game: str | None = None
    players: tuple[str, ...] = ()
    at: int = 0
    number: str = ""
    table: str | None = None


class Invitation(Data, frozen=True):
    table: str
    game: str
    host: str
    slow: bool = False


class Invited(Reply, frozen=True, tag="invitation"):
    invitation: Invitation | None = None
    """The latest."""
    invitations: tuple[Invitation, ...] = ()


class Goodbye(Reply, frozen=True, tag="goodbye"):
    code: Literal["kicked", "banned", "revoked", "deleted"]


class Device(Data, frozen=True):
    id: str
    created: int
    current: bool = False


class DeviceLink(Data, frozen=True):
    code: str
    seconds: int


class Sanction(Data, frozen=True):
    nick: str
    banned: bool = False
    muted_until: int = 0
    """Unix time, or 0 for somebody who may speak."""


class Standing(Data, frozen=True):
    nick: str
    value: int
    place: int
    matches: int = 0
    provisional: bool = False
    """The rating does not rest on enough opponents yet, and its `place` is 0."""


class Leaderboard(Data, frozen=True):
    name: str
    title: Text
    unit: Literal["rating", "ms", "points"]
    top: tuple[Standing, ...]
    own: Standing | None = None


class OfferedPack(Data, frozen=True):
    name: str
    game: str
    size: int
    solved: int = 0
    upcoming: int = 0
    """The number of the first puzzle that the person has not solved, or 0 if there is none."""


class PastMatch(Data, frozen=True):
    id: int
    game: str
    options: dict[str, OptionValue]
    players: tuple[str, ...]
    seat: int
    ended: int
    outcome: Outcome
    rank: int = 0
    """The person's own. It is the last one if they have `left` a seat that went on without them."""
    left: bool = False


class ReplayFrame(Data, frozen=True):
    scene: EncodedPatch
    at: int = 0
    on_turn: tuple[int, ...] = ()
    events: tuple[Text, ...] = ()
    tick: int = 0
    inputs: int = 0
    """So many of the record's inputs lead to it. It is 0 for a step on the way to the next position."""


class ReplayInfo(Data, frozen=True):
    match: PastMatch
    frames: tuple[ReplayFrame, ...]
    more: bool = False
