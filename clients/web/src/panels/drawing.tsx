import { Component } from "preact";
import { art, Contour, Marking } from "../draw/art";
import { LEAST_WRITING_PX, type Legibility } from "../draw/legible";
import { around } from "../draw/palette";
import { isArea } from "../scene/nodes";
import type { Placed } from "../scene/placing";
import type { SceneNode } from "../scene/types";
import { handle, labelOf, type SceneContext } from "./context";
import { WordInput } from "./field";

export interface DrawingProps {
  items: Placed[];
  scene: SceneContext;
  /** The size of a pixel of the screen, in the drawing. */
  pixel?: number;
  summary?: boolean;
}

/** The placed nodes of one panel, inside its SVG. */
export function Drawing({ items, scene, pixel = 1, summary }: DrawingProps) {
  // A mere picture is not read, and keeps its proportions.
  const least = scene.controls ? LEAST_WRITING_PX * pixel : 0;
  return (
    <>
      <g>
        {items.map((item) => {
          const count = item.part === "count";
          const use = count ? undefined : handle(item.node, scene.controls);
          return (
            <Item
              key={count ? `${item.node.id} count` : item.node.id}
              {...{ item, use, scene, least, summary }}
            />
          );
        })}
      </g>
      <g class="departing" />
    </>
  );
}

interface Props extends Legibility {
  item: Placed;
  use: ReturnType<typeof handle>;
  scene: SceneContext;
}

const alike = (one: object = {}, other: object = {}) =>
  Object.entries({ ...one, ...other }).every(([key]) => Reflect.get(one, key) === Reflect.get(other, key));

const kindOf = (node: SceneNode) =>
  isArea(node) ? "area" : node.is === "tile" && node.style !== "raised" ? "flat" : "piece";

/** A node is three groups: the outer stands in its place, the middle glides there, the inner is lifted. */
class Item extends Component<Props> {
  shouldComponentUpdate({ item, use, scene, least, summary }: Props) {
    const old = this.props;
    const same = scene === old.scene && least === old.least && summary === old.summary;
    return !same || !alike(item, old.item) || !alike(use, old.use);
  }

  render({ item, use, scene, least, summary }: Props) {
    const { node, x, y, w, h, angle, part } = item;
    const transform = `translate(${x + w / 2} ${y + h / 2})${angle ? ` rotate(${angle})` : ""}`;
    if (part === "count")
      return (
        <g class="node" transform={transform}>
          {art(item, scene, { least, summary })}
        </g>
      );
    if (node.is === "input") {
      const scale = h / 44;
      return (
        <foreignObject transform={`${transform} scale(${scale})`} {...around(w / scale, 44)}>
          <WordInput node={node} scene={scene} />
        </foreignObject>
      );
    }
    const label = labelOf(node, scene);
    const kind = kindOf(node);
    return (
      <g
        class={`node ${kind}`}
        data-node={node.id}
        data-size={w}
        data-mark={node.mark}
        transform={transform}
        role={use && "button"}
        {...use}
      >
        <g class="glider">
          <g class="art" role={label ? "img" : undefined} aria-label={label}>
            {art(item, scene, { least, summary })}
            {node.mark && <Marking item={item} mark={node.mark} />}
            {use && <Contour item={item} use="halo" />}
            {use && kind === "area" && <circle class="spot" r={Math.min(w, h, 100) * 0.15} />}
          </g>
          {use && <Contour item={item} use="hit" />}
        </g>
      </g>
    );
  }
}
