"""Colours of the 256-colour palette, and the sign that stands for each tone where colour cannot."""

SURFACES = {"paper": 230, "felt": 22, "wood": 180, "none": 236}
CARD, IDLE_CARD, CARD_BACK, TILE = 231, 250, 25, 223
LIT, CHOSEN, HINTED, CURSOR, BAR = 194, 220, 213, 51, 238
BLACK, WHITE, QUIET, ALARM, ACCENT = 16, 231, 244, 160, 32

# As a filling, as writing on a light ground, and as writing on a dark one.
_TONES = {
    "red": (160, 160, 210),
    "yellow": (220, 136, 226),
    "blue": (26, 20, 117),
    "green": (28, 28, 120),
    "orange": (208, 166, 215),
    "purple": (91, 91, 183),
    "teal": (37, 30, 87),
    "pink": (211, 162, 218),
    "black": (16, 16, 16),
    "white": (231, 231, 231),
    "grey": (247, 242, 250),
    "brown": (94, 94, 180),
    "ink": (235, 16, 231),
    "pencil": (243, 238, 252),
    "pen": (26, 20, 117),
    "paper": (230, 244, 230),
}

SIGNS = {
    "red": "◉", "yellow": "◆", "blue": "■", "green": "▲", "orange": "▼", "purple": "★", "teal": "✚",
    "pink": "♥", "black": "●", "white": "○", "grey": "□", "brown": "▬",
}  # fmt: skip


def brightness(colour: int) -> float:
    """From 0 to 1, for a colour of the cube or the grey ramp."""
    if colour >= 232:
        return (8 + 10 * (colour - 232)) / 255
    steps = (colour - 16) // 36, (colour - 16) // 6 % 6, (colour - 16) % 6
    red, green, blue = (step and 55 + 40 * step for step in steps)
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def lit_on(ground: int | None) -> int:
    """On a dark board, a pale light would look like a white stone."""
    return 34 if ground is not None and brightness(ground) < 0.4 else LIT


def filling(tone: str | None) -> int:
    return _TONES.get(tone or "ink", _TONES["ink"])[0]


def writing(tone: str | None, ground: int | None) -> int | None:
    """The shade of a tone that can be read on that ground. None is the terminal's own colour."""
    if ground is None:
        return filling(tone) if tone in SIGNS and tone not in ("black", "white") else None
    light = brightness(ground) > 0.5
    shade = _TONES.get(tone or "ink", _TONES["ink"])[1 if light else 2]
    if abs(brightness(shade) - brightness(ground)) < 0.2:
        return BLACK if light else WHITE
    return shade
