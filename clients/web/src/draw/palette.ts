import type { Tone } from "../scene/types";

/** A tone as the colour of a thing. The style sheet holds the values. */
export const paint = (tone: Tone): string => `var(--${tone})`;

/** A tone as the colour of writing and lines, which adapts to the surface below. */
export const ink = (tone: Tone = "ink"): string => `var(--${tone}-ink)`;

const PALE: Tone[] = ["yellow", "white", "paper", "orange", "pink"];

/** What can be read on a thing of this tone. */
export const against = (tone: Tone): string => (PALE.includes(tone) ? "#33291f" : "#fffaf0");

export const IVORY = "#fffdf6";
export const EDGE = "#3a2a1a55";
export const SHADOW = "#1c0f0540";

/** A box around the origin. Every node is drawn around its centre, so that it can turn and glide. */
export const around = (w: number, h: number, grow = 0) => ({
  x: -w / 2 - grow,
  y: -h / 2 - grow,
  width: Math.max(0, w + 2 * grow),
  height: Math.max(0, h + 2 * grow),
});
