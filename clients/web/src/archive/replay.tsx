import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Header } from "../pages/header";
import { Leaf, LeafPage } from "../pages/leaf";
import { applyPatch } from "../scene/patch";
import type { Scene } from "../scene/types";
import { session } from "../session";
import { Match } from "../table/match";
import { headline } from "../table/result";
import { t } from "../texts/t";
import { useAnswer } from "../widgets/answer";
import { Tool } from "../widgets/icon";
import type { Replay } from "../wire/lobby";
import type { GameTexts, TableInfo } from "../wire/messages";
import type { Frame } from "../wire/playback";
import { RecordTool } from "./matches";

/** Playing keeps the match's own pace, within these bounds. */
const [LEAST_MS, MOST_MS] = [500, 1200];
const LOG_LINES = 200;

export function ReplayPage({ id }: { id: number }) {
  const [replay, , refusal] = useAnswer<Replay>("replay", { match: id });
  const texts = replay && session.texts(replay.match.game);
  if (replay && texts) return <Viewer replay={replay} texts={texts} />;
  return (
    <LeafPage title={t("replay")} needs="player">
      <Leaf>
        <p role="status">{refusal ? session.phrasebook().say(refusal.reason) : t("loading")}</p>
        {refusal?.code === "no_replay" && <RecordTool match={id} />}
      </Leaf>
    </LeafPage>
  );
}

function framesOf({ match: { seat, outcome }, frames }: Replay): Frame[] {
  let scene: Scene | undefined;
  return frames.map(({ scene: patch, at = 0, on_turn, tick }, index) => {
    scene = applyPatch(scene, patch);
    const last = index === frames.length - 1;
    return {
      scene,
      state: { type: "state", seat, now: at, on_turn, tick, outcome: last ? outcome : undefined },
    };
  });
}

function Viewer({ replay, texts }: { replay: Replay; texts: GameTexts }) {
  const { match } = replay;
  const frames = useMemo(() => framesOf(replay), [replay]);
  const told = useMemo(
    () =>
      replay.frames
        .flatMap(({ events = [] }, frame) => events.map((text) => ({ frame, text })))
        .map((line, serial) => ({ ...line, serial })),
    [replay],
  );
  const [index, setIndex] = useState(0);
  const [playing, setPlaying] = useState(false);
  const [notebook, setNotebook] = useState(false);
  const last = frames.length - 1;
  const time = useRef(0);
  time.current = frames[index].state.now ?? 0;

  const step = (by: number) => {
    setPlaying(false);
    setIndex((index) => Math.max(0, Math.min(last, index + by)));
  };
  const toggle = () => {
    if (!playing && index === last) setIndex(0);
    setPlaying(!playing);
  };
  useEffect(() => {
    if (index === last) setPlaying(false);
    if (!playing || index === last) return;
    const pause = (frames[index + 1].state.now ?? 0) - time.current;
    const least = frames[index].state.tick ?? LEAST_MS;
    const timer = setTimeout(() => setIndex(index + 1), Math.max(least, Math.min(MOST_MS, pause)));
    return () => clearTimeout(timer);
  }, [playing, index]);
  useEffect(() => {
    const pressed = ({ key, target }: KeyboardEvent) => {
      if ((target as Element).closest("input, dialog")) return;
      if (key === "ArrowLeft" || key === "ArrowRight") step(key === "ArrowLeft" ? -1 : 1);
    };
    addEventListener("keydown", pressed);
    return () => removeEventListener("keydown", pressed);
  }, [last]);

  const players = match.players.map((nick) => ({ nick, online: true }));
  const { game, options, seat } = match;
  const table: TableInfo = { id: "", game, options, phase: "over", host: "", seats: players, players, seat };
  const book = session.phrasebook(game, match.players);
  const log = useMemo(() => told.filter(({ frame }) => frame <= index).slice(-LOG_LINES), [told, index]);
  const controls = (
    <div class="transport paper">
      <p role="status">
        {index === last
          ? `${headline(match.outcome, seat, book)} ${book.say(match.outcome.reason)}`
          : book.say(log[log.length - 1]?.text)}
      </p>
      <Tool name="back" icon="back" label={t("step_back")} onClick={() => step(-1)} />
      <Tool
        name="play"
        icon={playing ? "pause" : "play"}
        label={t(playing ? "halt" : "run")}
        onClick={toggle}
      />
      <Tool name="forward" icon="forward" label={t("step_on")} onClick={() => step(1)} />
      <input
        name="frame"
        type="range"
        min={0}
        max={last}
        value={index}
        aria-label={t("replay")}
        onInput={(event) => step(Number(event.currentTarget.value) - index)}
      />
      <span class="faint">
        {index}/{last}
      </span>
    </div>
  );
  return (
    <div class="page fitted">
      <Header title={session.game(game)?.title ?? game}>
        <Tool name="notebook" icon="notes" label={t("notebook")} onClick={() => setNotebook(!notebook)} />
        <RecordTool match={match.id} />
        <Tool name="matches" icon="leave" label={t("matches")} onClick={() => session.go("/matches")} />
      </Header>
      <main>
        <Match
          table={table}
          frame={frames[index]}
          texts={texts}
          log={log}
          now={() => time.current}
          ending={controls}
          notebookOpen={notebook}
          onCloseNotebook={() => setNotebook(false)}
        />
      </main>
    </div>
  );
}
