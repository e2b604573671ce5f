/** The labels along a board's top and left side, which stay in view while it pans. */
import { type Placed, UNIT } from "../scene/placing";
import type { Point } from "../scene/types";
import type { SceneContext } from "./context";
import { Drawing } from "./drawing";

export const isAbove = ({ y, h }: Placed, [, down]: Point) => y + h / 2 < down * UNIT;
export const isBeside = ({ x, w }: Placed, [across]: Point) => x + w / 2 < across * UNIT;

interface Props {
  items: Placed[];
  heads: Point;
  /** The whole drawing, its padding and one unit, all in pixels. */
  width: number;
  height: number;
  padding: number;
  unit: number;
  scene: SceneContext;
}

export function Heads({ items, heads, width, height, padding, unit, scene }: Props) {
  const [left, top] = heads.map((units) => units * unit + padding);
  const strip = (edge: string, wide: number, high: number, belongs: (item: Placed) => boolean) => (
    <svg
      class={`head ${edge}`}
      data-surface
      role="none"
      width={wide}
      height={high}
      viewBox={[-padding, -padding, wide, high].map((pixels) => (pixels / unit) * UNIT).join(" ")}
    >
      <Drawing items={items.filter(belongs)} scene={scene} pixel={UNIT / unit} />
    </svg>
  );
  return (
    <>
      {strip("top", width, top, (item) => isAbove(item, heads) && !isBeside(item, heads))}
      {strip("left", left, height, (item) => isBeside(item, heads) && !isAbove(item, heads))}
      {strip("top left", left, top, (item) => isAbove(item, heads) && isBeside(item, heads))}
    </>
  );
}
