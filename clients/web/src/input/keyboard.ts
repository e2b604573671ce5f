/** The nodes' own keys, the keys that move the focus, and one tab stop for each panel. */
import { spaced } from "../scene/nodes";
import type { Point } from "../scene/types";
import type { Controls } from "./controls";
import { usableAt } from "./pointer";
import { ARROWS, centreOf, nearest } from "./spatial";

const JUMPS: Record<string, number | undefined> = { ".": 1, ",": -1 };
const PLAYABLE = "[data-lit], [data-action=confirm]";
const FOCUSABLE = `[data-use], ${PLAYABLE}`;

const usablesIn = (root: Element) => [...root.querySelectorAll<HTMLElement>("[data-use]")];

export class Keyboard {
  /** Where the focus last was. The node there may have been played or filled in since. */
  private last?: { place: Point; panel: Element | null };
  /** What on the table has the focus by keyboard, or had it until it was played. */
  private holder?: Element;

  constructor(
    private root: HTMLElement,
    private controls: Controls,
    private busy: () => boolean,
  ) {}

  listen(signal: AbortSignal): void {
    addEventListener("keydown", (event) => this.pressed(event) && event.preventDefault(), { signal });
    const focused = ({ target }: Event) => {
      const element = target as Element;
      const onTable = this.root.contains(element) && element.matches(FOCUSABLE);
      this.holder = onTable && element.matches(":focus-visible") ? element : undefined;
      if (!onTable) return;
      this.last = { place: centreOf(element), panel: element.closest("[data-panel]") };
      this.placeTabStops();
    };
    addEventListener("focusin", focused, { signal });
    addEventListener("pointerdown", () => this.forgetHolder(), { signal });
  }

  private forgetHolder(): void {
    this.holder = undefined;
  }

  /** A focus that has gone with its card would send keys and screen readers back to the top of the page. */
  keepFocus(): void {
    const { holder, last } = this;
    const focused = document.activeElement;
    // The browser takes the focus from what has been disabled only at its next frame.
    const lost = focused === document.body || (focused === holder && !holder?.matches(FOCUSABLE));
    if (!holder || !last || !lost) return;
    const inPanel = last.panel?.isConnected ? usablesIn(last.panel) : [];
    const distance = (element: Element) => {
      const [x, y] = centreOf(element);
      return Math.hypot(x - last.place[0], y - last.place[1]);
    };
    const near = inPanel.length ? inPanel : [...this.root.querySelectorAll<HTMLElement>(FOCUSABLE)];
    const distances = near.map(distance);
    near[distances.indexOf(Math.min(...distances))]?.focus({ preventScroll: true });
  }

  placeTabStops(): void {
    for (const panel of this.root.querySelectorAll("[data-panel]")) {
      const usables = usablesIn(panel);
      const stop =
        usables.find((element) => element === document.activeElement) ??
        panel.querySelector("[data-use][data-chosen]") ??
        panel.querySelector("[data-use][data-lit]") ??
        usables[0];
      for (const element of usables) {
        const index = element === stop ? "0" : "-1";
        if (element.getAttribute("tabindex") !== index) element.setAttribute("tabindex", index);
      }
      for (const stale of panel.querySelectorAll("g[tabindex]:not([data-use])"))
        stale.removeAttribute("tabindex");
    }
  }

  /** Whether the key had a meaning here. */
  private pressed(event: KeyboardEvent): boolean {
    const { controls } = this;
    const target = event.target as Element;
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    if (target.closest?.("input, textarea, select") || document.querySelector("dialog[open]")) return false;
    if (event.key === "Escape") {
      controls.clear();
      return true;
    }
    const activates = event.key === "Enter" || event.key === " ";
    const focused = controls.nodes.get(usableAt(target)?.dataset.use ?? "");
    if (activates && target.closest?.("button, a, summary") && !focused) return false;

    const name = event.key === " " ? "space" : event.key.toLowerCase();
    const keyed = [...controls.nodes.values()].filter(
      (node) => node.key && spaced(node.key.toLowerCase()).includes(name),
    );
    const node = keyed.find(controls.isLit) ?? keyed[0];
    if (node && !(event.key === "Enter" && focused)) {
      if (!(event.repeat && this.busy())) controls.pressOn(node, focused);
      return true;
    }
    if (activates && focused) {
      if (event.shiftKey && focused.hold) controls.hold(focused);
      else if (!event.repeat) controls.tap(focused);
      return true;
    }
    if (event.key === "Enter" && controls.confirmable) {
      controls.confirm();
      return true;
    }
    const leap = JUMPS[event.key];
    if (leap) return this.leap(target, leap);
    const direction = ARROWS[event.key];
    return (
      direction !== undefined && !target.closest?.(".notebook") && this.step(usableAt(target), direction)
    );
  }

  /** Goes round all that can be played, so that nothing is out of reach, however it is laid out. */
  private leap(from: Element, way: number): boolean {
    const all = [...this.root.querySelectorAll<HTMLElement>(PLAYABLE)];
    if (way < 0) all.reverse();
    const onward = way < 0 ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
    (all.find((element) => from.compareDocumentPosition(element) & onward) ?? all[0])?.focus();
    return true;
  }

  private step(from: HTMLElement | null, direction: Point): boolean {
    const start = from ? { place: centreOf(from), panel: from.closest("[data-panel]") } : this.last;
    const within = (area: Element | null) => {
      const usables = area?.isConnected ? usablesIn(area) : [];
      return start && usables[nearest(start.place, direction, usables.map(centreOf))];
    };
    const first = () =>
      this.root.querySelector<HTMLElement>("[data-use][data-lit]") ?? usablesIn(this.root)[0];
    const to = within(start?.panel ?? null) ?? within(this.root) ?? (from ? undefined : first());
    const node = this.controls.nodes.get(to?.dataset.use ?? "");
    to?.focus();
    if (node) this.controls.follow(node);
    return true;
  }
}
