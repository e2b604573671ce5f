"""A driver for the runner with a disk in a dict and a time in an int."""

import msgspec

from spieltisch import Match
from spieltisch.bots import decide
from spieltisch.referee.storage import StoredInput, entry_of, pack, restore
from spieltisch.table.audience import Recipient
from spieltisch.table.clock import Clock, TimeControl
from spieltisch.table.commands import Answer, Attach, MakeMove, NotStored, Stored, Wake
from spieltisch.table.commits import commit_of
from spieltisch.table.effects import AskBot, AskHint, Commit, Send, Stopped, WakeAt, Withdraw
from spieltisch.table.runner import Runner
from spieltisch.table.transcript import Transcript

UNTIMED = TimeControl()


class Crash(Exception):
    """The process has died with a commit stored, and not yet shown."""


def react(game, seat, view, level, seed):
    return decide(game, seat, view, (), level, seed)


class Simulation:
    def __init__(self, game, control=UNTIMED, bots=None, seats=None):
        self.match = Match.new(game, seats, seed=1)
        self.bots, self.now = bots or {}, 1_000_000
        self.entries, self.last = {}, None
        self.fate = lambda: "stored"
        """Or "refused", or "crash"."""
        clock = Clock.start(control, self.match.position, self.now)
        self.store(commit_of(self.match.position, clock, [pack(entry_of(self.match.last))]))
        self.start()

    @property
    def position(self):
        return self.runner.position

    @property
    def stored(self):
        return [
            msgspec.msgpack.decode(self.entries[number], type=StoredInput)
            for number in range(len(self.entries))
        ]

    def store(self, commit):
        assert commit.number <= len(self.entries), "a commit leaves a gap"
        for number, entry in enumerate(commit.entries, commit.number):
            assert self.entries.setdefault(number, entry) == entry, "a stored entry was changed"
        self.last = commit

    def start(self):
        """Go on from what is stored, and nothing else."""
        position, _ = restore(self.match.game, msgspec.msgpack.decode(self.last.snapshot))
        assert position.ledger.inputs == len(self.entries)
        clock = msgspec.msgpack.decode(self.last.clock, type=Clock)
        self.runner = Runner(
            position, Transcript(self.stored), clock, b"key", self.now, bots=self.bots, react=react
        )
        self.wake_at, self.asked, self.frames = None, [], []
        self.seats = [Recipient("view", (seat,)) for seat in range(position.seats)]
        for recipient in self.seats:
            self.do(Attach(recipient))
        self.do(Wake())

    def do(self, command):
        commits = []
        for effect in self.runner.handle(command, self.now):
            match effect:
                case Commit():
                    commits.append(effect)
                case Send(recipient, frame):
                    self.frames.append((recipient, msgspec.msgpack.decode(frame)))
                case WakeAt(now):
                    self.wake_at = now
                case AskBot() | AskHint():
                    self.asked.append(effect)
                case Withdraw(asked):
                    self.asked.remove(asked)
                case Stopped(error):
                    raise error
        for commit in commits:
            if (fate := self.fate()) != "refused":
                self.store(commit)
            if fate == "crash":
                raise Crash
            self.do(Stored(commit) if fate == "stored" else NotStored(commit))

    def play(self, seat, move, request=None):
        self.do(MakeMove(self.seats[seat], request, self.position.ledger.prompts[seat], tuple(move.split())))

    def wait(self, seconds):
        until = self.now + round(seconds * 1000)
        while self.asked or (self.wake_at is not None and self.wake_at <= until):
            if self.asked:
                self.do(Answer(asked := self.asked.pop(0), self._answer(asked)))
            else:
                self.now, self.wake_at = max(self.now, self.wake_at), None
                self.do(Wake())
        self.now = until

    def _answer(self, asked):
        if isinstance(asked, AskBot):
            return decide(asked.game, asked.seat, asked.view, asked.events, asked.level, asked.seed)
        return None
