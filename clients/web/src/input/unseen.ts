/** Drops each tap on something that was not yet there to be seen, anywhere on the page. */
import type { Point } from "../scene/types";
import { reactionMs, timing } from "../timing";
import { centreOf } from "./spatial";

const CONTROLS = "[data-use], button, a, dialog";
/** Two taps of one finger land within this distance. */
const FINGER_PX = 40;
/** A control that has moved less than this is still where it was seen. */
const STILL_PX = 10;

const distance = ([x, y]: Point, [otherX, otherY]: Point) => Math.hypot(x - otherX, y - otherY);

/** Elements are reused for other controls, so a control is known by what it stands for. */
function nameOf(element: Element): string {
  const { node, use, action, token } = (element as HTMLElement).dataset;
  return node ?? use ?? action ?? token ?? element.getAttribute("aria-label") ?? element.textContent ?? "";
}

export function ignoreUnseenTaps(): void {
  /** Since when each control is on the page. A piece counts before it can be used, as it is seen by then. */
  let shown = new Map<string, number>();
  let last: { place: Point; at: number; name: string; controls: [string, Point][] } | undefined;

  new MutationObserver(() => {
    const names = [...document.querySelectorAll(`[data-node], ${CONTROLS}`)].map(nameOf);
    shown = new Map(names.map((name) => [name, shown.get(name) ?? performance.now()]));
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-use", "data-action"] });

  const isUnseen = (control: Element, tap: MouseEvent) => {
    const name = nameOf(control);
    const young = performance.now() - (shown.get(name) ?? 0) < reactionMs();
    if (young && control.matches(".stage button")) return true;
    if (!last || distance(last.place, [tap.x, tap.y]) > FINGER_PX || last.name === name) return false;
    if (!young && tap.timeStamp - last.at >= timing("doubleTap")) return false;
    const place = centreOf(control);
    return !last.controls.some(([other, before]) => other === name && distance(before, place) < STILL_PX);
  };

  /** The touch itself was dropped, and so is the click that it ends in. */
  let dropped = false;
  const judge = (tap: MouseEvent) => {
    const control = (tap.target as Element).closest?.(CONTROLS);
    const clicked = tap.type === "click";
    // Keys and screen readers click without a place, and a pad is hammered on purpose.
    if ((clicked && !tap.detail) || control?.closest(".pad")) return;
    dropped = (clicked && dropped) || Boolean(control && isUnseen(control, tap));
    if (dropped) {
      tap.stopPropagation();
      tap.preventDefault();
    } else if (clicked) {
      const controls = [...document.querySelectorAll(CONTROLS)].map((one): [string, Point] => [
        nameOf(one),
        centreOf(one),
      ]);
      last = { place: [tap.x, tap.y], at: tap.timeStamp, name: control ? nameOf(control) : "", controls };
    }
  };
  addEventListener("pointerdown", judge, { capture: true });
  addEventListener("click", judge, { capture: true });
}
