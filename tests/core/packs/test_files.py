import csv
import gzip
import io
import json
import re
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spieltisch import decoding
from spieltisch.packs.printing import sections
from spieltisch.packs.records import csv_row, find_puzzles
from tests.core.packs.toy import Pairs, pair

NOTED = {**pair(1, 2), "note": {"de": "Grüße, „Bär“; fünf"}, "ratio": 0.25, "proven": True}


@pytest.fixture
def load(pack, tmp_path):
    def load(content, name="in"):
        file = tmp_path / "puzzles"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return pack(f"import pairs --pack {name}", file)

    return load


def jsonl(*puzzles):
    return "".join(json.dumps(puzzle, ensure_ascii=False) + "\n" for puzzle in puzzles)


def solutions(pack, words="export in"):
    return [record["solution"] for record in pack(words).records()]


@pytest.mark.parametrize("format", ["jsonl", "csv", "lines"])
def test_export_import_export_gives_the_same_bytes(pack, load, format):
    pack("generate pairs --pack a --count 30")
    load(jsonl(NOTED), "a")
    exported = pack(f"export a --format {format}").out
    assert load(exported, "b").out == "b: 31 puzzles imported, 0 duplicates skipped, 0 refused\n"
    assert pack(f"export b --format {format}").out == exported
    assert (pack("export b") == pack("export a")) == (format != "lines")


def test_an_export_has_each_puzzles_id_seed_and_generator_version(pack, load):
    load(jsonl({"id": "mine", "seed": 12, "version": 7, **pair(1, 2)}))
    [record] = pack("export in").records()
    assert re.fullmatch("[0-9a-f]{16}", record.pop("id"))
    assert record == {"kind": "pairs", "seed": 12, "version": 7, "format": 1, **pair(1, 2)}


def test_a_part_is_chosen_by_first_number_count_and_level(pack, load):
    load(jsonl(*(pair(0, number, "hard" if number % 2 else "easy") for number in range(1, 10))))
    assert solutions(pack, "export in --from 4 --count 2") == [[0, 4], [0, 5]]
    assert solutions(pack, "export in --from 4 --count 2 --level hard") == [[0, 5], [0, 7]]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--from 4", "no puzzle from number 4"),
        ("--level hard", "no hard puzzle"),
        ("--level tricky", "levels: easy, medium, hard"),
        ("--format doc", "formats: jsonl, csv, lines, pdf"),
        ("--format pdf --paper b5", "papers: a4"),
        ("--format pdf --per-page 13", "1 to 12"),
        ("--format pdf --language fr", "languages: en, de"),
        ("--format pdf --title 数独", "has no '数'"),
    ],
)
def test_a_refused_export_leaves_the_old_file(pack, tmp_path, words, cause):
    file = tmp_path / "out" / "old"
    file.parent.mkdir()
    file.write_text("precious")
    result = pack(f"export starter:pairs {words}", file)
    assert (result.status, cause in result.err) == (1, True)
    assert [file.read_text() for file in file.parent.iterdir()] == ["precious"]


def test_an_export_does_not_overwrite_the_database(pack, path):
    assert "is the database itself" in pack("export starter:pairs", path).err


def test_a_pack_can_be_saved_after_its_plugin_is_gone(pack, load, registry):
    load("3 1\n")
    registry.generators.clear()
    assert solutions(pack) == [[1, 2]]


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-a", "@SUM(A1)", " =1", "\t=1", "\r=1", "1" * 81, "12e4", "TRUE"]
)
def test_a_spreadsheet_neither_runs_nor_rounds_a_text(pack, load, text):
    load(jsonl({**pair(1, 2), "note": text}))
    [row] = csv.DictReader(io.StringIO(pack("export in --format csv").out))
    assert row["note"][0] in "'\""


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.recursive(
        st.none()
        | st.booleans()
        | st.integers(-(2**63), 2**63)
        | st.text()
        | st.text("0.e1-'\"[]{} ,nul\n#"),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
        max_leaves=4,
    )
)
def test_any_value_comes_back_from_csv_as_it_went(value):
    fields = {"kind": "pairs", "format": 1, "level": "easy", "note": value}
    file = io.StringIO(newline=None)
    csv.writer(file).writerows([list(fields), csv_row(fields, fields)])
    file.seek(0)
    [found] = find_puzzles(Pairs(), file)
    assert json.dumps(found.candidate.puzzle["note"]) == json.dumps(value)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_our_csv_is_read_as_a_spreadsheet_saves_it(pack, load, separator):
    load(jsonl(NOTED), "a")
    header, row = csv.reader(io.StringIO(pack("export a --format csv").out.removeprefix("\ufeff")))
    file = io.StringIO()
    rows = [["Our puzzles"], [], [name.title() for name in header], [""] * 3, [*row[:-1], "TRUE", ""]]
    csv.writer(file, delimiter=separator).writerows(rows)
    assert load(file.getvalue().encode("cp1252")).status == 0
    assert pack("export in") == pack("export a")


@pytest.mark.parametrize(("cell", "seed"), [("12", 12), ("12.0", 12), ("8.75E+13", None), ("", None)])
def test_a_seed_is_kept_unless_a_spreadsheet_has_rounded_it(pack, load, cell, seed):
    load(f'kind,format,seed,level,sum,gap,solution\npairs,1,{cell},easy,3,1,"[1,2]"\n')
    assert pack("export in").records()[0]["seed"] == seed


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_is_read_however_it_was_saved(pack, load, encoding, end):
    text = "Für Sonntag\n\n" + jsonl(NOTED, pair(3, 4)).rstrip()
    assert load(text.replace("\n", end).encode(encoding)).status == 0
    assert [record.get("note") for record in pack("export in").records()] == [NOTED["note"], None]


def test_a_bad_puzzle_is_reported_with_its_line_and_shifts_no_other(pack, load):
    lines = [
        jsonl(pair(1, 2))[:20] + "\n",
        jsonl(pair(1, 2), {**pair(1, 3), "sum": 9}, {"level": "easy"}, pair(1, 4, "tricky"), [1]),
        jsonl({**pair(1, 5), "kind": "sudoku"}, {**pair(1, 5), "format": 2}),
        '{"a":' + "[" * 40 + "]" * 40 + "}\n" + '{"a":' + "[" * 100_000 + "\n\n",
        jsonl(pair(1, 2), pair(1, 6)),
    ]
    result = load("".join(lines))
    assert result[:2] == (1, "in: 2 puzzles imported, 1 duplicate skipped, 9 refused\n")
    causes = {
        1: "JSON",
        3: "not fit",
        4: "malformed",
        5: "level",
        6: "JSON",
        7: "kind",
        8: "format",
        9: "nested",
    }
    reports = dict(re.findall(r"line (\d+): (.*)", result.err))
    assert all(cause in reports[str(line)] for line, cause in causes.items()), reports
    assert solutions(pack) == [[1, 2], [1, 6]]


def test_any_other_file_is_read_and_proven_by_the_generator(pack, load):
    result = load("3 1\n7\n\n4 1\n9 1\n")
    assert result.err.startswith("line 2: it is not two numbers\nline 4: it has no solution\n")
    assert solutions(pack) == [[1, 2], [4, 5]]


def test_importing_again_only_counts_duplicates(pack, load):
    pack("generate pairs --pack a --count 3")
    assert load(pack("export a").out, "a")[:2] == (
        0,
        "a: 0 puzzles imported, 3 duplicates skipped, 0 refused\n",
    )
    assert pack("generate pairs --pack a --count 4").status == 0
    load("3 1\n", "a")
    assert "holds imported puzzles" in pack("generate pairs --pack a --count 9").err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "holds no pairs puzzle"),
        (gzip.compress(b"3 1\n", mtime=0), "gzip"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "not text"),
        (json.dumps([pair(1, 2)]), "one JSON document"),
        (json.dumps(pair(1, 2), indent=2), "one JSON document"),
    ],
)
def test_a_file_without_puzzles_is_refused_and_leaves_no_pack(pack, load, content, cause):
    result = load(content)
    assert (result.status, cause in result.err, pack("list --json").out) == (1, True, "[]\n")


def test_an_endless_line_ends_the_import_and_keeps_what_came_before(pack, load, monkeypatch):
    monkeypatch.setattr(decoding, "LONGEST_LINE", 99)
    result = load("".join(f"{number} {number}\n" for number in range(30)) + "7" * 200)
    assert result.err == "error: line 31 is longer than 99 characters (30 imported before that)\n"


def test_text_from_a_file_cannot_steer_the_terminal(pack, load, monkeypatch):
    monkeypatch.setattr(Pairs, "show", lambda self, puzzle, language, solution: puzzle["ink"])
    load(jsonl(pair(1, 2, ink="\x1b[2J")))
    assert pack("show in").out.endswith("\\x1b[2J\n")


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext, from poppler-utils")
def test_a_booklet_has_numbered_puzzles_and_then_their_solutions(pack, load, tmp_path):
    load(jsonl(*(pair(0, number, "hard") for number in range(1, 10))))
    file = tmp_path / "booklet.pdf"
    pack("export in --from 3 --count 5 --per-page 2 --paper letter --language de --title Rätsel<1>", file)
    pages = subprocess.check_output(["pdftotext", file, "-"], text=True).split("\f")[:-1]
    numbers = [sorted(re.findall(r"Nr\. (\d)", page)) for page in pages]
    assert numbers == [["3", "4"], ["5", "6"], ["7"], ["3", "4", "5", "6", "7"]]
    assert [("Summe 7" in page, "0 and 7" in page, "Lösungen" in page) for page in pages[2:]] == [
        (True, False, False),
        (False, True, True),
    ]
    assert all("Rätsel<1>" in page and "schwer" in page for page in pages)
    assert b"/MediaBox [ 0 0 612 792 ]" in file.read_bytes()


def test_a_booklet_warns_of_a_served_pack_and_has_a_largest_size(pack, tmp_path, monkeypatch):
    monkeypatch.setattr(sections, "MOST_PUZZLES", 2)
    assert "is served" in pack("export starter:pairs --count 2", tmp_path / "a.pdf").err
    assert "at most 2 puzzles" in pack("export starter:pairs", tmp_path / "a.pdf").err
