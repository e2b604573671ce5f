"""The public API for puzzle generators."""

import json
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, get_args

from spieltisch.api.errors import SpieltischError
from spieltisch.api.options import Options, OptionsT
from spieltisch.api.toml import parse_toml

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

__all__ = [
    "CannotGenerate",
    "Found",
    "Generator",
    "Options",
    "PrintInfo",
    "Puzzle",
    "PuzzleFault",
    "parse_toml",
]

Puzzle = dict[str, Any]
"""Plain JSON data, with the puzzle's `level` and its solution.

The names `id`, `kind`, `seed`, `version` and `format` are taken by the store.
"""


class PuzzleFault(SpieltischError):
    """A puzzle is malformed, or is not what it claims to be. The message says why."""


class CannotGenerate(SpieltischError):
    """No puzzle can be made for these options in reasonable time. The message says why."""


class Found(NamedTuple):
    """What a file holds from a line on, counted from 1: a candidate for `adopt`, or why there is none."""

    line: int
    candidate: Any


class PrintInfo(NamedTuple):
    """What a book needs to know of a puzzle. Sizes are a width and a height in points."""

    name: str
    """Of its sort, which may be a variant. Each sort has its own sections."""
    rules: str = ""
    frame: tuple[float, float] = (0, 0)
    """The least in which it can be solved with a pencil. A page holds fewer rather than smaller ones."""
    solution_frame: tuple[float, float] = (0, 0)
    keeps_shape: bool = False
    """It is always drawn in the proportions of these frames, so it can be centred."""
    parts: tuple[str, ...] = ()
    """In large print, or on small paper, each gets a frame. `draw` finds its name in the field `part`."""


class Generator(ABC, Generic[OptionsT]):
    """Makes and proves puzzles of one kind. Derive from `Generator[YourOptions]`.

    Every command imports this class, so import solvers inside its methods.
    """

    kind: ClassVar[str]
    levels: ClassVar[tuple[str, ...]] = ("easy", "medium", "hard")
    version: ClassVar[int] = 1
    """Raise it when a seed gives another puzzle than before."""
    continued_versions: ClassVar[tuple[int, ...]] = ()
    """Earlier versions whose packs may be filled up with this one's puzzles. They share `identity`."""

    added_options: ClassVar[tuple[str, ...]] = ()
    """Options that are newer than `version`. At their defaults they change no pack, so older ones go on."""

    formats: ClassVar[tuple[str, ...]] = ()
    """The kind's own export formats, which `write` writes."""
    per_page: ClassVar[int] = 0
    """How many puzzles a page holds at most, unless told otherwise. 0 for a kind without `draw`."""
    solution_fields: ClassVar[tuple[str, ...]] = ("solution",)
    """All fields that give a puzzle away. One that has none of them cannot be exported without solutions."""

    hint_needs: ClassVar[tuple[str, ...]] = ()
    """The top-level modules that `hint` imports. Where one is missing, a game's `hints` is False."""

    starter_plan: ClassVar[tuple[tuple[str, dict[str, Any], int], ...]] = ()
    """What `starter.jsonl` holds, in its order: level, options and how many."""
    starter_parts: ClassVar[tuple[str, ...]] = ()
    """What `starter_part` may give. Each is stored as a pack of its own, `starter:KIND:PART`."""
    numbered: ClassVar[int] = 0
    """So many of each level, the first in the starter pack, are dealt only to a `Want` with their number."""

    languages: ClassVar[tuple[str, ...]] = ("en", "de")
    """`show`, `draw` and `print_info` are given the nearest of these to what was asked for."""

    options_type: ClassVar[type[Options]] = Options

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for base in cls.__dict__.get("__orig_bases__", ()):
            for argument in get_args(base):
                if isinstance(argument, type) and issubclass(argument, Options):
                    cls.options_type = argument

    @abstractmethod
    def generate(self, seed: int, level: str, options: OptionsT) -> Puzzle:
        """A proven puzzle. The same arguments give the same puzzle on every machine."""

    def generate_many(self, seeds: Sequence[int], level: str, options: OptionsT) -> list[Puzzle]:
        """What `generate` gives for each seed. Override it where puzzles can share the cost of a proof."""
        return [self.generate(seed, level, options) for seed in seeds]

    @abstractmethod
    def verify(self, puzzle: Puzzle) -> None:
        """Prove the puzzle and its level anew, or raise `PuzzleFault`. It may be any JSON object at all."""

    def completed(self, puzzle: Puzzle) -> Puzzle:
        """A sound puzzle with any fields that were added since it was made: to import, export or show it."""
        return puzzle

    def identity(self, puzzle: Puzzle) -> str:
        """A text that two puzzles share if one is a copy of the other."""
        return json.dumps(puzzle, sort_keys=True)

    def fits(self, puzzle: Puzzle, options: OptionsT) -> bool:
        """Whether a stored puzzle of the right level serves a game that wants these options."""
        return True

    def serve(self, puzzles: Iterator[Puzzle]) -> list[Puzzle] | None:
        """Take the puzzles for one match from those that fit, or give None if they run out first."""
        first = next(puzzles, None)
        return None if first is None else [first]

    def hint(self, puzzle: Puzzle, position: Any) -> Any:
        """Plain data that helps a player on from `position`, or None. It runs in a worker process."""
        return None

    def usual_level(self, options: OptionsT) -> str:
        """The level of a pack for which none is named."""
        return self.levels[(len(self.levels) - 1) // 2]

    def check(self, level: str, options: OptionsT) -> None:
        """Raise `CannotGenerate` at once for a request that is known to be impossible."""

    def show(self, puzzle: Puzzle, language: str, solution: bool) -> str:
        """The puzzle, or its solution, as text for a terminal."""
        shown = {
            name: value for name, value in puzzle.items() if solution or name not in self.solution_fields
        }
        return json.dumps(shown, indent=2, ensure_ascii=False)

    def draw(
        self, puzzle: Puzzle, canvas: "Canvas", size: tuple[float, float], language: str, solution: bool
    ) -> None:
        """Draw the puzzle or its solution, for PDF, SVG and PNG: into `size`, up and right of the origin."""
        raise NotImplementedError

    def print_info(self, puzzle: Puzzle, language: str) -> PrintInfo:
        return PrintInfo(self.kind.replace("-", " ").capitalize())

    def write(self, puzzle: Puzzle, format: str) -> str:
        """The puzzle in one of `formats`, with its line end."""
        raise NotImplementedError

    def read(self, lines: Iterator[str]) -> Iterator[Found]:
        """Find the puzzles in a decoded file that is not our own export. A bad one is a `PuzzleFault`."""
        raise SpieltischError(f"{self.kind} puzzles can be imported from JSON Lines only")

    def adopt(self, candidate: Any) -> Puzzle:
        """Solve, prove and grade what `read` found, or raise `PuzzleFault`. It runs in a worker process."""
        raise NotImplementedError

    def starter(self) -> Iterator[Puzzle]:
        """The puzzles that serve before any is generated: `starter.jsonl` beside the generator's module."""
        path = Path(str(sys.modules[type(self).__module__].__file__)).with_name("starter.jsonl")
        if path.exists():
            with path.open(encoding="utf-8") as lines:
                yield from map(json.loads, lines)

    def starter_part(self, puzzle: Puzzle) -> str | None:
        """One of `starter_parts`, for a starter puzzle that nobody would expect in `starter:KIND`."""
        return None
