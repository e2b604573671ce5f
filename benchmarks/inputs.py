"""Compares what reading each kind of input costs at a usual size and at ten times that."""

import io
import json
import sys
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from importlib.metadata import EntryPoint
from itertools import cycle, islice
from pathlib import Path
from types import ModuleType

from benchmarks import servers
from benchmarks.report import Figures, Report, Target, alternate
from spieltisch.cli.seating.names import read_names
from spieltisch.decoding import lines_of
from spieltisch.packs.records import find_puzzles
from spieltisch.peers.chain.documents import Signed, Voted, read, write
from spieltisch.peers.messages import FromHost
from spieltisch.peers.table_link import TableLink
from spieltisch.registry import installed
from spieltisch.server import configuration
from spieltisch.server.competition.tournaments import typed_terms
from spieltisch.texts import read_texts
from spieltisch.translations.review import Original
from spieltisch_games.pairs.sets import GROUP, load_sets
from spieltisch_generators.logic_grid.own_story import story_in
from tests.core.peers.network import Network, first_move

Job = Callable[[], object]

MOST_GROWTH = 15
"""Ten would be exact. Larger data also misses the processor's caches more often."""
LEAST_SECONDS = 0.2
HEADINGS = {"size": "Usual size", "usual": "CPU ms", "tenfold": "At ten times the size"}


def link(_: Path, characters: int) -> Job:
    return partial(
        TableLink.read, f"https://example.org/{'a/' * (characters // 2 - 25)}#/p/skat/417-plum-river-oak"
    )


def peer_message(_: Path, votes: int) -> Job:
    return partial(read, write(Voted((Signed(1, bytes(80), bytes(64)),) * votes)), FromHost)


def journal(_: Path, moves: int) -> Job:
    """A guest resumes a match that has had so many moves."""
    net = Network()
    net.open("dots-and-boxes", {"size": 9})
    peers = net.fill()
    for made in range(moves):
        net.wait(lambda made=made: all(peer.display.position.ledger.inputs > made for peer in peers))
        mover = next(peer for peer in peers if peer.seat in peer.display.position.on_turn)
        net.play(mover, first_move(mover))
    return partial(net.knock, "bob")


def sudokus(spell: Callable[[list[dict[str, str]]], str], _: Path, count: int) -> Job:
    """Up to where a worker proves each puzzle."""
    generator = installed().generator("sudoku")
    classic = (one for one in generator.starter() if (one["size"], one["variant"]) == (9, "classic"))
    data = spell(list(islice(cycle(classic), count))).encode()
    return lambda: deque(find_puzzles(generator, lines_of(io.BufferedReader(io.BytesIO(data)))), 0)


def as_lines(puzzles: list[dict[str, str]]) -> str:
    return "\n".join(one["givens"] for one in puzzles)


def as_one_line(puzzles: list[dict[str, str]]) -> str:
    return " ".join(one["givens"] for one in puzzles)


def as_grids(puzzles: list[dict[str, str]]) -> str:
    return "\n\n".join("\n".join(one["givens"][at : at + 9] for at in range(0, 81, 9)) for one in puzzles)


def as_xml(puzzles: list[dict[str, str]]) -> str:
    games = (f'<game data="{one["givens"].replace(".", "0")}"/>' for one in puzzles)
    return f"<opensudoku>{''.join(games)}</opensudoku>"


def as_json_lines(puzzles: list[dict[str, str]]) -> str:
    return "\n".join(map(json.dumps, puzzles))


def story(_: Path, items: int) -> Job:
    text = """
        [en]
        title = "Guests"
        story = "There were {count}."
        one = "the guest"
        many = "guests"
        before = ["{a} came before {b}."]
        difference = ["{a} came {gap} before {b}."]
        next_to = ["{a} came next to {b}."]
        gaps = ["one", "two", "three", "four", "five"]
    """
    for name in "ABCDE":
        text += f"""
            [[categories]]
            en.name = "{name}"
            en.who = "{{it}}"
            en.does = "had [{{it}}]"
            en.items = {[f"{name}{number}" for number in range(items)]}
        """
    return partial(story_in.__wrapped__, text)


def names(folder: Path, players: int) -> Job:
    (file := folder / "names.csv").write_text("".join(f"Player {number}\n" for number in range(players)))
    return partial(read_names, file)


def tournament_terms(_: Path, words: int) -> Job:
    typed = list(islice(cycle(["rounds=3", "break=5m", "deals=12", "starts=+1h"]), words))
    return partial(typed_terms.new, installed(), "series", "skat", typed)


def translation(folder: Path, texts: int) -> Job:
    (file := folder / "pl.toml").write_text(
        "".join(f'group{n}.key = "{{seat}} says {n}"\n' for n in range(texts))
    )
    original = Original([read_texts(file)])
    return lambda: original.review(read_texts(file), "pl")


def settings(folder: Path, hosts: int) -> Job:
    (file := folder / "spieltisch.toml").write_text(f"hosts = {[f'{n}.example.org' for n in range(hosts)]}")
    return partial(configuration.load, file)


def pairs_set(folder: Path, faces: int) -> Job:
    (folder / "assets").mkdir()
    for number in range(faces):
        (folder / "assets" / f"{number}.svg").touch()
    module = sys.modules["faces"] = ModuleType("faces")
    vars(module).update(
        __file__=folder / "faces.py",
        FACES=[{"name": str(number), "picture": True} for number in range(faces)],
    )
    return partial(load_sets, [EntryPoint("many", "faces:FACES", GROUP)])


INPUTS: dict[str, tuple[Callable[[Path, int], Job], int]] = {
    "A table's link, characters": (link, 150),
    "A peer's message, signatures": (peer_message, 12),
    "A peer's journal, moves": (journal, 14),
    "Sudokus as lines": (partial(sudokus, as_lines), 300),
    "Sudokus on one line": (partial(sudokus, as_one_line), 300),
    "Sudokus as grids": (partial(sudokus, as_grids), 100),
    "Sudokus as XML": (partial(sudokus, as_xml), 300),
    "Sudokus as JSON Lines": (partial(sudokus, as_json_lines), 300),
    "A story, items in a category": (story, 5),
    "A list of names": (names, 200),
    "A tournament's terms, words": (tournament_terms, 5),
    "A translation, texts": (translation, 500),
    "The configuration, hosts": (settings, 100),
    "A set of pairs, faces": (pairs_set, 50),
}


def milliseconds(job: Job) -> float:
    started, times = time.process_time(), 0
    while (taken := time.process_time() - started) < LEAST_SECONDS or not times:
        job()
        times += 1
    return 1000 * taken / times


def measure(prepare: Callable[[Path, int], Job], size: int) -> Figures:
    figures: Figures = {"size": size}
    for name, factor in (("usual", 1), ("tenfold", 10)):
        with servers.scratch() as folder:
            (job := prepare(folder, size * factor))()
            figures[name] = milliseconds(job)
    return figures


def run(rounds: int) -> Report:
    runs = alternate({name: partial(measure, *how) for name, how in INPUTS.items()}, rounds)
    report = Report(f"Medians of {rounds} runs", "Input", HEADINGS, runs)
    report.targets += [
        Target(name, report.median(name, "tenfold") / report.median(name, "usual"), "at most", MOST_GROWTH)
        for name in runs
    ]
    return report
