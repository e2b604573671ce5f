"""Which puzzles a book has, under which numbers and headings."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import Any, NamedTuple

from spieltisch.api.errors import SpieltischError
from spieltisch.generator import Generator, PrintInfo, Puzzle
from spieltisch.packs.printing.design import Design
from spieltisch.store.packs import PuzzleRow

MOST_PUZZLES = 10_000
"""ReportLab keeps all pages in memory."""


class Item(NamedTuple):
    number: int
    row: PuzzleRow
    print_info: PrintInfo
    part: str = ""

    def in_parts(self) -> list["Item"]:
        return [self._replace(part=part) for part in self.print_info.parts] or [self]

    def puzzle(self) -> Puzzle:
        return self.row.puzzle() | ({"part": self.part} if self.part else {})


class Section(NamedTuple):
    """Puzzles of one kind. It begins on a new page."""

    heading: str
    generator: Generator[Any]
    items: list[Item]


def whole_pack(
    generator: Generator[Any], numbered: Iterable[tuple[int, PuzzleRow]], design: Design
) -> Section:
    """In the pack's order, and with its numbers."""
    items = [
        Item(number, row, generator.print_info(row.puzzle(), design.language_for(generator)))
        for number, row in islice(numbered, MOST_PUZZLES + 1)
    ]
    _check_count(len(items))
    return Section("", generator, items)


def by_level(packs: Iterable[Section], design: Design) -> tuple[list[Section], int]:
    """A section for each sort and level of each pack, numbered through, and how many copies were left out."""
    sections: list[Section] = []
    numbers, seen, copies = count(1), set[str](), 0
    for pack in packs:
        for heading, items in _groups(pack, design):
            new = [item._replace(number=next(numbers)) for item in items if item.row.id not in seen]
            seen.update(item.row.id for item in new)
            copies += len(items) - len(new)
            _check_count(len(seen))
            if sections and sections[-1][:2] == (heading, pack.generator):
                sections[-1].items.extend(new)
            elif new:
                sections.append(Section(heading, pack.generator, new))
    return sections, copies


def _groups(pack: Section, design: Design) -> Iterator[tuple[str, list[Item]]]:
    levels = dict.fromkeys([*pack.generator.levels, *(item.row.level for item in pack.items)])
    for name in dict.fromkeys(item.print_info.name for item in pack.items):
        for level in levels:
            if items := [
                item for item in pack.items if (item.print_info.name, item.row.level) == (name, level)
            ]:
                yield f"{name}, {design.words.level(level)}", items


def _check_count(puzzles: int) -> None:
    if puzzles > MOST_PUZZLES:
        raise SpieltischError(f"a PDF holds at most {MOST_PUZZLES:,} puzzles; choose with --from and --count")
