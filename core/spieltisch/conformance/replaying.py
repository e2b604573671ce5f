"""Checks that records replay and snapshots restore, here and under another hash seed."""

import hashlib
import importlib
import importlib.util
import json
import os
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from functools import reduce
from typing import Any

import msgspec
from msgspec.structs import replace

from spieltisch.api.errors import SpieltischError
from spieltisch.api.game import AnyGame
from spieltisch.conformance.faults import Fault, Finding, spell
from spieltisch.conformance.twins import forms
from spieltisch.conformance.values import alike, canonical
from spieltisch.match import Match
from spieltisch.referee.record import BadRecord, Record, replay
from spieltisch.referee.referee import game_of
from spieltisch.referee.storage import OtherRules, as_data, entry_of, pack, restore, snapshot_of

_COMPARED_INPUTS = 300
_BRIEFLY_COMPARED = 400
"""Inputs of all matches together."""
_SCENE_EVERY = 10


def check_snapshot(match: Match) -> None:
    try:
        pack(entry_of(match.last))
        position, _ = restore(game_of(type(match.game), match.header), as_data(snapshot_of(match.position)))
    except (OtherRules, TypeError, OverflowError, msgspec.MsgspecError) as error:
        raise Fault("snapshot", f"the match cannot be stored and restored: {error}") from None
    if not alike(position.state, match.state):
        names = getattr(match.state, "__struct_fields__", ())
        changed = [
            name for name in names if not alike(getattr(position.state, name), getattr(match.state, name))
        ]
        raise Fault(
            "snapshot",
            f"a snapshot restores to another state: `{', '.join(changed) or 'state'}` does not hold "
            "what its annotation says, such as a list for a tuple",
        )


def check_replay(match: Match) -> None:
    record = Record.from_json(match.record().to_json())
    try:
        (last,) = deque(replay(type(match.game), record), maxlen=1)
    except BadRecord as error:
        raise Fault("replay", f"the match's own record fails: {error}") from None
    if last.position.state != match.state or last.position.outcome != match.outcome:
        raise Fault("replay", "the record replays to another state. Take chance and time from `ctx` only")


def _fingerprints(game: type[AnyGame], record: Record) -> list[dict[str, str]]:
    prints = []
    try:
        for number, transition in enumerate(replay(game, record)):
            position = transition.position
            parts: dict[str, Any] = {
                "state": position.state,
                "events": transition.events,
                "offered moves": [forms(position.offers(seat)) for seat in position.on_turn],
            }
            if number % _SCENE_EVERY == 0:
                parts["scene"] = position.scene(0)
            prints.append({name: _digest(part) for name, part in parts.items()})
    except BadRecord:
        prints.append({"state": "refused"})
    return prints


def _digest(value: object) -> str:
    return hashlib.blake2b(repr(canonical(value)).encode(), digest_size=8).hexdigest()


def hash_seed_findings(game: type[AnyGame], records: dict[int, Record], brief: bool) -> Iterator[Finding]:
    """Replay the beginnings of these matches in new interpreters, whose sets have other orders."""
    length = max(_BRIEFLY_COMPARED // len(records), 2) if brief else _COMPARED_INPUTS
    records = {n: replace(r, inputs=r.inputs[:length], outcome=None) for n, r in records.items()}
    job = {
        "path": sys.path,
        "module": game.__module__,
        "file": sys.modules[game.__module__].__file__,
        "name": game.__qualname__,
        "records": [record.to_json() for record in records.values()],
    }
    here = [_fingerprints(game, record) for record in records.values()]
    for seed in [seed for seed in "123" if seed != os.environ.get("PYTHONHASHSEED")][: 1 if brief else 2]:
        child = subprocess.run(
            [sys.executable, "-c", f"import {__name__} as kit; kit.answer_parent()"],
            input=json.dumps(job),
            env={**os.environ, "PYTHONHASHSEED": seed},
            capture_output=True,
            text=True,
        )
        if child.returncode:
            cause = child.stderr.strip().rpartition("\n")[2]
            raise SpieltischError(f"{game.id} cannot be replayed in a new interpreter: {cause}")
        there = json.loads(child.stdout.splitlines()[-1])
        for (number, record), ours, theirs in zip(records.items(), here, there, strict=True):
            for index, (one, other) in enumerate(zip(ours, theirs, strict=False)):
                if part := next((name for name in one if one[name] != other.get(name)), None):
                    message = (
                        f"under PYTHONHASHSEED={seed}, `{spell(record.inputs[index])}` leads to other "
                        f"{part}. Sort a set before its order matters, and do not use `hash`"
                    )
                    short = replace(record, inputs=record.inputs[: index + 1])
                    yield Finding("set-order", message, "", number, short)
                    break


def answer_parent() -> None:
    job = json.load(sys.stdin)
    sys.path[:] = job["path"]
    try:
        if job["module"] == "__main__":
            raise ModuleNotFoundError
        module = importlib.import_module(job["module"])
    except ModuleNotFoundError:
        # A game in a script or a test file, which is not on the path.
        spec = importlib.util.spec_from_file_location("checked_game", job["file"])
        assert spec and spec.loader
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    game: Any = reduce(getattr, job["name"].split("."), module)
    print("\n" + json.dumps([_fingerprints(game, Record.from_json(text)) for text in job["records"]]))
