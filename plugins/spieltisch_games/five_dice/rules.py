"""The rules of five dice."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from spieltisch import Context, Feat, Game, Move, Offer, Options, Outcome, Secret, Text, t
from spieltisch.kits.dice import Dice, Marks, marks_of, matched, reroll_offer, toggled
from spieltisch.kits.tuples import put
from spieltisch_games.five_dice.scoring import FIVE_ALIKE, ROWS, Column, points

THROWS = 3
MOST_COLUMNS = 6
"""Of one player, and as many as a phone shows side by side."""

Box = tuple[int, int]
"""A row and a column of one's own sheet, from 0."""


class HouseRules(Options, frozen=True):
    columns: Annotated[int, Meta(ge=1, le=MOST_COLUMNS)] = 1
    order: Literal["turns", "together"] = "turns"
    further: Literal["joker", "hundred"] = "joker"
    marks: Literal["keep", "throw"] = "keep"
    confirm_strike: bool = False


class Player(Struct, frozen=True):
    columns: tuple[Column, ...]
    dice: Dice
    marks: Marks
    picked: Secret[Box | None]
    """The box that is about to be struck."""
    reading: Secret[int]
    """Whose columns the player looks at, where the sheet has pages."""
    throws: int = 0
    last: Box | None = None

    @property
    def total(self) -> int:
        return sum(column.total for column in self.columns)


class State(Struct, frozen=True):
    players: tuple[Player, ...]
    waiting: tuple[int, ...]
    """Who has yet to enter a throw in this round, in order."""
    round: int = 1
    gone: tuple[int, ...] = ()


class Rules(Game[State, HouseRules]):
    revision = 1

    @property
    def rounds(self) -> int:
        return len(ROWS) * self.options.columns

    @property
    def has_pages(self) -> bool:
        """Whether the sheet is so wide that it shows one player's columns at a time."""
        return self.options.columns > 1 and self.options.columns * self.seat_count > MOST_COLUMNS

    def setup(self, ctx: Context) -> State:
        seats = range(self.seat_count)
        return State(tuple(map(self._player, seats)), tuple(seats))

    def _player(self, seat: int) -> Player:
        columns, dice = (Column(),) * self.options.columns, Dice.of(1, 2, 3, 4, 5)
        picked, reading = Secret(None, seat, private=True), Secret(seat, seat, private=True)
        return Player(columns, dice, marks_of(seat), picked, reading)

    def on_turn(self, state: State) -> tuple[int, ...]:
        return state.waiting if self.options.order == "together" else state.waiting[:1]

    # What a throw is worth.

    def worth(
        self, columns: Sequence[Column], number: int, values: Sequence[int]
    ) -> tuple[tuple[int, ...], int]:
        """The points for each row of that column, and the extra for a further five of a kind."""
        column, five = columns[number], len(set(values)) == 1
        if self.options.further == "hundred":
            return points(values), 100 * (five and all(one.entries[FIVE_ALIKE] for one in columns))
        further = five and bool(column.entries[FIVE_ALIKE])
        return points(values, further and column.entries[values[0] - 1] is not None), 50 * further

    def prospects(self, player: Player) -> dict[Box, int]:
        """What the dice would score in each free box."""
        found = {}
        for number, column in enumerate(player.columns if player.throws else ()):
            scores, _ = self.worth(player.columns, number, player.dice.values)
            found.update({(row, number): scores[row] for row in column.free})
        return found

    # What may be played.

    def name(self, box: Box) -> Move:
        return (ROWS[box[0]], str(box[1] + 1)) if self.options.columns > 1 else (ROWS[box[0]],)

    def box(self, name: Move) -> Box | None:
        if not name or name[0] not in ROWS:
            return None
        boxes = ((ROWS.index(name[0]), number) for number in range(self.options.columns))
        return next((box for box in boxes if self.name(box) == name), None)

    def entry(self, box: Box, score: int) -> Move:
        return self.name(box) if score or not self.options.confirm_strike else ("strike", *self.name(box))

    def in_cup(self, player: Player) -> str:
        """The dice that the marks send into the next throw."""
        if self.options.marks == "throw":
            return player.marks.value or player.dice.names
        return player.dice.other_than(player.marks.value)

    def moves(self, view: State, seat: int) -> Iterator[Offer]:
        player = view.players[seat]
        if not player.throws:
            yield "roll"
        elif player.throws < THROWS and self.in_cup(player):
            yield reroll_offer(player.dice.names, self.in_cup(player))
        yield from (self.entry(box, score) for box, score in self.prospects(player).items())

    def notes(self, view: State, seat: int) -> Iterator[Offer]:
        player = view.players[seat]
        # A throw is entered on one's own page, so that stays open until it is.
        if self.has_pages and not player.throws:
            yield from (("sheet", str(other + 1)) for other in range(self.seat_count))
        if 0 < player.throws < THROWS:
            yield from ((verb, name) for verb in ("mark", "match") for name in player.dice.names)
        if self.options.confirm_strike:
            yield from (
                ("pick", *self.name(box)) for box, score in self.prospects(player).items() if not score
            )

    def why_not(self, view: State, seat: int, move: Move) -> Text | None:
        player = view.players[seat]
        if not player.throws:
            return t("refusal.roll_first")
        if move[0] in ("roll", "mark", "match"):
            if player.throws == THROWS:
                return t("refusal.no_throw")
            return t("refusal.which_dice" if self.in_cup(player) else "refusal.all_aside")
        if move[0] == "strike":
            return t("refusal.pick_first") if self.options.confirm_strike else None
        if self.box(move):
            return t("refusal.filled")
        return t("refusal.which_column", count=self.options.columns) if move[0] in ROWS else None

    # What a move does.

    def apply_note(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        player = state.players[seat]
        if move[0] == "sheet":
            player = replace(player, reading=player.reading.holding(int(move[1]) - 1))
        elif move[0] == "pick":
            player = replace(player, picked=player.picked.holding(self.box(move[1:])))
        elif move[0] == "mark":
            player = replace(player, marks=toggled(player.marks, move[1]))
        else:
            player = replace(player, marks=matched(player.marks, player.dice, move[1]))
        return replace(state, players=put(state.players, seat, player))

    def apply(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        player = state.players[seat]
        player = replace(player, picked=player.picked.holding(None), marks=marks_of(seat))
        player = replace(player, reading=player.reading.holding(seat))
        if box := self.box(move[1:] if move[0] == "strike" else move):
            player = self._enter(player, seat, box, ctx)
            return self._done(replace(state, players=put(state.players, seat, player)), seat)
        thrown = move[1:-1] or player.dice.names
        player = replace(player, dice=player.dice.thrown(thrown, ctx), throws=player.throws + 1)
        if self.options.marks == "keep" and player.throws < THROWS:
            player = replace(player, marks=marks_of(seat, player.dice.other_than(thrown)))
        ctx.say("threw", seat=seat, dice=player.dice.values)
        return replace(state, players=put(state.players, seat, player))

    def _filled(self, player: Player, box: Box) -> Column:
        """The box's column, with the throw entered."""
        row, number = box
        scores, extra = self.worth(player.columns, number, player.dice.values)
        before = player.columns[number]
        return Column(put(before.entries, row, scores[row]), before.extra + extra)

    def _enter(self, player: Player, seat: int, box: Box, ctx: Context) -> Player:
        row, number = box
        before, column = player.columns[number], self._filled(player, box)
        score, dice = column.entries[row], sorted(player.dice.values)
        ctx.say("entered" if score else "struck", seat=seat, row=ROWS[row], points=score, dice=dice)
        if extra := column.extra - before.extra:
            ctx.say("further", seat=seat, points=extra)
        if column.bonus > before.bonus:
            ctx.say("bonus", seat=seat)
        return replace(player, columns=put(player.columns, number, column), throws=0, last=box)

    def _done(self, state: State, seat: int) -> State:
        waiting = tuple(other for other in state.waiting if other != seat)
        if waiting or state.round == self.rounds:
            return replace(state, waiting=waiting)
        present = tuple(other for other in range(self.seat_count) if other not in state.gone)
        return replace(state, waiting=present, round=state.round + 1)

    def leave(self, state: State, seat: int, ctx: Context) -> State | None:
        if len(state.gone) + 1 == self.seat_count:
            return None
        return self._done(replace(state, gone=(*state.gone, seat)), seat)

    # Time, and the end.

    def timeout_move(self, view: State, seat: int) -> Move:
        player = view.players[seat]
        if not (prospects := self.prospects(player)):
            return ("roll",)

        def gain(box: Box) -> int:
            """With the bonus, and the extra for a further five of a kind."""
            return self._filled(player, box).total - player.columns[box[1]].total

        # Peers store a timeout without its move, and revision 0 went by the box's own points.
        best = max(prospects, key=gain if self.revision else prospects.__getitem__)
        return self.entry(best, prospects[best])

    def clock_share(self, view: State, seat: int) -> float | None:
        """One clock runs for the whole turn, so a throw that is made for a seat is entered at once."""
        return None if view.players[seat].throws else 1

    def outcome(self, state: State) -> Outcome | None:
        return None if state.waiting else self.standing(state)

    def standing(self, state: State) -> Outcome:
        return Outcome.by_scores([player.total for player in state.players], gone=state.gone)

    def feat(self, state: State) -> Feat | None:
        board = f"{self.options.further}{self.options.columns}"
        return None if state.waiting else Feat(board, state.players[0].total, "points")
