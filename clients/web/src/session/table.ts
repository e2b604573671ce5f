import type { Text } from "../scene/types";
import { recall, remember } from "../stored";
import { type Connection, type Fields, idOf, type RequestType } from "../wire/connection";
import type { Message, TableInfo } from "../wire/messages";
import { Outbox, type Outgoing } from "../wire/outbox";
import { type Frame, Playback } from "../wire/playback";

export interface TableListener {
  changed(cause?: Message): void;
  refused(reason: Text): void;
  tableChanged(table?: TableInfo, old?: TableInfo): void;
  shown(frame: Frame): void;
  skipsStep(ms: number): boolean;
}

export const matchKey = (table?: TableInfo): string => `${table?.id} ${table?.matches ?? 0}`;

const outboxKey = (table?: TableInfo) => `outbox ${matchKey(table)}`;

/** The table that a session is at: its match as far as it is shown, and the moves on their way. */
export class TableState {
  table?: TableInfo;
  /** The tokens that another seat has picked up, in a game that shows them. */
  picked: string[] = [];
  readonly playback: Playback;
  private outbox = new Outbox();
  private ready = false;
  /** The server has named the table since the connection was last lost. */
  private confirmed = false;

  constructor(
    private connection: Connection,
    private listener: TableListener,
  ) {
    this.playback = new Playback(listener.shown, listener.skipsStep);
  }

  /** A move waits for its answer. */
  get busy(): boolean {
    return this.outbox.moves.length > 0;
  }

  get myTurn(): boolean {
    const { seat, on_turn } = this.playback.frame?.state ?? {};
    const running = this.table?.phase === "playing" && !this.table.paused && this.table.seats.length > 1;
    return running && seat !== undefined && Boolean(on_turn?.includes(seat));
  }

  request = <Type extends RequestType>(type: Type, fields?: Omit<Fields<Type>, "table">) =>
    this.connection.request(type, { table: this.table?.id, ...fields } as object as Fields<Type>);

  play = (move: string): void => {
    this.outbox.add(move);
    this.flush();
  };

  // Picks and keys that do not arrive are not worth a word: the next message has them again.
  pick = (tokens: string[]): void => void this.request("pick", { tokens }).catch(() => {});
  hold = (keys: string[], lease: number): void => void this.request("hold", { keys, lease }).catch(() => {});

  suspend(): void {
    this.ready = this.confirmed = false;
    this.outbox.connectionLost();
    this.listener.changed();
  }

  resume(): void {
    if (!this.confirmed) this.setTable(undefined);
    this.ready = true;
    this.flush();
  }

  receive(message: Message): void {
    if (message.type === "table") {
      this.confirmed = true;
      this.setTable(message.table);
    } else if (message.type === "picked") {
      this.picked = message.tokens ?? [];
    } else if (message.type === "state") {
      this.picked = [];
      // Somebody who holds several seats has queued these moves for the one before.
      if (this.playback.latest && this.playback.latest.seat !== message.seat) this.outbox.moves.splice(1);
      this.playback.receive(message);
    }
    if (this.outbox.answered(idOf(message))) {
      const { offers, notes } = this.playback.latest ?? {};
      // Clicks that were queued behind the turn's last move were not meant for the next turn.
      if (!offers?.length && !notes?.length) this.outbox = new Outbox();
      this.flush();
    }
  }

  private flush(): void {
    const { latest } = this.playback;
    const next = this.ready && latest && this.outbox.next(latest.prompt ?? 0);
    if (next) this.connection.send({ type: "move", table: this.table?.id, ...next });
    remember(outboxKey(this.table), this.outbox.moves, "sessionStorage");
    this.listener.changed();
  }

  private setTable(table?: TableInfo): void {
    const old = this.table;
    if (matchKey(table) !== matchKey(old)) {
      remember(outboxKey(old), undefined, "sessionStorage");
      // After a reload, a peer hands in the move that it has signed, from its journal.
      this.outbox = new Outbox(table?.peer ? [] : recall<Outgoing[]>(outboxKey(table), "sessionStorage"));
    }
    if (table?.id !== old?.id) this.playback.clear();
    this.table = table;
    this.playback.paused = Boolean(table?.paused);
    this.listener.tableChanged(table, old);
  }
}

/** The match has no result. In a tournament it has one if somebody has stayed away or left, however early. */
export const isVoid = ({ aborted, tournament, players }: TableInfo): boolean =>
  Boolean(aborted) && !(tournament && players?.some(({ gone }) => gone));
