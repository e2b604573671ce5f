import type { Assets } from "../draw/assets";
import type { Controls } from "../input/controls";
import { isUsable } from "../scene/nodes";
import type { SceneNode, Words } from "../scene/types";
import { t } from "../texts/t";

/** What drawing a scene needs beside the scene. A new one draws everything anew. */
export interface SceneContext {
  say(words?: Words): string;
  assets: Assets;
  now(): number;
  /** Absent in a mere picture. */
  controls?: Controls;
}

export type Drawn<Props> = Props & { scene: SceneContext };

/** The attributes by which gestures, styles and tests know a node that can be used. */
export function handle(node: SceneNode, controls?: Controls) {
  if (!controls || !isUsable(node)) return undefined;
  const chosen = controls.isChosen(node) || controls.pickedByOthers.includes(node.token ?? "");
  const lit = controls.isLit(node);
  const on = node.is === "button" ? node.on : undefined;
  return {
    "data-use": node.id,
    "data-token": node.token,
    "data-lit": lit ? "" : undefined,
    "data-chosen": chosen ? "" : undefined,
    "aria-pressed": chosen ? true : on,
    "aria-disabled": node.hold || node.double || controls.isLive(node) ? undefined : true,
  };
}

/** What a screen reader says of a node. Without words, it is mere decoration. */
export function labelOf(node: SceneNode, { say }: SceneContext): string | undefined {
  if (node.label) return say(node.label);
  const tone = node.tone && say([`tone.${node.tone}`, {}]);
  switch (node.is) {
    case "card": {
      const deck = node.deck ?? "french";
      if (!node.face) return isUsable(node) ? say(["card.hidden", {}]) : undefined;
      if (deck === "french" || node.face === "X") return say([`card.${node.face}`, {}]);
      return deck === "plain" ? `${tone ?? ""} ${node.face}`.trim() : say([`${deck}.${node.face}`, {}]);
    }
    case "die":
      return node.value === undefined ? t("die_hidden") : t("die", { value: node.value });
    case "pile":
      return t("pile", { count: node.count });
    case "text":
    case "button":
      return say(node.text);
    case "tile":
    case "disc":
      return node.text || fallback(node);
    default:
      return fallback(node);
  }
}

const fallback = (node: SceneNode) => node.token ?? node.double ?? node.hold;
