"""The rules of backgammon, without the cube. Seat 0 is white."""

from collections.abc import Mapping
from functools import reduce
from itertools import islice
from operator import mul
from string import ascii_lowercase

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from spieltisch import Context, Game, Move, Options, Outcome, Text, t
from spieltisch.kits.tuples import put, without
from spieltisch_games.backgammon.steps import (
    BAR,
    HOME,
    OFF,
    Dice,
    Side,
    Step,
    can_move,
    hits,
    legal_steps,
    routes,
    steps_for,
)

CHECKERS = 15
OPENING = {24: 2, 13: 5, 8: 3, 6: 5}
NAMES = ("off", *map(str, range(1, BAR)), "bar")
PLACE = {name: place for place, name in enumerate(NAMES)}
LOOK_SECONDS = 1.4
TRY, UNDO, DONE = "try", "undo", "done"

Stacks = tuple[str, ...]
"""A side's checkers as letters, from the bottom up: those that are off, on each point, and on the bar."""


class State(Struct, frozen=True):
    stacks: tuple[Stacks, ...]
    turn: int = 0
    roll: Dice = ()
    dice: Dice = ()
    """What is left to use of the roll."""
    throws: int = 0
    moved: tuple[str, ...] = ("", "")
    """The checkers that each seat has moved with its latest roll."""
    opening: bool = False
    """Each seat has thrown one die of the roll."""
    tries: tuple[tuple[Move, ...], ...] | UnsetType = UNSET
    """The steps of each `try` that is not yet confirmed. They are no secret, so peers need no keeper.

    Peers sign the hash of each state. An unset field is not encoded, so records without tries keep theirs.
    """

    @property
    def tried_steps(self) -> list[Move]:
        return [move for moves in self.tries or () for move in moves]

    @property
    def tried(self) -> "State":
        """The position that the seat on turn has before it."""
        return reduce(_stepped, self.tried_steps, replace(self, tries=UNSET)) if self.tries else self

    @property
    def sides(self) -> tuple[Side, Side]:
        """The checkers of the seat on turn, and the other's."""
        return tuple(map(len, self.stacks[self.turn])), tuple(map(len, self.stacks[1 - self.turn]))

    @property
    def movable(self) -> bool:
        return can_move(*self.sides, self.dice)

    @property
    def fresh(self) -> bool:
        return len(self.dice) == len(dice_of(self.roll))


def stacked(counts: Mapping[int, int]) -> Stacks:
    """So many checkers on each of these places, and the rest borne off."""
    letters = iter(ascii_lowercase[:CHECKERS])
    board = ["".join(islice(letters, counts.get(place, 0))) for place in range(1, BAR + 1)]
    return "".join(letters), *board


def dice_of(roll: Dice) -> Dice:
    return roll * 2 if len(set(roll)) == 1 else roll


def pips(stacks: Stacks) -> int:
    return sum(map(mul, range(len(stacks)), map(len, stacks)))


def as_move(step: Step) -> Move:
    return NAMES[step.start], NAMES[step.end]


class Rules(Game[State, Options]):
    revision = 1
    open_notes = True

    def setup(self, ctx: Context) -> State:
        while True:
            roll = ctx.roll(), ctx.roll()
            if roll[0] != roll[1]:
                break
            ctx.say("tied", die=roll[0])
        first = int(roll[1] > roll[0])
        ctx.say("opens", seat=first, high=max(roll), low=min(roll))
        return State((stacked(OPENING),) * 2, first, roll, roll, 1, opening=True)

    def moves(self, view: State, seat: int) -> list[Move]:
        """A step goes on from those that were tried, and confirms them."""
        view = view.tried
        return list(dict.fromkeys(map(as_move, legal_steps(*view.sides, view.dice)))) or [(DONE,)]

    def notes(self, view: State, seat: int) -> list[Move]:
        if seat != view.turn:
            return []
        tried = view.tried
        tries: list[Move] = [
            (TRY, NAMES[start], NAMES[end]) for start, end in routes(*tried.sides, tried.dice)
        ]
        return [*tries, (UNDO,)] if view.tries else tries

    def apply_note(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        tries = state.tries or ()
        if move == (UNDO,):
            return replace(state, tries=tries[:-1] or UNSET)
        tried = state.tried
        route = routes(*tried.sides, tried.dice)[PLACE[move[1]], PLACE[move[2]]]
        return replace(state, tries=(*tries, tuple(map(as_move, route))))

    def clock_share(self, view: State, seat: int) -> float | None:
        return 1 if view.fresh else None

    def shorthand(self, view: State, seat: int, move: Move) -> Move | None:
        """The usual `24/18`, or only the checker if it has one way to go."""
        if len(move) != 1:
            return None
        ways = [way for way in self.moves(view, seat) if way[0] == move[0]]
        return ways[0] if len(ways) == 1 else tuple(move[0].split("/"))

    def why_not(self, view: State, seat: int, move: Move) -> Text:
        if move[0].lower() in (DONE, UNDO):
            return t(f"refusal.no_{move[0].lower()}")
        view, move = view.tried, move[1:] if move[0].lower() == TRY else move
        places = [PLACE.get(name.lower(), -1) for name in move]
        if not 1 <= len(places) <= 2 or -1 in places:
            return t("refusal.no_point")
        (mine, theirs), start, end = view.sides, places[0], places[-1]
        if not view.movable:
            return t("status.confirm")
        if start == OFF or not mine[start]:
            return t("refusal.not_yours")
        if mine[BAR] and start != BAR:
            return t("refusal.bar_first")
        possible = [step for die in view.dice for step in steps_for(mine, theirs, die) if step.start == start]
        if len(move) == 1 and any(way[0] == NAMES[start] for way in self.moves(view, seat)):
            return t("refusal.whither")
        if any(len(move) == 1 or step.end == end for step in possible):
            return t("refusal.use_dice")
        if len(move) == 1:
            return t("refusal.stuck")
        if end == OFF:
            return t("refusal.not_home" if any(mine[HOME + 1 :]) else "refusal.not_off")
        return t("refusal.blocked" if start - end in view.dice else "refusal.no_die")

    def apply(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        steps = state.tried_steps + ([] if move == (DONE,) else [move])
        if state.tries:
            ctx.log_as(*(name for step in steps for name in step))
            state = replace(state, tries=UNSET)
        for step in steps:
            start, end = PLACE[step[0]], PLACE[step[1]]
            kind = "off" if end == OFF else "entered" if start == BAR else "moved"
            ctx.say(kind, seat=seat, start=start, end=end)
            before, state = state, _stepped(state, step)
            if state.stacks[1 - seat] != before.stacks[1 - seat]:
                ctx.say("hit", seat=1 - seat)
        return state if len(state.stacks[seat][OFF]) == CHECKERS else _roll_until_one_can_move(state, ctx)

    def outcome(self, state: State) -> Outcome | None:
        if len(state.stacks[state.turn][OFF]) < CHECKERS:
            return None
        loser = state.stacks[1 - state.turn]
        points = 1 if loser[OFF] else 3 if any(loser[BAR - HOME :]) else 2
        reason = t(("outcome.single", "outcome.gammon", "outcome.backgammon")[points - 1])
        return Outcome.by_scores(put((0, 0), state.turn, points), reason=reason)


def _stepped(state: State, move: Move) -> State:
    seat, start, end = state.turn, PLACE[move[0]], PLACE[move[1]]
    # Where either die would bear the checker off, the one that is left does the same in both cases.
    step = Step(start, end, min(die for die in state.dice if die >= start - end))
    mine, theirs = state.stacks[seat], state.stacks[1 - seat]
    moved = ("" if state.fresh else state.moved[seat]) + mine[start][-1]
    if hits(state.sides[1], step):
        theirs = _carried(theirs, BAR - end, BAR)
    mine = _carried(mine, start, end)
    stacks, dice = (theirs, mine) if seat else (mine, theirs), without(state.dice, (step.die,))
    return replace(state, stacks=stacks, dice=dice, moved=put(state.moved, seat, moved))


def _carried(stacks: Stacks, start: int, end: int) -> Stacks:
    return put(put(stacks, end, stacks[end] + stacks[start][-1]), start, stacks[start][:-1])


def _roll_until_one_can_move(state: State, ctx: Context) -> State:
    """This ends, as play cannot shut both sides out at once."""
    while not state.movable:
        if state.dice:
            ctx.say("stuck" if state.fresh else "forfeits", seat=state.turn)
        ctx.show(state, LOOK_SECONDS if state.dice else 0.4)
        roll, turn = (ctx.roll(), ctx.roll()), 1 - state.turn
        state = State(state.stacks, turn, roll, dice_of(roll), state.throws + 1, state.moved)
        ctx.say("rolled", seat=turn, first=roll[0], second=roll[1])
    return state
