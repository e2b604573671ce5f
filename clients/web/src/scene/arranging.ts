/** Shares the table's room among its boards. */

export interface BoardSize {
  width: number;
  height: number;
  /** How large this board is shown, beside the others. */
  weight: number;
  /** Pixels that the board needs around its drawing, across and down. */
  frame: [number, number];
}

export interface Arrangement {
  /** The boards of each row, by their index. */
  rows: number[][];
  /** Pixels to a unit, for a board of weight 1. */
  scale: number;
}

/** Breaks the boards into rows, keeping their order, in the way that shows them largest. */
export function arrange(sizes: BoardSize[], width: number, height: number, gap: number): Arrangement {
  let best: Arrangement = { rows: [], scale: Number.NEGATIVE_INFINITY };
  for (const rows of rowBreaks(sizes.length)) {
    const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
    const lines = rows.map((row) => row.map((index) => sizes[index]));
    const across = lines.map(
      (line) =>
        (width + gap - sum(line.map((one) => one.frame[0] + gap))) /
        sum(line.map((one) => one.width * one.weight)),
    );
    const frames = sum(lines.map((line) => Math.max(...line.map((one) => one.frame[1])) + gap));
    const down =
      (height + gap - frames) /
      sum(lines.map((line) => Math.max(...line.map((one) => one.height * one.weight))));
    const scale = Math.min(down, ...across);
    if (scale > best.scale) best = { rows, scale };
  }
  return { rows: best.rows, scale: Math.max(1, best.scale) };
}

/** Even rows of every length, also with the first or the last board in a row of its own. */
function* rowBreaks(count: number): Generator<number[][]> {
  const all = Array.from({ length: count }, (_, index) => index);
  const chunks = (items: number[], size: number) =>
    Array.from({ length: Math.ceil(items.length / size) }, (_, row) =>
      items.slice(row * size, (row + 1) * size),
    );
  for (let size = count; size >= 1; size--) {
    yield chunks(all, size);
    yield [[0], ...chunks(all.slice(1), size)];
    yield [...chunks(all.slice(0, -1), size), [count - 1]];
  }
}
