"""Follows docs/writing-a-game.md and docs/trick-games.md as a reader would."""

import re
from pathlib import Path

from spieltisch.scaffold import write_game

DOCS = Path(__file__).parents[3] / "docs"
SECTIONS = {
    "noughts": ["Tic-tac-toe"],
    "elements": ["Hidden cards", "Your own art"],
    "chase": ["Real time"],
    "eyes": ["A whole game"],
}


def files_of(heading, docs=DOCS):
    """The (path, language, text) of each block that a path in backticks and a colon introduce."""
    pages = "".join((docs / name).read_text("utf-8") for name in ("writing-a-game.md", "trick-games.md"))
    section = pages.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    files = re.findall(r"`([\w/.]+)`:\n\n```(\w+)\n(.*?)```", section, re.DOTALL)
    assert len(files) == len(re.findall(r"```(?!sh)\w+", section)), "a block of code names no file"
    return files


def follow(heading, folder, docs=DOCS):
    for name, language, text in files_of(heading, docs):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(patched(path.read_text("utf-8"), text) if language == "diff" else text, "utf-8")


def patched(source, diff):
    for hunk in re.split(r"^@@.*\n", diff, flags=re.MULTILINE)[1:]:
        old, new = ("".join(line[1:] for line in hunk.splitlines(True) if line[0] != sign) for sign in "+-")
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def build(name, folder):
    write_game(name, folder)
    for heading in SECTIONS[name]:
        follow(heading, folder)
    return folder
