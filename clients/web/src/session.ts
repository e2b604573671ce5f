import type { Scene, Words } from "./scene/types";
import { reducedMotion, settings } from "./settings";
import { recall, remember } from "./stored";
import { Phrasebook } from "./texts/phrasebook";
import { UI } from "./texts/ui";
import { Connection, Refusal } from "./wire/connection";
import { type GameInfo, type GameTexts, type Message, PROTOCOL, type TableInfo } from "./wire/messages";
import { Outbox, type Outgoing } from "./wire/outbox";
import { type Frame, Playback } from "./wire/playback";

export interface Toast {
  serial: number;
  words: Words;
  kind: "refusal" | "news";
}

const TOAST_MS = 4000;
/** A shorter step is a stage of an animation. A longer one is there to be read. */
const READABLE_MS = 400;

/** All that the page knows of the server, and the one way to talk to it. */
class Session {
  /** Connected, and signed in if this browser has a token. */
  ready = false;
  everReady = false;
  nick?: string;
  table?: TableInfo;
  path = location.pathname;
  toasts: Toast[] = [];
  onChange = () => {};

  readonly playback = new Playback(
    (frame) => this.show(frame),
    (ms) => document.hidden || (reducedMotion() && ms < READABLE_MS),
  );
  private outbox = new Outbox();
  private token = recall<string>("token");
  private toldOfTable = false;
  private toastCount = 0;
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
    this.connection.start();
  }

  go(path: string): void {
    if (path !== location.pathname) history.pushState(null, "", path);
    this.path = path;
    this.onChange();
  }

  // What is read once and kept. Each is undefined until it has come, and null if the server has none.

  games = () => this.cached<GameInfo[]>("games", { language: settings.language });
  texts = (game?: string) => this.cached<GameTexts>("texts", { language: settings.language, game });
  preview = (game: string) => this.cached<Scene>("preview", { game });
  game = (id: string) => this.games()?.find((game) => game.id === id);
  peek = (table: string) => this.connection.read<TableInfo>("peek", { table });

  private cached<Result>(type: string, fields: object): Result | null | undefined {
    const key = JSON.stringify([type, fields]);
    if (!this.answers.has(key)) {
      this.answers.set(key, undefined);
      void this.connection
        .read(type, fields)
        .catch(() => null)
        .then((result) => {
          this.answers.set(key, result ?? null);
          this.onChange();
        });
    }
    return this.answers.get(key) as Result | null | undefined;
  }

  phrasebook(game?: string, nicks: string[] = []): Phrasebook {
    const own = game ? this.texts(game)?.texts : undefined;
    return new Phrasebook([own ?? {}, this.texts()?.texts ?? {}, UI[settings.language]], nicks);
  }

  // Who one is.

  async chooseNick(nick: string): Promise<void> {
    if (this.nick) this.nick = await this.connection.request<string>("rename", { nick });
    else await this.hello({ nick });
    this.onChange();
  }

  private async hello(who: { nick: string } | { token: string }): Promise<void> {
    const fields = { protocol: PROTOCOL, ...who };
    const welcome = await this.connection.request<{ nick: string; token: string }>("hello", fields);
    this.nick = welcome.nick;
    this.token = welcome.token;
    remember("token", welcome.token);
  }

  private async resume(): Promise<void> {
    this.toldOfTable = false;
    this.token ??= recall<string>("token");
    try {
      if (this.token) await this.hello({ token: this.token });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "offline") return;
      this.toast(error.reason);
      this.nick = undefined;
      if (error.code === "bad_token") {
        this.token = undefined;
        remember("token", undefined);
      }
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
      this.toast(error.reason);
    }
  }

  get busy(): boolean {
    return this.outbox.moves.length > 0;
  }

  play(move: string): void {
    this.outbox.add(move);
    this.flush();
  }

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
    this.table = table;
  }

  private receive(message: Message): void {
    if (message.type === "table") {
      this.toldOfTable = true;
      this.seat(message.table);
    } else if (message.type === "state") {
      this.playback.receive(message);
    } else if (message.type === "error") {
      this.toast(message.reason);
    }
    if (this.outbox.answered(message.id)) {
      const { offers, notes } = this.playback.latest ?? {};
      // Clicks that were queued behind the turn's last move were not meant for the next turn.
      if (!offers?.length && !notes?.length) this.outbox.clear();
      this.flush();
    }
    this.onChange();
  }

  private show({ state }: Frame): void {
    for (const flash of state.flashes ?? []) this.toast(flash, "news");
    this.onChange();
  }

  toast(words: Words, kind: Toast["kind"] = "refusal"): void {
    const toast = { serial: ++this.toastCount, words, kind };
    // Only the latest refusal matters, while a piece of news may stay beside the next.
    this.toasts = [
      ...this.toasts.filter((old) => old.kind === "news" && old.words !== words).slice(-1),
      toast,
    ];
    setTimeout(() => {
      this.toasts = this.toasts.filter((shown) => shown !== toast);
      this.onChange();
    }, TOAST_MS);
    this.onChange();
  }
}

export const matchKey = (table?: TableInfo): string => `${table?.id} ${table?.matches ?? 0}`;

export const session = new Session();
