"""The rules of Sudoku: alone, in turns on one sheet, or as a race on a sheet each."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from spieltisch import (
    EVERYONE,
    Choose,
    Context,
    Feat,
    Move,
    Offer,
    Outcome,
    Pattern,
    Question,
    Secret,
    Text,
    t,
)
from spieltisch.kits.puzzles import TimedPuzzle
from spieltisch.kits.tuples import put
from spieltisch_games.sudoku.hints import Step
from spieltisch_games.sudoku.layout import CLASSIC, Layout
from spieltisch_games.sudoku.scoring import (
    FINISHED,
    gain_in_race,
    gain_in_turns,
    lose_turn,
    next_turn,
    slip_in_race,
    with_points,
)
from spieltisch_games.sudoku.sheet import EMPTY, Sheet, SudokuPencil
from spieltisch_games.sudoku.state import (
    RACE_MINUTES,
    RACE_PERCENT,
    Choices,
    Player,
    State,
    with_pencil,
    with_player,
)


class Rules(TimedPuzzle[State, Choices]):
    revision = 1

    @property
    def alone(self) -> bool:
        return self.seat_count == 1

    @property
    def racing(self) -> bool:
        return not self.alone and self.options.mode == "race"

    @property
    def in_turns(self) -> bool:
        return not self.alone and self.options.mode == "turns"

    @property
    def race_ms(self) -> int:
        percent = RACE_PERCENT[self.options.size] * (2 if self.options.variant == "killer" else 1)
        return RACE_MINUTES[self.options.level] * 60_000 * percent // 100

    def seat_objection(self) -> Text | None:
        if self.options.level not in (levels := self.options.levels):
            return t("refusal.level", level=t(f"level.{levels[-1]}"))
        return t("refusal.daily_alone") if self.options.daily and not self.alone else None

    def generator_options(self) -> dict[str, int | str]:
        return {} if self.options.classic else {"size": self.options.size, "variant": self.options.variant}

    def setup(self, ctx: Context) -> State:
        puzzle, seats = ctx.puzzles[0], range(self.seat_count)
        sheet, layout = Sheet(puzzle["givens"]), Layout.of(puzzle)
        sheets = tuple(Secret(sheet, seat) for seat in seats) if self.racing else (Secret(sheet, EVERYONE),)
        pencil = SudokuPencil() if layout == CLASSIC else SudokuPencil(("",) * len(sheet.grid))
        players = tuple(Player(Secret(pencil, seat, private=True)) for seat in seats)
        state = State(puzzle["givens"], Secret(puzzle["solution"]), sheets, players)
        return state if layout == CLASSIC else replace(state, special=layout)

    def sheet(self, view: State, seat: int | None) -> Sheet:
        """The sheet before a seat. The spectator of a race sees the givens."""
        if not self.racing:
            return view.sheets[0].value
        return Sheet(view.givens) if seat is None else view.sheets[seat].value

    # Writing a digit.

    def on_turn(self, state: State) -> int | tuple[int, ...]:
        if not self.racing:
            return state.turn
        writing = (seat for seat, one in enumerate(state.players) if not one.rests_until)
        return tuple(seat for seat in writing if seat not in state.gone)

    def moves(self, view: State, seat: int) -> Iterator[Offer]:
        sheet, layout = self.sheet(view, seat), view.layout

        def check(move: Move) -> Text | None:
            tried = move[1] in sheet.tried(layout.grid.by_name[move[0]])
            return t("refusal.tried", digit=move[1]) if tried else None

        example = _plausible(layout, sheet)
        yield Pattern(_empty_cells(layout, sheet), Choose(layout.digits), check=check, example=example)
        if self.in_turns:
            yield "pass"
        if self.alone:
            yield from self.hint_offer(view)

    def why_not(self, view: State, seat: int, move: Move) -> Text:
        if move == ("hint",) and self.hints:
            return t("puzzle.asking" if self.alone else "refusal.hint")
        cell = view.layout.grid.by_name.get(move[0].lower())
        if cell is None:
            return t("refusal.cell_first")
        empty = self.sheet(view, seat).grid[cell] == EMPTY
        return t("refusal.digit", last=view.layout.digits[-1]) if empty else t("refusal.filled")

    def why_wait(self, view: State, seat: int, move: Move) -> Text | None:
        return t("status.resting") if view.players[seat].rests_until else None

    def apply(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        if move == ("hint",):
            return replace(state, hint=state.hint[1:], asking=len(state.hint) < 2)
        if move == ("pass",):
            ctx.say("pass", seat=seat)
            return lose_turn(state, seat)
        cell, digit = state.layout.grid.by_name[move[0]], move[1]
        right = digit == state.solution.value[cell]
        state = self._write(state, seat, cell, digit, right)
        if self.racing:
            ctx.log_as(move[0], Secret(digit, seat))
            state = gain_in_race(state, seat, cell, ctx) if right else slip_in_race(state, seat, ctx)
        elif self.in_turns and right:
            state = gain_in_turns(state, seat, move, ctx)
        elif self.in_turns:
            ctx.say("turn_wrong", seat=seat, digit=digit, cell=move[0])
            state = lose_turn(state, seat)
        else:
            ctx.say("right" if right else "wrong", digit=digit, cell=move[0])
        if EMPTY in self.sheet(state, seat).grid:
            return state
        if self.racing:
            ctx.say("finished", seat=seat)
            state = with_points(state, seat, FINISHED)
        return replace(state, ended_at=ctx.now)

    def _write(self, state: State, seat: int, cell: int, digit: str, right: bool) -> State:
        """The digit is inked in or crossed out, and rubbed out of the notes of all who share the sheet."""
        sheet, own, peers = self.sheet(state, seat), state.players[seat], state.layout.peers(cell)
        if right:
            sheet = sheet.written(cell, digit)
            state = replace(with_player(state, seat, cells=(*own.cells, cell)), hint=(), asking=False)
        else:
            sheet = sheet.crossed_out(cell, digit)
            state = with_player(state, seat, mistakes=own.mistakes + 1)
        for reader in (seat,) if self.racing else range(self.seat_count):
            pencil = state.players[reader].pencil.value
            pencil = pencil.erased(cell).without(digit, peers) if right else pencil.without(digit, {cell})
            state = with_pencil(state, reader, pencil)
        index = seat if self.racing else 0
        return replace(state, sheets=put(state.sheets, index, state.sheets[index].holding(sheet)))

    # Notes.

    def notes(self, view: State, seat: int) -> Iterator[Offer]:
        sheet, layout = self.sheet(view, seat), view.layout

        def check(move: Move) -> Text | None:
            fits = move[2] in sheet.candidates(layout, layout.grid.by_name[move[0]])
            return None if fits else t("refusal.taken", digit=move[2])

        empty, (cell, digit) = _empty_cells(layout, sheet), _plausible(layout, sheet)
        yield "pencil"
        yield Pattern(empty, "note", Choose(layout.digits), check=check, example=(cell, "note", digit))
        yield Pattern(empty, "erase")

    def apply_note(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        pencil = state.players[seat].pencil.value
        if move == ("pencil",):
            return with_pencil(state, seat, replace(pencil, on=not pencil.on))
        cell = state.layout.grid.by_name[move[0]]
        return with_pencil(
            state, seat, pencil.erased(cell) if move[1] == "erase" else pencil.toggled(cell, move[2])
        )

    # Hints.

    def question(self, state: State) -> Question | None:
        if not state.asking:
            return None
        puzzle = {"level": self.options.level, "givens": state.givens, "solution": state.solution.value}
        return Question(puzzle | msgspec.to_builtins(state.layout), self.sheet(state, 0).grid)

    def with_hint(self, state: State, answer: Any) -> State:
        """The last step places the digit."""
        return replace(state, hint=msgspec.convert(answer["steps"], tuple[Step, ...]))

    # Time, departures and the end.

    def timeout_move(self, view: State, seat: int) -> str | Move:
        return "pass" if self.in_turns else ()

    def has_races(self) -> bool:
        return self.racing

    def alarm(self, state: State) -> int | None:
        if not self.racing or state.ended_at is not None:
            return None
        return min([self.race_ms, *(one.rests_until for one in state.players if one.rests_until)])

    def wake(self, state: State, ctx: Context) -> State:
        if ctx.now >= self.race_ms:
            return replace(state, ended_at=self.race_ms)
        for seat, player in enumerate(state.players):
            if player.rests_until and player.rests_until <= ctx.now:
                ctx.flash(seat, "rested")
                state = with_player(state, seat, rests_until=None)
        return state

    def leave(self, state: State, seat: int, ctx: Context) -> State | None:
        if self.seat_count - len(state.gone) <= 2:
            return None
        state = replace(with_player(state, seat, rests_until=None), gone=(*state.gone, seat))
        return next_turn(state) if state.turn == seat else state

    def standing(self, state: State) -> Outcome:
        return Outcome.by_scores([player.score for player in state.players], gone=state.gone)

    def solved_in(self, state: State) -> int | None:
        return state.ended_at

    def verdict(self, state: State, time: str) -> Text:
        mistakes = state.players[0].mistakes
        how = "solved" if mistakes else "hinted" if state.hinted else "flawless"
        return t(f"outcome.{how}", time=time, count=mistakes)

    def outcome(self, state: State) -> Outcome | None:
        if self.alone or state.ended_at is None:
            return super().outcome(state)
        late = self.racing and state.ended_at >= self.race_ms
        return replace(self.standing(state), reason=t("outcome.time" if late else "outcome.full"))

    def leaderboard(self) -> str:
        options = self.options
        return options.level if options.classic else f"{options.variant}-{options.level} {options.size}"

    def feat(self, state: State) -> Feat | None:
        return None if state.players[0].mistakes else super().feat(state)

    def finish(self, state: State, seat: int) -> Move | None:
        cell = self.sheet(state, seat).empty[0]
        move = state.layout.grid.names[cell], state.solution.value[cell]
        return None if state.players[seat].rests_until else move


def _empty_cells(layout: Layout, sheet: Sheet) -> Choose:
    return Choose(tuple(layout.grid.names[cell] for cell in sheet.empty))


def _plausible(layout: Layout, sheet: Sheet) -> Move:
    cell = sheet.grid.index(EMPTY)
    return layout.grid.names[cell], sheet.candidates(layout, cell)[0]
