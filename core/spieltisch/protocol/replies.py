"""What the server sends."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from spieltisch.api.moves import Offers, Part
from spieltisch.api.options import Option, OptionValue
from spieltisch.api.outcome import Outcome
from spieltisch.api.roles import SeatRole
from spieltisch.api.text import Text
from spieltisch.protocol.requests import Access, OnLeave, Pace, RequestId

Phase = Literal["open", "playing", "over", "stopped", "set_aside"]
EncodedPatch = Annotated[Any, Meta(extra_json_schema={"$ref": "#/$defs/ScenePatch"})]
"""A `ScenePatch`, which is encoded once for all who share it."""


class Data(Struct, frozen=True, omit_defaults=True):
    pass


class Reply(Data, frozen=True, tag_field="type"):
    pass


class Ok(Reply, frozen=True, tag="ok"):
    id: RequestId = None
    result: Any = None


class Working(Reply, frozen=True, tag="working"):
    """A sign of life during a long request, behind which the client's pings have to wait."""


class Error(Reply, frozen=True, tag="error"):
    code: str
    reason: Text
    message: str
    id: RequestId = None
    game: str | None = None


class Welcome(Data, frozen=True):
    protocol: int
    nick: str
    token: str
    site: str = ""
    """The name that the operator has given the site."""


class GameInfo(Data, frozen=True):
    id: str
    title: str
    blurb: str
    category: str
    minutes: int
    seats: tuple[int, int]
    aliases: dict[str, dict[str, OptionValue]]
    options: tuple[Option, ...]
    bots: tuple[str, ...]
    room: bool = False
    move_seconds: int = 0
    open_picks: bool = False
    keywords: str = ""
    """More words by which a search should find it."""
    races: bool = False
    """Being quick counts in it, so it is not suited to a slow table."""
    paces: dict[Pace, int] = {}
    """The seconds a move at each pace that suits it. A quick seek gets its bank, if it has one."""
    seekable: bool = False
    by_link: bool = False
    """Browsers can play it as peers."""
    bank_seconds: int = 0
    bank_increment: int = 0


class GameTexts(Data, frozen=True):
    texts: dict[str, str]
    rules: str = ""
    rules_html: str = ""
    assets: dict[str, str] = {}
    languages: dict[str, str] = {}
    """With the shared texts: the name of each language, by its tag."""
    page: dict[str, str] = {}
    """With the shared texts: those of the browser client, which itself has the English ones."""


class SeatInfo(Data, frozen=True):
    nick: str
    bot: str | None = None
    online: bool = False
    gone: bool = False
    vacant: bool = False
    wins: int = 0
    role: SeatRole | None = None
    """Its role in the match, or the one that it has chosen for the next."""


class PeerInfo(Data, frozen=True):
    """A table between peers. It has no lobby, and its terms cannot be changed."""

    lines: tuple[Text, ...]
    """What its players should always be able to see: the code or the fingerprint, and who keeps secrets."""
    notice: Text | None = None
    """Who is awaited, or the verdict. It stands in place of the words for `paused` and `stopped`."""
    link: str = ""
    """For the host, until the start: by this the others join."""
    free_seats: int = 0
    may_rematch: bool = False
    fingerprint: str = ""


class RatingChange(Data, frozen=True):
    before: int
    after: int
    provisional: bool = False


class PackInfo(Data, frozen=True):
    """Which puzzle of an offered pack a table is at."""

    name: str
    number: int
    size: int
    solved: bool = False
    """Then a rematch is at the next one."""


class TableInfo(Data, frozen=True):
    id: str
    game: str
    options: dict[str, OptionValue]
    phase: Phase
    host: str
    seats: tuple[SeatInfo, ...]
    """Who plays next: during a match, the same as `players`."""
    players: tuple[SeatInfo, ...] = ()
    """Who plays the current match, or played the last one. Seat numbers in a state refer to these."""
    watchers: int = 0
    matches: int = 0
    seat: int | None = None
    """The receiver's place in `seats`."""
    hosting: bool = False
    spectators: tuple[str, ...] = ()
    access: Access | None = None
    on_leave: OnLeave | None = None
    seconds: int = 0
    paused: bool = False
    rated: bool = False
    invited: tuple[str, ...] = ()
    draw_offers: tuple[int, ...] = ()
    peer: PeerInfo | None = None
    bank: int = 0
    increment: int = 0
    unranked: Text | None = None
    """Why the match counts for no leaderboard, though its kind does."""
    aborted: bool = False
    """The match was broken off before each seat had moved. It is neither rated nor kept."""
    presiding: bool = False
    """The receiver may pause or void a match that counts, as an operator or its organiser."""
    assists: bool = False
    """Nothing is at stake, so hints and take-backs are allowed."""
    undo_by: int | None = None
    undo_agreed: tuple[int, ...] = ()
    daily: bool = False
    """The match is at a puzzle of the day."""
    slow: bool = False
    """Its clock is so long that the players come and go."""
    unsuited: bool = False
    """It is slow, and its game has races."""
    organised: bool = False
    """An organiser has opened it, so its players cannot ask for a rematch."""
    lots: bool = False
    start_when_full: bool = False
    rematch: tuple[int, ...] = ()
    """The places in `seats` of those who have asked for one."""
    rating: RatingChange | None = None
    """What the last match did to the receiver's rating."""
    tournament: str | None = None
    number: int | None = None
    """Of the table in its tournament or club evening."""
    pack: PackInfo | None = None
    roles: tuple[SeatRole, ...] = ()
    """Those of the next match, while they can be chosen."""
    team_chat: bool = False
    """The receiver can talk to their team."""
    past_match: int | None = None
    """Once the match is over and kept, the id by which its players get its replay."""

    # Only in the list of one's own tables:
    waits: bool = False
    """There is something for the receiver to do or to see."""
    my_turn: bool = False
    ms_left: int | None = None
    """Of the receiver's turn, or else of the one that ends first."""
    unseen_end: bool = False


class TableChanged(Reply, frozen=True, tag="table"):
    table: TableInfo | None = None


class Picked(Reply, frozen=True, tag="picked"):
    tokens: tuple[str, ...] = ()


class PatternInfo(Data, frozen=True):
    parts: tuple[Part, ...]
    example: str


Offer = str | PatternInfo


class StepInfo(Data, frozen=True):
    scene: EncodedPatch
    ms: int


class State(Reply, frozen=True, tag="state"):
    """The match as one viewer has it now."""

    reset: bool = False
    id: RequestId = None
    seat: int | None = None
    prompt: int = 0
    now: int = 0
    tick: int = 0
    on_turn: tuple[int, ...] = ()
    deadlines: tuple[int, ...] = ()
    offers: tuple[Offer, ...] = ()
    notes: tuple[Offer, ...] = ()
    steps: tuple[StepInfo, ...] = ()
    scene: EncodedPatch = None
    view: Any = None
    events: tuple[Text, ...] = ()
    flashes: tuple[Text, ...] = ()
    history: tuple[tuple[int, str], ...] = ()
    outcome: Outcome | None = None
    banks: tuple[int, ...] = ()
    """By seat: what is left in its bank at `now`."""
    can_undo: bool = False


def wire_offers(offers: Offers) -> tuple[Offer, ...]:
    listed = tuple(map(" ".join, offers.plain)) if offers.plain else ()
    if not offers.patterns:
        return listed
    return (*listed, *(PatternInfo(pattern.parts, " ".join(pattern.example)) for pattern in offers.patterns))
