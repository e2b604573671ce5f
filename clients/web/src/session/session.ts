import { Connection, Refusal } from "../wire/connection";
import {
  type Goodbye,
  type HelloRequest,
  type Invitation,
  type Me,
  type Message,
  PROTOCOL,
  type RoomInfo,
  type SeekInfo,
} from "../wire/messages";
import type { Transport } from "../wire/transport";
import { Lists, type OwnTable } from "./lists";
import { type TableListener, TableState } from "./table";
import { FollowedTournament } from "./tournament";
import type { Line } from "./transcript";
import { Transcript } from "./transcript";

export type Credentials = Omit<HelloRequest, "type" | "protocol">;

/** Keeps the token by which a server knows this person again. */
export interface TokenStore {
  read(): string | undefined;
  write(token?: string): void;
}

export interface SessionListener extends TableListener {
  heard(line: Line): void;
  /** What a new connection looks at: a table's id, or "" for none. */
  wantedTable(): string;
  isHidden(): boolean;
  /** A search for a live match has ended with the connection. */
  seekLost(): void;
  /** Asked before somebody else signs in where this guest is, who has no other way back. */
  mayReplace(guest: { nick: string }): Promise<boolean>;
  /** The stored token is somebody else's, for whom a new session must begin. */
  replaced(): void;
}

const RETRY_MS = 1000;

const isLive = ({ pace }: SeekInfo) => pace !== "daily";

/** One person's connection to one server. */
export class Session {
  /** Connected, and signed in if there is a token. */
  ready = false;
  everReady = false;
  /** The server is repeating what was said before, which is no news. */
  repeating = false;
  me?: Me;
  /** The nick of the guest whose token this is, if the server has turned guests off since. */
  lockedOut?: string;
  room?: RoomInfo;
  /** The latest comes last. */
  invitations: Invitation[] = [];
  /** The tables whose invitations are to be answered later. */
  postponed: string[] = [];
  seeking: SeekInfo[] = [];
  goodbye?: Goodbye["code"];
  readonly transcript = new Transcript();
  readonly connection: Connection;
  readonly tableState: TableState;
  readonly lists: Lists;
  readonly tournament: FollowedTournament;
  private token?: string;
  private retry?: ReturnType<typeof setTimeout>;

  constructor(
    private newTransport: () => Transport,
    private tokens: TokenStore,
    private listener: SessionListener,
  ) {
    this.connection = new Connection(newTransport(), {
      opened: () => void this.resume(),
      closed: () => {
        clearTimeout(this.retry);
        this.ready = false;
        this.lists.suspend();
        this.tableState.suspend();
      },
      received: (message) => this.receive(message),
    });
    this.tableState = new TableState(this.connection, listener);
    this.lists = new Lists(this.connection, () => listener.changed());
    this.tournament = new FollowedTournament(this.connection, () => listener.changed());
  }

  get nick(): string | undefined {
    return this.me?.nick;
  }

  /** The tables that wait for this person, without the one in view. */
  get waiting(): OwnTable[] {
    return this.lists.mine.filter(({ id, waits }) => waits && id !== this.tableState.table?.id);
  }

  /** The latest invitation at which somebody sits and waits for the answer. */
  get pressingInvitation(): Invitation | undefined {
    return this.invitations.filter(({ table, slow }) => !slow && !this.postponed.includes(table)).pop();
  }

  /** How many things out of view wait for this person. */
  get calls(): number {
    return this.waiting.length + this.invitations.length;
  }

  hasRole = (role: Me["role"]): boolean =>
    role === "player" || [role, "operator"].includes(`${this.me?.role}`);

  request: Connection["request"] = (type, fields) => this.connection.request(type, fields);

  /** With a `table`, a host's command goes there and not to one's own. */
  command = (text: string, table?: string) => this.request("say", { text, table });

  /** Turns this connection to a table, or with "" to none. False if the server refuses. No seat is given up. */
  async lookAt(table: string): Promise<boolean> {
    this.repeating = true;
    try {
      await (table ? this.request("watch", { table }) : this.request("look_away"));
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The next connection says what it looks at in its greeting.
      return error.code === "offline";
    } finally {
      this.repeating = false;
    }
  }

  /** The server calls somebody whose tab is hidden, and keeps a match's end for them. */
  tellVisibility(): void {
    if (this.me) this.request("visibility", { hidden: this.listener.isHidden() }).catch(() => {});
  }

  async signIn(who: Credentials): Promise<void> {
    // Another tab may have signed in since this one was opened.
    if (!this.me && this.tokens.read() !== this.token) await this.resume();
    const nick = this.nick ?? this.lockedOut;
    if (!nick) return this.hello(who);
    if (!who.password && !who.device_link) return;
    if (!this.me?.registered && !(await this.listener.mayReplace({ nick })))
      throw new Refusal("cancelled", ["ui.still_guest", { nick }]);
    // A connection belongs to one person. The old one stays signed in until the new one is let in.
    const second = new Connection(this.newTransport());
    const welcome = second.read("hello", { protocol: PROTOCOL, ...who, table: "" });
    this.tokens.write((await welcome.finally(second.stop)).token);
    this.listener.replaced();
  }

  /** The guest who is locked out stays the same person, with a password. */
  async registerLockedOut(password: string): Promise<void> {
    try {
      await this.hello({ token: this.token, password, register: true });
    } catch (error) {
      // Their other device may have set one first.
      if (error instanceof Refusal && error.code === "bad_token") return this.resume();
      throw error;
    }
    this.listener.changed();
  }

  private async hello(who: Credentials): Promise<void> {
    this.repeating = true;
    try {
      const [table, hidden] = [this.listener.wantedTable(), this.listener.isHidden()];
      const hello = { protocol: PROTOCOL, ...who, table, hidden };
      this.token = (await this.request("hello", hello)).token;
      this.lockedOut = undefined;
      this.lists.resume();
      if (hidden !== this.listener.isHidden()) this.tellVisibility();
      // A tab that only reconnects leaves alone what another has stored since.
      this.tokens.write((who.token && this.tokens.read()) || this.token);
    } finally {
      this.repeating = false;
    }
  }

  private forgetToken(): void {
    if (this.tokens.read() === this.token) this.tokens.write(undefined);
    this.token = undefined;
  }

  private async resume(): Promise<void> {
    this.token ??= this.tokens.read();
    const sought = this.seeking.filter(isLive).length;
    try {
      if (this.token) await this.hello({ token: this.token });
      if (this.seeking.filter(isLive).length < sought) this.listener.seekLost();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // A server without its database has not forgotten this person, so they stay who they are.
      if (error.code === "store") this.retry = setTimeout(() => void this.resume(), RETRY_MS);
      if (error.code === "store" || error.code === "offline") return;
      this.lockedOut = error.code === "no_guests" ? (error.reason[1] as { nick: string }).nick : undefined;
      if (!this.lockedOut) this.listener.refused(error.reason);
      this.me = this.room = undefined;
      this.invitations = [];
      this.seeking = [];
      this.lists.forget();
      this.transcript.clear();
      if (error.code === "bad_token") this.forgetToken();
    }
    this.ready = this.everReady = true;
    this.tableState.resume();
  }

  private receive(message: Message): void {
    if (message.type === "line") {
      if (this.transcript.add(message) && !this.repeating) this.listener.heard(message);
    } else if (message.type === "me") this.me = message;
    else if (message.type === "room") this.room = message.room;
    else if (message.type === "invitation") {
      this.invitations = message.invitations ?? [];
      this.postponed = this.postponed.filter((id) => this.invitations.some(({ table }) => table === id));
    } else if (message.type === "seeking") this.seeking = message.seeks ?? [];
    else if (message.type === "table") this.transcript.turnTo(message.table?.id);
    else if (message.type === "error") this.listener.refused(message.reason);
    else if (message.type === "goodbye") {
      this.goodbye = message.code;
      if (message.code === "revoked" || message.code === "deleted") this.forgetToken();
      this.connection.stop();
    }
    this.lists.receive(message);
    this.tournament.receive(message);
    this.tableState.receive(message);
    this.listener.changed(message);
  }
}
