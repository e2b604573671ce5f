"""The score sheet, with the dice below it."""

from collections.abc import Iterator

from spieltisch import Text, t
from spieltisch.kits.buttons import button
from spieltisch.kits.caching import latest_parts
from spieltisch.kits.dice import reroll
from spieltisch.kits.turns import next_seat
from spieltisch.scene import Bar, Button, Cell, Die, Hand, Node, Panel, Row, Scene, Seat, Sheet
from spieltisch_games.five_dice.rules import THROWS, Box, Player, Rules, State
from spieltisch_games.five_dice.scoring import BONUS, ROWS, UPPER, Column

SHORT_ROWS = ("1er", "2er", "3er", "4er", "5er", "6er", "3p", "4p", "fh", "ks", "gs", "xl", "ch")
ROW_NAMES = tuple(t(f"row.{name}") for name in ROWS)
SUM_NAMES = (t("row.bonus"), t("row.extra"), t("row.total"))
MOST_PLATES_WITH_DICE = 4
BLANK = "\N{NO-BREAK SPACE}"
"""An empty box that still has the height of a line."""


def draw(game: Rules, view: State, me: int | None) -> Scene:
    on_turn = game.on_turn(view)
    mine = me if me in on_turn else None
    panels: list[Panel] = [_sheet(game, view, me, mine)]
    panels += (_seat(game, view, seat, me) for seat in range(game.seat_count))
    if on_turn:
        thrower = on_turn[0] if mine is None else mine
        panels.append(Hand("dice", tuple(_dice(game, view.players[thrower], thrower == mine))))
        buttons = [] if mine is None else [*_buttons(game, view.players[mine])]
        if game.has_pages and me is not None and not view.players[me].throws:
            buttons.append(_next_page(game, view.players[me], me))
        panels.append(Bar("bar", tuple(buttons)))
    return Scene(tuple(panels), _status(game, view, mine))


def _dice(game: Rules, player: Player, mine: bool) -> Iterator[Node]:
    for name in player.dice.names:
        if not player.throws:
            yield Die(f"die.{name}", None, token="roll" if mine else None)
        elif not mine or player.throws == THROWS:
            yield player.dice.node("die", name)
        else:
            marked = name in player.marks.value
            label = t(f"die.{game.options.marks if marked else 'plain'}", value=player.dice.value(name))
            yield player.dice.node(
                "die",
                name,
                token=f"mark {name}",
                double=f"match {name}",
                key=name,
                mark="raised" if marked else None,
                tone=("yellow" if game.options.marks == "keep" else "red") if marked else None,
                label=label,
            )


def _buttons(game: Rules, player: Player) -> Iterator[Button]:
    if not player.throws:
        yield button("roll", key="r")
    elif player.throws < THROWS and (cup := game.in_cup(player)):
        yield Button("do.roll", t("label.again", count=len(cup)), token=" ".join(reroll(cup)), key="r")
    if box := player.picked.value:
        token = " ".join(game.entry(box, 0))
        yield Button("strike", t("label.strike", row=ROWS[box[0]]), token=token, key="s")


def _next_page(game: Rules, player: Player, me: int) -> Button:
    seat = next_seat(player.reading.value, game.seat_count)
    words = t("label.own_page" if seat == me else "label.page", seat=seat)
    return Button("page", words, token=f"sheet {seat + 1}", key="n")


def _seats_shown(game: Rules, view: State, me: int | None) -> list[int]:
    if game.has_pages and view.waiting:
        return [view.waiting[0] if me is None else view.players[me].reading.value]
    # One's own columns come first, since a wide sheet scrolls.
    return sorted(range(game.seat_count), key=lambda seat: seat != me)


def _head(game: Rules, view: State, seats: list[int]) -> Row:
    title = t("label.round", number=view.round, rounds=game.rounds)
    nicks = [t("sheet.seat", seat=seat) for seat in seats]
    numbers = [str(number + 1) for number in range(game.options.columns)]
    if len(seats) == 1 and len(numbers) > 1:
        return Row("row.head", (nicks[0] if game.has_pages else title, *numbers), "head")
    cells: list[Text | str] = [title]
    for nick in nicks:
        cells += [nick, *numbers[1:]]
    return Row("row.head", tuple(cells), "head")


def _sheet(game: Rules, view: State, me: int | None, mine: int | None) -> Sheet:
    seats, made, columns = _seats_shown(game, view, me), latest_parts(game).made, []
    prospects = {} if mine is None else game.prospects(view.players[mine])
    for seat in seats:
        player, offered = view.players[seat], seat == mine or game.options.confirm_strike
        for number, column in enumerate(player.columns):
            last = player.last[0] if player.last and player.last[1] == number else None
            cells = made((seat, number), _cells, seat, number, column, last).copy()
            for box, score in prospects.items() if offered else ():
                if box[1] == number:
                    cells[box[0]] = _offer(game, player, seat, box, score if seat == mine else None)
            columns.append(cells)
    has_extra = any(column.extra for player in view.players for column in player.columns)
    return made(("sheet", me), _in_rows, _head(game, view, seats), columns, has_extra)


def _cells(seat: int, number: int, column: Column, last: int | None) -> list[Cell | str]:
    """One for each of the `ROWS`, and then the bonus, the extra points and the total."""
    cells: list[Cell | str] = [*map(_written, column.entries)]
    if last is not None:
        cells[last] = Cell(f"box.{seat}.{last}.{number}", _written(column.entries[last]), mark="last")
    return [*cells, _bonus(f"bonus.{seat}.{number}", column), str(column.extra or ""), str(column.total)]


def _in_rows(head: Row, columns: list[list[Cell | str]], has_extra: bool) -> Sheet:
    *boxes, bonus, extra, total = zip((*ROW_NAMES, *SUM_NAMES), *columns, strict=True)
    rows = [Row(f"row.{name}", cells) for name, cells in zip(ROWS, boxes, strict=True)]
    rows.insert(len(UPPER), Row("row.bonus", bonus, "total"))
    if has_extra:
        rows.append(Row("row.extra", extra))
    return Sheet("sheet", (head, *rows, Row("row.total", total, "total")))


def _bonus(name: str, column: Column) -> Cell:
    if column.bonus:
        return Cell(name, str(BONUS), mark="good")
    lead = f"{column.lead:+}".replace("-", "−") if column.lead else "±0"
    return Cell(name, f"({lead})", tone="red" if column.lead < 0 else "green" if column.lead else "pencil")


def _written(entry: int | None) -> str:
    return "" if entry is None else str(entry or "—")


def _offer(game: Rules, player: Player, seat: int, box: Box, score: int | None) -> Cell:
    """A box that the viewer can fill for that score or, without one, the same box of another player."""
    row, number = box
    name = f"box.{seat}.{row}.{number}"
    if score is None:
        # Another's box stands for one's own. Its token is a shorthand, so that it is not lit.
        text = _written(player.columns[number].entries[row])
        return Cell(name, text, token=f"{SHORT_ROWS[row]} {number + 1}", label=ROW_NAMES[row])
    label = t("label.enter" if score else "label.strike", row=ROWS[row], points=score)
    move = " ".join(game.entry(box, score))
    if score or not game.options.confirm_strike:
        return Cell(name, str(score or BLANK), token=move, tone="green", label=label)
    picked, note = player.picked.value == box, " ".join(("pick", *game.name(box)))
    return Cell(name, "✕" if picked else BLANK, token=note, hold=move, tone="red", label=label)


def _seat(game: Rules, view: State, seat: int, me: int | None) -> Seat:
    player, dice = view.players[seat], list[Node]()
    busy = seat in game.on_turn(view) and player.throws > 0
    if busy and game.options.order == "together" and seat != me and game.seat_count <= MOST_PLATES_WITH_DICE:
        dice += (player.dice.node(f"die{seat}", name) for name in player.dice.names)
    text = t("label.throw", number=player.throws) if busy else None
    return Seat(f"seat{seat}", tuple(dice), seat=seat, score=str(player.total), text=text)


def _status(game: Rules, view: State, mine: int | None) -> Text | None:
    if mine is None:
        return None
    player = view.players[mine]
    if not player.throws:
        return t("status.roll")
    if player.throws == THROWS or not game.in_cup(player):
        return t("status.enter" if any(game.prospects(player).values()) else "status.strike")
    return t(f"status.{game.options.marks}")
