"""Every command line in a block of a release's docs runs, on one database, with fewer puzzles and matches."""

import re
import shlex
import shutil

import pytest
import trio
import typer

from spieltisch.cli import build_app
from spieltisch.registry import installed
from spieltisch_clients import connect
from tests.released.release import run_python
from tests.serving import running_server
from tests.stored.evening import PASSWORD, in_this_process, spieltisch

ONLY_PARSED = re.compile(r"spieltisch (serve|play|peer) |spieltisch play$|--scheduler|/var/backups")
"""They need a terminal, another machine or a system's folders."""
OF_THE_GUIDES = re.compile("noughts|elements|purse")
"""`test_guides.py` runs them, with their packages."""
SMALLER = {
    r"--(count|matches) \d+": r"--\1 2",
    r"show sunday 17": "show sunday 2",
    r"check mau-mau": "check mau-mau --matches 2",
    r"--all": "ludo",
}


def command_lines(release, page):
    lines = "".join(release.blocks(page, "sh|console|")).splitlines()
    found = (re.match(r"(?:\$ |RELEASE=\w+ | *)(spieltisch [^#&]*)", line) for line in lines)
    return [match[1].strip() for match in found if match and "GAME" not in match[1]]


def test_every_command_line_is_understood(release):
    lines = [line for page in release.pages for line in command_lines(release, page)]
    assert len(lines) > 40
    program = typer.main.get_command(build_app())
    for line in lines:
        command, (_, *words) = program, shlex.split(line)
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        _, unknown, _ = command.make_parser(typer.Context(command)).parse_args(words)
        assert unknown == [], line


async def register(url):
    for nick in ("ada", "bob", "olga"):
        async with connect(url, nick, password=PASSWORD, register=True):
            pass


@pytest.mark.long
def test_the_command_lines_of_each_page_run_in_their_order(release, tmp_path, monkeypatch):
    monkeypatch.setattr("spieltisch.packs.workers._Local.run", in_this_process)
    with running_server(tmp_path) as server:
        trio.run(register, server.url)
    givens = next(iter(installed().generator("sudoku").starter()))["givens"]
    for number, page in enumerate(release.pages):
        (folder := tmp_path / str(number)).mkdir()
        monkeypatch.chdir(folder)
        (folder / "collection.sdm").write_text(givens)
        monkeypatch.setenv("SPIELTISCH_DB", str(shutil.copy(server.database, folder)))
        for line in command_lines(release, page):
            if not (ONLY_PARSED.search(line) or OF_THE_GUIDES.search(line)):
                for old, new in SMALLER.items():
                    line = re.sub(old, new, line)
                spieltisch(*shlex.split(line)[1:])


@pytest.mark.long
def test_the_terminal_draws_a_snapshot(release, tmp_path):
    _, line = release.blocks("docs/terminal.md", "sh")
    assert " of 6" in run_python(*line.partition("[")[0].split()[1:], cwd=tmp_path)
