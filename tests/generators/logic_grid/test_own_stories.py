"""An operator's story, from the example in the manual to a verified puzzle."""

import re
from pathlib import Path

import pytest

from spieltisch import SpieltischError
from spieltisch.cli.pack_files import with_files_read
from spieltisch.generator import PuzzleFault
from spieltisch_generators.logic_grid import LogicGrid, LogicGridOptions, theme
from spieltisch_generators.logic_grid.own_story import story_in

GRID = LogicGrid()
MANUAL = (Path(__file__).parents[3] / "docs/generators/logic-grid.md").read_text("utf-8")
STORY = re.findall(r"```toml\n(.*?)```", MANUAL, re.S)[0]


def options(story):
    return LogicGridOptions(categories=3, items=4, story=story)


def test_a_story_in_one_language_is_told_so_to_all_and_travels_with_its_puzzles():
    puzzle = GRID.generate(1, "easy", options(STORY))
    assert (puzzle["theme"], puzzle["title"]["de"]) == ("own", "The Office Party")
    assert all(clue["text"]["de"] == clue["text"]["en"] for clue in puzzle["clues"])
    GRID.verify(puzzle)
    puzzle["own_story"] = puzzle["own_story"] | {"en": puzzle["own_story"]["en"] | {"title": "{0.x}"}}
    with pytest.raises(PuzzleFault, match="'title' is not as the theme"):
        GRID.verify(puzzle)


@pytest.mark.parametrize("name", theme.THEMES)
def test_our_stories_meet_what_is_asked_of_an_operators(name):
    text = (Path(theme.__file__).with_name("themes") / f"{name}.toml").read_text("utf-8")
    assert story_in(text).categories == theme.load(name).categories


def test_a_title_may_have_an_emoji_of_several_parts():
    assert story_in(STORY.replace("Office", "👩\u200d🎨")).en.title == "The 👩\u200d🎨 Party"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_story_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text, file = STORY.replace("Ana", "Zoë"), tmp_path / "story.toml"
    file.write_bytes(f"\n{text}\n".replace("\n", "\r\n").encode(encoding))
    assert with_files_read(GRID, {"story": str(file), "items": "3"}) == {"story": text, "items": "3"}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"guests"', "“guests”", "not TOML: Invalid value (at line 5"),
        ('many = "', 'many =\xa0"', "that line has a no-break space"),
        pytest.param('"guests"', "9" * 5000, "not TOML", id="long number"),
        pytest.param("many", "a." * 50_000 + "a", "nested too deeply", id="deep key"),
        ("[en]", "[fr]", "'fr' is unknown"),
        ("title =", "titel =", "[en] is wrong: Object contains unknown field `titel`"),
        ('"the guest"', '"guest"', "[en]: one must be a noun after its article"),
        ("{count}", "{cuont}", "story cannot use {cuont} so; it may use {count}"),
        ("{count}", "{count:>99999999999}", "cannot use {count} so"),
        ("{count}", "{count", "without its partner"),
        ("exactly {gap}", "a while", "difference must mention {gap}"),
        (', "three hours"', "", "gaps needs 3 different entries"),
        ('"Ana"', '"Ben"', "category 1, en: items has the same phrase twice"),
        ('"Ana"', '"Soup"', "category 2, en: 'Soup' cannot be told from 'Soup'"),
        ('"the soup"', '"the pumpkin soup with ginger"', 'write "Short = Pumpkin soup with ginger"'),
        ('"the soup"', "7", "Expected `str`, got `int` - at `items["),
        ('"the soup"', '"the [soup]"', "must be plain words"),
        ("brought [{it}]", "brought {it}", "category 2, en: does needs the item in one pair of brackets"),
        ('en.name = "Dish"', 'name = "Dish"', "category 2 must have keys that begin with en."),
        (', "the soup"', "", "the story has only 3 items: add more, or give -o items=3"),
    ],
)
def test_a_fault_in_a_story_is_named_with_its_place(old, new, cause):
    assert old in STORY
    with pytest.raises(SpieltischError, match=re.escape(cause)):
        GRID.check("easy", options(STORY.replace(old, new)))
