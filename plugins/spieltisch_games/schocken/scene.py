"""The discs in the middle, and a mat with a cup for each seat."""

from collections.abc import Iterator

from spieltisch import Text, t
from spieltisch.kits.buttons import button
from spieltisch.kits.dice import reroll
from spieltisch.scene import (
    Bar,
    Board,
    Button,
    Caption,
    Die,
    Disc,
    Hand,
    Node,
    Panel,
    Row,
    Scene,
    Seat,
    Sheet,
    Tone,
)
from spieltisch_games.schocken.rules import NAMES, Cup, Rules, State, in_cup
from spieltisch_games.schocken.throws import DISCS, Throw

WIDTH, HEIGHT = 4, 2.5
_WORTH = {"out": str(DISCS), "schock": "x", "general": "3", "straight": "2", "plain": "1"}
RANKING = Sheet(
    "ranking",
    (
        Row("ranking.head", (t("ranking.throw"), t("ranking.discs")), "head"),
        *(Row(f"ranking.{kind}", (t(f"ranking.{kind}"), discs)) for kind, discs in _WORTH.items()),
    ),
)


def draw(game: Rules, view: State, me: int | None) -> Scene:
    mine = me if me in game.on_turn(view) else None
    seats = [seat for seat in range(game.seat_count) if seat not in view.gone]
    panels: list[Panel] = [_middle(view), *(_mat(view, seat) for seat in seats), RANKING]
    panels += (_seat(view, seat) for seat in range(game.seat_count))
    if me is not None and view.loser is None:
        panels.append(Hand("cup", tuple(_own_dice(view.cups[me], mine is not None))))
        panels.append(Bar("bar", () if mine is None else _buttons(view.cups[me])))
    return Scene(tuple(panels), _status(view, mine))


def _discs(place: str, count: int, y: float, origin: str | None) -> Iterator[Disc]:
    step = 0.25 if count > 6 else 0.5
    left = (WIDTH - 0.5 - step * (count - 1)) / 2
    for number in range(count):
        yield Disc(
            f"{place}.disc{number}", x=left + number * step, y=y, w=0.5, h=0.5, tone="white", origin=origin
        )


def _middle(view: State) -> Board:
    stage = min(len(view.halves) - (DISCS in view.discs), 2)
    nodes = (
        Caption("stage", t(f"label.{('first', 'second', 'final')[stage]}"), 0.52, y=0.2, w=WIDTH, h=0.7),
        *_discs("middle", view.middle, 1, None),
        Caption("left", t("label.discs", count=view.middle), 0.52, y=1.7, w=WIDTH, h=0.6),
    )
    return Board("middle", nodes, width=WIDTH, height=HEIGHT, surface="felt", title=t("label.middle"))


def _mat(view: State, seat: int) -> Board:
    """What everyone sees of a seat's dice."""
    cup, place, lifted = view.cups[seat], f"mat{seat}", view.worst is not None
    nodes = list[Node](_discs(place, view.discs[seat], 1.85, "left"))
    if cup.throws:
        for index, name in enumerate(NAMES):
            value = cup.dice.value.value(name) if lifted else 1 if name in cup.out else None
            nodes.append(Die(f"{place}.{name}", value, x=0.5 + index, y=0.25, w=0.95, h=0.95))
        words = t("label.throws", count=cup.throws)
        if lifted:
            words = t("label.result", throw=Throw.of(cup.dice.value.values).name, number=cup.throws)
        tone: Tone | None = "yellow" if seat == view.worst else None
        nodes.append(Caption(f"{place}.throw", words, 0.52, y=1.2, w=WIDTH, h=0.6, tone=tone))
    else:
        up = seat in view.order[view.done : view.done + 1]
        words = t("label.up" if up else "label.to_throw" if seat in view.order else "label.safe")
        nodes.append(Caption(f"{place}.throw", words, 0.52, y=0.7, w=WIDTH, h=0.6))
    title = t("sheet.seat", seat=seat)
    return Board(place, tuple(nodes), width=WIDTH, height=HEIGHT, surface="felt", title=title)


def _own_dice(cup: Cup, on_turn: bool) -> Iterator[Die]:
    dice = cup.dice.value
    for index, name in enumerate(NAMES):
        token = f"mark {name}" if on_turn else None
        if not cup.throws:
            yield Die(f"die.{name}", token="roll" if on_turn else None)
        elif name in cup.out:
            yield dice.node("die", name, tone="yellow", label=t("label.out"))
        elif name in cup.marks.value:
            label, tumbles = t("label.out"), dice.tumbles[index]
            yield Die(
                f"die.{name}", 1, tumbles, token=token, key=name, mark="raised", tone="yellow", label=label
            )
        else:
            yield dice.node("die", name, token=token, key=name if on_turn else None)


def _buttons(cup: Cup) -> tuple[Button, ...]:
    if not cup.throws:
        return (button("roll", key="r"),)
    thrown = in_cup(cup)
    return (
        Button("do.roll", t("label.again", count=len(thrown)), token=" ".join(reroll(thrown)), key="r"),
        button("stand", key="s"),
    )


def _seat(view: State, seat: int) -> Seat:
    text = t("label.half") if seat in view.halves else t("label.discs", count=view.discs[seat])
    return Seat(f"seat{seat}", seat=seat, text=text, score=str(view.collected[seat]))


def _status(view: State, mine: int | None) -> Text | None:
    if view.loser is not None:
        return None
    if view.worst is not None:
        if DISCS in view.discs:
            return t("event.half_lost", seat=view.worst)
        best = max(Throw.of(view.cups[seat].dice.value.values) for seat in view.order)
        return t("status.takes", seat=view.worst, count=view.paid, throw=best.name)
    if mine is None:
        return None
    cup = view.cups[mine]
    if not cup.throws:
        return t("status.follow", count=view.limit) if view.done else t("status.open")
    dice = cup.dice.value
    advice = "sixes" if len(dice.showing(6)) > 1 else "ones" if dice.showing(1) != cup.out else "choose"
    return t(f"status.{advice}", throw=Throw.of(dice.values).name, number=cup.throws, limit=view.limit)
