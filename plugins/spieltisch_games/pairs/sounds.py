"""The sounds to be matched. Each is a wave with (hertz, seconds) in turn, where 0 hertz is a rest."""

from typing import Literal

Wave = Literal["sine", "square", "triangle", "sawtooth", "noise"]
Tones = tuple[tuple[float, float], ...]


def _beats(hertz: float, seconds: float, rest: float, times: int) -> Tones:
    return ((hertz, seconds), (0, rest)) * times


def _tune(seconds: float, *pitches: float) -> Tones:
    return tuple((hertz, seconds) for hertz in pitches)


def _slide(start: float, end: float, seconds: float) -> Tones:
    steps = round(seconds / 0.03)
    return tuple((round(start * (end / start) ** (step / (steps - 1))), 0.03) for step in range(steps))


SOUNDS: dict[str, tuple[str, Wave, Tones]] = {
    "doorbell": ("🚪", "sine", ((659, 0.45), (523, 0.7))),
    "gong": ("🥁", "sine", ((165, 1.2),)),
    "glass": ("🍷", "sine", ((2093, 1.0),)),
    "drip": ("💧", "sine", (*_slide(700, 1600, 0.09), (0, 0.4)) * 2),
    "kettle": ("🍵", "sine", _slide(1100, 2600, 1.1)),
    "bird": ("🐦", "sine", (*_slide(3400, 2200, 0.12), (0, 0.06)) * 4),
    "music-box": ("🎶", "sine", _tune(0.17, 1047, 1047, 1568, 1568, 1760, 1760, 1568)),
    "bubbles": ("🛁", "sine", _tune(0.06, 320, 560, 380, 720, 300, 640, 440, 800, 360, 600)),
    "heartbeat": ("💓", "triangle", ((110, 0.12), (90, 0.16), (0, 0.3)) * 2),
    "cuckoo": ("🌲", "triangle", ((784, 0.16), (622, 0.26), (0, 0.15)) * 2),
    "clock": ("⏳", "triangle", ((1900, 0.03), (0, 0.3), (1300, 0.03), (0, 0.3)) * 2),
    "stairs": ("👣", "triangle", _tune(0.12, 262, 294, 330, 349, 392, 440, 494, 523)),
    "ball": (
        "🏀",
        "triangle",
        tuple(one for gap in (30, 22, 15, 10, 6, 3, 1) for one in _beats(240, 0.05, gap / 100, 1)),
    ),
    "slide": ("🎢", "triangle", _slide(1400, 200, 0.9)),
    "bicycle": ("🚲", "triangle", (*_tune(0.04, 2350, 2640, 2350, 2640), (2350, 0.3)) * 2),
    "telephone": ("📞", "square", (*_tune(0.04, 880, 1100) * 5, (0, 0.2)) * 2),
    "alarm": ("⏰", "square", _beats(2000, 0.07, 0.06, 4)),
    "microwave": ("🍲", "square", _beats(990, 0.3, 0.12, 3)),
    "siren": ("🚒", "square", _tune(0.3, 440, 587, 440, 587)),
    "frog": ("🐸", "square", (*_beats(130, 0.025, 0.015, 5), (0, 0.2)) * 2),
    "coin": ("💰", "square", ((988, 0.08), (1319, 0.45))),
    "horn": ("🚗", "sawtooth", ((370, 0.18), (0, 0.06), (370, 0.55))),
    "fanfare": ("🎺", "sawtooth", (*_tune(0.13, 392, 523, 659), (784, 0.25), (659, 0.12), (784, 0.4))),
    "cat": ("🐈", "sawtooth", (*_slide(600, 950, 0.24), *_slide(950, 520, 0.45))),
    "drill": ("🔧", "sawtooth", (*_slide(70, 260, 0.45), *_beats(260, 0.03, 0, 18))),
    "ship": ("🚢", "sawtooth", ((82, 1.2),)),
    "knock": ("👊", "noise", _beats(350, 0.07, 0.13, 3)),
    "spray": ("💨", "noise", ((7000, 0.9),)),
    "saw": ("🌳", "noise", _tune(0.26, 900, 2400, 900, 2400)),
    "rattle": ("🐍", "noise", _beats(4500, 0.04, 0.03, 13)),
    "thunder": ("⚡", "noise", ((900, 0.12), (200, 1.1))),
    "zip": ("👖", "noise", _slide(500, 6000, 0.4)),
}
