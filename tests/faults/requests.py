"""Requests and chat commands that are well-formed enough to get past the first checks."""

import msgpack
import msgspec
from msgspec import inspect

from spieltisch.protocol.codec import REQUESTS
from tests.core.server.harness import COMMANDS
from tests.faults.fuzzing import NUMBERS, WORDS

GAMES = ["race", "four-in-a-row", "reihfall", "mau-mau", "hangman", "sudoku"]
MOVES = ["up", "cheer", "jot x", "hide a b", "a", "d", "draw", "e", "a1 5", "rows=7", "easy", "rounds=2"]
PLAUSIBLE = {
    "game": GAMES,
    "move": MOVES,
    "nick": ["cy", "di", "ed", "Robin"],
    "player": ["cy", "di"],
    "room": ["garden", "lobby", "lobby2"],
    "pack": ["sunday"],
    "level": ["random"],
    "language": ["en", "de"],
    "since": ["2026-01-31", "0001-01-01", "2026-02-30"],
    "until": ["2026-01-31", "9999-12-31"],
    "rule": ["imprint", "privacy", "spectators"],
    "value": ["on", "off", "https://example.org", "http://["],
    "command": list(COMMANDS),
    "options": [{}, {"rows": 7}, {"rounds": 2**63}, {"level": 1}],
    **dict.fromkeys(("seconds", "minutes", "count"), ("1", "2", "30")),
}
FIELDS = {name: inspect.type_info(kind).fields for name, kind in REQUESTS.items()}


async def ask(raw, message):
    """The refusal of a frame that cannot be read has no id."""
    await raw.socket.send_message(msgpack.packb(message | {"id": "asked"}))
    while True:
        if (answer := await raw.receive()).get("id") == "asked" or answer.get("code") == "bad_frame":
            return answer


def any_word(rng, kind, known):
    choices = known.get(kind) or PLAUSIBLE.get(kind) or [*MOVES, kind]
    return str(rng.choice(choices)) if rng.random() < 0.85 else rng.choice(WORDS)


def any_command(rng, known, names):
    name = rng.choice(names)
    words = []
    for part in COMMANDS[name].arguments.lower().split():
        for _ in range(rng.choice((1, 1, 2, 3)) if "…" in part else rng.choice((1,) * 8 + (0, 2))):
            words.append(any_word(rng, rng.choice(part.strip("[]…").split("|")), known))
    return " ".join((f"/{name}", *words))


def any_request(rng, known=None, names=tuple(REQUESTS)):
    """`known` has what exists on the server, by the name of a field."""
    name = rng.choice(names)
    return {"type": name} | _any_fields(rng, FIELDS[name], known or {})


def _any_fields(rng, fields, known):
    return {
        field.name: _any_value(rng, field.name, field.type, known)
        for field in fields
        if field.default is field.default_factory is msgspec.NODEFAULT or rng.random() < 0.4
    }


def _any_value(rng, name, kind, known):
    match kind:
        case inspect.UnionType(types):
            return _any_value(rng, name, rng.choice(types), known)
        case inspect.StrType():
            return any_word(rng, name, known)
        case inspect.IntType():
            return rng.choice((known.get(name) or (0, 1, 2)) if rng.random() < 0.7 else NUMBERS)
        case inspect.BoolType():
            return rng.random() < 0.5
        case inspect.LiteralType(values):
            return rng.choice(values)
        case inspect.VarTupleType():
            return any_word(rng, "move", known).split()
        case inspect.TupleType(parts):
            return [_any_value(rng, name, part, known) for part in parts]
        case inspect.StructType(fields=fields):
            return _any_fields(rng, fields, known)
        case inspect.DictType():
            return rng.choice(PLAUSIBLE["options"])
    return None
