/** A move on a scene, in words. */
import { labelOf } from "../panels/context";
import { nodesById, sceneAt, spaced } from "../scene/nodes";
import type { Scene } from "../scene/types";
import type { Phrasebook } from "../texts/phrasebook";
import { t } from "../texts/t";
import { areSteps, type HintPart, partsOf } from "./hint";

export const partsIn = (scene: Scene, move: string): HintPart[] =>
  partsOf(move, [...nodesById(sceneAt(scene, spaced(move))).values()]);

export function wordsFor(parts: HintPart[], book: Phrasebook): string {
  const scene = { say: book.say, assets: {}, now: () => 0 };
  const words = parts.map(({ token, node, gesture }) => {
    const name =
      (node && labelOf(node, scene)) || (book.find(`token.${token}`) ?? book.find(`card.${token}`) ?? token);
    return gesture ? t(`hint.${gesture}`, { name }) : name;
  });
  return words.join(areSteps(parts) ? " → " : " · ");
}
