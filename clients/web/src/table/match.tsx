import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { useCatalog, useRedraw, useSession } from "../app/context";
import { Controls } from "../input/controls";
import { Boards } from "../panels/boards";
import type { SceneContext } from "../panels/context";
import { Pad } from "../panels/pad";
import { Countdown, Plate } from "../panels/plates";
import { Bar, Hand, Prompts } from "../panels/rows";
import { Sheet, SheetEnd } from "../panels/sheet";
import { StatusLine } from "../panels/status";
import { useChoosing, useSteadyHeight } from "../panels/steady";
import { layOut } from "../scene/layout";
import { isUsable, nodesOf, panelsOf } from "../scene/nodes";
import type { PanelOf } from "../scene/types";
import { isVoid, type TableState } from "../session/table";
import { statusLine } from "../texts/status";
import { t } from "../texts/t";
import { useSize } from "../widgets/size";
import type { TableInfo } from "../wire/messages";
import type { Frame, LogLine } from "../wire/playback";
import { Changes } from "./changes";
import { Interruption } from "./interruption";
import { NextTable } from "./next-table";
import { TableNote } from "./note";
import { Notebook } from "./notebook";
import { Stage } from "./stage";

interface Props {
  table: TableInfo;
  frame: Frame;
  log: LogLine[];
  now(): number;
  /** Absent in a replay. */
  live?: TableState;
  notebookOpen: boolean;
  onCloseNotebook(): void;
  /** What stands in place of the status line once the match has ended. */
  ending?: ComponentChildren;
}

/** The table during and after a match: the plates, the game's panels and the notebook beside them. */
export function Match({ table, frame, log, now, live, notebookOpen, onCloseNotebook, ending }: Props) {
  const session = useSession();
  const catalog = useCatalog();
  const { state } = frame;
  const players = table.players ?? [];
  const nicks = players.map((player) => player.nick);
  const redraw = useRedraw();
  const controls = useMemo(() => new Controls((move) => live?.play(move), redraw), []);
  const texts = catalog.texts(table.game);
  const book = useMemo(() => catalog.phrasebook(table.game, nicks), [texts, nicks.join(" ")]);
  const scene = useMemo<SceneContext>(
    () => ({ say: book.say, assets: texts?.assets ?? {}, now, controls }),
    [book],
  );
  const halted = table.phase === "stopped" || table.phase === "set_aside" || table.paused;
  controls.show(useMemo(() => (halted ? { ...frame, state: { type: "state" } } : frame), [frame, halted]));
  const path = controls.path.join(" ");
  const mine = state.seat !== undefined && Boolean(state.on_turn?.includes(state.seat));
  const picking = mine && catalog.game(table.game)?.open_picks;
  useEffect(() => {
    if (picking) live?.pick(controls.path);
  }, [path]);
  controls.pickedByOthers = live?.picked ?? [];

  const [ref, { width, height }] = useSize<HTMLDivElement>();
  const boards = panelsOf(controls.scene, "board");
  const hands = panelsOf(controls.scene, "hand");
  const sheets = panelsOf(controls.scene, "sheet");
  const seats = panelsOf(controls.scene, "seat");
  // A sheet that is played on lies on the table, and stays there. The others are in the notebook.
  const playedOn = useRef(new Set<string>()).current;
  for (const sheet of sheets) {
    if (!boards.length || nodesOf(sheet).some((node) => node.is === "cell" || isUsable(node)))
      playedOn.add(sheet.id);
  }
  const drawSheet = (sheet: PanelOf<"sheet">) => <Sheet key={sheet.id} sheet={sheet} scene={scene} />;

  // The plates keep their places for somebody who holds several seats in turn.
  const first = useRef<number | undefined>(undefined);
  first.current ??= state.seat;
  const order = players.map((_, index) => (index + (first.current ?? 0)) % players.length);
  // The column keeps its width while a hand is away.
  const held = useRef(0);
  held.current = hands.length || Math.min(1, held.current);
  const played = sheets.filter((sheet) => playedOn.has(sheet.id)).map(drawSheet);
  const layout = layOut(width, height, players.length, held.current, boards.length > 0 && played.length > 0);
  const { column, sheetInColumn, plateWidth, tight, holding, handHeight } = layout;
  const below = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = below.current;
    box?.classList.toggle("crowded", box.scrollHeight > box.clientHeight + 4);
  });
  const choosing = useChoosing(`${state.prompt} ${mine} ${frame.ms}`, frame.scene, path) && mine;
  const [plates, platesSize] = useSize<HTMLUListElement>();
  const platesHeight = useSteadyHeight(platesSize.height, width);
  const bars = panelsOf(controls.scene, "bar").map((bar) => <Bar key={bar.id} bar={bar} scene={scene} />);
  const prompting = !ending && !table.paused;
  const status = statusLine(book, controls.question ?? frame.scene.status, state.on_turn ?? [], mine);

  return (
    <Stage
      frame={frame}
      controls={controls}
      scene={scene}
      busy={Boolean(live?.busy)}
      offline={!session.ready}
    >
      <div class={`play ${column ? "sideways" : ""}`} style={{ "--column": `${column ?? 0}px` }} ref={ref}>
        <div class="above">
          <TableNote table={table} />
          <ul
            class={`plates ${tight ? "tight" : ""}`}
            aria-label={t("seats")}
            style={{ "--plate": `${plateWidth}px`, minHeight: platesHeight }}
            ref={plates}
          >
            {order.map((seat) => (
              <Plate
                key={seat}
                seat={seat}
                player={players[seat]}
                panel={seats.find((panel) => panel.seat === seat)}
                state={isVoid(table) ? { ...state, outcome: { ranks: [], scores: [] } } : state}
                scene={scene}
                size={holding}
              />
            ))}
          </ul>
          {boards.some((board) => board.clock) && state.deadlines && (
            <div class="big-clock" aria-hidden="true">
              <Countdown until={Math.min(...state.deadlines)} now={scene.now} />
            </div>
          )}
        </div>
        <div class="middle">
          {boards.length > 0 && <Boards boards={boards} scene={scene} sideways={Boolean(column)} />}
          {!sheetInColumn && played}
        </div>
        <Changes frame={frame} scene={scene} />
        <div class="below" ref={below}>
          {sheetInColumn && played}
          <Interruption table={table} />
          {ending}
          {prompting && (
            <StatusLine status={status} mine={mine} width={width} choosing={choosing} bars={bars}>
              <Prompts scene={scene} name={(token) => book.find(`token.${token}`) ?? token} />
              {live && !mine && !state.tick && frame.ms === undefined && <NextTable />}
            </StatusLine>
          )}
          {!prompting && bars}
          {live &&
            state.seat !== undefined &&
            !state.outcome &&
            !halted &&
            panelsOf(controls.scene, "pad").map((pad) => (
              <Pad key={pad.id} pad={pad} scene={scene} hold={live.hold} />
            ))}
          {hands.map((hand) => (
            <Hand key={hand.id} hand={hand} scene={scene} height={handHeight} />
          ))}
          {sheets
            .filter((sheet) => sheet.under && !playedOn.has(sheet.id))
            .map((sheet) => (
              <SheetEnd key={sheet.id} sheet={sheet} scene={scene} />
            ))}
        </div>
      </div>
      <Notebook table={table} log={log} say={book.say} open={notebookOpen} onClose={onCloseNotebook}>
        {sheets.filter((sheet) => !playedOn.has(sheet.id)).map(drawSheet)}
      </Notebook>
    </Stage>
  );
}
