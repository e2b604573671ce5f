"""The games, the bot, the generator and the other Python of a release's docs run on today's code."""

import os
import re
import shutil
import tomllib

import pytest

from spieltisch.registry import installed
from tests.core.tutorial.pages import SECTIONS, follow
from tests.released.release import declare, run_python

pytestmark = pytest.mark.long


def spieltisch(words, folder):
    return run_python("-m", "spieltisch", *words.split(), cwd=folder)


def scaffold(release, name, site, monkeypatch):
    """Writes the package by the release's `new-game`, and installs it."""
    release.python("-m", "spieltisch", "new-game", name, cwd=site.parent)
    folder = site.parent / name
    project = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]
    declare(site, project["name"], project["version"], project["entry-points"])
    monkeypatch.setenv("PYTHONPATH", str(folder / "src"), prepend=os.pathsep)
    return folder


def follow_guide(release, name, folder):
    for heading in SECTIONS[name]:
        follow(heading, folder, release.folder / "docs")


def run_tests(folder):
    return run_python("-m", "pytest", "-q", "-p", "no:cacheprovider", cwd=folder)


def install_module(release, page, path, site):
    """The page's one block of Python, with the entry points that the page gives it."""
    (code,), (settings,) = release.blocks(page, "python"), release.blocks(page, "toml")
    (site / path).parent.mkdir(exist_ok=True)
    (site / path).write_text(code, "utf-8")
    declare(site, "example", "1", tomllib.loads(settings)["project"]["entry-points"])


def test_the_scaffolded_game_passes_its_own_tests(release, site, monkeypatch):
    folder = scaffold(release, "my-game", site, monkeypatch)
    assert "3 passed" in run_tests(folder)
    assert spieltisch("check my-game --matches 5", folder).startswith("my-game: ok")


@pytest.mark.parametrize("name", ["noughts", "chase"])
def test_a_game_of_the_guide_passes_its_tests_and_has_bots(release, name, site, monkeypatch):
    follow_guide(release, name, folder := scaffold(release, name, site, monkeypatch))
    assert "2 passed" in run_tests(folder)
    assert "normal" in spieltisch(f"arena {name} --bots normal,random --matches 2 --jobs 1", folder)


def test_the_card_game_keeps_the_releases_record_and_takes_its_fix(release, site, monkeypatch):
    follow_guide(release, "elements", folder := scaffold(release, "elements", site, monkeypatch))
    as_then = release.env | {"PYTHONPATH": f"{release.env['PYTHONPATH']}:{site}:{folder / 'src'}"}
    run_python("-m", "spieltisch", "check", "elements", "--matches", 5, "--keep", cwd=folder, env=as_then)
    assert list(folder.glob("src/*/records/elements-v1-*.json"))
    assert "2 passed" in run_tests(folder)
    follow("Fix a rule", folder, release.folder / "docs")
    assert spieltisch("check elements --matches 5 --keep", folder).startswith("elements: ok")


def test_the_trick_game_conforms(release, site, monkeypatch):
    follow_guide(release, "eyes", folder := scaffold(release, "eyes", site, monkeypatch))
    assert spieltisch("check eyes --matches 2", folder).startswith("eyes: ok")


def test_the_bot_plays_in_the_arena(release, site):
    install_module(release, "docs/bots.md", "middle.py", site)
    assert "middle" in spieltisch("arena four-in-a-row --bots middle,easy --matches 2 --jobs 1", site)


def test_the_generator_prints_what_its_page_says(release, site):
    install_module(release, "docs/writing-a-generator.md", "change.py", site)
    (session,) = release.blocks("docs/writing-a-generator.md", "console")
    (generating, verifying) = re.findall(r"\$ spieltisch (.*)\n([^$]*)", session)
    for words, printed in (generating, verifying):
        assert spieltisch(words, site) == printed


def test_the_set_of_pairs_is_played(release, site):
    install_module(release, "docs/pairs-sets.md", "weather/__init__.py", site)
    (assets := site / "weather/assets").mkdir()
    shutil.copy(next(release.folder.glob("plugins/*/pairs/**/*.svg")), assets / "snow.svg")
    (assets / "crunch.ogg").write_bytes(b"OggS")
    words = "arena pairs --bots easy,random --matches 2 --jobs 1 -o set=weather -o width=5 -o height=2"
    assert "easy" in spieltisch(words, site)


def test_the_readme_plays_a_move(release, capsys):
    exec(*release.blocks("README.md", "python"), {})
    assert capsys.readouterr().out == f"[1] {list('abcdefg')}\n"


def test_the_invariant_of_mau_mau_holds(release):
    exec(*release.blocks("docs/checking.md", "python"), names := {})
    names["test_conforms"]()


def test_the_scene_is_built(release):
    exec(*release.blocks("docs/scenes.md", "python"), names := {})
    assert [panel.id for panel in names["scene"].panels] == ["board", "seat0"]


@pytest.mark.parametrize("kind", ["klondike", "minefield"])
def test_a_generator_gives_the_hint_on_its_page(release, kind):
    (code,) = release.blocks(f"docs/generators/{kind}.md", "python")
    *before, call, shown = code.splitlines()
    # The page's field has mines that make both open cells show 1.
    field = {"width": 5, "height": 5, "mines": [[0, 1]]}
    generator = installed().generator(kind)
    names = {
        "generator": generator,
        "puzzle": field if kind == "minefield" else next(iter(generator.starter())),
    }
    exec("\n".join(before), names)
    assert eval(call, names) == eval(shown.removeprefix("# "))
