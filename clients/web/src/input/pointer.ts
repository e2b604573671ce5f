/** Clicks, long presses and drags anywhere on the table. */
import type { SceneNode } from "../scene/types";
import { timing } from "../timing";
import { carry, elementOf, linger } from "./carrying";
import type { Controls } from "./controls";
import { Followers, strokedNode } from "./sweeping";

const SLOP_PX = 9;

interface Press {
  node: SceneNode;
  element: Element;
  start: DOMPoint;
  timer?: number;
  dragging?: boolean;
  carried?: SVGSVGElement;
}

export const usableAt = (target: EventTarget | null): HTMLElement | null =>
  target instanceof Element ? target.closest<HTMLElement>("[data-use]") : null;

export function listenToPointer(root: HTMLElement, controls: Controls, signal: AbortSignal): void {
  let press: Press | undefined;
  /** A press on a board that gives the way of the pointer a meaning. It may begin beside all nodes. */
  let sweep: { start: DOMPoint; strokes?: boolean } | undefined;
  /** The press has had its effect, so the click or context menu that follows it has none. */
  let spent = false;
  const nodeOf = (element: HTMLElement | null) => controls.nodes.get(element?.dataset.use ?? "");

  const nodesAt = ({ x, y }: { x: number; y: number }) =>
    document.elementsFromPoint(x, y).flatMap((element) => nodeOf(usableAt(element)) ?? []);

  const boardOf = (element: Element) =>
    controls.boards.find(({ id }) => id === element.closest<HTMLElement>("[data-panel]")?.dataset.panel);

  const followers = new Followers();
  const point = (node?: SceneNode) => {
    followers.target = node;
    followers.place(controls.boards, (id) => elementOf(root, id));
  };
  // A new scene may move the group, or take a node out of it.
  const redrawn = new MutationObserver(() => followers.target && point(followers.target));
  redrawn.observe(root, { subtree: true, childList: true, attributeFilter: ["transform"] });

  const release = () => {
    clearTimeout(press?.timer);
    press?.carried?.remove();
    for (const element of root.querySelectorAll("[data-carried]")) element.removeAttribute("data-carried");
    press = sweep = undefined;
  };

  const hold = (node: SceneNode) => {
    release();
    controls.hold(node);
  };

  const down = (event: PointerEvent) => {
    release();
    spent = false;
    if (followers.target) point(nodesAt(event)[0]);
    const element = usableAt(event.target);
    const node = nodeOf(element);
    if (event.button !== 0 || !event.isPrimary) return;
    const start = new DOMPoint(event.clientX, event.clientY);
    const board = boardOf(event.target as Element);
    if (board?.strokes || board?.follow) sweep = { start, strokes: board.strokes };
    if (!element || !node) return;
    press = { node, element, start };
    if (!node.hold) return;
    press.timer = window.setTimeout(() => {
      spent = true;
      hold(node);
    }, timing("longPress"));
  };

  const move = (event: PointerEvent) => {
    if (controls.boards.some((board) => board.follow)) point(nodesAt(event)[0]);
    if (!press) return;
    const [dx, dy] = [event.clientX - press.start.x, event.clientY - press.start.y];
    if (!press.dragging) {
      if (Math.hypot(dx, dy) < SLOP_PX) return;
      clearTimeout(press.timer);
      const scrolls = event.pointerType === "touch" && press.element.closest(".panning, .sheet");
      if (scrolls || !controls.canDrag(press.node)) return;
      press.dragging = true;
      press.carried = carry(press.node, root, [...controls.nodes.values()]);
      controls.pickUp(press.node);
    }
    press.carried?.style.setProperty("translate", `${dx}px ${dy}px`);
  };

  const up = (event: PointerEvent) => {
    const swept = sweep && Math.hypot(event.x - sweep.start.x, event.y - sweep.start.y) >= SLOP_PX;
    if (press?.dragging) {
      const { id } = press.node;
      const below = nodesAt(event).filter((node) => node.token);
      const others = below.filter((node) => node.id !== id);
      const target = others.find(controls.isLit) ?? (others.length === below.length ? others[0] : undefined);
      if (target && below[0].id !== id) {
        if (press.carried && controls.isLit(target)) {
          linger(press.carried, id);
          press.carried = undefined;
        }
        controls.dropOn(target);
      }
    } else if (sweep && swept) {
      const node = sweep.strokes ? strokedNode(sweep.start, event, nodesAt) : nodesAt(event)[0];
      if (node) controls.tap(node);
    }
    if (swept || press?.dragging) {
      spent = true;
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
  addEventListener("keydown", () => point(), { signal });
  signal.addEventListener("abort", release);
  signal.addEventListener("abort", () => redrawn.disconnect());
}
