/** Captions, buttons and clocks on a board. */
import { UNIT } from "../scene/placing";
import type { NodeOf } from "../scene/types";
import { useClock } from "../widgets/time";
import type { Legibility } from "./legible";
import { against, around, EDGE, ink, paint, SHADOW } from "./palette";
import type { Sized } from "./pieces";
import { LEADING, wrap } from "./wrapping";

interface CaptionProps {
  text: string;
  w: number;
  h: number;
  size: number;
  fill: string;
  legibility: Legibility;
  align?: NodeOf<"text">["align"];
}

export function Caption({ text, w, h, fill, align = "centre", size: wanted, legibility }: CaptionProps) {
  const { least, summary } = legibility;
  const { lines, size } = wrap(text, w, h, summary ? wanted : Math.max(wanted, least), least);
  if (summary && size < least) return null;
  const [x, anchor] = ({ left: [-w / 2, "start"], centre: [0, "middle"], right: [w / 2, "end"] } as const)[
    align
  ];
  return (
    <text class="words" font-size={size} text-anchor={anchor} fill={fill}>
      {lines.map((line, row) => (
        <tspan key={`${row}${line}`} x={x} y={((row - (lines.length - 1) / 2) * LEADING + 0.35) * size}>
          {line}
        </tspan>
      ))}
    </text>
  );
}

export function DrawnButton({ node, w, h, text, legibility }: Sized<NodeOf<"button">> & { text: string }) {
  const tone = node.on ? (node.tone ?? "blue") : node.on === undefined ? node.tone : undefined;
  const face = { ...around(w, h, -Math.min(w, h) * 0.04), rx: Math.min(w, h) * 0.22 };
  const words = node.on ? `✓ ${text}` : text;
  return (
    <>
      <rect {...face} y={face.y + Math.min(w, h) * 0.06} fill={SHADOW} />
      <rect {...face} fill={tone ? paint(tone) : "#fdf6e3"} stroke={EDGE} />
      <Caption
        text={words}
        legibility={legibility}
        w={w * 0.86}
        h={h * 0.86}
        size={Math.min(h * 0.44, 0.45 * UNIT)}
        fill={tone ? against(tone) : "#33291f"}
      />
    </>
  );
}

export function DrawnClock({ node, now, ...box }: Sized<NodeOf<"clock">> & { now: () => number }) {
  return <Caption text={useClock(node, now)} {...box} size={box.h * 0.62} fill={ink(node.tone)} />;
}
