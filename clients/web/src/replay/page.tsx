import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useCatalog, useRouter } from "../app/context";
import { RecordTool, summary } from "../archive/matches";
import { Header } from "../pages/header";
import { Section, SectionPage } from "../pages/section";
import { Match } from "../table/match";
import { useAnswer } from "../widgets/answer";
import { Tool } from "../widgets/icon";
import type { TableInfo } from "../wire/messages";
import { LOG_LINES } from "../wire/playback";
import { extended, findingsIn, type Replay } from "./frames";
import { PlayOnDialog } from "./play-on";
import { BetterMove, MistakeNote, ReviewButton, useReview } from "./review";
import { t } from "./t";
import { Timeline } from "./timeline";

/** Playing keeps the match's own pace, within these bounds. */
const [LEAST_MS, MOST_MS] = [500, 1200];

export function ReplayPage({ id }: { id: number }) {
  const catalog = useCatalog();
  const [replay, setReplay] = useState<Replay>();
  const [start, setStart] = useState(0);
  const [page, , refusal] = useAnswer("replay", { match: id, start });
  useEffect(() => {
    if (!page) return;
    // A reconnect brings the last page again.
    setReplay(extended(replay?.frames.slice(0, start) ?? [], page));
    if (page.more) setStart(start + page.frames.length);
  }, [page]);
  if (replay && catalog.texts(replay.match.game) && !refusal) return <Viewer {...replay} />;
  return (
    <SectionPage title={t("replay")} needs="player">
      <Section>
        <p role="status">{refusal ? catalog.phrasebook().say(refusal.reason) : t("loading")}</p>
        {refusal?.code === "no_replay" && <RecordTool match={id} />}
      </Section>
    </SectionPage>
  );
}

function Viewer({ match, frames, told, more }: Replay) {
  const catalog = useCatalog();
  const router = useRouter();
  const [index, setIndex] = useState(0);
  const [playing, setPlaying] = useState(false);
  const [notebook, setNotebook] = useState(false);
  const [playingOn, setPlayingOn] = useState(false);
  const [review, beginReview] = useReview(match.id);
  const last = frames.length - 1;
  const ended = index === last && !more;
  const time = useRef(0);
  time.current = frames[index].state.now ?? 0;

  const step = (by: number) => {
    setPlaying(false);
    setIndex((index) => Math.max(0, Math.min(last, index + by)));
  };
  const toggle = () => {
    if (!playing && ended) setIndex(0);
    setPlaying(!playing);
  };
  const askToPlayOn = () => {
    setPlaying(false);
    setPlayingOn(true);
  };
  useEffect(() => {
    if (ended) setPlaying(false);
    if (!playing || index === last) return;
    const pause = (frames[index + 1].state.now ?? 0) - time.current;
    const least = frames[index].state.tick ?? LEAST_MS;
    const timer = setTimeout(() => setIndex(index + 1), Math.max(least, Math.min(MOST_MS, pause)));
    return () => clearTimeout(timer);
  }, [playing, index, index === last]);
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
  const book = catalog.phrasebook(game, match.players);
  const log = useMemo(() => told.filter(({ frame }) => frame <= index).slice(-LOG_LINES), [told, index]);
  const findings = useMemo(() => findingsIn(frames, review), [frames, review]);
  const mistake = findings.mistakes.find((mistake) => mistake.index === index);
  const go = (to: number) => step(to - index);
  const info = catalog.game(game);
  const againstBots = players.length > 1 && Boolean(info?.bots.length);
  // A step leads on to the next position, and at the end of the match one goes back to before its last move.
  const positions = useMemo(() => frames.map(({ inputs, state }) => (state.outcome ? 0 : inputs)), [frames]);
  const inputs = positions.slice(index).find(Boolean) ?? positions.filter(Boolean).pop();
  const controls = (
    <div class="replay-controls paper">
      <p role="status">
        {mistake ? (
          <MistakeNote mistake={mistake} frame={frames[index]} book={book} />
        ) : ended ? (
          `${summary(match, book)} ${book.say(match.outcome.reason)}`
        ) : (
          book.say(log[log.length - 1]?.text)
        )}
      </p>
      {mistake && <BetterMove mistake={mistake} frame={frames[index]} />}
      <Timeline {...findings} index={index} last={last} onGo={go} />
      <span class="faint">
        {index}/{more ? "…" : last}
      </span>
      <Tool name="back" icon="back" label={t("step_back")} onClick={() => step(-1)} />
      <Tool
        name="play"
        icon={playing ? "pause" : "play"}
        label={t(playing ? "halt" : "run")}
        onClick={toggle}
      />
      <Tool name="forward" icon="forward" label={t("step_on")} onClick={() => step(1)} />
      {review && (
        <ReviewButton
          review={review}
          mistakes={findings.mistakes}
          index={index}
          onBegin={beginReview}
          onGo={go}
        />
      )}
      {againstBots && <Tool name="play-on" icon="bot" label={t("review.play_on")} onClick={askToPlayOn} />}
    </div>
  );
  return (
    <div class="page fitted">
      <Header title={catalog.title(game)}>
        <Tool name="notebook" icon="notes" label={t("notebook")} onClick={() => setNotebook(!notebook)} />
        <RecordTool match={match.id} />
        <Tool name="matches" icon="leave" label={t("matches")} onClick={() => router.go("/matches")} />
      </Header>
      <main>
        <Match
          table={table}
          frame={frames[index]}
          log={log}
          now={() => time.current}
          ending={controls}
          notebookOpen={notebook}
          onCloseNotebook={() => setNotebook(false)}
        />
      </main>
      {playingOn && info && inputs && (
        <PlayOnDialog game={info} match={match.id} inputs={inputs} onClose={() => setPlayingOn(false)} />
      )}
    </div>
  );
}
