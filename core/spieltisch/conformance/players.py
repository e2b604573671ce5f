"""Random players, and the world around them: time, ticks, hints, joins and departures."""

import random

from spieltisch.api.game import AWAY, AnyGame, Game
from spieltisch.api.moves import tokens
from spieltisch.conformance.faults import Fault
from spieltisch.conformance.setups import Manner
from spieltisch.match import Match
from spieltisch.referee.inputs import Input
from spieltisch.referee.masking import plain
from spieltisch.referee.storage import pack
from spieltisch.registry import installed

MOST_INPUTS = 50_000
LONG_MATCH = 2000
"""Under options drawn at random, a match that is still getting somewhere is left after so many inputs."""
AIMLESS_INPUTS = 200
"""An endless game is played at random for at most so long before it is finished, or else left."""

_MOST_AT_ONCE = 100
_MOST_REPEATS = 1000
_SOON = 30_000


def gives(game: AnyGame, method: str) -> bool:
    return getattr(type(game), method) is not getattr(Game, method)


class Players:
    def __init__(self, match: Match, manner: Manner, patient: bool, rng: random.Random) -> None:
        self.match = match
        self.game = match.game
        self.manner = manner
        self.patient = patient
        self.rng = rng
        self.finishing = False
        """The latest input came from the game's `finish`."""
        self._warm_up = rng.randrange(AIMLESS_INPUTS if self.game.endless else 30)
        self._aimless = 0
        self._at_once = 0
        self._states: set[int] = set()
        self._repeats = 0
        self._held: list[list[str]] = [[] for _ in range(match.seats)]

    def next_input(self) -> Input | None:
        """None where the match is left as it is."""
        self._check_length()
        self.finishing = False
        self._aimless += 1
        timing_out = self.manner == "timeouts" and self.match.on_turn
        if self.game.endless and self._aimless > AIMLESS_INPUTS and not timing_out:
            return None
        if len(self.match.inputs) > LONG_MATCH and not (self.patient or timing_out or self._repeats):
            return None
        return self._due() or self._from_outside() or self._from_a_seat()

    def _check_length(self) -> None:
        if len(self.match.inputs) > AIMLESS_INPUTS:
            state = hash(pack(self.match.state))
            self._repeats = self._repeats + 1 if state in self._states else 0
            self._states.add(state)
        if self._repeats >= _MOST_REPEATS:
            how = f"it goes round in circles for {_MOST_REPEATS} inputs"
        elif len(self.match.inputs) > MOST_INPUTS:
            how = f"it still goes on after {MOST_INPUTS} inputs"
        else:
            return
        if self.manner == "timeouts" and self.match.on_turn:
            raise Fault("timeouts", f"timeouts alone do not end the match: {how}")
        if self.game.endless:
            raise Fault("ending", f"`finish` does not end the match: {how}")
        raise Fault(
            "ending",
            f"the match does not end: {how}. If random play need not finish it, "
            "set `endless = True` and give `finish`",
        )

    def _due(self) -> Input | None:
        """The answer or the alarm that the game is waiting for."""
        match, due = self.match, None
        if (question := self.game.question(match.state)) and (want := self.game.wants()):
            generator = installed().generator(want.kind)
            answer = generator.hint(question.puzzle, question.position) if self.rng.random() < 0.8 else None
            due = Input("hint", at=match.now, data=plain(answer))
        elif (alarm := self.game.alarm(match.state)) is not None and alarm <= match.now:
            due = Input("wake", at=match.now)
        self._at_once = self._at_once + 1 if due else 0
        if due and self._at_once > _MOST_AT_ONCE:
            what = "`hint` leaves a question open" if due.kind == "hint" else "`wake` leaves an alarm due"
            raise Fault("ending", f"{what}, {_MOST_AT_ONCE} times in a row")
        return due

    def _from_outside(self) -> Input | None:
        match, game, rng = self.match, self.game, self.rng
        rare = 0.02 if game.tick_rate else 1
        if self.manner == "departures" and len(match.inputs) > self._warm_up:
            return Input("leave", rng.choice(self._present()), at=match.now)
        if self.manner == "mixed" and rng.random() < 0.01 * rare:
            return Input(rng.choice(("leave", "resign")), rng.choice(self._present()), at=match.now)
        late = self.manner == "timeouts" or (self.manner == "mixed" and rng.random() < 0.1 * rare)
        if late and match.on_turn:
            return Input("timeout", rng.choice(match.on_turn), at=self._later())
        if game.room and match.seats < min(game.seats[1], 12) and rng.random() < 0.2:
            return Input("join", at=match.now)
        if game.tick_rate:
            return self._tick() if rng.random() < 0.9 else None
        if (alarm := game.alarm(match.state)) is not None:
            patience = 0.3 if alarm - match.now < _SOON else 0.005
            if self.manner == "timeouts" or rng.random() < patience:
                return Input("wake", at=alarm)
        return None

    def _from_a_seat(self) -> Input:
        match, game, rng, position = self.match, self.game, self.rng, self.match.position
        if game.endless and len(match.inputs) > self._warm_up and gives(game, "finish"):
            seat = rng.choice(position.on_turn or self._present())
            if move := game.finish(match.state, seat):
                self._aimless, self.finishing = 0, True
                return Input("move", seat, tokens(move), self._later())
        if gives(game, "notes") and rng.random() < 0.25:
            seat = rng.choice(self._present())
            if notes := position.notes(seat):
                return Input("move", seat, notes.sample(rng), self._later())
        anyone = not position.on_turn or (gives(game, "optional_moves") and rng.random() < 0.15)
        seats = [seat for seat in self._present() if position.offers(seat)] if anyone else position.on_turn
        if seats:
            seat = rng.choice(seats)
            return Input("move", seat, position.offers(seat).sample(rng), self._later())
        if game.tick_rate:
            return self._tick()
        alarm = game.alarm(match.state)
        if alarm is None and match.seats >= game.seats[1]:
            raise Fault("turns", "the room is full, nobody can move, and no alarm is set")
        return Input("join", at=match.now) if alarm is None else Input("wake", at=alarm)

    def _present(self) -> list[int]:
        return [seat for seat in range(self.match.seats) if self.match.position.plays(seat)]

    def _later(self) -> int:
        """A moment after some thought, but before the next alarm."""
        moment = self.match.now + (0 if self.game.tick_rate else self.rng.randrange(2000))
        alarm = self.game.alarm(self.match.state)
        return moment if alarm is None else min(moment, alarm - 1)

    def _tick(self) -> Input:
        match, rng = self.match, self.rng
        keys = self.game.keys
        for seat in range(match.seats):
            if not match.position.plays(seat):
                self._held[seat] = []
            elif rng.random() < 0.003:
                self._held[seat] = [AWAY]
            elif rng.random() < 0.15:
                self._held[seat] = rng.sample(keys, min(len(keys), rng.choice((0, 1, 1, 1, 2))))
        return Input("tick", at=match.now + 1000 // self.game.tick_rate, data=list(self._held))
