/** Picks the drawing for a node. */

import type { SceneContext } from "../panels/context";
import { type Placed, UNIT } from "../scene/placing";
import type { Mark, Point } from "../scene/types";
import { Card, Count, cardSize, Heap, Slot } from "./cards";
import type { Legibility } from "./legible";
import { Caption, DrawnButton, DrawnClock } from "./lettering";
import { against, around, ink } from "./palette";
import { Die, Disc, Shape, Tile } from "./pieces";
import { Grid, Path, pathData } from "./rulings";

export function art(
  { node, w, h, part, shownW, shownH }: Placed,
  { say, assets, now }: SceneContext,
  legibility: Legibility,
) {
  const size = { w, h, legibility };
  switch (node.is) {
    case "grid":
      return <Grid node={node} {...size} />;
    case "shape":
      return <Shape node={node} {...size} />;
    case "path":
      return <Path node={node} />;
    case "disc":
      return <Disc node={node} {...size} />;
    case "card":
      return <Card card={node} {...size} assets={assets} shown={[shownW ?? w, shownH ?? h]} />;
    case "die":
      return <Die node={node} {...size} />;
    case "tile":
      return <Tile node={node} {...size} />;
    case "image":
      if (assets[node.asset]) return <image href={assets[node.asset]} {...around(w, h)} />;
      return <Caption text={node.alt ?? ""} {...size} size={h * 0.6} fill={ink(node.tone)} />;
    case "text":
      return (
        <Caption
          text={say(node.text)}
          {...size}
          size={(node.size ?? 0.4) * UNIT}
          align={node.align}
          fill={ink(node.tone)}
        />
      );
    case "pile":
      return part === "count" ? (
        <Count pile={node} {...size} />
      ) : (
        <Heap pile={node} {...size} assets={assets} />
      );
    case "fan":
      return node.cards.length ? null : (
        <g transform={`translate(0 ${(Math.min(h, w * 1.5) - h) / 2})`}>
          <Slot w={w} h={Math.min(h, w * 1.5)} />
        </g>
      );
    case "button":
      return <DrawnButton node={node} {...size} text={say(node.text)} />;
    case "clock":
      return <DrawnClock node={node} {...size} now={now} />;
    default:
      return null;
  }
}

const ROUND = ["circle", "ring", "dot", "hexagon"];

/** A node's contour, for its highlights and for the pointer to hit. */
export function Contour({ item: { node, ...box }, use }: { item: Placed; use: string }) {
  if (node.is === "path") {
    const width = Math.max((node.width ?? 0.05) * UNIT * 1.8, use === "hit" ? 30 : 0);
    return node.fill ? (
      <path class={use} d={pathData(node)} />
    ) : (
      <path class={`${use} line`} d={pathData(node)} stroke-width={width} />
    );
  }
  const least = Math.min(box.w, box.h);
  const round = node.is === "disc" || (node.is === "shape" && ROUND.includes(node.form ?? ""));
  const piece = node.is === "disc" || node.is === "die";
  let [w, h]: Point = [box.w, box.h];
  if (node.is === "card" || node.is === "pile")
    [w, h] = cardSize(node.deck ?? (node.is === "pile" ? node.cards?.[0]?.deck : undefined), w, h);
  else if (piece && use !== "hit") [w, h] = [least * 0.9, least * 0.9];
  const grow = node.is === "pile" ? least * 0.035 : 0;
  const corner =
    use === "hit" ? 0 : round ? least / 2 : least * (node.is === "die" || node.is === "button" ? 0.2 : 0.09);
  return <rect class={use} {...around(w, h, grow)} rx={corner} />;
}

export function Marking({ item, mark }: { item: Placed; mark: Mark }) {
  const [x, y] = [item.w * 0.32, item.h * 0.32];
  if (mark === "struck")
    return (
      <path
        class="strike"
        d={item.node.is === "text" ? `M${-item.w / 2} 0H${item.w / 2}` : `M${-x} ${y}L${x} ${-y}`}
      />
    );
  if (mark === "dim" || mark === "raised") return null;
  // A disc is marked within its rim, which a frame of holes would hide.
  const marked = item.node.is === "disc" ? { ...item, w: item.w * 0.76, h: item.h * 0.76 } : item;
  const contour = <Contour item={marked} use={`mark ${mark}`} />;
  // On a disc the mark must stand out against the disc, and not against the board.
  const { is, tone } = item.node;
  return is === "disc" && tone ? <g style={{ "--mark-ink": against(tone) }}>{contour}</g> : contour;
}
