import { applyPatch } from "../scene/patch";
import type { Scene, Text } from "../scene/types";
import { timing } from "../timing";
import type { State } from "./messages";

/** What the table shows for a while. A step has no offers and no outcome yet. */
export interface Frame {
  scene: Scene;
  state: State;
  /** How long a step stays. */
  ms?: number;
}

export interface LogLine {
  serial: number;
  text: Text;
}

export const LOG_LINES = 200;
/** A viewer who is further behind than this skips ahead. */
const BACKLOG_MS = 12_000;

/** Turns the server's states into frames, and shows each step for its time. */
export class Playback {
  frame?: Frame;
  /** The newest state, which may be ahead of the frame. */
  latest?: State;
  log: LogLine[] = [];
  /** The seats that have a move in the history. */
  readonly moved = new Set<number>();
  paused = false;
  private scene?: Scene;
  private queue: Frame[] = [];
  private timer?: ReturnType<typeof setTimeout>;
  private lines = 0;
  private receivedAt = 0;

  constructor(
    private shown: (frame: Frame) => void,
    private skips: (ms: number) => boolean,
  ) {}

  /** Match time in milliseconds. */
  now = (): number =>
    (this.latest?.now ?? 0) + (this.latest?.outcome || this.paused ? 0 : Date.now() - this.receivedAt);

  clear(): void {
    clearTimeout(this.timer);
    this.frame = this.latest = this.scene = this.timer = undefined;
    this.queue = [];
    this.log = [];
    this.moved.clear();
  }

  receive(state: State): void {
    if (state.reset) this.clear();
    this.latest = state;
    for (const [seat] of state.history ?? []) this.moved.add(seat);
    this.receivedAt = Date.now();
    // The events come with the first frame, since they tell what its steps show.
    let news: Pick<State, "events" | "flashes"> = { events: state.events, flashes: state.flashes };
    for (const { scene, ms } of state.steps ?? []) {
      this.scene = applyPatch(this.scene, scene);
      if (this.skips(ms)) continue;
      this.queue.push({ scene: this.scene, ms, state: { type: "state", seat: state.seat, ...news } });
      news = { events: undefined, flashes: undefined };
    }
    if (state.scene) this.scene = applyPatch(this.scene, state.scene);
    this.queue.push({ scene: this.scene ?? { panels: [] }, state: { ...state, ...news } });
    if (this.timer === undefined) this.advance();
  }

  private advance(): void {
    this.timer = undefined;
    for (let frame = this.queue.shift(); frame; frame = this.queue.shift()) {
      this.frame = frame;
      const lines = (frame.state.events ?? []).map((text) => ({ serial: ++this.lines, text }));
      if (lines.length) this.log = [...this.log, ...lines].slice(-LOG_LINES);
      this.shown(frame);
      const backlog = this.queue.reduce((sum, later) => sum + (later.ms ?? 0), 0);
      if (frame.ms && backlog < BACKLOG_MS) {
        this.timer = setTimeout(() => this.advance(), Math.min(frame.ms, timing("longestStep")));
        return;
      }
    }
  }
}
