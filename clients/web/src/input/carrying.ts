/** The copy of a piece that follows the pointer, above all panels. */
import { isArea } from "../scene/nodes";
import { CARD_RATIO } from "../scene/placing";
import type { SceneNode } from "../scene/types";

const LINGER_MS = 300;

export const elementOf = (root: Element, id: string): SVGGElement | null =>
  root.querySelector(`[data-node="${CSS.escape(id)}"]`);

/** A dropped piece stays where it is until the next scene lets it glide on from there. */
export function linger(carried: SVGSVGElement, id: string): void {
  carried.setAttribute("data-dropped", id);
  setTimeout(() => carried.remove(), LINGER_MS);
}

/** The ids of this node and of those that go where it goes: its group, or the cards on it in a column. */
function load({ id, group }: SceneNode, nodes: SceneNode[]): string[] {
  if (group) return nodes.filter((node) => node.group === group).map((node) => node.id);
  for (const fan of nodes) {
    if (fan.is !== "fan" || (fan.h ?? 1) <= (fan.w ?? 1) * CARD_RATIO) continue;
    const ids = fan.cards.map((card) => card.id);
    if (ids.includes(id)) return ids.slice(ids.indexOf(id));
  }
  return [id];
}

export function carry(node: SceneNode, root: HTMLElement, nodes: SceneNode[]): SVGSVGElement | undefined {
  const fixed =
    isArea(node) ||
    node.is === "button" ||
    node.is === "fan" ||
    (node.is === "tile" && node.style !== "raised");
  if (fixed || !elementOf(root, node.id)) return undefined;
  const layer = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  layer.setAttribute("class", "carried");
  for (const piece of load(node, nodes).map((id) => elementOf(root, id))) {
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
