"""A real-time game in which nothing happens by itself. It writes each key that goes down into its log."""

from msgspec import Struct

from spieltisch import AWAY, Options
from spieltisch import scene as s
from spieltisch.kits.arcade import CROSS, WAYS, RealTimeGame


class Held(Struct, frozen=True):
    keys: tuple[str, ...] = ()


class Keypad(RealTimeGame[Held, Options]):
    id = "keypad"
    seats = (1, 1)
    keys = (*WAYS, "fire")
    endless = True

    def setup(self, ctx):
        return Held()

    def tick(self, state, held, ctx):
        for key in held[0]:
            if key not in (*state.keys, AWAY):
                ctx.say("moved", move=key)
        return Held(tuple(held[0]))

    def outcome(self, state):
        return None

    def scene(self, view, viewer):
        board = s.Board(
            "board", (s.Caption("held", " ".join(view.keys) or "nothing", w=4),), width=4, height=4
        )
        pad = s.Pad("pad", (*CROSS, s.Button("fire", "Fire", token="fire", key="Space")), swipe=True)
        return s.Scene((board, pad))
