"""The options of Sudoku, and all that a match knows."""

from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from spieltisch import (
    Options,
    Secret,
)
from spieltisch.kits.tuples import put
from spieltisch_games.sudoku.hints import Step
from spieltisch_games.sudoku.layout import CLASSIC, Layout, Size, Variant
from spieltisch_games.sudoku.sheet import Sheet, SudokuPencil

RACE_MINUTES = {"easy": 15, "medium": 20, "hard": 30, "expert": 40, "master": 60}
RACE_PERCENT = {4: 20, 6: 40, 9: 100, 16: 400}
"""Of those minutes, by the size. A killer gets twice as long."""


class Choices(Options, frozen=True):
    level: Literal["easy", "medium", "hard", "expert", "master"] = "easy"
    mode: Literal["race", "turns"] = "race"
    daily: bool = False
    size: Size = 9
    variant: Variant = "classic"

    @property
    def classic(self) -> bool:
        return (self.size, self.variant) == (9, "classic")

    @property
    def levels(self) -> tuple[str, ...]:
        """Those that there are puzzles for."""
        levels = tuple(RACE_MINUTES)
        if self.size == 4:
            return levels[:1]
        if self.size == 6 or (self.size, self.variant) == (16, "killer"):
            return levels[:2]
        return levels if self.classic else levels[:4]


class Player(Struct, frozen=True, omit_defaults=True):
    pencil: Secret[SudokuPencil]
    cells: tuple[int, ...] = ()
    """Those that this player has filled."""
    score: int = 0
    mistakes: int = 0
    multiplier: int = 1
    rests_until: int | None = None


class State(Struct, frozen=True, omit_defaults=True):
    givens: str
    solution: Secret[str]
    sheets: tuple[Secret[Sheet], ...]
    """One that all see or, in a race, one for each seat."""
    players: tuple[Player, ...]
    turn: int = 0
    gone: tuple[int, ...] = ()
    asking: bool = False
    hint: tuple[Step, ...] = ()
    """The step on show, and those still to come."""
    hinted: bool = False
    ended_at: int | None = None
    special: Layout | UnsetType = UNSET
    """The layout, unless it is the classic 9×9."""

    @property
    def layout(self) -> Layout:
        return CLASSIC if self.special is UNSET else self.special


def with_player(state: State, seat: int, **changes: Any) -> State:
    return replace(state, players=put(state.players, seat, replace(state.players[seat], **changes)))


def with_pencil(state: State, seat: int, pencil: SudokuPencil) -> State:
    return with_player(state, seat, pencil=state.players[seat].pencil.holding(pencil))
