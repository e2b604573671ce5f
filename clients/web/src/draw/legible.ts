/** How large writing is drawn. core/spieltisch/conformance/phone.py holds a game to the same rules. */

export const LEAST_WRITING_PX = 11;

export interface Legibility {
  /** The smallest type that can be read, in the units of the drawing. */
  least: number;
  /** The drawing only sums up what a tap opens, so writing that cannot be read is left out. */
  summary?: boolean;
}

/** The same for a drawing that is enlarged by `scale`. */
export const within = ({ least, summary }: Legibility, scale: number): Legibility => ({
  least: least / scale,
  summary,
});

/** The wanted size, raised towards `most` until it can be read. 0 leaves the writing out. */
export function legible(wanted: number, most: number, { least, summary }: Legibility): number {
  const size = Math.max(wanted, Math.min(least, most));
  return summary && size < least ? 0 : size;
}
