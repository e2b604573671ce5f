export const LEADING = 1.2;

/** In ems. An estimate, so that the lines do not change when the font arrives. */
function widthOf(line: string): number {
  return [...line].reduce(
    (sum, letter) =>
      sum + (/[ .,:;!'iIjlrtf]/.test(letter) ? 0.33 : /[mwMW\u2000-\uffff]/.test(letter) ? 0.9 : 0.61),
    0,
  );
}

/** Breaks words into lines for a box, in the given size or the largest smaller one that fits. `least` is tried on the way. */
export function wrap(
  text: string,
  width: number,
  height: number,
  wanted: number,
  least = 0,
): { lines: string[]; size: number } {
  for (let size = wanted; ; size = size > least ? Math.max(least, size * 0.92) : size * 0.92) {
    const lines = text.split("\n").flatMap((paragraph) => {
      const made: string[] = [];
      for (const word of paragraph.split(" ")) {
        const longer = `${made.at(-1)} ${word}`;
        if (made.length && widthOf(longer) * size <= width) made[made.length - 1] = longer;
        else made.push(word);
      }
      return made;
    });
    const fits =
      lines.every((line) => widthOf(line) * size <= width) &&
      (lines.length === 1 || lines.length * size * LEADING <= height);
    if (fits || size <= wanted * 0.3) return { lines, size };
  }
}
