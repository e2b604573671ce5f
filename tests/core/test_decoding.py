"""Texts that a guess at the encoding gets wrong."""

import io

import pytest

from spieltisch.decoding import lines_of

GRID = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
TEXTS = {
    "one word": "Grüße\n",
    "one letter": "ä",
    "quotes": 'motd = "„Tür“ – 5 €"\n',
    "dots": GRID,
    "rules": "+-------+-------+\n| . . . | . 7 . |\n" * 9,
    "late umlaut": f"{GRID}\n" * 2000 + "# Rätsel\n",
}
WIDE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def read(data):
    return "".join(lines_of(io.BufferedReader(io.BytesIO(data))))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", *WIDE])
@pytest.mark.parametrize("name", TEXTS)
def test_a_text_comes_back_as_it_was_saved(name, encoding):
    assert read(TEXTS[name].encode(encoding)) == TEXTS[name]


@pytest.mark.parametrize("encoding", WIDE)
def test_a_character_may_lie_across_the_end_of_the_sample(encoding):
    for length in range(252, 258):
        text = (f"{GRID}\n" * 30)[:length] + "🎲\n"
        assert read(text.encode(encoding)) == text


def test_utf_16_that_was_cut_off_is_read_as_far_as_it_goes():
    assert read(f"{GRID}\n53".encode("utf-16")[:-1]) == f"{GRID}\n5\ufffd"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_mark_may_begin_in_any_script(encoding):
    text = "数独の問題一覧 Судоку на воскресенье\n" * 8 + GRID
    assert read(text.encode(encoding)) == text


def test_files_that_were_joined_keep_their_own_encodings():
    assert read("Bär\n".encode() + "Tür\n".encode("cp1252") + "Öl\n".encode("utf-8-sig")) == "Bär\nTür\nÖl\n"
