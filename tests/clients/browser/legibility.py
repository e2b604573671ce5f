"""Measures a table as it is rendered: how large its writing is, and how much room each target has."""

from dataclasses import dataclass

from msgspec import msgpack

from spieltisch import Text, scene
from spieltisch.conformance.phone import LEAST_WRITING_PX
from spieltisch.conformance.phone_layout import LEAST_TARGET_PX, least_units
from spieltisch.texts import Phrasebook
from spieltisch_clients.scenes import patched

_ROUNDING_PX = 0.05

_MEASURE = """() => {
  const root = document.querySelector(".play") ?? document.body;
  const panelOf = element => element.closest("[data-panel]")?.dataset.panel ?? "page";
  const shown = element => element.checkVisibility({visibilityProperty: true}) && !element.closest(".spoken");

  const writing = [];
  for (const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT); texts.nextNode(); ) {
    const [words, element] = [texts.currentNode.data.trim(), texts.currentNode.parentElement];
    if (!words || !shown(element)) continue;
    const matrix = element.closest("text, foreignObject")?.getScreenCTM();
    const scale = matrix ? Math.hypot(matrix.a, matrix.b) : 1;
    writing.push([parseFloat(getComputedStyle(element).fontSize) * scale, panelOf(element), words]);
  }

  const targets = [...root.querySelectorAll("[data-use], button, input")]
    .filter(one => shown(one) && !one.closest("[aria-disabled], :disabled, [inert], [data-covered]"))
    .map(one => {
      const area = one.matches(".whole") ? one.closest("tr") : one.querySelector(".hit") ?? one;
      const {x, y, width, height} = area.getBoundingClientRect();
      const name = one.dataset.token ?? one.dataset.use ?? one.dataset.action ?? one.className;
      return {name, panel: panelOf(one), x: x + width / 2, y: y + height / 2, width, height};
    });
  const roomBeside = (one, other) => {
    const [dx, dy] = [Math.abs(one.x - other.x), Math.abs(one.y - other.y)];
    const [apartX, apartY] = [dx - other.width / 2, dy - other.height / 2];
    const [wider, higher] = [other.width - one.width, other.height - one.height];
    const within = sign => sign * wider / 2 + 1 >= dx && sign * higher / 2 + 1 >= dy;
    // A card on its pile, or a piece on its square, is one thing to a finger.
    if (within(1) || within(-1)) return Infinity;
    const own = Math.max(Math.min(one.width, one.height), 2 * Math.max(apartX, apartY));
    return Math.min(Math.hypot(dx, dy), own);
  };
  const room = one => Math.min(...targets
    .filter(other => other.panel === one.panel && other.name !== one.name)
    .map(other => roomBeside(one, other)), 999);
  return [writing, targets.map(one => [room(one), one.panel, one.name])];
}"""


@dataclass(frozen=True, order=True)
class Size:
    pixels: float
    panel: str
    name: str

    def __str__(self):
        return f"{self.pixels:.1f} px ({self.name!r} in {self.panel})"


@dataclass(frozen=True)
class Legibility:
    """Both lists begin with the smallest."""

    writing: list[Size]
    targets: list[Size]

    @classmethod
    def of(cls, visitor):
        return cls(*(sorted(Size(*size) for size in sizes) for sizes in visitor.page.evaluate(_MEASURE)))

    def faults(self):
        """The worst of each kind in each panel."""
        kinds = (("writing", self.writing, LEAST_WRITING_PX), ("target", self.targets, LEAST_TARGET_PX))
        worst = {}
        for kind, sizes, least in kinds:
            for size in sizes:
                if size.pixels < least - _ROUNDING_PX:
                    worst.setdefault((kind, size.panel), f"{kind} of {size}")
        return list(worst.values())


# Keeps the states that the page receives.
KEEP_STATES = """{
  window.states = [];
  window.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({data}) => {
        if (new TextDecoder("latin1").decode(data).includes("type\\xa5state")) states.push(data);
      });
    }
  };
}"""
_UNITS = """boards => Object.fromEntries(boards
  .filter(svg => !svg.closest("[data-covered]"))
  .map(svg => [svg.closest(".board").dataset.panel, svg.getScreenCTM().a * 100]))"""
_KINDS = {
    kind.__struct_config__.tag: kind
    for kind in vars(scene).values()
    if isinstance(kind, type) and issubclass(kind, scene.Node | scene.Panel)
}


def _revived(data):
    if isinstance(data, dict):
        return _KINDS[data["is"]](**{key: _revived(value) for key, value in data.items() if key != "is"})
    if isinstance(data, list):
        worded = (
            len(data) == 2 and isinstance(data[0], str) and isinstance(data[1], dict) and "is" not in data[1]
        )
        return Text(*data) if worded else tuple(map(_revived, data))
    return data


def boards_under_their_bound(visitor, game, language, states):
    """Where `spieltisch check` counts on more room than the page gives, after so many states."""
    shown = None
    for frame in visitor.page.evaluate(
        "n => states.slice(0, n).map(one => [...new Uint8Array(one)])", states
    ):
        state = msgpack.decode(bytes(frame))
        for patch in (*(step["scene"] for step in state.get("steps", ())), state.get("scene")):
            shown = patched(shown, patch) if patch else shown
    nicks = visitor.page.locator(".plate .nick").all_text_contents()
    bounds = least_units(
        scene.Scene(_revived(shown["panels"])), len(nicks), Phrasebook.of(game, language, nicks)
    )
    units = visitor.page.eval_on_selector_all(".stage .viewport > svg:not(.head)", _UNITS)
    return [
        f"{board.id} has {units[board.id]:.1f} px to a unit, not {bound:.1f}"
        for board, bound in bounds
        if units.get(board.id, bound) < bound - _ROUNDING_PX
    ]
