/** Stands in for a server. Python is started only for a table; all else is answered from files and storage. */

import { decode, encode } from "@msgpack/msgpack";
import { hasBytecode } from "../engine/bytecode";
import { readCatalogue } from "../engine/catalogue";
import type { Files } from "../engine/files";
import { Program } from "../engine/program";
import { Storage } from "../engine/storage";
import { recall, remember } from "../stored";
import { t } from "../texts/t";
import { idOf, Refusal } from "../wire/connection";
import { type Message, PROTOCOL, type TableInfo } from "../wire/messages";
import type { Transport, TransportListener } from "../wire/transport";

/** Only a device that several people share answers these. */
declare module "../wire/messages" {
  interface Requests {
    add_player: { table: string; nick: string };
    show_seat: { table: string; seat?: number };
  }
  interface Results {
    add_player: null;
    show_seat: null;
  }
}

/** The session wants one, though there is nobody to show it to. */
export const TOKEN = "device";
const LISTED = "listed/";
const UNSEEN = ["visibility", "look_away", "locked_levels"];

interface Request {
  type: string;
  id?: unknown;
  game?: string;
  table?: string;
  nick?: string;
  hidden?: boolean;
}

export interface Handover {
  /** The seat that should get the device. */
  to?: number;
  covered?: boolean;
}

const refusal = (code: "not_kept" | "failed") => new Refusal(code, [`ui.offline.${code}`, {}]);

export class DeviceTransport implements Transport {
  handover: Handover = {};
  private listener?: TransportListener;
  private program?: Program;
  /** The share of the engine that has come, while it loads. */
  private share?: number;
  private storage: Storage;
  /** By id, the requests that Python has yet to answer. */
  private asked = new Map<unknown, Request>();
  private nick = recall<string>("offline nick") ?? t("offline.nick");
  private hidden = false;
  /** The id of the table that `handover` is about. */
  private shown?: string;

  constructor(
    private files: Files,
    private changed: () => void,
  ) {
    this.storage = new Storage(files.base);
  }

  /** Nobody is shown a start for which they do not wait. */
  get loading(): number | undefined {
    return [...this.asked.values()].some(({ type }) => !UNSEEN.includes(type)) ? this.share : undefined;
  }

  start(listener: TransportListener): void {
    this.listener = listener;
    this.storage.watch(LISTED, () => void this.tellTables());
    queueMicrotask(() => listener.opened());
    // Where all has come before, Python starts while a game is chosen.
    void hasBytecode(this.storage, this.files.index).then((has) => {
      if (has) this.program ??= this.launch();
    });
  }

  stop(): void {
    this.program?.stop();
  }

  send(message: object): void {
    const request = message as Request;
    if (request.type === "visibility" || request.type === "hello") this.hidden = Boolean(request.hidden);
    const answer = readCatalogue(this.files, request) ?? this.answer(request);
    answer?.then(
      (result) => this.tell({ type: "ok", id: request.id, result }),
      (error) => this.refuse(request.id, error instanceof Refusal ? error : refusal("not_kept")),
    );
  }

  /** Undefined if Python answers. */
  private answer(request: Request): Promise<unknown> | undefined {
    switch (request.type) {
      case "hello":
        this.tell({ type: "me", nick: this.nick, role: "player" });
        return Promise.resolve({ protocol: PROTOCOL, nick: this.nick, token: TOKEN });
      case "about":
        return Promise.resolve({});
      case "tables":
        return Promise.resolve([]);
      case "follow":
        return this.tellTables();
      case "my_tables":
        return this.tables();
      case "peek":
        return this.table(request.table);
      case "ping":
        return Promise.resolve();
      case "visibility":
      case "look_away":
        if (!this.program) return Promise.resolve();
    }
    this.forward(request);
  }

  /** The latest first. A browser that stores nothing has none. */
  private async tables(): Promise<TableInfo[]> {
    const entries = await this.storage.read(LISTED).catch(() => []);
    return entries.map(([, listed]) => decode(listed) as TableInfo).reverse();
  }

  private async table(id?: string): Promise<TableInfo> {
    const found = (await this.tables()).find((table) => table.id === id);
    if (!found) throw new Refusal("unknown_table", ["error.unknown_table", {}]);
    return found;
  }

  private async tellTables(): Promise<void> {
    this.tell({ type: "my_tables", tables: await this.tables() });
  }

  private forward(request: Request): void {
    this.program ??= this.launch(request.game);
    this.asked.set(request.id, request);
    this.program.send(encode(request, { ignoreUndefined: true }).slice());
    if (this.share !== undefined) this.changed();
  }

  private launch(game?: string): Program {
    const program = new Program(this.files, "tables", game, {
      received: (frame) => this.receive(decode(frame) as Message),
      loading: (share) => {
        this.share = share;
        if (this.asked.size) this.changed();
      },
      failed: (cause) => {
        console.error(cause);
        this.program = this.share = undefined;
        for (const id of this.asked.keys()) this.refuse(id, refusal("failed"));
        this.asked.clear();
      },
    });
    program.send(encode({ type: "rename", nick: this.nick }).slice());
    program.send(encode({ type: "visibility", hidden: this.hidden }).slice());
    return program;
  }

  private receive(message: Message | ({ type: "handover" } & Handover)): void {
    const request = this.asked.get(idOf(message));
    this.asked.delete(idOf(message));
    if (message.type === "ok" && request?.type === "rename") {
      this.nick = String(request.nick).trim();
      remember("offline nick", this.nick);
      this.tell({ type: "me", nick: this.nick, role: "player" });
    }
    if (message.type === "table" && message.table?.id !== this.shown) {
      this.shown = message.table?.id;
      this.handover = {};
    }
    if (message.type === "handover") {
      this.handover = message;
      this.changed();
    } else this.tell(message);
  }

  private refuse(id: unknown, { code, reason }: Refusal): void {
    this.tell({ type: "error", id, code, reason });
  }

  private tell(message: object): void {
    this.listener?.received(message as Message);
  }
}
