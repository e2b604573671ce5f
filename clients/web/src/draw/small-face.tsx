import type { ComponentChildren } from "preact";
import type { Point } from "../scene/types";

/** The width of a closely set letter, and the height of a line, in ems. */
const [LETTER, LINE] = [0.56, 0.92];

interface Props {
  figure: string;
  colour: string;
  /** The card, and how much shows of it from its top left. */
  size: Point;
  shown: Point;
  least: number;
  /** Draws the suit or the colour's sign. */
  sign?(x: number, y: number, size: number): ComponentChildren;
}

/** One large figure and its sign, in the part of a card that shows. Where a figure could not be read whole, there is none. */
export function SmallFace({ figure, colour, size: [w, h], shown: [wide, high], least, sign }: Props) {
  const letters = Math.max(1.4, [...figure].length);
  const beside = Boolean(sign) && high < wide * 0.8;
  const [across, down] = beside ? [wide * 0.6, high] : [wide, sign ? high * 0.62 : high];
  const most = Math.min(across / (letters * LETTER), down / LINE);
  const size = Math.max(least, Math.min(most * 0.86, beside ? 46 : 68));
  const [left, top] = [-w / 2, -h / 2];
  if (size > most) return <>{sign?.(left + wide / 2, top + high / 2, Math.min(wide, high) * 0.6)}</>;
  const mark = Math.min(wide * 0.62, beside ? Math.min(high * 0.7, 36) : (high - down) * 0.86);
  return (
    <>
      <text
        class="index"
        x={left + across / 2 - size * 0.03}
        y={top + down * (sign && !beside ? 0.54 : 0.5) + size * 0.36}
        font-size={size}
        letter-spacing={-size * 0.06}
        fill={colour}
      >
        {figure}
      </text>
      {beside
        ? sign?.(left + wide * 0.77, top + high / 2, mark)
        : sign?.(left + wide / 2, top + down + (high - down) * 0.36, mark)}
    </>
  );
}
