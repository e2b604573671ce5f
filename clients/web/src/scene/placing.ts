/** Works out where each node stands. Pure geometry: boards in hundredths of their unit, rows in pixels. */
import { isArea, isUsable } from "./nodes";
import type { NodeOf, SceneNode } from "./types";

/** Browsers set very small type badly, so one unit of a board is drawn as 100. */
export const UNIT = 100;
export const CARD_RATIO = 1.5;

export interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}

export interface Placed extends Box {
  node: SceneNode;
  angle?: number;
  /** The number that lies on a pile. */
  part?: "count";
  /** How much shows of a card under the next one: of its width from the left, or of its height from the top. */
  shownW?: number;
  shownH?: number;
}

/** The least that a finger can hit. */
export const LEAST_TARGET_PX = 24;

/** `pixel` is the size of one on the screen, in the drawing. */
export function placeOnBoard(nodes: SceneNode[], pixel = 0): Placed[] {
  return behindHoles(nodes).flatMap((node) => {
    const { x = 0, y = 0, w = 1, h = 1 } = node;
    return unfold(
      node,
      node.is === "path" ? boundsOf(node) : { x: x * UNIT, y: y * UNIT, w: w * UNIT, h: h * UNIT },
      pixel,
    );
  });
}

export function boundsOf({ points }: NodeOf<"path">): Box {
  if (!points.length) return { x: 0, y: 0, w: 0, h: 0 };
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis] * UNIT));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, w: Math.max(...xs) - x, h: Math.max(...ys) - y };
}

/** Discs go behind a frame of holes, and areas in front of it, wherever they stand in the list. */
function behindHoles(nodes: SceneNode[]): SceneNode[] {
  const frame = nodes.findIndex((node) => node.is === "grid" && node.style === "holes");
  if (frame < 0) return nodes;
  const behind = (node: SceneNode, index: number) => node.is === "disc" || (index < frame && !isArea(node));
  return [
    ...nodes.filter(behind),
    nodes[frame],
    ...nodes.filter((node, index) => index !== frame && !behind(node, index)),
  ];
}

/** The cards of a pile or fan become its siblings, so that each can glide and be clicked by itself. */
function unfold(node: SceneNode, box: Box & Pick<Placed, "shownW">, pixel = 1): Placed[] {
  if (node.is === "sound") return [];
  const self = { node, ...box, angle: node.angle };
  if (node.is !== "pile" && node.is !== "fan") return [self];
  const cards = node.is === "pile" ? heap(node, box) : fan(node, box, pixel);
  const count: Placed[] = node.is === "pile" && node.count > 1 ? [{ node, ...box, part: "count" }] : [];
  return [self, ...cards.map((card) => turned(card, box, node.angle ?? 0)), ...count];
}

function turned(card: Placed, around: Box, degrees: number): Placed {
  const dx = card.x + card.w / 2 - around.x - around.w / 2;
  const dy = card.y + card.h / 2 - around.y - around.h / 2;
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return {
    ...card,
    x: card.x + dx * cos - dy * sin - dx,
    y: card.y + dx * sin + dy * cos - dy,
    angle: (card.angle ?? 0) + degrees,
  };
}

function heap({ cards = [] }: NodeOf<"pile">, box: Box): Placed[] {
  const TILTS = [0, -5, 4, -2];
  return cards.map((node, index) => ({
    node,
    ...box,
    angle: node.angle ?? TILTS[(cards.length - 1 - index) % 4],
  }));
}

function fan({ cards }: NodeOf<"fan">, box: Box, pixel: number): Placed[] {
  const down = box.h > box.w * CARD_RATIO;
  const [w, h] = down ? [box.w, box.w * CARD_RATIO] : [box.h / CARD_RATIO, box.h];
  const gaps = cards.slice(0, -1).map((card) => {
    const usual = (card.face ? (down ? 0.36 : 1.05) : down ? 0.14 : 0.3) * w;
    return isUsable(card) ? Math.max(usual, LEAST_TARGET_PX * pixel) : usual;
  });
  const wanted = gaps.reduce((sum, gap) => sum + gap, 0);
  const squeeze = Math.min(1, (down ? box.h - h : box.w - w) / (wanted || 1));
  let offset = 0;
  return cards.map((node, index) => {
    const at = offset;
    offset += (gaps[index] ?? 0) * squeeze;
    const shown = index < gaps.length ? { [down ? "shownH" : "shownW"]: offset - at } : {};
    return {
      node,
      x: box.x + (down ? 0 : at),
      y: box.y + (down ? at : 0),
      w,
      h,
      angle: node.angle,
      ...shown,
    };
  });
}

export interface Strip {
  items: Placed[];
  width: number;
  height: number;
}

/** A row of the given height for a name plate or a bar. Cards overlap, and all do where `room` is short. */
export function placeInRow(nodes: SceneNode[], height: number, room: number): Strip {
  const widths = nodes.map((node) => widthAt(node, height));
  const gaps = nodes.slice(0, -1).map((node, index) => {
    const overlaps = node.is === "card" && nodes[index + 1].is === "card";
    return widths[index] * (overlaps ? (node.face ? 0.76 : 0.3) : 1.08);
  });
  const last = widths.at(-1) ?? 0;
  const squeeze = Math.min(1, Math.max(0, room - last) / (gaps.reduce((sum, gap) => sum + gap, 0) || 1));
  let x = 0;
  const items = nodes.flatMap((node, index) => {
    const step = (gaps[index] ?? 0) * squeeze;
    const box = { x, y: 0, w: widths[index], h: height, shownW: step || undefined };
    x += step;
    return unfold(node, box);
  });
  return { items, width: x + last, height };
}

function widthAt(node: SceneNode, height: number): number {
  if (node.is === "card" || node.is === "pile") return height / CARD_RATIO;
  if (node.is === "fan") return (height / CARD_RATIO) * (1 + 0.5 * Math.max(0, node.cards.length - 1));
  return (height * (node.w ?? 1)) / (node.h || 1);
}

/** A hand of several rows shows so much of each, and grows before its cards get lower than that. */
const [ROW_PITCH_PX, LEAST_CARD_PX] = [32, 54];

/** Cards held in a slight arc within `width` by `height`, in more rows where one would be too tight. */
export function placeCardsInHand(nodes: SceneNode[], width: number, height: number): Strip {
  const headroom = height * 0.14;
  const heightIn = (rows: number) =>
    Math.max(height - headroom - 10 - (rows - 1) * ROW_PITCH_PX, LEAST_CARD_PX);
  const perRow = (rows: number) =>
    Math.floor((width - 16 - heightIn(rows) / CARD_RATIO) / LEAST_TARGET_PX) + 1;
  let rows = 1;
  while (rows * Math.max(1, perRow(rows)) < nodes.length) rows++;
  const h = heightIn(rows);
  const w = h / CARD_RATIO;
  const columns = Math.ceil(nodes.length / rows);
  const step = Math.min(w * 0.86, (width - w - 16) / Math.max(1, columns - 1));
  const items = nodes.flatMap((node, index) => {
    const row = Math.floor(index / columns);
    const inRow = Math.min(columns, nodes.length - row * columns);
    const fromMiddle = (index % columns) - (inRow - 1) / 2;
    const bend = rows > 1 ? 0 : fromMiddle / Math.max(3, (inRow - 1) / 2);
    const box = {
      x: (width - w) / 2 + fromMiddle * step,
      y: headroom + row * ROW_PITCH_PX + bend * bend * 6,
      w,
      h,
      shownW: index % columns < inRow - 1 ? step : undefined,
      shownH: row < rows - 1 ? ROW_PITCH_PX : undefined,
    };
    return unfold(node, box).map((item) =>
      item.node === node ? { ...item, angle: node.angle ?? bend * 4 } : item,
    );
  });
  return { items, width, height: headroom + 10 + h + (rows - 1) * ROW_PITCH_PX };
}

/** Tiles and dice side by side in centred rows, as large as `width` by `most` allows, and large enough to hit. */
export function placePiecesInHand(nodes: SceneNode[], width: number, most: number): Strip {
  const GAP = 5;
  const tallest = Math.max(0.1, ...nodes.map((node) => node.h ?? 1));
  for (let unit = Math.min(64, most / 2) / Math.max(1, tallest / 1.2); ; unit -= 2) {
    const rows: { nodes: SceneNode[]; width: number }[] = [];
    for (const node of nodes) {
      const w = (node.w ?? 1) * unit + GAP;
      if (!rows.length || rows[rows.length - 1].width + w > width) rows.push({ nodes: [], width: 0 });
      rows[rows.length - 1].nodes.push(node);
      rows[rows.length - 1].width += w;
    }
    const pitch = tallest * unit + GAP;
    const height = rows.length * pitch + 12;
    if (height > most && unit - 2 >= LEAST_TARGET_PX) continue;
    const items = rows.flatMap((row, line) => {
      let x = (width - row.width + GAP) / 2;
      return row.nodes.flatMap((node) => {
        const box = { x, y: 12 + line * pitch, w: (node.w ?? 1) * unit, h: (node.h ?? 1) * unit };
        x += box.w + GAP;
        return unfold(node, box);
      });
    });
    return { items, width, height };
  }
}
