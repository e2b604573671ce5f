import { Connection, Refusal } from "../wire/connection";
import type { Credentials, GoodbyeCode, Invitation, Line, Me, Room } from "../wire/lobby";
import { type Message, PROTOCOL } from "../wire/messages";
import type { Transport } from "../wire/transport";
import { type TableListener, TableState } from "./table";
import { Transcript } from "./transcript";

/** Keeps the token by which a server knows this person again. */
export interface TokenStore {
  read(): string | undefined;
  write(token?: string): void;
}

export interface SessionListener extends TableListener {
  heard(line: Line): void;
  /** Asked before somebody else signs in where this guest is, who has no other way back. */
  mayReplace(guest: Me): Promise<boolean>;
  /** The stored token is somebody else's, for whom a new session must begin. */
  replaced(): void;
}

/** One person's connection to one server. */
export class Session {
  /** Connected, and signed in if there is a token. */
  ready = false;
  everReady = false;
  /** The server is repeating what was said before, which is no news. */
  repeating = false;
  me?: Me;
  room?: Room;
  invitation?: Invitation;
  goodbye?: GoodbyeCode;
  readonly transcript = new Transcript();
  readonly connection: Connection;
  readonly tableState: TableState;
  private token?: string;

  constructor(
    private newTransport: () => Transport,
    private tokens: TokenStore,
    private listener: SessionListener,
  ) {
    this.connection = new Connection(newTransport(), {
      opened: () => void this.resume(),
      closed: () => {
        this.ready = false;
        this.tableState.suspend();
      },
      received: (message) => this.receive(message),
    });
    this.tableState = new TableState(this.connection, listener);
  }

  get nick(): string | undefined {
    return this.me?.nick;
  }

  hasRole = (role: Me["role"]): boolean =>
    role === "player" || [role, "operator"].includes(`${this.me?.role}`);

  request = <Result>(type: string, fields?: object) => this.connection.request<Result>(type, fields);

  /** With a `table`, a host's command goes there and not to one's own. */
  command = (text: string, table?: string) => this.request<void>("say", { text, table });

  async signIn(who: Credentials): Promise<void> {
    // Another tab may have signed in since this one was opened.
    if (!this.me && this.tokens.read() !== this.token) await this.resume();
    if (!this.me) return this.hello(who);
    if (!who.password) return;
    if (!this.me.registered && !(await this.listener.mayReplace(this.me)))
      throw new Refusal("cancelled", ["ui.still_guest", { nick: this.nick }]);
    // A connection belongs to one person. The old one stays signed in until the new one is let in.
    const second = new Connection(this.newTransport());
    const welcome = second.read<{ token: string }>("hello", { protocol: PROTOCOL, ...who });
    this.tokens.write((await welcome.finally(second.stop)).token);
    this.listener.replaced();
  }

  private async hello(who: Credentials): Promise<void> {
    this.repeating = true;
    try {
      this.token = (await this.request<{ token: string }>("hello", { protocol: PROTOCOL, ...who })).token;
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
    try {
      if (this.token) await this.hello({ token: this.token });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "offline") return;
      this.listener.refused(error.reason);
      this.me = this.room = this.invitation = undefined;
      this.transcript.lines = [];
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
    else if (message.type === "invitation") this.invitation = message.invitation;
    else if (message.type === "error") this.listener.refused(message.reason);
    else if (message.type === "goodbye") {
      this.goodbye = message.code;
      if (message.code === "revoked" || message.code === "deleted") this.forgetToken();
      this.connection.stop();
    }
    this.tableState.receive(message);
    this.listener.changed(message);
  }
}
