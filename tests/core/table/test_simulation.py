"""Every game under random moves, timeouts, departures, pauses, failed commits and restarts."""

import os
import random
from contextlib import suppress

import pytest

from spieltisch import Match, Record, Refusal
from spieltisch.referee.inputs import Input
from spieltisch.referee.storage import as_data, snapshot_of
from spieltisch.registry import installed
from spieltisch.table.clock import TimeControl
from spieltisch.table.commands import HoldKeys, MakeMove, Pause, Save, Submit
from tests.core.table.simulation import Crash, Simulation

SEED = int(os.environ.get("FUZZ_SEED", 1))
STEPS = 120
CRASH_GIVES_BACK = 2500
CONTROLS = {
    "untimed": TimeControl(),
    "move": TimeControl(seconds=8),
    "bank": TimeControl(bank=90, increment=2),
}


class Run:
    def __init__(self, game, control, rng):
        seats = min(game.seats[1], game.seats[0] + rng.randrange(3)) if not game.room else 1
        self.table = Simulation(game.id, control, {seats - 1: "random"} if seats > 2 else {}, seats)
        self.table.fate = lambda: rng.choices(["stored", "refused", "crash"], [90, 7, 3])[0]
        self.rng, self.sent, self.acknowledged = rng, [], set()

    def step(self):
        table, before = self.table, self.table.runner
        clock, position, count = before.clock, before.position, len(table.entries)
        actions = [self.move, self.resend, self.think, self.pause, self.restart, self.depart]
        (action,) = self.rng.choices(actions, [60, 8, 22, 4, 4, 0.5])
        try:
            with suppress(Refusal):
                action()
        except Crash:
            self.restart()
        self.acknowledged |= {frame["id"] for _, frame in table.frames if "id" in frame}
        ids = [entry.move_id for entry in table.stored if entry.move_id]
        assert len(ids) == len(set(ids)), "a move was doubled"
        assert self.acknowledged <= set(ids), "an acknowledged move was lost"
        self.check_clock(clock, position, len(table.entries) - count)

    def check_clock(self, before, position, inputs):
        after, prompts = self.table.runner.clock, self.table.position.ledger.prompts
        for turn in after.turns:
            if prompts[turn.seat] == position.ledger.prompts[turn.seat]:
                assert turn in before.turns, "a running deadline has moved"
        for old, new in zip(before.banks, after.banks, strict=True):
            assert new <= old + inputs * after.control.increment * 1000, "a bank has gained"

    def move(self):
        table, rng = self.table, self.rng
        seat = rng.choice(table.position.on_turn or range(table.position.seats))
        if keys := table.position.game.keys:
            table.do(HoldKeys(table.seats[seat], rng.sample(keys, 1)))
            table.wait(0.1)
        elif seat not in table.bots and (offers := table.position.offers(seat)):
            notes = table.position.notes(seat)
            move = (notes if notes and rng.random() < 0.2 else offers).sample(rng)
            self.sent.append((seat, f"m{len(self.sent)}", table.position.ledger.prompts[seat], move))
            table.do(MakeMove(table.seats[seat], *self.sent[-1][1:]))

    def resend(self):
        if self.sent:
            seat, *move = self.rng.choice(self.sent[-3:])
            self.table.do(MakeMove(self.table.seats[seat], *move))

    def think(self):
        self.table.wait(self.rng.choice([0.2, 0.4] if self.table.position.game.keys else [0.3, 1, 3, 9]))

    def pause(self):
        self.table.do(Pause(True))
        time = self.table.runner.time(self.table.now)
        self.table.wait(30)
        assert self.table.runner.time(self.table.now) == time
        self.table.do(Pause(False))

    def depart(self):
        kind = self.rng.choice(["leave", "resign"])
        self.table.do(Submit(Input(kind, self.rng.randrange(self.table.position.seats))))

    def restart(self):
        """As after `kill -9`: the stored uptime is a little behind, and nothing else is left."""
        table, fate, count = self.table, self.table.fate, self.table.position.ledger.inputs
        time, settled = table.runner.time(table.now), not table.runner.handle(Save(), table.now)
        table.now -= self.rng.randrange(CRASH_GIVES_BACK)
        table.fate = lambda: "stored"
        table.start()
        if settled and len(table.entries) == count and not table.position.game.tick_rate:
            assert time - CRASH_GIVES_BACK <= table.runner.time(table.now) <= time
        table.do(Pause(False))
        table.fate = fate


@pytest.mark.parametrize("control", CONTROLS)
@pytest.mark.parametrize("name", sorted(installed().games))
def test_no_move_is_lost_or_doubled_and_no_clock_gains(name, control):
    run = Run(installed().games[name], CONTROLS[control], random.Random(f"{SEED} {name} {control}"))
    for _ in range(STEPS):
        run.step()
        if run.table.position.outcome:
            break
    run.restart()
    table = run.table
    inputs = tuple(entry.input for entry in table.stored)
    replayed = Match.replay(Record(1, table.match.header, inputs))
    assert as_data(snapshot_of(replayed.position)) == as_data(snapshot_of(table.position))
    assert [given.at for given in inputs] == sorted(given.at for given in inputs) and len(inputs) > 1
