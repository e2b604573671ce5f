import { decode, encode } from "@msgpack/msgpack";
import { timing } from "../timing";
import type { Message } from "./messages";
import type { Transport, TransportListener } from "./transport";

const HEARTBEAT_MS = 15_000;

/** A websocket that notices when it is dead, and comes back. */
export class SocketTransport implements Transport {
  private listener?: TransportListener;
  private socket?: WebSocket;
  private failures = 0;
  private retry?: number;
  private watchdog?: number;
  private heartbeat?: number;
  private running = new AbortController();

  constructor(private url: string) {}

  start(listener: TransportListener): void {
    const { signal } = this.running;
    const wake = () => document.hidden || this.wake();
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    addEventListener("pageshow", (event) => event.persisted && wake(), { signal });
    this.heartbeat = window.setInterval(() => this.watchdog ?? this.probe(timing("patience")), HEARTBEAT_MS);
    this.listener = listener;
    this.connect();
  }

  send(message: object): void {
    this.socket?.send(encode(message, { ignoreUndefined: true }) as Uint8Array<ArrayBuffer>);
  }

  stop(): void {
    this.running.abort();
    clearInterval(this.heartbeat);
    this.drop();
  }

  private wake(): void {
    this.failures = 0;
    if (this.socket?.readyState === WebSocket.OPEN) this.probe(timing("wakingPatience"));
    else this.connect();
  }

  private probe(patience: number): void {
    if (!this.socket) return;
    this.send({ type: "ping" });
    this.expectWithin(patience);
  }

  private expectWithin(patience: number): void {
    this.stopWatchdog();
    this.watchdog = window.setTimeout(() => this.connect(), patience);
  }

  private stopWatchdog(): void {
    clearTimeout(this.watchdog);
    this.watchdog = undefined;
  }

  private connect(): void {
    this.drop();
    this.socket = new WebSocket(this.url);
    this.socket.binaryType = "arraybuffer";
    this.expectWithin(timing("patience"));
    this.socket.onopen = () => {
      this.stopWatchdog();
      this.listener?.opened();
    };
    this.socket.onmessage = (event) => {
      this.stopWatchdog();
      this.failures = 0;
      this.listener?.received(decode(event.data) as Message);
    };
    this.socket.onclose = () => {
      this.drop();
      const pause = Math.min(4000, 200 * 2 ** this.failures++);
      this.retry = window.setTimeout(() => this.connect(), pause * (0.5 + Math.random() / 2));
    };
  }

  private drop(): void {
    clearTimeout(this.retry);
    this.stopWatchdog();
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
    this.listener?.closed();
  }
}
