import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { arrange, type BoardSize } from "../scene/arranging";
import { isUsable, nodesOf } from "../scene/nodes";
import { LEAST_TARGET_PX, type Placed, placeOnBoard, UNIT } from "../scene/placing";
import type { PanelOf } from "../scene/types";
import { t } from "../texts/t";
import { Tool } from "../widgets/icon";
import { useSize } from "../widgets/size";
import type { Drawn, SceneContext } from "./context";
import { Drawing } from "./drawing";
import { Fitting } from "./fitting";
import { Heads, isAbove, isBeside } from "./heads";

type Board = PanelOf<"board">;

const LARGEST_UNIT_PX = 130;
/** Below this many pixels to a unit, room is short and minor boards shrink. A phone gives way sooner. */
const [ROOMY_UNIT_PX, ROOMY_ON_PHONE_PX] = [34, 46];
/** A minor board takes the first of these that spares the others from panning. */
const MINOR_WEIGHTS = [0.42, 0.34, 0.26];
/** A board whose targets would be too small is enlarged until they have this size, and pans. */
const PANNED_TARGET_PX = 34;
const FEW_TARGETS = 9;

export function Boards({ boards, scene, sideways }: Drawn<{ boards: Board[]; sideways?: boolean }>) {
  const [ref, { width, height }] = useSize<HTMLDivElement>();
  const [grown, setGrown] = useState<string>();
  const [zoomed, setZoomed] = useState<boolean>();
  // The last size is kept while nothing can be clicked, so that a board does not jump between turns.
  const targets = useRef(new Map<string, number | undefined>()).current;
  const repeated = useRef(new Map<string, boolean>()).current;
  useMemo(() => {
    for (const board of boards.filter((board) => nodesOf(board).some(isUsable))) {
      targets.set(board.id, typicalTarget(board));
      repeated.set(board.id, isRepeated(board, boards));
    }
  }, [boards]);
  const compact = sideways || width < 500 || height < 300;
  const [padding, titleHeight] = compact ? [6, 20] : [18, 26];
  const gap = compact ? 6 : 12;
  const sizeOf = (board: Board, weight: number): BoardSize => ({
    width: board.width,
    height: board.height,
    weight,
    frame: [2 * padding, 2 * padding + (board.title ? titleHeight : 0)],
  });
  const alike = boards.map((board) => sizeOf(board, 1));
  const short = arrange(alike, width, height, gap).scale < (compact ? ROOMY_ON_PHONE_PX : ROOMY_UNIT_PX);
  const favourite = boards.find((board) => board.id === grown && board.minor);
  const isSmall = (board: Board) =>
    short && boards.length > 1 && (favourite ? board !== favourite : board.minor);
  const plans = MINOR_WEIGHTS.map((weight) => {
    const sizes = boards.map((board) => sizeOf(board, isSmall(board) ? weight : 1));
    const { rows, scale } = arrange(sizes, width, height, gap);
    const cramped = boards.filter(
      (board) =>
        scene.controls &&
        !isSmall(board) &&
        (targets.get(board.id) ?? Number.POSITIVE_INFINITY) * scale < LEAST_TARGET_PX,
    );
    return { sizes, rows, scale, cramped };
  });
  const { sizes, rows, scale, cramped } = plans.find((plan) => !plan.cramped.length) ?? plans[0];
  // Where another board has the same tokens, it is more use to see all of this one.
  const optional = cramped.every((board) => repeated.get(board.id));
  const whole = !(zoomed ?? !optional);
  const zoom = width > 0 && cramped.length > 0 && (
    <Tool
      name="zoom"
      icon={whole ? "zoomIn" : "zoomOut"}
      label={t(whole ? "zoom_in" : "zoom_out")}
      onClick={() => setZoomed(whole)}
    />
  );
  const opening = (board: Board) => {
    if (scene.controls && isSmall(board)) return () => setGrown(board.id);
    if (whole && optional && cramped.includes(board)) return () => setZoomed(true);
  };
  return (
    <div
      class={`boards ${compact ? "compact" : ""}`}
      style={{ "--gap": `${gap}px`, "--title": `${titleHeight}px` }}
      ref={ref}
    >
      {width > 0 &&
        rows.map((row) => (
          <div class="row" key={boards[row[0]].id}>
            {row.map((index) => (
              <BoardView
                key={boards[index].id}
                board={boards[index]}
                scene={scene}
                scale={Math.min(scale, LARGEST_UNIT_PX) * sizes[index].weight}
                padding={padding}
                panned={!whole && cramped.includes(boards[index]) ? targets.get(boards[index].id) : undefined}
                zoom={!sideways && boards[index] === cramped.at(-1) && zoom}
                room={
                  boards.length === 1
                    ? { width, height: height - (boards[0].title ? titleHeight : 0) }
                    : undefined
                }
                onGrow={opening(boards[index])}
              />
            ))}
          </div>
        ))}
      {sideways && zoom}
    </div>
  );
}

interface Props {
  board: Board;
  scene: SceneContext;
  scale: number;
  padding: number;
  /** All the room there is, for a board that has it to itself. */
  room?: { width: number; height: number };
  /** The size of its usual target, in units, if the board pans. */
  panned?: number;
  zoom: ComponentChildren;
  /** The board is too small to be used, and a tap on it does this. */
  onGrow?: () => void;
}

function BoardView({ board, scene, scale, padding, room, panned, zoom, onGrow }: Props) {
  const { surface = "paper" } = board;
  const viewport = useRef<HTMLDivElement>(null);
  const panning = panned !== undefined;
  const unit = panning ? PANNED_TARGET_PX / panned : scale;
  const pixel = UNIT / unit;
  const items = useMemo(() => placeOnBoard(board.nodes ?? [], scene.controls && pixel), [board.nodes, pixel]);
  const sizeAt = (unit: number) => ({
    width: board.width * unit + 2 * padding,
    height: board.height * unit + 2 * padding,
  });
  const { width, height } = sizeAt(unit);
  const outer = room ?? sizeAt(scale);
  const spread = surface === "felt" && room && !panning && hasCards(items);
  const seen = {
    width: `${Math.min(outer.width, spread ? Math.max(width, 860) : width)}px`,
    height: `${Math.min(outer.height, spread ? Math.max(height, 460) : height)}px`,
  };

  useLayoutEffect(() => {
    const view = viewport.current;
    if (panning && !board.heads)
      view?.scrollTo((view.scrollWidth - view.clientWidth) / 2, (view.scrollHeight - view.clientHeight) / 2);
  }, [panning]);
  // A board on which only a few things can be tapped keeps them in its middle.
  const usable = panning ? items.filter(({ node }) => isUsable(node)) : [];
  const few = usable.length <= FEW_TARGETS ? usable : [];
  useLayoutEffect(() => {
    const view = viewport.current as HTMLElement;
    const middle = (at: (item: Placed) => number) =>
      few.reduce((sum, item) => sum + at(item), 0) / few.length / pixel + padding;
    if (few.length)
      view.scrollTo(
        middle(({ x, w }) => x + w / 2) - view.clientWidth / 2,
        middle(({ y, h }) => y + h / 2) - view.clientHeight / 2,
      );
  }, [few.map(({ x, y }) => [x, y]).join()]);
  const hinted = items.find(({ node }) => node.mark === "good")?.node.id;
  useLayoutEffect(() => {
    if (panning)
      viewport.current
        ?.querySelector("[data-mark=good]")
        ?.scrollIntoView({ block: "center", inline: "center" });
  }, [panning, hinted]);

  const markEdges = () => {
    // A scroll is reported a frame late, when the board may have gone.
    const view = viewport.current;
    view?.parentElement?.setAttribute("data-more", panning ? edgesWithMore(view) : "");
  };
  useLayoutEffect(markEdges, [panning, seen.width, seen.height, width, height]);

  const heads = panning ? board.heads : undefined;
  const body = heads ? items.filter((item) => !isAbove(item, heads) && !isBeside(item, heads)) : items;
  const scrollPadding = heads && `${heads[1] * unit + padding}px 0 0 ${heads[0] * unit + padding}px`;

  const margin = (padding / unit) * UNIT;
  const classes = `board ${surface} ${surface === "wood" ? "grain" : ""} ${panning ? "panning" : ""} ${isMostlyLit(items, board, scene) ? "subtle" : ""}`;
  return (
    <div class={classes} data-panel={board.id} data-headed={board.heads && ""}>
      {board.title && (
        <p class="title">
          <Fitting text={scene.say(board.title)} />
        </p>
      )}
      <div
        class="viewport"
        ref={viewport}
        style={{ ...seen, scrollPadding }}
        tabIndex={panning ? 0 : undefined}
        onScroll={markEdges}
        data-covered={onGrow && ""}
      >
        <svg
          data-surface
          role="group"
          aria-label={scene.say(board.title) || t("board")}
          width={width}
          height={height}
          viewBox={`${-margin} ${-margin} ${board.width * UNIT + 2 * margin} ${board.height * UNIT + 2 * margin}`}
        >
          <Drawing items={body} scene={scene} pixel={pixel} summary={Boolean(onGrow)} />
        </svg>
        {heads && <Heads {...{ items, heads, width, height, padding, unit, scene }} />}
      </div>
      {zoom}
      {onGrow && <button type="button" class="grow" aria-label={t("zoom_in")} onClick={onGrow} />}
    </div>
  );
}

function edgesWithMore(view: HTMLElement): string {
  const hidden = {
    left: view.scrollLeft,
    top: view.scrollTop,
    right: view.scrollWidth - view.clientWidth - view.scrollLeft,
    bottom: view.scrollHeight - view.clientHeight - view.scrollTop,
  };
  return Object.entries(hidden)
    .flatMap(([edge, pixels]) => (pixels > 10 ? [edge] : []))
    .join(" ");
}

const hasCards = (items: Placed[]) =>
  items.some(({ node }) => node.is === "pile" || node.is === "fan" || node.is === "card");

/** The median size of what can be clicked, in units. A line or a column counts by its length. */
function typicalTarget(board: Board): number | undefined {
  const sides = nodesOf(board)
    .filter(isUsable)
    .map(({ w = 1, h = 1 }) => (Math.max(w, h) > 2 * Math.min(w, h) ? Math.max(w, h) : Math.min(w, h)))
    .filter((side) => side > 0);
  return sides.sort((one, other) => one - other)[sides.length >> 1];
}

/** Whether each of its tokens can also be tapped on another board. */
function isRepeated(board: Board, boards: Board[]): boolean {
  const elsewhere = new Set(
    boards.flatMap((other) => (other === board ? [] : nodesOf(other).map((node) => node.token))),
  );
  return (
    boards.length > 1 &&
    nodesOf(board).every((node) => !isUsable(node) || (node.token && elsewhere.has(node.token)))
  );
}

/** Where nearly everything can come next, bright highlights would tell nothing and hide the game. */
function isMostlyLit(items: Placed[], board: Board, { controls }: SceneContext): boolean {
  if (board.faint || controls?.rules.sticky) return true;
  const lit = items.filter(({ node, part }) => part !== "count" && controls?.isLit(node));
  const area = lit.reduce((sum, { w, h }) => sum + w * h, 0) / UNIT ** 2;
  return lit.length >= 4 && area > 0.4 * board.width * board.height;
}
