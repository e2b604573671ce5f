"""The records that an author keeps in `records/` beside the game, each with a snapshot from its middle."""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from spieltisch.api.errors import SpieltischError
from spieltisch.api.game import AnyGame
from spieltisch.conformance.faults import Fault
from spieltisch.conformance.rules import check_position
from spieltisch.match import Match
from spieltisch.outputs import writing
from spieltisch.referee.record import Record, replay
from spieltisch.referee.referee import game_of
from spieltisch.referee.storage import as_data, restore, snapshot_of
from spieltisch.texts import folder_of


def keep(game: type[AnyGame], record: Record) -> Path:
    """Write the record, unless it is kept already."""
    positions = [transition.position for transition in replay(game, record)]
    snapshot = json.dumps(as_data(snapshot_of(positions[(len(positions) - 1) // 2])), separators=(",", ":"))
    text = record.to_json().removesuffix("}\n") + f',\n"snapshot":{snapshot}}}\n'
    folder = folder_of(game) / "records"
    folder.mkdir(exist_ok=True)
    paths = (folder / f"{game.id}-v{game.version}-{number}.json" for number in count(1))
    path = next(path for path in paths if not path.exists() or path.read_text("utf-8-sig") == text)
    with writing(path) as file:
        file.write(text.encode())
    return path


def kept_faults(game: type[AnyGame]) -> Iterator[Fault]:
    for path in sorted((folder_of(game) / "records").glob("*.json")):
        try:
            _check(game, path.read_text("utf-8-sig"))
        except (SpieltischError, Fault) as error:
            advice = "If the rules were meant to change, raise `version`; else mend them"
            yield Fault("records", f"records/{path.name}: {error}. {advice}", path.name)
        except Exception as error:
            yield Fault.of(error, f"records/{path.name}", "records")


def _check(game: type[AnyGame], text: str) -> None:
    record = Record.from_json(text)
    header, snapshot = record.header, json.loads(text).get("snapshot")
    if header.game != game.id:
        return
    if header.version >= game.version:
        now, then = (
            outcome and (outcome.ranks, outcome.scores)
            for outcome in (Match.replay(record, game).outcome, record.outcome)
        )
        if now != then:
            raise Fault("records", f"its ranks and scores were {then}, and are now {now}")
    elif not snapshot or game_of(game, header).migrate(snapshot["state"], header.version) is None:
        return
    if snapshot := json.loads(text).get("snapshot"):  # Read anew: `migrate` may have changed it in place.
        check_position(restore(game_of(game, header), snapshot)[0])
