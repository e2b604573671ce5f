/** Finds a move on the table: what to click for it, and what that is called. */
import { spaced } from "../scene/nodes";
import type { SceneNode } from "../scene/types";

export interface HintPart {
  /** One or more tokens, as the node or the page's own button has them. */
  token: string;
  node?: SceneNode;
  /** The whole move is this gesture on the node. */
  gesture?: "double" | "hold";
}

export function partsOf(move: string, nodes: SceneNode[]): HintPart[] {
  const parts: HintPart[] = [];
  for (let rest = spaced(move); rest.length; ) {
    const fitting = nodes.filter(({ token }) => token && spaced(token).every((one, at) => one === rest[at]));
    // A piece says more than the square under it, and is drawn later.
    const node = fitting.sort((a, b) => spaced(a.token).length - spaced(b.token).length).pop();
    const token = node?.token ?? rest[0];
    parts.push({ token, node });
    rest = rest.slice(spaced(token).length);
  }
  if (parts.every(({ node }) => node)) return parts;
  for (const gesture of ["hold", "double"] as const) {
    const node = nodes.find((node) => node[gesture] === move);
    if (node) return [{ token: move, node, gesture }];
  }
  return parts;
}
