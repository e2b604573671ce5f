"""The class that a game derives from."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal, TypeVar, get_args, get_origin

from msgspec import Struct

from spieltisch.api.appraisal import Appraisal
from spieltisch.api.context import Context
from spieltisch.api.moves import Move, Offer
from spieltisch.api.options import Options, OptionsT, OptionValue
from spieltisch.api.outcome import Feat, Outcome
from spieltisch.api.roles import SeatRole
from spieltisch.api.scene import Scene
from spieltisch.api.sight import Sight
from spieltisch.api.text import Text

S = TypeVar("S")

Preset = Mapping[str, OptionValue]
Category = Literal["board", "cards", "dice", "tricks", "puzzle", "arcade"]

AWAY = "away"
"""In a real-time game, a seat whose player is not there holds this key."""


class Want(Struct, frozen=True):
    """The puzzles that a match needs: a generator's kind, a level, and that generator's options."""

    kind: str
    level: str
    options: dict[str, OptionValue] = {}
    number: int | None = None
    """That puzzle of the level in the starter pack, counted from 1. It is the same for everyone."""
    daily: bool = False
    """The puzzle of the day. It has leaderboards of its own, on which only a first try counts."""


class Question(Struct, frozen=True):
    """What the game asks its generator's `hint`, as plain data."""

    puzzle: dict[str, Any]
    position: Any


class Viewer:
    """For whom a scene is. If the game never asks for the seat, all who have the same view share it."""

    __slots__ = ("_seat", "_waited_for", "asked")

    def __init__(self, seat: int | None, waited_for: Callable[[], Container[int]] = tuple) -> None:
        self._seat = seat
        self._waited_for = waited_for
        self.asked = False

    @property
    def seat(self) -> int | None:
        """The viewer's seat, or None for a spectator."""
        self.asked = True
        return self._seat

    @property
    def on_turn(self) -> bool:
        """The viewer is waited for. Nobody is once the match is over, however it has ended."""
        return (seat := self.seat) is not None and seat in self._waited_for()


class Game(ABC, Generic[S, OptionsT]):
    """A game: a declaration, and pure functions over a frozen state.

    Derive from `Game[YourState, YourOptions]`, set `id` and `seats`, and write `setup`, `moves`, `apply`,
    `outcome` and `scene`. The rest is optional, and grouped by the kind of game that needs it.

    An instance knows the options and the number of seats of one match, and must keep nothing else. A method
    that takes `view` gets the state as one viewer may know it, so it cannot give a secret away.
    """

    # Every game: a name, its seats, and five methods. All that follows them has a default.

    id: ClassVar[str]
    seats: ClassVar[tuple[int, int]]
    """The least and the most."""

    @abstractmethod
    def setup(self, ctx: Context) -> S:
        """The first state."""

    @abstractmethod
    def moves(self, view: S, seat: int) -> Iterable[Offer]:
        """What a seat that is on turn may do. The referee accepts this and nothing else."""

    @abstractmethod
    def apply(self, state: S, seat: int, move: Move, ctx: Context) -> S:
        """The state after a move that was offered."""

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None:
        """The result, or None while the match goes on."""

    @abstractmethod
    def scene(self, view: S, viewer: Viewer) -> Scene:
        """What the table looks like."""

    # A game that is published: its place in the list, its art, and later versions of its rules.

    category: ClassVar[Category] = "board"
    minutes: ClassVar[int] = 10
    """About how long a match takes."""
    asset_folders: ClassVar[Mapping[str, Path]] = {}
    """Folders from other packages. Each is served as if it lay in `assets/` under that name."""
    version: ClassVar[int] = 1
    """Raise it when a change of the rules or of the state makes older records play differently."""
    revision: int = 0
    """Raise it for a new move or another `timeout_move`. Older records still play, but older peers cannot.

    In a match between peers that began under an earlier revision, the instance holds that one."""

    def migrate(self, state: Any, version: int) -> Any | None:
        """Today's state for that of an older `version`, as plain data. None sets the match aside."""
        return None

    peers: ClassVar[Literal["dealt", "keeper"] | None] = None
    """Who holds its secrets between peers: nobody, or the host. With None, a short trial decides."""

    # A game with options.

    aliases: ClassVar[Mapping[str, Preset]] = {}
    """Other names, each with the options that it presets."""
    words: ClassVar[Mapping[str, Preset]] = {}
    """Short words that stand for options after the game's name."""

    @classmethod
    def option_word(cls, word: str) -> Preset | None:
        """The options that a word after the game's name stands for."""
        return cls.words.get(word)

    def seat_objection(self) -> Text | None:
        """Why these options do not go with this number of seats."""
        return None

    # A game whose seats have names, or play in teams.

    def seat_roles(self) -> Sequence[SeatRole]:
        """One for each seat. Players choose among them before the start, and a team is rated as one."""
        return ()

    # A game in which more happens than one move after another.

    open_picks: ClassVar[bool] = False
    """Everyone sees the piece that the seat on turn has picked up. Only for moves that hide nothing."""

    open_notes: ClassVar[bool] = False
    """Notes need no `Secret`, and only the scenes of the others must not show them."""

    def on_turn(self, state: S) -> int | Iterable[int]:
        """The seats that are waited for. By default that is the state's field `turn`."""
        return state.turn  # type: ignore[attr-defined, no-any-return]

    def optional_moves(self, view: S, seat: int) -> Iterable[Offer]:
        """What a seat may do whether it is on turn or not. Nobody waits for these."""
        return ()

    def notes(self, view: S, seat: int) -> Iterable[Offer]:
        """Private moves that use no turn, such as pencil marks or the steps of a draft."""
        return ()

    def apply_note(self, state: S, seat: int, move: Move, ctx: Context) -> S:
        """The state after a note. Only what is secret to that seat may differ."""
        raise NotImplementedError(f"{self.id} offers notes but has no apply_note")

    # A game that helps its players: reasons for a refusal, and short ways to type a move.

    shorthand_keeps_case: ClassVar[bool] = False
    """`shorthand` gets the tokens as they were typed, so that it can tell `Bxc3` from `bxc3`."""

    def why_not(self, view: S, seat: int, move: Move) -> Text | None:
        """The reason to give for a move that was not offered. `move` may be any tokens at all."""
        return None

    def why_wait(self, view: S, seat: int, move: Move) -> Text | None:
        """The reason to give a seat that is not on turn, where "It is not your turn" would mislead."""
        return None

    def shorthand(self, view: S, seat: int, move: Move) -> str | Move | None:
        """The move that other typed tokens stand for. They come in lower case, by default."""
        return None

    # A game with its own rules for players who are late, who leave or who join.

    move_seconds: ClassVar[int] = 0
    """The time for a move, unless the host sets another. 0 is no clock."""
    bank_seconds: ClassVar[int] = 0
    """Or a time for all of a seat's moves, as in chess."""
    bank_increment: ClassVar[int] = 0
    """The seconds that this bank gains after each turn."""
    room: ClassVar[bool] = False
    """Played by whoever is in a room, who gain their seats through `join`."""

    def timeout_move(self, view: S, seat: int) -> str | Move | None:
        """The move that is made when a seat's time is up.

        With None the referee picks a cautious one. The empty move lets the time pass without any.
        """
        return None

    def clock_share(self, view: S, seat: int) -> float | None:
        """How many times the table's time a seat on turn gets. With None, its running clock goes on."""
        return 1

    def leave(self, state: S, seat: int, ctx: Context) -> S | None:
        """The state without that seat. With None the match ends as it stands, and the leaver is last."""
        return None

    def standing(self, state: S) -> Outcome:
        """The result of a match that is broken off."""
        return Outcome.won_by(None, self.seat_count)

    def join(self, state: S, seat: int, ctx: Context) -> S:
        """The state of a room game with one more seat."""
        return state

    # A game in which time passes: alarms, races and real time.

    lag_credit: ClassVar[int] = 0
    """The most milliseconds that `ctx.lag` can be. With 0 the server does not measure it."""
    tick_rate: ClassVar[int] = 0
    """Ticks a second of a real-time game."""
    keys: ClassVar[tuple[str, ...]] = ()
    """The tokens that a seat of a real-time game can hold down."""

    def has_races(self) -> bool:
        """Whether being quick counts with these options and seats. Then it is not suited to a slow table."""
        return bool(self.lag_credit or self.tick_rate)

    def alarm(self, state: S) -> int | None:
        """The moment, in the milliseconds of `ctx.now`, at which the game wants `wake` to be called."""
        return None

    def wake(self, state: S, ctx: Context) -> S:
        raise NotImplementedError(f"{self.id} sets an alarm but has no wake")

    def tick(self, state: S, held: Sequence[Sequence[str]], ctx: Context) -> S:
        """The next state of a real-time game, given each seat's keys in the order of their pressing.

        A key that was tapped since the last tick is among them once. So is `AWAY`, while nobody is there.
        """
        raise NotImplementedError(f"{self.id} has a tick rate but no tick")

    # A puzzle, or another game for one.

    hints: bool = True
    """False where no hint may be offered, as in a browser that lacks the generator's solver."""

    def wants(self) -> Want | None:
        """The puzzles that `setup` is to find in `ctx.puzzles`."""
        return None

    def question(self, state: S) -> Question | None:
        """What the generator is to be asked now. Its answer comes to `hint`."""
        return None

    def hint(self, state: S, answer: Any, ctx: Context) -> S:
        """The state with the answer, which is None if there is none. It must not ask the same again."""
        raise NotImplementedError(f"{self.id} asks a question but has no hint")

    def feat(self, state: S) -> Feat | None:
        """What a finished match of one seat brings to the leaderboards."""
        return None

    def admit(self, boards: Collection[str]) -> OptionsT | Text:
        """The options for a lone player who has feats on these boards, or the reason to refuse them."""
        return self.options

    # A game that helps the bots.

    playouts: ClassVar[Literal["random", "timeout_move"]] = "random"
    """How the search plays a match to its end. Name the timeout move if that is sensible play."""

    def evaluate(self, state: S, seat: int) -> float | None:
        """For the search: how well the seat stands, from 0 (lost) to 1 (won)."""
        return None

    def redeal(self, view: S, seat: int, events: Sequence[Text], rng: random.Random) -> S | None:
        """For the search: a random whole state that fits what the seat has seen."""
        return None

    def bot(self, sight: Sight[S]) -> str | Move | None:
        """The game's own choice for `easy`, `normal` and `strong`. None leaves it to the search."""
        return None

    def appraise(self, sight: Sight[S], played: Move) -> Appraisal | None:
        """For the review after a match: what the move that the seat made is worth, and what others were.

        `sight` is what the seat knew just before, at the level `strong`, and a second of work is in order.
        Every move that was due comes here, a forced one too. None leaves it to the search, which passes
        over a move if the view has secrets and the game no `redeal`.
        """
        return None

    def bot_pace(self, view: S, seat: int, level: str) -> float:
        """How many of its usual pauses a bot takes at a live table. In a race, this is its strength."""
        return 1

    def bot_reaction(self, view: S, seat: int, level: str) -> int | None:
        """The moment, in the milliseconds of `ctx.now`, at which a bot gets one try at an optional move."""
        return None

    # A game that the conformance kit would misjudge.

    endless: ClassVar[bool] = False
    """Random play need not finish this game. `finish` may say how to."""
    telling_deal: ClassVar[bool] = False
    """The rules tell something about hidden pieces as they are dealt, such as who holds the lowest card."""

    def finish(self, state: S, seat: int) -> str | Move | None:
        """For tests of an `endless` game: a move that brings the end nearer. It may look at secrets."""
        return None

    # What Spieltisch fills in. A game only reads it.

    state_type: ClassVar[type[Any]]
    options_type: ClassVar[type[Options]] = Options

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for base in cls.__dict__.get("__orig_bases__", ()):
            if isinstance(origin := get_origin(base), type) and issubclass(origin, Game):
                for argument in get_args(base):
                    if isinstance(argument, type) and issubclass(argument, Options):
                        cls.options_type = argument
                    elif not isinstance(argument, TypeVar):
                        cls.state_type = argument

    def __init__(self, options: OptionsT, seat_count: int) -> None:
        self.options = options
        self.seat_count = seat_count


AnyGame = Game[Any, Any]
