"""Measures a table as it is rendered: how large its writing is, and how much room each target has."""

from dataclasses import dataclass

LEAST_WRITING_PX = 11
LEAST_TARGET_PX = 24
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
