"""Damaged packs and records. Each is taken or refused in one line, within bounds of time and memory."""

import csv
import io
import json
import random
from collections import Counter

import pytest
import trio

from spieltisch import Match, SpieltischError
from spieltisch.cli.replay import replay
from spieltisch.conformance.players import Players
from spieltisch.decoding import lines_of
from spieltisch.packs import records
from spieltisch.packs.importing import import_puzzles
from spieltisch.referee.inputs import Input
from spieltisch.referee.storage import as_data, snapshot_of
from spieltisch.registry import installed
from spieltisch.store.sqlite.blocking import open_blocking
from tests.core.packs.conftest import InThisProcess
from tests.faults.fuzzing import bounded, cases, distort, mangle

INPUTS = 15


def as_json(value):
    return json.dumps(value, ensure_ascii=False).encode()


def as_csv(fields):
    text = io.StringIO()
    csv.writer(text).writerows([fields, records.csv_row(fields, fields)])
    return text.getvalue().encode()


def other_sudoku_files(givens):
    rows = [givens[start : start + 9] for start in range(0, 81, 9)]
    digits = givens.replace(".", "0")
    return [
        f"# easy\n{givens} 1.2\n",
        "[Puzzle]\n" + "\n".join(rows) + "\n[State]\n",
        "\n---+---+---\n".join(f"{row[:3]}|{row[3:6]}|{row[6:]}" for row in rows),
        f'id;puzzle\n1;"{digits}"\n',
        f'<?xml version="1.0" encoding="UTF-8"?>\n<opensudoku><game data="{digits}"/></opensudoku>',
        ":0000:x:" + givens.replace(".", "+5", 1) + ":::",
        "3x3:" + givens.replace(".", "a"),
        "\n".join("|" + "|".join(row.replace(".", " ")) + "|" for row in rows),
        "\n".join(" ".join(cell.replace(".", "129") for cell in row) for row in rows),
        "".join(digit if cell in (digit, ".") else "." for cell in givens for digit in "123456789"),
    ]


def damaged_pack(rng, kind, puzzle):
    fields = {"kind": kind, "format": 1, "seed": 7, "version": 1, **puzzle}
    if kind == "sudoku" and puzzle["size"] == 9 and rng.random() < 0.6:
        return mangle(rng, rng.choice(other_sudoku_files(puzzle["givens"])).encode())
    if rng.random() < 0.6:
        return as_json(distort(rng, fields))
    sound = rng.choice((as_json, as_csv))(fields)
    return mangle(rng, sound.decode().encode(rng.choice(("utf-8", "utf-8", "utf-16"))))


@pytest.mark.parametrize("kind", installed().generators)
def test_a_damaged_pack_is_imported_or_refused(tmp_path, kind):
    generator, verdicts = installed().generator(kind), Counter()
    starter = list(generator.starter())
    variants = {one["variant"]: one for one in starter if one.get("size") == 6 and "variant" in one}
    puzzles = [*starter[:3], *variants.values()]

    def load(data):
        lines, quiet = lines_of(io.BufferedReader(io.BytesIO(data))), lambda *_: None
        return trio.run(import_puzzles, db, InThisProcess(1), generator, "fuzzed", lines, quiet, quiet)

    with open_blocking(tmp_path / "packs.db") as db:
        # Outside the bounds, since the solver may have to be compiled.
        assert load(as_json(puzzles[0])).added == 1
        for label, rng in cases(kind, 150 if kind == "sudoku" else 50):
            data = damaged_pack(rng, kind, rng.choice(puzzles))
            with bounded(label):
                try:
                    verdicts["refused" if load(data).refused else "taken"] += 1
                except SpieltischError:
                    verdicts["unreadable"] += 1
    assert len(verdicts) == 3


def sound_records(game):
    """The start of a match, and the same as it is after a change of the rules."""
    match = Match.new(game, seed=1)
    players = Players(match, "moves", False, random.Random(1))
    while len(match.inputs) < INPUTS and not match.outcome and (given := players.next_input()):
        match.submit(given)
        if len(match.inputs) == 3:
            migration = Input("migrate", data=as_data(snapshot_of(match.position)))
    record = json.loads(match.record().to_json())
    inputs = [record["inputs"][0], {"kind": "migrate", "data": migration.data}, *record["inputs"][3:]]
    return record, record | {"inputs": inputs}


def test_a_record_cannot_ask_for_a_board_of_any_size():
    _, record = sound_records("minefield")
    record["inputs"][1]["data"]["state"]["width"] = 2**31
    with bounded("minefield"), pytest.raises(SpieltischError, match="at most 256 cells a side"):
        Match.replay(json.dumps(record))


def test_a_damaged_record_is_replayed_or_refused(tmp_path, capsys):
    file, verdicts = tmp_path / "record.json", Counter()
    for game in installed().games:
        sound = sound_records(game)
        for label, rng in cases(game, 15):
            record = rng.choice(sound)
            if rng.random() < 0.2:
                file.write_bytes(mangle(rng, as_json(record)))
            else:
                part = rng.choice(("header", "inputs", "inputs"))
                inputs = record["inputs"]
                changed = (
                    {part: distort(rng, record[part])}
                    if rng.random() < 0.6
                    else {"inputs": [inputs[0], distort(rng, inputs[1]), *inputs[2:]]}
                )
                file.write_bytes(as_json(record | changed))
            with bounded(label):
                try:
                    replay(file)
                    verdicts["replayed"] += 1
                except SpieltischError:
                    verdicts["refused"] += 1
            assert "\x1b" not in capsys.readouterr().out
    assert min(verdicts["replayed"], verdicts["refused"]) > 50
