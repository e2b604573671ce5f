"""One small board for each kind of node. The pictures in docs/scenes.md are taken from these."""

from typing import get_args, get_type_hints

from msgspec.structs import replace

from spieltisch import scene as s

TONES = get_args(s.Tone)
FORMS = get_args(get_type_hints(s.Shape)["form"])


def _board(name, nodes, surface="paper", columns=8, w=1.0, h=1.0):
    placed = tuple(
        replace(node, id=f"{name}{at}", x=at % columns * (w + 0.1), y=at // columns * (h + 0.1), w=w, h=h)
        for at, node in enumerate(nodes)
    )
    rows = -(-len(nodes) // columns)
    width = min(columns, len(nodes)) * (w + 0.1) - 0.1
    return s.Board(name, placed, width=width, height=rows * (h + 0.1) - 0.1, surface=surface)


def _cards(name, faces, deck="french"):
    return tuple(
        s.Card(f"{name}.{at}", None if face == "?" else face, deck) for at, face in enumerate(faces.split())
    )


def boards():
    plain = [
        s.Card("", face, "plain", tone=tone) for face, tone in (("7", "red"), ("12", "green"), ("Wild", None))
    ]
    cards = [
        *_cards("f", "CA H7 ST DJ HQ SK X ?"),
        *_cards("b", "CA S9 H8 D7 CJ SQ DK ?", "bavarian"),
        *plain,
        *_cards("a", "sun moon ?", "sky"),
    ]
    discs = [s.Disc("", tone=tone) for tone in TONES[:12]]
    discs += [s.Disc("", crown=True, tone=tone) for tone in ("white", "black")]
    discs += [s.Disc("", "3", tone="red"), s.Disc("", "12", tone="yellow")]
    tiles = [s.Tile("", "5", tone="pencil"), s.Tile("", "7", tone="pen"), s.Tile("", small="1 3 5  89")]
    tiles += [
        s.Tile("", "2", fill="green"),
        s.Tile("", "13", style="raised", tone="red"),
        s.Tile("", style="raised", fill="green"),
    ]
    paths = (
        s.Path("line", ((0, 1), (1, 0), (2, 1)), tone="pen"),
        s.Path("dashes", ((2.4, 1), (3.4, 0), (4.4, 1)), dashed=True, tone="red"),
        s.Path("filled", ((4.8, 1), (5.3, 0), (6.5, 0.2), (6.2, 1)), fill="yellow"),
    )
    fans = (
        s.Fan("across", _cards("across", "H7 H8 H9 HT HJ"), w=2.8, h=1.5),
        s.Fan("down", _cards("down", "? ? SQ DJ CT"), x=3.1, h=2.6),
    )
    styles = ("lines", "checker", "holes", "dots")
    return (
        _board("grid", [s.Grid("", 4, 4, style, block=2) for style in styles], w=2, h=2),
        _board("shape", [s.Shape("", form, tone=TONES[at % 8]) for at, form in enumerate(FORMS)], columns=7),
        s.Board("path", paths, width=6.5, height=1),
        _board("disc", discs, "wood"),
        _board("card", cards, "felt", h=1.5),
        _board(
            "die", [*(s.Die("", value) for value in range(1, 7)), s.Die("", 4, tone="red"), s.Die("")], "felt"
        ),
        _board("tile", tiles),
        _board("image", [s.Image("", "sky/sun.svg"), s.Image("", "sky/moon.svg")]),
        _board(
            "caption",
            [s.Caption("", "Words wrap to their box", 0.3, align) for align in ("left", "centre", "right")],
            w=2,
        ),
        _board("pile", [s.Pile("", 24), s.Pile("", 5, _cards("top", "C9 HK")), s.Pile("", 0)], "felt", h=1.5),
        s.Board("fan", fans, width=4.1, height=2.6, surface="felt"),
        _board(
            "button",
            [s.Button("", "Roll"), s.Button("", "Knock", tone="red"), s.Button("", "Pencil", on=True)],
            w=2,
            h=0.7,
        ),
        _board("input", [s.Input("", "Your word")], w=4, h=0.7),
        _board(
            "clock", [s.Clock("", stopped=83_000), s.Clock("", until=9000, stopped=0, tone="red")], w=2, h=0.8
        ),
        _board("mark", [s.Tile("", mark, style="raised", mark=mark) for mark in get_args(s.Mark)], w=1.3),
    )
