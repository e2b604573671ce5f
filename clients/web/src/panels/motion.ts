/** Lets nodes glide from where they were in the last scene. Each is drawn in its new place, then moved back. */
import { UNIT } from "../scene/placing";
import type { Point, SceneNode } from "../scene/types";

const GLIDE_MS = 340;
const EASE = "cubic-bezier(.3, .1, .2, 1)";
const FALL = "cubic-bezier(.45, 0, .9, .6)";

interface Measurement {
  element: SVGGElement;
  node?: SceneNode;
  place: string | null;
  size: number;
  /** From the node to the screen. */
  matrix: DOMMatrix;
  departing?: Element | null;
}

const screenMatrix = (element: Element | null) =>
  DOMMatrix.fromMatrix((element as SVGGraphicsElement | null)?.getScreenCTM() ?? undefined);

const sideOf = (node?: SceneNode) =>
  node?.is === "card" ? node.face : node?.is === "disc" ? node.tone : undefined;

export class Motion {
  private before = new Map<string, Measurement>();

  /** Call this while the old scene is still on the page. */
  look(root: Element, nodes: Map<string, SceneNode>): void {
    this.before = new Map();
    const dropped = root.querySelector<SVGElement>("[data-dropped]");
    for (const element of root.querySelectorAll<SVGGElement>("[data-node]")) {
      const id = element.dataset.node ?? "";
      this.before.set(id, {
        element,
        node: nodes.get(id),
        place: element.getAttribute("transform"),
        size: Number(element.dataset.size),
        matrix: screenMatrix((dropped?.dataset.dropped === id ? dropped : element).firstElementChild),
        departing: element.parentElement?.nextElementSibling,
      });
    }
    dropped?.remove();
  }

  /** Call this once the new scene is. A step's motion ends within its time. */
  glide(root: Element, nodes: Map<string, SceneNode>, stepMs = GLIDE_MS): void {
    const timing = { duration: Math.min(GLIDE_MS, stepMs), easing: EASE };

    // All is measured before anything is animated, so that the browser lays the page out only once.
    const plans: (() => void)[] = [];
    let arrivals = 0;
    for (const element of root.querySelectorAll<SVGGElement>("[data-node]")) {
      const node = nodes.get(element.dataset.node ?? "");
      if (!node) continue;
      const old = this.before.get(node.id);
      const run = (
        frames: Keyframe[],
        options: KeyframeAnimationOptions = {},
        target = element.firstElementChild,
      ) => plans.push(() => target?.animate(frames, { ...timing, fill: "backwards", ...options }));
      const art = element.firstElementChild?.firstElementChild;
      if (old && sideOf(old.node) !== sideOf(node)) run([{ scale: "0 1" }, { scale: "1 1" }], {}, art);
      if (node.is === "die" && (old?.node?.is === "die" ? old.node.throw !== node.throw : node.throw)) {
        run(
          [
            { rotate: "-400deg", scale: "0.6" },
            { rotate: "-90deg", scale: "1.15" },
            { rotate: "0deg", scale: "1" },
          ],
          { duration: 520, easing: "ease-out" },
          art,
        );
      }
      if (node.is === "path" || node.is === "grid") continue;
      if (
        old?.element === element &&
        old.place === element.getAttribute("transform") &&
        !(node.via && old.node?.via !== node.via && old.node?.via?.join() !== node.via.join())
      )
        continue;

      const from = old ? relative(element, old) : this.origin(root, element, node);
      if (!from) {
        run([{ opacity: 0, transform: "scale(.7)" }, {}], { duration: timing.duration * 0.6 });
        continue;
      }
      const stops = [from, ...(node.via ?? []).map((point) => onBoard(element, node, point))];
      const frames = [...stops.map((stop) => ({ transform: stop.toString() })), { transform: "none" }];
      const falls = !old && Array.isArray(node.origin) && Math.abs(from.e) < 1 && from.f < 0;
      const longer = Math.min(
        stepMs === GLIDE_MS ? 1200 : stepMs,
        timing.duration + 130 * (stops.length - 1),
      );
      const delay = old || falls ? 0 : Math.min(arrivals++ * 45, 400);
      run(frames, { delay, duration: longer, ...(falls && { easing: FALL }) });
      // A card that is still leaving its stock must not catch the next tap on that.
      if (!old && Math.hypot(from.e, from.f) > UNIT / 2) {
        const untouchable = { pointerEvents: "none" };
        run([untouchable, untouchable], { delay, duration: longer }, element.querySelector(".hit"));
      }
    }
    for (const plan of plans) plan();
    this.fadeOut(nodes, timing.duration);
    this.before.clear();
  }

  private origin(root: Element, element: SVGGElement, node: SceneNode): DOMMatrix | undefined {
    const { origin } = node;
    if (origin === undefined) return undefined;
    if (typeof origin !== "string") return onBoard(element, node, origin);
    const known = this.before.get(origin);
    const name = CSS.escape(origin);
    const source =
      root.querySelector(`[data-node="${name}"]`) ?? root.querySelector(`[data-panel="${name}"]`);
    const box = known ? undefined : source?.getBoundingClientRect();
    const centre = known
      ? { x: known.matrix.e, y: known.matrix.f }
      : box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    if (!centre) return undefined;
    const { x, y } = screenMatrix(element).inverse().transformPoint(centre);
    return Number.isFinite(x + y)
      ? new DOMMatrix().translate(x, y).scale(source?.matches(".plate") ? 0.4 : 1)
      : undefined;
  }

  /** A piece that is taken lingers for a moment. Cards do not: one that goes is mostly covered by another. */
  private fadeOut(nodes: Map<string, SceneNode>, duration: number): void {
    for (const [id, { element, node, departing }] of this.before) {
      if (nodes.has(id) || !node || !["disc", "shape", "image"].includes(node.is) || !departing?.isConnected)
        continue;
      const copy = element.cloneNode(true) as SVGGElement;
      for (const name of copy.getAttributeNames())
        if (name !== "transform" && name !== "class") copy.removeAttribute(name);
      departing.append(copy);
      const fading = copy.firstElementChild?.animate(
        { opacity: 0, transform: "scale(.6)" },
        { duration, fill: "forwards" },
      );
      fading?.addEventListener("finish", () => copy.remove());
    }
  }
}

/** The transform that puts an element where another was seen. */
function relative(element: SVGGElement, old: Measurement): DOMMatrix | undefined {
  const matrix = screenMatrix(element)
    .inverse()
    .multiply(old.matrix)
    .scale(old.size / Number(element.dataset.size) || 1);
  return Number.isFinite(matrix.a + matrix.e) ? matrix : undefined;
}

/** The transform that puts a node's box at a place of its board. */
function onBoard(element: SVGGElement, node: SceneNode, [x, y]: Point): DOMMatrix {
  const centre = { x: (x + (node.w ?? 1) / 2) * UNIT, y: (y + (node.h ?? 1) / 2) * UNIT };
  const local = screenMatrix(element)
    .inverse()
    .multiply(screenMatrix(element.parentElement))
    .transformPoint(centre);
  return new DOMMatrix().translate(local.x || 0, local.y || 0);
}
