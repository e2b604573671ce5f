import { decode, encode } from "@msgpack/msgpack";
import type { Text } from "../scene/types";
import { timing } from "../timing";
import type { Message } from "./messages";

export class Refusal extends Error {
  constructor(
    readonly code: string,
    readonly reason: Text,
    /** The game among whose texts the reason is. */
    readonly game?: string,
  ) {
    super(code);
  }
}

const offline = () => new Refusal("offline", ["ui.offline", {}]);

const HEARTBEAT_MS = 15_000;

interface Listener {
  opened(): void;
  closed(): void;
  received(message: Message): void;
}

/** A websocket that comes back by itself, and pairs answers with their requests. */
export class Connection {
  private socket?: WebSocket;
  private waiting = new Map<
    number | string,
    { resolve(result: unknown): void; reject(why: Refusal): void }
  >();
  private onOpen: (() => void)[] = [];
  private serial = 0;
  private failures = 0;
  private stopped = false;
  private retry?: number;
  private watchdog?: number;

  constructor(private listener: Listener) {}

  start(): void {
    const wake = () => document.hidden || this.wake();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
    setInterval(
      () => this.open && this.watchdog === undefined && this.probe(timing("patience")),
      HEARTBEAT_MS,
    );
    this.connect();
  }

  get open(): boolean {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  /** Sends without waiting for the answer, which goes to the listener. */
  send(request: object): void {
    if (this.open) this.socket?.send(encode(request, { ignoreUndefined: true }) as Uint8Array<ArrayBuffer>);
  }

  /** For a request that changes something. It fails if the connection does, and is never repeated. */
  request<Result>(type: string, fields: object = {}): Promise<Result> {
    if (!this.open) return Promise.reject(offline());
    const id = ++this.serial;
    this.send({ type, id, ...fields });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  /** For a request that only reads. It waits for the connection, however often that breaks. */
  async read<Result>(type: string, fields: object): Promise<Result> {
    for (;;) {
      if (!this.open) await new Promise<void>((resolve) => this.onOpen.push(resolve));
      try {
        return await this.request<Result>(type, fields);
      } catch (error) {
        if (!(error instanceof Refusal) || error.code !== "offline") throw error;
      }
    }
  }

  /** Closes for good. */
  stop(): void {
    this.stopped = true;
    this.drop();
  }

  reconnect(): void {
    this.drop();
    if (!this.stopped) this.connect();
  }

  private wake(): void {
    this.failures = 0;
    if (this.open) this.probe(timing("wakingPatience"));
    else this.reconnect();
  }

  private probe(patience: number): void {
    this.send({ type: "ping" });
    this.expectWithin(patience);
  }

  private expectWithin(patience: number): void {
    this.relax();
    this.watchdog = window.setTimeout(() => this.reconnect(), patience);
  }

  private relax(): void {
    clearTimeout(this.watchdog);
    this.watchdog = undefined;
  }

  private connect(): void {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws`);
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    this.expectWithin(timing("patience"));
    socket.onopen = () => {
      this.relax();
      this.listener.opened();
      for (const resume of this.onOpen.splice(0)) resume();
    };
    socket.onmessage = (event) => this.receive(decode(event.data) as Message);
    socket.onclose = () => {
      this.drop();
      const pause = Math.min(4000, 200 * 2 ** this.failures++);
      this.retry = window.setTimeout(() => this.connect(), pause * (0.5 + Math.random() / 2));
    };
  }

  private receive(message: Message): void {
    this.relax();
    this.failures = 0;
    const asker = message.id === undefined ? undefined : this.waiting.get(message.id);
    if (!asker) {
      this.listener.received(message);
      return;
    }
    this.waiting.delete(message.id as number);
    if (message.type === "error") asker.reject(new Refusal(message.code, message.reason, message.game));
    else asker.resolve(message.type === "ok" ? message.result : undefined);
  }

  private drop(): void {
    clearTimeout(this.retry);
    this.relax();
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
    for (const asker of this.waiting.values()) asker.reject(offline());
    this.waiting.clear();
    this.listener.closed();
  }
}

/** One request on a connection of its own. */
export async function requestAside<Result>(type: string, fields: object): Promise<Result> {
  const aside = new Connection({ opened() {}, closed() {}, received() {} });
  aside.reconnect();
  return aside.read<Result>(type, fields).finally(() => aside.stop());
}
