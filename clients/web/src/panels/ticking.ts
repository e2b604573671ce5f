/** Lets the nodes of a real-time game move evenly from tick to tick. It measures nothing on the page. */
import { UNIT } from "../scene/placing";
import type { Point, SceneNode } from "../scene/types";

/** A glide takes a little longer than a tick, so that one which comes late makes nothing stutter. */
const SLACK = 1.4;
/** A node that has come further than so many times its size has jumped. */
const LEAP = 3;

interface Glide {
  from: Point;
  began: number;
  animation?: Animation;
}

const centreOf = ({ x = 0, y = 0, w = 1, h = 1 }: SceneNode): Point => [x + w / 2, y + h / 2];

export class Ticking {
  private glides = new Map<string, Glide>();

  /** Call this once the new scene is on the page. */
  glide(root: Element, before: Map<string, SceneNode>, nodes: Map<string, SceneNode>, tickMs: number): void {
    const [now, duration] = [performance.now(), tickMs * SLACK];
    for (const id of this.glides.keys()) if (!nodes.has(id)) this.glides.delete(id);
    for (const [id, node] of nodes) {
      const old = before.get(id);
      if (old === node || node.is === "path") continue;
      const glider = () => root.querySelector(`.board [data-node="${CSS.escape(id)}"] > .glider`);
      if (!old) {
        glider()?.animate([{ scale: "0.4" }, { scale: "1" }], { duration: 140, easing: "ease-out" });
        continue;
      }
      const [[x, y], [u, v]] = [centreOf(old), centreOf(node)];
      if (x === u && y === v) continue;
      // It goes on from where it is seen, which may be short of where it was.
      const last = this.glides.get(id);
      const left = last ? Math.max(0, 1 - (now - last.began) / duration) : 0;
      const from: Point = [x - u + left * (last?.from[0] ?? 0), y - v + left * (last?.from[1] ?? 0)];
      last?.animation?.cancel();
      this.glides.delete(id);
      if (Math.hypot(...from) > LEAP * Math.max(node.w ?? 1, node.h ?? 1)) continue;
      const own = new DOMMatrix().rotate(-(node.angle ?? 0)).transformPoint({ x: from[0], y: from[1] });
      const frames = [{ translate: `${own.x * UNIT}px ${own.y * UNIT}px` }, { translate: "0px 0px" }];
      this.glides.set(id, { from, began: now, animation: glider()?.animate(frames, duration) });
    }
  }
}
