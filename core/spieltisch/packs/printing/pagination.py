"""Which page holds what. It is known before anything is drawn, so pages can refer to later ones."""

from collections.abc import Iterable, Sequence
from itertools import groupby, repeat
from typing import Any, NamedTuple

from spieltisch.generator import Generator
from spieltisch.packs.printing import front_matter
from spieltisch.packs.printing.design import MM, Design
from spieltisch.packs.printing.front_matter import PrintedLine
from spieltisch.packs.printing.geometry import Frames, TypeArea, frames_for, gutter_for
from spieltisch.packs.printing.sections import Item, Section

_SORTS_IN_LINES = 5
"""On the title page, up to so many sorts of puzzle get a line each."""


class TitlePage(NamedTuple):
    subtitles: list[str]


class TextPage(NamedTuple):
    heading: str
    lines: list[PrintedLine]


class PuzzlePage(NamedTuple):
    heading: str
    generator: Generator[Any]
    items: list[Item]
    frames: Frames
    solution: bool


Page = TitlePage | TextPage | PuzzlePage | None
"""None is a blank one."""


class Plan(NamedTuple):
    area: TypeArea
    pages: list[Page]
    levels_in_captions: bool = False
    """A book's headings have them instead."""

    def pages_of(self, *, solutions: bool) -> dict[int, int]:
        """By a puzzle's number, the page on which it begins."""
        return {
            item.number: number
            for number, page in reversed([*enumerate(self.pages, 1)])
            if isinstance(page, PuzzlePage) and page.solution == solutions
            for item in page.items
        }


def plan_booklet(section: Section, design: Design) -> Plan:
    """Only puzzles and solutions. It is for a printer at home, so by default it has no gutter."""
    area = TypeArea.of(design, (design.gutter or 0) * MM)
    puzzles, solutions = _body([section], area, design)
    return Plan(area, [*puzzles[0], *solutions], levels_in_captions=True)


def plan_book(sections: Sequence[Section], design: Design) -> Plan:
    gutter = gutter_for(1) if design.gutter is None else design.gutter * MM
    while True:
        area = TypeArea.of(design, gutter)
        pages = _book(sections, area, design)
        # A wider gutter may make more pages, and these may ask for a wider one still.
        if design.gutter is not None or gutter_for(len(pages)) <= gutter:
            return Plan(area, pages)
        gutter = gutter_for(len(pages))


def _book(sections: Sequence[Section], area: TypeArea, design: Design) -> list[Page]:
    words = design.words
    puzzles, solutions = _body(sections, area, design)
    rules = front_matter.paginated(front_matter.rules(sections, area), area)
    chapters: list[tuple[str, Sequence[Page]]] = [
        (words("book.rules"), [TextPage(words("book.rules"), lines) for lines in rules]),
        *(
            (f"{section.heading} ({_numbers(section, design)})", run)
            for section, run in zip(sections, puzzles, strict=True)
        ),
        (words("book.solutions"), solutions),
    ]
    chapters = [chapter for chapter in chapters if chapter[1]]

    def contents(firsts: Iterable[int]) -> list[TextPage]:
        entries = map(front_matter.entry, (heading for heading, _ in chapters), firsts)
        return [TextPage(words("book.contents"), lines) for lines in front_matter.paginated(entries, area)]

    names = dict.fromkeys(section.items[0].print_info.name for section in sections)
    total = sum(len(section.items) for section in sections)
    sorts = [*names] if len(names) <= _SORTS_IN_LINES else [", ".join(names)]
    title: list[Page] = [TitlePage([words("book.puzzles", count=total), *sorts] if total > 1 else []), None]
    before, firsts, body = len(title) + len(contents(repeat(1))), [], list[Page]()
    for _, run in chapters:
        # The two pages of one puzzle face each other, so it begins on a left one.
        if isinstance(run[0], PuzzlePage) and run[0].items[0].part and (before + len(body)) % 2 == 0:
            body.append(None)
        firsts.append(before + len(body) + 1)
        body += run
    pages = [*title, *contents(firsts), *body]
    return pages + [None] * (len(pages) % 2)


def _numbers(section: Section, design: Design) -> str:
    first, last = section.items[0].number, section.items[-1].number
    if first == last:
        return design.words("book.number", number=first)
    return design.words("book.numbers", first=first, last=last)


def _body(
    sections: Sequence[Section], area: TypeArea, design: Design
) -> tuple[list[list[PuzzlePage]], list[PuzzlePage]]:
    """The pages of each section, and those of all solutions."""

    def puzzle_pages(section: Section) -> list[PuzzlePage]:
        frames, items = frames_for(section, area, design, solution=False), section.items
        cramped = not (design.per_page or all(frames.hold(item.print_info.frame) for item in items))
        if design.large_print or cramped:
            items = [part for item in items for part in item.in_parts()]
        return _filled(PuzzlePage(section.heading, section.generator, items, frames, solution=False))

    # Solutions of one shape run on from one section to the next.
    solutions: list[PuzzlePage] = []
    for (generator, frames), run in groupby(
        sections if design.solutions else (),
        lambda section: (section.generator, frames_for(section, area, design, solution=True)),
    ):
        items = [item for section in run for item in section.items]
        solutions += _filled(
            PuzzlePage(design.words("book.solutions"), generator, items, frames, solution=True)
        )
    return list(map(puzzle_pages, sections)), solutions


def _filled(overfull: PuzzlePage) -> list[PuzzlePage]:
    items, count = overfull.items, len(overfull.frames.corners)
    return [overfull._replace(items=items[first : first + count]) for first in range(0, len(items), count)]
