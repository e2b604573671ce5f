/** Clicks, long presses and drags anywhere on the table. */
import { isArea } from "../scene/nodes";
import { CARD_RATIO } from "../scene/placing";
import type { SceneNode } from "../scene/types";
import { timing } from "../timing";
import type { Controls } from "./controls";

const LINGER_MS = 300;
const SLOP_PX = 9;

interface Press {
  node: SceneNode;
  element: Element;
  start: DOMPoint;
  timer?: number;
  dragging?: boolean;
  /** A copy of the piece, which follows the pointer above all panels. */
  carried?: SVGSVGElement;
}

export const usableAt = (target: EventTarget | null): HTMLElement | null =>
  target instanceof Element ? target.closest<HTMLElement>("[data-use]") : null;

export function listenToPointer(root: HTMLElement, controls: Controls, signal: AbortSignal): void {
  let press: Press | undefined;
  /** The press has had its effect, so the click or context menu that follows it has none. */
  let spent = false;
  const nodeOf = (element: HTMLElement | null) => controls.nodes.get(element?.dataset.use ?? "");

  const nodesAt = ({ clientX, clientY }: MouseEvent) =>
    document.elementsFromPoint(clientX, clientY).flatMap((element) => nodeOf(usableAt(element)) ?? []);

  const release = () => {
    clearTimeout(press?.timer);
    press?.carried?.remove();
    for (const element of root.querySelectorAll("[data-carried]")) element.removeAttribute("data-carried");
    press = undefined;
  };

  const hold = (node: SceneNode) => {
    release();
    if (node.hold) controls.make(node.hold);
  };

  const down = (event: PointerEvent) => {
    release();
    spent = false;
    const element = usableAt(event.target);
    const node = nodeOf(element);
    if (!element || !node || event.button !== 0 || !event.isPrimary) return;
    press = { node, element, start: new DOMPoint(event.clientX, event.clientY) };
    if (!node.hold) return;
    press.timer = window.setTimeout(() => {
      spent = true;
      hold(node);
    }, timing("longPress"));
  };

  const move = (event: PointerEvent) => {
    if (!press) return;
    const [dx, dy] = [event.clientX - press.start.x, event.clientY - press.start.y];
    if (!press.dragging) {
      if (Math.hypot(dx, dy) < SLOP_PX) return;
      clearTimeout(press.timer);
      const scrolls = event.pointerType === "touch" && press.element.closest(".panning, .sheet");
      if (scrolls || !controls.canDrag(press.node)) return;
      press.dragging = true;
      press.carried = carry(press, root, controls.nodes);
      controls.pickUp(press.node);
    }
    press.carried?.style.setProperty("translate", `${dx}px ${dy}px`);
  };

  const up = (event: PointerEvent) => {
    if (press?.dragging) {
      spent = true;
      const { id } = press.node;
      const below = nodesAt(event).filter((node) => node.token);
      const others = below.filter((node) => node.id !== id);
      const target = others.find(controls.isLit) ?? (others.length === below.length ? others[0] : undefined);
      if (target && below[0].id !== id) {
        if (controls.isLit(target)) linger(press);
        controls.dropOn(target);
      }
      // Only the click that this release causes is to be ignored, and there may be none.
      setTimeout(() => {
        spent = false;
      });
    }
    release();
  };

  const clicked = (event: MouseEvent) => {
    const node = nodeOf(usableAt(event.target));
    if (node && !spent) controls.tap(controls.meant([node, ...nodesAt(event)]));
    spent = false;
  };

  const menu = (event: MouseEvent) => {
    const node = nodeOf(usableAt(event.target));
    if (node?.hold || spent) event.preventDefault();
    if (!node?.hold || spent) return;
    // Some phones report their own long press as a context menu, before the timer runs out.
    spent = press !== undefined;
    hold(node);
  };

  root.addEventListener("pointerdown", down, { signal });
  root.addEventListener("click", clicked, { signal });
  root.addEventListener("contextmenu", menu, { signal });
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", up, { signal });
  addEventListener("pointercancel", release, { signal });
  signal.addEventListener("abort", release);
}

/** A dropped piece stays where it is until the next scene lets it glide on from there. */
function linger(press: Press): void {
  const { carried } = press;
  carried?.setAttribute("data-dropped", press.node.id);
  setTimeout(() => carried?.remove(), LINGER_MS);
  press.carried = undefined;
}

/** The ids of the cards that lie on this one in a column, and go where it goes. */
function load({ id }: SceneNode, nodes: Map<string, SceneNode>): string[] {
  for (const fan of nodes.values()) {
    if (fan.is !== "fan" || (fan.h ?? 1) <= (fan.w ?? 1) * CARD_RATIO) continue;
    const ids = fan.cards.map((card) => card.id);
    if (ids.includes(id)) return ids.slice(ids.indexOf(id) + 1);
  }
  return [];
}

function carry(
  { node, element }: Press,
  root: HTMLElement,
  nodes: Map<string, SceneNode>,
): SVGSVGElement | undefined {
  const fixed =
    isArea(node) ||
    node.is === "button" ||
    node.is === "fan" ||
    (node.is === "tile" && node.style !== "raised");
  if (fixed || !element.querySelector(".art")) return undefined;
  const layer = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  layer.setAttribute("class", "carried");
  const above = load(node, nodes).map((id) => root.querySelector(`[data-node="${CSS.escape(id)}"]`));
  for (const piece of [element, ...above]) {
    const art = piece?.querySelector<SVGGElement>(".art");
    if (!art) continue;
    const copy = art.cloneNode(true) as SVGGElement;
    const { a, b, c, d, e, f } = art.getScreenCTM() ?? new DOMMatrix();
    copy.setAttribute("class", "");
    copy.setAttribute("transform", `matrix(${[a, b, c, d, e, f]})`);
    layer.append(copy);
    piece?.setAttribute("data-carried", "");
  }
  root.append(layer);
  return layer;
}
