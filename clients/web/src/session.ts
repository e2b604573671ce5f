import { Pane } from "./chat/pane";
import { keyOf, Transcript } from "./chat/transcript";
import type { Scene, Words } from "./scene/types";
import { reducedMotion, settings } from "./settings";
import { recall, remember } from "./stored";
import { Phrasebook } from "./texts/phrasebook";
import { UI } from "./texts/ui";
import { timing } from "./timing";
import { keepToken, keptToken } from "./token";
import { Connection, Refusal, requestAside } from "./wire/connection";
import type { About, Credentials, Farewell, Invitation, Line, Me, Room } from "./wire/lobby";
import { type GameInfo, type GameTexts, type Message, PROTOCOL, type TableInfo } from "./wire/messages";
import { Outbox, type Outgoing } from "./wire/outbox";
import { type Frame, Playback } from "./wire/playback";

export interface Toast {
  serial: number;
  words: Words;
  kind: "refusal" | "news";
  /** Whose texts have the words, if not those of the table's game. */
  game?: string;
}

/** A shorter step is a stage of an animation. A longer one is there to be read. */
const READABLE_MS = 400;
/** Notices that say nothing new to somebody who sees the page, or too much for a toast. */
const UNTOASTED = /^peer\.|^notice\.(in_room|help|reset|begun|paused|held|draw_offered|dissolved|tables)/;

/** All that the page knows of the server, and the one way to talk to it. */
class Session {
  /** Connected, and signed in if this browser has a token. */
  ready = false;
  everReady = false;
  me?: Me;
  room?: Room;
  table?: TableInfo;
  invitation?: Invitation;
  /** Why one is no longer at the last table, if that was not one's own doing. */
  parting?: Words;
  farewell?: Farewell;
  path = location.pathname;
  toasts: Toast[] = [];
  onChange = () => {};

  readonly playback = new Playback(
    (frame) => this.show(frame),
    (ms) => document.hidden || (reducedMotion() && ms < READABLE_MS),
  );
  readonly transcript = new Transcript(recall("read"));
  readonly pane = new Pane(
    () => this.onChange(),
    () => {
      const atBoard = this.path.startsWith("/m/") || (this.path.startsWith("/t/") && this.playback.frame);
      return !this.me ? "stranger" : atBoard ? "match" : "lobby";
    },
  );
  /** While this is set, a table that comes does not turn the page. */
  staying = false;
  /** The server is repeating what was said before, which is no news. */
  private greeting = false;
  private outbox = new Outbox();
  private token = keptToken();
  private toldOfTable = false;
  private previewing?: string;
  private toastCount = 0;
  private nextDrawing = 0;
  private answers = new Map<string, unknown>();
  private connection = new Connection({
    opened: () => void this.resume(),
    closed: () => {
      this.ready = false;
      this.outbox.connectionLost();
      this.onChange();
    },
    received: (message) => this.receive(message),
  });

  start(): void {
    addEventListener("popstate", () => this.go(location.pathname));
    document.addEventListener("visibilitychange", () => this.onChange());
    this.connection.start();
    // The words for a goodbye cannot be fetched after it.
    this.texts();
  }

  go(path: string, how: "push" | "replace" = "push"): void {
    if (path !== location.pathname) {
      history[`${how}State`](null, "", path);
      scrollTo(0, 0);
    }
    this.path = path;
    this.onChange();
  }

  /** Goes to a page and sees that the chat does not cover it. */
  visit(path: string): void {
    this.pane.uncoverPage();
    this.go(path);
  }

  showTable(): void {
    if (this.table) this.visit(`/t/${this.table.id}`);
  }

  // What is read once and kept. Each is undefined until it has come, and null if the server has none.

  games = () => this.cached<GameInfo[]>("games", { language: settings.language });
  texts = (game?: string) => this.cached<GameTexts>("texts", { language: settings.language, game });
  about = () => this.cached<About>("about", {});
  game = (id: string) => this.games()?.find((game) => game.id === id);
  peek = (table: string) => this.connection.read<TableInfo>("peek", { table });

  /** One at a time: the server answers in order, and a click must not wait behind a page of pictures. */
  preview(game: string): Scene | null | undefined {
    const asked = this.answers.has(JSON.stringify(["preview", { game }]));
    if (!asked && this.previewing && this.preview(this.previewing) === undefined) return undefined;
    if (!asked) this.previewing = game;
    return this.cached<Scene>("preview", { game });
  }

  /** The old answer stays until the new one has come. */
  forgetAbout(): void {
    this.fetch("about", {});
  }

  private cached<Result>(type: string, fields: object): Result | null | undefined {
    const key = JSON.stringify([type, fields]);
    if (!this.answers.has(key)) {
      this.answers.set(key, undefined);
      this.fetch(type, fields);
    }
    return this.answers.get(key) as Result | null | undefined;
  }

  private fetch(type: string, fields: object): void {
    void this.connection
      .read(type, fields)
      .catch(() => null)
      .then((result) => {
        this.answers.set(JSON.stringify([type, fields]), result ?? null);
        this.onChange();
      });
  }

  phrasebook(game?: string, nicks: string[] = []): Phrasebook {
    const own = game ? this.texts(game)?.texts : undefined;
    return new Phrasebook([own ?? {}, this.texts()?.texts ?? {}, UI[settings.language]], nicks);
  }

  // Who one is.

  get nick(): string | undefined {
    return this.me?.nick;
  }

  hasRole(role: Me["role"]): boolean {
    return role === "player" || this.me?.role === role || this.me?.role === "operator";
  }

  async signIn(who: Credentials): Promise<void> {
    if (!this.me) return this.hello(who);
    // A connection belongs to one person. The old one stays signed in until the new one is let in.
    const { token } = await requestAside<{ token: string }>("hello", helloFrom(who));
    keepToken(token);
    location.replace("/");
  }

  private async hello(who: Credentials): Promise<void> {
    this.greeting = true;
    try {
      this.token = (await this.connection.request<{ token: string }>("hello", helloFrom(who))).token;
      keepToken(this.token);
    } finally {
      this.greeting = false;
    }
  }

  private forgetToken(): void {
    // Another tab may have signed in anew.
    if (keptToken() === this.token) keepToken(undefined);
    this.token = undefined;
  }

  private async resume(): Promise<void> {
    this.toldOfTable = false;
    this.token ??= keptToken();
    try {
      if (this.token) await this.hello({ token: this.token });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "offline") return;
      this.toast(error.reason);
      this.me = this.room = this.invitation = undefined;
      this.transcript.lines = [];
      if (error.code === "bad_token") this.forgetToken();
    }
    if (!this.toldOfTable) this.seat(undefined);
    this.ready = this.everReady = true;
    this.flush();
  }

  // The table and its match.

  request<Result>(type: string, fields: object = {}): Promise<Result> {
    return this.connection.request(type, { table: this.table?.id, ...fields });
  }

  /** Runs what a button asks for, and shows the reason if the server refuses. */
  async attempt(action: () => Promise<unknown>): Promise<void> {
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.toast(error.reason, "refusal", error.game);
    }
  }

  get busy(): boolean {
    return this.outbox.moves.length > 0;
  }

  play(move: string): void {
    this.outbox.add(move);
    this.flush();
  }

  /** The tokens that another seat has picked up, in a game that shows them. */
  picked: string[] = [];

  pick(tokens: string[]): void {
    const shown = this.table && this.game(this.table.game)?.open_picks;
    if (shown && this.ready) this.request("pick", { tokens }).catch(() => {});
  }

  /** Keys that do not arrive are not worth a word: the next message has them again. */
  hold = (keys: string[], lease: number): void => {
    if (this.ready) this.request("hold", { keys, lease }).catch(() => {});
  };

  private flush(): void {
    const { latest } = this.playback;
    const next = this.ready && latest && this.outbox.next(latest.prompt ?? 0);
    if (next) this.connection.send({ type: "move", table: this.table?.id, ...next });
    remember("outbox", { match: matchKey(this.table), moves: this.outbox.moves }, "sessionStorage");
    this.onChange();
  }

  private seat(table?: TableInfo): void {
    if (matchKey(table) !== matchKey(this.table)) {
      const kept = recall<{ match: string; moves: Outgoing[] }>("outbox", "sessionStorage");
      this.outbox = new Outbox(kept?.match === matchKey(table) ? kept.moves : []);
    }
    if (table?.id !== this.table?.id) this.playback.clear();
    const old = this.table;
    this.table = table;
    this.playback.paused = Boolean(table?.paused);
    if (table && table.id !== old?.id) this.parting = undefined;
    if (this.greeting || this.staying) return;
    const seated = table?.seat !== undefined && (old?.seat === undefined || old.matches !== table.matches);
    if (table && (table.id !== old?.id || seated)) this.showTable();
    else if (old && !table && this.path === `/t/${old.id}`) this.go("/", "replace");
  }

  private hear(line: Line): void {
    if (!this.transcript.add(line) || this.greeting) return;
    const key = keyOf(line) ?? "";
    const removed = key === "notice.removed" && (line.text[1] as { nick: string }).nick === this.nick;
    if (removed || key.startsWith("notice.dissolved")) this.parting = line.text;
    if (this.pane.place !== "hidden" || line.nick === this.nick) return;
    if (line.kind === "notice" && !UNTOASTED.test(key)) this.toast(line.text, "news");
    if (line.kind === "private" || line.kind === "table")
      this.toast(`\u2068${line.nick}\u2069: \u2068${line.text}\u2069`, "news");
  }

  private receive(message: Message): void {
    if (message.type === "table") {
      this.toldOfTable = true;
      this.seat(message.table);
    } else if (message.type === "picked") {
      this.picked = message.tokens ?? [];
    } else if (message.type === "state") {
      this.picked = [];
      // Somebody who holds several seats has queued these moves for the one before.
      const changedSeat = this.playback.latest && this.playback.latest.seat !== message.seat;
      if (changedSeat) this.outbox.moves.splice(1);
      this.playback.receive(message);
    } else if (message.type === "line") {
      this.hear(message);
    } else if (message.type === "me") {
      this.me = message;
    } else if (message.type === "room") {
      this.room = message.room;
      if (!this.room?.game && this.pane.audience === "game") this.pane.audience = "room";
    } else if (message.type === "invitation") {
      this.invitation = message.invitation;
    } else if (message.type === "goodbye") {
      this.farewell = message.code;
      if (message.code === "revoked" || message.code === "deleted") this.forgetToken();
      this.connection.stop();
    } else if (message.type === "error") {
      this.toast(message.reason);
    }
    if (this.outbox.answered(message.id)) {
      const { offers, notes } = this.playback.latest ?? {};
      // Clicks that were queued behind the turn's last move were not meant for the next turn.
      if (!offers?.length && !notes?.length) this.outbox.clear();
      this.flush();
    }
    this.redraw(message);
  }

  private show({ state }: Frame): void {
    for (const flash of state.flashes ?? []) this.toast(flash, "news", undefined, timing("flash"));
    this.redraw(state);
  }

  /** Ticks share the screen's next frame, so that a slow device leaves some out and never falls behind. */
  private redraw(cause: Message): void {
    if (cause.type !== "state" || !cause.tick || cause.outcome || cause.reset) this.onChange();
    else
      this.nextDrawing ||= requestAnimationFrame(() => {
        this.nextDrawing = 0;
        this.onChange();
      });
  }

  toast(words: Words, kind: Toast["kind"] = "refusal", game?: string, ms = timing("toast")): void {
    const toast = { serial: ++this.toastCount, words, kind, game };
    // Only the latest refusal matters, while a piece of news may stay beside the next.
    this.toasts = [
      ...this.toasts.filter((old) => old.kind === "news" && old.words !== words).slice(-1),
      toast,
    ];
    setTimeout(() => {
      this.toasts = this.toasts.filter((shown) => shown !== toast);
      this.onChange();
    }, ms);
    this.onChange();
  }
}

const helloFrom = (who: Credentials) => ({ protocol: PROTOCOL, language: settings.language, ...who });

export const matchKey = (table?: TableInfo): string => `${table?.id} ${table?.matches ?? 0}`;

export const session = new Session();
