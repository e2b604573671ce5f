/** The keys, fingers and swipes that work a pad. */
import { spaced } from "../scene/nodes";
import type { PanelOf } from "../scene/types";
import { arrowOf, type Holding } from "./holding";

const SWIPE_PX = 22;
/** A thumb this near to the middle of the cross keeps its direction. */
const DEAD_PX = 12;

/** Nobody sees the boards: the tab is hidden, or a dialog or a drawer lies over them. */
export function isOutOfSight(): boolean {
  const box = document.querySelector(".boards")?.getBoundingClientRect();
  const top = box && document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  return document.hidden || Boolean(top && !top.closest(".play, .toast"));
}

export function listenToPad(
  root: HTMLElement,
  pad: () => PanelOf<"pad">,
  holding: Holding,
  signal: AbortSignal,
) {
  const tokenOf = (key: string) =>
    pad().nodes?.find((node) => spaced(node.key?.toLowerCase()).includes(key.toLowerCase()))?.token;

  const keyDown = (event: KeyboardEvent) => {
    const token = tokenOf(event.key === " " ? "Space" : event.key);
    const typing = (event.target as Element).closest?.("input, textarea, select");
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!token || typing || modified || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    event.stopPropagation();
    // A key keeps the token that it had when it went down, though its button may have another by now.
    if (!holding.has(event.code)) holding.set(event.code, token);
  };
  const keyUp = (event: KeyboardEvent) => {
    if (holding.has(event.code)) event.preventDefault();
    holding.set(event.code);
  };

  const crosses = new Map<number, Element>();
  const swipes = new Map<number, { x: number; y: number; arrow?: string }>();
  const moved = (event: PointerEvent) => {
    const { pointerId, clientX: x, clientY: y } = event;
    const box = crosses.get(pointerId)?.getBoundingClientRect();
    const from = box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : swipes.get(pointerId);
    if (!from || Math.hypot(x - from.x, y - from.y) < (box ? DEAD_PX : SWIPE_PX)) return;
    const arrow = arrowOf(x - from.x, y - from.y);
    const token = tokenOf(arrow);
    if (box) return holding.set(`finger ${pointerId}`, token);
    // One stroke may go round a corner.
    if (token && swipes.get(pointerId)?.arrow !== arrow) holding.tap(token);
    swipes.set(pointerId, { x, y, arrow });
  };
  const pressed = (event: PointerEvent) => {
    const target = event.target as Element;
    const cross = root.contains(target) && target.closest(".cross");
    const token = root.contains(target) && target.closest<HTMLElement>("[data-key]")?.dataset.key;
    if (event.button !== 0) return;
    if (cross) crosses.set(event.pointerId, cross);
    else if (token) holding.set(`finger ${event.pointerId}`, token);
    else if (pad().swipe && target.closest?.(".boards"))
      swipes.set(event.pointerId, { x: event.clientX, y: event.clientY });
    moved(event);
  };
  const lifted = ({ pointerId }: PointerEvent) => {
    crosses.delete(pointerId);
    swipes.delete(pointerId);
    holding.set(`finger ${pointerId}`);
  };
  // Enter and screen readers click without a pointer.
  const clicked = (event: MouseEvent) => {
    const token = (event.target as Element).closest<HTMLElement>("[data-key]")?.dataset.key;
    if (token && event.detail === 0) holding.tap(token);
  };

  addEventListener("keydown", keyDown, { signal, capture: true });
  addEventListener("keyup", keyUp, { signal, capture: true });
  addEventListener("pointerdown", pressed, { signal });
  addEventListener("pointermove", moved, { signal });
  addEventListener("pointerup", lifted, { signal });
  addEventListener("pointercancel", lifted, { signal });
  addEventListener("blur", () => holding.releaseAll(), { signal });
  document.addEventListener("visibilitychange", () => holding.releaseAll(), { signal });
  const letGoIfCovered = () => requestAnimationFrame(() => isOutOfSight() && holding.releaseAll());
  for (const type of ["click", "focusin"]) addEventListener(type, letGoIfCovered, { signal });
  root.addEventListener("click", clicked, { signal });
  root.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
}
