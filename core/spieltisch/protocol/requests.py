"""What a client sends. Each request gets exactly one answer, which repeats its `id`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from spieltisch.api.options import OptionValue

Name = Annotated[str, Meta(max_length=64)]
RequestId = int | Name | None
Number = Annotated[int, Meta(ge=0, le=2**53)]
LONGEST_CLOCK = 14 * 86_400
Seconds = Annotated[int, Meta(ge=0, le=LONGEST_CLOCK)]
OnLeave = Literal["forfeit", "bot", "hold"]
Access = Literal["open", "link", "invitation"]
Wants = Literal["scene", "view", "sight"]
"""A `sight` is for bot accounts: a view that keeps its types, and every event that the seat has heard."""
Pace = Literal["quick", "relaxed", "daily"]
CallKind = Literal["turn", "invitation", "low_time", "end"]
ListName = Literal["mine", "tables", "rooms", "seeks"]


class Request(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    id: RequestId = None


class Hello(Request, frozen=True, tag="hello"):
    protocol: int
    nick: str | None = None
    token: Name | None = None
    wants: Wants = "scene"
    language: Name = "en"
    password: str | None = None
    register: bool = False
    reset: Name | None = None
    invitation: Name | None = None
    table: Name | None = None
    """The table to look at, or "" for none. Without it, the one at which the person looked last."""
    hidden: bool = False
    device_link: Name | None = None


class About(Request, frozen=True, tag="about"):
    pass


class Ping(Request, frozen=True, tag="ping"):
    table: Name | None = None
    """If the connection looks at this table, all that has happened there is sent before the answer."""


class Games(Request, frozen=True, tag="games"):
    language: Name = "en"


class Texts(Request, frozen=True, tag="texts"):
    game: Name | None = None
    language: Name = "en"


class Preview(Request, frozen=True, tag="preview"):
    game: Name


class Peek(Request, frozen=True, tag="peek"):
    table: Name


class Rename(Request, frozen=True, tag="rename"):
    nick: str


class Open(Request, frozen=True, tag="open"):
    game: Name
    options: dict[Name, OptionValue] = {}
    seconds: Seconds | None = None
    on_leave: OnLeave | None = None
    access: Access = "open"
    sit: bool = True
    bank: Seconds = 0
    increment: Seconds = 0
    lots: bool = False
    """Draw lots for the seats of the first match."""
    start_when_full: bool = False


class ListPacks(Request, frozen=True, tag="packs"):
    pass


class PlayPack(Request, frozen=True, tag="play_pack"):
    """Begin a puzzle of an offered pack at a table of one's own, or return to it."""

    pack: Name
    number: Number = 0
    """0 for the first that the person has not solved."""


class Configure(Request, frozen=True, tag="configure"):
    table: Name
    seconds: Seconds | None = None
    on_leave: OnLeave | None = None
    access: Access | None = None
    bank: Seconds | None = None
    increment: Seconds = 0
    lots: bool | None = None
    start_when_full: bool | None = None


class Sit(Request, frozen=True, tag="sit"):
    table: Name


class Watch(Request, frozen=True, tag="watch"):
    table: Name


class LookAway(Request, frozen=True, tag="look_away"):
    """This connection looks at no table. Every seat is kept."""


class Visibility(Request, frozen=True, tag="visibility"):
    """Nobody sees what a hidden connection is sent."""

    hidden: bool = False


class Decline(Request, frozen=True, tag="decline"):
    table: Name


class Leave(Request, frozen=True, tag="leave"):
    table: Name


class AddBot(Request, frozen=True, tag="add_bot"):
    table: Name
    level: Name = "random"


class RemoveBot(Request, frozen=True, tag="remove_bot"):
    table: Name
    seat: int


class ChooseRole(Request, frozen=True, tag="choose_role"):
    """A free role of this name or team for the next match. With neither, any will do."""

    table: Name
    name: Name = ""
    team: Name = ""
    seat: int | None = None
    """The place in `seats` of a bot, for whom the host chooses."""


class Start(Request, frozen=True, tag="start"):
    table: Name


class Rematch(Request, frozen=True, tag="rematch"):
    table: Name
    withdraw: bool = False


class Play(Request, frozen=True, tag="move"):
    table: Name
    prompt: int
    move: str


class Pick(Request, frozen=True, tag="pick"):
    table: Name
    tokens: tuple[Name, ...] = ()


class Hold(Request, frozen=True, tag="hold"):
    table: Name
    keys: tuple[Name, ...] = ()
    lease: Number = 0


class Suggest(Request, frozen=True, tag="suggest"):
    table: Name


class Undo(Request, frozen=True, tag="undo"):
    table: Name
    refuse: bool = False


class Say(Request, frozen=True, tag="say"):
    text: str
    table: Name | None = None
    room: Name | None = None
    """The room for which a line was typed. It goes to no other."""


class ListTables(Request, frozen=True, tag="tables"):
    pass


class MyTables(Request, frozen=True, tag="my_tables"):
    pass


class Follow(Request, frozen=True, tag="follow"):
    """Have these lists sent to this connection, now and whenever they change, and no others."""

    lists: tuple[ListName, ...] = ()


class Seek(Request, frozen=True, tag="seek"):
    game: Name
    pace: Pace = "quick"


class CancelSeek(Request, frozen=True, tag="cancel_seek"):
    game: Name | None = None
    """Without one, the person's seeks for all games end."""
    pace: Pace | None = None
    """Without one, those at all paces end."""


class ListRooms(Request, frozen=True, tag="rooms"):
    pass


class SetPassword(Request, frozen=True, tag="set_password"):
    password: str
    old: str | None = None


class Devices(Request, frozen=True, tag="devices"):
    pass


class MakeDeviceLink(Request, frozen=True, tag="device_link"):
    """A code with which one more device signs in as this guest."""


class PeekDeviceLink(Request, frozen=True, tag="peek_device_link"):
    """The nick as whom the code would sign in. It is not used up."""

    code: Name


class ListSanctions(Request, frozen=True, tag="sanctions"):
    pass


class Revoke(Request, frozen=True, tag="revoke"):
    device: Name | None = None


class Notifications(Request, frozen=True, tag="notifications"):
    pass


class Subscribe(Request, frozen=True, tag="subscribe"):
    """Have calls of these kinds pushed to this device."""

    endpoint: Annotated[str, Meta(max_length=2048)]
    p256dh: Annotated[str, Meta(max_length=88)]
    auth: Name
    site: Annotated[str, Meta(max_length=253)]
    kinds: tuple[CallKind, ...]
    language: Name = "en"


class Unsubscribe(Request, frozen=True, tag="unsubscribe"):
    pass


class DeleteAccount(Request, frozen=True, tag="delete_account"):
    password: str | None = None


class Leaderboards(Request, frozen=True, tag="leaderboards"):
    game: Name
    day: Name | None = None
    """Only the boards of that day's puzzles."""


class BoardDays(Request, frozen=True, tag="board_days"):
    game: Name


class LockedLevels(Request, frozen=True, tag="locked_levels"):
    game: Name
    options: dict[Name, OptionValue] = {}


class PastMatches(Request, frozen=True, tag="matches"):
    before: Number | None = None


class Replay(Request, frozen=True, tag="replay"):
    match: Number
    start: Number = 0
    """How many frames the client has already."""


class GetRecord(Request, frozen=True, tag="record"):
    match: Number


class Results(Request, frozen=True, tag="results"):
    player: Name | None = None
    game: Name | None = None
    since: Name | None = None
    until: Name | None = None
