"""An organiser types and sends anything, while a tournament of each format goes through its phases."""

from collections import Counter
from contextlib import suppress

import msgspec
import pytest

from spieltisch import Refusal
from spieltisch.server.tables.bots import BotPool
from tests.core.server.cups import Boast, Cup
from tests.core.server.harness import PASSWORD
from tests.faults.bystanders import check_log
from tests.faults.fuzzing import NUMBERS, WORDS, cases, distort
from tests.faults.requests import ask

FIGURES = [*map(str, NUMBERS), "1", "2", "3", "3", "0,5", "nan", "inf", "-inf", "1_0", "1e-320"]
SPANS = ["0", "1", "90s", "5m", "2h", "90d", "999999999d", "hand"]
TERMS = {
    **dict.fromkeys(("clock", "bank", "increment", "limit", "break", "wait"), SPANS),
    **dict.fromkeys(("rounds", "seats"), FIGURES),
    **dict.fromkeys(("duplicate", "listed"), ("on", "off")),
    "seating": ["plan", "points"],
    "ranking": ["points", "scores"],
    "filler": ["random", "off"],
    "starts": ["+1", "+400d", "hand", "0001-01-01", "1969-12-31", "9999-12-31T23:59-23:59", "2027-02-30"],
}
COMMANDS = [
    "set ID TERM", "set ID TERM", "set ID TERM TERM", "name ID WORD", "apart ID NICK NICK", "csv ID",
    "csv ID results", "show ID", "show ID FIGURE", "tables ID FIGURE", "correct ID FIGURE FIGURE SCORES why",
    "correct ID 1 1 SCORES why", "correct ID 1 1 SCORES WORD", "correct ID 1 1 SCORES SCORES why",
]  # fmt: skip


def any_command(rng, cup, seats):
    def one_of(usual):
        return rng.choice(usual if rng.random() < 0.9 else WORDS)

    def filled(word):
        name = rng.choice(list(TERMS))
        return {
            "ID": cup.run.id,
            "TERM": f"{name}={one_of(TERMS[name])}",
            "WORD": rng.choice(WORDS),
            "NICK": one_of(list(cup.people)),
            "FIGURE": one_of(FIGURES),
            "SCORES": ":".join(one_of(FIGURES) for _ in range(seats)),
        }.get(word, word)

    return {"type": "say", "text": " ".join(["/tournament", *map(filled, rng.choice(COMMANDS).split())])}


def any_change(rng, cup, seats):
    terms = msgspec.structs.asdict(cup.info.terms)
    kind, fields = rng.choice(
        [
            ("change_tournament", {"terms": terms}),
            (
                "correct_result",
                {"round": 1, "table": 1, "scores": [3] * seats, "ranks": [1] * seats, "note": "a"},
            ),
            ("keep_apart", {"players": [1, 2]}),
        ]
    )
    field = rng.choice(list(fields))
    return {"type": kind, "tournament": cup.run.id, **fields, field: distort(rng, fields[field])}


@pytest.mark.parametrize("format", ["round_robin", "swiss", "knockout", "series"])
async def test_whatever_an_organiser_sends_is_answered_and_the_tournament_goes_on(
    server, monkeypatch, caplog, format
):
    monkeypatch.setattr(BotPool, "usual_level", lambda *_: "random")
    await server.start(Boast)
    server.parts.chat_guard.allowance.take = lambda _: True
    seats, taken = 3 if format == "series" else 2, Counter()
    cup = await Cup.of(server, 2 * seats, format, seating="points" if format == "series" else "plan")

    async def pester(phase):
        for label, rng in cases(f"{format} {phase}", 20):
            message = rng.choice((any_command, any_command, any_change))(rng, cup, seats)
            taken[(await ask(raw, message))["type"] != "error"] += 1
            check_log(caplog, f"{label}: {message}")
        await cup.settle()

    async with server.raw("olga", password=PASSWORD) as raw:
        await pester("before")
        for round in (1, 2):
            with suppress(Refusal):
                await cup.start()
            with suppress(Refusal):
                await cup.run.end_round()
            await cup.settle()
            await pester(f"after round {round}")
    check_log(caplog)
    assert cup.info.round and cup.info.standings and min(taken[True], taken[False]) > 5
