import type { Message } from "./messages";

export interface TransportListener {
  opened(): void;
  closed(): void;
  received(message: Message): void;
}

/** Carries the protocol's messages to a server, or to whatever stands in for one. It reopens by itself. */
export interface Transport {
  start(listener: TransportListener): void;
  /** Only between `opened` and `closed`. */
  send(message: object): void;
  /** Closes for good. */
  stop(): void;
}
