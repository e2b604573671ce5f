/** Shares the screen among what stands around the boards. */

export interface Layout {
  /** The width of the column beside the boards. Without one, everything stands above and below them. */
  column?: number;
  /** A sheet that is played on stands in that column, since the boards need the rest of the width. */
  sheetInColumn: boolean;
  plateWidth: number;
  tight: boolean;
  /** The height of a plate's nodes, and the width that they may take. */
  holding: [height: number, room: number];
  handHeight: number;
}

export function layOut(
  width: number,
  height: number,
  seats: number,
  hands: number,
  boardAndSheet = false,
): Layout {
  const sideways = height <= 450 && width >= 520;
  const sheetInColumn = sideways && boardAndSheet && width < 760;
  // A hand, a sheet or many plates need the width of an upright phone.
  const column = sideways
    ? Math.round(
        hands || sheetInColumn || seats > 4 ? Math.min(380, width * 0.46) : Math.min(280, width * 0.36),
      )
    : undefined;
  const across = column ?? width;
  const narrow = across < 620;
  const most = narrow ? (sideways && !hands && seats <= 4 ? 2 : 4) : 8;
  const perRow = narrow ? Math.ceil(seats / Math.ceil(seats / most)) : Math.min(seats, most);
  const plateWidth = Math.min(300, narrow ? (across + 4) / perRow - 5 : across / perRow - 8);
  const tight = plateWidth < 180;
  const tallest = Math.min(190, Math.max(84, height * (sideways ? 0.32 : narrow ? 0.17 : 0.25)));
  return {
    column,
    sheetInColumn,
    plateWidth,
    tight,
    holding: tight ? [narrow ? 27 : 32, plateWidth - 10] : [38, plateWidth - 125],
    handHeight: Math.max(76, tallest / (hands > 1 ? 1.4 : 1)),
  };
}
