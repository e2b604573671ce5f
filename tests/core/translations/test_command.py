import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("registry")


def test_each_language_is_listed_with_how_much_of_it_there_is(run):
    lines = run("languages --only reversi").out.splitlines()
    total = re.fullmatch(r"en +English: (\d+) of \1 texts", lines[0])[1]
    assert lines[2:] == [
        f"fr      Français: 0 of {total} texts, 1 rules page missing",
        f"pl      Polski: 2 of {total} texts",
    ]


def test_what_is_missing_and_what_is_wrong_is_named(run):
    result = run("languages pl")
    lines = result.out.splitlines()
    assert "missing: games/reversi.toml: event.passed" in lines
    assert "missing: terminal.toml: days.one, days.few, days.many, days.other" in lines
    assert "missing: games/skat.md" in lines
    assert [line for line in lines if "reversi.md" in line or "reversi.toml: event.placed" in line] == []
    assert "reversi.toml: `blurp` is no key of the original" in result.out
    assert "page.toml translates nothing that is installed" in result.out
    assert result.status == 1


def test_a_draft_that_is_filled_in_is_a_whole_translation(run, registry):
    assert run("languages ru --write --only reversi").status == 0
    texts, page = Path("ru/games/reversi.toml"), Path("ru/games/reversi.md")
    draft = texts.read_text()
    assert '{count} discs.\n"event.placed.one" = ""  # for 1, 21, 31, 41, …\n' in draft
    assert ": 0 of " in run("languages ru --only reversi").out
    assert "wrote" not in run("languages ru --write --only reversi").out

    filled, original = [], ""
    for line in draft.splitlines():
        original = line[2:] if line.startswith("# ") else original
        filled.append(line.replace('""', f'"Я {original}"'))
    texts.write_text("\n".join(filled))
    page.write_text("Правила")
    assert re.fullmatch(r"Русский: (\d+) of \1 texts, 0 faults\n", run("languages ru --only reversi").out)


def test_writing_keeps_all_that_a_file_has(run, registry):
    mine = b'# Mine.\r\n[event]\r\npassed = "{seat} pasuje"\r\nplaced.other = "{seat} {cell} {count}"\r\n'
    (path := Path("cs/games/reversi.toml")).parent.mkdir(parents=True)
    path.write_bytes(b"\xef\xbb\xbf" + mine)
    assert run("languages cs --write --only reversi").status == 0
    assert path.read_bytes().endswith(mine)
    assert re.findall(r'"event\.\S+', path.read_text()) == ['"event.placed.one"', '"event.placed.few"']
    assert ": 1 of " in run("languages cs --only reversi").out

    path.write_text(broken := 'title = "Reversi')
    assert "reversi.toml is not TOML: Unterminated string" in run("languages cs --write --only reversi").err
    assert path.read_text() == broken


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ("polish", "'polish' is no language tag"),
        ("--write", "name the language's folder"),
        ("pl --only chess960", "there is no game 'chess960'"),
        ("nowhere/pl", "is no folder"),
        ("ru --write --only chess960", "there is no game"),
    ],
)
def test_bad_input_is_named(run, words, error, tmp_path):
    assert error in run(f"languages {words}").err
    assert list(tmp_path.iterdir()) == []
