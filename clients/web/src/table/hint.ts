/** Finds a move on the table: what to click for it, and what that is called. */
import { spaced } from "../scene/nodes";
import type { SceneNode } from "../scene/types";

export interface HintPart {
  /** One or more tokens, as the node or the page's own button has them. */
  token: string;
  node?: SceneNode;
  /** The node is only what the token is about, as a die that is to be thrown. A click on it does something else. */
  indirect?: boolean;
  /** The whole move is this gesture on the node. */
  gesture?: "double" | "hold";
}

/** Of a longer move, such as a whole table of melds, only what can be pointed at is told. */
const MOST_PARTS = 7;

export function partsOf(move: string, nodes: SceneNode[]): HintPart[] {
  const parts = split(spaced(move), nodes);
  if (parts.every(({ node }) => node)) return parts;
  for (const gesture of ["hold", "double"] as const) {
    const node = nodes.find((node) => node[gesture] === move);
    if (node) return [{ token: move, node, gesture }];
  }
  const pieces = nodes.filter((node) => node.is !== "button");
  const found = parts.map((part) => {
    const node = !part.node && pieces.find(({ token }) => spaced(token).slice(1).join() === part.token);
    return node ? { ...part, node, indirect: true } : part;
  });
  return found.length > MOST_PARTS ? found.filter(({ node }, at) => node || !at) : found;
}

/** Each time the node with the most tokens. A piece says more than its square, and is drawn later. */
function split(tokens: string[], nodes: SceneNode[]): HintPart[] {
  if (!tokens.length) return [];
  const fitting = nodes.filter(({ token }) => token && spaced(token).every((one, at) => one === tokens[at]));
  const node = fitting.sort((a, b) => spaced(a.token).length - spaced(b.token).length).pop();
  const token = node?.token ?? tokens[0];
  // Of two equal cards, the other one comes next.
  const rest = fitting.some((other) => other.token === token)
    ? nodes.filter((other) => other !== node)
    : nodes;
  return [{ token, node }, ...split(tokens.slice(spaced(token).length), rest)];
}

/** Whether the parts are clicks to make one after another. */
export const areSteps = (parts: HintPart[]): boolean => !parts.some(({ indirect }) => indirect);
