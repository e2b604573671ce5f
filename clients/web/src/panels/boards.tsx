import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { arrange, type BoardSize } from "../scene/arranging";
import { isUsable, nodesOf } from "../scene/nodes";
import { type Placed, placeOnBoard, UNIT } from "../scene/placing";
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
/** Below this many pixels to a unit, room is short and minor boards shrink. */
const ROOMY_UNIT_PX = 34;
/** A minor board takes the first of these that spares the others from panning. */
const MINOR_WEIGHTS = [0.42, 0.34, 0.26];
/** A board whose targets would be smaller than the first is enlarged to the second, and pans. */
const [SMALLEST_TARGET_PX, PANNED_TARGET_PX] = [24, 34];
const TITLE_PX = 26;

export function Boards({ boards, scene, sideways }: Drawn<{ boards: Board[]; sideways?: boolean }>) {
  const [ref, { width, height }] = useSize<HTMLDivElement>();
  const [grown, setGrown] = useState<string>();
  const [whole, setWhole] = useState(false);
  // The last size is kept while nothing can be clicked, so that a board does not jump between turns.
  const targets = useRef(new Map<string, number | undefined>()).current;
  useMemo(() => {
    for (const board of boards) targets.set(board.id, typicalTarget(board) ?? targets.get(board.id));
  }, [boards]);
  const padding = sideways || width < 500 || height < 300 ? 8 : 18;
  const sizeOf = (board: Board, weight: number): BoardSize => ({
    width: board.width,
    height: board.height,
    weight,
    frame: [2 * padding, 2 * padding + (board.title ? TITLE_PX : 0)],
  });
  const alike = boards.map((board) => sizeOf(board, 1));
  const short = arrange(alike, width, height).scale < ROOMY_UNIT_PX;
  const favourite = boards.find((board) => board.id === grown && board.minor);
  const isSmall = (board: Board) =>
    short && boards.length > 1 && (favourite ? board !== favourite : board.minor);
  const plans = MINOR_WEIGHTS.map((weight) => {
    const sizes = boards.map((board) => sizeOf(board, isSmall(board) ? weight : 1));
    const { rows, scale } = arrange(sizes, width, height);
    const cramped = boards.filter(
      (board) =>
        scene.controls &&
        !isSmall(board) &&
        (targets.get(board.id) ?? Number.POSITIVE_INFINITY) * scale < SMALLEST_TARGET_PX,
    );
    return { sizes, rows, scale, cramped };
  });
  const { sizes, rows, scale, cramped } = plans.find((plan) => !plan.cramped.length) ?? plans[0];
  const zoom = width > 0 && cramped.length > 0 && (
    <Tool
      name="zoom"
      icon={whole ? "zoomIn" : "zoomOut"}
      label={t(whole ? "zoom_in" : "zoom_out")}
      onClick={() => setWhole(!whole)}
    />
  );
  return (
    <div class="boards" ref={ref}>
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
                room={boards.length === 1 ? { width, height } : undefined}
                onGrow={
                  scene.controls && isSmall(boards[index]) ? () => setGrown(boards[index].id) : undefined
                }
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
  onGrow?: () => void;
}

function BoardView({ board, scene, scale, padding, room, panned, zoom, onGrow }: Props) {
  const { surface = "paper" } = board;
  const items = useMemo(() => placeOnBoard(board.nodes ?? []), [board.nodes]);
  const viewport = useRef<HTMLDivElement>(null);
  const panning = panned !== undefined;
  const unit = panning ? PANNED_TARGET_PX / panned : scale;
  const sizeAt = (unit: number) => ({
    width: board.width * unit + 2 * padding,
    height: board.height * unit + 2 * padding,
  });
  const { width, height } = sizeAt(unit);
  const outer = room ?? sizeAt(scale);
  const title = room && board.title ? TITLE_PX : 0;
  const spread = surface === "felt" && room && !panning && hasCards(items);
  const seen = {
    width: `${Math.min(outer.width, spread ? Math.max(width, 860) : width)}px`,
    height: `${Math.min(outer.height - title, spread ? Math.max(height, 460) : height)}px`,
  };

  useLayoutEffect(() => {
    const view = viewport.current;
    if (panning && !board.heads)
      view?.scrollTo((view.scrollWidth - view.clientWidth) / 2, (view.scrollHeight - view.clientHeight) / 2);
  }, [panning]);
  const hinted = items.find(({ node }) => node.mark === "good")?.node.id;
  useLayoutEffect(() => {
    if (panning)
      viewport.current
        ?.querySelector("[data-mark=good]")
        ?.scrollIntoView({ block: "center", inline: "center" });
  }, [panning, hinted]);

  const markEdges = () => {
    const view = viewport.current as HTMLElement;
    view.parentElement?.setAttribute("data-more", panning ? edgesWithMore(view) : "");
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
      >
        <svg
          data-surface
          role="group"
          aria-label={scene.say(board.title) || t("board")}
          width={width}
          height={height}
          viewBox={`${-margin} ${-margin} ${board.width * UNIT + 2 * margin} ${board.height * UNIT + 2 * margin}`}
        >
          <Drawing items={body} scene={scene} />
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

/** The median of the longer sides of what can be clicked, in units. */
function typicalTarget(board: Board): number | undefined {
  const sides = nodesOf(board)
    .filter(isUsable)
    .map(({ w = 1, h = 1 }) => Math.max(w, h))
    .filter((side) => side > 0);
  return sides.sort((one, other) => one - other)[sides.length >> 1];
}

/** Where nearly everything can come next, bright highlights would tell nothing and hide the game. */
function isMostlyLit(items: Placed[], board: Board, { controls }: SceneContext): boolean {
  if (board.faint || controls?.rules.sticky) return true;
  const lit = items.filter(({ node, part }) => part !== "count" && controls?.isLit(node));
  const area = lit.reduce((sum, { w, h }) => sum + w * h, 0) / UNIT ** 2;
  return lit.length >= 4 && area > 0.4 * board.width * board.height;
}
