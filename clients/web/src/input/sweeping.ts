/** What the way of the pointer means on a board with `strokes` or `follow`. */
import { UNIT } from "../scene/placing";
import type { PanelOf, SceneNode } from "../scene/types";

interface Place {
  x: number;
  y: number;
}

const SAMPLES = 15;

/** The node over which a stroke runs longest. There is none if it runs longer beside all nodes. */
export function strokedNode(from: Place, to: Place, nodesAt: (place: Place) => SceneNode[]) {
  const passed = Array.from({ length: SAMPLES }, (_, index): SceneNode | undefined => {
    const share = (index + 0.5) / SAMPLES;
    return nodesAt({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share })[0];
  });
  const counts = passed.map((node) => passed.filter((other) => other === node).length);
  return passed[counts.indexOf(Math.max(...counts))];
}

const middleOf = ({ x = 0, w = 1 }: SceneNode) => x + w / 2;

/** Puts each board's following group above a node of that board, and all other nodes back. */
export class Followers {
  target?: SceneNode;
  private slid: SVGGElement[] = [];

  place(boards: PanelOf<"board">[], elementOf: (id: string) => SVGGElement | null): void {
    for (const element of this.slid.splice(0)) element.style.removeProperty("translate");
    for (const { follow, nodes = [] } of boards) {
      const target = follow && nodes.find(({ id }) => id === this.target?.id);
      if (!target) continue;
      for (const node of nodes.filter(({ group }) => group === follow)) {
        const element = elementOf(node.id);
        element?.style.setProperty("translate", `${(middleOf(target) - middleOf(node)) * UNIT}px`);
        if (element) this.slid.push(element);
      }
    }
  }
}
