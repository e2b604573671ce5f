"""Scenes of the kinds that are hard for a terminal, and a way to draw one."""

import math
from itertools import product

from spieltisch import scene as s
from spieltisch.kits.cards import backs, deck
from spieltisch.texts import texts_of
from spieltisch_clients.terminal.drawing.look import Look, Wording
from spieltisch_clients.terminal.drawing.table import NamePlate, TableFrame, draw_table
from spieltisch_clients.terminal.snapshot import as_sent


def draw(*panels, offers=(), size=(80, 21), language="en", seats=2, **surround):
    scene = as_sent(s.Scene(panels))
    look = Look(Wording(language, texts_of(None, language)))
    look.selection.show(scene, offers)
    plates = [NamePlate(f"player{seat}") for seat in range(seats)]
    return draw_table(scene, look, TableFrame(plates, **surround), *size)


def field(columns, rows):
    cells = (
        s.Tile(
            f"{x}.{y}", str(x % 4 or ""), x=x, y=y, token=f"{x}.{y}", style="raised" if x % 4 == 0 else "flat"
        )
        for y, x in product(range(rows), range(columns))
    )
    return s.Board("field", tuple(cells), width=columns, height=rows)


def hexagon():
    pitch = math.sqrt(3) / 2
    holes = [(abs(row - 4) / 2 + x, row) for row in range(9) for x in range(9 - abs(row - 4))]
    nodes = [s.Shape(f"{x}.{row}", "dot", x=x, y=row * pitch, token=f"{x}.{row}") for x, row in holes]
    nodes += [
        s.Disc(f"m{x}.{row}", x=x, y=row * pitch, tone="black" if row else "white")
        for x, row in holes
        if row in (0, 7, 8)
    ]
    return s.Board("hexagon", tuple(nodes), width=9, height=8 * pitch + 1, surface="wood")


def dots(size):
    nodes = [s.Grid("dots", size, size, "dots", x=0.3, y=0.3, w=size, h=size)]
    for a, b in product(range(size), range(size + 1)):
        nodes.append(s.Shape(f"h{a}.{b}", x=a + 0.5, y=b + 0.1, w=0.6, h=0.4, token=f"h{a}.{b}"))
        nodes.append(s.Shape(f"v{a}.{b}", x=b + 0.1, y=a + 0.5, w=0.4, h=0.6, token=f"v{a}.{b}"))
    nodes.append(s.Path("box", ((0.3, 0.3), (1.3, 0.3), (1.3, 1.3), (0.3, 1.3), (0.3, 0.3)), 0.1, tone="red"))
    return s.Board("dots", tuple(nodes), width=size + 0.6, height=size + 0.6)


def rings():
    nodes = []
    for ring in range(3):
        low, high = ring + 0.5, 6.5 - ring
        nodes.append(s.Path(f"ring{ring}", ((low, low), (high, low), (high, high), (low, high), (low, low))))
    spokes = [
        ((3.5, 0.5), (3.5, 2.5)),
        ((3.5, 4.5), (3.5, 6.5)),
        ((0.5, 3.5), (2.5, 3.5)),
        ((4.5, 3.5), (6.5, 3.5)),
    ]
    nodes += [s.Path(f"spoke{at}", points) for at, points in enumerate(spokes)]
    points = {(x, y) for r in range(3) for x, y in product((r, 3, 6 - r), repeat=2)} - {(3, 3)}
    nodes += [s.Shape(f"p{x}{y}", x=x, y=y, token=f"p{x}{y}") for x, y in sorted(points)]
    nodes.append(s.Disc("stone", x=0.15, y=0.15, w=0.7, h=0.7, tone="white"))
    return s.Board("rings", tuple(nodes), width=7, height=7, surface="wood")


def patience():
    names = iter(deck("A23456789TJQK"))
    nodes = [s.Pile("stock", 24, h=1.5, token="draw")]
    nodes += [s.Pile(f"home{at}", 0, x=(3 + at) * 1.1, h=1.5, token=f"f{at}") for at in range(4)]
    for column in range(7):
        faces = [next(names) for _ in range(13 if column == 6 else 2)]
        cards = (*backs(f"covered{column}", column), *(s.Card(face, face, token=face) for face in faces))
        nodes.append(s.Fan(f"column{column}", cards, x=column * 1.1, y=1.7, h=5.5, token=str(column)))
    return s.Board("patience", tuple(nodes), width=7.6, height=7.2, surface="felt")


def sea(name, **more):
    cells = (
        s.Shape(f"{name}{x}{y}", x=x, y=y, token=f"{name}{x}{y}") for x, y in product(range(10), repeat=2)
    )
    nodes = (s.Grid(f"{name} grid", 10, 10, w=10, h=10), *cells)
    return s.Board(name, nodes, width=10, height=10, title=name, **more)


def score_sheet(columns):
    rows = [s.Row("head", ("", *(f"player{at}" for at in range(columns))), "head")]
    for line in range(17):
        cells = (s.Cell(f"c{line}.{at}", "25", token=f"c{line}.{at}") for at in range(columns))
        rows.append(s.Row(f"row{line}", ("Three of a kind", *cells)))
    return s.Sheet("sheet", tuple(rows))


def hand(count):
    cards = sorted(deck(copies=2))[:count]
    return s.Hand("hand", tuple(s.Card(f"card{at}", card, token=card) for at, card in enumerate(cards)))


def dice():
    return s.Hand("dice", tuple(s.Die(f"die{at}", at + 1, token="abcde"[at]) for at in range(5)))


HARD = {
    "field": (field(30, 16),),
    "vast field": (field(60, 40),),
    "hexagon": (hexagon(),),
    "dots": (dots(9),),
    "rings": (rings(),),
    "patience": (patience(),),
    "seas": (sea("own", minor=True), sea("other")),
    "score sheet": (score_sheet(4), dice()),
    "wide sheet": (score_sheet(48), dice()),
    "large hand": (rings(), hand(40)),
}
