import type { Choice } from "../input/selection";
import type { SceneNode, Words } from "../scene/types";

/**
 * What the button that confirms a move says: the words of the buttons by which the move was chosen.
 * It is empty where a piece or a square was chosen, since those show the move by themselves.
 */
export function chosenWords(
  { chosen, nodes }: { chosen: Choice[]; nodes: Map<string, SceneNode> },
  say: (words: Words) => string,
  name: (token: string) => string,
): string {
  const words = chosen.map(({ id, tokens }) => {
    const node = nodes.get(id);
    if (!node) return tokens.map(name).join(" ");
    return node.is === "button" ? say(node.text).replace(/…$/, "") : "";
  });
  return words.every(Boolean) ? words.join(" ") : "";
}
