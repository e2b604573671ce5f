// Four in a row for both peers. `cells` holds 0 for an empty cell, else the seat plus 1.

export const COLUMNS = 7;
export const CELLS = 42;

/** The cell in which a disc comes to rest, or -1. */
export function landing(cells, column) {
  if (!Number.isInteger(column) || column < 0 || column >= COLUMNS) return -1;
  let cell = CELLS - COLUMNS + column;
  while (cell >= 0 && cells[cell]) cell -= COLUMNS;
  return Math.max(cell, -1);
}

export function makesFour(cells, cell) {
  const run = (dx, dy) => {
    let [x, y, length] = [(cell % COLUMNS) + dx, Math.floor(cell / COLUMNS) + dy, 0];
    for (; x >= 0 && x < COLUMNS && cells[y * COLUMNS + x] === cells[cell]; x += dx, y += dy) length++;
    return length;
  };
  return [[1, 0], [0, 1], [1, 1], [1, -1]].some(([dx, dy]) => run(dx, dy) + run(-dx, -dy) >= 3);
}
