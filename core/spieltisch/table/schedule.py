"""What happens without anybody asking: bots' moves, timeouts, alarms and hints. Times are match time."""

import hashlib
import logging
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from spieltisch.api.game import Question
from spieltisch.api.text import Text
from spieltisch.referee.caution import timeout_move
from spieltisch.referee.chronicle import Chronicle
from spieltisch.referee.inputs import Input
from spieltisch.referee.position import Position
from spieltisch.referee.storage import pack
from spieltisch.table.clock import Clock
from spieltisch.table.effects import AskBot, AskHint, Effect, Withdraw

log = logging.getLogger(__name__)

MOST_BOT_NOTES = 200
"""In one turn. A bot that drafts for longer gets its timeout move."""


@dataclass(slots=True)
class _Job:
    asked: AskBot | AskHint
    not_before: int = 0
    reacts: bool = False
    """It is a bot's one try at an optional move, and not its turn."""
    notes: int = 0
    """How many the bot has made in this turn."""
    answer: Any = None
    due: int | None = None
    """Known once the answer has come."""
    used: bool = False


class Schedule:
    def __init__(
        self,
        chronicle: Chronicle,
        key: bytes,
        bots: Mapping[int, str],
        bot_pause: float,
        *,
        bots_only: bool = False,
    ) -> None:
        """Alarms and hints need the whole state. With `bots_only`, a seat's view will do."""
        self._bots_only = bots_only
        self.bots = dict(bots)
        self._chronicle = chronicle
        self._key = key
        self._bot_pause = bot_pause
        self._jobs: dict[Hashable, _Job] = {}
        self._alarm: int | None = None
        self._reacted: dict[int, int] = {}
        self._told: dict[int, tuple[int, list[Text]]] = {}
        """By seat: how many events have been looked at for its bot, and what it has heard of them."""

    def update(self, position: Position, clock: Clock, time: int) -> list[Effect]:
        """Ask what this position needs to know, and withdraw the questions that it has overtaken."""
        self._alarm = None if self._bots_only else position.game.alarm(position.state)
        question = None if self._bots_only else position.game.question(position.state)
        if not (self.bots or self._jobs or question):
            return []
        return self._keep(dict(self._wanted(position, question, max(time, clock.settled))))

    def clear(self) -> list[Effect]:
        return self._keep({})

    def answer(self, position: Position, asked: AskBot | AskHint, answer: Any) -> None:
        for job in self._jobs.values():
            if job.asked is asked:
                job.answer, job.due = answer, job.not_before
                if isinstance(asked, AskBot) and answer and answer not in position.offers(asked.seat):
                    if answer in position.notes(asked.seat):
                        # Nobody sees a note, so it needs no pause.
                        job.due = job.due if job.reacts else 0
                    else:
                        text = (
                            "the bot %r of %s chose what is not offered, so on turn its timeout move is made"
                        )
                        log.warning(text, asked.level, asked.game.id)

    def next_time(self, clock: Clock) -> int | None:
        time = self._alarm
        for job in self._jobs.values():
            if job.due is not None and not job.used and (time is None or job.due < time):
                time = job.due
        return clock.first_of(time, but=self.bots)

    def take_due(self, position: Position, clock: Clock, time: int) -> Input | None:
        """One input whose time has come."""
        late = [seat for seat in clock.late(time) if seat not in self.bots]
        if self._alarm is not None and self._alarm <= time and not (late and clock.late(self._alarm - 1)):
            return Input("wake", at=time)
        if late:
            return Input("time_forfeit" if clock.control.bank else "timeout", late[0], at=time)
        for job in self._jobs.values():
            if job.due is not None and job.due <= time and not job.used:
                return self._input_of(job, position, time)
        return None

    def _input_of(self, job: _Job, position: Position, time: int) -> Input | None:
        if isinstance(job.asked, AskHint):
            return Input("hint", at=time, data=job.answer)
        seat, move = job.asked.seat, job.answer or ()
        if job.reacts:
            job.used = True
            return Input("move", seat, move, time) if move in position.optional(seat) else None
        if move not in position.offers(seat):
            if move in position.notes(seat) and job.notes < MOST_BOT_NOTES:
                job.used = True
                return Input("note", seat, move, time)
            # The bot has failed, or another seat's simultaneous move has spoilt its choice.
            move = timeout_move(position, seat)
        return Input("move" if move else "timeout", seat, move, time)

    def _wanted(
        self, position: Position, question: Question | None, time: int
    ) -> Iterator[tuple[Hashable, _Job]]:
        key: Hashable
        for seat, level in self.bots.items():
            if seat in position.on_turn:
                key = "turn", seat, position.ledger.prompts[seat]
                yield key, self._turn(position, seat, self._jobs.get(key), time)
            if (moment := position.reaction(seat, level)) is not None:
                job = self._jobs.get(key := ("react", seat, moment))
                if job and job.used:
                    self._reacted[seat] = moment
                if moment != self._reacted.get(seat):
                    # It thinks first, so that a busy machine does not make it slower than its game wants.
                    yield key, job or _Job(self.ask(position, seat, f"at/{moment}"), max(moment, time), True)
        if question is not None:
            want, asking = position.game.wants(), pack(question)
            yield asking, self._jobs.get(asking) or _Job(AskHint(want.kind if want else "", question))

    def _turn(self, position: Position, seat: int, job: _Job | None, time: int) -> _Job:
        if job and not job.used:
            return job
        if job:
            not_before, notes = job.not_before, job.notes + 1
        else:
            pace = position.game.bot_pace(position.view(seat), seat, self.bots[seat])
            not_before, notes = time + round(self._bot_pause * pace * 1000), 0
        asked = self.ask(position, seat, f"{position.ledger.prompts[seat]}/{notes}")
        return _Job(asked, not_before, notes=notes)

    def ask(self, position: Position, seat: int, occasion: str, level: str | None = None) -> AskBot:
        level, (count, events) = level or self.bots[seat], self._told.get(seat, (0, []))
        if level != "random":
            events = events + self._chronicle.told(seat, position.seats, start=count)
            self._told[seat] = len(self._chronicle.events), events
        seed = hashlib.blake2b(f"bot/{seat}/{occasion}".encode(), key=self._key).digest()
        return AskBot(position.game, seat, position.view(seat), events, level, seed)

    def _keep(self, wanted: dict[Hashable, _Job]) -> list[Effect]:
        before, self._jobs = self._jobs, wanted
        dropped = (job for key, job in before.items() if wanted.get(key) is not job and job.due is None)
        added = (job for key, job in wanted.items() if before.get(key) is not job)
        return [*(Withdraw(job.asked) for job in dropped), *(job.asked for job in added)]
