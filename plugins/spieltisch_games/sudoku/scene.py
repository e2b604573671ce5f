"""The sheet: givens in pencil, one's own digits in pen, and a row of digits below."""

from collections.abc import Iterator

from spieltisch import Text, t
from spieltisch.kits.caching import cached
from spieltisch.scene import Bar, Button, Caption, Clock, Mark, Node, Point, Scene, Seat, Shape, Tile, Tone
from spieltisch_games.sudoku.diagram import candidates, diagram, highlights
from spieltisch_games.sudoku.frame import Spot, frame, paper_of, spots_of
from spieltisch_games.sudoku.layout import DIGITS, Layout
from spieltisch_games.sudoku.marks import Marks
from spieltisch_games.sudoku.rules import Rules
from spieltisch_games.sudoku.sheet import EMPTY, Sheet
from spieltisch_games.sudoku.state import Player, State

TONES: tuple[Tone, ...] = ("blue", "orange", "green", "purple", "teal", "pink")


def draw(game: Rules, view: State, me: int | None) -> Scene:
    sheet, layout = game.sheet(view, me), view.layout
    player = None if me is None else view.players[me]
    writer = player if view.ended_at is None and me not in view.gone else None
    keys = _keys(layout, sheet, writer) if writer else ()
    panels = paper_of(layout).panels((*frame(layout), *_cells(game, view, sheet, me)), keys)
    seats = (_seat(game, view, seat) for seat in range(game.seat_count))
    tools = Bar("tools", tuple(_tools(game, view, writer)))
    return Scene((*panels, tools, *seats), _status(game, view, me) if writer else None, sticky=True)


def _cells(game: Rules, view: State, sheet: Sheet, me: int | None) -> Iterator[Node]:
    spots, pencilled = spots_of(view.layout), _pencilled(view, sheet, me)
    authors = {cell: seat for seat, player in enumerate(view.players) for cell in player.cells}
    marks: dict[int, Mark] = {} if sheet.last is None or game.alone else {sheet.last: "last"}
    for step in view.hint[:1]:
        marks |= highlights(step)
    for cell, (digit, spot) in enumerate(zip(sheet.grid, spots, strict=True)):
        if digit == EMPTY:
            yield from _empty(spot, pencilled[cell], cell in authors, marks.get(cell))
        elif view.givens[cell] != EMPTY:
            yield _filled(spot, digit, "pencil", marks.get(cell))
        else:
            own = not game.in_turns or authors[cell] == me
            yield _filled(spot, digit, "pen" if own else TONES[authors[cell]], marks.get(cell))
    for step in view.hint[:1]:
        yield from diagram(step, lambda cell, digit: _middle(spots[cell], pencilled[cell], DIGITS[digit - 1]))


def _pencilled(view: State, sheet: Sheet, me: int | None) -> dict[int, Marks]:
    """For each empty cell. The candidates that a hint speaks of take the place of the player's notes."""
    notes = {} if me is None else dict(enumerate(view.players[me].pencil.value.marks))
    for step in view.hint[:1]:
        shown = sorted(step.left or candidates(step))
        notes |= {cell: "".join(DIGITS[digit - 1] for at, digit in shown if at == cell) for cell, _ in shown}
    wrong, size = dict(sheet.struck), view.layout.size
    return {cell: Marks(size, notes.get(cell, ""), wrong.get(cell, "")) for cell in sheet.empty}


@cached
def _filled(spot: Spot, digit: str, tone: Tone, mark: Mark | None) -> Tile:
    label = spot.label(t("label.given" if tone == "pencil" else "label.written", cell=spot.name, digit=digit))
    return Tile(spot.name, digit, corner=spot.sum, x=spot.x, y=spot.y, tone=tone, mark=mark, label=label)


@cached
def _empty(spot: Spot, marks: Marks, taken: bool, mark: Mark | None) -> tuple[Node, ...]:
    name, x, y = spot.name, spot.x, spot.y
    struck = (_struck_note(spot, marks),) if marks.wrong and marks.notes else ()
    wrong = "" if marks.notes else marks.wrong
    kind = "wrong" if wrong else "noted" if marks.notes else "empty"
    label = spot.label(t(f"label.{kind}", cell=name, digits=list(marks.notes or wrong)))
    tile = Tile(
        name,
        wrong,
        marks.small,
        corner=spot.sum,
        x=x,
        y=y,
        tone="red" if wrong else None,
        mark="struck" if wrong else mark,
        token=name,
        label=t("label.taken", cell=label) if taken else label,
    )
    if not taken:
        return tile, *struck
    tint = Shape(f"{name}.taken", x=x, y=y, tone="green")
    tick = Shape(f"{name}.tick", "check", x=x + 0.79, y=y + 0.03, w=0.18, h=0.18, tone="green")
    return tint, tick, tile, *struck


def _middle(spot: Spot, marks: Marks, digit: str) -> Point:
    x, y = marks.middle(digit, cornered=bool(spot.sum))
    return spot.x + x, spot.y + y


def _struck_note(spot: Spot, marks: Marks) -> Tile:
    """A wrong digit among notes, in the place where it would be noted."""
    digit, name = marks.wrong, f"{spot.name}.wrong"
    x, y = (middle - 0.28 for middle in _middle(spot, marks, digit))
    label = t("label.wrong", cell=spot.name, digits=[digit])
    return Tile(name, digit, x=x, y=y, w=0.56, h=0.56, tone="red", mark="struck", label=label)


def _keys(layout: Layout, sheet: Sheet, writer: Player) -> Iterator[Tile]:
    noting = writer.pencil.value.on
    spent = [digit for digit in layout.digits if sheet.grid.count(digit) == layout.size]
    resting = bool(writer.rests_until) and not noting
    return paper_of(layout).keys(layout.digits, noting=noting, spent=spent, off=resting)


def _tools(game: Rules, view: State, writer: Player | None) -> Iterator[Node]:
    yield Clock("time", until=game.race_ms if game.racing else None, stopped=view.ended_at)
    if writer is None:
        return
    yield Button("pencil", t("puzzle.pencil"), writer.pencil.value.on, token="pencil", key="n")
    yield Button("erase", t("puzzle.erase"), token="erase", key="Delete Backspace 0")
    if game.alone:
        yield from game.hint_button(view, t("label.further") if len(view.hint) > 1 else None)
    if game.in_turns:
        yield Button("pass", t("label.pass"), token="pass")


def _seat(game: Rules, view: State, seat: int) -> Seat:
    player = view.players[seat]
    left = t("label.open", count=view.givens.count(EMPTY) - len(player.cells))
    mistakes = t("label.mistakes", count=player.mistakes)
    if game.alone:
        return game.plate(view, t("label.both", first=left, second=mistakes))
    if game.in_turns:
        return Seat(f"seat{seat}", seat=seat, tone=TONES[seat], score=str(player.score), text=mistakes)
    badge: Node = Caption(f"multiplier{seat}", f"×{player.multiplier}")
    if player.rests_until and view.ended_at is None:
        badge = Clock(f"rest{seat}", until=player.rests_until, tone="red", label=t("label.rest"))
    return Seat(f"seat{seat}", (badge,), seat=seat, score=str(player.score), text=left)


def _status(game: Rules, view: State, me: int | None) -> Text | None:
    if view.hint:
        return view.hint[0].words(view.layout)
    if view.asking:
        return t("puzzle.asking")
    if me is not None and view.players[me].rests_until:
        return t("status.resting")
    if game.in_turns and view.turn != me:
        return None
    return t("status.write" if view.layout.variant == "classic" else f"status.{view.layout.variant}")
