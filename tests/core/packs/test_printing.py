"""Books and pictures, read back as a printer or a browser would."""

import io
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pymupdf_fonts
import pypdfium2 as pdfium
import pytest
from PIL import Image

from spieltisch.packs.printing.design import Design
from spieltisch.packs.printing.pagination import plan_book
from spieltisch.packs.printing.sections import Item, Section
from spieltisch.store.packs import PuzzleRow
from spieltisch_generators import logic_grid, sudoku
from tests.core.packs.toy import Pairs, pair

TITLE = "Żółw, Αίνιγμα и загадка"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch, registry):
    monkeypatch.chdir(tmp_path)
    registry.add("sudoku", lambda: sudoku)
    registry.add("logic-grid", lambda: logic_grid)


def shelve(pack, name, *puzzles):
    Path("in.jsonl").write_text("".join(json.dumps(puzzle) + "\n" for puzzle in puzzles))
    assert pack("import pairs in.jsonl --pack", name).status == 0


def texts(file):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pdfium.PdfDocument(file)]


def margins(page):
    left, _, right, _ = zip(*(each.get_bounds() for each in page.get_objects()), strict=True)
    return min(left), page.get_width() - max(right)


def type_size(page, word):
    found = [each for each in page.get_objects(textpage=page.get_textpage()) if hasattr(each, "extract")]
    return next(each.get_font_size() * each.get_matrix().a for each in found if word in each.extract())


def test_a_book_has_its_parts_and_every_reference_leads_to_the_right_page(pack):
    shelve(pack, "mixed", pair(0, 1, "hard"), pair(0, 2), pair(0, 3, "hard"))
    result = pack("book b.pdf mixed starter:sudoku starter:logic-grid --count 3 --paper 6x9 --title", TITLE)
    pages = texts("b.pdf")
    assert result.out == f"b.pdf: 9 puzzles on {len(pages)} pages\n" and len(pages) % 2 == 0
    assert pages[0].startswith(TITLE) and pages[1] == ""
    contents = re.findall(r"([A-Z][a-z, ]+?) (?:\(.*?\) )?(\d+)", pages[2].partition(TITLE)[2])
    assert [heading for heading, _ in contents] == [
        "How to play", "Pairs, easy", "Pairs, hard", "Sudoku, easy", "Logic grid, easy", "Solutions",
    ]  # fmt: skip
    for heading, page in contents:
        assert pages[int(page) - 1].startswith(heading)
        assert not pages[int(page) - 2].startswith(heading)
    assert "each row, each column" in pages[3] and "who goes with what" in pages[3]
    places = [
        (number, here, int(there))
        for here, page in enumerate(pages, 1)
        for number, there in re.findall(r"No\. (\d) (?:Solution )?p\. (\d+)", page)
    ]
    assert len(places) == 18 and {(number, there, here) for number, here, there in places} == set(places)


def test_all_fonts_are_embedded_though_a_generator_asks_for_helvetica(pack):
    Path("own.ttf").write_bytes(pymupdf_fonts.myfont("spacemo"))
    for flags, family in (("", b"NotoSans"), ("--font own.ttf", b"SpaceMono")):
        pack(f"book b.pdf starter:pairs starter:logic-grid --count 1 {flags}")
        data = Path("b.pdf").read_bytes()
        fonts = re.findall(rb"/BaseFont /(\S+)", data)
        assert all(family in font for font in fonts) and data.count(b"/FontFile2") == len(fonts) > 0


def test_a_books_margins_are_mirrored_and_a_booklets_grids_are_centred(pack):
    pack("book b.pdf starter:sudoku --count 4 --paper 6x9 --gutter 10")
    book = pdfium.PdfDocument("b.pdf")
    assert book[4].get_size() == (432, 648)
    assert [*margins(book[4]), *margins(book[5])] == pytest.approx([64.3, 36, 36, 64.3], abs=1)
    for per_page in (1, 2, 6):
        pack(f"export starter:sudoku a.pdf --count 6 --paper a5 --per-page {per_page}")
        page = pdfium.PdfDocument("a.pdf")[0]
        grids = [box for each in page.get_objects() if (box := each.get_bounds())[3] - box[1] > 50]
        assert min(box[0] for box in grids) == pytest.approx(419.5 - max(box[2] for box in grids), abs=1)


def test_the_gutter_grows_with_the_book():
    def gutter(count):
        item = Item(1, PuzzleRow("", "easy", None, 1, ""), Pairs().print_info({}, "en"))
        design = Design(per_page=1, solutions=False)
        return plan_book([Section("Pairs", Pairs(), [item] * count)], design).area.gutter

    assert [gutter(count) for count in (10, 200, 400, 600)] == [9, 18, 27, 36]


def test_large_print_has_16_points_and_gives_a_logic_grid_two_pages(pack):
    pack("book b.pdf starter:logic-grid --count 1 --large-print")
    book, pages = pdfium.PdfDocument("b.pdf"), texts("b.pdf")
    assert pages[4] == "" and "No. 1" in pages[5] and "No. 1" in pages[6] and "No. 1 p. 6" in pages[7]
    assert "(No. 1) 6" in pages[2]
    assert type_size(book[3], "Work out") >= 16 and type_size(book[5], "category") >= 16


def test_a_large_logic_grid_gets_two_pages_of_a_small_book_rather_than_tiny_type(pack):
    for paper, count in (("a4", 1), ("6x9", 2)):
        pack(f"book b.pdf starter:logic-grid --level hard --count 1 --paper {paper}")
        found = [page for page, text in enumerate(texts("b.pdf")) if "Solution p." in text]
        assert len(found) == count and type_size(pdfium.PdfDocument("b.pdf")[found[0]], "category") >= 8


def test_solutions_run_on_from_one_section_to_the_next(pack):
    shelve(pack, "mixed", pair(0, 1, "hard"), pair(0, 2))
    pack("book b.pdf mixed")
    assert sum(page.startswith("Solutions") for page in texts("b.pdf")) == 1


def test_a_puzzle_that_two_packs_hold_is_printed_once(pack):
    shelve(pack, "a", pair(0, 1), pair(0, 2))
    shelve(pack, "b", pair(0, 2), pair(0, 3))
    result = pack("book b.pdf a b")
    assert ("3 puzzles" in result.out, result.err) == (True, "1 duplicate left out\n")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("book starter:pairs starter:sudoku", "name the book's file first"),
        ("book b.pdf starter:pairs nothing", "there is no pack 'nothing'"),
        ("book b.pdf starter:pairs --title 数独", "has no '数'"),
        ("book b.pdf starter:pairs --font notes.txt", "cannot be used as a TrueType font"),
        ("book b.pdf starter:pairs --level hard", "has no hard puzzle"),
        ("export starter:pairs b.svg", "name a folder"),
        ("export starter:pairs notes.txt --format png", "is not a folder"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(pack, db, command, cause):
    Path("notes.txt").write_text("no font")
    before = set(Path().iterdir())
    result = pack(command)
    assert (result.status, cause in result.err, set(Path().iterdir())) == (1, True, before)


def test_svg_and_png_show_each_puzzle_and_each_solution(pack):
    puzzle = next(sudoku.Sudoku().starter())
    pack("export starter:sudoku out --format svg --count 1")
    pack("export starter:sudoku out --format png --count 1 --no-solutions")
    assert sorted(path.name for path in Path("out").iterdir()) == [
        "starter-sudoku-001-solution.svg", "starter-sudoku-001.png", "starter-sudoku-001.svg",
    ]  # fmt: skip
    for ending, field in (("", "givens"), ("-solution", "solution")):
        root = ElementTree.parse(f"out/starter-sudoku-001{ending}.svg")
        outlines = {f"#{path.get('id')}": path.get("d") for path in root.findall("{*}defs/{*}path")}
        cells = {}
        for use in root.iterfind(".//{*}use"):
            x, y = map(float, use.get("transform")[:-1].split()[4:])
            assert outlines[use.get("href")]
            cells[9 * (8 - int((y - 6) // 38)) + int((x - 6) // 38)] = use.get("href")[-1]
        assert "".join(cells.get(cell, ".") for cell in range(81)) == puzzle[field]
    picture = Image.open(io.BytesIO(Path("out/starter-sudoku-001.png").read_bytes())).convert("L")
    pitch = (picture.width - 50) / 9
    middles = [(25 + (cell % 9 + 0.5) * pitch, 25 + (cell // 9 + 0.5) * pitch) for cell in range(81)]
    inked = [picture.crop((x - 40, y - 40, x + 40, y + 40)).getextrema()[0] < 99 for x, y in middles]
    assert inked == [digit != "." for digit in puzzle["givens"]]
