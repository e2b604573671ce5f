"""What a driver tells a runner."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from spieltisch.api.moves import Move
from spieltisch.protocol.requests import RequestId
from spieltisch.referee.inputs import Input
from spieltisch.table.audience import Recipient
from spieltisch.table.effects import AskBot, AskHint, Commit

# These may lead to a commit. None of them may be given before that is answered.


class MakeMove(Struct, frozen=True):
    """A player's move. The frame that shows it to them is its answer."""

    recipient: Recipient
    request: RequestId
    prompt: int
    move: Move
    lag: int = 0
    """The driver's own measure of the round trip."""


class Submit(Struct, frozen=True):
    """An input that needs no prompt, such as a departure. The runner adds its time."""

    given: Input


class TakeBack(Struct, frozen=True):
    """Undo that seat's last move. Whoever has to agree has done so."""

    seat: int


class Wake(Struct, frozen=True):
    """The time of the last `WakeAt` has come. It is also the first command that a runner gets."""


class Pause(Struct, frozen=True):
    """Stop match time, with its deadlines and bots, or let it run on."""

    paused: bool


class Save(Struct, frozen=True):
    """Store at once whatever was shown before it was stored."""


# These may come at any time.


class Stored(Struct, frozen=True):
    commit: Commit


class NotStored(Struct, frozen=True):
    commit: Commit


class Attach(Struct, frozen=True):
    recipient: Recipient


class Detach(Struct, frozen=True):
    recipient: Recipient


class HoldKeys(Struct, frozen=True):
    """The keys that a player of a real-time game holds down from now on."""

    recipient: Recipient
    keys: Sequence[str]
    lease: int = 0
    """After so many milliseconds without another `HoldKeys`, the player counts as away. 0 is never."""


class Wait(Struct, frozen=True):
    """Stop match time for a player who is out of reach, or let it run on. Moves are still taken."""

    waiting: bool


class GiveBack(Struct, frozen=True):
    """So many milliseconds were nobody's time. Match time goes back, but not behind the last input."""

    ms: int


class SeatBots(Struct, frozen=True):
    bots: Mapping[int, str]
    """The level of the bot in each seat that has one."""


class AllowUndo(Struct, frozen=True):
    """Moves from now on can be taken back."""


class AbortNoShows(Struct, frozen=True):
    """From now on, the match is aborted when the time of a seat that has never moved runs out."""


class DropAbsent(Struct, frozen=True):
    """From now on, a seat is out of the match when its time runs out in a third turn running."""


class Fail(Struct, frozen=True):
    """The game has raised this in a call that the driver's side made itself."""

    error: BaseException


class Answer(Struct, frozen=True):
    asked: AskBot | AskHint
    answer: Any


Command = (
    MakeMove
    | Submit
    | TakeBack
    | AllowUndo
    | AbortNoShows
    | DropAbsent
    | Wake
    | Pause
    | Save
    | Stored
    | NotStored
    | Attach
    | Detach
    | HoldKeys
    | Wait
    | GiveBack
    | SeatBots
    | Fail
    | Answer
)
OfPlayer = MakeMove | Submit | TakeBack | HoldKeys
